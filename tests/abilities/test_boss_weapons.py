import pytest

from tests.skirmish import Skirmish, at, grunt


def merging(**state):
    return Skirmish(x=at("B2", grunt(arms=["Merge"]), **state), A=at("C2", grunt()))


@pytest.mark.entry("Merge")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (2, 4), (7, 7)])
def test_merge_heals_what_it_deals(die, damage):
    s = merging(damage=7).attack("Merge", "A", die)  # die + 2 + 4 + 1 against 9; 4 + 4 - 4.
    assert (s.A.damage, s.x.damage, s.x.energy) == (damage, 7 - damage, 5)


@pytest.mark.entry("Merge")
def test_merge_wins_back_levels_and_their_maims():
    s = merging(damage=9, maimed=("legs",)).attack("Merge", "A", 2)
    assert (s.x.damage, s.x.maimed) == (5, ())
