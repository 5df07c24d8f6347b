"""What hangs on a roll: the Damage to expect before it, and from the faces that fell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.arithmetic import D10, Roll, read_roll, resolve
from ggg_tui.rules.modifiers import Face, Numbers
from ggg_tui.rules.odds import Odds, Spread, added_damage, certain, odds, odds_over
from ggg_tui.rules.orders import Faces

if TYPE_CHECKING:
    from ggg_tui.rules.options import Outlook
    from ggg_tui.rules.state import Unit
    from ggg_tui.rules.strikes import Strike


class Stake(NamedTuple):
    """One unit's Damage, if nobody reacts. `before` is the mix of `after` over all the faces."""

    unit: str
    before: Spread
    after: Spread


# Stakes are worked out only when someone asks, which must be before the roll is answered.
Stakes = Callable[[Faces], Iterable[Stake]]


def no_stakes(faces: Faces) -> Iterable[Stake]:
    return ()


def on_die(outlook: Callable[[int], Outlook] | None, sides: int = D10) -> Stakes:
    """The stakes of one die, from the Damage to expect on each face. Each names the same units."""
    if outlook is None:
        return no_stakes

    def stakes(faces: Faces) -> Iterator[Stake]:
        outlooks = [outlook(die) for die in range(1, sides + 1)]
        for unit, after in outlooks[faces[0] - 1].items():
            yield Stake(unit, Spread.mix([each[unit] for each in outlooks]), after)

    return stakes


def damage_to(*units: str) -> Callable[[int], Outlook]:
    """The outlook of a number that is dealt as Damage to the units with these ids."""
    return lambda damage: dict.fromkeys(units, certain(damage))


def repairs_to(unit: Unit) -> Callable[[int], Outlook]:
    """The outlook of a number that is given back to a unit as Threshold."""
    return lambda amount: {unit.id: certain(-min(amount, unit.damage))}


def shortfall_to(unit: str, dn: int) -> Callable[[int], Outlook]:
    """The outlook of a Test that deals as much Damage as it misses its DN by."""
    return lambda result: {unit: certain(max(0, dn - result))}


def of_accuracy_test(strikes: list[Strike], faces: Faces) -> Iterator[Stake]:
    for strike in strikes:
        n = strike.numbers
        yield from _stakes(strike, odds(n), _odds_given(n, read_roll(n, faces)))


def of_extra_die(strikes: list[Strike], faces: Faces) -> Iterator[Stake]:
    for strike in strikes:
        n, roll = strike.numbers, strike.roll
        after = _odds_given(n, roll._replace(extra=faces[0]))
        yield from _stakes(strike, _odds_given(n, roll), after)


def of_damage_dice(strikes: list[Strike], faces: Faces) -> Iterator[Stake]:
    for strike in strikes:
        n, roll = strike.numbers, strike.roll
        after = _odds_given(n, roll, sum(faces[: n.damage_dice]))
        yield from _stakes(strike, _odds_given(n, roll), after)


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


def _stakes(strike: Strike, before: Odds, after: Odds) -> Iterator[Stake]:
    yield Stake(strike.target.id, before.damage, after.damage)
    if before.strays:
        yield Stake(strike.target.duel, before.stray_damage, after.stray_damage)


@battle_cache(1 << 13)
def _odds_given(n: Numbers, roll: Roll, direct: int | None = None) -> Odds:
    """An attack's odds once it has this roll, and perhaps this sum of added Damage dice."""
    rolls = [(roll, 1)]
    if n.ten_adds_a_die and roll.die == D10 and not roll.extra:
        rolls = [(roll._replace(extra=die), 1) for die in range(1, D10 + 1)]
    return odds_over(n, rolls, [each for each in added_damage(n) if direct in (None, each[0])])
