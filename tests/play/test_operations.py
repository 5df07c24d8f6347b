"""The shipped operations, and the record of the player's best in each."""

import json

import pytest
from attrs import evolve

from ggg_tui.data import unsaved
from ggg_tui.data.library import first_operation, shipped_operations, shipped_units
from ggg_tui.play.fairness import why_unfair
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.results import best_results, save_if_best
from ggg_tui.records.record import Step
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side, Task
from ggg_tui.rules.sheet import Kind, Tier
from ggg_tui.rules.state import Ending, Fate, Outcome
from tests.content import CONTENT
from tests.invariants import machines, play_checked
from tests.soak import round_trip

SHIPPED = shipped_operations(CONTENT)
SHORE = first_operation(CONTENT)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_operation_is_fair_and_fits_the_smallest_terminal(name):
    operation = SHIPPED[name]
    assert why_unfair(CONTENT, operation.to_setup()) is None
    assert operation.briefing
    assert operation.field.width <= 12
    assert operation.field.height <= 10


@pytest.mark.parametrize(
    "name", ["Bus Route Nine", "Element G", "The Narrow Door", "Falling Hammers", "The Balloon"]
)
def test_a_battle_with_a_mission_is_saved_verified_and_resumed(name):
    match = play_checked(SHIPPED[name].to_setup(), 1, "recruit")
    round_trip(match.record)
    assert match.outcome.winner


def test_between_them_they_use_every_boss_rival_and_circumstance_and_most_tasks():
    enemies = [posting.sheet for each in SHIPPED.values() for posting in each.enemies]
    stars = {
        name for name, s in shipped_units(CONTENT).items() if s.tier in (Tier.BOSS, Tier.RIVAL)
    }
    assert stars <= {sheet.name for sheet in enemies}
    assert {o.task for each in SHIPPED.values() for o in each.objectives} >= set(Task) - {
        Task.REACH
    }
    assert len({g.name for s in enemies for g in s.gear if g.kind is Kind.CIRCUMSTANCE}) == 3
    assert sum(each.versus for each in SHIPPED.values()) == 2


def ended(rounds=5, lost=0, seats=None, operation=SHORE, winner=Side.SQUAD, autopilot=False):
    match = Match.begin(
        CONTENT, operation.to_setup().with_intents(open=True), seats or solo_seats(), 1
    )
    state = match.battle.state
    state.round, state.outcome = rounds, Outcome(winner, Ending.ROUT)
    for unit in list(state.units.values())[:lost]:
        unit.fate = Fate.DESTROYED
    by_hand = not match.seats["player"].ai and not autopilot
    match.record.steps.append(Step("player", Order("Boost"), by_hand))
    return match


def test_the_best_result_goes_by_the_gm_then_by_losses_then_by_rounds():
    tries = [ended(3, 0, solo_seats("recruit")), ended(4, 1), ended(9), ended(9), ended(2, 1)]
    assert list(map(save_if_best, [*tries, ended(8)])) == [True, True, True, False, False, True]
    assert str(best_results.get(SHORE.name)) == "won in 8 Rounds, none lost (veteran GM)"


@pytest.mark.parametrize(
    "keys",
    [
        {"winner": Side.ENEMY},
        {"seats": machines("veteran")},
        {"seats": solo_seats("")},
        {"operation": evolve(SHORE, enemies=SHORE.enemies[:1])},
        {"operation": SHIPPED["The Caldera"]},
        {"autopilot": True},
    ],
    ids=["lost", "not played", "a human GM", "a namesake", "versus", "flown by the autopilot"],
)
def test_only_a_persons_victory_in_a_listed_operation_counts(home, keys):
    assert not save_if_best(ended(**keys))
    assert not (home / "results.json").exists()


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"best": {"Mitsurugi Shore": [1e999, 0, 0, 0, "ace"]}}']
)
def test_a_damaged_file_of_results_is_begun_again(home, content):
    home.mkdir()
    (home / "results.json").write_text(content)
    assert best_results.get(SHORE.name) is None
    assert save_if_best(ended())
    assert best_results.get(SHORE.name).rounds == 5
    assert (home / "results-damaged.json").read_text() == content


def test_results_from_a_newer_version_are_not_written_over(home):
    home.mkdir()
    (home / "results.json").write_text('{"format": 2}')
    save_if_best(ended())
    assert "newer version" in unsaved.pending[0].warning
    assert (home / "results.json").read_text() == '{"format": 2}'


def test_a_best_result_that_cannot_be_written_is_tried_again(home, disk):
    disk.full = True
    assert (save_if_best(ended(5)), save_if_best(ended(6))) == (True, False)
    assert len(unsaved.retry()) == 1
    disk.full = False
    assert unsaved.retry() == []
    assert json.loads((home / "results.json").read_bytes())["best"][SHORE.name][2] == 5
