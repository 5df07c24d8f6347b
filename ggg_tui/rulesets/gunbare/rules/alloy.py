"""The Systems of the Alloy-Clad."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.abilities.choices import adjacent_allies
from ggg_tui.abilities.spreading import foes_in_range, foes_within, with_extra_targets
from ggg_tui.abilities.statuses import Crippled, Scrambled, Shields, SystemsJammed
from ggg_tui.rules.acting import grant_action
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import Consequence, direct_harm
from ggg_tui.rules.damage import deal_damage, restore
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.movement import Route, force_move
from ggg_tui.rules.odds import certain
from ggg_tui.rules.options import Option, Purpose
from ggg_tui.rules.orders import ATTACK
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Body, Patch, Unit
from ggg_tui.rules.strikes import Blow, Volley
from ggg_tui.rules.targeting import Reach, Use
from ggg_tui.rules.turn import Grant
from ggg_tui.rulesets.gunbare.rules.bands import CLOSE, CLOSE_OR_MID, MID_OR_FAR
from ggg_tui.rulesets.gunbare.rules.clads import HEAT_GAUGE, cool, heat, is_overheated, most_heat
from ggg_tui.rulesets.gunbare.rules.systems import NextAttackEffect, SelfBuffSystem, System


def _everyone_within(battle: Battle, unit: Unit, most: int) -> list[Unit]:
    """The enemies and Allies within this Range that can be harmed."""
    friends = [ally for ally in battle.allies(unit) if ally.zone.distance(unit.zone) <= most]
    return [*foes_within(battle, unit, Reach(0, most)), *(f for f in friends if f.on_field)]


class CombatVents(System, name="Combat Vents"):
    damage: int

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        return "not Overheated"

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if is_overheated(battle, unit):
            hits = [(each, self.damage) for each in _everyone_within(battle, unit, CLOSE.most)]
            shed = partial(cool, battle, unit, heat(unit), self.name)
            yield self.damage_option(battle, unit, hits, then=shed)


class ConductivePlating(System, name="Conductive Plating"):
    damage: int  # For each point of Heat.

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        return "nobody to take it" if is_overheated(battle, unit) else "not Overheated"

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if not is_overheated(battle, unit):
            return
        amount = heat(unit)
        shed = partial(cool, battle, unit, amount, self.name)
        for foe in foes_within(battle, unit, CLOSE):
            yield self.damage_option(battle, unit, [(foe, self.damage * amount)], foe, shed)

        def pass_on(ally: Unit) -> None:
            HEAT_GAUGE.add(ally, min(amount, most_heat(battle, ally) - heat(ally)))
            shed()

        for ally in adjacent_allies(battle, unit):
            if heat(ally) < most_heat(battle, ally):
                yield self.option(battle, unit, partial(pass_on, ally), ally)


class SidewinderMissiles(System, name="Sidewinder Missiles"):
    damage: int
    count: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        foes = foes_within(battle, unit, CLOSE_OR_MID)
        for first in foes if len(foes) > self.count else foes[:1]:
            near = sorted(foes, key=lambda foe: (foe is not first, foe.zone.distance(first.zone)))
            hits = [(foe, self.damage) for foe in near[: self.count]]
            yield self.damage_option(battle, unit, hits, first if len(foes) > self.count else "")


class Radiation(Ability, name="Radiation"):
    damage: int

    def _dose(self, unit: Unit) -> int:
        return 0 if unit.body is Body.CORE else self.damage

    def on_move(self, battle: Battle, unit: Unit, route: Route) -> Flow[None]:
        return deal_damage(battle, unit, self._dose(unit), self.name)

    def foresee_move(self, battle: Battle, unit: Unit) -> Iterator[Consequence]:
        yield direct_harm(battle, unit, certain(self._dose(unit)), self.name)


class ThumperMissile(System, name="Thumper Missile"):
    damage: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def irradiate(foe: Unit) -> None:
            battle.state.patches += (Patch(Radiation.name, (foe.zone,), unit.id),)

        radiation = battle.rulebook.number(Radiation.name, "damage")
        for foe in foes_within(battle, unit, MID_OR_FAR):
            there = (u for u in battle.present if u.zone == foe.zone and u.body is not Body.CORE)
            direct = radiation + self.damage
            hits = [(each, direct if each is foe else radiation) for each in there if each.on_field]
            yield self.damage_option(battle, unit, hits, foe, partial(irradiate, foe))


class MacrossSalvoBattery(System, name="Macross Salvo Battery"):
    damage: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if foes := foes_within(battle, unit, CLOSE_OR_MID):
            yield self.damage_option(battle, unit, [(foe, self.damage) for foe in foes])


class Overkill(SelfBuffSystem, name="OV-K v.1"):
    pass


class OverkillEffect(NextAttackEffect, name=Overkill.name):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.id == attack.use.order.target:
            yield self.gives(Stat.HITS_TWICE)


class GunKata(SelfBuffSystem, name="G-KATA v.1"):
    pass


class GunKataEffect(NextAttackEffect, name=GunKata.name):
    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        return with_extra_targets(use, targets, foes_in_range(use), 1)

    def on_attack_end(self, volley: Volley) -> None:
        if volley.use.order.action == ATTACK:
            super().on_attack_end(volley)


class KungFu(System, name="IK-KF v.1"):
    purpose = Purpose.TACTIC

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def act() -> Flow[bool]:
            return grant_action(battle, unit, Grant(self.name, peaceful=True))

        idle = "its Action is spent" if battle.has(unit, Flag.NO_ACTION) else None
        yield self.option(battle, unit, act, barred=idle)


class StarStreakBoosters(System, name="Star-Streak Boosters"):
    purpose = Purpose.TACTIC

    def why_unusable(self, battle: Battle, unit: Unit) -> str:
        return "it cannot leave"

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        if unit.duel or unit.dock or unit.effect(Crippled.name) or battle.has(unit, Flag.IMMOBILE):
            return
        held = {foe.zone for foe in battle.enemies(unit)}
        for other in (*battle.enemies(unit), *battle.allies(unit)):
            free = [zone for zone in battle.field.around(other.zone, 1) if zone not in held]
            if other.fighting and free and other.zone.distance(unit.zone) > CLOSE.most:
                leap = partial(force_move, battle, unit, min(free, key=unit.zone.distance))
                yield self.option(battle, unit, leap, other)


class Microthrusters(SelfBuffSystem, name="360 Microthrusters"):
    purpose = Purpose.DEFENSE


class MicrothrustersEffect(Condition, name=Microthrusters.name):
    def taking_damage(self, unit: Unit) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_DAMAGE)

    def on_before_damage(self, battle: Battle, unit: Unit, blow: Blow) -> None:
        # It spares the Shields too, so a blow that they could have taken still uses it up.
        if blow.damage_to_target(
            m for m in blow.modifiers if m.source not in (self.name, Shields.name)
        ):
            self.end(battle, unit)


class Nanohive(System, name="H2 Nanohive"):
    purpose = Purpose.RECOVERY
    amount: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        for ally in adjacent_allies(battle, unit):
            if ally.damage:
                mend = partial(restore, battle, ally, self.name, self.amount)
                yield self.option(battle, unit, mend, f"mend {ally.id}")
            boost = partial(battle.add_effect, ally, battle.for_turns(ally, self.name, 1))
            yield self.option(battle, unit, boost, f"boost {ally.id}")


class NanohiveEffect(NextAttackEffect, name=Nanohive.name):
    amount: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.PENETRATION, self.amount)


class EmPulse(System, name="EM Pulse"):
    purpose = Purpose.DEFENSE
    range: int

    def options(self, battle: Battle, unit: Unit) -> Iterator[Option]:
        def pulse() -> None:
            statuses = SystemsJammed.name, Scrambled.name
            for each in (unit, *_everyone_within(battle, unit, self.range)):
                each.remove_effects(*statuses)
                for status in statuses:
                    battle.add_effect(each, for_a_round(status, unit))

        if foes_within(battle, unit, Reach(0, self.range)):
            yield self.option(battle, unit, pulse)
