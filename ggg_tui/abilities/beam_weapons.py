"""The special rules of the named Beam Weapons (p. 77)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from ggg_tui.abilities.charging import Charging
from ggg_tui.abilities.hindering import Hindering
from ggg_tui.abilities.keywords import Overheating
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.consequence_kinds import Consequence, When
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.orders import AIM
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Column, Ring, Shape, Square
from ggg_tui.rules.state import Patch, Unit
from ggg_tui.rules.stated import of_turn_end
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Reach, Use


class Lingering(Ability):
    """An area Weapon that puts rules on its Zones until its user's next Turn."""

    zone_rules: ClassVar[tuple[str, ...]]

    def _patches(self, user: Unit, zones: tuple[Zone, ...]) -> tuple[Patch, ...]:
        return tuple(Patch(name, zones, user.turn_owner) for name in self.zone_rules)

    def on_attack_end(self, volley: Volley) -> None:
        volley.battle.state.patches += self._patches(volley.attacker, volley.zones)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield from super().foresee_attack(use, forecasts)
        battle, user, zones = use.battle, use.unit, use.zones()
        after = Battle(battle.setup, battle.rulebook, battle.state.with_units(battle.state.units))
        after.state.patches += self._patches(user, zones)
        for unit in (user, *[other for other in battle.present if other.id != user.id]):
            if unit.zone in zones:
                when = When.TURN_END if unit is user else When.LATER
                already = of_turn_end(battle, unit)
                later = of_turn_end(after, unit.copy())  # The unit itself keeps its kit's memo.
                added = (each for each in later if each not in already)
                yield from (each._replace(when=when) for each in added)


class Incinerator(Lingering, name="Incinerator"):
    zone_rules = (Terrain.EXTREME,)


class Disrupted(Ability, name="Disrupted"):
    factor: int

    def modify_energy_price(self, energy: int) -> int:
        return energy * self.factor

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(price=pace.price * self.factor)


class DisruptorCannon(Lingering, Hindering, name="Disruptor Cannon"):
    inflicts = (Disrupted.name,)
    zone_rules = (Disrupted.name,)
    needs_hit = False


class ChargeCannon(Overheating, name="Charge Cannon"):
    energy: int
    radius: int

    def _charged(self, use: Use) -> bool:
        return use.order.action != AIM and has_aimed(use)

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return energy + self.energy if self._charged(use) else energy

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape | None:
        return Square(self.radius) if self._charged(use) else shape

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if self._charged(attack.use):
            yield from super().attacking(attack)
            yield self.gives(Stat.ACCURACY, half(attack.battle.state.tension))

    def on_attack_end(self, volley: Volley) -> Flow[None]:
        if volley.strikes and volley.strikes[0].numbers.backfire_on_even:
            yield from super().on_attack_end(volley)


class GigaBlaster(Charging, name="Giga Blaster"):
    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Column()


class GroundZero(Ability, name="Ground Zero"):
    """A ring that reaches the Zone aimed at, and spends the Energy which that needs."""

    def _spare_energy(self, use: Use) -> int:
        return max(0, use.energy_left - use.weapon.energy)

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        return Reach(0, reach.most + self._spare_energy(use))

    def _free_radius(self, use: Use) -> int:
        return max(1, use.reach.most - self._spare_energy(use))

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        distance = min(use.unit.zone.distance(use.aim), use.reach.most)
        return energy + max(0, distance - self._free_radius(use))

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ring(max(self._free_radius(use), use.unit.zone.distance(use.aim)))


class LuxCannon(Ability, name="Lux Cannon"):
    flags = frozenset({Flag.NO_ROLL, Flag.ALL_ENERGY})

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return max(1, use.energy_left)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FIXED_DIE)
        yield self.gives(Stat.ACCURACY, attack.use.energy)
