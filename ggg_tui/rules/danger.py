"""What several attacks add up to for one unit: Damage, and the chances of a Maim and of loss."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import NamedTuple

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import last_stand
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import stakes


class Risk(NamedTuple):
    """What one attack, or one other cause, may do to one unit."""

    hit: float
    damage: Spread
    maim: float = 0  # As `Forecast.maim` and `Forecast.rout`.
    rout: float = 0

    @classmethod
    def mix(cls, cases: Sequence[tuple["Risk", int]]) -> "Risk":
        """The risk of one of these, each as likely as its weight."""
        if len(cases) == 1:
            return cases[0][0]
        total = sum(ways for _, ways in cases)
        return cls(
            sum(risk.hit * ways for risk, ways in cases) / total,
            Spread.weighted([(risk.damage, ways) for risk, ways in cases]),
            sum(risk.maim * ways for risk, ways in cases) / total,
            sum(risk.rout * ways for risk, ways in cases) / total,
        )


NO_RISK = Risk(0, certain(0))


def add_risks(battle: Battle, unit: Unit, risks: Sequence[Risk]) -> Risk:
    """The sum of independent risks. Its `maim` and `rout` count lost Levels too."""
    if not risks or unit.fate:
        return NO_RISK
    sums = list(accumulate((risk.damage for risk in risks), Spread.plus))
    hit = 1 - prod(1 - risk.hit for risk in risks)
    maim, destroy = 1 - prod(1 - risk.maim for risk in risks), sums[-1].at_least(unit.left)
    if not battle.has(unit, Flag.OWN_MAIMS):
        maim = stakes(battle, unit, sums[-1]).maim
    if destroy and (stand := last_stand(battle, unit)):
        # It survives the blow that would destroy it, and only those that follow can finish it.
        kept, fallen = (
            stand.survives_with(battle, unit),
            [0, *(s.at_least(unit.left) for s in sums)],
        )
        rests = list(accumulate((risk.damage for risk in risks[:0:-1]), Spread.plus))[::-1]
        destroy = sum((fallen[n + 1] - fallen[n]) * s.at_least(kept) for n, s in enumerate(rests))
    return Risk(hit, sums[-1], maim, max(destroy, 1 - prod(1 - risk.rout for risk in risks)))
