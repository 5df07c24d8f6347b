"""Exact odds: `arithmetic.resolve` taken over every way that the dice can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm

from ggg_tui.common.caches import battle_cache, process_cache
from ggg_tui.common.classes import frozen
from ggg_tui.rules.arithmetic import (
    D10,
    Result,
    Roll,
    as_margins,
    dice_needed,
    keep_order,
    may_trade,
    parity_matters,
    resolve,
)
from ggg_tui.rules.modifiers import Numbers


@frozen(cache_hash=True)
class Spread:
    """A distribution of whole numbers, as ascending (value, ways) pairs."""

    ways: tuple[tuple[int, int], ...]
    total: int
    mean: float

    @classmethod
    def of(cls, ways: Mapping[int, int]) -> Spread:
        return _spread(tuple(sorted(ways.items())))

    @classmethod
    def mix(cls, spreads: Iterable[Spread]) -> Spread:
        """The distribution of one of these, each equally likely."""
        return cls.weighted([(spread, 1) for spread in spreads])

    @classmethod
    def weighted(cls, parts: Sequence[tuple[Spread, int]]) -> Spread:
        """The distribution of one of these, each as likely as its weight."""
        scale = lcm(*[part.total for part, _ in parts])
        ways: dict[int, int] = {}
        for part, weight in parts:
            for value, count in part.ways:
                ways[value] = ways.get(value, 0) + weight * count * scale // part.total
        return cls.of(ways)

    def mapped(self, change: Callable[[int], int]) -> Spread:
        ways: dict[int, int] = {}
        for value, count in self.ways:
            changed = change(value)
            ways[changed] = ways.get(changed, 0) + count
        return Spread.of(ways)

    def shifted(self, amount: int) -> Spread:
        return self.mapped(lambda value: value + amount)

    def plus(self, other: Spread) -> Spread:
        """The distribution of the sum of two independent values."""
        ways: dict[int, int] = {}
        for value, count in self.ways:
            for added, times in other.ways:
                ways[value + added] = ways.get(value + added, 0) + count * times
        return Spread.of(ways)

    def with_chance(self, chance: Fraction | float) -> Spread:
        """The distribution of a value that is this one with the given chance, and otherwise 0."""
        ways, total = Fraction(chance).limit_denominator().as_integer_ratio()
        parts = (self, ways), (certain(0), total - ways)
        return Spread.weighted([(part, weight) for part, weight in parts if weight])

    @property
    def least(self) -> int:
        return self.ways[0][0]

    @property
    def most(self) -> int:
        return self.ways[-1][0]

    def chances(self) -> dict[int, Fraction]:
        return {value: Fraction(count, self.total) for value, count in self.ways}

    def at_least(self, amount: int) -> float:
        ways = 0
        for value, count in reversed(self.ways):
            if value < amount:
                break
            ways += count
        return ways / self.total


@battle_cache(1 << 13)  # Equal spreads that are one object are quick to compare, as caches do.
def _spread(ways: tuple[tuple[int, int], ...]) -> Spread:
    total = sum([count for _, count in ways])
    return Spread(ways, total, sum([value * count for value, count in ways]) / total)


@process_cache(256)
def certain(value: int) -> Spread:
    return Spread.of({value: 1})


@process_cache(256)
def dice_sum(count: int, sides: int = D10) -> Spread:
    if count == 0:
        return certain(0)
    return Spread.mix(dice_sum(count - 1, sides).shifted(face + 1) for face in range(sides))


@process_cache(64)
def systems_results(systems: int) -> Spread:
    """The distribution of a Systems Test's result."""
    return dice_sum(1).mapped(lambda die: max(0, die + systems))


@battle_cache(256)
def systems_shortfall(systems: int, dn: int) -> Spread:
    """The distribution of how much a Systems Test misses its DN by."""
    return systems_results(systems).mapped(lambda result: max(0, dn - result))


@frozen
class Odds:
    """The odds of an attack, counted in ways that the dice can fall, out of `damage.total`."""

    hits: int
    damage: Spread
    strays: int  # The ways that hit the shooter's Ally in the target's Duel.
    stray_damage: Spread
    backfires: int

    @classmethod
    def mix(cls, cases: Sequence[Odds]) -> Odds:
        """The odds of one of these, each equally likely. They must be for the same dice."""
        return cls(
            sum(each.hits for each in cases),
            _summed(each.damage for each in cases),
            sum(each.strays for each in cases),
            _summed(each.stray_damage for each in cases),
            sum(each.backfires for each in cases),
        )

    @property
    def hit(self) -> Fraction:
        return Fraction(self.hits, self.damage.total)

    @property
    def stray(self) -> Fraction:
        return Fraction(self.strays, self.damage.total)

    @property
    def backfire(self) -> Fraction:
        return Fraction(self.backfires, self.damage.total)


def _summed(spreads: Iterable[Spread]) -> Spread:
    return Spread.weighted(list(Counter(spreads).items()))


def kept_rolls(n: Numbers) -> Iterable[tuple[Roll, int]]:
    """Each roll that can be kept, with its number of ways."""
    return _with_extra_dice(_kept(n)) if n.ten_adds_a_die else _kept(n)


def _with_extra_dice(rolls: Iterable[tuple[Roll, int]]) -> Iterable[tuple[Roll, int]]:
    for roll, ways in rolls:
        if roll.die == D10:
            yield from ((roll._replace(extra=face + 1), ways) for face in range(D10))
        else:
            yield roll, ways * D10


def added_damage(n: Numbers) -> list[tuple[int, int, int]]:
    """Each way that the added dice can fall: their sum, the wound die, and a number of ways."""
    wounds = range(1, n.wound_die + 1) or [0]
    return [(direct, w, ways) for direct, ways in dice_sum(n.damage_dice).ways for w in wounds]


def _kept(n: Numbers) -> Iterable[tuple[Roll, int]]:
    count = dice_needed(n)
    if count == 0:
        return [(Roll(D10), 1)]
    if n.traded and may_trade(n):
        return _sum_of(count)
    return _best_of(count, keep_order(n))


@process_cache(16)
def _sum_of(count: int) -> Iterable[tuple[Roll, int]]:
    added = dice_sum(count - 1).ways
    return [(Roll(die + 1, more), ways) for die in range(D10) for more, ways in added]


@process_cache(256)
def _best_of(count: int, order: tuple[int, ...]) -> Iterable[tuple[Roll, int]]:
    # A face is kept when every die shows it or a lesser one, and not all show a lesser one.
    return [(Roll(die), (rank + 1) ** count - rank**count) for rank, die in enumerate(order)]


@battle_cache(1 << 14)
def odds(n: Numbers) -> Odds:
    return _odds(n if n.bystander else as_margins(n))


@battle_cache(1 << 13)
def _odds(n: Numbers) -> Odds:
    return odds_over(n, kept_rolls(n), added_damage(n))


@battle_cache(1 << 11)
def _known_results(n: Numbers) -> dict[tuple[int, int, int, int], Result]:
    """The results found so far for attacks that differ from `n` only in Accuracy and Advantages.

    They are keyed by all else that decides them: the total, any parity and the added dice.
    """
    return {}


def odds_over(
    n: Numbers, rolls: Iterable[tuple[Roll, int]], added: list[tuple[int, int, int]]
) -> Odds:
    """The odds over some of an attack's `kept_rolls`, and some of its `added_damage`."""
    damage: dict[int, int] = {}
    stray_damage: dict[int, int] = {}
    hits = strays = backfires = 0
    known = _known_results(n._replace(accuracy=0, advantage=0, traded=0))
    accuracy, parities, may_backfire = n.accuracy, 2 if parity_matters(n) else 1, n.backfire_on_even
    for roll, roll_ways in rolls:
        total, parity = sum(roll) + accuracy, roll.die % parities
        for direct, wound, direct_ways in added:
            ways = roll_ways * direct_ways
            if (result := known.get((total, parity, direct, wound))) is None:
                result = known[total, parity, direct, wound] = resolve(n, roll, direct, wound)
            if result.hit:
                hits += ways
            if may_backfire and not parity:
                backfires += ways
            damage[result.damage] = damage.get(result.damage, 0) + ways
            if result.strayed and n.bystander:
                strays += ways
                friendly = resolve(n.bystander, roll, direct, wound).damage
                stray_damage[friendly] = stray_damage.get(friendly, 0) + ways
    if on_course := sum(damage.values()) - strays:
        stray_damage[0] = stray_damage.get(0, 0) + on_course
    return Odds(hits, Spread.of(damage), strays, Spread.of(stray_damage), backfires)
