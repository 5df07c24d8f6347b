"""Scars: the faults with which a destroyed Gear comes back in a Season. A House rule."""

from collections.abc import Iterator

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.damage import drain
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.targeting import Stance


class Scar(Ability):
    def status_text(self, battle: Battle, unit: Unit) -> Iterator[str]:
        yield f"Scar: {self.name}"


class BurntOptics(Scar, name="Burnt Optics"):
    accuracy: int
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range >= self.range:
            yield self.gives(Stat.ACCURACY, -self.accuracy)


class CrackedReactor(Scar, name="Cracked Reactor"):
    energy: int

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        chance = damage.at_least(unit.left_in_level) - damage.at_least(unit.left)
        if chance and unit.energy:
            yield SideEffect(unit.id, self.name, f"loses {self.energy} Energy", chance, True)

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if blow.lost > unit.damage_in_level:
            drain(battle, unit, self.name, self.energy)


class HoledPlating(Scar, name="Holed Plating"):
    armor: int
    range: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range >= self.range:
            yield self.gives(Stat.ARMOR_BONUS, -self.armor)


class ShakenGyros(Scar, name="Shaken Gyros"):
    accuracy: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.stance is Stance.MOVED:
            yield self.gives(Stat.ACCURACY, -self.accuracy)


class WarpedThrusters(Scar, name="Warped Thrusters"):
    evasion: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.EVASION_BONUS, -self.evasion)


class BuckledFrame(Scar, name="Buckled Frame"):
    situational = True
    armor: int
    level: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.level >= self.level:
            yield self.gives(Stat.ARMOR_BONUS, -self.armor)


class CutCables(Scar, name="Cut Cables"):
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.PENETRATION, -self.penetration)


class SplitBreastplate(Scar, name="Split Breastplate"):
    armor: int
    range: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range <= self.range:
            yield self.gives(Stat.ARMOR_BONUS, -self.armor)


class StiffJoints(Scar, name="Stiff Joints"):
    evasion: int
    range: int

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range <= self.range:
            yield self.gives(Stat.EVASION_BONUS, -self.evasion)


class SlowStarter(Scar, name="Slow Starter"):
    situational = True
    rounds: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if 0 < attack.battle.state.round <= self.rounds:
            yield self.gives(Stat.ADVANTAGE, -1)


class ScrambledComputer(Scar, name="Scrambled Computer"):
    situational = True
    systems: int
    accuracy: int
    level: int

    def modify_systems(self, battle: Battle, unit: Unit, systems: int) -> int:
        return max(0, systems - self.systems)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.level >= self.level:
            yield self.gives(Stat.ACCURACY, -self.accuracy)
