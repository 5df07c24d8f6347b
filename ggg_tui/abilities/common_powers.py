"""Powers that any pilot may take (p. 46)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from ggg_tui.abilities.modifier_options import (
    best_active_defense,
    damage_over_d10,
    if_damage_changes,
    outlook_with,
)
from ggg_tui.abilities.powers import (
    AnyTimePower,
    NextAttack,
    NextAttackPower,
    Power,
    WeaponPower,
    is_remote,
)
from ggg_tui.abilities.remotes import SentryTurret
from ggg_tui.abilities.weapon_types import Ballistic, Beam, Melee, Missile
from ggg_tui.common.caches import local_cache
from ggg_tui.rules.acting import can_act, grant_action
from ggg_tui.rules.aftermath import Aftermath
from ggg_tui.rules.arithmetic import D10, half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.damage import restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.events import Affected
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, chance_to_survive
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import force_move
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Outlook, Purpose
from ggg_tui.rules.orders import AIM, ATTACK, ENGAGE, Dial, Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import POWERS, Gear
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Use, can_be_attacked
from ggg_tui.rules.threats import best_attack
from ggg_tui.rules.turn import Grant, Turn
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import PaidPower, priced


class CounterIntelligence(Power, name="Counter Intelligence"):
    purpose = Purpose.COUNTER
    once_an_operation = any_time = True

    def offer_on_power(self, battle: Battle, unit: Unit, power: PaidPower) -> Iterator[Option]:
        def cancel() -> None:
            power.cancelled = True

        user = power.option.unit
        if user.turn_owner != unit.id:
            option = self.offer(unit, cancel, power.option.name)
            option.urgent = user.side is not unit.side
            if option.urgent:
                option.outlook = lambda: power.otherwise
            yield option

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        # An enemy's Power can also be cancelled later, for as long as it is in force.
        in_force: dict[tuple[str, str], list[tuple[Unit, Effect]]] = {}
        for holder in battle.present:
            for effect in holder.effects:
                entry, user = (
                    battle.rulebook.entries.get(effect.name),
                    effect.clock or holder.turn_owner,
                )
                if entry and entry.kind in POWERS and battle[user].side is not unit.side:
                    in_force.setdefault((user, effect.name), []).append((holder, effect))
        for (user, name), effects in in_force.items():
            yield self.offer(unit, partial(_end_effects, battle, effects), f"{user}'s {name}")


def _end_effects(battle: Battle, effects: list[tuple[Unit, Effect]]) -> None:
    for holder, effect in effects:
        holder.lose(effect)
        battle.emit(Affected(holder.id, effect.name, gained=False))


class ReadyForAnotherGo(AnyTimePower, name="Ready for Another Go"):
    purpose = Purpose.RECOVERY
    sides: int

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def recharge() -> Flow[None]:
            energy = yield from roll_die(battle, unit, self.name, self.sides)
            restore(battle, unit, self.name, energy=energy)

        yield self.offer(unit, recharge, barred=None if unit.energy_spent else "Energy is full")

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        # It is urgent only if it could pay for an Active Defense that the unit cannot afford.
        if strike.target is unit:
            others = (each for each in battle.kit(unit)[Ability.offer_on_hit] if each is not self)
            defense = best_active_defense(others, unit, strike)
            if defense and defense.energy > unit.energy:
                for option in self.offer_on_turn(battle, unit):
                    option.outlook = defense.outlook
                    yield option
            else:
                yield from self.non_urgent_options(battle, unit)


class SignatureWeapon(Power, name="Signature Weapon"):
    once_an_operation = True

    def offer_on_turn(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if gear := battle.kit(unit).weapons.get(self.gear.choice):
            yield self.weapon_option(battle, unit, gear)


class SignatureWeaponEffect(NextAttack, name="Signature Weapon"):
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if self.applies(attack.use.gear.name):
            yield self.gives(Stat.ADVANTAGE)
            yield self.gives(Stat.PENETRATION, self.penetration)


class Counterattack(Power, name="Counterattack"):
    answers_attacks = True
    works_in_core = False

    def offer_in_aftermath(
        self, battle: Battle, unit: Unit, aftermath: Aftermath
    ) -> Iterator[Option]:
        foe = aftermath.attacker
        if not aftermath.was_against(unit) or not foe.on_field:
            return
        grant = Grant(self.name, offensive=True, target=foe.id)
        attack = partial(grant_action, battle, unit, grant)
        option = self.offer(unit, attack, foe, once=self.round_limit_on(battle, foe))
        known = view(battle, unit.side)

        @local_cache
        def outlook() -> Outlook:
            shot = best_attack(known, known[unit.id], grant)
            return {foe.id: shot.odds.damage if shot else certain(0)}

        option.outlook = outlook
        if priced(battle, option).refusal or can_act(Turn(unit.seat, battle, unit, grant)):
            yield option


class GBuster(WeaponPower, name="G-Buster"):
    weapon_type = Beam.name


class GBusterEffect(NextAttack, name="G-Buster"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if self.applies(attack.use.gear.name):
            yield self.gives(Stat.ACCURACY, half(attack.battle.state.tension))


class GetOverHere(WeaponPower, name="Get Over Here"):
    weapon_type = Melee.name

    def works_with(self, gear: Gear) -> bool:
        return super().works_with(gear) and not is_remote(gear)  # A Remote cannot Duel.


class GetOverHereEffect(NextAttack, name="Get Over Here"):
    JUMP = "jump"

    def allows_engage_at_range(self, use: Use) -> bool:
        return self.applies(use.gear.name)

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        mobile = not use.battle.has(use.unit, Flag.IMMOBILE)
        if use.order.action == ENGAGE and self.allows_engage_at_range(use) and mobile:
            yield Dial(self.JUMP, "Jump to it, not pull it")

    def on_attack_end(self, volley: Volley) -> None:
        use, battle, unit = volley.use, volley.battle, volley.attacker
        if use.order.action == ENGAGE and self.allows_engage_at_range(use):
            target = battle[use.order.target]
            if unit.fighting and target.fighting:
                mover, anchor = (unit, target) if use.order.dial(self.JUMP) else (target, unit)
                force_move(battle, mover, anchor.zone)
        super().on_attack_end(volley)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if use.order.dial(self.JUMP):
            yield SideEffect(use.unit.id, self.name, f"jumps to {use.aim}", zone=use.aim)
        elif use.order.action == ENGAGE and self.allows_engage_at_range(use):
            target, here = use.order.target, use.unit.zone
            chance = chance_to_survive(target, forecasts) if use.aim != here else 0
            yield SideEffect(target, self.name, f"pulled to {here}", chance, zone=here)


class HitNRun(WeaponPower, name="Hit n' Run"):
    weapon_type = Missile.name


class HitNRunEffect(NextAttack, name="Hit n' Run"):
    def allows_backing_away(self, use: Use) -> bool:
        # An Aim does not use it up, so it would be a free retreat every Turn.
        return self.applies(use.gear.name) and use.order.action != AIM

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if self.applies(attack.use.gear.name) and attack.range > half(attack.use.reach.most):
            yield self.gives(Stat.ADVANTAGE)


class OneShotOneKill(NextAttackPower, name="One Shot, One Kill"):
    pass


class OneShotOneKillEffect(NextAttack, name="One Shot, One Kill"):
    given_by_gm = True
    ROLL = "roll"

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        # A 10 is even, which can overheat a Weapon or hit an Ally in a Duel.
        yield Dial(self.ROLL, "Roll, and give up the 10")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if not attack.use.order.dial(self.ROLL):
            yield self.gives(Stat.FIXED_DIE)


class RighteousFury(Power, name="Righteous Fury"):
    def _penetration(self, die: int) -> Modifier:
        return self.gives(Stat.PENETRATION, die)

    def on_hit_modifiers(self) -> tuple[Modifier, ...]:
        return (self._penetration(half(D10)),)

    def offer_on_hit(self, battle: Battle, unit: Unit, strike: Strike) -> Iterator[Option]:
        volley = strike.volley

        def add_penetration() -> Flow[None]:
            volley.slots.add(self.name)
            by_face = outlook_with(strike, self._penetration)
            die = yield from roll_die(battle, unit, self.name, outlook=by_face)
            for each in volley.strikes[volley.strikes.index(strike) :]:
                each.add(self._penetration(die))

        ours = strike.attacker is unit and strike.target.side is not unit.side
        if ours and self.name not in volley.slots:
            option = self.offer(unit, add_penetration, slot=self.name)
            option.outlook = lambda: {strike.bearer.id: damage_over_d10(strike, self._penetration)}
            yield from if_damage_changes(option, strike)


class UseMoreGun(WeaponPower, name="Use More Gun"):
    weapon_type = Ballistic.name

    def works_with(self, gear: Gear) -> bool:
        return super().works_with(gear) and gear.original != SentryTurret.name  # It never Attacks.


class UseMoreGunEffect(NextAttack, name="Use More Gun"):
    SECOND = "second target"

    def _is_active(self, use: Use) -> bool:
        return self.applies(use.gear.name) and use.order.action == ATTACK

    def _shot_at(self, use: Use, foe: str) -> Use:
        order = Order(ATTACK, None, use.gear.name, foe)
        return Use(use.battle, use.unit, use.gear, order, use.stance)

    def _can_be_second_target(self, use: Use, foe: Unit) -> bool:
        if foe.id == use.order.target or not can_be_attacked(use.battle, foe):
            return False
        # It is the same shot, so what the Weapon needs first, such as an Aim, serves for both.
        order = Order(ATTACK, None, use.gear.name, use.order.target, foe.zone)
        redirected = Use(use.battle, use.unit, use.gear, order, use.stance)
        return not (self._shot_at(use, foe.id).out_of_reach() or redirected.forbidden())

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        if self._is_active(use):
            foes = use.battle.enemies(use.unit)
            targets = (foe.id for foe in foes if self._can_be_second_target(use, foe))
            yield Dial(self.SECOND, "Second target", ("", *targets))

    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        second = use.order.dial(self.SECOND)
        if second not in use.battle.state.units or not self._is_active(use):
            return targets
        more = self._shot_at(use, second).targets()
        return targets + [u for u in more if u.on_field and all(u is not each for each in targets)]

    def on_attack_end(self, volley: Volley) -> None:
        if volley.use.order.action == ATTACK:
            super().on_attack_end(volley)
