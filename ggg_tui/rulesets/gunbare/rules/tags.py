"""The tags that only the weapon sets have. R&D cannot fit them."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ggg_tui.abilities import statuses
from ggg_tui.abilities.spreading import landing_zone, throw
from ggg_tui.abilities.statuses import inflict, set_shields, shields
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.consequence_kinds import Consequence, SideEffect
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.modifiers import Modifier, Stat
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.state import Unit
from ggg_tui.rules.strikes import Strike, Volley
from ggg_tui.rules.targeting import Stance, Use
from ggg_tui.rulesets.gunbare.rules.bands import ZONES_PER_BAND
from ggg_tui.rulesets.gunbare.rules.mods import LockedOn, OnHitMod, Ticking


class LockOn(OnHitMod, name="Lock On"):
    inflicts = (LockedOn.name,)


class Exposing(OnHitMod, name="Exposing"):
    inflicts = (statuses.Exposed.name,)


class Incendiary(OnHitMod, name="Incendiary"):
    inflicts = (statuses.Burning.name,)


class Viral(OnHitMod, name="Viral"):
    inflicts = (statuses.Burning.name, statuses.Mangled.name)


class Disruptive(OnHitMod, name="Disruptive"):
    def apply_hit(self, strike: Strike) -> None:
        set_shields(strike.battle, strike.target, 0)
        inflict(strike.battle, strike.attacker, strike.target, self.name)


class DisruptiveEffect(Condition, name=Disruptive.name):
    flags = frozenset({Flag.NO_BARRIER})

    def on_turn_start(self, battle: Battle, unit: Unit) -> None:
        set_shields(battle, unit, 0)


class Hook(OnHitMod, name="Hook"):
    PUSH = "push"

    def weapon_dials(self, use: Use) -> Iterator[Dial]:
        yield Dial(self.PUSH, "Push it away")

    def apply_hit(self, strike: Strike) -> None:
        zones = ZONES_PER_BAND if strike.use.order.dial(self.PUSH) else -ZONES_PER_BAND
        throw(strike.battle, strike.target, strike.attacker.zone, zones)


class StickyBomb(OnHitMod, name=Ticking.name):
    def apply_hit(self, strike: Strike) -> None:
        bomb = strike.battle.for_turns(strike.target, self.name, 1)
        strike.battle.add_effect(strike.target, evolve(bomb, other=strike.attacker.id))


class Momentum(Ability, name="Momentum"):
    penetration: int

    def attacking(self, attack: Attack) -> Iterator[Modifier]:
        if attack.use.stance is Stance.MOVED:
            yield self.gives(Stat.PENETRATION, self.penetration)


class EngageTag(Ability, name="Engage Tag"):
    def on_attack_end(self, volley: Volley) -> None:
        if volley.strikes and not volley.battle.has(volley.attacker, Flag.IMMOBILE):
            throw(volley.battle, volley.attacker, volley.use.aim, -volley.use.reach.most)

    def foresee_attack(self, use: Use, forecasts: Sequence[Forecast]) -> Iterator[Consequence]:
        if forecasts and not use.battle.has(use.unit, Flag.IMMOBILE):
            zone = landing_zone(use.battle, use.unit, use.aim, -use.reach.most)
            yield SideEffect(use.unit.id, self.name, f"carried to {zone}", zone=zone)


class Fortifying(Ability, name="Fortifying"):
    amount: int

    def on_attack_end(self, volley: Volley) -> None:
        if volley.attacker.fate is None:
            set_shields(volley.battle, volley.attacker, shields(volley.attacker) + self.amount)
