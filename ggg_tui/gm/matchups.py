"""`Matchup`: the attacks that one unit has against another, at every distance.

A matchup comes from the real hooks, run on a model battle between two profiles. So it depends on
nothing but its arguments, and caching it never changes a choice.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache, local_cache
from ggg_tui.gm.profiles import AttackerProfile, UnitProfile, model_battle
from ggg_tui.rules.actions.offensive import why_not_duel
from ggg_tui.rules.attack import Attack
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.conditions import aim_bonus
from ggg_tui.rules.consequence_kinds import THRESHOLD, Cost, Harm, SideEffect, When
from ggg_tui.rules.consequences import of_attack
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.modifiers import Modifier, Numbers, Profile, Stat, add_up
from ggg_tui.rules.movement import Pace, free_pace
from ggg_tui.rules.odds import Odds, Spread, certain, odds
from ggg_tui.rules.orders import AIM, ATTACK, ENGAGE, SUPPRESS, Order
from ggg_tui.rules.sheet import Area, Gear
from ggg_tui.rules.state import Body, Unit
from ggg_tui.rules.targeting import Stance, Use

DISTANCE_DISCOUNT = 0.8  # Factor on a shot's potential for each Zone still to cross.
MIN_POTENTIAL = 0.3  # Damage added to each potential, so that even a harmless unit closes in.
UNREADY_RATE = 0.5  # Shots a Turn from a Weapon that needs preparing, or a Remote to carry it.
DAMAGE_PER_ENERGY = 0.5  # The Damage that spending 1 Energy counts as.
FIRED_AT_ONCE = (ATTACK, ENGAGE, SUPPRESS)  # The Actions that need no Turn of preparation.


class RangeBand(NamedTuple):
    """A Weapon over a band of Ranges in which its numbers are the same."""

    weapon: str
    type: str
    action: str  # The Action that fires it, or that readies it. Empty if only a Remote can.
    least: int
    most: int
    is_area: bool
    aim_margin: int  # How far from a unit it may be aimed and still catch it.
    energy: int
    recoil: float  # The share of its Damage that its user takes.
    self_damage: float  # The Threshold that a shot costs its user, apart from recoil.
    lingering: float  # The Damage that its target takes later, if it stays in the area.
    hinders: bool  # It may leave its target weaker.
    numbers: Numbers  # At Tension 1, without a Move.
    steadiness: int  # The Advantages among those that a Move gives up.

    @property
    def ready(self) -> bool:
        """Whether it can be fired without a Turn's preparation."""
        return self.action in FIRED_AT_ONCE

    def damage(self, tension: int, advantage: int = 0, added: tuple[Modifier, ...] = ()) -> Spread:
        """Its Damage at this Tension, with more Advantages and more modifiers."""
        return _damage(self.numbers, tension, advantage, added)


@battle_cache(1 << 14)
def _damage(numbers: Numbers, tension: int, advantage: int, added: tuple[Modifier, ...]) -> Spread:
    numbers = add_up(added, numbers) if added else numbers
    tension, advantage = numbers.tension * tension, numbers.advantage + advantage
    return odds(numbers._replace(tension=tension, advantage=advantage)).damage


@battle_cache(1 << 12)
def _bands(
    gear: Gear, attacker: UnitProfile, target: UnitProfile, tension: int = 1
) -> tuple[RangeBand, ...]:
    battle = model_battle(attacker, target)
    battle.state.tension = tension
    return tuple(_find_bands(battle, gear))


def _find_bands(battle: Battle, gear: Gear) -> Iterator[RangeBand]:
    unit, target = battle["a"], battle["b"]
    stance = Stance.HELD if free_pace(battle, unit, Pace()).usual else Stance.FIXED

    @local_cache
    def use_for(action: str, stance: Stance = stance) -> Use:
        return Use(battle, unit, gear, Order(action, None, gear.name, target.id), stance)

    def band(use: Use, action: str, least: int, most: int, numbers: Numbers) -> RangeBand:
        recoil, self_damage, lingering, hinders = _other_results(use, target, numbers)
        moved = use_for(use.order.action, Stance.MOVED) if stance is Stance.HELD else use
        return RangeBand(
            gear.name,
            use.weapon.type,
            action,
            least,
            most,
            is_area=use.shape is not None,
            aim_margin=use.shape.aim_margin if use.shape else 0,
            energy=use.energy,
            recoil=recoil,
            self_damage=self_damage,
            lingering=lingering,
            hinders=hinders,
            numbers=numbers,
            steadiness=_advantages(use, least) - _advantages(moved, least),
        )

    @local_cache
    def numbers_at(use: Use, distance: int) -> Numbers:
        numbers = Attack(battle, use, unit, target, distance).profile().numbers()
        if battle.state.tension > 1 and not numbers.no_tension:
            times, rest = divmod(numbers.tension, battle.state.tension)
            return numbers._replace(tension=times, accuracy=numbers.accuracy + rest)
        return numbers

    kit = battle.rulebook.weapon_kit(gear)
    added = (action for each in kit[Ability.added_actions] for action in each.added_actions())
    actions = (ATTACK, SUPPRESS, AIM, *(action.name for action in added if action.prepares))
    action = next((name for name in actions if not use_for(name).forbidden()), "")
    use = use_for(SUPPRESS if action == SUPPRESS else ATTACK)
    if use.unaffordable() or (not action and gear.area is not Area.OTHER):
        return
    bonus = aim_bonus(battle.rulebook).amount if action == AIM else 0
    ranges = range(use.reach.least, use.reach.most + 1)
    uniform = len({numbers_at(use, distance) for distance in (*ranges[:2], *ranges[-1:])}) == 1
    for numbers, group in groupby(ranges, lambda d: numbers_at(use, ranges[0] if uniform else d)):
        distances = list(group)
        aimed = numbers._replace(advantage=numbers.advantage + bonus)
        yield band(use, action, distances[0], distances[-1], aimed)
    can_duel = unit.body is Body.MECHA is target.body and not why_not_duel(battle, target)
    if action == ATTACK and can_duel and not use.shape and not use.reach.least:
        engage = use_for(ENGAGE)
        at_range = any(engage.unit_kit.call(Ability.allows_engage_at_range, engage))
        if (numbers := numbers_at(engage, 0)) != numbers_at(use, 0):
            yield band(engage, ENGAGE, 0, engage.reach.most if at_range else 0, numbers)


def _advantages(use: Use, distance: int) -> int:
    """The Advantages that a Weapon's own abilities give."""
    attack = Attack(use.battle, use, use.unit, use.battle["b"], distance)
    modifiers = (m for each in use.weapon_kit[Ability.attacking] for m in each.attacking(attack))
    return sum(each.amount for each in modifiers if each.stat is Stat.ADVANTAGE)


def _other_results(use: Use, target: Unit, numbers: Numbers) -> tuple[float, float, float, bool]:
    """A band's `recoil`, `self_damage`, `lingering` and `hinders`, from a shot of no Damage."""
    if not use.weapon_kit[Ability.foresee_attack]:
        return 0, 0, 0, False
    even_or_odd = Odds(0, Spread.of({0: 2}), 0, certain(0), min(1, numbers.backfire_on_even))
    shot = Forecast(Attack.of(use, target), Profile(()), numbers, even_or_odd)
    recoil = fixed = lingering = 0.0
    hinders = False
    for each in of_attack(use, [shot]):
        if each.unit != use.unit.id:
            if isinstance(each, Harm) and each.when is When.LATER:
                lingering += each.damage.mean
            hinders |= isinstance(each, SideEffect) and each.hinders
        elif isinstance(each, Harm) and each.when is When.ACTION:
            recoil, fixed = recoil + max(0, each.share), fixed + each.damage.mean
        elif isinstance(each, Cost) and each.resource == THRESHOLD:
            fixed += each.amount
    return recoil, fixed, lingering, hinders


class Shot(NamedTuple):
    """A band, fired at the battle's present Tension."""

    band: RangeBand
    damage: Spread
    cost: float  # What it costs its user, counted as Damage.
    net_damage: float  # Damage less cost, for each Turn that it takes.


@battle_cache(1 << 13)
def _shots(gear: Gear, attacker: UnitProfile, target: UnitProfile, tension: int) -> list[Shot]:
    shots = []
    varies = Flag.READS_TENSION in attacker.flags or Flag.READS_TENSION in target.flags
    for band in _bands(gear, attacker, target, max(1, tension) if varies else 1):
        damage = band.damage(tension)
        cost = DAMAGE_PER_ENERGY * band.energy + band.self_damage + band.recoil * damage.mean
        rate = 1 if band.ready else UNREADY_RATE
        shots.append(Shot(band, damage, cost, max(0, damage.mean - cost) * rate))
    return shots


class AtDistance(NamedTuple):
    """What an attacker can do to a target at one distance."""

    shot: Shot | None  # The best shot that is in Range after one Move.
    damage: float  # That shot's net Damage, or 0.
    potential: float  # The best net Damage of any shot, discounted by the Zones still to cross.


class Matchup(dict[int, AtDistance]):
    """The attacker's shots at the target, the best first. Index it by distance."""

    def __init__(self, attacker: AttackerProfile, target: UnitProfile, tension: int) -> None:
        self.speed = attacker.speed
        weapons = attacker.weapons
        shots = [shot for gear, user in weapons for shot in _shots(gear, user, target, tension)]
        self.shots = sorted(shots, key=lambda shot: -shot.net_damage)
        self.best_damage = self.shots[0].net_damage if self.shots else 0.0
        useful = [shot.band for shot in self.shots if shot.net_damage >= self.best_damage / 2]
        self.reach = max([band.most + band.aim_margin for band in useful], default=0)
        self.has_area = any(band.is_area for band in useful)

    def at(self, distance: int) -> AtDistance:
        return self[distance]

    def __missing__(self, distance: int) -> AtDistance:
        potential, best = 0.0, None
        for shot in self.shots:
            too_far = distance - shot.band.most - shot.band.aim_margin - self.speed
            too_near = shot.band.least - distance  # Counts double: the foe will follow.
            gap = max(too_far, 2 * too_near, 0)
            potential = max(potential, (shot.net_damage + MIN_POTENTIAL) * DISTANCE_DISCOUNT**gap)
            if not gap:
                best = shot
                break  # The rest are weaker.
        self[distance] = AtDistance(best, best.net_damage if best else 0.0, potential)
        return self[distance]

    def duel_damage(self) -> float:
        """The net Damage of the best shot that can be fired in a Duel."""
        for shot in self.shots:
            if not shot.band.least and shot.band.action in FIRED_AT_ONCE:
                return shot.net_damage
        return 0


matchup_of_profiles = battle_cache(1 << 13)(Matchup)


def matchup(attacker: UnitProfile, target: UnitProfile, tension: int) -> Matchup:
    return matchup_of_profiles(attacker.as_attacker, target.as_target, tension)
