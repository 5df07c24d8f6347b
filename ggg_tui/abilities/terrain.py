"""The Terrains that have rules (p. 101). A unit holds the one that it stands in."""

from collections.abc import Iterator

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, direct_harm
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.odds import systems_shortfall
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.stakes import shortfall_to
from ggg_tui.rules.state import Unit


class Difficult(Ability, name=Terrain.DIFFICULT):
    flags = frozenset({Flag.SLOW_GROUND})


class Defensive(Ability, name=Terrain.DEFENSIVE):
    bonus: int

    def maneuver_bonus(self) -> int:
        return self.bonus


class Extreme(Ability, name=Terrain.EXTREME):
    dn: int
    cause = "Extreme Terrain"

    def on_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        outlook = shortfall_to(unit.id, self.dn)
        result = yield from systems_test(battle, unit, self.cause, self.dn, outlook=outlook)
        yield from deal_damage(battle, unit, max(0, self.dn - result), self.cause)

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterator[Consequence]:
        damage = systems_shortfall(battle.systems(unit), self.dn)
        yield direct_harm(battle, unit, damage, self.cause)


class Base(Ability, name=Terrain.BASE):
    flags = frozenset({Flag.SUPPLIED})
