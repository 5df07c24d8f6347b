"""Trying an answer on a copy of the battle, with middling dice and nobody reacting."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ggg_tui.rules.acting import carry_out
from ggg_tui.rules.battle import run
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import PASS, Answer, Order
from ggg_tui.rules.requests import Dice, Flow, Pick, Request
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import use


def _middling(request: Request) -> Answer:
    if isinstance(request, Dice):
        return ((request.sides + 1) // 2,) * request.count
    return request.choices[0] if isinstance(request, Pick) else PASS


def _play_out(flow: Flow[Any]) -> None:
    with suppress(StopIteration):
        request = next(flow)
        while True:
            request = flow.send(_middling(request))


def imagine(turn: Turn, answer: Order | Option) -> Turn:
    """The Turn as it would stand after an order or an option."""
    trial = turn.within(turn.battle.fork())
    if isinstance(answer, Order):
        _play_out(carry_out(trial, answer))
    else:
        _play_out(use(trial.battle, trial.own_copy(answer)))
    return Turn(turn.seat, trial.battle, trial.unit, turn.grant)


def imagine_upkeep(turn: Turn) -> Turn:
    """As it would stand after what the unit's abilities do at the end of each Turn."""
    if not turn.battle.kit(turn.unit)[Ability.turn_ends]:
        return turn
    trial = turn.within(turn.battle.fork())
    battle, unit = trial.battle, trial.unit
    _play_out(run(each.turn_ends(battle, unit) for each in battle.kit(unit)[Ability.turn_ends]))
    return trial
