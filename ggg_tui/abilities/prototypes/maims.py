"""The Prototypes of the Maims line. They count lost Levels, so they work on Bosses too."""

from collections.abc import Iterator

from ggg_tui.abilities.prototypes.triggers import (
    AfterLosingLevel,
    AfterTakingLevel,
    TriggeredEffect,
)
from ggg_tui.abilities.statuses import Burning
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Unit


class SurgeonsScope(Ability, name="Surgeon's Scope"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile:
            yield self.gives(Stat.MADE_EVEN)


class ShrapnelRounds(AfterTakingLevel, name="Shrapnel Rounds"):
    damage: int
    range: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        target = attack.target
        for foe in attack.battle.enemies(attack.attacker):
            if (
                foe.fighting
                and foe.id != target.id
                and foe.zone.distance(target.zone) <= self.range
            ):
                yield TriggeredEffect(foe, damage=self.damage)


class FuelCutter(AfterTakingLevel, name="Fuel Cutter"):
    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if not attack.target.effect(Burning.name):
            yield TriggeredEffect(attack.target, status=Burning.name)


class ScavengerArms(AfterTakingLevel, name="Scavenger Arms"):
    threshold: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(attack.attacker, threshold=self.threshold)


class WoundTracker(Ability, name="Wound Tracker"):
    situational = True
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile and attack.target.levels_lost:
            yield self.gives(Stat.PENETRATION, self.penetration * attack.target.levels_lost)


class ShearPins(Ability, name="Shear Pins"):
    situational = True
    damage: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.hostile:
            near = max(0, attack.target.left_in_level - self.damage)
            yield self.gives(Stat.ADDED, self.damage, near)


class BlowoutPanels(AfterLosingLevel, name="Blowout Panels"):
    shields: int
    energy: int

    def _effects(self, battle: Battle, unit: Unit, foe: Unit) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(unit, shields=self.shields, energy=self.energy)
