"""The special rules of the named Ballistic, Beam and Missile Weapons (pp. 76-78)."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.rules.attack import AIM, Attack
from ggg_tui.rules.blows import Volley
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Patch
from ggg_tui.rules.targeting import Use


class LongRifle(Ability, name="Long Rifle"):
    def forbids(self, use: Use) -> str | None:
        return None if use.order.action == AIM or has_aimed(use) else "Aim it first"

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TENSION, attack.battle.state.tension)


class Incinerator(Ability, name="Incinerator"):
    flags = frozenset({Flag.IGNITES})

    def fired(self, volley: Volley) -> None:
        unit = volley.attacker
        volley.battle.state.patches += (
            Patch(Terrain.EXTREME, volley.zones, unit.owner or unit.id),
        )


class LuxCannon(Ability, name="Lux Cannon"):
    flags = frozenset({Flag.NO_ROLL})

    def cost(self, use: Use, energy: int) -> int:
        return max(1, use.energy_left)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FIXED_DIE)
        yield self.gives(Stat.ACCURACY, attack.use.energy)


class Bombardment(Ability, name="Bombardment"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.DAMAGE_DICE)
