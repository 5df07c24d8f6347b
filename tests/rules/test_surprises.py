"""Hidden units, hidden hazards and triggers, as docs/triggers.md describes them."""

import pytest
from attrs import evolve

from ggg_tui.data.goals import current_goal
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.record import GAME_ROLLS
from ggg_tui.rules import events as ev
from ggg_tui.rules.edits.field import FireSurprise
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Fate, Outcome
from tests.content import CONTENT
from tests.edit_soak import PEOPLE
from tests.staging import staged
from tests.surprises import BRAVERY, POWER, after, battle, happened, operation, until_round

DEAD = Fate.DESTROYED
HIDDEN = '[[enemy]]\nunit = "Majesty"\nzone = "H2"\nround = 3\nhidden = true\n'
SAY = '\nsay = "Now."\n'
MAJESTY = '\n[[trigger.enemy]]\nunit = "Majesty"\nzone = "H2"\n'
CONVOY = '[[ally]]\nunit = "Convoy"\nzone = "A3"\n'
ESCORT = CONVOY + '[[objective]]\ntask = "escort"\nunits = "Convoy"\nzones = "L2"\n'
REACH = '[[objective]]\ntask = "reach"\nzones = "F1"\n'
ESCAPE = '[[objective]]\ntask = "escape"\nzones = "A1-F1"\n'


def trigger(when, rest=SAY):
    return f'[[trigger]]\nwhen = "{when}"\n{rest}'


def test_a_hidden_unit_is_nowhere_until_its_round_and_then_rolls_initiative():
    match = battle(BRAVERY, HIDDEN)
    assert "ma" not in until_round(match, 2).state.units
    now = until_round(match, 3)
    assert (now["ma"].zone, now["ma"].fate) == (Zone.parse("H2"), None)
    assert "ma" in [e.unit for e in happened(match, ev.SystemsTested) if e.cause == "Initiative"]


def test_the_clock_counts_a_round_whose_initiative_is_still_being_rolled():
    match = battle(BRAVERY, HIDDEN, top="time_limit = 6")
    until_round(match, 2)
    match.reseat(evolve(match.seats["gm"], table_dice=True))
    while match.battle.state.round == 2:
        assert current_goal(match.battle).startswith("(5 Rounds left)")
        match.answer(GAME_ROLLS if match.roll else match.hint().answer)
    assert match.roll
    assert current_goal(match.battle).startswith("(4 Rounds left)")


def test_a_hidden_hazard_is_unknown_until_it_starts():
    match = battle(BRAVERY, '[[hazard]]\nzones = "C1"\nround = 2\nevery = 2\nhidden = true')
    assert not match.battle.setup.hazards
    ground = [Terrain.EXTREME in until_round(match, n).zone_rules(Zone(2, 0)) for n in (2, 3, 4)]
    assert ground == [True, False, True]


def test_a_hidden_stage_keeps_the_battle_going_and_takes_the_fallen_ones_place():
    stage = '[[enemy]]\nunit = "Maxwell"\nafter = "Power"\nleader = true\nhidden = true'
    now = after(battle(POWER, stage), po={"fate": DEAD, "zone": Zone(7, 1)})
    assert (now.state.outcome, now["ma"].zone) == (None, Zone(7, 1))
    assert current_goal(now) == "Defeat Maxwell"


@pytest.mark.parametrize(
    ("cause", "not_yet", "enough"),
    [
        (trigger("falls", 'units = "Bravery"'), {"b1": DEAD}, {"b2": Fate.DISABLED}),
        (trigger("falls", ""), {"b1": DEAD}, {"PA": DEAD}),
        (trigger("falls", 'units = "Paladin"'), {"KA": {"damage": 9}}, {"PA": DEAD}),
        (trigger("flees", 'units = "Bravery"'), {"b1": DEAD}, {"b2": Fate.RETREATED}),
        (trigger("reach", 'zones = "F1-F3"'), {"b1": "F1"}, {"PA": "F3"}),
        (trigger("reach", 'zones = "F1-F3"\nunits = "Bravery"'), {"PA": "F1"}, {"b2": "F3"}),
        (REACH + trigger("met", 'objectives = "reach"'), {"PA": "E1"}, {"PA": "F1"}),
        (trigger("rout", ""), {"b1": DEAD}, {"b2": Fate.RETREATED}),
    ],
)
def test_each_cause_fires_its_trigger_once(cause, not_yet, enough):
    match = battle(BRAVERY, BRAVERY, cause + SAY)
    after(match, **not_yet)
    assert not happened(match, ev.Spoke)
    after(match, **enough)
    if match.decision:
        after(match)
    assert happened(match, ev.Spoke) == [ev.Spoke("", "", "Now.")]


def test_a_level_fires_when_it_is_reached_or_passed():
    match = battle(POWER, trigger("level", 'units = "Power"\nlevel = 3' + SAY))
    size = match.battle["po"].level_size
    after(match, po={"damage": 2 * size - 1})
    assert not happened(match, ev.Spoke)
    after(match, po={"damage": 3 * size})
    assert happened(match, ev.Spoke)


def test_changed_terrain_replaces_the_old_for_a_unit_that_stands_in_it():
    change = '[[trigger]]\nround = 2\n[[trigger.terrain]]\nzones = "F2"\nterrain = "plain"'
    match = battle(BRAVERY, change, KA="F2")
    covered = match.battle.kit(match.battle["KA"])
    now = until_round(match, 2)
    assert now.zone_rules(Zone(5, 1)) == (Terrain.PLAIN,)
    assert now.kit(now["KA"]) is now.kit(now["KA"].copy()) is not covered
    assert match.record.setup.field.terrain(Zone(5, 1)) is Terrain.DEFENSIVE


def test_a_rout_brings_the_next_wave_early_with_what_was_to_go_before_it():
    later = HIDDEN.replace("round = 3", "round = 5")
    match = battle(BRAVERY, later, HIDDEN, "[[trigger]]\nround = 2" + SAY)
    now = after(match, b1=DEAD)
    assert (now.state.outcome, now.state.round) == (None, 1)
    order = [e for e in match.record.events() if isinstance(e, ev.Spoke | ev.Arrived)]
    assert order == [ev.Spoke("", "", "Now."), ev.Arrived("mj", Zone(7, 1))]
    assert after(match, mj=DEAD).state.outcome is None
    assert after(match, ma=DEAD).state.outcome == Outcome(Side.SQUAD, Ending.ROUT)


@pytest.mark.parametrize(
    ("tables", "top"),
    [
        ([HIDDEN], "time_limit = 2"),
        ([HIDDEN, '[[objective]]\ntask = "defend"\nrounds = 2'], ""),
        ([HIDDEN + "every = 2"], ""),
        ([trigger("reach", 'zones = "F1"' + MAJESTY)], ""),
        (["[[trigger]]\nround = 3" + SAY], ""),
    ],
)
def test_a_rout_wins_if_no_wave_was_sure_to_come(tables, top):
    match = battle(BRAVERY, *tables, top=top)
    assert after(match, b1=DEAD).state.outcome == Outcome(Side.SQUAD, Ending.ROUT)
    assert not happened(match, ev.SurpriseCame)


def test_a_fallen_leader_ends_the_battle_unless_its_trigger_brings_another():
    falls = trigger("falls", 'units = "Power"' + MAJESTY)
    assert after(battle(POWER, HIDDEN), po=DEAD).state.outcome.ending is Ending.LEADER_FELL
    match = battle(POWER, falls + "leader = true")
    assert after(match, po=DEAD).state.outcome is None
    assert after(match, ma=DEAD).state.outcome.ending is Ending.LEADER_FELL


def test_a_goal_that_fails_can_be_replaced_before_it_loses_the_battle():
    goal = '[[trigger.objective]]\ntask = "destroy"\nunits = "Bravery"'
    falls = trigger("falls", f'units = "Convoy"\nreplace = true\n{goal}')
    match = battle(BRAVERY, POWER, ESCORT, falls)
    now = after(match, C1=DEAD)
    assert (now.state.outcome, current_goal(now)) == (None, "Destroy Bravery")
    assert happened(match, ev.GoalsChanged) == [ev.GoalsChanged(added=(1,), dropped=(0,))]
    assert after(match, b1=DEAD).state.outcome == Outcome(Side.SQUAD, Ending.OBJECTIVE_MET)


def test_dropping_the_last_objective_leaves_the_rout_as_the_goal():
    match = battle(BRAVERY, REACH, '[[trigger]]\nround = 2\ndrop = "reach"')
    assert current_goal(until_round(match, 2)) == "Destroy every enemy"
    assert after(match, PA="F1").state.outcome is None
    assert after(match, b1=DEAD).state.met == ()


def test_nobody_escapes_between_one_goal_and_the_next():
    more = 'objectives = "reach"\n[[trigger.objective]]\ntask = "reach"\nzones = "H3"'
    match = battle(BRAVERY, REACH, ESCAPE, trigger("met", more))
    now = after(match, PA="F1")
    assert (now["PA"].fate, current_goal(now)) == (None, "Reach H3")
    assert after(match, KA="H3")["PA"].fate is Fate.RETREATED


@pytest.mark.parametrize(
    ("cause", "last"), [("round = 2", 3), ('when = "reach"\nzones = "A1-B3"', 3)]
)
def test_an_added_goal_counts_whole_rounds_from_when_it_is_set(cause, last):
    goal = '[[trigger.objective]]\ntask = "reach"\nzones = "H3"\nrounds = 2'
    match = battle(BRAVERY, f"[[trigger]]\n{cause}\n{goal}")
    assert current_goal(until_round(match, 2)) == f"Reach H3 by Round {last}"
    now = until_round(match, 9)
    assert (now.state.round, now.state.outcome.ending) == (last, Ending.OBJECTIVE_FAILED)


def test_a_trigger_waits_for_the_hidden_unit_that_its_goal_names():
    goal = '[[trigger]]\nround = 2\n[[trigger.objective]]\ntask = "destroy"\nunits = "Majesty"'
    match = battle(BRAVERY, HIDDEN, goal)
    assert not until_round(match, 2).setup.objectives
    assert current_goal(until_round(match, 3)) == "Destroy Majesty"


def test_the_squad_speaks_through_one_who_still_stands():
    lines = 'say = [{ speaker = "squad", words = "A" }, { speaker = "Control", words = "B" }, "C"]'
    match = battle(POWER, trigger("falls", f'speaker = "power"\n{lines}'))
    after(match, KA=DEAD)
    spoken = [(each.source, each.words) for each in happened(match, ev.Spoke)]
    assert spoken == [("PA", "A"), ("", "B"), ("po", "C")]


def at_the_table(*tables, folder=None):
    return staged(operation(*tables).to_setup(), 1, seats=PEOPLE, folder=folder, KA={})


@pytest.mark.parametrize("hidden", [HIDDEN, trigger("round", "round = 3" + SAY + MAJESTY)])
def test_a_surprise_that_the_gm_fires_by_hand_comes_once(hidden, tmp_path):
    match = at_the_table(BRAVERY, hidden, folder=tmp_path)
    match.answer(FireSurprise(0))
    assert (match.view_of("player")["ma"].zone, match.battle["ma"].fate) == (Zone(7, 1), None)
    assert FireSurprise(0).why_not(match.battle) == "no such surprise is left"
    until_round(match, 4)
    assert len(happened(match, ev.Arrived)) == 1
    assert first_difference(CONTENT, loaded := save_format.load(match.save.path).record) is None
    assert loaded == match.record


def test_the_gm_cannot_fire_a_hazard_or_what_needs_a_hidden_unit():
    stage = '[[enemy]]\nunit = "Maxwell"\nafter = "Majesty"\nhidden = true'
    hazard = '[[hazard]]\nzones = "C1"\nround = 2\nhidden = true'
    goal = trigger("rout", '[[trigger.objective]]\ntask = "destroy"\nunits = "Majesty"')
    match = at_the_table(BRAVERY, HIDDEN, stage, hazard, goal)
    assert {FireSurprise(n).why_not(match.battle) for n in range(4)} == {
        None,
        "its earlier stage is still hidden",
        "a hazard keeps to its own Round",
        "its goal names a unit that is still hidden",
    }
