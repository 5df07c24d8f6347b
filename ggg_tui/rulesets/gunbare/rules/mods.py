"""The mods that R&D fits to Weapons, by the tables that they are rolled on."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities import statuses
from ggg_tui.abilities.hindering import Hindering
from ggg_tui.abilities.keywords import Cycling, WeaponDelay
from ggg_tui.abilities.spreading import (
    foes_in_range,
    foes_near_target,
    foes_within,
    landing_zone,
    throw,
    with_extra_targets,
)
from ggg_tui.abilities.statuses import inflict, shields
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, direct_harm
from ggg_tui.rules.counts import Counts
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability, Condition, Trigger
from ggg_tui.rules.modifiers import Face, Gamble, Modifier, Stat
from ggg_tui.rules.odds import certain
from ggg_tui.rules.orders import AIM
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import BEATEN, Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rulesets.gunbare.rules.bands import BANDS, CLOSE, HARM, ZONES_PER_BAND, band_of
from ggg_tui.rulesets.gunbare.rules.hits import Hits, deal, harms_of

D6 = 6


class OnHitMod(Hindering):
    """A mod that has an effect on a hit. By default it inflicts the statuses in `inflicts`."""

    def on_strike_resolved(self, strike: Strike) -> Trigger:
        return self.apply_hit(strike) if strike.result.hit else None

    def apply_hit(self, strike: Strike) -> Trigger:
        for status in self.inflicts:
            inflict(strike.battle, strike.attacker, strike.target, status)
        return None


# Area of effect.


class AreaMod(Ability, name="Area Mod"):
    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        return with_extra_targets(use, targets, foes_near_target(use))


class Flak(AreaMod, name="Flak"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        use = attack.use
        if use.shape is None and len(self.modify_targets(use, [use.battle[use.order.target]])) > 1:
            yield self.gives(Stat.HALVED)


class Destabilizing(Ability, name="Destabilizing"):
    def on_strike_resolved(self, strike: Strike) -> Flow[None]:
        battle, fallen = strike.battle, [strike.target] if strike.dealt else []
        for wreck in fallen:  # It grows as the blast chains.
            if wreck.fate in BEATEN:
                hits = self._blast(battle, strike.attacker, wreck)
                yield from deal(battle, strike.attacker, hits, self.name)
                fallen += (each for each, _ in hits if each.fate in BEATEN)

    def _blast(self, battle: Battle, attacker: Unit, wreck: Unit) -> Hits:
        near = [] if wreck.owner else foes_within(battle, attacker, CLOSE, wreck.zone)
        return [(each, wreck.level_size) for each in near if each is not wreck]

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        # Only the first blast of a chain is stated.
        for each in forecasts:
            hits = self._blast(use.battle, use.unit, each.target)
            yield from harms_of(use.battle, hits, self.name, each.destroy)


class Fallout(OnHitMod, name="Fallout"):
    damage: int

    def _hits(self, battle: Battle, attacker: Unit, target: Unit) -> Hits:
        near = foes_within(battle, attacker, CLOSE, target.zone)
        return [(each, self.damage) for each in near if each is not target]

    def apply_hit(self, strike: Strike) -> Flow[None]:
        hits = self._hits(strike.battle, strike.attacker, strike.target)
        return deal(strike.battle, strike.attacker, hits, self.name)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield from super().foresee_attack(use, forecasts)
        for each in forecasts:
            hits = self._hits(use.battle, use.unit, each.target)
            yield from harms_of(use.battle, hits, self.name, float(each.odds.hit))

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            if ally := each.attack.bystander:
                hits = self._hits(plan.battle, plan.unit, ally)
                yield from harms_of(plan.battle, hits, self.name, float(each.odds.stray))


class Ricochet(Ability, name="Ricochet"):
    further = 0  # In bands.

    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        place = band_of(use.unit.zone.distance(use.aim)) + self.further
        foes = (
            f for band in BANDS[place : place + 1] for f in foes_within(use.battle, use.unit, band)
        )
        return with_extra_targets(
            use, targets, sorted(foes, key=lambda foe: use.aim.distance(foe.zone)), 1
        )


class Piercing(Ricochet, name="Piercing"):
    further = 1


# Power at a cost.


class ChargeMod(Ability, name="Charge Mod"):
    charged: int
    last_fired = Counts[Gear](label="")  # The Round.

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.battle.state.round - self.last_fired.of(self.gear).get(attack.attacker) > 1:
            yield self.gives(Stat.PENETRATION, self.charged)

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        self.last_fired.of(self.gear).set(use.unit, use.battle.state.round)


class Crit(Ability, name="Crit"):
    critical: int

    def attack_gamble(self, attack: Attack) -> Gamble:
        six = Face("a critical hit", (self.gives(Stat.PENETRATION, self.critical),))
        return Gamble(self.name, (Face(),) * (D6 - 1) + (six,))


class LockedOn(Condition, name="Locked On"):
    pass


class TwoStage(Ability, name="Two Stage"):
    def why_not_attack(self, use: Use) -> str | None:
        target = use.battle.state.units.get(use.order.target)
        locked_on = target and target.effect(LockedOn.name)
        ready = use.order.action == AIM or has_aimed(use) or locked_on
        return None if ready else "Aim or Lock On first"


class Recoil(Ability, name="Recoil"):
    def on_attack_end(self, volley: Volley) -> None:
        throw(volley.battle, volley.attacker, volley.use.aim, ZONES_PER_BAND)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        zone = landing_zone(use.battle, use.unit, use.aim, ZONES_PER_BAND)
        yield SideEffect(use.unit.id, self.name, f"thrown back to {zone}", zone=zone)


class ReloadMod(Ability, name="Reload Mod"):
    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        use.unit.gain(use.battle.for_turns(use.unit, Cycling.name, 1, self.gear.name))

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield SideEffect(use.unit.id, self.name, Cycling.name)


class Unstable(Ability, name="Unstable"):
    def attack_gamble(self, attack: Attack) -> Gamble:
        return Gamble(self.name, (Face(),) * (D6 - 1) + (Face("it leaves an opening"),))

    def on_strike_resolved(self, strike: Strike) -> None:
        if strike.faces.get(self.name, Face()).label:
            inflict(strike.battle, strike.attacker, strike.attacker, statuses.Exposed.name)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        chance = max((float(each.odds.hit) for each in forecasts), default=0) / D6
        yield SideEffect(use.unit.id, self.name, statuses.Exposed.name, chance, hinders=True)


# Scaling.


class SameZoneMod(Ability):
    """A mod that grows stronger with each consecutive shot from the same Zone."""

    most: int
    shots_from = Counts[Gear, Zone](label="")

    def streak(self, use: Use) -> int:
        shots = self.shots_from.of(self.gear, use.unit.zone).get(use.unit)
        return 0 if use.stance is Stance.MOVED else min(self.most, shots)

    def on_weapon_spent(self, use: Use, targets: list[Unit]) -> None:
        streak = self.streak(use)
        self.shots_from.clear(use.unit, self.gear)
        self.shots_from.of(self.gear, use.unit.zone).set(use.unit, streak + 1)


class Hydra(SameZoneMod, name="Hydra"):
    def modify_targets(self, use: Use, targets: list[Unit]) -> list[Unit]:
        return with_extra_targets(use, targets, foes_in_range(use), self.streak(use))


class Stabilizing(SameZoneMod, name="Stabilizing"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.PENETRATION, HARM * self.streak(attack.use))


class SpinUp(Ability, name="Spin-Up"):
    each: int
    most: int
    hits_on = Counts[Gear, Unit](label="")

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        hits = self.hits_on.of(self.gear, attack.target).get(attack.attacker)
        yield self.gives(Stat.PENETRATION, self.each * min(self.most, hits))

    def on_strike_resolved(self, strike: Strike) -> None:
        if strike.intended.id == strike.use.order.target:
            count = self.hits_on.of(self.gear, strike.intended)
            hits = count.get(strike.attacker)
            if strike.result.hit and strike.target is strike.intended:
                hits += 1
            self.hits_on.clear(strike.attacker, self.gear)
            count.set(strike.attacker, hits)


class TwinLinked(Ability, name="Twin Linked"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        kit = attack.use.unit_kit
        resting = [a.effect.subject for a in kit.abilities if isinstance(a, WeaponDelay)]
        twins = [
            (gear.weapon.penetration, name)
            for name, gear in kit.weapons.items()
            if gear.weapon
            and name != self.gear.name
            and self.name in gear.weapon.keywords
            and gear.weapon.min_range <= attack.range <= gear.weapon.max_range
            and name not in resting
        ]
        yield self.gives(Stat.ADVANTAGE)
        if twins:
            penetration, name = max(twins)
            yield Modifier(name, Stat.PENETRATION, penetration)


# Crowd control.


class Knockback(OnHitMod, name="Knockback"):
    def apply_hit(self, strike: Strike) -> None:
        throw(strike.battle, strike.target, strike.attacker.zone, ZONES_PER_BAND)


class Binding(OnHitMod, name="Binding"):
    inflicts = (statuses.Bound.name,)


class Crippling(OnHitMod, name="Crippling"):
    inflicts = (statuses.Crippled.name,)


class Danmaku(OnHitMod, name="Danmaku"):
    def apply_hit(self, strike: Strike) -> None:
        effect = strike.battle.for_turns(strike.attacker, self.name, 1)
        strike.battle.add_effect(strike.target, evolve(effect, other=strike.attacker.id))


class Curtained(Condition, name=Danmaku.name):
    armor: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.target.id == self.effect.other:
            yield self.gives(Stat.ARMOR_BONUS, self.armor)

    def why_not_order(self, plan: Plan) -> str | None:
        shooter, path = plan.battle[self.effect.other].zone, plan.route.path
        closer = path[-1].distance(shooter) < path[0].distance(shooter)
        return f"{self.name}: no closer to {self.effect.other}" if closer else None

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return not battle[self.effect.other].on_field


class Scramble(OnHitMod, name="Scramble"):
    inflicts = (statuses.Scrambled.name,)


class Jam(OnHitMod, name="Jam"):
    inflicts = (statuses.SystemsJammed.name,)


# Against defenses.


class ArmorPiercing(Ability, name="Armor Piercing"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_ARMOR)


class Electromagnetic(Ability, name="Electromagnetic"):
    ignored: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_BARRIER)
        if amount := min(self.ignored, shields(attack.target)):
            yield self.gives(Stat.ADDED, amount)


class Mangling(OnHitMod, name="Mangling"):
    inflicts = (statuses.Mangled.name,)


class Shredding(OnHitMod, name="Shredding"):
    inflicts = (statuses.Shredded.name,)


# What a tag leaves behind.


class Ticking(Condition, name="Sticky Bomb"):
    damage: int

    def on_turn_end(self, battle: Battle, unit: Unit) -> Flow[None]:
        self.spend(unit)
        return deal_damage(battle, unit, self.damage, self.name, battle[self.effect.other])

    def foresee_turn_end(self, battle: Battle, unit: Unit, action: str) -> Iterator[Consequence]:
        yield direct_harm(battle, unit, certain(self.damage), self.name)
