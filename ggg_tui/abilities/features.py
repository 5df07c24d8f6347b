"""Features, for players and for enemies (pp. 73, 122)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.blows import Blow
from ggg_tui.rules.cores import has_pilot, hurt_pilot, leave, plot_armor_left
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Fate, Unit


class BaseUnit(Ability, name="Base Unit"):
    flags = frozenset({Flag.BASE})


class Biological(Ability, name="Biological"):
    flags = frozenset({Flag.PILOTLESS})
    threshold: int
    energy: int
    penetration: int

    def turn_begins(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.threshold, self.energy)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.energy:
            yield self.gives(Stat.ADVANTAGE)
            yield self.gives(Stat.PENETRATION, self.penetration)


class Cryptid(Ability, name="Cryptid"):
    step: int

    def dealt(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        if blow.bearer.side is not unit.side:
            yield from self._assail(battle, blow.bearer, blow)

    def damaged(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        yield from self._assail(battle, unit, blow)

    def _assail(self, battle: Battle, victim: Unit, blow: Blow) -> Flow[None]:
        if victim.fate is not None or victim.sheet.pilot is None or not has_pilot(victim):
            return
        missed_by = blow.dealt - (yield from systems_test(battle, victim, self.name, blow.dealt))
        if missed_by <= 0:
            return
        if plot_armor_left(victim) == 0:
            leave(battle, victim, Fate.DISABLED, blow.source)
            return
        layer = victim.sheet.pilot.willpower
        layers = 1 + missed_by // self.step
        hurt_pilot(battle, victim, layers * layer - victim.injury % layer, self.name)
