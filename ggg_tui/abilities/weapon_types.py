"""What each of the four Weapon types is good at (p. 74)."""

from collections.abc import Iterator

from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.targeting import Stance


class Ballistic(Ability, name="Ballistic"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.stance is Stance.HELD:
            yield self.gives(Stat.ADVANTAGE)


class Beam(Ability, name="Beam"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FULL_SURPLUS)


class Melee(Ability, name="Melee"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.duelling:
            yield self.gives(Stat.ADVANTAGE)


class Missile(Ability, name="Missile"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if 1 <= attack.range <= half(attack.use.reach.most):
            yield self.gives(Stat.ADVANTAGE)


WEAPON_TYPES = (Melee.name, Ballistic.name, Beam.name, Missile.name)
