import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.events import Triggered
from tests.abilities.prototypes.fitting import fitted
from tests.abilities.prototypes.holders import GUN, holding, stated
from tests.skirmish import Skirmish, at, gunner


def shooting(name, damage=0, **others):
    return Skirmish(A=at("B2", holding(name)), x=at("E2", GUN, damage=damage), **others)


@pytest.mark.entry("Surgeon's Scope")
@pytest.mark.parametrize(("die", "damage"), [(7, 8), (8, 8), (9, 10)])
def test_a_surgeons_scope_makes_damage_even_so_that_the_attacker_maims(die, damage):
    s = shooting("Surgeon's Scope").attack("Gun", "x", die, "legs")
    assert (s.x.damage, s.x.maimed, s.prompts[-1].seat) == (damage, ("legs",), "player")


@pytest.mark.entry("Shrapnel Rounds")
@pytest.mark.parametrize(("die", "splash"), [(7, 0), (8, 3)])
def test_shrapnel_hurts_the_enemies_beside_one_that_loses_a_level(die, splash):
    s = shooting("Shrapnel Rounds", y=at("F3", GUN), z=at("G2", GUN), B=at("E3", GUN))
    assert stated(s, "Shrapnel Rounds", "Attack", "Gun", "x") == [("y", 0.9)]
    s.attack("Gun", "x", die)
    assert (s.x.damage, s.y.damage, s.z.damage, s.B.damage) == (die, splash, 0, 0)


@pytest.mark.entry("Shrapnel Rounds")
def test_the_shrapnel_of_an_area_hurts_each_enemy_only_once():
    bomber = fitted(gunner(gun={"blast": 1}), "Shrapnel Rounds")
    crowd = {"x": at("F2", GUN, damage=2), "y": at("F3", GUN), "z": at("F3", GUN)}
    s = Skirmish(A=at("B2", bomber), **crowd)
    found = dict(stated(s, "Shrapnel Rounds", "Attack", "Gun", "x"))
    assert found == {"x": 0.9, "y": 1.5, "z": 1.5}  # A 6 takes a Level from x, an 8 from the rest.
    s.attack("Gun", "x", 8)
    assert (s.x.damage, s.y.damage, s.z.damage) == (2 + 8 + 3, 8 + 3, 8 + 3)


@pytest.mark.entry("Fuel Cutter")
@pytest.mark.parametrize(("die", "burnt"), [(7, 0), (8, 2)])
def test_a_fuel_cutter_sets_fire_to_an_enemy_that_loses_a_level(die, burnt):
    s = shooting("Fuel Cutter")
    assert ("x", "Burning", 0.3) in stated(s, "Fuel Cutter", "Attack", "Gun", "x")
    assert s.attack("Gun", "x", die).wait().x.damage == die + burnt
    assert (Triggered("A", "Fuel Cutter") in s.events) == bool(burnt)


@pytest.mark.entry("Scavenger Arms")
@pytest.mark.parametrize(("hurt", "die", "mended"), [(0, 7, 0), (0, 8, 3), (31, 1, 3)])
def test_scavenger_arms_mend_for_any_level_even_the_last(hurt, die, mended):
    s = shooting("Scavenger Arms", hurt, y=at("H8", GUN))
    s.A.damage = 5
    assert s.attack("Gun", "x", die).A.damage == 5 - mended


@pytest.mark.entry("Wound Tracker")
@pytest.mark.parametrize(("hurt", "bonus"), [(7, 0), (8, 2), (24, 6)])
def test_a_wound_tracker_adds_penetration_for_each_lost_level(hurt, bonus):
    assert shooting("Wound Tracker", hurt).attack("Gun", "x", 1).x.damage == hurt + 1 + bonus


@pytest.mark.entry("Shear Pins")
@pytest.mark.parametrize(("die", "damage"), [(1, 1), (2, 5), (6, 9)])
def test_shear_pins_finish_a_level_that_is_nearly_gone(die, damage):
    assert shooting("Shear Pins", 3).attack("Gun", "x", die).x.damage == 3 + damage


@pytest.mark.entry("Blowout Panels")
@pytest.mark.parametrize(("die", "gains"), [(7, (0, 0)), (8, (3, 1))])
def test_blowout_panels_answer_a_lost_level(die, gains):
    s = Skirmish(x=at("E2", GUN), B=at("H8", GUN), A=at("B2", holding("Blowout Panels"), energy=0))
    assert ("A", "3 Shields", 0.3) in stated(s, "Blowout Panels", "Attack", "Gun", "A")
    s.attack("Gun", "A", die)
    assert (shields(s.A), s.A.energy) == gains
