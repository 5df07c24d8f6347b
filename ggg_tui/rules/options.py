"""Something that a seat may do in a timing window, with its price and what it would change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, setters

from ggg_tui.common.classes import define
from ggg_tui.rules.counts import Count
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Trigger
from ggg_tui.rules.modifiers import Modifier
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Effect, Unit

if TYPE_CHECKING:
    from ggg_tui.rules.consequence_kinds import Consequence

# The Damage that each unit stands to take. Healing counts as less.
Outlook = Mapping[str, Spread]


HEADING = "choose one of the options under it"


class Purpose(Enum):
    """What an option is for, so that menus and the GM need not know it by name."""

    OFFENSE = auto()
    DEFENSE = auto()
    ACTIVE_DEFENSE = auto()
    RECOVERY = auto()
    MODE = auto()
    UPGRADE = auto()
    COMMAND = auto()
    INTELLIGENCE = auto()
    COUNTER = auto()
    ESCAPE = auto()
    TEAMWORK = auto()
    CREW = auto()  # Only changes the order in which things are done.
    FORM = auto()
    TACTIC = auto()  # It cannot be weighed without knowing its rule.


class Target(NamedTuple):
    """A unit as an option's subject. It is held by id, so an option shows no enemy's sheet."""

    id: str


# What tells apart the options of one ability. A string is a name, or words for the player.
Subject = Unit | Target | Gear | Zone | str


def _by_id(subject: Subject) -> Target | Gear | Zone | str:
    return Target(subject.id) if isinstance(subject, Unit) else subject


@define(on_setattr=setters.NO_OP)
class Option:
    """Something that a unit may do besides its Action: a Power, a reaction or a mode."""

    unit: Unit
    name: str
    purpose: Purpose
    run: Callable[[], Trigger]
    subject: Target | Gear | Zone | str = field(default="", converter=_by_id)
    energy: int = 0
    genre: int = 0
    once: Count | None = None  # Using the option adds to it, and is refused unless it is 0.
    slot: str = ""  # Only one option of each slot may be used in a window.
    takes_action: bool = False
    barred: str | None = None  # Why it cannot be used, apart from its price.
    outlook: Callable[[], Outlook] | None = None  # The Damage to expect if it is used.
    costly: bool = False  # It gives up something that its price does not show.
    urgent: bool = True  # With no outlook to go by: whether this looks like the moment for it.
    zone: Zone | None = None  # The place that it is about, for the map.
    other_price: str = ""  # A price other than Energy and Genre Points, in words.
    # What it costs or does besides its price and its outlook.
    foresee: Callable[[], Iterable[Consequence]] | None = None
    menu: str = ""  # The heading to list it under, if not the usual one.
    reroll: Modifier | None = None  # If it rerolls an attack: the modifier for the new roll.
    gear: Gear | None = None  # What it would add to the sheet.
    effect: Effect | None = None  # If all it does is give this to its target, or else its user.
    # For a heading over many more options, which are made only if someone asks for them.
    more: Callable[[], Iterable[Option]] | None = None
    # Who pays, when it is not the unit itself. `windows.priced` sets them.
    energy_payer: Unit | None = None
    genre_payer: Unit | None = None

    @property
    def target(self) -> str:
        """The id of the unit that the option is about, or ""."""
        return self.subject.id if isinstance(self.subject, Target) else ""

    @property
    def subject_name(self) -> str:
        """The name of the entry, Weapon or set of gear that the option is about, or ""."""
        if isinstance(self.subject, Gear):
            return self.subject.name
        return self.subject if isinstance(self.subject, str) else ""

    @property
    def detail(self) -> str:
        """The subject as text. Saves hold it, in ids and events, so it must not change."""
        subject = self.subject
        if isinstance(subject, str):
            return f"{subject} to {self.zone}" if self.zone else subject
        if isinstance(subject, Gear):
            return subject.label
        return subject.id if isinstance(subject, Target) else str(subject)

    @property
    def title(self) -> str:
        return f"{self.name}: {self.detail}" if self.detail else self.name

    @property
    def id(self) -> str:
        """The answer that chooses this option. Compare ids, and never parse one."""
        return f"{self.unit.id}/{self.name}/{self.detail}".removesuffix("/")

    @property
    def refusal(self) -> str | None:
        if self.once and self.once.get(self.unit):
            return "already used"
        if self.barred:
            return self.barred
        if self.genre > (self.genre_payer or self.unit).genre:
            return "no Genre Points"
        if self.energy > (self.energy_payer or self.unit).energy:
            return f"needs {self.energy} Energy"
        return HEADING if self.more else None


def distinct(options: list[Option]) -> list[Option]:
    """The options with one for each id: the first that can be used, or else the first."""
    if len(options) < 2:
        return options
    kept: dict[tuple[str, str, str], Option] = {}
    for option in options:
        key = option.unit.id, option.name, option.detail  # The parts of its id.
        first = kept.setdefault(key, option)
        if first is not option and first.refusal and not option.refusal:
            kept[key] = option
    return list(kept.values())
