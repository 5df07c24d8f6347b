"""What several attacks add up to for one unit: Damage, and the chances of a Maim and of loss."""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import prod
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Unit
from ggg_tui.rules.stated import stakes


class DamageRisk(NamedTuple):
    """What one attack, or one other cause, may do to one unit."""

    hit: float
    damage: Spread
    maim: float = 0  # The chance of a Maim.
    rout: float = 0  # The chance that the unit is put out of the battle.

    @classmethod
    def mix(cls, cases: Sequence[tuple["DamageRisk", int]]) -> "DamageRisk":
        """The risk of one of these, each as likely as its weight."""
        if len(cases) == 1:
            return cases[0][0]
        total = sum(ways for _, ways in cases)
        return cls(
            float_sum(risk.hit * ways for risk, ways in cases) / total,
            Spread.weighted([(risk.damage, ways) for risk, ways in cases]),
            float_sum(risk.maim * ways for risk, ways in cases) / total,
            float_sum(risk.rout * ways for risk, ways in cases) / total,
        )


NO_RISK = DamageRisk(0, certain(0))


def add_risks(
    battle: Battle, unit: Unit, risks: Sequence[DamageRisk], earlier: Spread
) -> DamageRisk:
    """The sum of independent risks. Its `maim` and `rout` count lost Levels too.

    `earlier` is Damage, or repairs, that the unit has first. It counts only in those chances.
    """
    if not risks:
        return NO_RISK
    damages = [risk.damage for risk in risks]
    total = reduce(Spread.plus, damages)
    maim, destroy = stakes(battle, unit, total.plus(earlier), [earlier, *damages])
    if battle.has(unit, Flag.OWN_MAIMS):  # Then each hit has a die of its own for that.
        maim = _any_of(risk.maim for risk in risks)
        destroy = max(total.plus(earlier).at_least(unit.left), _any_of(r.rout for r in risks))
    return DamageRisk(_any_of(risk.hit for risk in risks), total, maim, destroy)


def _any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)
