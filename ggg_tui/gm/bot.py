"""`Bot`, which plays a seat, and the `Decision` that it is asked. The AI's levels are bots too."""

from collections import UserList
from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import NamedTuple

from ggg_tui.common.lazy_list import LazyList
from ggg_tui.rules.answers import legal_answers
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequences import Consequences
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import PASS, Order, Placement
from ggg_tui.rules.requests import IllegalAnswerError, Pick, SeatRequest
from ggg_tui.rules.state import Unit
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import Reaction

_WITH_BATTLE = Turn, Declaration  # The requests that hold the battle itself.
_KINDS = {
    Turn: "turn",
    Reaction: "reaction",
    Pick: "pick",
    Formation: "formation",
    Declaration: "intent",
}


class Choice(NamedTuple):
    """An answer, with the reason that the log gives for it."""

    answer: Order | Placement | str
    why: str = ""


class Decision:
    """A question for one seat, with all that the seat may know."""

    def __init__(
        self,
        request: SeatRequest,
        view: Battle,
        noise: int,
        answers: Iterable[Order | Placement | str] | None = None,
        draft: Order | Placement | None = None,
    ) -> None:
        self.seat = request.seat
        self.view = view  # The battle, without the other side's secrets.
        self.request = request.within(view) if isinstance(request, _WITH_BATTLE) else request
        self.noise = noise  # A random number, which says nothing about the dice.
        self.draft = draft  # The answer so far, when the bot is asked whether to adjust it.
        self.was_listed = False  # Whether `answers` has been called.
        self._answers = legal_answers(self.request) if answers is None else answers

    @property
    def kind(self) -> str:
        """One of "turn", "dials", "reaction", "pick", "formation" and "intent"."""
        if isinstance(self.draft, Order):
            return "dials"
        return next(name for kind, name in _KINDS.items() if isinstance(self.request, kind))

    @property
    def unit(self) -> Unit:
        """The unit that the decision is made for, or the first if there are several."""
        return self.view[self.request.decider(PASS)]

    @cached_property
    def rng(self) -> Random:
        """A source of random choices that repeats when the match's seed does."""
        return Random(f"{self.noise}/{self.draft}")

    def answers(self) -> UserList[Order | Placement | str]:
        """Every legal answer. The list is never empty, and is worked out as far as it is read."""
        if not isinstance(self._answers, LazyList):
            self._answers, self.was_listed = LazyList(self._answers), True
        return self._answers

    def consequences(self, order: Order | Placement | str) -> Consequences:
        """What a legal order would cost, harm and set off, by what the seat knows."""
        if not (isinstance(self.request, Turn) and isinstance(order, Order)):
            raise IllegalAnswerError(f"only an Order on a Turn has consequences, not {order!r}")
        plan = self.request.judge(order)
        if isinstance(plan, str):
            raise IllegalAnswerError(plan)
        return Consequences(plan)


class Bot:
    """Answers a seat's decisions. A subclass overrides `answer`."""

    def answer(self, decision: Decision) -> Order | Placement | str | Choice:
        """Return one of `decision.answers()`, or a `Choice` of one with a reason."""
        raise NotImplementedError("a Bot needs an `answer` method")
