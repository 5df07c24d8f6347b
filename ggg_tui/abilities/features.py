"""Features, for players and for enemies (pp. 73, 122)."""

from collections.abc import Iterator
from copy import copy
from operator import neg

from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, boosted
from ggg_tui.rules.consequence_kinds import DISABLED, PLOT_ARMOR, Consequence, Cost, SideEffect
from ggg_tui.rules.cores import defeat_pilot, has_pilot, hurt_pilot, plot_armor_left
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import systems_test
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Environment, Terrain
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import Spread, systems_results
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.windows import PaidPower


class BaseUnit(Ability, name="Base Unit"):
    flags = frozenset({Flag.BASE})


class ExtremeAdaptation(Ability, name="Extreme Adaptation"):
    energy: int

    def modify_zone_rules(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule != Terrain.EXTREME)

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(surcharge=pace.surcharge + self.energy)


class Flight(Ability):
    """The rules for flying, which Flyer and Anti-Gravity share. They apply only on land."""

    flags = frozenset({Flag.AIRBORNE})

    def adapted_to(self, environment: Environment, maimed: tuple[Area, ...]) -> Ability | None:
        return self if environment is Environment.LAND else None

    def modify_zone_rules(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule not in tuple(Terrain))


class Flyer(Flight, name="Flyer"):
    pass


class PowerSuit(Ability, name="Power Suit"):
    flags = frozenset({Flag.KEEPS_GEAR})
    dn: int
    penetration: int
    energy: int
    _maimed: tuple[Area, ...] = ()

    def adapted_to(self, environment: Environment, maimed: tuple[Area, ...]) -> Ability:
        adapted = copy(self)
        adapted._maimed = maimed
        return adapted

    def on_power_paid(self, battle: Battle, unit: Unit, power: PaidPower) -> Flow[None]:
        if Area.HEAD not in self._maimed:
            return
        # The Point is lost only after this Test, so it still counts towards Systems.
        payer = unit.copy()
        payer.genre += 1
        result = yield from systems_test(battle, unit, self.name, self.dn, battle.systems(payer))
        power.cancelled = result < self.dn

    def foresee_power(self, battle: Battle, unit: Unit) -> Iterator[Consequence]:
        if Area.HEAD in self._maimed:
            fails = 1 - systems_results(battle.systems(unit)).at_least(self.dn)
            yield SideEffect(unit.id, self.name, "the Power comes to nothing", fails, hinders=True)

    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        if Area.TORSO in self._maimed:
            yield self.gives(Stat.DOUBLED)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if Area.ARMS in self._maimed:
            yield self.gives(Stat.ADVANTAGE, -1)
            yield self.gives(Stat.PENETRATION, -self.penetration)

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(per_zone=self.energy) if Area.LEGS in self._maimed else pace


class TerrainSpecialist(Ability, name="Terrain Specialist"):
    flags = frozenset({Flag.IGNORES_SCREENS})

    def adapted_to(self, environment: Environment, maimed: tuple[Area, ...]) -> Ability:
        at_home = environment == self.gear.choice
        return self if at_home else TerrainSpecialistElsewhere(self.entry, self.gear)

    def modify_zone_rules(self, rules: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rule for rule in rules if rule != Terrain.DIFFICULT)


class TerrainSpecialistElsewhere(Ability):
    """Terrain Specialist as it works outside its chosen environment."""

    name = TerrainSpecialist.name

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(usual=0)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)


class Fortress(Ability, name="Fortress"):
    flags = frozenset({Flag.IMMOBILE, Flag.NO_EVASIVE})
    energy: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, energy=self.energy)

    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        others = (each for each in battle.kit(unit)[Ability.attribute_boosts] if each is not self)
        boosts = (boost for each in others for boost in each.attribute_boosts(battle, unit))
        lost = boosted(unit.sheet.attributes, boosts).evasion
        yield self.gives(Stat.EVASION, -lost)
        yield self.gives(Stat.ARMOR, half(lost))


class Squadron(Ability, name="Squadron"):
    flags = frozenset({Flag.NEVER_MAIMED})

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.shape:
            yield self.gives(Stat.DAMAGE_DICE)


class Biological(Ability, name="Biological"):
    flags = frozenset({Flag.PILOTLESS})
    threshold: int
    energy: int
    penetration: int

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, self.threshold, self.energy)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.energy:
            yield self.gives(Stat.ADVANTAGE)
            yield self.gives(Stat.PENETRATION, self.penetration)


class Cryptid(Ability, name="Cryptid"):
    step: int

    def on_damage_dealt(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        if blow.bearer.side is not unit.side:
            yield from self._test_pilot(battle, blow.bearer, blow)

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        yield from self._test_pilot(battle, unit, blow)

    def _test_pilot(self, battle: Battle, victim: Unit, blow: Blow) -> Flow[None]:
        if victim.fate is not None or victim.sheet.pilot is None or not has_pilot(victim):
            return
        missed_by = blow.dealt - (yield from systems_test(battle, victim, self.name, blow.dealt))
        if missed_by <= 0:
            return
        if plot_armor_left(victim) == 0:
            defeat_pilot(battle, victim, blow.source)
            return
        hurt_pilot(battle, victim, self._injury(victim, missed_by), self.name)

    def _injury(self, victim: Unit, missed_by: int) -> int:
        assert victim.sheet.pilot
        layer = victim.sheet.pilot.willpower
        return (1 + missed_by // self.step) * layer - victim.injury % layer

    def foresee_pilot_damage(
        self, battle: Battle, unit: Unit, victim: Unit, damage: Spread
    ) -> Iterator[Consequence]:
        results = systems_results(battle.systems(victim))
        missed_by = damage.plus(results.mapped(neg))
        if not has_pilot(victim) or missed_by.most <= 0:
            return
        if left := plot_armor_left(victim):
            most = min(left, self._injury(victim, missed_by.most))
            yield Cost(victim.id, self.name, PLOT_ARMOR, most, exact=False)
        else:
            chance = missed_by.at_least(1)
            yield SideEffect(victim.id, self.name, DISABLED, chance, hinders=True)
