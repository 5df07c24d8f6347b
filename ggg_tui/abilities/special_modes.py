"""Special Modes (p. 69): switched on once an Operation, and off in any later Beginning Phase."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import drain
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.hooks import Ability, Condition, Flag
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.targeting import Reach, Use


class Switch(Ability):
    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        now = battle.state.round
        running = unit.effect(self.name)
        if running is None:
            mode = Effect(self.name, amount=now)
            yield Option(
                unit, self.name, Purpose.MODE, lambda: unit.gain(mode), "on", once=self.name
            )
        else:
            fresh = "switched on this Turn" if running.amount == now else None
            yield Option(
                unit, self.name, Purpose.MODE, lambda: unit.lose(running), "off", barred=fresh
            )


class SpecialMode(Condition):
    """What a mode does while it is on. Naming one also gives its Upgrade the switch."""

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__(name)
        type(f"{cls.__name__}Switch", (Switch,), {}, name=name)

    def lapsed(self, battle: Battle, unit: Unit) -> bool:
        return all(gear.name != self.name for gear in battle.kit(unit).gear)


class OverBooster(SpecialMode, name="Over-Booster"):
    def pace(self, pace: Pace) -> Pace:
        return pace._replace(bought=pace.bought + 1)


class ArtilleryMode(SpecialMode, name="Artillery Mode"):
    def pace(self, pace: Pace) -> Pace:
        return pace._replace(usual=0)

    def reach(self, use: Use, reach: Reach) -> Reach:
        if use.weapon.type == Melee.name:
            return reach
        return Reach(reach.least, reach.most + half(use.weapon.max_range))


class AntiGravity(SpecialMode, name="Anti-Gravity"):
    flags = frozenset({Flag.AIRBORNE})

    def ground(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule not in tuple(Terrain))


class ThreeTimesFaster(SpecialMode, name="Three Times Faster"):
    energy: int

    def pace(self, pace: Pace) -> Pace:
        return pace._replace(extra=pace.extra + 1)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)

    def turn_ends(self, battle: Battle, unit: Unit) -> None:
        starved = unit.energy < self.energy
        drain(battle, unit, self.name, self.energy)
        if starved:
            self.end(battle, unit)
