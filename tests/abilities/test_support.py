import pytest

from tests.skirmish import Skirmish, at, grunt, mecha


def tanker(ally="C3", **state):
    return Skirmish(
        A=at("B2", mecha("Destroyer", legs=["Resupply"]), **{"energy": 0} | state),
        B=at(ally, grunt(), energy=0),
        x=at("B3", grunt(), energy=0),
    )


@pytest.mark.entry("Resupply")
@pytest.mark.parametrize("target", ["A", "B"])
def test_resupply_is_an_action_that_gives_five_energy_to_itself_or_an_ally(target):
    s = tanker().act("Resupply", target=target)
    assert (s[target].energy, s.A.energy + s.B.energy, s.turn.unit.id) == (5, 5, "B")


@pytest.mark.entry("Resupply")
def test_it_reaches_range_one_after_the_move_and_never_an_enemy():
    s = tanker("D2")
    assert s.why_not("Resupply", target="B") == "too far: Range 2"
    assert s.why_not("Resupply", target="x") == "choose yourself or an Ally"
    assert s.act("Resupply", target="B", to="C2").B.energy == 5


@pytest.mark.entry("Resupply")
def test_it_has_three_uses_and_fills_no_tank_past_full():
    s = tanker()
    for target in "AAB":
        s.act("Resupply", target=target).wait(2)
    assert (s.A.energy, s.why_not("Resupply", target="B")) == (8, "no uses left")


@pytest.mark.entry("Resupply")
def test_it_is_lost_with_its_area():
    assert tanker(damage=10, maimed=("legs",)).why_not("Resupply", target="A") == "no such Action"
