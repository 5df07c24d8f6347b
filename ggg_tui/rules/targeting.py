"""A Weapon in a unit's hands: its Range, cost and area, and whom it can reach."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Concatenate, NamedTuple

from ggg_tui.common.caches import cached_property, process_cache
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone, between
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import SUPPRESS, Dial, Order
from ggg_tui.rules.rulebook import Hook, Kit, P, T
from ggg_tui.rules.setup import Side
from ggg_tui.rules.shapes import Shape
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Body, Unit

_UNTARGETABLE = Flag.UNTARGETABLE  # Looking up an enum's member is slow.


class Stance(Enum):
    """Whether a unit Moved before its attack."""

    MOVED = auto()
    HELD = auto()  # It could have Moved, and did not.
    FIXED = auto()  # It had no Move to give up.


class Reach(NamedTuple):
    """A Weapon's least and greatest Range."""

    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"


_reach = process_cache(256)(Reach)  # Finding one is quicker than making it.


class Use:
    """One Weapon, for one order, from where the unit stands after its Move."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        gear: Gear,
        order: Order,
        stance: Stance,
        move_energy: int = 0,
    ) -> None:
        self.unit_kit = kit = battle.kit(unit)
        for ability in kit[Ability.modify_weapon]:
            gear = ability.modify_weapon(unit, gear, order)
        assert gear.weapon
        self.battle = battle
        self.unit = unit
        self.gear = gear
        self.weapon = weapon = gear.weapon
        self.order = order
        self.stance = stance
        self.move_energy = move_energy
        self.second: Gear | None = None  # Another Weapon whose abilities the attack has too.
        for ability in kit[Ability.second_weapon]:
            self.second = ability.second_weapon(self)
        self.weapon_kit = battle.rulebook.weapon_kit(gear, self.second)

        self.reach = _reach(weapon.min_range, weapon.max_range)
        for ability in self.with_hook(Ability.modify_reach):
            self.reach = ability.modify_reach(self, self.reach)
        self.energy = weapon.energy
        for ability in self.with_hook(Ability.modify_weapon_cost):
            self.energy = ability.modify_weapon_cost(self, self.energy)
        repriced = self.energy and kit[Ability.modify_energy_price]
        if repriced and Flag.ALL_ENERGY not in self.weapon_kit.flags:
            self.energy = battle.price(unit, self.energy)
        if not self.with_hook(Ability.modify_shape):
            self.shape = None  # The usual case, and quicker than the property.

    @cached_property
    def shape(self) -> Shape | None:
        """The Weapon's area, if any. It may depend on every unit, and is often not needed."""
        shape = None
        for ability in self.with_hook(Ability.modify_shape):
            shape = ability.modify_shape(self, shape)
        return shape

    def with_hook(self, hook: Hook) -> tuple[Ability, ...]:
        """The abilities that override a hook: the Weapon's, and then the unit's."""
        return self.weapon_kit[hook] + self.unit_kit[hook]

    def call(
        self, hook: Callable[Concatenate[Ability, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]:
        """The result of a hook for each ability that has it, the Weapon's first."""
        for ability in self.with_hook(hook):
            yield getattr(ability, hook.__name__)(*args, **kwargs)

    @property
    def energy_left(self) -> int:
        source = self.battle.energy_source(self.unit)
        # Before its Move is made, a piece is a copy, and its owner has not paid for that Move.
        unpaid = source is not self.unit and self.unit is not self.battle[self.unit.id]
        return source.energy - self.move_energy if unpaid else source.energy

    @property
    def aim(self) -> Zone:
        return self.order.zone or self.battle[self.order.target].zone

    @property
    def silenced(self) -> Side | None:
        return self.unit.side.other if Flag.NO_REACTIONS in self.weapon_kit.flags else None

    def dials(self) -> Iterator[Dial]:
        for ability in self.with_hook(Ability.weapon_dials):
            yield from ability.weapon_dials(self)

    def zones(self) -> tuple[Zone, ...]:
        if self.shape is None:
            return (self.aim,)
        return self.shape.zones(self.battle.field, self.unit.zone, self.aim)

    def targets(self) -> list[Unit]:
        """The units attacked, nearest first. An area includes Allies, and usually not its user."""
        battle, user = self.battle, self.unit
        if self.shape is None:
            caught = [battle[self.order.target]]
        else:
            zones = self.zones()
            # A Remote is its owner's own Weapon, so both count as the user.
            users = (user.id, user.owner if user.body is Body.REMOTE else "")
            units = [
                u for u in battle.state.units.values() if u.zone in zones and u.id not in users
            ]
            if self.shape.catches_user and user.zone in zones:
                units.append(user)
            caught = [unit for unit in units if can_be_attacked(battle, unit)]
            if self.order.action == SUPPRESS:  # It never hurts an Ally in a Duel (p. 98).
                caught = [u for u in caught if u.side is not user.side or not u.duel or u is user]
            caught.sort(key=lambda unit: user.zone.distance(unit.zone))
        for ability in self.with_hook(Ability.modify_targets):
            caught = ability.modify_targets(self, caught)
        return caught

    def forbidden(self) -> str | None:
        for ability in self.with_hook(Ability.why_not_attack):
            if reason := ability.why_not_attack(self):
                return reason
        return None

    def unaffordable(self) -> str | None:
        return f"needs {self.energy} Energy" if self.energy > self.energy_left else None

    def out_of_reach(self) -> str | None:
        """Why the Weapon cannot reach what it is aimed at: Range, or a screen."""
        distance = self.unit.zone.distance(self.aim)
        if distance > self.reach.most:
            return f"too far: Range {distance}"
        if distance < self.reach.least:
            return f"too close: Range {distance}"
        if distance > 1 and self.shape is None:
            screen = screen_between(self.battle, self.unit, self.battle[self.order.target])
            return f"screened by {screen.id}" if screen else None
        return None


def weapon_refusal(battle: Battle, unit: Unit, gear: Gear) -> str | None:
    for ability in battle.rulebook.weapon_kit(gear)[Ability.why_not_weapon]:
        if reason := ability.why_not_weapon(battle, unit, gear):
            return reason
    return None


def buys_range(weapon: Kit) -> bool:
    """Whether Energy buys a Weapon more Range: one of its abilities sets both."""
    return any(each in weapon[Ability.modify_weapon_cost] for each in weapon[Ability.modify_reach])


def can_be_attacked(battle: Battle, unit: Unit) -> bool:
    return unit.on_field and not (unit.effects and _UNTARGETABLE in battle.kit(unit).flags)


def screen_between(battle: Battle, shooter: Unit, target: Unit) -> Unit | None:
    """The enemy that stands in the line of fire, if one does (p. 97)."""
    line = between(shooter.zone, target.zone)
    for unit in battle.state.units.values():
        if unit.zone in line and unit.side is not shooter.side and unit.fighting and not unit.dock:
            flying = battle.has(shooter, Flag.AIRBORNE) or battle.has(target, Flag.AIRBORNE)
            return None if flying or battle.has(shooter, Flag.IGNORES_SCREENS) else unit
    return None
