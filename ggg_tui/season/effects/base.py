"""`Effect`, and the functions that describe, value and apply a table of effects."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.data.pack import Pack
from ggg_tui.season.campaign import Campaign
from ggg_tui.season.crew import Member
from ggg_tui.season.prompts import Message
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene

Effects = Mapping[str, int | str]  # Each effect has a number or, if it allows one, a name.
UNLIMITED = 1000  # As the room of a `Limit`.


class Gain(NamedTuple):
    """One effect as it is applied."""

    scene: Scene
    member: Member  # The pilot who tried.
    effect: str
    n: int  # 1 if a name was given.
    name: str
    tags: frozenset[str]

    @property
    def run(self) -> Run:
        return self.scene.run


class Target(NamedTuple):
    """Whom an effect would fall on."""

    run: Run
    member: Member
    other: Member | None = None  # The second pilot of a bond or a feud.
    name: str = ""  # The name that the effect was given.


class Limit(NamedTuple):
    """How much of an effect can do anything."""

    room: Callable[[Target], int]  # The points that would take effect now.
    why: str  # Why more would not. It may use {standing}.


class Effect(NamedTuple):
    """A kind of gain or loss."""

    words: str  # It may use {n}, {ally}, {standing}, and {s} for a plural's "s".
    worth: float  # The value of one point to the autopilot.
    apply: Callable[[Gain], None]
    personal: bool = False  # It falls on the pilot who tried.
    lasts: bool = False  # It outlasts the next battle.
    reports: bool = False  # `apply` says what happened, in place of `words`.
    named_words: str = ""  # Its words when it is given a {name}. With none, it takes only numbers.
    names: Callable[[Pack], Iterable[str]] | None = None  # Those allowed, if not all are.
    limit: Limit | None = None  # With none, every point always does something.
    per_point: int = 1  # What one point adds to the {n} of its words.

    @property
    def takes_numbers(self) -> bool:
        return bool(self.words) or not self.named_words


EFFECTS: dict[str, Effect] = {}


def number_and_name(value: int | str) -> tuple[int, str]:
    return (1, value) if isinstance(value, str) else (value, "")


def described(effects: Effects, run: Run) -> Iterator[Message]:
    return described_in(effects, run.setting)


def described_in(effects: Effects, setting: Campaign) -> Iterator[Message]:
    for key, value in effects.items():
        effect, (n, name) = EFFECTS[key], number_and_name(value)
        if words := effect.named_words if name else effect.words:
            n, names = n * effect.per_point, {"ally": setting.ally, "standing": setting.standing}
            words = words.format(n=n, s="" if n == 1 else "s", name=name, **names)
            yield Message(words, "good" if effect.worth > 0 else "bad")


def worth(effects: Effects) -> float:
    return float_sum(EFFECTS[key].worth * number_and_name(n)[0] for key, n in effects.items())


def apply(
    scene: Scene, effects: Effects, member: Member, tags: frozenset[str] = frozenset()
) -> None:
    """Apply and report each effect as it is listed. `effective` says what to list."""
    for key, value in effects.items():
        effect = EFFECTS[key]
        for words, tone in () if effect.reports else described({key: value}, scene.run):
            scene.say(f"{member.name}: {words}." if effect.personal else f"{words}.", tone)
        effect.apply(Gain(scene, member, key, *number_and_name(value), tags))
