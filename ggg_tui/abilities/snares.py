"""Area Weapons that hold their targets, and the Conditions that they leave (pp. 75, 78)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Use


class Snare(Condition):
    """Holds until the unit leaves the Zones where it was caught, or Maneuvers well enough."""

    dn: int

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return unit.zone not in self.effect.zones

    def on_maneuver_benefit(self, battle: Battle, unit: Unit, result: int) -> None:
        if result >= self.dn:
            self.end(battle, unit)


class Snaring(Ability):
    """Catches everyone in its area, hit or miss."""

    snare: str

    def on_attack_end(self, volley: Volley) -> None:
        for strike in volley.strikes:
            volley.battle.add_effect(strike.target, Effect(self.snare, zones=volley.zones))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            yield SideEffect(each.target.id, self.name, self.snare, hinders=True)
