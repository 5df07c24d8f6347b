"""`Strength`: the Damage that a unit deals and can take, at each point of its Threshold.

A unit is rated against the other side as it began, so that a loss there never re-rates it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.gm.matchups import matchup
from ggg_tui.gm.profiles import UnitProfile, model_battle, profile_of
from ggg_tui.rules.average_play import play_out
from ggg_tui.rules.battle import Battle, run
from ggg_tui.rules.damage import can_be_maimed, last_stand
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.phases import turn_end_triggers
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Sheet
from ggg_tui.rules.state import State, Unit

MAX_KINDS = 3  # The kinds of unit that stand for a side, so that a large battle is no dearer.
TENSION_AHEAD = 2  # Damage is judged at the Tension of this many Rounds later.
UNSEEN_DAMAGE, UNSEEN_PER_TENSION = 3.0, 0.4  # The least that a unit with secrets is taken to deal.
SECOND_WEAPON_SHARE = 0.25  # Of a unit's attacks: those in which its best Weapon cannot be used.
MIN_DAMAGE = 1.0  # Added to each attack when defenses are compared, so that none is perfect.
OVERKILL = 2.0  # The Damage that the last blow wastes.
MAX_HEALED_SHARE = 0.6  # The most of the other side's Damage that healing is taken to undo.


class Lineup:
    """The main kinds of unit on a side, unhurt, each with its share of the side's Threshold."""

    def __init__(self, units: list[Unit], setup: Setup, rulebook: Rulebook) -> None:
        whole = Battle(setup, rulebook, State({unit.id: unit for unit in units}))
        capacities: Counter[UnitProfile] = Counter()
        for unit in [unit for unit in units if not unit.allied] or units:
            capacities[profile_of(whole, unit)] += unit.capacity
        main = capacities.most_common(MAX_KINDS)
        self.shares = [(profile, size / sum(n for _, n in main)) for profile, size in main]
        self.size = len(units)


@battle_cache(64)
def lineup(setup: Setup, rulebook: Rulebook, side: Side, sheets: tuple[Sheet, ...]) -> Lineup:
    """A side's lineup. `sheets` has what is known by now of each of the setup's starters."""
    units = []
    for starter, sheet in zip(setup.starters, sheets, strict=True):
        if starter.side is side:
            unit = Unit.fresh(starter)
            unit.sheet, unit.damage, unit.fate = sheet, 0, None
            units.append(unit)
    return Lineup(units, setup, rulebook)


def _unseen_damage(attacker: UnitProfile, tension: int) -> float:
    return UNSEEN_DAMAGE + UNSEEN_PER_TENSION * tension if attacker.key.sheet.unseen else 0


def _damage_from(foes: Lineup, target: UnitProfile, tension: int) -> float:
    """The mean Damage of one attack on the target by one of these foes."""
    return MIN_DAMAGE + sum(
        share * max(matchup(foe, target, tension).best_damage, _unseen_damage(foe, tension))
        for foe, share in foes.shares
    )


@battle_cache(256)
def _usual_damage(foes: Lineup, own: Lineup, tension: int) -> float:
    return sum(share * _damage_from(foes, target, tension) for target, share in own.shares)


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
    return [sum(_fire(weapons, tuple(order[:n])) for order in orders) / 2 for n in range(4)]


class Habits(NamedTuple):
    """What a unit's abilities do by themselves."""

    healing: int  # The Threshold that it gets back in each of its Turns.
    aura: int  # The Damage that a foe beside it takes in each of its Turns.
    last_stand: int  # The Threshold that it keeps when it would first be destroyed.
    maimable: bool


@battle_cache(1 << 11)
def _habits(profile: UnitProfile) -> Habits:
    """A profile's habits, found by giving its model one idle Turn with half of a Level gone."""
    battle = model_battle(profile, profile)
    unit, foe = battle["a"], battle["b"]
    battle.opens_windows, battle.state.initiative = False, (unit.id, foe.id)
    stand, maimable = last_stand(battle, unit), can_be_maimed(battle, unit)
    kept = stand.survives_with(battle, unit) if stand else 0
    unit.damage += unit.level_size // 2
    before = unit.damage, foe.damage
    play_out(run(battle.kit(unit).call(Ability.on_turn_start, battle, unit)))
    play_out(turn_end_triggers(battle, unit))
    return Habits(max(0, before[0] - unit.damage), foe.damage - before[1], kept, maimable)


@battle_cache(1 << 9)
def _by_level(profile: UnitProfile) -> list[UnitProfile]:
    """The profile in each of its Threshold Levels."""
    battle = model_battle(profile, profile)
    unit, found = battle["a"], []
    if not unit.sheet.has_boss_levels:
        return [profile] * unit.levels
    for level in range(unit.levels):
        unit.damage = level * unit.level_size
        found.append(profile_of(battle, unit))
    return found


class Standing(NamedTuple):
    """A unit's strength with some Damage taken."""

    toughness: float  # The Damage that it would take to destroy, were its defenses the usual ones.
    fire: float  # Its Damage a Turn, on average over the Threshold that it has left.
    fire_now: float


class Strength:
    """A profile's Damage a Turn, and the worth of a point of its Threshold, in each Level."""

    def __init__(
        self, profile: UnitProfile, size: int, maims: int, own: Lineup, foes: Lineup, tension: int
    ) -> None:
        self._size, tension = size, tension + TENSION_AHEAD
        levels, usual = _by_level(profile), _usual_damage(foes, own, tension)
        worth = {each: self._worth(each, foes, usual, tension) for each in set(levels)}
        self._worths = [worth[each] for each in levels]
        self._extra = OVERKILL + _habits(levels[-1]).last_stand * self._worths[-1]
        # A Boss is given the mean of its Levels, so that hurting it never makes it look stronger.
        fires = [self._fires(each, foes, tension) for each in worth]
        by_maims = [fmean(each) for each in zip(*fires, strict=True)]
        self._fires_by_level = [by_maims[max(0, level - maims)] for level in range(len(levels))]
        self._standings: dict[int, Standing] = {}

    @staticmethod
    def _worth(profile: UnitProfile, foes: Lineup, usual: float, tension: int) -> float:
        taken = _damage_from(foes, profile, tension)
        healed = min(MAX_HEALED_SHARE, _habits(profile).healing / (taken * foes.size))
        return usual / taken / (1 - healed)

    @staticmethod
    def _fires(profile: UnitProfile, foes: Lineup, tension: int) -> list[float]:
        habits = _habits(profile)
        whole = [area for area in MAIMABLE if habits.maimable and area not in profile.key.maimed]
        fires = _fire_by_maims(_weapons(profile, foes, tension), whole)
        return [fire + habits.aura for fire in fires]

    def at(self, damage: int) -> Standing:
        """The unit's strength once it has taken this much, which must not destroy it."""
        if (known := self._standings.get(damage)) is None:
            level, into = divmod(damage, self._size)
            points = [self._size - into] + [self._size] * (len(self._worths) - level - 1)
            fires = self._fires_by_level[level:]
            toughness = sum(map(float.__mul__, self._worths[level:], map(float, points)))
            fire = sum(n * each for n, each in zip(points, fires, strict=True)) / sum(points)
            known = self._standings[damage] = Standing(toughness + self._extra, fire, fires[0])
        return known


strength = battle_cache(1 << 13)(Strength)
