"""The Prototypes of the Remotes line. Most serve Sidekicks too."""

from collections.abc import Iterator

from ggg_tui.abilities.pieces import is_broken
from ggg_tui.abilities.prototypes.beams import BrandingIron
from ggg_tui.abilities.prototypes.tension import own_tension
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import restore
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.state import Body, Fate, Unit


def _has_piece_near(battle: Battle, unit: Unit, zone: Zone, most: int) -> bool:
    """Whether a Remote or a Sidekick of the unit's side is within this Range of the Zone."""
    return any(
        each.owner and each.side is unit.side and each.on_field and zone.distance(each.zone) <= most
        for each in battle.state.units.values()
    )


class LittleSister(BrandingIron, name="Little Sister"):
    """A Remote Weapon, whose special rule this is."""

    def announce(self, battle: Battle, unit: Unit) -> None:
        """Say nothing, since the log has just named the Weapon."""


class BorrowedEyes(Ability, name="Borrowed Eyes"):
    situational = True
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        unit, target = attack.attacker, attack.target
        hostile = target.side is not unit.side
        if hostile and _has_piece_near(attack.battle, unit, target.zone, self.range):
            yield self.gives(Stat.ADVANTAGE)


class Scapegoat(Ability, name="Scapegoat"):
    range: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if _has_piece_near(attack.battle, attack.target, attack.target.zone, self.range):
            yield self.gives(Stat.ADVANTAGE, -1)


class SoapBubble(Ability, name="Soap Bubble"):
    least: int

    def piece_defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ALL_OR_NOTHING, self.least)


class NestingDoll(Ability, name="Nesting Doll"):
    uses: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        broken = [
            each for each in battle.pieces(unit) if each.body is Body.REMOTE and is_broken(each)
        ]
        if broken and self.times_used.get(unit) < self.uses:
            self.times_used.add(unit)
            broken[0].fate, broken[0].damage = Fate.STOWED, 0
            self.announce(battle, unit)


class KiteString(Ability, name="Kite String"):
    range: int
    energy: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        if _has_piece_near(battle, unit, unit.zone, self.range):
            restore(battle, unit, self.name, energy=self.energy)


class PackInstinct(Ability, name="Pack Instinct"):
    def piece_attacking(self, attack: Attack) -> Iterator[Modifier]:
        battle = attack.battle
        yield self.gives(Stat.TENSION, own_tension(battle, battle[attack.attacker.owner]))
