"""The special rules of the named Melee Weapons (p. 75)."""

from collections.abc import Iterator, Sequence
from math import ceil

from ggg_tui.abilities.hindering import HinderingOnDamage, Snare, Snaring
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import THRESHOLD, Consequence, Cost, When, direct_harm
from ggg_tui.rules.damage import deal_damage, pay_threshold
from ggg_tui.rules.forecast import Forecast, damage_dealt
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import MAIMABLE, Sheet
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.tallies import Tally
from ggg_tui.rules.targeting import Reach, Use


class Slam(Ability, name="Slam"):
    share = 0.5  # The part of the Damage dealt that its user takes too.

    def _recoil(self, dealt: int) -> int:
        return int(self.share * dealt)

    def on_strike_resolved(self, strike: Strike) -> Flow[None]:
        recoil = self._recoil(strike.total_dealt)
        yield from deal_damage(strike.battle, strike.attacker, recoil, self.name)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        recoil = damage_dealt(forecasts).mapped(self._recoil)
        yield direct_harm(use.battle, use.unit, recoil, self.name, self.share)


class Ruptured(Condition, name="Ruptured"):
    given_by_gm, foe_as, needs_damage = True, "by", True

    def on_turn_start(self, battle: Battle, unit: Unit) -> Flow[None]:
        self.spend(unit)
        source = battle[self.effect.other]
        yield from deal_damage(battle, unit, self.effect.amount, self.name, source)


class AllOutAttack(HinderingOnDamage, name="All-Out Attack"):
    inflicts = (Ruptured.name,)

    def on_strike_resolved(self, strike: Strike) -> None:
        for blow in strike.wounds:
            victim, attacker = blow.bearer, strike.attacker.id
            earlier = sum(
                e.amount for e in victim.effects if (e.name, e.other) == (Ruptured.name, attacker)
            )
            wound = Effect(Ruptured.name, amount=earlier + half(blow.dealt), other=attacker)
            strike.battle.add_effect(victim, wound)

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            for attack, damage in each.victims():
                wound = direct_harm(plan.battle, attack.target, damage.mapped(half), Ruptured.name)
                yield wound._replace(when=When.NEXT_TURN)


class DivineWind(Ability, name="Divine Wind"):
    def tallies(self, sheet: Sheet) -> Iterator[Tally]:
        yield Tally(self.name)

    def why_not_attack(self, use: Use) -> str | None:
        if self.gear.area not in MAIMABLE:
            return "it is in no Area"
        spent = self.times_used.get(use.unit) or self.gear.area in use.unit.maimed
        return "spent" if spent else None

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        unit = attack.attacker
        stored = sum(gear.cost for gear in attack.use.unit_kit.gear if gear.area is self.gear.area)
        yield self.gives(Stat.ACCURACY, stored)
        yield self.gives(Stat.PENETRATION, unit.left_in_level)
        yield self.gives(Stat.NO_EVASIVE)
        yield self.gives(Stat.NO_BARRIER)

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> Flow[None]:
        unit = use.unit
        yield from pay_threshold(use.battle, unit, unit.left_in_level, self.name, self.gear.area)
        if self.gear.area not in unit.maimed:  # Then there is no Maim for a repair to undo.
            self.times_used.add(unit)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield Cost(use.unit.id, self.name, THRESHOLD, use.unit.left_in_level)


class Netted(Snare, name="Netted"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.EVASION_HALVED)


class FingerNet(Snaring, name="Finger Net"):
    inflicts = (Netted.name,)


class RadiantFist(Ability, name="Radiant Fist"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FULL_SURPLUS)


class ExtendingPunch(Ability, name="Extending Punch"):
    """Spends as much Energy as the distance to its target needs."""

    step: int
    longest: int

    def _extra_range(self, use: Use) -> int:
        return self.longest - use.weapon.max_range

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        return Reach(reach.least, reach.most + self._extra_range(use))

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        free = max(use.weapon.max_range, use.reach.most - self._extra_range(use))
        return energy + max(0, ceil((use.unit.zone.distance(use.aim) - free) / self.step))

    def why_not_attack(self, use: Use) -> str | None:
        distance = use.unit.zone.distance(use.aim)
        return f"too far: Range {distance}" if distance > self.longest else None


class GallantKick(Ability, name="Gallant Kick"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TENSION, attack.battle.state.tension)
