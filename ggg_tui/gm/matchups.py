"""How one unit fares against another in general, worked out once and remembered.

A `Matchup` comes from the real hooks, run on a bare field that holds only two guises. So it
depends on nothing but its key, and remembering it never changes a choice.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache, local_cache
from ggg_tui.gm.profiles import Guise, bare_field
from ggg_tui.rules.actions.offensive import why_not_duel
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import aim_bonus
from ggg_tui.rules.consequence_kinds import THRESHOLD, Cost, Harm, When
from ggg_tui.rules.consequences import of_attack
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Numbers, Profile
from ggg_tui.rules.movement import Pace, free_pace
from ggg_tui.rules.odds import Odds, Spread, certain, odds
from ggg_tui.rules.orders import AIM, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.sheet import Area, Gear
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use

FADE = 0.8  # What an attack loses in promise for each Zone still to cross.
RESTLESS = 0.3  # In Damage. Even a harmless unit closes in, since Tension will give it teeth.
LATER = 0.5  # The rate of a Weapon that needs a Turn's preparation, or a Remote to carry it.
ENERGY_AS_DAMAGE = 0.5


class Punch(NamedTuple):
    """A Weapon over a band of Ranges in which its numbers are the same."""

    weapon: str
    type: str
    action: str  # The Action that fires it, or that readies it. Empty if only a Remote can.
    least: int
    most: int
    area: bool
    slack: int  # How far from a unit it may be aimed and still catch it.
    energy: int
    recoil: float  # The share of its Damage that comes back.
    self_harm: float  # The Threshold that a shot costs its user, apart from that.
    numbers: Numbers  # At Tension 1.

    @property
    def ready(self) -> bool:
        return self.action in (ATTACK, ENGAGE, SUPPRESS)


@battle_cache(1 << 12)
def _punches(gear: Gear, attacker: Guise, target: Guise) -> tuple[Punch, ...]:
    return tuple(_bands(bare_field(attacker, target), gear))


def _bands(battle: Battle, gear: Gear) -> Iterator[Punch]:
    unit, target = battle["a"], battle["b"]
    stance = Stance.HELD if free_pace(battle, unit, Pace()).usual else Stance.FIXED

    def used(action: str) -> Use:
        return Use(battle, unit, gear, Order(action, None, gear.name, target.id), stance)

    def punch(use: Use, action: str, least: int, most: int, numbers: Numbers) -> Punch:
        recoil, self_harm = _self_harm(use, target, numbers)
        return Punch(
            gear.name,
            use.weapon.type,
            action,
            least,
            most,
            area=use.shape is not None,
            slack=use.shape.aim_margin if use.shape else 0,
            energy=use.energy,
            recoil=recoil,
            self_harm=self_harm,
            numbers=numbers,
        )

    @local_cache
    def numbers_at(use: Use, distance: int) -> Numbers:
        return Attack(battle, use, unit, target, distance).profile().numbers()

    own = battle.armoury.weapon_kit(gear)
    offered = (action for each in own[Ability.added_actions] for action in each.added_actions())
    ways = (ATTACK, SUPPRESS, AIM, *(action.name for action in offered if action.prepares))
    action = next((way for way in ways if not used(way).forbidden()), "")
    use = used(SUPPRESS if action == SUPPRESS else ATTACK)
    if use.unaffordable() or (not action and gear.area is not Area.OTHER):
        return
    bonus = aim_bonus(battle.armoury).amount if action == AIM else 0
    ranges = range(use.reach.least, use.reach.most + 1)
    uniform = len({numbers_at(use, distance) for distance in (*ranges[:2], *ranges[-1:])}) == 1
    for numbers, band in groupby(ranges, lambda d: numbers_at(use, ranges[0] if uniform else d)):
        first, *rest = band
        aimed = numbers._replace(advantage=numbers.advantage + bonus)
        yield punch(use, action, first, max((first, *rest)), aimed)
    fit = unit.body is Body.MECHA is target.body and not why_not_duel(battle, target)
    if action == ATTACK and fit and not use.shape and not use.reach.least:
        grapple = used(ENGAGE)
        reels = any(grapple.unit_kit.call(Ability.allows_engage_at_range, grapple))
        if (numbers := numbers_at(grapple, 0)) != numbers_at(use, 0):
            yield punch(grapple, ENGAGE, 0, use.reach.most * reels, numbers)


def _self_harm(use: Use, target: Unit, numbers: Numbers) -> tuple[float, float]:
    """A Punch's `recoil` and `self_harm`, read from a shot that deals no Damage."""
    if not use.weapon_kit[Ability.foresee_attack]:
        return 0, 0
    even_or_odd = Odds(0, Spread.of({0: 2}), 0, certain(0), min(1, numbers.backfire_on_even))
    shot = Forecast(Attack.of(use, target), Profile(()), numbers, even_or_odd)
    recoil = fixed = 0.0
    for each in (each for each in of_attack(use, [shot]) if each.unit == use.unit.id):
        if isinstance(each, Harm) and each.when is When.ACTION:
            recoil, fixed = recoil + max(0, each.share), fixed + each.damage.mean
        elif isinstance(each, Cost) and each.resource == THRESHOLD:
            fixed += each.amount
    return recoil, fixed


def at_tension(punch: Punch, tension: int, advantage: int = 0) -> Spread:
    return _damage(punch.numbers, tension, advantage)


@battle_cache(1 << 13)
def _damage(numbers: Numbers, tension: int, advantage: int) -> Spread:
    now = numbers._replace(
        tension=numbers.tension * tension, advantage=numbers.advantage + advantage
    )
    return odds(now).damage


class Shot(NamedTuple):
    punch: Punch
    damage: Spread
    toll: float  # What it costs its user, in Damage.
    net: float  # Damage less the toll, for each Turn that it takes.


class Matchup:
    """The attacker's shots at the target, and the best of them from each distance."""

    def __init__(self, attacker: Guise, target: Guise, tension: int) -> None:
        self.stride = attacker.stride
        shots = (s for gear, user in attacker.hands for s in _shots(gear, user, target, tension))
        self.shots = sorted(shots, key=lambda shot: -shot.net)
        self.best = self.shots[0].net if self.shots else 0.0
        useful = [shot for shot in self.shots if shot.net >= self.best / 2]
        self.reach = max((shot.punch.most + shot.punch.slack for shot in useful), default=0)
        self.blasts = any(shot.punch.area for shot in useful)
        self._from: dict[int, tuple[float, float, Shot | None]] = {}

    def at(self, distance: int) -> tuple[float, float, Shot | None]:
        """The Damage that a step and a shot would do, what is in prospect, and that shot."""
        if (known := self._from.get(distance)) is not None:
            return known
        promise, chosen = 0.0, None
        for shot in self.shots:
            punch = shot.punch
            short = distance - punch.most - punch.slack - self.stride
            gap = max(short, 2 * (punch.least - distance), 0)
            promise = max(promise, (shot.net + RESTLESS) * FADE**gap)
            chosen = chosen or (None if gap else shot)
        return self._from.setdefault(distance, (chosen.net if chosen else 0.0, promise, chosen))

    def in_a_duel(self) -> float:
        return max((s.net for s in self.shots if not s.punch.least and s.punch.ready), default=0)


@battle_cache(1 << 13)
def _shots(gear: Gear, attacker: Guise, target: Guise, tension: int) -> list[Shot]:
    return [_shot(punch, tension) for punch in _punches(gear, attacker, target)]


def _shot(punch: Punch, tension: int) -> Shot:
    damage = at_tension(punch, tension)
    toll = ENERGY_AS_DAMAGE * punch.energy + punch.self_harm + punch.recoil * damage.mean
    return Shot(punch, damage, toll, max(0, damage.mean - toll) * (1 if punch.ready else LATER))


_matchup = battle_cache(1 << 13)(Matchup)


def matchup(attacker: Guise, target: Guise, tension: int) -> Matchup:
    return _matchup(attacker, target.as_target, tension)
