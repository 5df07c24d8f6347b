"""The special rules of the named Beam Weapons (p. 77)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from ggg_tui.abilities.charging import Charging
from ggg_tui.abilities.keywords import Overheating
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.orders import AIM
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Column, Ring, Shape, Square
from ggg_tui.rules.state import Patch, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Reach, Use


class Lingering(Ability):
    """Leaves rules on its area until its user's next Turn."""

    leaves: ClassVar[tuple[str, ...]]

    def on_attack_end(self, volley: Volley) -> None:
        clock = volley.attacker.master
        volley.battle.state.patches += tuple(
            Patch(name, volley.zones, clock) for name in self.leaves
        )


class Incinerator(Lingering, name="Incinerator"):
    flags = frozenset({Flag.IGNITES})
    leaves = (Terrain.EXTREME,)


class Disrupted(Ability, name="Disrupted"):
    factor: int

    def modify_energy_price(self, energy: int) -> int:
        return energy * self.factor

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(price=pace.price * self.factor)


class DisruptorCannon(Lingering, name="Disruptor Cannon"):
    flags = frozenset({Flag.HAMPERS})
    leaves = (Disrupted.name,)


class ChargeCannon(Overheating, name="Charge Cannon"):
    energy: int
    radius: int

    def _charged(self, use: Use) -> bool:
        return use.order.action != AIM and has_aimed(use)

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return energy + self.energy * self._charged(use)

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
    """Its radius is the distance to where it is aimed, and it spends what that calls for."""

    flags = frozenset({Flag.STRETCHES})

    def _bought(self, use: Use) -> int:
        return max(0, use.energy_left - use.weapon.energy)

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        return Reach(0, reach.most + self._bought(use))

    def _free(self, use: Use) -> int:
        return max(1, use.reach.most - self._bought(use))

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        distance = min(use.unit.zone.distance(use.aim), use.reach.most)
        return energy + max(0, distance - self._free(use))

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ring(max(self._free(use), use.unit.zone.distance(use.aim)))


class LuxCannon(Ability, name="Lux Cannon"):
    flags = frozenset({Flag.NO_ROLL, Flag.DRAINS})

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return max(1, use.energy_left)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FIXED_DIE)
        yield self.gives(Stat.ACCURACY, attack.use.energy)
