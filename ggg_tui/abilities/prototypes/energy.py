"""The Prototypes of the Energy line, which pay for hoarding it or for spending it all."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities.statuses import Shields, set_shields, shields
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, recharge
from ggg_tui.rules.damage import restore
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import Spread, certain
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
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


class Lamprey(Ability, name="Lamprey"):
    energy: int

    def _feeds_on(self, attack: Attack) -> bool:
        return attack.target.side is not attack.attacker.side and not attack.target.owner

    def on_strike_resolved(self, strike: Strike) -> None:
        target = strike.target
        took_a_level = strike.lost and (target.level > strike.level or not target.left)
        if took_a_level and self._feeds_on(strike.attack):
            restore(strike.battle, strike.attacker, self.name, energy=self.energy)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        paid = evolve(use.unit, energy=use.unit.energy - use.energy)
        for each in forecasts:
            if self._feeds_on(each.attack):
                chance = each.odds.damage.at_least(each.target.left_in_level)
                regained = certain(self.energy).with_chance(chance)
                yield recharge(use.battle, paid, regained, self.name)


class StaticHalo(Ability, name="Static Halo"):
    most: int

    def on_attack_end(self, volley: Volley) -> None:
        unit = volley.attacker
        if volley.use.energy and unit.fate is None:
            self.announce(volley.battle, unit)
            set_shields(volley.battle, unit, shields(unit) + min(self.most, volley.use.energy))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if gained := min(self.most, use.energy):
            yield SideEffect(use.unit.id, self.name, f"gains {gained} {Shields.name}")


class OpenThrottle(Ability, name="Open Throttle"):
    most: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.energy:
            yield self.gives(Stat.PENETRATION, min(self.most, attack.use.energy))


class LightningRod(Ability, name="Lightning Rod"):
    energy: int

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if blow.strike and blow.strike.attacker.side is not unit.side:
            restore(battle, unit, self.name, energy=self.energy)

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        if attack and attack.attacker.side is not unit.side:
            regained = damage.mapped(lambda taken: self.energy if taken else 0)
            yield recharge(battle, unit, regained, self.name)
