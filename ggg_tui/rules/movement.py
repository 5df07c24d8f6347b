"""How far a unit may Move with an Action, what it costs, and what happens on arrival."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.battle import Battle, for_a_round, run
from ggg_tui.rules.events import Moved
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import Field, Terrain, Zone, distances_from
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Patch, Unit

INVADING = "Invading"
_PLAIN = Terrain.PLAIN


class Pace(NamedTuple):
    """The Zones that a unit may Move with an Action, by what pays for them."""

    usual: int = 1  # The Move that comes with any Action (p. 98).
    extra: int = 0
    bought: int = 0  # At 1 Energy each.
    rush: int = 0  # At 1 Energy each, and only straight towards an enemy (p. 99).
    burst: int = 0  # All of them for 1 Energy.
    price: int = 1  # Of each Zone that is `bought`.
    surcharge: int = 0  # Energy for going any further than usual.
    per_zone: int = 0  # Energy for every Zone.

    @property
    def anywhere(self) -> int:
        """How many of the Zones may lead in any direction."""
        return self.usual + self.extra + self.burst + self.bought

    def energy(self, steps: int) -> int:
        beyond = max(0, steps - self.usual - self.extra)
        burst = min(beyond, self.burst)
        bought = min(beyond - burst, self.bought)
        energy = bought * self.price + (beyond - burst - bought) + self.per_zone * steps
        if burst:
            energy += 1
        return energy + self.surcharge if steps > self.usual else energy


STILL, USUAL_PACE = Pace(0), Pace()


class Route(NamedTuple):
    path: tuple[Zone, ...]  # Starting where the unit stands.
    energy: int = 0


def pace_of(battle: Battle, unit: Unit, pace: Pace) -> Pace:
    return STILL if unit.duel or unit.dock else free_pace(battle, unit, pace)


def free_pace(battle: Battle, unit: Unit, pace: Pace) -> Pace:
    """The pace after the unit's abilities, as if it were not in a Duel or docked."""
    kit = battle.kit(unit)
    for ability in kit[Ability.modify_pace]:
        pace = ability.modify_pace(unit, pace)
    return STILL if Flag.IMMOBILE in kit.flags else pace


def one_step(battle: Battle, unit: Unit) -> Pace:
    """The pace of an Action that Moves exactly one Zone. Abilities change only its cost."""
    pace = free_pace(battle, unit, USUAL_PACE)
    return STILL if battle.has(unit, Flag.IMMOBILE) else Pace(per_zone=pace.per_zone)


def routes(battle: Battle, unit: Unit, pace: Pace) -> Mapping[Zone, Route]:
    """The cheapest way to each Zone in reach, whether or not the unit has the Energy."""
    start, field = unit.zone, battle.setup.field
    longest = pace.anywhere + pace.rush
    if longest <= min(1, pace.usual):
        return _cheapest_routes(field, start, pace, frozenset(), frozenset())
    foes = tuple([enemy.zone for enemy in battle.enemies(unit) if enemy.fighting])
    near = _rough_zones(field, battle.state.patches, start, longest - 1)
    slow = frozenset([z for z in near if Flag.SLOW_GROUND in battle.kit_in(unit, z).flags])
    return _routes_among(field, start, pace, foes, slow)


@battle_cache(1 << 11)
def _rough_zones(field: Field, patches: tuple[Patch, ...], centre: Zone, radius: int) -> list[Zone]:
    """The Zones within `radius` that have a rule on them."""
    patched = {zone for patch in patches for zone in patch.zones}
    return [z for z in field.around(centre, radius) if z in patched or field.terrain(z) != _PLAIN]


@battle_cache(64)  # A Move is found, then judged, then made, all among the same enemies.
def _routes_among(
    field: Field, start: Zone, pace: Pace, foes: tuple[Zone, ...], slow: frozenset[Zone]
) -> dict[Zone, Route]:
    ranges, longest = distances_from(start), pace.anywhere + pace.rush
    gaps = [(distances_from(foe), ranges[foe]) for foe in foes]
    stops = frozenset([foe for foe in foes if ranges[foe] < longest])
    # Without the Zones that only a rush could leave, more Moves share their routes.
    near_stops = frozenset([zone for zone in stops if ranges[zone] < pace.anywhere])
    near_slow = frozenset([zone for zone in slow if ranges[zone] < pace.anywhere])
    found = dict(_cheapest_routes(field, start, pace._replace(rush=0), near_stops, near_slow))
    rushes = _rush_routes(field, start, pace, stops, slow) if pace.rush else ()
    for route in rushes:
        end, steps = route.path[-1], len(route.path) - 1
        for foe, gap in gaps:
            if gap - foe[end] == steps:  # It heads straight for that enemy.
                found.setdefault(end, route)
                break
    return found


@battle_cache(1 << 12)
def _cheapest_routes(
    field: Field, start: Zone, pace: Pace, stops: frozenset[Zone], slow: frozenset[Zone]
) -> dict[Zone, Route]:
    found = {start: Route((start,))}
    for route in _shortest_routes(field, start, pace, stops, slow):
        zone = route.path[-1]
        if zone not in found or route.energy < found[zone].energy:
            found[zone] = route
    return found


@battle_cache(1 << 11)
def _rush_routes(
    field: Field, start: Zone, pace: Pace, stops: frozenset[Zone], slow: frozenset[Zone]
) -> list[Route]:
    """The routes that need the Zone bought by rushing at an enemy, the cheapest first."""
    ranges, anywhere = distances_from(start), pace.anywhere
    walks = _shortest_routes(field, start, pace, stops, slow)
    far = [route for route in walks if ranges[route.path[-1]] > anywhere]
    return sorted(far, key=lambda route: route.energy)


def _shortest_routes(
    field: Field, start: Zone, pace: Pace, stops: frozenset[Zone], slow: frozenset[Zone]
) -> Iterator[Route]:
    """The shortest route to each Zone through slow ground, and the shortest that avoids it."""
    frontier: dict[tuple[Zone, bool], tuple[Zone, ...]] = {(start, False): (start,)}
    visited = set(frontier)
    for steps in range(1, pace.anywhere + pace.rush + 1):
        reached = {}
        for (here, slowed), path in frontier.items():
            if steps == 1 or here not in stops:
                for zone in _neighbours(field, here):
                    if (arrival := (zone, slowed or here in slow)) not in visited:
                        visited.add(arrival)
                        reached[arrival] = (*path, zone)
        energy = pace.energy(steps)
        for (_, slowed), path in reached.items():
            yield Route(path, energy + 1 if slowed and steps > pace.usual else energy)
        frontier = reached


@battle_cache(1 << 12)
def _neighbours(field: Field, zone: Zone) -> list[Zone]:
    """Straight steps before diagonal ones, so that paths look natural."""
    return sorted(field.around(zone, 1), key=lambda z: z.x != zone.x and z.y != zone.y)


def standing_in(unit: Unit, zone: Zone) -> Unit:
    """A copy of the unit, somewhere else."""
    copy = unit.copy()
    copy.zone = zone
    return copy


def invades(battle: Battle, unit: Unit, zone: Zone) -> bool:
    entering = zone != unit.zone
    return entering and zone in [enemy.zone for enemy in battle.enemies(unit) if enemy.fighting]


def move(battle: Battle, unit: Unit, route: Route, *, engaging: bool = False) -> Flow[None]:
    """Make the Move of an Action. Entering an enemy's Zone makes the unit Invading (p. 97)."""
    if len(route.path) == 1:
        return
    invading = invades(battle, unit, route.path[-1]) and not engaging
    battle.energy_source(unit).energy -= route.energy
    relocate(battle, unit, route)
    if invading:
        battle.add_effect(unit, for_a_round(INVADING, unit))
    yield from run(battle.kit(unit).call(Ability.on_move, battle, unit, route))
    battle.end_lapsed_conditions()


def relocate(battle: Battle, unit: Unit, route: Route) -> None:
    """Change Zone by any means. Whatever is docked inside comes along."""
    end_duel(battle, unit)
    unit.dock = ""
    _carry(battle, unit, route.path[-1])
    battle.emit(Moved(unit.id, route.path, route.energy))


def _carry(battle: Battle, unit: Unit, zone: Zone) -> None:
    unit.zone = zone
    for rider in battle.state.units.values():
        if rider.dock == unit.id:
            _carry(battle, rider, zone)


def force_move(battle: Battle, unit: Unit, zone: Zone) -> None:
    """Put a unit in a Zone without a Move. A unit in a Duel stays where it is (p. 98)."""
    if zone != unit.zone and not unit.duel:
        relocate(battle, unit, Route((unit.zone, zone)))
        battle.end_lapsed_conditions()


def end_duel(battle: Battle, unit: Unit) -> None:
    if unit.duel:
        battle[unit.duel].duel = ""
        unit.duel = ""
