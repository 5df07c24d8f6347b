"""The base class of the AI's levels, with one method for each kind of request."""

from ggg_tui.gm.bot import Bot, Choice, Decision
from ggg_tui.rules.actions.other import MANEUVER
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import Pick, SeatRequest
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction


class BuiltInBot(Bot):
    """A level of the AI. It is stateless, so a resumed battle plays on unchanged."""

    blurb = ""  # Describes the level in the menus.

    def answer(self, decision: Decision) -> Choice:
        return self.decide(decision.request, decision.view, decision.noise)

    def decide(self, request: SeatRequest, view: Battle, seed: int) -> Choice:
        """Answer a request. `seed` is for the AI's own choices, and says nothing about the dice."""
        match request:
            case Turn():
                return self.take_turn(request.within(view), seed)
            case Declaration():
                return self.declare(request.within(view), seed)
            case Reaction():
                return self.react(request, view)
            case Pick():
                return self.pick(request, view)
            case Formation():
                return Choice(request.default)
        raise TypeError(f"no answer to {type(request).__name__}")

    def take_turn(self, turn: Turn, seed: int) -> Choice:
        raise NotImplementedError

    def declare(self, request: Declaration, seed: int) -> Choice:
        """Declare the order that `plan_turn` gives, or a Maneuver if that cannot be declared."""
        choice = self.plan_turn(request, seed)
        if isinstance(choice.answer, Order) and request.why_not(choice.answer) is None:
            return choice
        return Choice(Order(MANEUVER))

    def plan_turn(self, request: Declaration, seed: int) -> Choice:
        """The order for the unit's next Turn. By default, as if nothing changed before it."""
        return self.take_turn(next_turn(request.battle, request.unit), seed)

    def react(self, reaction: Reaction, view: Battle) -> Choice:
        return Choice(PASS)

    def pick(self, pick: Pick, view: Battle) -> Choice:
        return Choice(pick.choices[0])
