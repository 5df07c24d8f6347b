"""The Powers of the eight Packages (pp. 47-50)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.abilities.powers import NextAttack, NextAttackPower, Power, SetupPower
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Blow, Strike
from ggg_tui.rules.damage import restore
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Reach, Use


class ImpregnableDefense(Power, name="Impregnable Defense"):
    purpose = Purpose.DEFENCE

    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is unit:
            yield from self.amend(unit, strike, self.gives(Stat.SURPLUS_HALVED))


class BelieveInMyself(Power, name="Believe in Myself"):
    purpose = Purpose.RECOVERY

    def _dent(self, unit: Unit) -> int:
        return unit.level_size - unit.left_in_level

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        option = self.offer(unit, lambda: restore(battle, unit, self.name, self._dent(unit)))
        option.barred = None if self._dent(unit) else "Level is full"
        yield option

    def on_blow(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        if blow.bearer is unit and self._dent(unit):
            for option in self.on_turn(battle, unit):
                option.outlook = lambda: {unit.id: certain(blow.damage - self._dent(unit))}
                yield option


class VariableRange(SetupPower, name="Variable Range"):
    pass


class RangesOpened(Condition, name="Variable Range"):
    range: tuple[int, int]

    def reach(self, use: Use, reach: Reach) -> Reach:
        weapon = use.weapon
        if weapon.min_range == weapon.max_range:
            return reach
        # As a difference, so that it and Artillery Mode add up in either order.
        return Reach(self.range[0], reach.most + self.range[1] - weapon.max_range)


class Pierce(Power, name="Pierce"):
    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.attacker is unit and strike.target.side is not unit.side:
            modifiers = self.gives(Stat.ARMOR_HALVED), self.gives(Stat.NO_BARRIER)
            yield from self.amend(unit, strike, *modifiers)


class TargetLock(NextAttackPower, name="Target Lock"):
    pass


class TargetLocked(NextAttack, name="Target Lock"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.SURE_HIT)
        yield self.gives(Stat.NO_EVASIVE)
        yield self.gives(Stat.PENETRATION, attack.battle.state.tension)


class CoolUnderPressure(SetupPower, name="Cool Under Pressure"):
    purpose = Purpose.DEFENCE


class KeepingCool(Condition, name="Cool Under Pressure"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)
        yield self.gives(Stat.NO_TENSION)


class TheWeakestLink(SetupPower, name="The Weakest Link"):
    def recipients(self, battle: Battle, unit: Unit) -> list[Unit]:
        return battle.enemies(unit)


class Weakened(Condition, name="The Weakest Link"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ARMOR_HALVED)
