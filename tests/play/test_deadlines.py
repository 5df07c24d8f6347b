"""Warnings of goals that cannot be met in time. A Boost covers at most 3 Zones (p. 99)."""

import inspect

import pytest

from ggg_tui.abilities.team_powers import OnTheDouble
from ggg_tui.data.library import find_operation, shipped_operations
from ggg_tui.play import deadlines
from ggg_tui.play.deadlines import late_goals
from ggg_tui.rules.hooks import Ability, Condition
from tests.content import CONTENT
from tests.homebrew import brew

PLAIN = 'name = "Plain"\nchassis = "Dynamic"\ntier = "grunt"\n'
ESCORT = 'task = "escort", units = "Convoy", zones = "L1"'
CONVOY = 'unit = "Convoy", zone = "A1"'
DANUBE = 'unit = "Danube", zone = "M1"'
DESTROY = 'task = "destroy", units = "Danube"'


def warnings(*objectives, limit=0, squad="Plain", enemies=(DANUBE,), **more):
    """On one long row, with the squad at its left end."""

    def tables(rows):
        return "[" + ", ".join(f"{{ {row} }}" for row in rows) + "]"

    brew("units", "plain.toml", PLAIN)
    lines = [
        f'name = "Trial"\nsquad = ["{squad}"]\ndeploy = "A1-B1"',
        f'map = "{more.get("ground", ".")}{"." * 39}"',
        f"time_limit = {limit}" if limit else "",
        f"enemy = {tables(enemies)}\nobjective = {tables(objectives)}",
        f"ally = {tables(more.get('allies', ()))}",
    ]
    brew("operations", "trial.toml", "\n".join(lines))
    setup = find_operation(CONTENT, "Trial").with_rule_sets(*more.get("variants", ())).to_setup()
    return late_goals(CONTENT, setup)


def soonest(*objectives, **terms):
    """The shortest time limit that brings no warning."""
    return next(n for n in range(1, 31) if not warnings(*objectives, limit=n, **terms))


def test_the_warning_names_the_goal_the_cause_and_both_rounds():
    assert warnings(ESCORT, limit=2, allies=[CONVOY]) == [
        '"Escort Convoy to L1" cannot be done in time: Convoy cannot get there before Round 4, '
        "and time runs out with Round 2"
    ]


@pytest.mark.parametrize("task", ["reach", "escape"])
@pytest.mark.parametrize(("zone", "round"), [("E1", 1), ("F1", 2), ("K1", 3), ("L1", 4)])
def test_the_squad_sets_out_from_its_nearest_deployment_zone(task, zone, round):
    assert soonest(f'task = "{task}", zones = "{zone}"') == round


def test_a_goals_own_deadline_counts_even_for_a_side_objective():
    goal = 'task = "reach", zones = "L1", optional = true, rounds = '
    assert (len(warnings(goal + "3")), warnings(goal + "4")) == (1, [])


def test_an_escort_that_comes_late_sets_out_late():
    # It may appear 2 Zones nearer, and then has 9 to go in Rounds 3, 4 and 5.
    assert soonest(ESCORT, allies=[f"{CONVOY}, round = 3"]) == 5


def test_what_speeds_a_unit_is_allowed_for():
    # Kagutsuchi has an Over-Booster, and could buy Three Times Faster: 5 Zones a Round.
    assert soonest('task = "reach", zones = "L1"', squad="Kagutsuchi") == 2


def test_a_base_unit_gives_a_head_start():
    base = 'unit = "Field HQ", zone = "G1"'
    assert soonest('task = "reach", zones = "L1"', allies=[base]) == 1


def test_no_distance_is_too_far_where_a_unit_could_be_thrown():
    assert soonest(ESCORT, allies=[CONVOY], variants=["supermoves"]) == 1


@pytest.mark.parametrize(
    ("objectives", "round"),
    [
        ([], 5),
        ([DESTROY], 5),
        (['task = "maim", units = "Danube", area = "arms"'], 3),
        (['task = "draw fire", damage = 5, rounds = 1'], 3),
    ],
)
def test_an_enemy_cannot_be_hurt_before_it_arrives(objectives, round):
    enemies = [f'unit = "Danube", zone = "M1", round = {n}' for n in (3, 5)]
    assert soonest(*objectives, enemies=enemies) == round


def test_a_leader_can_end_the_battle_before_the_rest_arrive():
    leader = 'unit = "Power", zone = "M1", leader = true, round = 2'
    assert soonest(enemies=[leader, 'unit = "Danube", zone = "N1", round = 9']) == 2


def test_a_later_stage_waits_for_the_first():
    stages = ['unit = "Avis", zone = "M1", round = 4', 'unit = "Custos", after = "Avis"']
    assert soonest('task = "destroy", units = "Custos"', enemies=stages) == 4


def test_a_target_must_come_within_range_unless_the_ground_can_destroy_it():
    # 38 Zones away. Range 10 in Artillery Mode and its area cover 18, and 20 take 7 Boosts.
    terms = {"enemies": ['unit = "Field HQ", zone = "AN1"']}
    goal = 'task = "destroy", units = "Field HQ"'
    assert (soonest(goal, **terms), soonest(goal, ground="^", **terms)) == (7, 1)


@pytest.mark.parametrize(("enemy", "round"), [("Bravery", 1), ("Custos", 3)])
def test_a_pilot_can_reach_a_grunt_by_talking(enemy, round):
    # The 20 Zones close at 4 a Round, with a Mid-Scene Upgrade, and 3 from the other side.
    far = f'unit = "{enemy}", zone = "AN1"'
    assert soonest(squad="Penderecki", enemies=[far]) == round


@pytest.mark.parametrize("task", ['"defend"', '"draw fire", damage = 5'])
def test_an_escape_waits_for_the_other_goals(task):
    first, escape = f"task = {task}, rounds = 6", 'task = "escape", zones = "A1", rounds = '
    (late,) = warnings(first, escape + "5")
    assert late.startswith('"Escape by A1 by Round 5"')
    assert warnings(first, escape + "6") == []


def test_no_shipped_operation_is_warned_of():
    assert [
        why
        for op in shipped_operations(CONTENT).values()
        for why in late_goals(CONTENT, op.to_setup())
    ] == []


def test_every_ability_that_moves_a_unit_is_accounted_for():
    """A new one belongs in a table of `deadlines`, or here if it takes no mecha any further."""
    no_faster = {"Artillery Mode", "Extreme Adaptation", "Power Suit", "Disrupted", "Crippled"}
    counted = {*deadlines.FASTER, *deadlines.CARRIES_OWNER, *deadlines.CARRIES_ENEMY}
    movers = {
        kind.name
        for kind in (*Ability.registry.values(), *Condition.registry.values())
        if kind.__module__.startswith("ggg_tui.abilities") and any(map(moves, vars(kind).values()))
    }
    assert movers - counted - {OnTheDouble.name} == no_faster


def moves(member):
    if not inspect.isfunction(member):
        return False
    called = set(member.__code__.co_names)
    return member.__name__ == "modify_pace" or bool({"shove", "Grant"} & called)
