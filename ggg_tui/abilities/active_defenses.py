"""Evasive Systems and Defensive Barriers (pp. 66, 67)."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.amendments import amendment, if_it_matters, tested_amendment
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Strike
from ggg_tui.rules.damage import restore
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.state import Unit


class ActiveDefense(Ability):
    energy: int
    slot: str

    def answers(self, strike: Strike) -> bool:
        raise NotImplementedError

    def modifier(self) -> Modifier:
        raise NotImplementedError

    def option(self, unit: Unit, strike: Strike) -> Option:
        return amendment(self, unit, strike, Purpose.ACTIVE_DEFENSE, self.modifier())

    def on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is unit and self.answers(strike):
            option = evolve(self.option(unit, strike), energy=self.energy, slot=self.slot)
            yield from if_it_matters(option, strike)

    def of_chosen_type(self, strike: Strike) -> bool:
        return strike.use.weapon.type == self.gear.choice


class EvasiveSystem(ActiveDefense):
    slot = "Evasive System"

    def answers(self, strike: Strike) -> bool:
        return not strike.numbers.no_evasive


class ECS(EvasiveSystem, name="ECS"):
    def answers(self, strike: Strike) -> bool:
        return super().answers(strike) and not strike.from_area

    def option(self, unit: Unit, strike: Strike) -> Option:
        def evasion(result: int) -> Modifier:
            return self.gives(Stat.EVASION_BONUS, result)

        return tested_amendment(self, unit, strike, Purpose.ACTIVE_DEFENSE, evasion)


class TrackingSystem(ECS, name="Tracking System"):
    def answers(self, strike: Strike) -> bool:
        return super().answers(strike) and self.of_chosen_type(strike)


class LearningComputer(EvasiveSystem, name="Learning Computer"):
    def modifier(self) -> Modifier:
        return self.gives(Stat.NO_TENSION)


class ReactiveBooster(EvasiveSystem, name="Reactive Booster"):
    evasion: int

    def answers(self, strike: Strike) -> bool:
        return super().answers(strike) and self.of_chosen_type(strike)

    def modifier(self) -> Modifier:
        return self.gives(Stat.EVASION_BONUS, self.evasion)


class Barrier(ActiveDefense):
    slot = "Defensive Barrier"

    def answers(self, strike: Strike) -> bool:
        return not strike.numbers.no_barrier


class FrictionField(Barrier, name="Friction Field"):
    def modifier(self) -> Modifier:
        return self.gives(Stat.BARRIER_HALVES_SURPLUS)


class GravagneField(Barrier, name="Gravagne Field"):
    armor: int

    def modifier(self) -> Modifier:
        return self.gives(Stat.BARRIER_ARMOR, self.armor)


class OscillatingArmor(GravagneField, name="Oscillating Armor"):
    def answers(self, strike: Strike) -> bool:
        return super().answers(strike) and not self.of_chosen_type(strike)


class CustomBarrier(GravagneField, name="Custom Barrier"):
    def answers(self, strike: Strike) -> bool:
        return super().answers(strike) and self.of_chosen_type(strike)

    def option(self, unit: Unit, strike: Strike) -> Option:
        def refund() -> None:
            if not strike.damage:
                restore(strike.battle, unit, self.name, energy=self.energy)

        def raise_it() -> None:
            strike.add(self.modifier())
            strike.afterwards.append(refund)

        return evolve(super().option(unit, strike), run=raise_it)
