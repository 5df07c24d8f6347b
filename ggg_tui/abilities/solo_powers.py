"""The Packages that serve their own user: Champion, Trickster, Assassin, Scout (pp. 47, 48)."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.powers import NextAttack, NextAttackPower, Power, SetupPower
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.damage import can_be_maimed, restore
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Pace
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.sheet import Sheet, set_lock
from ggg_tui.rules.state import Body, Effect, Unit, Until
from ggg_tui.rules.strikes import Blow, Strike
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Reach, Use


class GetAHoldOfYourself(SetupPower, name="Get a Hold of Yourself"):
    works_in_core = False

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for option in super().offer_on_turn(battle, unit):
            # It may be used ahead of time, against the Maims of the coming Round.
            yield option if can_be_maimed(battle, unit) else evolve(option, barred="never Maimed")


class GetAHoldOfYourselfEffect(Condition, name="Get a Hold of Yourself"):
    given_by_gm = True
    flags = frozenset({Flag.IGNORES_MAIMS})


class ImpregnableDefense(Power, name="Impregnable Defense"):
    answers_attacks = True
    purpose = Purpose.DEFENSE

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is unit:
            for option in self.modifying_options(unit, strike, self.gives(Stat.SURPLUS_HALVED)):
                yield evolve(option, slot="")  # Its rule sets no limit for one hit.


class BelieveInMyself(Power, name="Believe in Myself"):
    answers_attacks = True
    any_time = True
    purpose = Purpose.RECOVERY

    def _refill(self, battle: Battle, unit: Unit) -> None:
        restore(battle, unit, self.name, unit.damage_in_level)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        barred = None if unit.damage_in_level else "Level is full"
        yield self.offer(unit, partial(self._refill, battle, unit), barred=barred)

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        futile = blow.target is unit and blow.takes_level  # The Level would go all the same.
        if blow.bearer is unit and unit.damage_in_level and not futile:

            def refill() -> None:
                with blow.updating_defenses():
                    self._refill(battle, unit)

            option = self.offer(unit, refill)
            option.outlook = lambda: {unit.id: certain(blow.damage - unit.damage_in_level)}
            yield option


class KeepingUp(Power, name="Keeping Up"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        name = self.gear.choice.lower()
        allies = (ally for ally in battle.allies(unit) if ally.body is not Body.CORE)
        own, *others = (getattr(battle.attributes(u), name) for u in (unit, *allies))
        gap = max(others, default=0) - own
        raised = evolve(for_a_round(self.name, unit, gap), subject=name)
        barred = None if gap > 0 else "no Ally has more"
        yield self.offer(unit, partial(unit.gain, raised), self.gear.choice, barred=barred)


class KeepingUpEffect(Condition, name="Keeping Up"):
    def attribute_boosts(self, battle: Battle, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat(self.effect.subject), self.effect.amount)


class HiddenPower(Power, name="Hidden Power"):
    works_in_core = False
    purpose = Purpose.UPGRADE

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.name)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def unlock() -> None:
            unit.unlocked += (set_lock(self.gear.choice),)

        yield self.offer(unit, unlock, self.gear.choice, once=self.used_with.of(""))


class VariableRange(SetupPower, name="Variable Range"):
    works_in_core = False


class VariableRangeEffect(Condition, name="Variable Range"):
    given_by_gm = True
    range: tuple[int, int]

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        weapon = use.weapon
        if weapon.min_range == weapon.max_range:
            return reach
        # As a difference, so that it and Artillery Mode add up in either order.
        return Reach(self.range[0], reach.most + self.range[1] - weapon.max_range)


class ImpetuousStyle(NextAttackPower, name="Impetuous Style"):
    pass


class ImpetuousStyleEffect(NextAttack, name="Impetuous Style"):
    given_by_gm = True
    flags = frozenset({Flag.IMPETUOUS})


class Pierce(Power, name="Pierce"):
    def on_hit_modifiers(self) -> tuple[Modifier, ...]:
        return self.gives(Stat.ARMOR_HALVED), self.gives(Stat.NO_BARRIER)

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.attacker is unit and strike.target.side is not unit.side:
            yield from self.modifying_options(unit, strike, *self.on_hit_modifiers())


class TargetLock(NextAttackPower, name="Target Lock"):
    pass


class TargetLockEffect(NextAttack, name="Target Lock"):
    given_by_gm = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.SURE_HIT)
        yield self.gives(Stat.NO_EVASIVE)
        yield self.gives(Stat.PENETRATION, attack.battle.state.tension)


class CoolUnderPressure(SetupPower, name="Cool Under Pressure"):
    purpose = Purpose.DEFENSE


class CoolUnderPressureEffect(Condition, name="Cool Under Pressure"):
    given_by_gm = True

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, -1)
        yield self.gives(Stat.NO_TENSION)


class GottaGoFast(SetupPower, name="Gotta go Fast"):
    def effect(self, unit: Unit) -> Effect:
        return Effect(self.name, Until.ACTED)


class GottaGoFastEffect(Condition, name="Gotta go Fast"):
    zones: int

    def modify_pace(self, unit: Unit, pace: Pace) -> Pace:
        return pace._replace(extra=pace.extra + self.zones)

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        self.spend(unit)  # Its Action was held, and never came.


class WheredHeGo(Power, name="Where'd he Go?"):
    purpose = Purpose.DEFENSE

    def offer_in_aftermath(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Iterator[Option]:
        shots = (strike for strike in aftermath.strikes if strike.intended is unit)
        failed = any(not shot.dealt or shot.bearer is not unit for shot in shots)
        if failed and aftermath.was_against(unit) and not unit.effect(self.name):
            option = self.offer(unit, partial(unit.gain, for_a_round(self.name, unit)))
            yield evolve(option, urgent=2 * unit.left <= unit.capacity, slot=option.id)


class WheredHeGoEffect(Condition, name="Where'd he Go?"):
    given_by_gm = True
    flags = frozenset({Flag.UNTARGETABLE})
