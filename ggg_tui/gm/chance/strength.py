"""`Strength`: the Damage that a unit deals and can take, at each point of its Threshold.

A unit is rated against the other side as it began, so that a loss there never re-rates it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.gm.chance.formula import weighed
from ggg_tui.gm.matchups import RangeBand, matchup
from ggg_tui.gm.profiles import UnitProfile, model_battle, profile_of
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.phases import turn_end_triggers
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Sheet, Tier
from ggg_tui.rules.state import State, Unit

MAX_KINDS = 3  # The kinds of unit that stand for a side, so that a large battle is no dearer.
TENSION_AHEAD = 4  # Damage is judged at the Tension of this many Rounds later.
UNSEEN_DAMAGE, UNSEEN_PER_TENSION = 3.0, 0.4  # The least that a unit with secrets is taken to deal.
SECOND_WEAPON_SHARE = 0.25  # Of a unit's attacks: those in which its best Weapon cannot be used.
MIN_DAMAGE = 1.0  # Added to each attack when defenses are compared, so that none is perfect.
MAX_AREA_FOES = 3  # The most other foes that add to the worth of an area Weapon.
OVERKILL = 2.0  # The Damage that the last blow wastes.
MAX_HEALED_SHARE = 0.6  # The most of the other side's Damage that healing is taken to undo.


class Lineup:
    """The main kinds of unit on a side, unhurt, each with its share of the side's Threshold."""

    def __init__(
        self, shares: tuple[tuple[UnitProfile, float], ...], size: int, capacity: int
    ) -> None:
        self.shares, self.size, self.capacity = shares, size, capacity


_shared_lineup = battle_cache(128)(Lineup)  # Equal ones are one object, which is quick to hash.


@battle_cache(64)
def lineups(setup: Setup, rulebook: Rulebook, sheets: tuple[Sheet, ...]) -> list[Lineup]:
    """The squad's lineup and the enemy's. `sheets` has what is known by now of each starter."""
    units = [Unit.fresh(starter) for starter in setup.starters]
    for unit, sheet in zip(units, sheets, strict=True):
        unit.sheet, unit.damage, unit.fate = sheet, 0, None
    return [
        _lineup(Battle(setup, rulebook, State({u.id: u for u in units if u.side is side})))
        for side in Side
    ]


def _lineup(side: Battle) -> Lineup:
    units, capacities = side.present, Counter[UnitProfile]()
    for unit in [unit for unit in units if not unit.allied] or units:
        capacities[profile_of(side, unit)] += unit.capacity
    main = capacities.most_common(MAX_KINDS)
    shares = tuple((profile, size / sum(n for _, n in main)) for profile, size in main)
    return _shared_lineup(shares, len(units), sum(unit.capacity for unit in units))


def _unseen_damage(attacker: UnitProfile, tension: int) -> float:
    return UNSEEN_DAMAGE + UNSEEN_PER_TENSION * tension if attacker.key.sheet.unseen else 0


@battle_cache(1 << 12)
def _damage_from(foes: Lineup, target: UnitProfile, tension: int) -> float:
    """The mean Damage of one attack on the target by one of these foes."""
    return MIN_DAMAGE + float_sum(
        share * max(matchup(foe, target, tension).best_damage, _unseen_damage(foe, tension))
        for foe, share in foes.shares
    )


@battle_cache(256)
def _usual_damage(foes: Lineup, own: Lineup, tension: int) -> float:
    return float_sum(
        share * _damage_from(foes, each.as_target, tension) for each, share in own.shares
    )


def _weapons(attacker: UnitProfile, foes: Lineup, tension: int) -> list[tuple[float, Area]]:
    """The mean Damage of each Weapon against these foes, and its Area. The best is first."""
    damages: dict[str, float] = {}
    for foe, share in foes.shares:
        shots = reversed(matchup(attacker, foe, tension).shots)
        for name, damage in {shot.band.weapon: shot.net_damage for shot in shots}.items():
            damages[name] = damages.get(name, 0) + share * damage
    areas = _weapon_areas(attacker.key.sheet)
    found = [(damage, areas.get(name, Area.CORE)) for name, damage in damages.items()]
    found += [(_unseen_damage(attacker, tension), Area.CORE)] * 2
    return sorted(found, reverse=True)


@battle_cache(256)
def _weapon_areas(sheet: Sheet) -> Mapping[str, Area]:
    return {gear.name: gear.area for gear in sheet.gear if gear.weapon}


def _fire(weapons: list[tuple[float, Area]], lost: tuple[Area, ...] = ()) -> float:
    best, second, *_ = (damage for damage, area in weapons if area not in lost)
    return best + SECOND_WEAPON_SHARE * (second - best)


def _fire_by_maims(weapons: list[tuple[float, Area]], whole: list[Area]) -> list[float]:
    """A unit's Damage a Turn after 0 to 3 more Maims. Each side chooses half of them."""
    dearest_first = sorted(whole, key=lambda area: _fire(weapons, (area,)))
    orders = dearest_first, dearest_first[::-1]
    return [float_sum(_fire(weapons, tuple(order[:n])) for order in orders) / 2 for n in range(4)]


class Passives(NamedTuple):
    """What a unit's abilities do by themselves."""

    healing: int  # The Threshold that it gets back in each of its Turns.
    aura: int  # The Damage that a foe beside it takes in each of its Turns.
    maimable: bool


@battle_cache(1 << 11)
def _passives(profile: UnitProfile) -> Passives:
    """A profile's passives, found by giving its model one idle Turn with half a Level gone."""
    battle = model_battle(profile, profile)
    unit, foe = battle["a"], battle["b"]
    battle.opens_windows, battle.state.initiative = False, (unit.id, foe.id)
    maimable = can_be_maimed(battle, unit)
    unit.damage += unit.level_size // 2
    before = unit.damage, foe.damage
    play_out(run(battle.kit(unit).call(Ability.on_turn_start, battle, unit)))
    play_out(turn_end_triggers(battle, unit))
    return Passives(max(0, before[0] - unit.damage), foe.damage - before[1], maimable)


@battle_cache(1 << 11)
def _by_level(profile: UnitProfile) -> tuple[list[UnitProfile], int]:
    """The profile in each of its Threshold Levels, and the size of a Level."""
    battle = model_battle(profile, profile)
    unit, found = battle["a"], []
    if not unit.sheet.has_boss_levels:
        return [profile] * unit.levels, unit.level_size
    for level in range(unit.levels):
        unit.damage = level * unit.level_size
        found.append(profile_of(battle, unit))
    return found, unit.level_size


def _worth(profile: UnitProfile, own: Lineup, foes: Lineup, tension: int) -> float:
    """The usual Damage that it takes to remove one point of the profile's Threshold."""
    taken = _damage_from(foes, profile.as_target, tension)
    healed = min(MAX_HEALED_SHARE, _passives(profile).healing / (taken * foes.size))
    return _usual_damage(foes, own, tension) / taken / (1 - healed)


@battle_cache(1 << 12)
def _fires(profile: UnitProfile, foes: Lineup, tension: int) -> list[float]:
    """A profile's fire after 0 to 3 more Maims, then the shares that are free and of an area."""
    passives, weapons = _passives(profile), _weapons(profile, foes, tension)
    whole = [area for area in MAIMABLE if passives.maimable and area not in profile.key.maimed]
    main = matchup(profile, foes.shares[0][0], tension)

    def share(counts: Callable[[RangeBand], bool]) -> float:
        best = next((shot.net_damage for shot in main.shots if counts(shot.band)), 0)
        return best / main.best_damage if best else 0

    fires = [fire + passives.aura for fire in _fire_by_maims(weapons, whole)]
    return [*fires, share(lambda band: not band.energy), share(lambda band: band.is_area)]


class Strength(dict[int, tuple[float, float]]):
    """A profile's toughness and fire, by the Damage that it has taken.

    Its toughness is the Damage that it would take to destroy, were its defenses its side's usual
    ones. Its fire is its Damage a Turn, on average over the Threshold that it has left.
    """

    def __init__(
        self, profile: UnitProfile, maims: int, own: Lineup, foes: Lineup, tension: int
    ) -> None:
        (levels, self._size), sheet = _by_level(profile), profile.key.sheet
        tension += TENSION_AHEAD
        self.levels, self.capacity = len(levels), len(levels) * self._size
        self.boss = 1 if sheet.tier is Tier.BOSS and self.levels > 1 else 0
        self.unseen, self.healing = sheet.unseen, _passives(levels[-1]).healing
        worths = {each: _worth(each, own, foes, tension) for each in dict.fromkeys(levels)}
        self._worths = [worths[each] for each in levels]
        # A Boss has the mean fire of its Levels, so that hurting it never makes it look stronger.
        fires = zip(*[_fires(each, foes, tension) for each in worths], strict=True)
        *by_maims, self.free_share, self.area_share = [float_sum(f) / len(f) for f in fires]
        self.others_in_area = min(MAX_AREA_FOES, foes.size - 1)
        self._fires = [by_maims[max(0, level - maims)] for level in range(self.levels)]

    def __missing__(self, damage: int) -> tuple[float, float]:
        if damage >= self.capacity:
            return 0, 0
        level, into = divmod(damage, self._size)
        points = [self._size - into] + [self._size] * (self.levels - level - 1)
        toughness = OVERKILL + weighed(self._worths[level:], points)
        self[damage] = toughness, weighed(self._fires[level:], points) / sum(points)
        return self[damage]


strength = battle_cache(1 << 13)(Strength)
