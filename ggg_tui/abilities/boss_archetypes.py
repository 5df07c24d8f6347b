"""Boss Archetypes (pp. 118, 119): asleep in the first Level, and stronger in each after it."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Unit


def at_level(unit: Unit, values: tuple[int, ...]) -> int:
    """Pick from the numbers for Levels 2, 3 and 4."""
    return (0, *values)[unit.level - 1]


class Bloodlust(Ability, name="Bloodlust"):
    advantages: tuple[int, ...]
    penetration: tuple[int, ...]

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        boss = attack.attacker
        if attack.duelling and boss.level > 1:
            yield self.gives(Stat.ADVANTAGE, at_level(boss, self.advantages))
            yield self.gives(Stat.PENETRATION, at_level(boss, self.penetration))
