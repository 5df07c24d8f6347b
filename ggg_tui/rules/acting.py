"""Carrying out an order: the Move, any Delayed Action that waits for it, and the Action itself."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.other import DELAY
from ggg_tui.rules.aftermath import Aftermath, resolve_aftermath
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.conditions import Delaying
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import Count
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.events import Acted, ActionLost, Kept
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.intents import foil
from ggg_tui.rules.movement import move
from ggg_tui.rules.orders import ENGAGE, PASS, Order
from ggg_tui.rules.requests import ASK_AGAIN, Flow, Pick, Topic
from ggg_tui.rules.state import Body, Effect, Fate, Unit, Until
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.windows import find_option, pool_uses, use_option

DUEL, FOILED = "Duel", "Foiled"
CONTEST, WAIT = "contest", "wait"
_OWN_TURN = Grant("", setup=True)


def carry_out(turn: Turn, order: Order) -> Flow[None]:
    battle, unit = turn.battle, turn.unit
    plan = turn.plan(order)
    action = plan.action
    grant = turn.grant or _OWN_TURN
    keeps = action.postpones or grant.crew
    lapsing = [] if keeps else [e for e in unit.effects if e.until is Until.ACTED]
    waiting = waiting_for(plan)
    battle.reveal(unit, action.name)
    battle.emit(Acted(unit.id, order))

    contested = False
    for other in waiting:
        if unit.fate is None and (yield from _wants_contest(other, plan)):
            contested = True
            yield from _contest(battle, other, unit)
    # An early strike may have stopped the Move, by a Duel or by taking what paid for it.
    foiled = Turn(unit.seat, battle, unit).why_not(order) if contested and not unit.fate else None
    if unit.fate is None and not foiled:
        yield from move(battle, unit, plan.route, engaging=action.name == ENGAGE)
    if foiled or action.withdraws:
        yield from _take_held_actions(battle, waiting, unit)

    if unit.fate is None:
        plan = plan.made_by(unit)
        if foiled := foiled or action.check(plan):
            yield from _take_held_actions(battle, waiting, unit)
            battle.emit(ActionLost(unit.id, foiled))
            if turn.intent:
                yield from foil(battle, unit, foiled)
            another = evolve(grant, cause=FOILED, action="", may_move=False)
            yield from grant_action(battle, unit, another)
        else:
            if turn.intent:
                battle.emit(Kept(unit.id, turn.intent))
            yield from _perform(plan, grant, waiting)
    for effect in lapsing:
        unit.lose(effect)
    pool_uses(battle, unit)
    battle.end_lapsed_conditions()


def _perform(plan: Plan, grant: Grant, waiting: list[Unit]) -> Flow[None]:
    """Perform the Action itself, with any that are held for it, and then what it sets off."""
    battle, unit, action = plan.battle, plan.unit, plan.action
    opponent = unit.duel
    provokes = gives_free_action(plan)
    if waiting and action.rolls_accuracy and plan.use.shape:
        plan.use.order = evolve(plan.order, zone=plan.use.aim)  # An area does not follow a Move.
    if grant.meanwhile and (action.hostile or action.withdraws):
        yield from grant.meanwhile()  # First, or this Action could stop it or leave it no target.
        if action.withdraws and (reason := "too late" if unit.fate else action.check(plan)):
            battle.emit(ActionLost(unit.id, reason))
            return
    plan.meanwhile = grant.meanwhile

    def act() -> Flow[None]:
        gone = action.hostile and plan.order.target and not battle[plan.order.target].on_field
        if not gone and (unit.fate is None or action.hostile):
            yield from run([action.perform(plan)])

    yield from _take_held_actions(battle, waiting, unit, act)
    if grant.meanwhile:
        yield from grant.meanwhile()
    for ability in battle.kit(unit)[Ability.on_action_end]:
        yield from run([ability.on_action_end(plan)] if unit.fate is None else ())
    if action.offensive and not action.prepares:
        yield from resolve_aftermath(Aftermath(plan))
    if provokes and unit.duel == opponent:
        free = Grant(DUEL, offensive=True, target=unit.id, may_move=False)
        yield from grant_action(battle, battle[opponent], free)
    if unit.body is Body.CORE and unit.fate is None and battle.field.to_edge(unit.zone) == 0:
        leave(battle, unit, Fate.RETREATED)


def gives_free_action(plan: Plan) -> bool:
    """Whether the order attacks outside the unit's Duel. An area need only include the opponent."""
    if not plan.unit.duel or not plan.action.rolls_accuracy or plan.granted_by == DUEL:
        return False
    others = [target.id != plan.unit.duel for target in plan.use.targets()]
    return all(others) if plan.use.shape else any(others)


def can_act(turn: Turn) -> bool:
    return any(map(turn.has_order, turn.actions.values()))


def grant_action(battle: Battle, unit: Unit, grant: Grant) -> Flow[bool]:
    """Let a unit act out of turn, if it has any legal order. Returns whether it did."""
    while unit.fate is None and unit.body is not Body.PASSENGER:
        turn = Turn(unit.seat, battle, unit, grant)
        answer = (yield turn) if can_act(turn) else PASS
        if answer is ASK_AGAIN:
            continue
        if isinstance(answer, Order):
            yield from carry_out(turn, answer)
            return True
        if (option := find_option(turn.options, answer)) is None:
            break
        yield from use_option(battle, option)
    return False


def grant_once(battle: Battle, unit: Unit, grant: Grant, count: Count) -> Flow[None]:
    """Offer an Action, and add to `count` only if it is taken."""
    count.add(unit)  # First, so that nothing which the Action sets off can offer it again.
    if not (yield from grant_action(battle, unit, grant)):
        count.add(unit, -1)


def waiting_for(plan: Plan) -> list[Unit]:
    """The units whose held Actions this order sets off. Only a Turn's own Action sets any off."""
    battle, unit = plan.battle, plan.unit
    if plan.action.postpones or plan.granted_by not in ("", Delaying.name):
        return []
    others = map(battle.state.units.__getitem__, battle.state.initiative)
    return [other for other in others if other.effects and held_action(other, unit)]


def held_action(waiter: Unit, awaited: Unit) -> Effect | None:
    """The effect by which the waiter holds an Action for the awaited unit, if it does."""
    effect = waiter.effect(Delaying.name)
    return effect if effect and effect.other == awaited.id else None


def _grant_for(held: Effect) -> Grant:
    return Grant(Delaying.name, action=held.subject, setup=True)


def _wants_contest(waiter: Unit, plan: Plan) -> Flow[bool]:
    """Whether the waiter tries to act before a Move that would spoil its Action (p. 99)."""
    battle, awaited = plan.battle, plan.unit
    if (held := held_action(waiter, awaited)) is None:
        return False
    after = battle.fork()
    after.state.units[awaited.id] = awaited.copy()

    def is_spoilt(grant: Grant) -> bool:
        turn = Turn(waiter.seat, battle, waiter, grant)
        return can_act(turn) and not can_act(turn.within(after))

    if is_spoilt(_grant_for(held)):
        return True
    if not is_spoilt(evolve(_grant_for(held), target=awaited.id)):
        return False
    notes = {
        WAIT: f"Let {awaited.id} go, and take another target",
        CONTEST: f"Try to catch {awaited.id} first, or lose the Action",
    }
    pick = Pick(waiter.seat, Topic.OTHER, waiter.id, awaited.id, tuple(notes), notes, cause=DELAY)
    return (yield from pick.ask()) == CONTEST


def _contest(battle: Battle, waiter: Unit, awaited: Unit) -> Flow[None]:
    """Roll a Contested Systems Test for who acts first (p. 99). A tie is rolled again."""
    if (held := held_action(waiter, awaited)) is None:
        return
    margin = 0
    while margin == 0:
        margin = yield from systems_test(battle, waiter, Delaying.name)
        margin -= yield from systems_test(battle, awaited, Delaying.name)
    if margin > 0:
        yield from _take_held_action(battle, waiter, awaited)
    else:
        waiter.lose(held)
        battle.emit(ActionLost(waiter.id, f"{awaited.id} was quicker"))


def _take_held_actions(
    battle: Battle, waiting: list[Unit], awaited: Unit, act: Callable[[], Flow[None]] | None = None
) -> Flow[None]:
    """Take the held Actions, with `act` at the same time: no attack lands until all are made."""
    if not waiting:
        yield from act() if act else ()
        return
    rest = _take_held_actions(battle, waiting[1:], awaited, act)  # A generator runs only once.
    yield from _take_held_action(battle, waiting[0], awaited, lambda: rest)
    yield from rest


def _take_held_action(
    battle: Battle, waiter: Unit, awaited: Unit, meanwhile: Callable[[], Flow[None]] | None = None
) -> Flow[None]:
    if held := held_action(waiter, awaited):
        waiter.lose(held)
        grant = evolve(_grant_for(held), meanwhile=meanwhile)
        if can_act(Turn(waiter.seat, battle, waiter, grant)):
            yield from grant_action(battle, waiter, grant)
        else:
            battle.emit(ActionLost(waiter.id, f"no chance to {held.subject}"))
