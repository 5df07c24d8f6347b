import pytest

from ggg_tui.rules.events import ActionLost, Moved
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def holding(action="Attack", zone="H2", sheet=None, **others):
    s = Skirmish(A=at("B2", gunner()), x=at(zone, sheet or gunner(tier="grunt")), **others)
    return s.act("Delay", target="x", dials={"held": action})


@pytest.mark.entry("Delay", "Delaying")
def test_the_held_action_comes_between_the_enemys_move_and_its_attack():
    s = holding().attack("Gun", "A", to="G2")
    assert (s.turn.unit.id, str(s.x.zone), s.A.damage) == ("A", "G2", 0)
    s.attack("Gun", "x", 4, 3)
    assert (s.x.damage, s.A.damage) == (4, 3)


@pytest.mark.entry("Delay")
def test_a_held_maneuver_covers_against_that_very_attack():
    s = holding("Maneuver", "E2").attack("Gun", "A").act("Maneuver", 1, 9, 5)
    assert s.A.damage == 4  # The lower die, less 1 Armor.


@pytest.mark.entry("Delay")
def test_the_move_waits_with_the_action():
    s = Skirmish(A=at("B2", gunner()), x=at("H2", grunt()))
    assert s.why_not("Delay", target="x", to="C2", dials={"held": "Attack"}) == "cannot Move"
    s = holding().act("Maneuver").attack("Gun", "x", 4, 1, to="C2")
    assert s.x.damage == 4


@pytest.mark.entry("Delay", "Delaying")
def test_only_that_action_and_only_against_that_enemy():
    s = holding(y=at("B4", grunt())).act("Boost", to="F2")
    assert s.why_not("Maneuver") == "holding Attack"
    assert s.why_not("Attack", "Gun", "y") == "only against x"


@pytest.mark.entry("Delay", "Delaying")
def test_another_enemy_does_not_spring_it():
    s = Skirmish(A=at("B2", gunner()), y=at("D2", grunt()), x=at("D4", grunt()))
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Boost", to="E2")
    assert s.turn.unit.id == "x"


@pytest.mark.entry("Delay")
@pytest.mark.parametrize("dice", [(5, 5), (4, 5, 5, 5)])
def test_a_waiter_who_wins_the_contest_shoots_before_the_enemy_gets_away(dice):
    s = holding(zone="G2").act("Boost", *dice, to="I2")  # Systems 1 against 0. Ties roll again.
    assert (s.turn.unit.id, str(s.x.zone)) == ("A", "G2")
    s.attack("Gun", "x", 4)
    assert (s.x.damage, str(s.x.zone)) == (4, "I2")


@pytest.mark.entry("Delay")
def test_a_waiter_who_loses_the_contest_loses_the_action():
    s = holding(zone="G2").act("Boost", 3, 5, to="I2")
    assert s.happened(ActionLost) == [ActionLost("A", "x was quicker")]
    assert (s.state.round, s.turn.grant) == (2, None)


@pytest.mark.entry("Delay")
def test_an_early_engage_stops_the_move():
    s = holding("Engage", "C2").act("Boost", 9, 1, to="E2")
    s.attack("Gun", "x", 1, action="Engage", to="C2")
    assert [event.unit for event in s.happened(Moved)] == ["A"]
    assert (s.turn.unit.id, s.x.duel) == ("x", "A")


@pytest.mark.entry("Delay", "Delaying")
def test_an_action_still_held_at_the_next_turn_is_gone():
    s = holding().act("Delay", target="A", dials={"held": "Boost"})
    assert s.A.effect("Delaying") is None


@pytest.mark.entry("Delay", "Aiming")
def test_an_aim_survives_the_wait():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    s.attack("Gun", "x", action="Aim").wait().act("Delay", target="x", dials={"held": "Attack"})
    assert s.act("Boost", to="D2").attack("Gun", "x", 1, 1, 5).x.damage == 6  # Tension 2.


@pytest.mark.entry("Delay", "Dock")
def test_a_unit_engaged_at_the_hatch_cannot_dock():
    s = holding("Engage", "D2", y=at("C2", grunt(features=["Base Unit"])))
    s.act("Dock", target="y", to="C2").attack("Gun", "x", 1, action="Engage", to="C2")
    assert (s.x.duel, s.x.dock) == ("A", "")


@pytest.mark.entry("Delay", "Synchro Attack")
def test_a_unit_engaged_on_its_way_cannot_lead_a_synchro_attack():
    s = holding("Engage", "D2", mecha(), y=at("C4", gunner()))
    s.attack("Slam", "A", action="Synchro Attack", to="C2", dials={"with y": "Gun"})
    s.attack("Gun", "x", 1, action="Engage", to="C2")
    assert s.happened(ActionLost) == [ActionLost("x", "in a Duel")]
