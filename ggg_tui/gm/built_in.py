"""The base class of the AI's levels, with one method for each kind of request."""

from __future__ import annotations

from ggg_tui.gm.bot import Bot, Choice, Decision
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction


class BuiltInBot(Bot):
    """A level of the AI. It is stateless, so a resumed battle plays on unchanged."""

    blurb = ""

    def answer(self, decision: Decision) -> Choice:
        return self.decide(decision.request, decision.view, decision.noise)

    def decide(self, decision: SeatRequest, view: Battle, seed: int) -> Choice:
        """`seed` comes from a stream of the AI's own, which says nothing about the dice."""
        match decision:
            case Turn():
                return self.take_turn(decision.within(view), seed)
            case Reaction():
                return self.react(decision, view)
            case Pick():
                return self.pick(decision, view)
            case Formation():
                return Choice(decision.default)
        raise TypeError(f"no answer to {type(decision).__name__}")

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        raise NotImplementedError

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        return Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        return Choice(pick.choices[0])
