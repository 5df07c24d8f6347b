"""The choice of die: with an Advantage the better one is kept, not the higher (p. 90)."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from attrs import define, field

from ggg_tui.rules.arithmetic import D10, Roll, may_trade
from ggg_tui.rules.blows import Strike
from ggg_tui.rules.damage import attacker_maims_first, can_be_maimed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.requests import Flow, Pick, Topic
from ggg_tui.rules.state import Body


class KeptDie(NamedTuple):
    """What keeping one die would do, if nobody reacted."""

    damage: Spread
    hit: bool
    strays: bool  # Then `damage` is to the shooter's Ally.
    backfires: bool
    adds_a_die: bool
    maims: int  # Where the Damage is certain and leaves the target standing. Otherwise 0.
    attacker_first: bool  # In choosing those Maims.


@define
class DiePick(Pick):
    """A choice among the dice rolled. The first does the most Damage."""

    outcome: Callable[[str], KeptDie] = field(kw_only=True, repr=False)


def keep_a_die(strike: Strike) -> Flow[None]:
    numbers, unit = strike.numbers, strike.attacker
    if numbers.advantage <= 0 or (numbers.traded and may_trade(numbers)):
        return
    dice = tuple(map(str, dict.fromkeys((strike.roll.die, *sorted(strike.dice, reverse=True)))))
    outcome = cache(partial(_outcome, strike))
    pick = DiePick(unit.seat, Topic.KEEP_DIE, unit.id, strike.target.id, dice, outcome=outcome)
    strike.roll = Roll(int((yield from pick.ask())))


def _outcome(strike: Strike, choice: str) -> KeptDie:
    die, battle = int(choice), strike.battle
    kept = strike.keeping(Roll(die))
    victim, damage = kept.target, kept.spread_with()
    adds_a_die = bool(strike.numbers.ten_adds_a_die) and die == D10
    by_levels = victim.body is Body.MECHA and not battle.has(victim, Flag.OWN_MAIMS)
    certain = damage.least == damage.most < victim.left and not adds_a_die
    maims = 0
    if certain and by_levels and can_be_maimed(battle, victim):
        maims = (victim.dent + damage.most) // victim.level_size
    return KeptDie(
        damage=damage,
        hit=kept.result.hit,
        strays=victim is not strike.target,
        backfires=bool(strike.numbers.backfire_on_even) and die % 2 == 0,
        adds_a_die=adds_a_die,
        maims=maims,
        attacker_first=attacker_maims_first(kept, damage.most),
    )
