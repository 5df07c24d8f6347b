import pytest

from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Outcome
from tests.skirmish import Skirmish, at, grunt, gunner

CARRIER = grunt(features=["Base Unit"])


def docked(enemy=None, **state):
    s = Skirmish(A=at("B2", gunner(), **state), B=at("C2", CARRIER), x=at("F2", enemy or gunner()))
    return s.act("Dock", target="B", to="C2")


@pytest.mark.entry("Dock", "Base Unit")
def test_docking_needs_a_base_unit_within_one_move():
    s = Skirmish(A=at("A2", gunner()), B=at("C2", CARRIER), x=at("F2", grunt()))
    assert s.why_not("Dock", target="B", to="B2") == "the Base Unit is too far"
    s = Skirmish(A=at("B2", gunner()), B=at("C2", grunt()), x=at("F2", grunt()))
    assert s.why_not("Dock", target="B", to="C2") == "no Base Unit"


@pytest.mark.entry("Dock", "Base Unit")
def test_a_docked_unit_cannot_be_targeted_or_caught_in_a_blast():
    s = docked(gunner(gun={"blast": 1})).wait()
    assert s.why_not("Attack", "Gun", "A") == "no such target"
    s.attack("Gun", "B", 5)
    assert (s.A.damage, s.B.damage) == (0, 5)


@pytest.mark.entry("Dock", "Base Unit")
def test_a_docked_unit_rides_along_and_still_attacks_but_cannot_step():
    s = docked().act("Boost", to="D4").wait()
    assert str(s.A.zone) == "D4"
    assert s.why_not("Attack", "Gun", "x", to="E3") == "cannot Move"
    assert s.attack("Gun", "x", 4).x.damage == 5  # Tension 2.


@pytest.mark.entry("Dock", "Base Unit")
def test_a_docked_unit_is_in_base_terrain():
    s = docked(damage=6, energy=2).wait(2).act("Micromanage", 4)
    assert (s.A.damage, s.A.energy) == (1, 3)


@pytest.mark.entry("Dock", "Base Unit")
def test_leaving_takes_an_action_and_ends_within_one_zone():
    s = docked().wait(2)
    assert s.why_not("Dock", to="A2") == "cannot Move that far"
    s.act("Dock", to="D3")
    assert (str(s.A.zone), s.A.dock, s.turn.unit.id) == ("D3", "", "B")


@pytest.mark.entry("Base Unit", "Engage")
def test_a_base_unit_neither_engages_nor_is_engaged():
    s = Skirmish(A=at("B2", CARRIER), x=at("B2", grunt()))
    assert s.why_not("Engage", "Slam", "x") == "a Base Unit cannot Duel"
    assert s.wait().why_not("Engage", "Slam", "A") == "a Base Unit cannot Duel"


@pytest.mark.entry("Base Unit")
def test_its_squad_loses_when_it_falls():
    s = Skirmish(x=at("F2", gunner()), A=at("A5", grunt()), B=at("C2", CARRIER, damage=31))
    assert s.attack("Gun", "B", 1).state.outcome == Outcome(Side.ENEMY, Ending.BASE_LOST)
