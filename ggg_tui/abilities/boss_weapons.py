"""Boss Weapons (pp. 120, 121). Suicide Swarm is a Remote."""

from collections.abc import Iterator, Sequence
from functools import partial

from ggg_tui.abilities.beam_weapons import Lingering
from ggg_tui.abilities.charging import Charging
from ggg_tui.abilities.choices import choose_zone
from ggg_tui.abilities.hindering import HinderingOnDamage
from ggg_tui.abilities.missile_weapons import NegaGRounds
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.arithmetic import evasion_of
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle, for_a_round
from ggg_tui.rules.consequence_kinds import (
    ENERGY,
    Consequence,
    Cost,
    SideEffect,
    When,
    direct_harm,
    repairs,
)
from ggg_tui.rules.damage import deal_damage, drain, restore
from ggg_tui.rules.dice import roll_die
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast, damage_dealt
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat, add_up
from ggg_tui.rules.movement import force_move
from ggg_tui.rules.odds import dice_sum
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.shapes import Ring, Shape
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.stakes import damage_to
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Use


class Merge(Ability, name="Merge"):
    def on_strike_resolved(self, strike: Strike) -> None:
        restore(strike.battle, strike.attacker, self.name, strike.total_dealt)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        yield repairs(use.battle, use.unit, damage_dealt(forecasts), self.name, share=1)


class Bomb(Charging, name="3G-Bomb"):
    flags = frozenset({Flag.NO_ROLL})

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ring(use.reach.most, catches_user=True)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FIXED_DIE)


class Constricted(Condition, name="Constricted"):
    given_by_gm = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_TENSION)


class HeldFast(Condition, name="Held Fast"):
    given_by_gm, foe_as = True, "by"
    flags = frozenset({Flag.NO_DISENGAGE})

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        # An Engage takes hold just before its Duel begins, so having no Duel proves nothing.
        return unit.duel not in ("", self.effect.other)


class Constrict(HinderingOnDamage, name="Constrict"):
    inflicts = (Constricted.name,)

    def on_strike_resolved(self, strike: Strike) -> None:
        for blow in strike.wounds:
            strike.battle.add_effect(blow.bearer, for_a_round(Constricted.name, strike.attacker))
        if strike.attack.duelling:
            held = for_a_round(HeldFast.name, strike.attacker, other=strike.attacker.id)
            strike.battle.add_effect(strike.target, held)

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in (each for each in forecasts if each.attack.duelling):
            yield SideEffect(each.target.id, self.name, HeldFast.name, hinders=True)


class GravitonWave(Ability, name="Graviton Wave"):
    sides: tuple[int, int]

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        target = attack.target
        if target.level == 1:
            yield self.gives(Stat.TAKES_LEVEL, target.left_in_level)
        elif target.level < LEVELS:
            yield self.gives(Stat.WOUND_DIE, self.sides[target.level - 2])


class GLeeches(NegaGRounds, name="G-Leeches"):
    def on_attack_end(self, volley: Volley) -> None:
        total = sum(strike.total_dealt for strike in volley.strikes)
        restore(volley.battle, volley.attacker, self.name, energy=total)

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        drained = damage_dealt(forecasts)
        gain = f"regains up to {drained.most} Energy"
        yield SideEffect(plan.unit.id, self.name, gain, drained.at_least(1))


class PinnedDown(Condition, name="Pinned Down"):
    given_by_gm = True
    flags = frozenset({Flag.NO_OFFENSE})


class NeedleStorm(HinderingOnDamage, name="Needle Storm"):
    inflicts = (PinnedDown.name,)
    spares_allies = True

    def on_strike_resolved(self, strike: Strike) -> None:
        for blow in strike.wounds:
            if blow.bearer.side is not strike.attacker.side:
                strike.battle.add_effect(blow.bearer, for_a_round(PinnedDown.name, strike.attacker))


class Overfreeze(Lingering, name="Overfreeze"):
    zone_rules = (Terrain.DIFFICULT, Terrain.EXTREME)


class TelekineticStrike(Ability, name="Telekinetic Strike"):
    energy: int

    def _obstacle(self, strike: Strike, zone: Zone) -> Unit | None:
        """Another enemy in the Zone whose Evasion the Accuracy Test also met, if there is one."""
        for unit in strike.battle.enemies(strike.attacker):
            if unit.zone == zone and unit is not strike.target:
                defense = add_up(Attack.of(strike.use, unit).defense())
                if strike.result.total >= evasion_of(defense):
                    return unit
        return None

    def _destinations(self, strike: Strike) -> dict[Zone, str]:
        """Where the target may be sent, with a label for each Zone. Crashes come first."""
        battle, target = strike.battle, strike.target
        moves = {target.zone: "Leave it there"}
        price = battle.price(strike.attacker, self.energy)
        if battle.energy_source(strike.attacker).energy >= price and not target.duel:
            around = (z for z in battle.field.around(target.zone, 1) if z != target.zone)
            moves |= {zone: f"Slide it to {zone}" for zone in around}
        crashes = {z: f"Crash it into {u.id}" for z in moves if (u := self._obstacle(strike, z))}
        return crashes | {zone: label for zone, label in moves.items() if zone not in crashes}

    def on_strike_resolved(self, strike: Strike) -> Flow[None]:
        battle, boss, target = strike.battle, strike.attacker, strike.target
        if target is not strike.intended:
            return  # It strayed onto an Ally, who would be made to crash into its opponent.
        while strike.result.hit and target.on_field and boss.fate is None:
            zone = yield from choose_zone(self.name, boss, target, self._destinations(strike))
            stays, obstacle = zone == target.zone, self._obstacle(strike, zone)
            if not stays:
                drain(battle, boss, self.name, battle.price(boss, self.energy))
                force_move(battle, target, zone)
            if obstacle:
                outlook = damage_to(target.id, obstacle.id)
                crash = yield from roll_die(battle, boss, self.name, outlook=outlook)
                for unit in target, obstacle:
                    yield from deal_damage(battle, unit, crash, self.name, boss)
            if stays or obstacle:
                return

    def foresee_follow_up(self, plan: Plan, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        battle, boss = plan.battle, plan.unit
        price, spare = battle.price(boss, self.energy), plan.use.energy_left - plan.use.energy
        for each in (each for each in forecasts if each.odds.hits):
            target, slides = each.target, 0 if each.target.duel else spare // price
            payer = battle.energy_source(boss).id
            yield Cost(payer, self.name, ENERGY, slides * price, exact=False)
            others = (foe for foe in battle.enemies(boss) if foe is not target)
            obstacles = [foe for foe in others if foe.zone.distance(target.zone) <= slides]
            crash = dice_sum(1).with_chance(each.odds.hit)
            for victim in (target, *obstacles) if obstacles else ():
                yield direct_harm(battle, victim, crash, self.name)._replace(when=When.CHOSEN)


class WormholeAssault(Ability, name="Wormhole Assault"):
    energy: int

    def _advantages(self, use: Use) -> int:
        setting = use.order.dial(self.name)
        return int(setting) if setting.isdecimal() else 0

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        price = partial(use.battle.price, use.unit)
        most = (use.energy_left - price(use.weapon.energy)) // price(self.energy)
        if most > 0:
            settings = ("", *map(str, range(1, most + 1)))
            yield Dial(self.name, f"Advantages, {price(self.energy)}EN each", settings)

    def modify_weapon_cost(self, use: Use, energy: int) -> int:
        return energy + self.energy * self._advantages(use)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.ADVANTAGE, self._advantages(attack.use))
