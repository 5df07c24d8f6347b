"""Weapon keywords (p. 74). Remote has a module of its own."""

from collections.abc import Iterator, Sequence

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import USE, Consequence, Cost, SideEffect, direct_harm
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.events import Reloaded
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import dice_sum, systems_results
from ggg_tui.rules.orders import AIM, ASSIST
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Shape, Square
from ggg_tui.rules.sheet import Gear, Sheet
from ggg_tui.rules.stakes import damage_to
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Use


def _is_impetuous(use: Use) -> bool:
    return Flag.IMPETUOUS in use.unit_kit.flags


class Blast(Ability, name="Blast"):
    radius: int

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return shape or Square(self.radius)


class Defective(Ability, name="Defective"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.HALVED_ON_ODD)


class Heavy(Ability, name="Heavy"):
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.range < self.range:
            yield self.gives(Stat.ADVANTAGE, -1)


class Linear(Ability, name="Linear"):
    def why_not_attack(self, use: Use) -> str | None:
        return "a Linear Weapon cannot" if use.order.action in (AIM, ASSIST) else None


class OneShot(Ability, name="One-Shot"):
    spent = Counts[str](label="")  # By the Weapon's name.

    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.gear.name)

    def why_not_attack(self, use: Use) -> str | None:
        holder = _ammunition_holder(use.battle, use.unit)
        return "spent" if self.spent.of(self.gear.name).get(holder) else None

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        self.spent.of(self.gear.name).add(_ammunition_holder(use.battle, use.unit))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield Cost(_ammunition_holder(use.battle, use.unit).id, self.gear.name, USE)


def _ammunition_holder(battle: Battle, unit: Unit) -> Unit:
    """The unit that a Weapon's ammunition is counted on: a piece's owner, or the unit itself."""
    return battle[unit.owner] if unit.owner else unit


def spent_weapons(battle: Battle, unit: Unit) -> list[str]:
    """The names of the unit's One-Shot Weapons that have been fired."""
    return OneShot.spent.names(_ammunition_holder(battle, unit))


def reload(battle: Battle, unit: Unit, weapon: str) -> None:
    OneShot.spent.of(weapon).add(_ammunition_holder(battle, unit), -1)
    battle.emit(Reloaded(unit.id, weapon))


class Overheating(Ability, name="Overheating"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.BACKFIRE_ON_EVEN)

    def on_attack_end(self, volley: Volley) -> Flow[None]:
        battle, unit = volley.battle, volley.attacker
        if volley.strikes and volley.die % 2 == 0 and unit.on_field:
            damage = yield from roll_die(battle, unit, self.name, outlook=damage_to(unit.id))
            yield from deal_damage(battle, unit, damage, self.name)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if forecasts and (chance := forecasts[0].odds.backfire):
            yield direct_harm(use.battle, use.unit, dice_sum(1).with_chance(chance), self.name)


class Reliable(Ability, name="Reliable"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE)


class WeaponDelay(Condition):
    """A Condition that keeps one Weapon from firing. The Weapon can still be Aimed."""

    reason: str
    personal = True

    def why_not_attack(self, use: Use) -> str | None:
        delayed = self.effect.subject in (use.gear.name, use.second and use.second.name)
        fires = use.order.action != AIM
        return self.reason if delayed and fires and not _is_impetuous(use) else None


class Cycling(WeaponDelay, name="Cycling"):
    reason = "fired last Turn"


class Slow(Ability, name="Slow"):
    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        if not _is_impetuous(use):
            use.unit.gain(use.battle.for_turns(use.unit, Cycling.name, 1, self.gear.name))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if not _is_impetuous(use):
            yield SideEffect(use.unit.id, self.name, Cycling.name)


class Astray(WeaponDelay, name="Astray"):
    reason = "Stray: not back yet"


WEAPON_DELAYS = (Cycling.name, Astray.name)  # The Conditions that delay a Weapon's next shot.


class Stray(Ability, name="Stray"):
    dn: int

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> Flow[None]:
        battle, unit = use.battle, use.unit
        rounds = unit.zone.distance(use.aim)
        if unit.fate is None and not _is_impetuous(use):
            result = yield from systems_test(battle, unit, self.name, self.dn)
            if result < self.dn and rounds:
                battle.add_effect(unit, battle.for_turns(unit, Astray.name, rounds, self.gear.name))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if use.unit.zone != use.aim and not _is_impetuous(use):
            returns = systems_results(use.battle.systems(use.unit)).at_least(self.dn)
            yield SideEffect(use.unit.id, self.name, Astray.name, 1 - returns)


class Technique(Ability, name="Technique"):
    used_on = Counts[Gear, str](label="")  # By Weapon, and the target's id.

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        members = attack.battle.members(attack.target)
        seen = any(self.used_on.of(self.gear, each).get(attack.attacker) for each in members)
        if seen and not _is_impetuous(attack.use):
            yield self.gives(Stat.NO_TENSION)

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        for target in () if _is_impetuous(use) else targets:
            self.used_on.of(self.gear, target.id).add(use.unit)


# A mecha may carry one Weapon with each of these (p. 74).
LIMITED_KEYWORDS = frozenset({OneShot.name, Slow.name, Technique.name, "Remote"})


class OffBalance(Condition, name="Off Balance"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        if attack.attacker.id == self.effect.other:
            yield self.gives(Stat.ADVANTAGE)


class Unwieldy(Ability, name="Unwieldy"):
    def on_strike_resolved(self, strike: Strike) -> None:
        opening = for_a_round(OffBalance.name, strike.attacker, other=strike.intended.id)
        strike.battle.add_effect(strike.attacker, opening)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if forecasts:
            yield SideEffect(use.unit.id, self.name, OffBalance.name, hinders=True)
