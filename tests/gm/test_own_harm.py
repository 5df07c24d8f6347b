"""The veteran does not risk its own side's units for little."""

import pytest
from attrs import evolve

from ggg_tui.gm import LEVELS
from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.own_harm import is_needed
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.odds import certain
from tests.gm.choices import choice, ends_in, next_order, shot_at, sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, armed, at, grunt, gunner, mecha, order

GUN = sturdy(gunner(tier="grunt"))
SWORD = sturdy(armed("Melee", accurate=5, sheet={"tier": "grunt"}))


def own_damage(s, key):
    """The Damage that the veteran's order may do to a unit in this Turn."""
    order = next_order(s)
    return Consequences(s.turn.plan(order)).totals.get(key, certain(0))


def test_a_unit_does_not_wade_into_extreme_terrain_to_finish_a_grunt():
    s = Skirmish(
        terrain=dict.fromkeys(("C4", "C5", "C6"), "^"),
        tension=8,
        A=at("B5", SWORD),
        B=at("A1", GUN),
        x=at("D5", GUN, damage=28),
    )
    assert s.battle.field.terrain(ends_in(s)) is not Terrain.EXTREME


@pytest.mark.parametrize(("damage", "slams"), [(0, True), (30, False), (31, False)])
def test_a_unit_slams_only_if_it_will_live_through_the_recoil(damage, slams):
    s = Skirmish(
        tension=9, A=at("B5", grunt(), damage=damage), B=at("A1", GUN), x=at("B5", GUN, damage=20)
    )
    s.state.round = 10
    assert (next_order(s).weapon == "Slam") == slams


@pytest.mark.parametrize("damage", [0, 30])
def test_a_unit_takes_no_shot_into_a_duel_that_is_likelier_to_hurt_its_ally(damage):
    s = Skirmish(
        tension=2,
        A=at("B5", GUN),
        B=at("D5", GUN, damage=damage, duel="x"),
        x=at("D5", GUN, damage=8, duel="B"),
    )
    assert own_damage(s, "B").most == 0


@pytest.mark.parametrize(("damage", "fires"), [(0, True), (30, False)])
def test_a_blast_on_two_foes_may_hurt_an_ally_but_not_destroy_it(damage, fires):
    s = Skirmish(
        tension=4,
        A=at("B5", grunt(arms=["Incinerator"])),
        B=at("E5", GUN, damage=damage),
        x=at("E5", GUN, damage=12),
        y=at("E5", GUN, damage=12),
    )
    assert (own_damage(s, "B").most > 0) == fires


@pytest.mark.parametrize(("die", "answer"), [(3, "Gravagne Field"), (10, "Live Another Day")])
def test_a_unit_escapes_a_fatal_blow_only_if_no_defense_would_save_it(die, answer):
    s = Skirmish(
        A=at("B5", GUN), x=at("D5", mecha(torso=["Gravagne Field"]), damage=31, energy=1, genre=1)
    )
    assert choice(shot_at(s, die)) == f"x/{answer}"


def test_a_foiled_boss_does_not_step_onto_extreme_terrain_to_maneuver():
    lava = {f"{column}{row}": "^" for column in "EFG" for row in range(1, 10)}
    s = Skirmish(terrain=lava, x=at("D5", "Maxwell", genre=6), A=at("C5", GUN), intents=True)
    s.declare("Attack", "Slam", "A")
    s.x.intent, s.A.zone = evolve(s.x.intent, foiled=True), Zone.parse("H5")
    assert s.battle.field.terrain(ends_in(s)) is not Terrain.EXTREME


@pytest.mark.parametrize(
    ("goal", "needed"),
    [(task("protect"), "AB"), (task("protect", "B"), "B"), (task("protect", optional=True), "")],
)
def test_a_protect_goal_that_names_nobody_needs_the_whole_squad(goal, needed):
    s = Skirmish(mission=mission(goal), A=at("B5", GUN), B=at("B6", GUN), x=at("H5", GUN))
    assert "".join(key for key in "ABx" if is_needed(s.battle, s[key])) == needed


def test_a_shot_into_a_duel_scores_less_if_it_could_maim_the_allys_weapon():
    def score(ally):
        duel = {"B": at("E5", ally, damage=7, duel="x"), "x": at("E5", GUN, duel="B")}
        s = Skirmish(A=at("B5", GUN), **duel)
        survey = LEVELS["veteran"].survey(s.battle, s.A)
        return score_attack(survey, s.turn.plan(order("Attack", "Gun", "x"))).score

    assert score(gunner(tier="grunt")) < score(GUN)
