"""Special Modes (p. 69): switched on once an Operation, and off in any later Beginning Phase."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities.features import Flight
from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.rules.actions.other import MULTIPLE
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import ENERGY, USE, Consequence, Cost, SideEffect, direct_harm
from ggg_tui.rules.damage import deal_damage, drain
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import Spread, dice_sum
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Ring, Shape
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.stakes import damage_to
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.stated import added_at_turn_end
from ggg_tui.rules.strikes import Blow
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Reach, Use


class ModeSwitch(Ability):
    """The Upgrade that switches the `SpecialMode` of the same name on and off."""

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.name)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        now = battle.state.round
        option = partial(Option, unit, self.name, Purpose.MODE)
        if running := unit.effect(self.name):
            barred = "switched on this Turn" if running.amount == now else None
            yield option(partial(unit.lose, running), "off", barred=barred)
        else:
            # Its one use must not be wasted in an environment where it does nothing.
            mode = Condition.registry[self.entry.original](self.entry, self.gear)
            barred = None if mode.adapted_to(battle.field.environment, ()) else "no effect here"
            effect = Effect(self.name, amount=now)
            switch_on = option(
                partial(unit.gain, effect), "on", once=self.times_used, barred=barred
            )
            switch_on.effect = effect
            switch_on.foresee = partial(self._foresee, battle, unit, effect)
            yield switch_on

    def _foresee(self, battle: Battle, unit: Unit, effect: Effect) -> list[Consequence]:
        return [Cost(unit.id, self.name, USE), *added_at_turn_end(battle, unit, effect)]


class SpecialMode(Condition):
    """What a mode does while it is on. Each subclass also registers a `ModeSwitch` of its name."""

    given_by_gm = personal = True

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__(name)
        type(f"{cls.__name__}Switch", (ModeSwitch,), {}, name=name)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return self.name not in battle.kit(unit).names


class OverBooster(SpecialMode, name="Over-Booster"):
    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(bought=pace.bought + 1)


class ArtilleryMode(SpecialMode, name="Artillery Mode"):
    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(usual=0)

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        if use.weapon.type == Melee.name:
            return reach
        return Reach(reach.least, reach.most + half(use.weapon.max_range))


class AntiGravity(SpecialMode, Flight, name="Anti-Gravity"):
    pass


class BeastMode(SpecialMode, name="Beast Mode"):
    radius: int

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        return Reach(reach.least, min(reach.most, self.radius))

    def why_not_attack(self, use: Use) -> str | None:
        distance = use.unit.zone.distance(use.aim)
        return f"too far: Range {distance}" if distance > self.radius else None

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape | None:
        if use.weapon.type != Melee.name:
            return shape
        # Gear shapes a Weapon before a Mode does, so it has yet to see this area.
        shape = Ring(self.radius)
        for ability in use.unit_kit[Ability.modify_shape]:
            if not isinstance(ability, Condition):
                shape = ability.modify_shape(use, shape)
        return shape


class StealthField(SpecialMode, name="Stealth Field"):
    energy: int

    def on_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        result = yield from systems_test(battle, unit, self.name)
        unit.gain(for_a_round(Cloaked.name, unit, 1 + result // MULTIPLE))

    def _upkeep(self, battle: Battle, unit: Unit) -> tuple[int, int]:
        """The Energy that taking Damage costs, and how much of that the unit lacks."""
        owed = battle.price(unit, self.energy)
        return owed, max(0, owed - battle.energy_source(unit).energy)

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> Flow[None]:
        if blow.cause == self.name or unit.fate is not None:
            return
        owed, short = self._upkeep(battle, unit)
        drain(battle, unit, self.name, owed)
        for _ in range(short):
            damage = yield from roll_die(battle, unit, self.name, outlook=damage_to(unit.id))
            yield from deal_damage(battle, unit, damage, self.name)

    def foresee_damage(
        self, battle: Battle, unit: Unit, damage: Spread, attack: Attack | None
    ) -> Iterator[Consequence]:
        owed, short = self._upkeep(battle, unit)
        hurt = damage.at_least(1)
        if lost := owed - short:
            yield SideEffect(unit.id, self.name, f"loses {lost} Energy", hurt)
        yield direct_harm(battle, unit, dice_sum(short).with_chance(hurt), self.name)


class Cloaked(Condition, name="Cloaked"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -self.effect.amount)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return all(battle.rulebook.original(e.name) != StealthField.name for e in unit.effects)


class ThreeTimesFaster(SpecialMode, name="Three Times Faster"):
    energy: int

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(extra=pace.extra + 1)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)

    def on_turn_end(self, battle: Battle, unit: Unit) -> None:
        upkeep = battle.price(unit, self.energy)
        cannot_pay = battle.energy_source(unit).energy < upkeep
        drain(battle, unit, self.name, upkeep)
        if cannot_pay:
            self.end(battle, unit)

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterator[Consequence]:
        upkeep, source = battle.price(unit, self.energy), battle.energy_source(unit)
        yield Cost(source.id, self.name, ENERGY, min(upkeep, source.energy))
        if source.energy < upkeep:
            yield SideEffect(unit.id, self.name, "ends for lack of Energy", hinders=True)
