"""`random`: any legal answer. It is how the tests reach the corners of the rules."""

from __future__ import annotations

from random import Random

from ggg_tui.common.rng import Rng
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.options import HEADING, Option, Purpose
from ggg_tui.rules.orders import PASS, Order, Placement
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction

OPTION_CHANCE = 0.25
# Leaving is legal at almost every moment. At even odds nobody would stay to fight.
ESCAPE_CHANCE = 0.02


class _Luck(Rng):
    def __init__(self, seed: int) -> None:
        self.next = Random(seed).random  # It is made for every answer, and a number seeds fastest.

    def option(self, options: list[Option]) -> str | None:
        flee = self.next() < ESCAPE_CHANCE
        open_to_it = (o for o in options if o.refusal in (None, HEADING))
        legal = [o for o in open_to_it if flee or o.purpose is not Purpose.ESCAPE]
        if not legal:
            return None
        # By name first, or an option with many forms would crowd out the rest.
        name = self.one_of(list(dict.fromkeys(option.name for option in legal)))
        chosen = self.one_of([option for option in legal if option.name == name])
        return self.option(list(chosen.more())) if chosen.more else chosen.id


class RandomBot(BuiltInBot):
    blurb = "Any legal answer."

    def decide(self, decision: SeatRequest, view: Battle, seed: int) -> Choice:
        dice = _Luck(seed)
        match decision:
            case Turn():
                return Choice(_any_order(decision.within(view), dice))
            case Reaction():
                return Choice((dice.next() < 0.5 and dice.option(decision.options)) or PASS)
            case Pick():
                return Choice(dice.one_of(decision.choices))
            case Formation():
                zones = ((unit, dice.one_of(zones)) for unit, zones in decision.allowed.items())
                return Choice(Placement(tuple(zones)))
        return super().decide(decision, view, seed)


def _any_order(turn: Turn, rng: _Luck) -> Order | str:
    if rng.next() < OPTION_CHANCE and (option := rng.option(turn.options)):
        return option
    for action in rng.shuffled(list(turn.actions.values())):
        if turn.refusal(action):
            continue
        for draft in rng.shuffled(list(action.drafts(turn.battle, turn.unit))):
            if plans := list(turn.plans(draft)):
                return _twiddled(turn, rng.one_of(plans).order, rng)
    return PASS


def _twiddled(turn: Turn, order: Order, rng: _Luck) -> Order:
    for dial in turn.dials(order):
        turned = order.turned(dial.key, rng.one_of(dial.values))
        if turn.why_not(turned) is None:
            order = turned
    return order
