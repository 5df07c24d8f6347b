"""The special rules of the named Ballistic Weapons (p. 76). The Sentry Turret is a Remote."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.abilities.hindering import Hindering
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import has_aimed
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import AIM
from ggg_tui.rules.shapes import Ray, Shape, heading
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Strike
from ggg_tui.rules.targeting import Reach, Use


class ArmorBreaker(Hindering, name="Armor Breaker"):
    inflicts = ("Armor Broken",)

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_ARMOR)

    def on_strike_resolved(self, strike: Strike) -> None:
        if strike.result.hit and strike.target.level == strike.level:
            strike.battle.add_effect(strike.target, Effect(ArmorBroken.name, amount=strike.level))


class ArmorBroken(Condition, name="Armor Broken"):
    given_by_gm = True

    @classmethod
    def as_given(cls, effect: Effect, unit: Unit) -> Effect:
        return evolve(effect, amount=unit.level)

    def defending(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.NO_ARMOR)

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return unit.level > self.effect.amount


class LongRifle(Ability, name="Long Rifle"):
    def why_not_attack(self, use: Use) -> str | None:
        return None if use.order.action == AIM or has_aimed(use) else "Aim it first"

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TENSION, attack.battle.state.tension)


class SuperheavyMachinegun(Ability, name="Superheavy Machinegun"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TEN_ADDS_A_DIE)


class ResonanceCannon(Ability, name="Resonance Cannon"):
    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        yield self.gives(Stat.TAKES_LEVEL, attack.target.left_in_level)


class RiotWeapon(Ability, name="Riot Weapon"):
    def modify_reach(self, use: Use, reach: Reach) -> Reach:
        return Reach(1, reach.most)

    def modify_shape(self, use: Use, shape: Shape | None) -> Shape:
        return Ray(use.reach.most)

    def why_not_attack(self, use: Use) -> str | None:
        off_line = heading(use.unit.zone, use.aim) is None
        return "not in a straight line" if off_line and not use.out_of_reach() else None
