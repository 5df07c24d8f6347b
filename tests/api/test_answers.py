"""The listed answers are the legal ones: the referee takes each, and none is left out.

The suite plays a seeded sample of the battles. `pytest tests/api -m soak` plays the rest.
"""

from itertools import cycle, product
from random import Random

import pytest
from attrs import evolve

import ggg_tui as ggg
from ggg_tui.common.lazy_list import LazyList
from ggg_tui.data import rule_sets
from ggg_tui.data.library import shipped_operations
from ggg_tui.gm import LEVELS
from ggg_tui.rules.answers import legal_answers, variations
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.orders import CONCEDE, PASS, Order, Placement
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT
from tests.sweeps import in_soak

RULES = [(), *((name,) for name in rule_sets.installed())]
OPERATIONS = list(shipped_operations(CONTENT))


def with_each_rule_set(items):
    """Every item paired with every rule set. Each rule set keeps one item out of the soak."""
    chosen = dict(zip(RULES, cycle(Random(1).sample(items, len(items)))))
    for item, rules in product(items, RULES):
        marks = () if chosen[rules] == item else pytest.mark.soak
        yield pytest.param(
            item, rules, marks=marks, id=f"{getattr(item, '__name__', item)}-{rules}"
        )


def as_listed(turn, order):
    """The spelling of an order that the list uses, by the rule in docs/api.md."""
    order = order.moving(None if order.to == turn.unit.zone else order.to)
    if not (order.zone and order.target):
        return order
    use, place = turn.plan(order).use, turn.battle[order.target].zone
    if place == order.zone:
        return evolve(order, zone=None)
    covered = place in use.shape.covers(turn.battle.field, use.unit.zone, order.zone)
    return order if covered else evolve(order, target="")


def parts(answer):
    return set(answer.zones if isinstance(answer, Placement) else answer.dials)


def reaches(request, first, draft, wanted):
    """Whether a bot could get from a draft to the answer wanted, by listed variations alone."""
    if parts(draft) == parts(wanted):
        return True
    gap = len(parts(draft) ^ parts(wanted))
    steps = variations(request, first, draft)
    nearer = (step for step in steps if len(parts(step) ^ parts(wanted)) < gap)
    return any(reaches(request, first, step, wanted) for step in nearer)


def is_listed(request, listed, answer):
    if isinstance(answer, Placement):
        return reaches(request, request.default, request.default, answer)
    if not isinstance(answer, Order):
        return answer in listed
    wanted = as_listed(request, answer)
    bare = evolve(wanted, dials=())
    alike = (o for o in listed if isinstance(o, Order) and evolve(o, dials=()) == bare)
    return any(reaches(request, first, first, wanted) for first in alike)


def guesses(turn, rng):
    """Orders made up without the engine's drafts. Most are illegal."""
    battle, unit = turn.battle, turn.unit
    weapons = list(battle.kit(unit).weapons) or [""]
    for _ in range(150):
        action = rng.choice(list(turn.actions.values()))
        order = Order(action.name, rng.choice(battle.field.around(unit.zone, rng.randrange(4))))
        if action.offensive:
            target = rng.choice(list(battle.state.units.values()))
            order = evolve(order, weapon=rng.choice(weapons), target=target.id)
            if rng.random() < 0.3:
                order = evolve(order, target="", zone=rng.choice(battle.field.zones))
        yield order


def check_decision(match, rng):
    true, view = match.decision, match.view_of(match.decision.seat)
    request = ggg.Decision(true, view, 0).request
    listed = list(legal_answers(request))
    assert len(set(listed)) == len(listed) > 0
    drafts = [each for each in listed if not isinstance(each, str)]
    sample = rng.sample(drafts, min(5, len(drafts)))
    varied = [each for draft in sample for each in variations(request, draft, draft)]
    assert [each for each in listed + varied if true.why_not(each)] == []

    noises = [rng.getrandbits(32) for _ in range(4)]
    given = [LEVELS["random"].decide(true, view, noise).answer for noise in noises]
    given += [LEVELS[level].decide(true, view, 0).answer for level in ("recruit", "veteran")]
    guessed = [PASS, CONCEDE, *(guesses(request, rng) if isinstance(true, Turn) else ())]
    given += [each for each in guessed if not (request.why_not(each) or true.why_not(each))]
    assert [each for each in given if not is_listed(request, listed, each)] == []


def check_battle(match, rng, share):
    """Check the first decision of each type, and this share of the rest. Returns the types."""
    kinds = set()
    while match.decision:
        kind = type(match.decision).__name__
        if kind not in kinds or rng.random() < share:
            kinds.add(kind)
            check_decision(match, rng)
        match.advance()
    return kinds


@pytest.mark.parametrize("share", [0.02, in_soak(1)])
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_what_is_listed_is_legal_and_what_is_legal_is_listed(rules, share):
    kinds, wanted = set(), {"Formation", "Turn", "Reaction", "DiePick"}
    for seed, name in enumerate(["Glory at the Gate", "Six Wings"]):
        level = ("veteran", "random")[seed]
        if share == 1 or not kinds >= wanted:
            match = ggg.start(name, seed=seed, variants=rules, squad_ai=level, enemy_ai=level)
            kinds |= check_battle(match, Random(seed), share)
    assert kinds >= wanted


class First(ggg.Bot):
    def answer(self, decision):
        return decision.answers()[0]


class Last(ggg.Bot):
    def answer(self, decision):
        return decision.answers()[-1]


class LastButStaying(ggg.Bot):
    """It uses up every option before each Action, so one that is free and endless would hang it."""

    def answer(self, decision):
        return next(each for each in reversed(decision.answers()) if each != CONCEDE)


class Any(ggg.Bot):
    def answer(self, decision):
        return decision.rng.choice(decision.answers())


def finishes(name, rules, bot, other="recruit"):
    match = ggg.start(name, seed=3, variants=rules, squad_ai=bot, enemy_ai=other)
    while match.advance():
        assert len(match.record.steps) < 20_000, "the battle does not end"
    return match.winner in ("squad", "enemy", "draw")


@pytest.mark.parametrize(("name", "rules"), list(with_each_rule_set(OPERATIONS)))
def test_the_first_answer_and_the_last_finish_every_operation_under_each_rule_set(name, rules):
    assert finishes(name, rules, First)
    assert finishes(name, rules, Last)


@pytest.mark.parametrize(("bot", "rules"), list(with_each_rule_set([LastButStaying, Any])))
def test_a_bot_that_reads_the_whole_list_finishes_too(bot, rules):
    assert finishes("Mitsurugi Shore", rules, bot)


def test_a_bot_places_each_unit_and_turns_each_dial_in_a_decision_of_its_own():
    class Fussy(ggg.Bot):
        def answer(self, decision):
            kinds.append(decision.kind)
            if decision.kind == "turn":
                return next(each for each in decision.answers() if each.action == "Delay")
            placed = [each for each in decision.answers() if not isinstance(each, str)]
            return placed[-1] if placed else decision.answers()[0]

    kinds, match = [], ggg.start("Glory at the Gate", seed=1, squad_ai=Fussy())
    assert isinstance(asked := match.decision, Formation)
    match.advance()
    assert kinds == ["formation"] * len(asked.allowed)
    assert not parts(match.record.steps[-1].answer) & parts(asked.default)
    while "turn" not in kinds:
        match.advance()
    assert kinds[-2:] == ["turn", "dials"]
    assert match.record.steps[-1].answer.dial("held") != "Attack"


def test_a_lazy_list_takes_only_what_is_read_and_is_a_list_otherwise():
    source = iter(range(6))
    items = LazyList(source)
    assert (items[1], items[0], next(n for n in items if n > 1)) == (1, 0, 2)
    assert next(source) == 3
    assert (len(items), items[-1], items[1:3], 4 in items) == (5, 5, [1, 2], True)
    items.reverse()
    assert (items[0], items) == (5, [5, 4, 2, 1, 0])
    with pytest.raises(IndexError):
        LazyList([])[0]
