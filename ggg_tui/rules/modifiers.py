"""The named parts of an attack, and their sums."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from ggg_tui.common.caches import battle_cache


class Stat(StrEnum):
    """What a modifier changes. Each one before the last steps has a field of `Numbers`."""

    ADVANTAGE = auto()  # Negative for Disadvantages.
    TRADED = auto()
    FIXED_DIE = auto()
    TEN_ADDS_A_DIE = auto()
    ACCURACY = auto()
    TENSION = auto()
    NO_TENSION = auto()
    SURE_HIT = auto()
    BACKFIRE_ON_EVEN = auto()

    EVASION = auto()  # The Attribute, which EVASION_HALVED halves.
    EVASION_HALVED = auto()
    EVASION_BONUS = auto()  # Added after any halving.
    NO_EVASIVE = auto()

    PENETRATION = auto()
    FULL_SURPLUS = auto()
    SURPLUS_HALVED = auto()
    ARMOR = auto()  # The Attribute, which NO_ARMOR and ARMOR_HALVED reduce.
    NO_ARMOR = auto()
    ARMOR_HALVED = auto()
    ARMOR_BONUS = auto()  # Added even when the Attribute is ignored or halved.
    BARRIER_ARMOR = auto()  # From a Defensive Barrier. NO_BARRIER cancels it.
    BARRIER_HALVES_SURPLUS = auto()
    NO_BARRIER = auto()

    DAMAGE_DICE = auto()
    WOUND_DIE = auto()  # The sides of a die that is added only if some Damage gets through.
    HALVED_ON_ODD = auto()
    SUPPRESSING = auto()  # Halves the Damage that the last steps leave.
    SHARED = auto()  # After that, another unit takes the larger half.

    # The last steps, which Damage of every kind goes through. They keep this order.
    ADDED = auto()
    HITS_TWICE = auto()
    HALVED = auto()
    REDUCTION = auto()
    DOUBLED = auto()
    MADE_EVEN = auto()  # Odd Damage is raised by 1.
    TAKES_LEVEL = auto()  # Any Damage at all becomes this much.
    ALL_OR_NOTHING = auto()  # Less Damage than this becomes none.
    NO_DAMAGE = auto()


# What belongs to the Accuracy Test itself, whoever it ends up hitting.
TEST_STATS = frozenset(list(Stat)[: list(Stat).index(Stat.EVASION)])
LAST_STEPS = tuple(list(Stat)[list(Stat).index(Stat.ADDED) :])


class Modifier(NamedTuple):
    """One change to an attack or to Damage, with the name of the rule that makes it."""

    source: str
    stat: Stat
    amount: int = 1
    beyond: int = 0  # A last step may start only at this much Damage.


class Face(NamedTuple):
    """One face of a gamble's die."""

    label: str = ""
    modifiers: tuple[Modifier, ...] = ()
    # The least Damage that then costs the target an Area, and that routs it. At 0, none does.
    maims_at: int = 0
    routs_at: int = 0


class Gamble(NamedTuple):
    """An ability's own die, rolled once an attack has hit. Its faces may change the Damage."""

    name: str
    faces: tuple[Face, ...]  # With only one, nothing is rolled.


class Numbers(NamedTuple):
    """Modifiers summed and stripped of their names: all that the arithmetic needs."""

    advantage: int = 0
    traded: int = 0
    fixed_die: int = 0
    ten_adds_a_die: int = 0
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
    no_armor: int = 0
    armor_halved: int = 0
    armor_bonus: int = 0
    barrier_armor: int = 0
    barrier_halves_surplus: int = 0
    no_barrier: int = 0
    damage_dice: int = 0
    wound_die: int = 0
    halved_on_odd: int = 0
    suppressing: int = 0
    shared: int = 0
    last_steps: tuple[tuple[Stat, int, int], ...] = ()  # Each is a Stat, `beyond` and an amount.
    bystander: "Numbers | None" = None


_PLACE = {stat: Numbers._fields.index(stat) for stat in Stat if stat not in LAST_STEPS}
_STEPS = Numbers._fields.index("last_steps")
_NO_NUMBERS = Numbers()


def add_up(modifiers: Iterable[Modifier], onto: Numbers = _NO_NUMBERS) -> Numbers:
    """The sums of the modifiers, added to some numbers. Their `bystander` is left as it is."""
    sums: list[Any] = list(onto)
    steps = []
    for modifier in modifiers:
        if (place := _PLACE.get(modifier.stat)) is not None:
            sums[place] += modifier.amount
        elif modifier.amount:
            steps.append((modifier.stat, modifier.beyond, modifier.amount))
    if steps:
        sums[_STEPS] = tuple(sorted((*onto.last_steps, *steps), key=_step_order))
    return Numbers._make(sums)


def _step_order(step: tuple[Stat, int, int]) -> tuple[int, int]:
    return LAST_STEPS.index(step[0]), step[1]


# For each Stat that sets others aside, those others.
_OVERRULES = {
    Stat.NO_TENSION: (Stat.TENSION,),
    Stat.NO_ARMOR: (Stat.ARMOR, Stat.ARMOR_HALVED),
    Stat.NO_BARRIER: (Stat.BARRIER_ARMOR, Stat.BARRIER_HALVES_SURPLUS),
    Stat.FIXED_DIE: (Stat.ADVANTAGE, Stat.TRADED),
}


def in_force(modifiers: Sequence[Modifier]) -> list[Modifier]:
    """The modifiers that no other among them sets aside."""
    overruled = {stat for m in modifiers if m.amount for stat in _OVERRULES.get(m.stat, ())}
    return [modifier for modifier in modifiers if modifier.stat not in overruled]


class Profile(NamedTuple):
    """All the modifiers of one attack on one target, before the dice."""

    modifiers: tuple[Modifier, ...]
    # The defense of the shooter's Ally, when the shot goes into that Ally's Duel.
    bystander: tuple[Modifier, ...] | None = None

    def plus(self, *modifiers: Modifier) -> "Profile":
        return Profile(self.modifiers + modifiers, self.bystander)

    def strayed(self) -> "Profile":
        """The profile of the same Accuracy Test if it hits the bystander."""
        test = tuple(modifier for modifier in self.modifiers if modifier.stat in TEST_STATS)
        return Profile(test + (self.bystander or ()))

    def numbers(self) -> Numbers:
        return _numbers(self)


@battle_cache(1 << 13)
def _numbers(profile: Profile) -> Numbers:
    if profile.bystander is None:
        return add_up(profile.modifiers)
    return add_up(profile.modifiers, Numbers(bystander=add_up(profile.strayed().modifiers)))
