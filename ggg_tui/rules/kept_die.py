"""The choice of die: with an Advantage the better one is kept, not the higher (p. 90)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from attrs import field

from ggg_tui.common.caches import local_cache
from ggg_tui.common.classes import define
from ggg_tui.rules.arithmetic import D10, Roll, may_trade
from ggg_tui.rules.damage import attacker_maims_first, can_be_maimed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.requests import Flow, Pick, Topic
from ggg_tui.rules.state import Body
from ggg_tui.rules.strikes import Strike, Volley


class KeptDie(NamedTuple):
    """What keeping one die would do, if nobody reacted."""

    damage: Spread
    hit: bool
    strays: bool  # Then `damage` is to the shooter's Ally.
    backfires: bool
    adds_a_die: bool
    maims: int  # Where the Damage is certain and leaves the target standing. Otherwise 0.
    attacker_first: bool  # The attacker chooses the first of those Maims.


@define
class DiePick(Pick):
    """A choice among the dice rolled, once for the whole attack. The first does the most Damage."""

    # For a die: what it would do to each target whose roll it decides, by id. The subject is first.
    outcomes: Callable[[str], dict[str, KeptDie]] = field(kw_only=True, repr=False)


def keep_a_die(volley: Volley) -> Flow[None]:
    """Let the attacker choose which die to keep, against each target that could read it."""
    unit, aimed_at = volley.attacker, volley.use.order.target
    free = [strike for strike in volley.strikes if _has_a_choice(strike)]
    free.sort(key=lambda strike: (strike.target.side is unit.side, strike.target.id != aimed_at))
    if not free:
        return
    usual = free[0].roll.die
    rolled = sorted({die for strike in free for die in strike.dice}, reverse=True)

    def kept(strike: Strike, choice: str) -> int:
        die = int(choice)
        return die if die != usual and die in strike.dice else strike.roll.die

    @local_cache
    def outcomes(choice: str) -> dict[str, KeptDie]:
        return {strike.target.id: _outcome(strike, kept(strike, choice)) for strike in free}

    dice = tuple(map(str, dict.fromkeys((usual, *rolled))))
    pick = DiePick(unit.seat, Topic.KEEP_DIE, unit.id, free[0].target.id, dice, outcomes=outcomes)
    choice = yield from pick.ask()
    for strike in free:
        strike.roll = Roll(kept(strike, choice))


def _has_a_choice(strike: Strike) -> bool:
    numbers = strike.numbers
    traded = numbers.traded and may_trade(numbers)
    return numbers.advantage > 0 and not traded and not numbers.fixed_die


def _outcome(strike: Strike, die: int) -> KeptDie:
    battle = strike.battle
    kept = strike.with_roll(Roll(die))
    victim, damage = kept.target, kept.spread_with()
    adds_a_die = bool(strike.numbers.ten_adds_a_die) and die == D10
    by_levels = victim.body is Body.MECHA and not battle.has(victim, Flag.OWN_MAIMS)
    certain = damage.least == damage.most < victim.left and not adds_a_die
    maims = 0
    if certain and by_levels and can_be_maimed(battle, victim):
        maims = (victim.damage_in_level + damage.most) // victim.level_size
    return KeptDie(
        damage=damage,
        hit=kept.result.hit,
        strays=victim is not strike.target,
        backfires=bool(strike.numbers.backfire_on_even) and die % 2 == 0,
        adds_a_die=adds_a_die,
        maims=maims,
        attacker_first=attacker_maims_first(damage.most, suppressing=kept.suppressing),
    )
