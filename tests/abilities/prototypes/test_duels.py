import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.events import Told
from tests.abilities.prototypes.holders import GUN, holding, stated
from tests.skirmish import Skirmish, at


def duel(name, tension=1, **others):
    """A, which holds a Prototype, is in a Duel with x."""
    units = {"A": at("B2", holding(name), duel="x"), "x": at("B2", GUN, duel="A")}
    return Skirmish(tension=tension, **units, **others)


@pytest.mark.entry("Grapple Line")
def test_a_grapple_line_engages_from_range_three_and_hauls_the_target_in():
    s = Skirmish(A=at("B2", holding("Grapple Line")), x=at("E2", GUN), y=at("B6", GUN))
    assert s.why_not("Engage", "Slam", "y") == "too far: Range 4"
    assert s.why_not("Attack", "Slam", "x") == "too far: Range 3"
    assert s.why_not("Engage", "Gun", "x") == "needs Range 0, not 3"
    assert stated(s, "Grapple Line", "Engage", "Slam", "x") == [("x", "pulled to B2", 1)]
    s.attack("Slam", "x", 1, 1, action="Engage")
    assert (s.x.zone, s.x.duel) == (s.A.zone, "A")


@pytest.mark.entry("Riposte Servo")
def test_a_riposte_servo_hurts_only_the_opponent_that_attacks():
    s = duel("Riposte Servo", y=at("D2", GUN)).wait()
    assert stated(s, "Riposte Servo", "Attack", "Gun", "A") == [("x", 5)]
    s.attack("Gun", "A", 1).attack("Gun", "A", 1)
    assert (s.A.damage, s.x.damage, s.y.damage) == (2, 5, 0)


@pytest.mark.entry("Duelling Field")
def test_a_duelling_field_halves_all_attacks_but_the_opponents():
    s = duel("Duelling Field", y=at("D2", GUN)).wait()
    assert s.attack("Gun", "A", 3).A.damage == 3
    assert s.attack("Gun", "A", 7).A.damage == 3 + 4


@pytest.mark.entry("Victor's Laurel")
@pytest.mark.parametrize(("die", "genre"), [(3, 0), (4, 1)])
def test_a_victors_laurel_rewards_a_level_taken_in_a_duel(die, genre):
    s = duel("Victor's Laurel", y=at("D2", GUN))
    s.x.damage = s.y.damage = 4
    assert stated(s, "Victor's Laurel", "Attack", "Gun", "y") == []
    assert ("A", "gains a Genre Point", 0.7) in stated(s, "Victor's Laurel", "Attack", "Gun", "x")
    s.attack("Gun", "x", die)
    assert s.A.genre == genre


@pytest.mark.entry("Second's Sight")
def test_seconds_sight_sends_an_even_shot_into_the_enemy():
    s = duel("Second's Sight", B=at("D2", holding("Second's Sight"))).wait(2)
    s.attack("Gun", "x", 4)
    assert (s.A.damage, s.x.damage) == (0, 4 + 3)


@pytest.mark.entry("Crescendo Drive")
def test_a_crescendo_drive_adds_tension_twice_in_a_duel():
    s = duel("Crescendo Drive", tension=3, y=at("D2", GUN))
    assert s.forecast("Gun", "y").odds.damage.mean == 5.5 + 2
    assert s.attack("Gun", "x", 1).x.damage == 1 + 2 + 3


@pytest.mark.entry("Buckler Emitter")
@pytest.mark.parametrize(("action", "gained"), [("Engage", 4), ("Attack", 0)])
def test_a_buckler_emitter_gives_shields_for_an_attack_that_duels(action, gained):
    s = Skirmish(A=at("B2", holding("Buckler Emitter")), x=at("B2", GUN))
    assert shields(s.attack("Gun", "x", 1, action=action).A) == gained
    assert (Told("A", "gains 4 Shields through Buckler Emitter") in s.events) == bool(gained)
