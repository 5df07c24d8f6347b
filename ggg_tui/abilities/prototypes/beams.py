"""The Prototypes of the Beams line."""

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat


class BurningGlass(Ability, name="Burning Glass"):
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.weapon.type == "Beam" and attack.range >= self.range:
            yield self.gives(Stat.ARMOR_HALVED)


class Scorched(Condition, name="Scorched"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FULL_SURPLUS)
