"""Finds the goals that cannot be met in time.

Every figure here is the best case, in which Energy is free and the enemy helps, so that a warning
is never false. A goal that gets no warning may still be out of reach.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import ceil
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.boss_archetypes import HypersonicStriker
from ggg_tui.abilities.boss_powers import YouAreTooSlow
from ggg_tui.abilities.boss_weapons import TelekineticStrike
from ggg_tui.abilities.combinations import ComponentUnit, GodCombination, UnisonCombination
from ggg_tui.abilities.common_powers import Counterattack, GetOverHere
from ggg_tui.abilities.features import BaseUnit, Fortress
from ggg_tui.abilities.mid_scene_upgrade import MidSceneUpgrade
from ggg_tui.abilities.prototypes.duels import GrappleLine
from ggg_tui.abilities.prototypes.great import BloodEngine, OracleArray
from ggg_tui.abilities.solo_powers import GottaGoFast
from ggg_tui.abilities.special_modes import OverBooster, ThreeTimesFaster
from ggg_tui.abilities.sub_units import Assistant
from ggg_tui.abilities.team_powers import ComeAtMeBroEffect, OnTheDouble
from ggg_tui.common.caches import local_cache
from ggg_tui.data.content import Content
from ggg_tui.data.goals import objective_text
from ggg_tui.rules.deployment import ESCORT_RANGE
from ggg_tui.rules.grid import Field, Terrain, Zone
from ggg_tui.rules.objectives import LASTING
from ggg_tui.rules.setup import Cue, Firing, Objective, Setup, Side, Starter, Surprise, Task, When
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.surprises import is_a_wave
from ggg_tui.rules.victory import LAST_ROUND

BOOST_ZONES = 3  # Including the one that is bought by rushing.
ARRIVAL_SLACK = 2  # How far from its Zone a latecomer may appear.
WIDEST_AREA = 3  # How far beyond its Range a Weapon's area may catch a unit.
REACHING = ("radius", "range", "longest")  # The numbers by which a pack can add to that.
# The most Zones that each of these adds to its owner's Round. A Mid-Scene Upgrade may buy one.
FASTER = {
    OverBooster.name: 1,
    ThreeTimesFaster.name: 1,
    Assistant.name: 1,
    MidSceneUpgrade.name: 1,
    GottaGoFast.name: 0,  # Its own `zones` are added.
    HypersonicStriker.name: 2,
}
# These move their owner, or its enemies, by more than can be counted beforehand.
CARRIES_OWNER = {
    Counterattack.name,
    ComeAtMeBroEffect.name,
    GetOverHere.name,
    YouAreTooSlow.name,
    ComponentUnit.name,
    GodCombination.name,
    UnisonCombination.name,
    BloodEngine.name,
    OracleArray.name,
}
CARRIES_ENEMY = {GetOverHere.name, TelekineticStrike.name, GrappleLine.name}


class Earliest(NamedTuple):
    """The first Round in which something could be done, and what prevents it until then."""

    round: int
    cause: str = ""


def late_goals(content: Content, setup: Setup) -> list[str]:
    """A sentence for each goal that cannot be met by its own deadline or the battle's."""
    best, end = BestCase(content, setup), setup.time_limit or LAST_ROUND
    goals = [
        (f'"{objective_text(o, setup)}"', best.objective(o), _deadline(o, end))
        for o in best.setup.objectives
        if not o.dropped
    ]
    if not any(each.must_be_met for each in setup.all_objectives):
        goals.append((f'"{setup.goal}"', best.rout(), end))
    for place, surprise in enumerate(setup.surprises):
        goals += _added_goals(content, setup, place) if surprise.objectives else ()
    return [
        f"{words} cannot be done in time: {earliest.cause} before Round {earliest.round}, "
        f"and time runs out with Round {deadline}"
        for words, earliest, deadline in goals
        if earliest.round > deadline
    ]


def _added_goals(content: Content, setup: Setup, place: int) -> Iterator[tuple[str, Earliest, int]]:
    """Each objective that a surprise adds and none drops, with its earliest and its last Round."""
    surprise, end = setup.surprises[place], setup.time_limit or LAST_ROUND
    round = _fixed_round(setup, surprise)
    best = BestCase(content, setup, dict.fromkeys((s.id for s in surprise.starters), round or 1))
    fired = setup.after(Firing(place, round - 1 if round else 1))
    dropped = {number for each in setup.surprises for number in each.drops}
    own = {each.id for each in surprise.starters}
    for number, each in zip(fired.objective_numbers, fired.objectives, strict=True):
        if number < len(setup.objectives) or number in dropped or (round or 0) > end:
            continue
        words, deadline = f'"{objective_text(each, setup)}"', _deadline(each, end)
        if not round and each.task is Task.ESCORT and own.issuperset(each.units):
            words += ", if it is set in Round 1,"  # The journey is as long whenever it starts.
        elif not round:
            written = setup.all_objectives[number]
            words, deadline = f'"{objective_text(written, setup, counts_from_now=True)}"', end
        yield words, best.objective(each), deadline


def _fixed_round(setup: Setup, surprise: Surprise) -> int | None:
    """The one Round in which a surprise could fire, if a rout cannot bring it forward."""
    if surprise.cause.when is not When.ROUND:
        return None
    round = surprise.cause.number
    waves = (each.cause.number for each in setup.surprises if is_a_wave(each))
    return round if round == 1 or max(waves, default=0) < round else None


def _deadline(objective: Objective, end: int) -> int:
    return end if objective.task in LASTING else min(objective.rounds or end, end)


def _at_best(setup: Setup, arrivals: Mapping[str, int]) -> Setup:
    """The setup with every surprise's help: its units at once, and the goals that it drops gone."""
    hidden = setup.everyone[len(setup.starters) :]
    called = (evolve(s, cue=Cue(arrivals.get(s.id, 1), called=True)) for s in hidden)
    dropped = {number for each in setup.surprises for number in each.drops}
    objectives = (evolve(each, dropped=n in dropped) for n, each in enumerate(setup.objectives))
    return evolve(setup, starters=(*setup.starters, *called), objectives=tuple(objectives))


def _gear_names(starter: Starter) -> list[str]:
    """The entry names of a unit's gear, in all of its forms."""
    return [gear.original for gear in starter.sheet.gear]


def _steps_from(field: Field, starts: frozenset[Zone]) -> dict[Zone, int]:
    """The number of steps to each Zone from the nearest of `starts`."""
    steps, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        zone = queue.popleft()
        for neighbour in field.around(zone, 1):
            if neighbour not in steps:
                steps[neighbour] = steps[zone] + 1
                queue.append(neighbour)
    return steps


class BestCase:
    """Works out the earliest Round for each goal of one battle."""

    def __init__(
        self, content: Content, setup: Setup, arrivals: Mapping[str, int] | None = None
    ) -> None:
        """`arrivals` has the Round of any hidden unit that cannot come in the first."""
        self.content = content
        self.setup = setup = _at_best(setup, arrivals or {})
        self.sides = {side: [s for s in setup.starters if s.side is side] for side in Side}
        self.gear = {side: {n for s in self.sides[side] for n in _gear_names(s)} for side in Side}
        self.squad = [each for each in self.sides[Side.SQUAD] if not each.allied]
        self.bases = {
            side: [s for s in self.sides[side] if BaseUnit.name in _gear_names(s)] for side in Side
        }
        self.own_speeds = {each.id: self._own_speed(each) for each in setup.starters}

    def objective(self, objective: Objective) -> Earliest:
        named = [each for each in self.setup.starters if each.id in objective.units]
        match objective.task:
            case Task.ESCORT:
                return max(self.journey(each, objective.zones) for each in named)
            case Task.REACH:
                return self.first_to(objective.zones)
            case Task.DESTROY:
                return max(map(self.first_hit, named))
            case Task.MAIM:
                return min(map(self.first_hit, named))
            case Task.DRAW_FIRE:
                hit = min(map(self.first_hit, self.sides[Side.ENEMY]))
                return max(hit, Earliest(objective.rounds, "the diversion cannot end"))
            case Task.DEFEND:
                return Earliest(objective.rounds, "the defence cannot end")
            case Task.ESCAPE:
                others = (each for each in self.setup.objectives if each.must_be_met)
                before = [self.objective(o) for o in others if o.task is not Task.ESCAPE]
                return max([self.first_to(objective.zones), *before])
            case Task.PROTECT:
                return Earliest(1)

    def rout(self) -> Earliest:
        """When every enemy that is sure to come could have fallen, or else one leader."""
        enemies = self.sides[Side.ENEMY]
        sure = [each for each in enemies if not each.cue.every and not each.cue.called]
        leaders = [each for each in enemies if each.leader] + self.bases[Side.ENEMY]
        everyone = max(map(self.first_hit, sure), default=Earliest(1))
        return min([everyone, *map(self.first_hit, leaders)])

    def arrival(self, unit: Starter) -> Earliest:
        if before := self.setup.starter(unit.cue.after):
            return self.first_hit(before)
        return Earliest(max(1, unit.cue.round), f"{unit.name} does not arrive")

    def first_to(self, zones: Sequence[Zone]) -> Earliest:
        first = min(self.journey(each, zones).round for each in self.squad)
        return Earliest(first, "none of the squad can get there")

    def first_in(self, unit: Starter, zones: Sequence[Zone]) -> int:
        """The first Round in which a unit could be in the Zones. Past the last, if it never can."""
        if self.speed(unit) == 0 and self.distance(unit, zones):
            return LAST_ROUND + 1
        return self.journey(unit, zones).round

    def journey(self, unit: Starter, zones: Sequence[Zone]) -> Earliest:
        arrival, speed = self.arrival(unit), self.speed(unit)
        if not speed:  # `why_unfair` tells of one that cannot Move at all.
            return arrival
        rounds = ceil(self.distance(unit, zones) / speed)
        if rounds <= 1:
            return arrival
        return Earliest(arrival.round + rounds - 1, f"{unit.name} cannot get there")

    def first_hit(self, enemy: Starter) -> Earliest:
        arrival, theirs = self.arrival(enemy), self.speed(enemy)
        if enemy.cue.waits or theirs is None or self.has_extreme_terrain:
            return arrival
        pilots = any(each.sheet.pilot for each in self.sides[Side.SQUAD])
        if pilots and enemy.sheet.tier is Tier.GRUNT:  # It may be talked down from any distance.
            return arrival
        rounds = []
        for unit in self.sides[Side.SQUAD]:
            ours = self.speed(unit)
            if ours is None or not ours + theirs:
                return arrival
            gap = self.distance(unit, [enemy.zone]) - self.longest_range
            rounds.append(ceil(gap / (ours + theirs)))
        return max(arrival, Earliest(min(rounds), f"{enemy.name} cannot be in Range"))

    def distance(self, unit: Starter, zones: Sequence[Zone]) -> int:
        """The fewest steps from a Zone in which the unit could start to one of `zones`."""
        if unit.side is Side.ENEMY:  # A stage starts wherever the last one fell.
            slack = ARRIVAL_SLACK if unit.cue.waits else 0
            is_anywhere = unit.cue.after or unit.cue.called or self.bases[Side.ENEMY]
            return 0 if is_anywhere else max(0, min(map(unit.zone.distance, zones)) - slack)
        steps = self._steps[unit.id]
        return min(steps[zone] for zone in zones)

    @cached_property
    def _steps(self) -> dict[str, dict[Zone, int]]:
        """The steps to each Zone, by unit of the squad's side. A unit may start beside a base."""
        field = self.setup.field

        @local_cache
        def near(zones: tuple[Zone, ...], radius: int) -> frozenset[Zone]:
            return frozenset(each for zone in zones for each in field.around(zone, radius))

        def starts(unit: Starter, radius: int = 0) -> frozenset[Zone]:
            slack = ARRIVAL_SLACK if unit.cue.waits else 0
            return near(unit.formation or (unit.zone,), radius + slack)

        beside_a_base = [starts(base, ESCORT_RANGE) for base in self.bases[Side.SQUAD]]
        steps_from = local_cache(partial(_steps_from, field))
        return {u.id: steps_from(starts(u).union(*beside_a_base)) for u in self.sides[Side.SQUAD]}

    def speed(self, unit: Starter) -> int | None:
        """The most Zones that a unit could cover in a Round, or None if there is no bound."""
        carriers = {unit.id, *(base.id for base in self.bases[unit.side])}  # It may ride in a base.
        speeds = [self.own_speeds[each] for each in carriers]
        return None if None in speeds else sum(filter(None, speeds))

    def _own_speed(self, unit: Starter) -> int | None:
        names = _gear_names(unit)
        pushed = self.setup.rules or CARRIES_ENEMY & self.gear[unit.side.other]
        if pushed or CARRIES_OWNER.intersection(names):
            return None
        if any(gear.original == Fortress.name and not gear.lock for gear in unit.sheet.gear):
            return 0
        rallied = 1 if OnTheDouble.name in self.gear[unit.side] else 0
        hurried = (gear for gear in unit.sheet.gear if gear.original == GottaGoFast.name)
        rallied += sum(self.content.rulebook.entry_of(gear).number("zones") for gear in hurried)
        return BOOST_ZONES + rallied + sum(FASTER.get(name, 0) for name in names)

    @cached_property
    def has_extreme_terrain(self) -> bool:
        """Whether the Terrain alone could destroy an enemy."""
        field = self.setup.field
        terrains = {*map(field.terrain, field.zones), *(h.terrain for h in self.setup.hazards)}
        for surprise in self.setup.surprises:
            terrains.update(change.terrain for change in surprise.terrain)
            terrains.update(hazard.terrain for hazard in surprise.hazards)
        return Terrain.EXTREME in terrains

    @cached_property
    def longest_range(self) -> int:
        """The longest reach of any Weapon that is on the field or could be bought.

        The enemy's Weapons count too, since Damage can be reflected. Energy can buy Range, and
        Artillery Mode adds half as much again.
        """
        sheets = [each.sheet for each in self.setup.starters]
        weapons = [each.weapon for each in self.content.entries.values()]
        weapons += [gear.weapon for sheet in sheets for gear in sheet.gear]
        ranges = [weapon.max_range for weapon in weapons if weapon]
        longest = max(*ranges, *(sheet.attributes.energy for sheet in sheets))
        changed = (each for each in self.content.entries.values() if each.packs)
        numbers = (item for each in changed for item in each.flat_numbers.items())
        further = sum(n for key, n in numbers if key.startswith(REACHING))
        return ceil(1.5 * longest) + WIDEST_AREA + further
