"""Aid Another Upgrades (p. 68)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Blow, Strike
from ggg_tui.rules.conditions import Maneuvering
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import certain, odds
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.state import Unit


class Sacrifice(Ability, name="Sacrifice"):
    def _can_cover(self, unit: Unit, ally: Unit, blow: Blow) -> bool:
        beside = ally is not unit and ally.side is unit.side and unit.zone.distance(ally.zone) <= 1
        return beside and not unit.dock and not blow.from_area and blow.source is not unit

    def on_target(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        def outlook() -> Outlook:
            drawn = Attack(battle, strike.use, strike.attacker, unit, strike.attack.range)
            return {unit.id: odds(drawn.profile().numbers()).damage}

        if unit.effect(Maneuvering.name) and self._can_cover(unit, strike.target, strike):
            yield Option(
                *(unit, self.name, Purpose.DEFENCE, lambda: strike.retarget(unit), "draw the fire"),
                slot=self.name,
                outlook=outlook,
            )

    def on_blow(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        def step_in() -> None:
            blow.bearer = unit

        if self._can_cover(unit, blow.bearer, blow):
            yield Option(
                *(unit, self.name, Purpose.DEFENCE, step_in, "take the Damage"),
                slot=self.name,
                outlook=lambda: {unit.id: certain(blow.damage)},
            )
