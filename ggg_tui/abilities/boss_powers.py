"""Boss Powers (p. 117)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from ggg_tui.abilities.choices import choose, choose_unit, choose_zone
from ggg_tui.abilities.default_powers import Reroll
from ggg_tui.abilities.modifier_options import modifier_option
from ggg_tui.abilities.pieces import ACTED, MOVED, has_room, launch, launch_zones, pieces_from
from ggg_tui.abilities.powers import HostilePower, Power, SetupPower, is_remote
from ggg_tui.abilities.sub_units import SidekickOwner
from ggg_tui.abilities.team_powers import GotYourBackEffect
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    GAINS_A_POINT,
    GENRE_POINT,
    Consequence,
    Cost,
    Harm,
    SideEffect,
    When,
    direct_harm,
)
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import deal_damage, drain, restore
from ggg_tui.rules.dice import roll_die, systems_test
from ggg_tui.rules.events import Used
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Condition, Trigger
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import force_move
from ggg_tui.rules.odds import Spread, certain, dice_sum
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import ATTACK, Order
from ggg_tui.rules.requests import NO, YES, Flow
from ggg_tui.rules.sheet import Gear, Tier
from ggg_tui.rules.stakes import damage_to, repairs_to
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Blow, Strike, Volley
from ggg_tui.rules.targeting import Use
from ggg_tui.rules.windows import pool_uses


class ThatWillNotWorkAgain(Power, name="That will not Work Again"):
    answers_attacks = True
    purpose = Purpose.DEFENSE
    armor: int
    hurt_by = Counts[Unit, str](label="")  # By attacker and Weapon.

    def on_damage_taken(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        if blow.strike:
            self.hurt_by.of(blow.strike.attacker, blow.strike.cause).add(unit)

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        if strike.target is not unit:
            return
        armor = self.gives(Stat.ARMOR_BONUS, self.armor)
        if not self.hurt_by.of(strike.attacker, strike.cause).get(unit):
            yield from self.modifying_options(unit, strike, armor)
            return

        def repair() -> Flow[None]:
            if unit.fate is None:
                result = yield from systems_test(battle, unit, self.name, outlook=repairs_to(unit))
                restore(battle, unit, self.name, result)

        def adapt() -> None:
            strike.add(armor)
            strike.afterwards.append(repair)

        def outlook() -> Outlook:
            damage = strike.damage_with(armor)
            if damage >= unit.left:
                return {unit.id: certain(damage)}
            repaired = dice_sum(1).shifted(self.systems_after_paying(battle, unit))
            net_damage = (max(damage - amount, -unit.damage) for amount, _ in repaired.ways)
            return {unit.id: Spread.mix(map(certain, net_damage))}

        option = modifier_option(self, unit, strike, self.purpose)
        yield evolve(option, genre=1, run=adapt, outlook=outlook)


class BeholdMyTruePower(Power, name="Behold my True Power"):
    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        weapons = battle.kit(unit).weapons
        barred = "already in force" if unit.effect(self.name) else None
        if len(weapons) <= 1:
            barred = "needs two Weapons"
        for name, gear in weapons.items():
            if not is_remote(gear) and Flag.UNSHARED not in battle.rulebook.weapon_kit(gear).flags:
                gain = partial(unit.gain, Effect(self.name, subject=name))
                yield self.offer(unit, gain, name, barred=barred)


class BeholdMyTruePowerEffect(Condition, name="Behold my True Power"):
    """Joins the Weapon that it names to the next Attack with another, if both could be fired."""

    personal = True

    def second_weapon(self, use: Use) -> Gear | None:
        second = use.unit_kit.weapons.get(self.effect.subject)
        if second is None or second.name == use.gear.name or use.order.action != ATTACK:
            return None
        order = Order(ATTACK, None, second.name, use.order.target, use.order.zone)
        alone = Use(use.battle, use.unit, second, order, use.stance)
        if order.target:
            reaches = alone.out_of_reach() is None
        else:  # Aimed at a Zone, where nothing screens.
            reaches = alone.reach.least <= use.unit.zone.distance(use.aim) <= alone.reach.most
        # Short of Energy for both, the first Weapon must still be able to fire alone.
        both = use.battle.price(use.unit, use.weapon.energy + alone.weapon.energy)
        return second if reaches and both <= use.energy_left and not alone.forbidden() else None

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        if use.second and use.second.weapon and Flag.ALL_ENERGY not in use.weapon_kit.flags:
            return energy + use.second.weapon.energy
        return energy

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if (second := attack.use.second) and second.weapon:
            yield Modifier(second.name, Stat.ACCURACY, second.weapon.accuracy)
            yield Modifier(second.name, Stat.PENETRATION, second.weapon.penetration)

    def on_attack_end(self, volley: Volley) -> None:
        if volley.use.second:
            self.spend(volley.attacker)


def _free_adjacent_zones(battle: Battle, unit: Unit) -> list[Zone]:
    return [zone for zone in launch_zones(battle, unit) if zone != unit.zone]


class ComeForthMyMinions(Power, SidekickOwner, name="Come Forth, my Minions"):
    printed = 4
    tallies = SidekickOwner.tallies
    works_in_core = False
    purpose = Purpose.COMMAND

    def _summon(self, battle: Battle, unit: Unit, zone: Zone) -> None:
        fallen = (p for p in pieces_from(battle, unit, self.gear.label) if p.fate is not None)
        minion = next(fallen, None) or self.build_sidekick(battle, unit)
        ACTED.clear(minion)
        MOVED.clear(minion)
        pool_uses(battle, minion)
        launch(battle, minion, zone)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        foes = sum(each.fighting and each.side is not unit.side for each in battle.present)
        origins = {gear.label for gear in unit.sheet.gear if gear.name == self.name}
        out = sum(p.fate is None and p.origin in origins for p in battle.pieces(unit))
        full = out >= foes or not has_room(battle, unit)
        for zone in _free_adjacent_zones(battle, unit):
            summon = partial(self._summon, battle, unit, zone)
            option = self.offer(unit, summon, self.gear.choice)
            yield evolve(option, zone=zone, barred="one for each enemy" if full else None)
        yield from super().offer_on_turn(battle, unit)


class IBelieveThisIsYours(Power, name="I Believe This is Yours"):
    answers_attacks = True
    purpose = Purpose.DEFENSE

    def _reduction(self, result: int) -> Modifier:
        return self.gives(Stat.REDUCTION, result)

    def offer_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> Iterator[Option]:
        chosen = blow.strike and blow.strike.use.weapon.type == self.gear.choice
        foe = blow.source if chosen and blow.source is not unit else None

        def by_result(result: int) -> Outlook:
            left = blow.reduced_by(self._reduction(result))
            return {unit.id: left, **({foe.id: certain(result)} if foe else {})}

        def reflect() -> Flow[None]:
            result = yield from systems_test(battle, unit, self.name, outlook=by_result)
            blow.reduce(self._reduction(result))
            if foe:
                blow.afterwards.append(partial(deal_damage, battle, foe, result, self.name, unit))

        def outlook() -> Outlook:
            systems = self.systems_after_paying(battle, unit)
            results = range(1 + systems, D10 + 1 + systems)
            left = Spread.mix(blow.reduced_by(self._reduction(result)) for result in results)
            return {unit.id: left, **({foe.id: dice_sum(1).shifted(systems)} if foe else {})}

        if blow.bearer is unit:
            option = self.offer(unit, reflect, self.gear.choice, slot=self.name)
            yield evolve(option, outlook=outlook)


class ResistanceIsFutile(Power, name="Resistance is Futile"):
    purpose = Purpose.RECOVERY
    energy: int

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        recharge = partial(restore, battle, unit, self.name, energy=self.energy)
        yield self.offer(unit, recharge, barred=None if unit.energy_spent else "Energy is full")


class DoYouDesireThePower(Power, name="Do you Desire the Power?"):
    sides: int

    def _make_offer(self, battle: Battle, unit: Unit, foe: Unit) -> Flow[None]:
        choices = {NO: "Refuse: lose a Genre Point"} if foe.genre else {}
        choices[YES] = "Accept: gain one, and pay for it"
        if (yield from choose(self.name, foe, choices, unit)) == NO:
            foe.genre -= 1
            battle.emit(Used(foe.id, self.name, "refused", genre=1))
            return
        if foe.sheet.tier is not Tier.GRUNT:
            foe.genre += 1
        battle.emit(Used(foe.id, self.name, "accepted"))
        drain(battle, foe, self.name, (yield from roll_die(battle, foe, self.name, self.sides)))
        victim = yield from choose_unit(self.name, foe, self._victims(battle, foe))
        damage = yield from roll_die(battle, foe, self.name, outlook=damage_to(victim.id))
        yield from deal_damage(battle, victim, damage, self.name, foe)

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for foe in (foe for foe in battle.enemies(unit) if foe.fighting):
            option = self.offer(unit, partial(self._make_offer, battle, unit, foe), foe)
            option.foresee = partial(self._foresee, battle, foe)
            yield option

    def _victims(self, battle: Battle, foe: Unit) -> list[Unit]:
        friends = [ally for ally in battle.allies(foe) if ally.on_field] or [foe]
        return sorted(friends, key=lambda friend: -friend.left)

    def _foresee(self, battle: Battle, foe: Unit) -> Iterator[Consequence]:
        yield Cost(foe.id, self.name, GENRE_POINT, min(1, foe.genre), exact=False)
        yield Cost(foe.id, self.name, ENERGY, min(self.sides, foe.energy), exact=False)
        if foe.sheet.tier is not Tier.GRUNT:
            yield SideEffect(foe.id, self.name, GAINS_A_POINT, when=When.CHOSEN)
        for victim in self._victims(battle, foe):
            yield direct_harm(battle, victim, dice_sum(1), self.name)._replace(when=When.CHOSEN)


class DieForMe(Power, name="Die for Me!"):
    sides: int

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def damage_foe(foe: Unit) -> Flow[None]:
            damage = yield from roll_die(battle, unit, self.name, self.sides, damage_to(foe.id))
            yield from deal_damage(battle, foe, damage, self.name, unit)

        def foresee(foe: Unit) -> Iterator[Harm]:
            yield direct_harm(battle, foe, dice_sum(1, self.sides), self.name)

        for foe in battle.enemies(unit):
            option = self.offer(unit, partial(damage_foe, foe), foe)
            option.foresee = partial(foresee, foe)
            yield option


class ShowMeYourResolve(SetupPower, name="Show me your Resolve"):
    purpose = Purpose.DEFENSE


class ShowMeYourResolveEffect(GotYourBackEffect, name="Show me your Resolve"):
    pass


class YouAreTooSlow(Reroll, name="You are too Slow"):
    answers_attacks = True
    purpose = Purpose.DEFENSE

    def may_reroll(self, unit: Unit, volley: Volley) -> bool:
        targeted = any(strike.target is unit for strike in volley.strikes)
        return targeted and volley.attacker.side is not unit.side

    def _move_away(self, battle: Battle, unit: Unit) -> Flow[None]:
        if unit.on_field and not unit.duel and not battle.has(unit, Flag.IMMOBILE):
            zones = reversed(_free_adjacent_zones(battle, unit))
            if choices := {zone: f"Slip away to {zone}" for zone in zones}:
                force_move(battle, unit, (yield from choose_zone(self.name, unit, unit, choices)))

    def offer_after_roll(self, battle: Battle, unit: Unit, volley: Volley) -> Iterator[Option]:
        def dodge(reroll: Callable[[], Trigger]) -> Trigger:
            volley.afterwards.append(partial(self._move_away, battle, unit))
            return reroll()

        for option in super().offer_after_roll(battle, unit, volley):
            yield evolve(option, run=partial(dodge, option.run), slot="")


class YourFateIsSealed(HostilePower, name="Your Fate is Sealed"):
    once_a_round_each = True


class YourFateIsSealedEffect(Condition, name="Your Fate is Sealed"):
    given_by_gm = True

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.EVASION_HALVED)
        yield self.gives(Stat.ARMOR_HALVED)
