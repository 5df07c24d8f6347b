"""The named parts of an attack, and their sums."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple


class Stat(StrEnum):
    """What a modifier changes. Each member has the field of its name in `Numbers`."""

    ADVANTAGE = auto()  # Negative for Disadvantages.
    TRADED = auto()
    FIXED_DIE = auto()
    ACCURACY = auto()
    TENSION = auto()
    NO_TENSION = auto()
    SURE_HIT = auto()
    BACKFIRE_ON_EVEN = auto()

    EVASION = auto()
    EVASION_HALVED = auto()
    EVASION_BONUS = auto()
    NO_EVASIVE = auto()

    PENETRATION = auto()
    FULL_SURPLUS = auto()
    SURPLUS_HALVED = auto()
    ARMOR = auto()
    ARMOR_HALVED = auto()
    ARMOR_BONUS = auto()
    BARRIER_ARMOR = auto()
    BARRIER_HALVES_SURPLUS = auto()
    NO_BARRIER = auto()

    DAMAGE_DICE = auto()
    HALVED_ON_ODD = auto()
    SUPPRESSING = auto()
    REDUCTION = auto()


# What belongs to the Accuracy Test itself, whoever it ends up hitting.
TEST_STATS = frozenset(list(Stat)[: list(Stat).index(Stat.EVASION)])


class Modifier(NamedTuple):
    source: str
    stat: Stat
    amount: int = 1


class Numbers(NamedTuple):
    """Modifiers summed and stripped of their names: all that the arithmetic needs."""

    advantage: int = 0
    traded: int = 0
    fixed_die: int = 0
    accuracy: int = 0
    tension: int = 0
    no_tension: int = 0
    sure_hit: int = 0
    backfire_on_even: int = 0
    evasion: int = 0
    evasion_halved: int = 0
    evasion_bonus: int = 0
    no_evasive: int = 0
    penetration: int = 0
    full_surplus: int = 0
    surplus_halved: int = 0
    armor: int = 0
    armor_halved: int = 0
    armor_bonus: int = 0
    barrier_armor: int = 0
    barrier_halves_surplus: int = 0
    no_barrier: int = 0
    damage_dice: int = 0
    halved_on_odd: int = 0
    suppressing: int = 0
    reduction: int = 0
    bystander: "Numbers | None" = None


_PLACE = {stat: Numbers._fields.index(stat) for stat in Stat}


def add_up(modifiers: Iterable[Modifier], bystander: Numbers | None = None) -> Numbers:
    sums = [0] * len(_PLACE)
    for _, stat, amount in modifiers:
        sums[_PLACE[stat]] += amount
    return Numbers._make((*sums, bystander))


class Profile(NamedTuple):
    """One attack on one target, before the dice."""

    modifiers: tuple[Modifier, ...]
    # The defence of the shooter's Ally, when the shot goes into that Ally's Duel.
    bystander: tuple[Modifier, ...] | None = None

    def plus(self, *modifiers: Modifier) -> "Profile":
        return Profile(self.modifiers + modifiers, self.bystander)

    def strayed(self) -> "Profile":
        """The same Test, landing on the bystander."""
        test = tuple(modifier for modifier in self.modifiers if modifier.stat in TEST_STATS)
        return Profile(test + (self.bystander or ()))

    def numbers(self) -> Numbers:
        other = None if self.bystander is None else add_up(self.strayed().modifiers)
        return add_up(self.modifiers, other)
