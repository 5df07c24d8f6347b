"""Weapons that weaken their targets besides dealing Damage."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.targeting import Use


class Hindering(Ability):
    """States what a hit inflicts on each target. A subclass's triggers apply it."""

    inflicts: tuple[str, ...] = ()  # Conditions or a few words. By default, its own name.

    def _chance(self, forecast: Forecast) -> float:
        return float(forecast.odds.hit)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            for effect in self.inflicts or (self.name,):
                yield SideEffect(
                    each.target.id, self.name, effect, self._chance(each), hinders=True
                )


class HinderingOnDamage(Hindering):
    """It takes effect only if the attack deals Damage."""

    def _chance(self, forecast: Forecast) -> float:
        return forecast.odds.damage.at_least(1)
