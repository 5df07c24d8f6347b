"""The Mothership and the twists."""

import pytest
from attrs import evolve

from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.orders import ON
from ggg_tui.rules.state import Fate
from ggg_tui.rulesets.gunbare.rules.clads import heat
from tests.gm.choices import next_order
from tests.rulesets.test_gunbare_systems import clad, foe, has, hurt
from tests.skirmish import Skirmish, at, order

REINFORCEMENTS, STORM, DEBRIS, ASSAULT, FOCUS = 2, 3, 4, 5, 6  # Faces of the d6.


def opened(*script, zones="E2", **units):
    squad = {"A": at("B2", clad("Alloy", sets=["Gunboat", "Blader"])), "B": at("B6", clad("Alloy"))}
    foes = dict(zip("xyzw", map(foe, zones.split()), strict=False))
    return Skirmish(variants=["gunbare"], **squad | foes | units).play(*script)


def prepared(call, **keys):
    return opened(call, REINFORCEMENTS, **keys)


def next_round(s, *script):
    """Everyone lets the rest of this Round go by. `script` is for what comes between."""
    s.wait(len(s.state.initiative) - s.state.turn - 1)
    return s.act("Micromanage", 1, *script)


@pytest.mark.entry("Gunbare", "Mothership")
def test_two_calls_of_different_kinds_are_prepared_and_each_is_made_once():
    s = opened("Grav Harpoons", "Mass Driver", REINFORCEMENTS)
    first, second = (set(pick.choices) for pick in s.prompts[:2])
    assert (len(first), first - second) == (6, {"Grav Harpoons", "Memetic Projection"})
    assert s.why_not("Armory Shot") == "no such Action"
    s.act("Mass Driver", target="x")
    assert (s.turn.unit.id, s.why_not("Mass Driver", target="x")) == ("B", "no such Action")
    assert s.why_not("Grav Harpoons") is None
    assert s.wait().why_not("Grav Harpoons") == "no such Action"


@pytest.mark.entry("Mass Driver", "Missile Massacre")
@pytest.mark.parametrize(
    ("call", "target", "damage"), [("Mass Driver", "y", [0, 12]), ("Missile Massacre", "", [2, 2])]
)
def test_offensive_calls_reach_anywhere(call, target, damage):
    s = prepared(call, zones="E2 N9").act(call, target=target)
    assert (hurt(s)[:2], s.B.damage) == (damage, 0)


@pytest.mark.entry("Memetic Projection")
def test_memetic_projection():
    s = prepared("Memetic Projection")
    assert s.why_not("Memetic Projection", target="B") == "choose an enemy"
    s.act("Memetic Projection", target="x")
    assert has(s.x) == {"Systems Jammed", "Scrambled", "Crippled", "Shredded", "Bound"}


@pytest.mark.entry("Grav Harpoons")
@pytest.mark.parametrize(("dials", "ends"), [({}, "F2 H8"), ({"pull": ON}, "C2 D4")])
def test_grav_harpoons_move_every_enemy(dials, ends):
    s = prepared("Grav Harpoons", zones="D2 F6").act("Grav Harpoons", dials=dials)
    assert f"{s.x.zone} {s.y.zone}" == ends


@pytest.mark.entry("Armory Shot", "Weapon Set")
def test_armory_shot_brings_the_second_set():
    s = prepared("Armory Shot")
    assert s.why_not("Attack", "Grav-Hook", "x") == "not fitted now"
    s.A.energy = 0
    s.play("A/OV-K v.1").act("Armory Shot")
    held = s.battle.kit(s.A).weapons
    assert ("Grav-Hook" in held, "Chaingun" in held, s.A.energy, heat(s.A)) == (True, False, 6, 0)


@pytest.mark.entry("Isolation Substructure", "Isolated")
def test_two_are_shut_in_for_two_more_turns():
    s = prepared("Isolation Substructure", zones="N9 E2").act("Isolation Substructure", target="x")
    assert s.x.zone == s.A.zone
    assert s.attack("Gun", "x", 5).x.damage == 0
    assert s.why_not("Micromanage", to="C2") == "cannot Move"
    assert s.why_not("Attack", "Gun", "B") == "Isolated with A"
    assert s.attack("Gun", "A", 5).A.damage == 4
    next_round(next_round(s, FOCUS), FOCUS)
    assert s.A.effect("Isolated")
    assert "Isolated" not in has(s.wait().A) | has(s.x)


@pytest.mark.entry("Isolation Substructure")
def test_isolation_ends_a_duel_with_anyone_else():
    s = prepared("Isolation Substructure", zones="N9 B2")
    s.A.duel, s.y.duel = "y", "A"
    s.act("Isolation Substructure", target="x")
    assert (s.A.duel, s.y.duel) == ("", "")


@pytest.mark.entry("Twist", "Reinforcements")
def test_the_one_reserve_of_a_squad_of_two_is_announced_and_then_arrives():
    s = opened(REINFORCEMENTS)
    assert (s.state.omen.name, s.state.omen.zones) == ("Reinforcements", (Zone.parse("E2"),))
    assert s.x1.fate is Fate.AWAITED
    next_round(s, REINFORCEMENTS)
    assert (s.x1.fate, str(s.x1.zone), s.state.omen.name) == (None, "E2", "All-Out Assault")


@pytest.mark.entry("Reinforcements")
def test_a_reserve_does_not_keep_a_battle_going():
    s = opened("Mass Driver", REINFORCEMENTS, x=foe("E2", damage=31))
    assert s.act("Mass Driver", target="x").state.outcome.winner is s.A.side


@pytest.mark.entry("Twist")
def test_the_gm_may_overrule_the_die():
    assert opened(STORM, "Focus Fire").state.omen.name == "Focus Fire"


@pytest.mark.entry("Radiation Storm", "Debris Field")
@pytest.mark.parametrize(
    ("die", "terrain", "zones"),
    [(STORM, Terrain.EXTREME, 5), (DEBRIS, Terrain.DIFFICULT, 9)],
)
def test_terrain_is_marked_and_then_lies_for_a_round(die, terrain, zones):
    s, marked = opened(die, 2), Zone.parse("B6")
    assert (len(s.state.omen.zones), terrain in s.battle.zone_rules(marked)) == (zones, False)
    s.B.zone = Zone.parse("H8")
    assert terrain in next_round(s, FOCUS).battle.zone_rules(marked)
    assert terrain not in next_round(s, FOCUS).battle.zone_rules(marked)


@pytest.mark.entry("All-Out Assault")
def test_an_all_out_assault_adds_three_penetration_for_a_round():
    s = opened(ASSAULT)
    assert not has(s.x)
    next_round(s, DEBRIS, 1).wait(2).attack("Gun", "A", 2, FOCUS)
    assert (s.A.damage, has(s.x)) == (2 + 1 + 3 - 1, set())  # Tension adds 1, and Alloy takes 1.


@pytest.mark.entry("Focus Fire")
def test_focus_fire_falls_on_the_weakest():
    s = opened(FOCUS, B=at("B6", clad("Alloy"), damage=1))
    assert (s.state.omen.other, s.B.effect("Focus Fire")) == ("B", None)
    next_round(s, ASSAULT).wait(2).attack("Gun", "B", 1, 4, ASSAULT)
    assert (s.B.damage, s.B.effect("Focus Fire")) == (1 + 4, None)


@pytest.mark.entry("Twist", "Mothership")
@pytest.mark.parametrize(("die", "name"), [(1, "Radiation Storm"), (2, "Debris Field")])
def test_in_versus_both_sides_have_a_mothership_and_only_terrain_comes(die, name):
    versus = {"mission": lambda setup: evolve(setup, versus=True), "x": at("E2", clad("Xeno"))}
    s = opened(die, 3, **versus)
    assert [pick.cause for pick in s.prompts] == ["Mothership"] * 4
    assert (s.state.omen.name, s.x.zone in s.state.omen.zones) == (name, True)
    assert list(s.state.units) == ["A", "B", "x"]


def test_the_veteran_calls_the_mass_driver_on_what_it_can_finish():
    s = prepared("Mass Driver", zones="N9 N1", y=foe("N1", damage=20), A=at("B2", clad("Xeno")))
    assert next_order(s).moving(None) == order("Mass Driver", target="y")


def test_the_veteran_does_not_waste_an_armory_shot_when_it_is_fresh():
    assert next_order(prepared("Armory Shot")).action != "Armory Shot"


@pytest.mark.entry("Isolated")
def test_nothing_else_reaches_those_who_are_shut_in():
    s = prepared("Isolation Substructure", zones="N9 E6").act("Isolation Substructure", target="x")
    s.play("B/Sidewinder Missiles")
    assert (s.x.damage, s.y.damage > 0) == (0, True)
    assert (s.battle.allies(s.B), s.battle.enemies(s.A)) == ([], [s.x])
    assert "B/Not so Fast" not in s.wait().attack("Gun", "A", 5).offered
