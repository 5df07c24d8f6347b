"""Circumstances that an operation puts on an enemy, to make slow play costly."""

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Count
from ggg_tui.rules.damage import restore
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow


class MookScreen(Ability, name="Mook Screen"):
    energy: int

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if unit.fate is not None and blow.source and blow.source.side is not unit.side:
            restore(battle, blow.source, self.name, energy=self.energy)


class RecoveringEnemy(Ability, name="Recovering Enemy"):
    attacked = Count(label="")  # The attacks on it since its Turn began.

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        # A miss counts as an attack too.
        if blow.source and blow.source.side is not unit.side:
            self.attacked.add(unit)

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        if not self.attacked.get(unit):
            restore(battle, unit, self.name, int(self.gear.choice))
        self.attacked.clear(unit)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if unit.damage and not self.attacked.get(unit):
            yield f"Mends {self.gear.choice} unless attacked"


class LimitedOpenings(Ability, name="Limited Openings"):
    halvings: int

    def _rounds_until_open(self, battle: Battle) -> int:
        return -max(1, battle.state.round) % int(self.gear.choice)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if self._rounds_until_open(attack.battle):
            yield self.gives(Stat.HALVED, self.halvings)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        wait = self._rounds_until_open(battle)
        opens = max(1, battle.state.round) + wait
        yield f"Guarded until Round {opens}" if wait else "OPEN this Round"
