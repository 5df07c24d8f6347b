"""The Prototypes of the Beams line, which Scorch and burn."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.prototypes.triggers import AfterAttack, TriggeredEffect
from ggg_tui.abilities.statuses import Burning
from ggg_tui.abilities.weapon_types import Ballistic, Beam, Missile
from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import Order
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit
from ggg_tui.rules.targeting import Reach, Stance, Use


def _is_beam(use: Use) -> bool:
    return use.weapon.type == Beam.name


class Scorched(Condition, name="Scorched"):
    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.FULL_SURPLUS)


class BurningGlass(Ability, name="Burning Glass"):
    range: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if _is_beam(attack.use) and attack.range >= self.range:
            yield self.gives(Stat.ARMOR_HALVED)


class AfterBeamDamage(AfterAttack):
    """Triggers when the unit's Beam has dealt Damage."""

    def _least_damage(self, target: Unit) -> int:
        return 1

    def _due(self, attack: Attack) -> list[TriggeredEffect]:
        return super()._due(attack) if _is_beam(attack.use) else []


class BrandingIron(AfterBeamDamage, name="Branding Iron"):
    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        yield TriggeredEffect(attack.target, status=Scorched.name)


class Flashpoint(AfterBeamDamage, name="Flashpoint"):
    least: int

    def _least_damage(self, target: Unit) -> int:
        return 1 if target.effect(Scorched.name) else self.least

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        if not attack.target.effect(Burning.name):
            yield TriggeredEffect(attack.target, status=Burning.name)


class SplinterPrism(AfterBeamDamage, name="Splinter Prism"):
    range: int
    damage: int

    def _effects(self, attack: Attack) -> Iterator[TriggeredEffect]:
        distance = attack.target.zone.distance
        foes = (each for each in attack.battle.enemies(attack.attacker) if each.fighting)
        near = [u for u in foes if u.id != attack.target.id and distance(u.zone) <= self.range]
        if near and not attack.use.shape:
            yield TriggeredEffect(
                min(near, key=lambda unit: distance(unit.zone)), damage=self.damage
            )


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
    situational = True

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if lights := [n for n in (Scorched.name, Burning.name) if attack.target.effect(n)]:
            yield self.gives(Stat.ADVANTAGE, len(lights))


class Sunshot(Ability, name="Sunshot"):
    penetration: int

    def modify_weapon(self, unit: Unit, gear: Gear, order: Order) -> Gear:
        return _as_beam(gear)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if {Ballistic.name, Missile.name}.intersection(attack.use.weapon.keywords):
            yield self.gives(Stat.FULL_SURPLUS)  # Any Beam has it, but the forecast names this.
            yield self.gives(Stat.PENETRATION, -self.penetration)


@battle_cache(256)
def _as_beam(gear: Gear) -> Gear:
    """A Ballistic or a Missile as a Beam. Its old type's rule goes on working as a keyword."""
    weapon = gear.weapon
    if weapon is None or weapon.type not in (Ballistic.name, Missile.name):
        return gear
    keywords = (*weapon.keywords, weapon.type)
    return evolve(gear, weapon=evolve(weapon, type=Beam.name, keywords=keywords))
