"""The Prototypes of the Tension line. Some raise a Gear's own Tension, and others spend it."""

from collections.abc import Iterator

from ggg_tui.abilities.keywords import Technique
from ggg_tui.abilities.prototypes.triggers import TriggeredEffect
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.counts import Count
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.targeting import Use


class RaisesTension(Ability):
    """A Prototype that makes Tension higher for its holder alone."""

    def added(self, battle: Battle, unit: Unit) -> int:
        raise NotImplementedError

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if added := self.added(attack.battle, attack.attacker):
            yield self.gives(Stat.TENSION, added)

    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        if added := self.added(battle, unit):
            yield f"{self.name} +{added}"


def own_tension(battle: Battle, unit: Unit) -> int:
    """The battle's Tension, with all that the unit's Prototypes add to it."""
    raisers = (a for a in battle.kit(unit)[Ability.attacking] if isinstance(a, RaisesTension))
    return battle.state.tension + sum(each.added(battle, unit) for each in raisers)


class ColdOpen(RaisesTension, name="Cold Open"):
    flags = frozenset({Flag.READS_TENSION})
    least: int

    def added(self, battle: Battle, unit: Unit) -> int:
        return max(0, self.least - battle.state.tension)


class RisingPulse(RaisesTension, name="Rising Pulse"):
    situational = True
    tension: int

    def added(self, battle: Battle, unit: Unit) -> int:
        return self.tension * unit.levels_lost


class KillMarks(RaisesTension, name="Kill Marks"):
    situational = True
    tension: int
    most: int
    kills = Count()

    def added(self, battle: Battle, unit: Unit) -> int:
        return min(self.most, self.tension * self.kills.get(unit))

    def on_damage_dealt(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        victim = blow.bearer
        is_kill = victim.side is not unit.side and victim.body is Body.MECHA and not victim.left
        if is_kill and self.added(battle, unit) < self.most:
            self.kills.add(unit)
            self.announce(battle, unit)


class FeverPitch(Ability, name="Fever Pitch"):
    situational = True
    tension: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if added := own_tension(attack.battle, attack.attacker) // self.tension:
            yield self.gives(Stat.PENETRATION, added)


class StillWater(Ability, name="Still Water"):
    flags = frozenset({Flag.READS_TENSION})
    most: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        counted = sum(each.amount for each in attack.offense() if each.stat is Stat.TENSION)
        if counted > self.most:
            yield self.gives(Stat.TENSION, self.most - counted)


class EleventhHour(Ability, name="Eleventh Hour"):
    tension: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> Flow[None]:
        if not self.times_used.get(unit) and own_tension(battle, unit) >= self.tension:
            self.times_used.add(unit)
            effect = TriggeredEffect(unit, energy=unit.energy_spent, genre_point=True)
            yield from effect.apply(battle, unit, self.name)


class OldFavourite(Ability, name="Old Favourite"):
    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        """Undo what Technique has just counted. A Weapon's own abilities are told first."""
        if Technique.name in use.weapon.keywords and Technique.used_on.names(use.unit):
            Technique.used_on.clear(use.unit)
            self.announce(use.battle, use.unit)
