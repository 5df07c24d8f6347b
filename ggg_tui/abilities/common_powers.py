"""Powers that any pilot may take (p. 46)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.abilities.amendments import best_defence
from ggg_tui.abilities.powers import NextAttack, NextAttackPower, Power
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Strike
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.windows import Declaration


class CounterIntelligence(Power, name="Counter Intelligence"):
    purpose = Purpose.COUNTER
    once_an_operation = True

    def on_power(self, battle: Battle, unit: Unit, power: Declaration) -> Iterator[Option]:
        def cancel() -> None:
            power.cancelled = True

        if power.option.unit.side is not unit.side:
            option = self.offer(unit, cancel, power.option.name)
            option.outlook = lambda: power.otherwise
            yield option


class ReadyForAnotherGo(Power, name="Ready for Another Go"):
    purpose = Purpose.RECOVERY
    sides: int

    def on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def recharge() -> Flow[None]:
            energy = yield from roll_die(battle, unit, self.name, self.sides)
            restore(battle, unit, self.name, energy=energy)

        option = self.offer(unit, recharge)
        option.barred = "Energy is full" if unit.energy == unit.sheet.attributes.energy else None
        yield option

    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        """With an empty tank, it can pay for an Active Defense."""
        if strike.target is unit and unit.energy == 0:
            others = (each for each in battle.kit(unit)[Ability.on_hit] if each is not self)
            defence = best_defence(others, unit, strike)
            if defence and defence.slot not in strike.slots:
                for option in self.on_turn(battle, unit):
                    option.outlook = defence.outlook
                    yield option


class SignatureWeapon(NextAttackPower, name="Signature Weapon"):
    once_an_operation = True


class SignatureStrike(NextAttack, name="Signature Weapon"):
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if self.applies(attack.use.gear.name):
            yield self.gives(Stat.ADVANTAGE)
            yield self.gives(Stat.PENETRATION, self.penetration)
