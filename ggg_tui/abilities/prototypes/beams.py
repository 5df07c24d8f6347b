"""The Prototypes of the Beams line, which Scorch and burn."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities.statuses import Burning, inflict
from ggg_tui.abilities.weapon_types import Ballistic, Beam, Missile
from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect, direct_harm
from ggg_tui.rules.damage import deal_damage
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.odds import certain
from ggg_tui.rules.orders import Order
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Reach, Stance, Use


def _is_beam(use: Use) -> bool:
    return use.weapon.type == Beam.name


def _is_beam_at_enemy(attack: Attack) -> bool:
    return _is_beam(attack.use) and attack.target.side is not attack.attacker.side


def _damage_dealt(strike: Strike) -> int:
    """The Damage that a strike dealt to its own target, and not to one who stepped in."""
    return strike.dealt if strike.bearer is strike.target else 0


class Scorched(Condition, name="Scorched"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FULL_SURPLUS)


class BurningGlass(Ability, name="Burning Glass"):
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if _is_beam(attack.use) and attack.range >= self.range:
            yield self.gives(Stat.ARMOR_HALVED)


class BrandingIron(Ability, name="Branding Iron"):
    def on_attack_end(self, volley: Volley) -> None:
        # Not sooner, or Flashpoint would find the target Scorched by this very shot.
        for strike in volley.strikes:
            if (
                _is_beam_at_enemy(strike.attack)
                and _damage_dealt(strike)
                and strike.target.fighting
            ):
                inflict(volley.battle, volley.attacker, strike.target, Scorched.name)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            if _is_beam_at_enemy(each.attack) and each.target.fighting:
                chance = each.odds.damage.at_least(1)
                yield SideEffect(each.target.id, self.name, Scorched.name, chance, hinders=True)


class Flashpoint(Ability, name="Flashpoint"):
    least: int
    damage: int

    def _damage_needed(self, attack: Attack) -> int:
        """The Damage that sets the target Burning, or 0 if none does."""
        target = attack.target
        if not (_is_beam_at_enemy(attack) and target.fighting) or target.effect(Burning.name):
            return 0
        return 1 if target.effect(Scorched.name) else self.least

    def on_strike_resolved(self, strike: Strike) -> None:
        if 0 < self._damage_needed(strike.attack) <= _damage_dealt(strike):
            self.announce(strike.battle, strike.attacker)
            inflict(strike.battle, strike.attacker, strike.target, Burning.name, self.damage)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            if needed := self._damage_needed(each.attack):
                key, chance = each.target.id, each.odds.damage.at_least(needed)
                yield SideEffect(
                    key, self.name, Burning.name, chance, hinders=True, amount=self.damage
                )


class SplinterPrism(Ability, name="Splinter Prism"):
    range: int
    damage: int

    def _next_victim(self, attack: Attack) -> Unit | None:
        if not _is_beam_at_enemy(attack) or attack.use.shape:
            return None
        distance = attack.target.zone.distance
        foes = (each for each in attack.battle.enemies(attack.attacker) if each.fighting)
        near = [u for u in foes if u.id != attack.target.id and distance(u.zone) <= self.range]
        return min(near, key=lambda unit: distance(unit.zone), default=None)

    def on_strike_resolved(self, strike: Strike) -> Flow[None]:
        if _damage_dealt(strike) and (victim := self._next_victim(strike.attack)):
            yield from deal_damage(strike.battle, victim, self.damage, self.name, strike.attacker)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            if victim := self._next_victim(each.attack):
                damage = certain(self.damage).with_chance(each.odds.damage.at_least(1))
                yield direct_harm(use.battle, victim, damage, self.name)


class Heliostat(Ability, name="Heliostat"):
    range: int

    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        if _is_beam(use) and not use.weapon_kit[Ability.modify_shape]:
            return Reach(reach.least, reach.most + self.range)
        return reach

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if _is_beam(attack.use) and attack.use.stance is Stance.HELD:
            yield self.gives(Stat.ADVANTAGE)


class MothLight(Ability, name="Moth Light"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if lights := [n for n in (Scorched.name, Burning.name) if attack.target.effect(n)]:
            yield self.gives(Stat.ADVANTAGE, len(lights))


class Sunshot(Ability, name="Sunshot"):
    def modify_weapon(self, unit: Unit, gear: Gear, order: Order) -> Gear:
        return _as_beam(gear)


@battle_cache(256)
def _as_beam(gear: Gear) -> Gear:
    """A Ballistic or a Missile as a Beam. Its old type's rule goes on working as a keyword."""
    weapon = gear.weapon
    if weapon is None or weapon.type not in (Ballistic.name, Missile.name):
        return gear
    keywords = (*weapon.keywords, weapon.type)
    return evolve(gear, weapon=evolve(weapon, type=Beam.name, keywords=keywords))
