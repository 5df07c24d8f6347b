"""Weapons that weaken their targets besides dealing Damage."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.odds import Spread
from ggg_tui.rules.state import Effect, Unit
from ggg_tui.rules.strikes import Volley
from ggg_tui.rules.targeting import Use


class Hindering(Ability):
    """A Weapon that states what it inflicts on each target. A subclass's triggers apply it."""

    inflicts: tuple[str, ...] = ()  # Conditions or a few words. By default, its own name.
    needs_hit = True
    spares_allies = False

    def _chance(self, hit: Fraction, damage: Spread) -> float:
        return float(hit) if self.needs_hit else 1

    def _effects(self, attack: Attack) -> list[tuple[str, float]]:
        """What it inflicts when it takes effect, with the chance of each."""
        return [(effect, 1) for effect in self.inflicts or (self.name,)]

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        for each in forecasts:
            for attack, damage in each.victims():
                victim = attack.target
                if self.spares_allies and victim.side is use.unit.side:
                    continue
                hit = each.odds.hit if attack is each.attack else each.odds.stray
                chance = self._chance(hit, damage)
                for effect, share in self._effects(attack):
                    yield SideEffect(victim.id, self.name, effect, chance * share, hinders=True)


class HinderingOnDamage(Hindering):
    """A hindering Weapon that takes effect only if the attack deals Damage."""

    def _chance(self, hit: Fraction, damage: Spread) -> float:
        return damage.at_least(1)


class Snare(Condition):
    """A Condition that lasts until the unit leaves the area or Maneuvers well enough."""

    given_by_gm = True
    dn: int

    @classmethod
    def as_given(cls, effect: Effect, unit: Unit) -> Effect:
        return evolve(effect, zones=(unit.zone,))

    def should_end(self, battle: Battle, unit: Unit) -> bool:
        return unit.zone not in self.effect.zones

    def on_maneuver_benefit(self, battle: Battle, unit: Unit, result: int) -> None:
        if result >= self.dn:
            self.end(battle, unit)


class Snaring(Hindering):
    """An area Weapon that puts a `Snare` on all of its targets, hit or miss (pp. 75, 78)."""

    needs_hit = False

    def on_attack_end(self, volley: Volley) -> None:
        (snare,) = self.inflicts
        for strike in volley.strikes:
            volley.battle.add_effect(strike.target, Effect(snare, zones=volley.zones))
