"""The Prototypes of the Energy line, which reward hoarding it or spending it all."""

from collections.abc import Iterator, Sequence
from functools import partial

from ggg_tui.abilities.prototypes.triggers import (
    AfterTakingLevel,
    TriggeredAbility,
    TriggeredEffect,
)
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, recharge
from ggg_tui.rules.damage import restore
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow, Volley
from ggg_tui.rules.targeting import Use


class PilotLight(Ability, name="Pilot Light"):
    least: int
    energy: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        if unit.energy <= self.least:
            restore(battle, unit, self.name, energy=self.energy)


class HummingHull(Ability, name="Humming Hull"):
    flags = frozenset({Flag.READS_ENERGY})
    energy: int
    armor: int

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        if unit.energy >= self.energy:
            yield self.gives(Stat.ARMOR, self.armor * (unit.energy // self.energy))


class LastDrop(Ability, name="Last Drop"):
    flags = frozenset({Flag.READS_ENERGY})
    damage: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.energy >= attack.use.energy_left:
            yield self.gives(Stat.ADDED, self.damage)


class Lamprey(AfterTakingLevel, name="Lamprey"):
    energy: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(attack.attacker, energy=self.energy)


class StaticHalo(TriggeredAbility, name="Static Halo"):
    shields: int
    most: int

    def _effects(self, use: Use) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(use.unit, shields=min(self.most, self.shields * use.energy))

    def on_attack_end(self, volley: Volley) -> Flow[None]:
        return self._apply(volley.battle, volley.attacker, self._effects(volley.use))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        return self._state(use.battle, use.unit, self._effects(use))


class OpenThrottle(Ability, name="Open Throttle"):
    penetration: int
    most: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.energy:
            yield self.gives(Stat.PENETRATION, min(self.most, self.penetration * attack.use.energy))


class LightningRod(Ability, name="Lightning Rod"):
    energy: int

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if blow.strike and blow.strike.attacker.side is not unit.side:
            # Afterwards, so that what the Damage itself drains is as the forecast stated it.
            regain = partial(restore, battle, unit, self.name, energy=self.energy)
            blow.strike.volley.afterwards.append(regain)

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and attack.attacker.side is not unit.side:
            regained = damage.mapped(lambda taken: self.energy if taken else 0)
            yield recharge(battle, unit, regained, self.name)
