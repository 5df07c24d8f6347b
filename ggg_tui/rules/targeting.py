"""A Weapon in a unit's hands: its Range, cost and area, and whom it can reach."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from attrs import evolve, frozen

from ggg_tui.rules.armoury import Hook
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Field, Zone, between
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.orders import Dial, Order
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit


class Stance(Enum):
    MOVED = auto()
    HELD = auto()  # It could have Moved, and did not.
    FIXED = auto()  # It had no Move to give up.


class Reach(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"


@frozen
class Shape:
    """The Zones that an area Weapon covers: a square around where it is aimed."""

    radius: int
    spared: frozenset[Zone] = frozenset()

    def widened(self, by: int) -> Shape:
        return evolve(self, radius=self.radius + by)

    def zones(self, field: Field, origin: Zone, aim: Zone) -> tuple[Zone, ...]:
        return tuple(zone for zone in field.around(aim, self.radius) if zone not in self.spared)


class Use:
    """One Weapon, for one order, from where the unit stands after its Move."""

    def __init__(
        self, battle: Battle, unit: Unit, gear: Gear, order: Order, stance: Stance
    ) -> None:
        assert gear.weapon
        self.battle = battle
        self.unit = unit
        self.gear = gear
        self.weapon = weapon = gear.weapon
        self.order = order
        self.stance = stance
        self.own = battle.armoury.weapon_kit(gear)
        self.held = battle.kit(unit)

        self.reach = Reach(weapon.min_range, weapon.max_range)
        for ability in self.hooked(Ability.reach):
            self.reach = ability.reach(self, self.reach)
        self.energy = weapon.energy
        for ability in self.hooked(Ability.cost):
            self.energy = ability.cost(self, self.energy)
        self.shape: Shape | None = None
        for ability in self.hooked(Ability.shape):
            self.shape = ability.shape(self, self.shape)

    def hooked(self, hook: Hook) -> tuple[Ability, ...]:
        return self.own[hook] + self.held[hook]

    @property
    def energy_left(self) -> int:
        return self.battle.reactor(self.unit).energy

    @property
    def aim(self) -> Zone:
        return self.order.zone or self.battle[self.order.target].zone

    def dials(self) -> Iterator[Dial]:
        for ability in self.hooked(Ability.dials):
            yield from ability.dials(self)

    def zones(self) -> tuple[Zone, ...]:
        if self.shape is None:
            return (self.aim,)
        return self.shape.zones(self.battle.field, self.unit.zone, self.aim)

    def targets(self) -> list[Unit]:
        """Whom it tests against, nearest first. An area catches friend and foe, not its user."""
        if self.shape is None:
            return [self.battle[self.order.target]]
        zones, user = self.zones(), self.unit
        units = self.battle.state.units.values()
        caught = [u for u in units if u.zone in zones and u.exposed and u.id != user.id]
        return sorted(caught, key=lambda unit: user.zone.distance(unit.zone))

    def forbidden(self) -> str | None:
        for ability in self.hooked(Ability.forbids):
            if reason := ability.forbids(self):
                return reason
        return None

    def unaffordable(self) -> str | None:
        return f"needs {self.energy} Energy" if self.energy > self.energy_left else None

    def out_of_reach(self) -> str | None:
        """Why it cannot get at what it is aimed at."""
        distance = self.unit.zone.distance(self.aim)
        if distance > self.reach.most:
            return f"too far: Range {distance}"
        if distance < self.reach.least:
            return f"too close: Range {distance}"
        if self.shape is None and distance > 1:
            screen = screen_between(self.battle, self.unit, self.battle[self.order.target])
            return f"screened by {screen.id}" if screen else None
        return None


def screen_between(battle: Battle, shooter: Unit, target: Unit) -> Unit | None:
    """The enemy that stands in the line of fire, if one does (p. 97)."""
    line = between(shooter.zone, target.zone)
    for unit in battle.state.units.values():
        if unit.zone in line and unit.side is not shooter.side and unit.fighting and not unit.dock:
            flying = battle.has(shooter, Flag.AIRBORNE) or battle.has(target, Flag.AIRBORNE)
            return None if flying else unit
    return None
