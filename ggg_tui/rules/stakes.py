"""What hangs on a roll: the Damage to expect, for each way that its dice can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.arithmetic import D10, Roll, read_roll, resolve
from ggg_tui.rules.modifiers import Face, Numbers
from ggg_tui.rules.odds import Spread, certain, dice_sum, kept_rolls
from ggg_tui.rules.orders import Faces

if TYPE_CHECKING:
    from ggg_tui.rules.options import Outlook
    from ggg_tui.rules.state import Unit
    from ggg_tui.rules.strikes import Strike


class Stake(NamedTuple):
    """Damage that a roll decides. A roll may have several, such as one for each target."""

    read: Callable[[Faces], Any]  # What counts in the faces, such as their sum.
    ways: Sequence[tuple[Any, int]]  # Each such reading, with its number of ways.
    outlook: Callable[[Any], Outlook]  # The Damage to expect from a reading, if nobody reacts.


# Stakes are worked out only when someone asks, which must be before the roll is answered.
Stakes = Callable[[], Iterable[Stake]]


def on_die(outlook: Callable[[int], Outlook] | None, sides: int = D10) -> Stakes:
    """The stakes of one die, from the Damage to expect on each face."""
    return lambda: [Stake(itemgetter(0), dice_sum(1, sides).ways, outlook)] if outlook else ()


def damage_to(*units: str) -> Callable[[int], Outlook]:
    """The outlook of a number that is dealt as Damage to the units with these ids."""
    return lambda damage: dict.fromkeys(units, certain(damage))


def repairs_to(unit: Unit) -> Callable[[int], Outlook]:
    """The outlook of a number that is given back to a unit as Threshold."""
    return lambda amount: {unit.id: certain(-min(amount, unit.damage))}


def shortfall_to(unit: str, dn: int) -> Callable[[int], Outlook]:
    """The outlook of a Test that deals as much Damage as it misses its DN by."""
    return lambda result: {unit: certain(max(0, dn - result))}


def of_accuracy_test(strikes: list[Strike]) -> Iterator[Stake]:
    for strike in strikes:
        numbers = strike.numbers
        rolls = list(kept_rolls(numbers._replace(ten_adds_a_die=0)))
        yield Stake(partial(read_roll, numbers), rolls, partial(_outlook, strike))


def of_extra_die(strikes: list[Strike], die: int) -> Outlook:
    rolls = ((strike, strike.roll._replace(extra=die)) for strike in strikes)
    return {unit: harm for each in rolls for unit, harm in _outlook(*each).items()}


def of_damage_dice(strikes: list[Strike]) -> Iterator[Stake]:
    def stake(strike: Strike, count: int) -> Stake:
        outlook = partial(_outlook, strike, strike.roll)
        return Stake(lambda faces: sum(faces[:count]), dice_sum(count).ways, outlook)

    return (stake(strike, strike.numbers.damage_dice) for strike in strikes)


def of_wound_die(strike: Strike, die: int) -> Outlook:
    return {
        strike.target.id: certain(resolve(strike.numbers, strike.roll, strike.amount, die).damage)
    }


def of_gamble(strike: Strike, faces: tuple[Face, ...], die: int) -> Outlook:
    face = faces[die - 1]
    damage = strike.damage_with(*face.modifiers)
    return {
        strike.target.id: certain(strike.target.left if 0 < face.routs_at <= damage else damage)
    }


def _outlook(strike: Strike, roll: Roll, direct: int | None = None) -> Outlook:
    strayed, damage = _damage(strike.numbers, roll, direct)
    return {strike.target.duel if strayed else strike.target.id: damage}


@battle_cache(1 << 14)
def _damage(n: Numbers, roll: Roll, direct: int | None) -> tuple[bool, Spread]:
    """Whether a roll strays, and its Damage. `direct` is its added dice, if they are rolled."""
    if n.ten_adds_a_die and roll.die == D10 and not roll.extra:
        roll = roll._replace(extra=D10 // 2)
    strayed = resolve(n, roll).strayed
    against = n.bystander if n.bystander and strayed else n
    ways: Counter[int] = Counter()
    for added, count in (dice_sum(n.damage_dice) if direct is None else certain(direct)).ways:
        ways[resolve(against, roll, added).damage] += count
    return strayed, Spread.of(ways)
