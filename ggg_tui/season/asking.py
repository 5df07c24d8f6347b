"""How an Intermission asks. A person, the autopilot and a save all answer the same way."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from attrs import frozen

T = TypeVar("T")


class Said(NamedTuple):
    words: str
    tone: str = ""


@frozen
class Option:
    """One that has more under it is only a heading."""

    label: str
    act: Callable[[], Any] = lambda: None  # It may be a Flow.
    note: str = ""
    chance: Fraction | None = None
    details: tuple[Said, ...] = ()
    refusal: str | None = None
    under: tuple[Option, ...] = ()
    worth: float = 0  # To the autopilot.
    owner: str = ""  # The label of the option of which this is a variation.
    priced: bool = False  # It uses something up, or does harm, even if it works.
    listing: bool = False  # None of the options under it stands for the rest.

    @property
    def key(self) -> str:
        return f"{self.owner}, {self.label}" if self.owner else self.label

    @property
    def best(self) -> Option:
        return likeliest(self.under).best if self.under and not self.listing else self


def _rank(option: Option) -> tuple[bool, bool, float]:
    return option.refusal is None, not option.priced, option.worth


def likeliest(options: Iterable[Option]) -> Option:
    """Where the cursor starts: the best that has no price, so that Enter pays none unawares."""
    return max(options, key=lambda option: _rank(option.best))


Path = tuple[str, ...]


@frozen
class Ask:
    title: str
    options: tuple[Option, ...]
    way_out: str = ""  # The label of the option that backing out chooses.

    def answers(self) -> Iterator[tuple[Path, Option]]:
        def walk(above: Path, options: Iterable[Option]) -> Iterator[tuple[Path, Option]]:
            for option in options:
                path = (*above, option.key)
                if option.refusal is None:
                    yield from walk(path, option.under) if option.under else [(path, option)]

        return walk((), self.options)

    @property
    def best(self) -> Path:
        return max(self.answers(), key=lambda answer: answer[1].worth)[0]


Flow = Generator[Ask, Option, T]


def ask(title: str, options: Iterable[Option], way_out: str = "") -> Flow[Any]:
    """Gives whatever the chosen option's act gives."""
    chosen = yield Ask(title, tuple(options), way_out)
    done = chosen.act()
    return (yield from done) if isinstance(done, Generator) else done
