"""Evasive Systems and Defensive Barriers (pp. 66, 67)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from ggg_tui.abilities.modifier_options import (
    if_damage_changes,
    modifier_option,
    outlook_with,
)
from ggg_tui.common.caches import battle_cache, local_cache
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.targeting import Use


class ActiveDefense(Ability):
    """A defense that its unit may pay Energy for once an attack has hit."""

    energy: int
    blocked_by: ClassVar[Flag]
    ignored_by: ClassVar[Stat]
    only_for_itself = True
    rolls_systems = False  # Whether its size is the result of a Systems Test.

    def works_against(self, use: Use) -> bool:
        return True

    def modifier(self, result: int = 0) -> Modifier:
        """What it adds to the attack. `result` is its Systems Test, if it makes one."""
        raise NotImplementedError

    def option(self, unit: Unit, strike: Strike) -> Option:
        battle = strike.battle
        if not self.rolls_systems:
            return modifier_option(self, unit, strike, Purpose.ACTIVE_DEFENSE, self.modifier())

        by_result = local_cache(outlook_with(strike, self.modifier))

        def run() -> Flow[None]:
            result = yield from systems_test(battle, unit, self.name, outlook=by_result)
            strike.add(self.modifier(result))

        @local_cache
        def outlook() -> Outlook:
            bearer, systems = strike.bearer.id, battle.systems(unit)
            spreads = [by_result(die + systems)[bearer] for die in range(1, D10 + 1)]
            return {bearer: Spread.mix(spreads)}

        option = modifier_option(self, unit, strike, Purpose.ACTIVE_DEFENSE)
        option.run, option.outlook = run, outlook
        return option

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is not unit or battle.has(unit, self.blocked_by):
            return
        if self.works_against(strike.use) and not getattr(strike.numbers, self.ignored_by):
            option = self.option(unit, strike)
            option.energy, option.slot = self.energy, self.slot
            yield from if_damage_changes(option, strike)

    def active_defense_gamble(self, attack: Attack) -> Gamble | None:
        battle, unit = attack.battle, attack.target
        if battle.has(unit, self.blocked_by) or not self.works_against(attack.use):
            return None
        if battle.price(unit, self.energy) > battle.energy_source(unit).energy:
            return None
        if any(modifier.stat is self.ignored_by for modifier in attack.offense()):
            return None
        return self._gamble(battle.systems(unit) if self.rolls_systems else 0)

    @battle_cache(256)
    def _gamble(self, systems: int) -> Gamble:
        results = range(1 + systems, D10 + 1 + systems) if self.rolls_systems else [0]
        return Gamble(self.name, tuple(Face(modifiers=(self.modifier(n),)) for n in results))

    def of_chosen_type(self, use: Use) -> bool:
        return use.weapon.type == self.gear.choice


class EvasiveSystem(ActiveDefense):
    slot = "Evasive System"
    blocked_by, ignored_by = Flag.NO_EVASIVE, Stat.NO_EVASIVE


class ECS(EvasiveSystem, name="ECS"):
    rolls_systems = True

    def works_against(self, use: Use) -> bool:
        return use.shape is None

    def modifier(self, result: int = 0) -> Modifier:
        return self.gives(Stat.EVASION_BONUS, result)


class TrackingSystem(ECS, name="Tracking System"):
    def works_against(self, use: Use) -> bool:
        return super().works_against(use) and self.of_chosen_type(use)


class LearningComputer(EvasiveSystem, name="Learning Computer"):
    def modifier(self, result: int = 0) -> Modifier:
        return self.gives(Stat.NO_TENSION)


class ReactiveBooster(EvasiveSystem, name="Reactive Booster"):
    evasion: int

    def works_against(self, use: Use) -> bool:
        return self.of_chosen_type(use)

    def modifier(self, result: int = 0) -> Modifier:
        return self.gives(Stat.EVASION_BONUS, self.evasion)


class Barrier(ActiveDefense):
    slot = "Defensive Barrier"
    blocked_by, ignored_by = Flag.NO_BARRIER, Stat.NO_BARRIER


class FrictionField(Barrier, name="Friction Field"):
    def modifier(self, result: int = 0) -> Modifier:
        return self.gives(Stat.BARRIER_HALVES_SURPLUS)


class GravagneField(Barrier, name="Gravagne Field"):
    armor: int

    def modifier(self, result: int = 0) -> Modifier:
        return self.gives(Stat.BARRIER_ARMOR, self.armor)


class OscillatingArmor(GravagneField, name="Oscillating Armor"):
    def works_against(self, use: Use) -> bool:
        return not self.of_chosen_type(use)


class CustomBarrier(GravagneField, name="Custom Barrier"):
    def works_against(self, use: Use) -> bool:
        return self.of_chosen_type(use)

    def option(self, unit: Unit, strike: Strike) -> Option:
        paid = strike.battle.price(unit, self.energy)

        def refund() -> None:
            if not strike.damage:
                restore(strike.battle, unit, self.name, energy=paid)

        def activate() -> None:
            strike.add(self.modifier())
            strike.afterwards.append(refund)

        option = super().option(unit, strike)
        option.run = activate
        return option
