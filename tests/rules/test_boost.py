import pytest

from tests.skirmish import Skirmish, at, grunt


@pytest.mark.entry("Boost")
@pytest.mark.parametrize(("to", "energy"), [("B4", 6), ("D6", 6), ("F4", 6), ("G4", 5)])
def test_two_zones_any_way_and_a_third_towards_an_enemy_for_energy(to, energy):
    s = Skirmish(A=at("D4", grunt()), x=at("L4", grunt())).act("Boost", to=to)
    assert (str(s.A.zone), s.A.energy) == (to, energy)


@pytest.mark.entry("Boost")
@pytest.mark.parametrize(
    ("to", "reason"),
    [("A4", "cannot Move that far"), ("H4", "cannot Move that far"), (None, "choose where to go")],
)
def test_it_goes_somewhere_and_no_further(to, reason):
    assert Skirmish(A=at("D4", grunt()), x=at("L4", grunt())).why_not("Boost", to=to) == reason
