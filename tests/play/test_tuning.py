"""The changes that tuning tries, and its search against battles whose true chances are known."""

import asyncio
from collections import Counter
from contextlib import aclosing
from math import exp
from pathlib import Path
from random import Random

import pytest

from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.play import background
from ggg_tui.play.estimate import WinTally
from ggg_tui.play.simulation import BattleResult
from ggg_tui.play.tuning import Offer, Request, Tuning, tune
from ggg_tui.play.tuning.candidates import Candidates
from ggg_tui.play.tuning.change import Change, Kind, sentence
from ggg_tui.play.tuning.report import report
from ggg_tui.play.tuning.search import Budget, Search
from tests.content import CONTENT

STORY = """
name = "Story"
goal = "Silence the Danube"
squad = ["Paladin", "Castor"]
deploy = "B1-C4"
time_limit = 10
map = '''
. . . . . . . . . . . .
. . . . . . . . . . . .
. . . . . . . . . ^ . .
. . . . . . . . . . . .
'''
ally = [{ unit = "Convoy", zone = "B2" }]
enemy = [
  { unit = "Power", zone = "I1", leader = true },
  { unit = "Dominion", zone = "I2", name = "Prize" },
  { unit = "Karakuri", zone = "I3" },
  { unit = "Danube", zone = "I4" },
  { unit = "Rotarum X1", zone = "J4" },
  { unit = "Maxwell", after = "Rotarum X1" },
  { unit = "Bravery", zone = "J1", arc = 2, damage = 4 },
  { unit = "Bravery", zone = "J2", arc = 2, damage = 4 },
  { unit = "Majesty", zone = "L1", round = 3, hidden = true },
]

[[objective]]
task = "escort"
units = "Convoy"
zones = "L2-L3"
rounds = 8

[[objective]]
task = "destroy"
units = "Prize"
optional = true

[[trigger]]
when = "falls"
units = "karakuri"

[trigger.enemy]
unit = "Drone"
zone = "L4"
"""
DOCUMENT = OperationDocument(CONTENT, STORY, Path("story.toml"))
RUNS = [BattleResult(n, ("squad", "enemy")[n % 2], 4 + n % 5) for n in range(20)]


@pytest.fixture(scope="module")
def changes():
    request = Request(DOCUMENT, 0.5, 1)
    found = Candidates(DOCUMENT, request.operation(), request.setup)
    return {
        easier: [each for each in found.changes(RUNS, easier) if found.is_sound([each])]
        for easier in (True, False)
    }


def test_every_kind_of_change_is_tried_in_its_direction(changes):
    both = {Kind.SWAP, Kind.ARC, Kind.DAMAGE, Kind.ARRIVAL, Kind.ZONE, Kind.CLOCK}
    assert {each.kind for each in changes[True]} == both | {Kind.REMOVE, Kind.ALLY}
    assert {each.kind for each in changes[False]} == both | {Kind.ADD}
    assert {
        "remove the Bravery at J2",
        "lower the Bravery units at J1 and J2 to Arc 1",
        "bring in Majesty in Round 5 instead of in Round 3",
        "raise the time limit from 10 Rounds to 12",
        "start the squad and Convoy 2 Zones further east",
    } <= {each.words for each in changes[True]}
    assert {"raise Drone to Arc 3", "move the deadline from Round 8 to Round 6"} <= {
        each.words for each in changes[False]
    }


def test_no_change_removes_or_copies_a_unit_that_the_story_needs(changes):
    needed = "Power", "Prize", "Karakuri", "Danube", "Rotarum X1", "Maxwell"
    for change in changes[True] + changes[False]:
        operation = DOCUMENT.operation(*change.edits)
        names = [each.call_sign for each in operation.enemies]
        assert [names.count(name) for name in needed] == [1] * len(needed), change.words
        assert [each.call_sign for each in operation.triggers[0].enemies] == ["Drone"]
        assert all(each.hidden for each in operation.enemies if each.call_sign == "Majesty")


def test_what_is_written_is_what_was_played(changes):
    for found in changes.values():
        plan = []
        for change in found[::-3]:
            if not any(map(change.conflicts_with, plan)):
                plan.append(change)
        edits = [edit for change in plan for edit in change.edits]
        assert len(plan) > 5
        assert DOCUMENT.edited(*edits).operation() == DOCUMENT.operation(*edits)


def ladder(kind, guess, size):
    return [Change(kind, kind, f"{kind} {n}", size * n, (), guess * n) for n in (1, 2, 3)]


def search(base, aim, effects, seed=1):
    """Search where each rung of a ladder truly adds its kind's effect to the log odds."""
    guesses = {Kind.CLOCK: (0.8, 2), Kind.ARC: (0.4, 3), Kind.ARRIVAL: (0.6, 4), Kind.ADD: (1, 6)}
    changes = [each for kind, guess in guesses.items() for each in ladder(kind, *guess)]
    found, rng = Search(aim, Budget(3, 1500), lambda *_: changes, lambda _: True), Random(seed)

    def chance(plan):
        added = sum(effects.get(c.kind, 0) * int(c.words[-1]) for c in found.changes(plan))
        return 1 / (1 + exp(-base - added))

    played = []
    for batch in found.batches():
        for plan in batch:
            found.record(plan, BattleResult(0, "squad" if rng.random() < chance(plan) else "enemy"))
            played.append(plan)
    return found, chance, played


@pytest.mark.parametrize("sign", [1, -1])
def test_the_search_sees_through_wrong_guesses_in_either_direction(sign):
    effects = {Kind.CLOCK: 0, Kind.ARC: sign, Kind.ARRIVAL: sign * 0.67, Kind.ADD: sign * 2}
    found, chance, _ = search(-2 * sign, 0.5, effects)
    assert [abs(chance(plan) - 0.5) < 0.08 for plan in found.finalists] == [True] * 3
    kinds = {frozenset(each.kind for each in found.changes(plan)) for plan in found.finalists}
    assert len(kinds) == 3
    assert found.budget.battles <= 1503


def test_changes_are_combined_when_no_one_is_enough():
    found, chance, _ = search(-3, 0.5, dict.fromkeys((Kind.CLOCK, Kind.ARC, Kind.ARRIVAL), 0.5))
    assert len(found.finalists[0]) > 1
    assert abs(chance(found.finalists[0]) - 0.5) < 0.08


@pytest.mark.parametrize("seed", range(4))
def test_no_offer_rests_on_a_few_battles_though_every_guess_is_wrong(seed):
    changes = [each for kind in Kind for each in ladder(kind, 1, 3)]
    found, rng = Search(0.6, Budget(3, 700), lambda *_: changes, lambda _: True), Random(seed)
    played = Counter()
    for batch in found.batches():
        for plan in batch:
            chance = Random(str(plan)).random() if plan else 0
            found.record(plan, BattleResult(0, "squad" if rng.random() < chance else "enemy"))
            played[plan] += 1
    assert len(found.finalists) == 3
    for plan in found.finalists:
        assert found.tallies[plan].battles == played[plan] >= 125  # A fifth of the search.


def test_a_finalist_that_drifts_from_the_aim_gives_way_while_there_is_time():
    changes = [each for kind in Kind for each in ladder(kind, 1, 3)]
    found, rng = Search(0.5, Budget(3, 1500), lambda *_: changes, lambda _: True), Random(1)
    drifting = None
    for batch in found.batches():
        if drifting is None and found.budget.spent > 0.4:
            drifting = found.finalists[-1]
        for plan in batch:
            won = plan and plan != drifting and rng.random() < 0.5
            found.record(plan, BattleResult(0, "squad" if won else "enemy"))
    assert (len(found.finalists), drifting in found.finalists) == (3, False)


def test_an_operation_at_its_aim_is_measured_and_left_alone():
    found, _, played = search(0, 0.5, {})
    assert (found.finalists, set(played)) == ([], {()})
    assert found.tallies[()].error < 0.05


def test_a_search_can_be_cancelled_after_any_battle():
    results = tune(Request(OperationDocument.open(CONTENT, "Glory at the Gate"), 0.5, 1), jobs=1)
    first, second = next(results), next(results)
    results.close()
    assert (first.battles, second.battles, list(results)) == (1, 2, [])
    assert 0 < first.progress < second.progress < 1


def test_a_screen_can_follow_a_search_in_another_process(monkeypatch):
    monkeypatch.setattr(background, "LOWEST_PRIORITY", 0)  # Other tests would starve it.

    async def first():
        search = background.in_background(tune, Request(DOCUMENT, 0.5, 1), 2)
        async with aclosing(search) as results:
            return await anext(results)

    assert asyncio.run(first()).now.battles == 1


def test_a_plan_is_one_sentence():
    def words(*clauses):
        return sentence([Change(Kind.ADD, "", clause, 1, (), 0) for clause in clauses])

    assert words("remove A", "add B") == "Remove A, and add B."
    assert words("move A, to C4", "add B") == "Move A, to C4; and add B."


@pytest.mark.parametrize(
    ("wins", "said"),
    [
        ([], "Nothing that was tried brought it any nearer."),
        ([30], "came within 5 points of the aim.\n\nThe nearest:\n1.  30% ±10  Remove A."),
        ([55, 56], "This reaches the aim:\n1.  55% ±10  Remove A.\n\nNear, but not within 5"),
    ],
)
def test_the_report_says_which_offers_miss(wins, said):
    changes = (Change(Kind.REMOVE, "", "remove A", 1, (), 0),)
    offers = tuple(Offer(changes, WinTally(n, 100), n == 55) for n in wins)
    assert said in "\n".join(report(Tuning(0.5, WinTally(10, 100), offers, 300, (), 1), 80))
