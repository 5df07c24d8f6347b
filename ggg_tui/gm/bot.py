"""What every level of the AI is."""

from __future__ import annotations

from typing import NamedTuple

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.orders import PASS, Order, Placement
from ggg_tui.rules.requests import Decision, Pick
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction


class Choice(NamedTuple):
    answer: Order | Placement | str
    why: str = ""


class Bot:
    """It keeps nothing between decisions, so a resumed battle goes on as it would have."""

    blurb = ""

    def decide(self, decision: Decision, view: Battle, rng: int) -> Choice:
        """`rng` comes from a stream of the AI's own, which says nothing about the dice."""
        match decision:
            case Turn():
                return self.take_turn(decision.within(view), rng)
            case Reaction():
                return self.react(decision, view)
            case Pick():
                return self.pick(decision, view)
            case Formation():
                return Choice(decision.default)
        raise TypeError(f"no answer to {type(decision).__name__}")

    def take_turn(self, turn: Turn, rng: int) -> Choice:
        raise NotImplementedError

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        return Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        return Choice(pick.choices[0])
