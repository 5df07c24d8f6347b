"""The prompts of an Intermission. A person, the autopilot and a save all answer with a path."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, cast

from attrs import frozen

T = TypeVar("T")


class Message(NamedTuple):
    """A line of text for the player, with the palette role to show it in."""

    words: str
    tone: str = ""


@frozen
class Option:
    """One choice of a prompt. An option with others `under` it is only a heading."""

    label: str
    act: Callable[[], Any] = lambda: None  # It may return a Flow.
    note: str = ""
    chance: Fraction | None = None
    details: tuple[Message, ...] = ()
    refusal: str | None = None
    under: tuple[Option, ...] = ()
    worth: float = 0  # Its value to the autopilot.
    owner: str = ""  # The label of the option of which this is a variation.
    priced: bool = False  # It uses something up, or does harm, even if it works.
    listing: bool = False  # None of the options under it stands for the rest.
    estimated: bool = False  # Its `chance` is not exact.
    emblem: str = ""  # For a thing to take or buy: the name of the picture on its card.

    @property
    def key(self) -> str:
        return f"{self.owner}, {self.label}" if self.owner else self.label

    @property
    def best(self) -> Option:
        """The option that stands for this one: the default among those under it, or itself."""
        return default_option(self.under).best if self.under and not self.listing else self


def _rank(option: Option) -> tuple[bool, bool, bool, float, Fraction | int]:
    free, chance = not option.priced, 1 if option.chance is None else option.chance
    return option.refusal is None, chance > 0, free, option.worth, chance


def default_option(options: Iterable[Option]) -> Option:
    """Where the cursor starts: the best option that can work, and if possible has no price."""
    return max(options, key=lambda option: (option.refusal is None, _rank(option.best)))


AnswerPath = tuple[str, ...]  # An answer: the key of an option at each level of the tree.


class TypedLine(NamedTuple):
    """An answer that is typed. Only a GM's table asks for one."""

    words: str  # What to type.
    read: Callable[[str], object]  # It raises `InputError` at a typo.
    if_blank: str = ""  # Says what an empty line does, if one is allowed.


@frozen
class Prompt:
    """A question, with a tree of options, or else with a line to type."""

    title: str
    options: tuple[Option, ...]
    on_cancel: str = ""  # The label of the option that backing out chooses.
    line: TypedLine | None = None

    def answers(self) -> Iterator[tuple[AnswerPath, Option]]:
        """Each option that can be chosen, with its path through the tree."""

        def walk(
            above: AnswerPath, options: Iterable[Option]
        ) -> Iterator[tuple[AnswerPath, Option]]:
            for option in options:
                path = (*above, option.key)
                if option.refusal is None:
                    yield from walk(path, option.under) if option.under else [(path, option)]

        return walk((), self.options)

    @property
    def best(self) -> AnswerPath:
        return max(self.answers(), key=lambda answer: answer[1].worth)[0]


Flow = Generator[Prompt, Option, T]


def ask(title: str, options: Iterable[Option], on_cancel: str = "") -> Flow[Any]:
    """Yield a prompt, carry out the chosen option, and return what its `act` returns."""
    chosen = yield Prompt(title, tuple(options), on_cancel)
    return (yield from carry_out(chosen))


def carry_out(chosen: Option) -> Flow[Any]:
    return played(chosen.act())


def played(result: object) -> Flow[Any]:
    """Play `result` if it is a Flow, and return its value. Anything else is its own value."""
    return (yield from result) if isinstance(result, Generator) else result


def at_once(flow: Flow[T]) -> T:
    """The value of a Flow that asks nothing, as one that only rolls the game's own dice."""
    try:
        prompt = next(flow)
    except StopIteration as ended:
        return cast(T, ended.value)
    raise AssertionError(f"nobody can answer {prompt.title}")
