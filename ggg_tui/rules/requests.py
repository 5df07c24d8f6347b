"""The engine's one protocol: it runs until it needs something, then yields a request.

A person, the GM, the dice, a test's script and a save all answer in the same way.
The other requests are in `turn`, `windows` and `deployment`.
"""

from collections.abc import Generator, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import field

from ggg_tui.common.classes import define
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Answer
from ggg_tui.rules.roll_terms import NO_TERMS, Terms

if TYPE_CHECKING:
    from ggg_tui.rules.stakes import Stakes

T = TypeVar("T")
# Sent in place of an answer when a GM's edit has put a `Reaction` or a granted `Turn` out of date.
ASK_AGAIN = object()


class IllegalAnswerError(ValueError):
    """The answer was refused, and nothing changed."""


@define
class Request:
    def why_not(self, answer: Answer) -> str | None:
        """The reason that this answer is not allowed, or None if it is."""
        raise NotImplementedError


Flow = Generator[Request, Any, T]


@define
class Dice(Request):
    count: int
    sides: int
    cause: str
    unit: str  # The id of the unit that rolls, or "".
    stakes: "Stakes" = field(eq=False, repr=False)
    terms: Terms = field(default=NO_TERMS, eq=False, repr=False)

    def why_not(self, answer: Answer) -> str | None:
        faces = answer if isinstance(answer, tuple) else ()
        if len(faces) == self.count and all(die in range(1, self.sides + 1) for die in faces):
            return None
        return f"{self.cause} needs {self.count}d{self.sides}"


@define
class SeatRequest(Request):
    """A request that a seat answers."""

    seat: str
    # Nothing is being resolved, so the state alone is enough to come back to this request.
    checkpoint: bool = field(default=False, kw_only=True)

    def decider(self, answer: Answer) -> str:
        """The id of the unit that this answer is given for."""
        raise NotImplementedError


class Topic(StrEnum):
    MAIM = "maim"
    SPARE = "spare"
    KEEP_DIE = "keep die"
    MICROMANAGE = "micromanage"
    CONSENT = "consent"
    TRADE = "trade"
    OTHER = "other"  # An ability's own choice. Its notes name the choices.


YES, NO = "yes", "no"


@define
class Pick(SeatRequest):
    """One of a few named choices, made by `unit` about `subject`. The first is the default."""

    topic: Topic
    unit: str
    subject: str
    choices: tuple[str, ...]
    notes: Mapping[str, str] = field(factory=dict)
    refused: Mapping[str, str] = field(factory=dict)
    cause: str = ""  # The entry that asks.
    zones: Mapping[str, Zone] = field(factory=dict)  # For the choices that are places.
    question: str = ""  # A heading, where the topic and the cause would not make one.
    later: tuple[str, ...] = ()  # The subjects of any more such picks that may follow at once.

    def why_not(self, answer: Answer) -> str | None:
        if answer in self.choices:
            return None
        return self.refused.get(str(answer), "not one of the choices")

    def decider(self, answer: Answer) -> str:
        return self.unit

    def ask(self) -> Flow[str]:
        """Yield this request and return the answer. With only one choice, nobody is asked."""
        if len(self.choices) == 1:
            return self.choices[0]
        answer: str = yield self
        return answer
