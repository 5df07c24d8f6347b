"""Orders from seeded random battles are played out, and must stay within what was stated."""

from collections import Counter

import pytest
from attrs import evolve

from ggg_tui.play.match import Match
from ggg_tui.rules import events as ev
from ggg_tui.rules.consequence_kinds import ENERGY, GENRE_POINT, NEXT_ACTION, THRESHOLD
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Pick, Topic
from tests.content import CONTENT
from tests.invariants import machines
from tests.soak import random_setup

RULE_SETS = [(), ("gunbare",), (), ("supermoves",), (), ("hit-locations",)]
NEXT_TURN = ev.TurnBegan | ev.RoundBegan | ev.Ended


def orders(seed):
    """Each position of a battle with nothing hidden, and the plan of the order given there."""
    setup = random_setup(seed, RULE_SETS[seed % len(RULE_SETS)])
    setup = evolve(setup, starters=tuple(evolve(each, secret=False) for each in setup.starters))
    match = Match.begin(CONTENT, setup, machines(), seed)
    while choice := match.automatic():
        if isinstance(choice.answer, Order) and match.decision.checkpoint:
            yield match.decision.within(match.battle.fork()).judge(choice.answer)
        match.answer(choice.answer)


def play(plan, seed):
    """The events to the end of the Turn, and the units then. Nobody reacts or acts again.

    None if an ability asks for a further choice, whose price is no part of the order.
    """
    battle, events, ends = plan.battle.fork(), [], []

    def note(event):
        if isinstance(event, NEXT_TURN):
            ends.append(battle.state.copy().units)
        elif not ends:
            events.append(event)

    battle.emit = note
    referee = Referee(battle)
    referee.answer(plan.order)
    while not ends:
        referee.roll(seed)
        if not ends:
            request = referee.request
            if isinstance(request, Pick) and request.topic is Topic.OTHER:
                return None
            referee.answer(request.choices[0] if isinstance(request, Pick) else PASS)
    return events, ends[0]


def check_harm(found, events):
    """Returns the causes of the Damage that was checked."""
    battle, actor, most, taken = found.battle, found.plan.unit, Counter(), Counter()
    for each in found.harms:
        most[each.unit, each.cause] += each.damage.most
    for each in (each for each in found.costs if each.resource == THRESHOLD):
        most[each.unit, each.cause] += each.amount
    inflicted = {(each.unit, each.effect) for each in found.side_effects}
    ours = {unit.id for unit in battle.present if unit.side is actor.side}
    # Each harm is stated for the unit as it stands. Shields wear down, and a Maim takes gear.
    changed = {key for key in ours if battle.kit(battle[key])[Ability.on_before_damage]}
    for event in events:
        if isinstance(event, ev.LevelLost):
            changed |= ours if event.unit == actor.id else {event.unit}
        if isinstance(event, ev.Damaged) and event.unit in ours - changed:
            key = event.unit, event.cause
            taken[key] += event.amount
            assert taken[key] <= most[key] or key in inflicted, (event, found.plan.order)
    return [cause for _, cause in taken]


def check_costs(found, events, after):
    battle, plan = found.battle, found.plan
    whole = not any(isinstance(e, ev.ActionLost | ev.Cancelled | ev.Left) for e in events)
    drains = {each.cause for each in found.side_effects}
    for unit in battle.present:
        later = after[unit.id]
        if unit.side is not plan.unit.side or later.fate or later.origin or later.body != unit.body:
            continue
        paid = Counter({ENERGY: unit.energy - later.energy})
        paid[GENRE_POINT] = unit.genre - later.genre
        for event in events:
            if isinstance(event, ev.Restored) and battle.energy_source(battle[event.unit]) is unit:
                paid[ENERGY] += event.energy if event.energy > 0 or event.cause in drains else 0
            elif isinstance(event, ev.LevelLost) and event.unit == unit.id:
                paid[GENRE_POINT] += event.genre
            elif event == ev.Affected(unit.id, "Committed"):
                paid[NEXT_ACTION] = 1
        for resource in ENERGY, GENRE_POINT, NEXT_ACTION:
            due = sum(c.amount for c in found.costs if (c.unit, c.resource) == (unit.id, resource))
            assert paid[resource] <= due, (unit.id, resource, plan.order, found.costs)
            if whole and resource == GENRE_POINT:
                assert paid[resource] == due, (unit.id, plan.order, found.costs)


def check(seeds):
    """Returns how often each cause of Damage was met."""
    causes = Counter()
    for seed in seeds:
        for plan in orders(seed):
            if played := play(plan, seed):
                found, (events, after) = Consequences(plan), played
                causes.update(check_harm(found, events))
                check_costs(found, events, after)
    return causes


def test_an_order_costs_and_harms_its_own_side_no_more_than_was_stated():
    assert check(range(24)).keys() >= {"Slam", "Overheating", "Extreme Terrain", "Suppressed"}


def test_an_unstated_harm_is_noticed(monkeypatch):
    monkeypatch.setattr(Ability.registry["Slam"], "foresee_attack", lambda *_: ())
    with pytest.raises(AssertionError, match="cause='Slam'"):
        check(range(24))
