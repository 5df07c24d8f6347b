"""A unit's sheet as the engine reads it: what never changes during an Operation."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from ggg_tui.common.classes import frozen
from ggg_tui.common.names import fold
from ggg_tui.rules.voice import Voice

LEVELS = 4
LAYERS = 3
MOST_ARCHETYPES = 3
MAX_STATISTIC = 250  # A rule set or a Combination adds to the 200 that a file can give.
# A lock is stored as text. Only this module builds one or takes one apart.
_RESERVE = "reserve:"  # Gear that a unit does not own yet, but could gain in mid-battle.
_SET = "set:"  # A named set of gear: a form, a Pack, a Sidekick or a Hidden Power.
LAST_LEVEL = "last Level"  # This lock is open whenever the unit is in its last Level.


def set_lock(name: str) -> str:
    """The lock on the set of gear with this name."""
    return _SET + name


def set_name(lock: str) -> str:
    """The name of the set of gear that has this lock, or "" for any other kind of lock."""
    return lock.removeprefix(_SET) if lock.startswith(_SET) else ""


def is_reserve(lock: str) -> bool:
    return lock.startswith(_RESERVE)


class Label(NamedTuple):
    """The parts of a label such as `Overcharger (ECS)`."""

    name: str
    choice: str = ""

    @classmethod
    def parse(cls, label: str) -> Label:
        name, _, choice = label.partition(" (")
        return cls(name, choice.removesuffix(")"))


class Tier(StrEnum):
    PC = "pc"
    GRUNT = "grunt"
    RIVAL = "rival"
    BOSS = "boss"


class Area(StrEnum):
    CORE = "core"
    HEAD = "head"
    TORSO = "torso"
    ARMS = "arms"
    LEGS = "legs"
    OTHER = "other"


MAIMABLE = (Area.HEAD, Area.TORSO, Area.ARMS, Area.LEGS)


class Kind(StrEnum):
    """The kinds of rules entry."""

    NATURE = "nature"
    CHASSIS = "chassis"
    ARCHETYPE = "archetype"
    UPGRADE = "upgrade"
    FEATURE = "feature"
    WEAPON = "weapon"
    KEYWORD = "keyword"
    POWER = "power"
    BOSS_POWER = "boss_power"
    BOSS_ARCHETYPE = "boss_archetype"
    BOSS_WEAPON = "boss_weapon"
    ACTION = "action"
    TERRAIN = "terrain"
    CONDITION = "condition"
    CIRCUMSTANCE = "circumstance"
    PROTOTYPE = "prototype"  # A House rule: a device that a whole squad has in a Season.
    SCAR = "scar"  # A House rule: a fault of a Gear that was destroyed in a Season.
    TERM = "term"
    SKILL = "skill"
    MIRACLE = "miracle"
    TRAIT = "trait"
    THEME = "theme"
    OPTIONAL = "optional"  # Of a rule set that is no part of the rulebook.


ON_FOOT = (Kind.SKILL, Kind.MIRACLE, Kind.TRAIT, Kind.THEME)  # They play no part in a battle.
POWERS = (Kind.POWER, Kind.BOSS_POWER)
ARCHETYPES = (Kind.ARCHETYPE, Kind.BOSS_ARCHETYPE)
EQUIPMENT = (Kind.UPGRADE, Kind.WEAPON, Kind.BOSS_WEAPON)


@frozen
class Attributes:
    evasion: int = 0
    armor: int = 0
    threshold: int = 0
    energy: int = 0
    accuracy: int = 0
    penetration: int = 0


@frozen
class Weapon:
    type: str
    min_range: int
    max_range: int
    accuracy: int = 0
    penetration: int = 0
    energy: int = 0
    keywords: tuple[str, ...] = ()
    custom: bool = False
    # A pack's copy of a keyword counts as that keyword. These are the pairs of their names.
    renamed: tuple[tuple[str, str], ...] = ()

    @property
    def shown_keywords(self) -> tuple[str, ...]:
        """The keywords, with each copy under its own name."""
        return tuple(dict(self.renamed).get(word, word) for word in self.keywords)


@frozen(cache_hash=True)
class Gear:
    """One line of a sheet: an Archetype, Feature, Upgrade, Weapon or Power."""

    name: str
    kind: Kind
    area: Area = Area.CORE
    choice: str = ""
    cost: int = 0
    weapon: Weapon | None = None
    lock: str = ""  # Works only while the unit has opened this lock.
    public: bool = False  # Known to enemies even on a secret sheet.
    copy_of: str = ""  # The entry that it follows, if it is a second one under another name.
    # The settings of gear that a player designs. Its ability gives them meaning.
    numbers: tuple[tuple[str, int], ...] = ()
    terms: tuple[tuple[str, str], ...] = ()

    def number(self, name: str) -> int:
        return next((number for key, number in self.numbers if key == name), 0)

    def terms_of(self, name: str) -> list[str]:
        """The values in `terms` under this key."""
        return [term for key, term in self.terms if key == name]

    @property
    def original(self) -> str:
        """The name of the entry that it is a copy of, or else its own."""
        return self.copy_of or self.name

    @property
    def label(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name

    @property
    def reserve_lock(self) -> str:
        """The lock that it has while it is in reserve."""
        return _RESERVE + self.label

    @property
    def choices(self) -> list[str]:
        return self.choice.split(", ")


@frozen
class Appeal:
    """One way in which a pilot can try to talk a Grunt into standing down (p. 99)."""

    name: str
    modifier: int
    advantages: int = 0
    once: bool = False  # It rests on a Trait that serves once an Operation.
    unhindered: bool = False  # It ignores Disadvantages.
    retry: bool = False  # A failure is rolled again, with one more Advantage.
    miracle: bool = False  # It costs Plot Armor by its result.
    price: int = 0  # For a Miracle: a fixed cost in place of that.


@frozen
class Pilot:
    name: str
    nature: str
    willpower: int
    systems: int | None = None  # Half of an Attribute, in place of Genre Points (p. 62).
    appeals: tuple[Appeal, ...] = ()

    @property
    def plot_armor(self) -> int:
        return LAYERS * self.willpower


@frozen
class Temperament:
    """How the AI plays a unit. It changes no rule."""

    aggression: int = 5
    caution: int = 5
    range: int | None = None  # The Range that it likes to keep from the nearest enemy.
    flee: int | None = None  # The percentage of its Threshold at which it leaves.
    nemesis: str = ""


@frozen
class Art:
    """How a unit is drawn. It changes no rule. What is empty is left to the game."""

    like: str = ""  # The name of the figure to start from.
    body: str = ""
    trim: str = ""
    glow: str = ""
    drawings: tuple[str, ...] = ()  # In several sizes. Each is rows of pixels, with spaces between.


@frozen(cache_hash=True)
class Sheet:
    """All that is fixed about a unit: its Attributes, gear, pilot and Tier."""

    name: str
    chassis: str
    attributes: Attributes
    gear: tuple[Gear, ...] = ()
    tier: Tier = Tier.PC
    arc: int = 1
    pilot: Pilot | None = None
    enhancements: Attributes = Attributes()
    description: str = ""
    opened: tuple[str, ...] = ()  # The locks that are open as an Operation begins.
    builds: tuple[tuple[str, str], ...] = ()  # Agile or Tough, for each set that is a Sidekick.
    temperament: Temperament = Temperament()
    automated: bool = False  # No person is at its controls, so nobody can talk it down.
    unseen: int = 0  # How many entries were left out of this copy, in a seat's view.
    dormant: tuple[Gear, ...] = ()  # For optional rules. Each has its rule set's name as its lock.
    voice: Voice = Voice()
    art: Art | None = None

    @property
    def starting_genre(self) -> int:
        return {Tier.GRUNT: 0, Tier.BOSS: 2 * self.arc}.get(self.tier, self.arc)

    @property
    def has_boss_levels(self) -> bool:
        """Whether losing a Level changes how the unit fights, as it does for a Boss."""
        return self.tier is Tier.BOSS or any(g.kind is Kind.BOSS_ARCHETYPE for g in self.gear)

    @property
    def sidekick_locks(self) -> list[str]:
        return [set_lock(name) for name, _ in self.builds]

    def find(self, name: str) -> Gear | None:
        return next((gear for gear in self.gear if gear.name == name), None)

    def like(self, name: str) -> Gear | None:
        """The gear that is the entry of this name, or a copy of it."""
        return next((gear for gear in self.gear if gear.original == name), None)

    def set_named(self, name: str) -> tuple[Gear, ...]:
        return tuple(gear for gear in self.gear if gear.lock == set_lock(name))

    def nemesis_rank(self, name: str, foe: Sheet) -> tuple[bool, bool, int]:
        """A sort key, highest for a Rival's nemesis: the foe it names, or the hardest hitter."""
        named, own = fold(name) == fold(self.temperament.nemesis), foe.attributes
        return named, foe.pilot is not None, own.accuracy + own.penetration
