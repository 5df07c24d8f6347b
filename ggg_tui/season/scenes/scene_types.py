"""What a file of Scenes holds: Scenes with their choices, changes to battles, and endings."""

from collections.abc import Container
from enum import StrEnum
from typing import NamedTuple

from attrs import field, frozen

from ggg_tui.rules.sheet import Tier
from ggg_tui.season.effects import Effects
from ggg_tui.season.on_foot.attempts import Test


class When(NamedTuple):
    """The flags that must all be set, and those of which none may be."""

    after: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def holds(self, flags: Container[str]) -> bool:
        return all(f in flags for f in self.after) and not any(f in flags for f in self.unless)


ALWAYS = When()


@frozen
class Choice:
    """One thing that the squad may do in a Scene, with what follows a win or a loss."""

    label: str
    won: str
    gain: Effects
    lost: str = ""
    loss: Effects = field(factory=dict)
    tests: tuple[Test, ...] = ()
    tags: frozenset[str] = frozenset()
    themes: tuple[str, ...] = ()
    only: bool = False  # It is open only to a pilot with one of its Themes.
    foes: tuple[str, ...] = ()  # For a Match.
    alone: bool = False
    surprise: int = 0  # 1 if the squad has it, and -1 if the foes may.
    when: When = ALWAYS
    needs: tuple[str, ...] = ()  # It is open only to a pilot with one of these.
    cost: int = 0  # In Scrap.
    mecha: Tier | None = None  # What shoots at the pilot, unless a Test is passed.
    replaced: tuple[str, ...] = ()  # Why its gain or its loss is no longer as it was written.

    @property
    def is_always_open(self) -> bool:
        return self.when == ALWAYS and not (self.only or self.needs or self.cost)


class Recall(NamedTuple):
    """Words that are added to a Scene's opening because of an earlier choice."""

    when: When
    words: str


@frozen
class Script:
    """A written Scene."""

    title: str
    words: str
    choices: tuple[Choice, ...]
    campaign: str = ""
    chain: str = ""
    when: When = ALWAYS
    arc: int = 1  # The first in which it may appear.
    stop: str = ""  # The kind of stop that it is written for, such as training or unknown.
    recalls: tuple[Recall, ...] = ()
    flag: str = ""  # What playing it sets: its title as written, if it is in a chain.

    @property
    def opens_a_chain(self) -> bool:
        return bool(self.chain) and not self.when.after

    @property
    def needs_a_rival(self) -> bool:
        texts = [self.words, *(each.words for each in self.recalls)]
        texts += (words for choice in self.choices for words in (choice.won, choice.lost))
        shoots = any(choice.mecha is Tier.RIVAL for choice in self.choices)
        return shoots or any("{rival}" in words for words in texts)


class On(StrEnum):
    """Which battle a `BattleChange` is for, counting from when its last flag was set."""

    NEXT = "next"
    BOSS = "boss"
    FINALE = "finale"


@frozen
class BattleChange:
    """What the story does to one battle."""

    when: When
    on: On
    words: str
    gain: Effects
    boss: str = ""  # It is met in place of the Arc's own.
    campaign: str = ""
    pack: str = ""  # The id of the pack that it comes from, whose own Boss it means.


@frozen
class Ending:
    """A paragraph that the story adds to a run's closing words."""

    when: When
    won: str
    lost: str
    campaign: str = ""


@frozen
class Service:
    """Something that a market may sell, other than a part or a Prototype."""

    label: str
    words: str
    cost: int  # In Scrap.
    gain: Effects
    needs: tuple[str, ...] = ()  # It is offered only if a pilot has one of these.
    campaign: str = ""


class ScenesFile(NamedTuple):
    scripts: list[Script]
    battles: list[BattleChange]
    endings: list[Ending]
    services: list[Service]

    @property
    def effects(self) -> list[Effects]:
        """Every gain and loss of its Scenes and services."""
        choices = (choice for script in self.scripts for choice in script.choices)
        listed = [each for choice in choices for each in (choice.gain, choice.loss)]
        return listed + [service.gain for service in self.services]
