import pytest

from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import Skirmish, at, grunt, gunner


@pytest.mark.entry("Burning Glass")
def test_burning_glass_halves_armor_from_range_three():
    def damage(zone):
        sheet = fitted(gunner(), "Burning Glass")
        s = Skirmish(A=at("B2", sheet), x=at(zone, grunt()))
        return s.attack("Gun", "x", 6).x.damage

    assert damage("E2") == damage("D2") + 2
