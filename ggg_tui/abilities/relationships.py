"""Bonds and feuds between the pilots of a Season. A House rule."""

from collections.abc import Iterator, Sequence

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Fate, Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.targeting import Use

SECOND_STEP, LAST_STEP = 2, 3


class Relationship(Ability):
    """All of a pilot's bonds, or all of their feuds. `gear.numbers` has each step, by unit id."""

    situational = True
    range: int
    accuracy: int
    penetration: int

    def others(self, battle: Battle) -> Iterator[tuple[Unit, int]]:
        """Each other pilot's Gear with its step, the highest first."""
        for key, step in sorted(self.gear.numbers, key=lambda each: -each[1]):
            if other := battle.state.units.get(key):
                yield other, step

    def nearby(self, battle: Battle, unit: Unit, zone: Zone) -> tuple[Unit, int] | None:
        """The first of `others` that would be within Range of the unit, were it in this Zone."""
        for other, step in self.others(battle):
            if other.on_field and other.id != unit.id and other.zone.distance(zone) <= self.range:
                return other, step
        return None

    def _with(self, other: Unit, stat: Stat, amount: int) -> Modifier:
        return Modifier(f"{self.name} with {other.id}", stat, amount)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"{self.name}: " + ", ".join(f"{key} {step}" for key, step in self.gear.numbers)


class Bond(Relationship, name="Bond"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        battle, unit = attack.battle, attack.attacker
        if near := self.nearby(battle, unit, unit.zone):
            other, step = near
            yield self._with(other, Stat.ACCURACY, self.accuracy)
            if step >= SECOND_STEP:
                yield self._with(other, Stat.PENETRATION, self.penetration)
        for other, step in self.others(battle):
            if step >= LAST_STEP and other.fate is Fate.DESTROYED:
                yield self._with(other, Stat.ADVANTAGE, 1)
                break


class Feud(Relationship, name="Feud"):
    genre: int
    damaged = Counts[Unit]()

    def contested(self, battle: Battle, enemy: Unit) -> tuple[Unit, int] | None:
        """The first of `others` that has damaged this enemy."""
        damaged = self.damaged.of(enemy)
        return next((each for each in self.others(battle) if damaged.get(each[0])), None)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        battle, unit = attack.battle, attack.attacker
        if near := self.nearby(battle, unit, unit.zone):
            yield self._with(near[0], Stat.ACCURACY, -self.accuracy * near[1])
        if first := self.contested(battle, attack.target):
            yield self._with(first[0], Stat.PENETRATION, self.penetration * first[1])

    def _pays_for(self, battle: Battle, unit: Unit, enemy: Unit) -> bool:
        first = self.contested(battle, enemy)
        return first is not None and first[1] >= SECOND_STEP and not self.times_used.get(unit)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            if each.destroy and self._pays_for(use.battle, use.unit, each.attack.target):
                words = f"gains {self.genre} Genre Point"
                yield SideEffect(use.unit.id, self.name, words, each.destroy)

    def on_damage_dealt(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        enemy = blow.bearer
        if enemy.side is unit.side:
            return
        self.damaged.of(enemy).set(unit, 1)
        if not enemy.left and self._pays_for(battle, unit, enemy):
            self.times_used.add(unit)
            unit.genre += self.genre
            self.announce(battle, unit)
