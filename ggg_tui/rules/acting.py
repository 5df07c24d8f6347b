"""Carrying out an order: the Move, any Delayed Action that it springs, and the Action proper."""

from __future__ import annotations

from attrs import evolve

from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.aftermath import Aftermath, conclude
from ggg_tui.rules.attack import ENGAGE
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.conditions import Delaying
from ggg_tui.rules.cores import leave
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.events import Acted, ActionLost
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.movement import move
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Effect, Fate, Unit, Until
from ggg_tui.rules.targeting import Use
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.windows import pool_uses

DUEL = "Duel"


def carry_out(turn: Turn, order: Order) -> Flow[None]:
    battle, unit = turn.battle, turn.unit
    plan = turn.plan(order)
    action = plan.action
    grant = turn.grant or Grant("")
    keeps = action.postpones or grant.crew
    lapsing = [] if keeps else [e for e in unit.effects if e.until is Until.ACTED]
    waiting = [] if turn.grant or action.postpones else _waiting_for(battle, unit)
    battle.reveal(unit, action.name)
    battle.emit(Acted(unit.id, order))

    early = [other for other in waiting if _would_be_foiled(other, plan)]
    for other in early:
        yield from _contest(battle, other, unit)
    # An early strike may have stopped the Move, by a Duel or by taking what paid for it.
    foiled = Turn(unit.seat, battle, unit).why_not(order) if early and unit.fate is None else None
    if unit.fate is None and not foiled:
        yield from move(battle, unit, plan.route, engaging=action.name == ENGAGE)
    for other in waiting:
        yield from _spring(battle, other, unit)

    if unit.fate is None:
        plan = Plan(battle, action, order, unit, plan.route, plan.stance, systems=grant.systems)
        if foiled := foiled or action.check(plan):
            battle.emit(ActionLost(unit.id, foiled))
            yield from grant_action(
                battle, unit, evolve(grant, cause="Foiled", action="", may_move=False)
            )
        else:
            yield from _perform(plan, grant)
    for effect in lapsing:
        unit.lose(effect)
    pool_uses(battle, unit)
    battle.settle()


def _perform(plan: Plan, grant: Grant) -> Flow[None]:
    battle, unit = plan.battle, plan.unit
    opponent = unit.duel
    turns_away = opponent and plan.action.rolls_accuracy and _turns_away(plan.use, opponent)
    if plan.action.offensive:
        plan.use.retaliation = grant.retaliation
    yield from run([plan.action.perform(plan)])
    for ability in battle.kit(unit)[Ability.performed]:
        yield from run([ability.performed(plan)] if unit.fate is None else ())
    if plan.action.offensive and not plan.action.prepares:
        yield from conclude(Aftermath(plan))
    if grant.cause != DUEL and turns_away and unit.duel == opponent:
        free = Grant(DUEL, offensive=True, target=unit.id, may_move=False)
        yield from grant_action(battle, battle[opponent], free)
    if unit.body is Body.CORE and unit.fate is None and battle.field.to_edge(unit.zone) == 0:
        leave(battle, unit, Fate.RETREATED)


def _turns_away(use: Use, opponent: str) -> bool:
    """Whether it picks a target outside its Duel. An area need only catch the opponent too."""
    others = [target.id != opponent for target in use.targets()]
    return all(others) if use.shape else any(others)


def can_act(turn: Turn) -> bool:
    return any(any(turn.orders(action)) for action in turn.actions.values())


def grant_action(battle: Battle, unit: Unit, grant: Grant) -> Flow[None]:
    """Let a unit act out of turn, if it has any legal order."""
    turn = Turn(unit.seat, battle, unit, grant)
    if unit.fate is None and unit.body is not Body.PASSENGER and can_act(turn):
        answer = yield turn
        if answer != PASS:
            yield from carry_out(turn, answer)


def _waiting_for(battle: Battle, unit: Unit) -> list[Unit]:
    others = (battle[other] for other in battle.state.initiative)
    return [other for other in others if other.effects and _held(other, unit)]


def _held(waiter: Unit, awaited: Unit) -> Effect | None:
    effect = waiter.effect(Delaying.name)
    return effect if effect and effect.other == awaited.id else None


def _terms(held: Effect) -> Grant:
    return Grant(Delaying.name, action=held.subject, target=held.other)


def _would_be_foiled(waiter: Unit, plan: Plan) -> bool:
    """Whether the held Action is possible now, and would not be after the awaited Move."""
    battle, held = plan.battle, _held(waiter, plan.unit)
    assert held
    after = battle.fork()
    after.state.units[plan.unit.id] = plan.unit.copy()
    turn = Turn(waiter.seat, battle, waiter, _terms(held))
    return can_act(turn) and not can_act(turn.within(after))


def _contest(battle: Battle, waiter: Unit, awaited: Unit) -> Flow[None]:
    """A Contested Systems Test decides who is quicker (p. 99). A tie is rolled again."""
    if (held := _held(waiter, awaited)) is None:
        return
    margin = 0
    while margin == 0:
        margin = yield from systems_test(battle, waiter, Delaying.name)
        margin -= yield from systems_test(battle, awaited, Delaying.name)
    if margin > 0:
        yield from _spring(battle, waiter, awaited)
    else:
        waiter.lose(held)
        battle.emit(ActionLost(waiter.id, f"{awaited.id} was quicker"))


def _spring(battle: Battle, waiter: Unit, awaited: Unit) -> Flow[None]:
    if held := _held(waiter, awaited):
        waiter.lose(held)
        if not can_act(Turn(waiter.seat, battle, waiter, _terms(held))):
            battle.emit(ActionLost(waiter.id, f"no chance to {held.subject}"))
        yield from grant_action(battle, waiter, _terms(held))
