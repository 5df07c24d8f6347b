"""How far a unit may Move with an Action, what it costs, and what happens on arrival."""

from __future__ import annotations

from typing import NamedTuple

from ggg_tui.rules.battle import Battle, for_a_round, run
from ggg_tui.rules.events import Moved
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.requests import Flow
from ggg_tui.rules.state import Unit

INVADING = "Invading"


class Pace(NamedTuple):
    """Zones of Movement, by where they come from."""

    usual: int = 1  # The Move that comes with any Action (p. 98).
    extra: int = 0
    bought: int = 0  # At 1 Energy each.
    rush: int = 0  # At 1 Energy each, and only straight towards an enemy (p. 99).
    burst: int = 0  # All of them for 1 Energy.
    price: int = 1  # Of each Zone that is `bought`.
    toll: int = 0  # Energy for going any further than usual.
    per_zone: int = 0  # Energy for every Zone.

    def energy(self, steps: int) -> int:
        beyond = max(0, steps - self.usual - self.extra)
        burst = min(beyond, self.burst)
        bought = min(beyond - burst, self.bought)
        paid = bool(burst) + bought * self.price + (beyond - burst - bought)
        return paid + self.toll * (steps > self.usual) + self.per_zone * steps


STILL = Pace(0)


class Route(NamedTuple):
    path: tuple[Zone, ...]  # Starting where the unit stands.
    energy: int = 0


def pace_of(battle: Battle, unit: Unit, pace: Pace) -> Pace:
    return STILL if unit.duel or unit.dock else free_pace(battle, unit, pace)


def free_pace(battle: Battle, unit: Unit, pace: Pace) -> Pace:
    kit = battle.kit(unit)
    for ability in kit[Ability.pace]:
        pace = ability.pace(unit, pace)
    return STILL if Flag.IMMOBILE in kit.flags else pace


def one_step(battle: Battle, unit: Unit) -> Pace:
    """Exactly one Zone, for an Action that is nothing else. It is never longer, but may cost."""
    pace = free_pace(battle, unit, Pace())
    return STILL if battle.has(unit, Flag.IMMOBILE) else Pace(per_zone=pace.per_zone)


def routes(battle: Battle, unit: Unit, pace: Pace) -> dict[Zone, Route]:
    """The cheapest way to each Zone in reach, whether or not the unit has the Energy."""
    start = unit.zone
    found = {start: Route((start,))}
    anywhere = pace.usual + pace.extra + pace.burst + pace.bought
    longest = anywhere + pace.rush
    foes = [enemy.zone for enemy in battle.enemies(unit) if enemy.fighting]
    bogs: dict[Zone, bool] = {}
    frontier: dict[tuple[Zone, bool], tuple[Zone, ...]] = {(start, False): (start,)}
    visited = set(frontier)
    for steps in range(1, longest + 1):
        reached = {}
        for (here, bogged), path in frontier.items():
            if steps > 1 and here in foes:
                continue
            if longest > pace.usual or longest > 1:
                if here not in bogs:
                    bogs[here] = battle.has(standing_in(unit, here), Flag.BOGGED)
                bogged = bogged or bogs[here]
            for zone in _neighbours(battle, here):
                if (zone, bogged) not in visited:
                    visited.add((zone, bogged))
                    reached[zone, bogged] = (*path, zone)
        for (zone, bogged), path in reached.items():
            if steps > anywhere and not _closes(start, zone, steps, foes):
                continue
            energy = pace.energy(steps) + (bogged and steps > pace.usual)
            if zone not in found or energy < found[zone].energy:
                found[zone] = Route(path, energy)
        frontier = reached
    return found


def _neighbours(battle: Battle, zone: Zone) -> list[Zone]:
    """Straight steps before diagonal ones, so that paths look natural."""
    return sorted(battle.field.around(zone, 1), key=lambda z: z.x != zone.x and z.y != zone.y)


def _closes(start: Zone, end: Zone, steps: int, foes: list[Zone]) -> bool:
    return any(start.distance(foe) - end.distance(foe) == steps for foe in foes)


def standing_in(unit: Unit, zone: Zone) -> Unit:
    """A copy of the unit, somewhere else."""
    copy = unit.copy()
    copy.zone = zone
    return copy


def invades(battle: Battle, unit: Unit, zone: Zone) -> bool:
    entering = zone != unit.zone
    return entering and any(e.zone == zone and e.fighting for e in battle.enemies(unit))


def move(battle: Battle, unit: Unit, route: Route, *, engaging: bool = False) -> Flow[None]:
    """The Move of an Action. Entering an enemy's Zone leaves the unit open (p. 97)."""
    if len(route.path) == 1:
        return
    invading = invades(battle, unit, route.path[-1]) and not engaging
    battle.reactor(unit).energy -= route.energy
    relocate(battle, unit, route)
    if invading:
        battle.afflict(unit, for_a_round(INVADING, unit))
    yield from run(each.moved(battle, unit, route) for each in battle.kit(unit)[Ability.moved])
    battle.settle()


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


def shove(battle: Battle, unit: Unit, zone: Zone) -> None:
    """Change Zone without it being a Move."""
    if zone != unit.zone:
        relocate(battle, unit, Route((unit.zone, zone)))
        battle.settle()


def end_duel(battle: Battle, unit: Unit) -> None:
    if unit.duel:
        battle[unit.duel].duel = ""
        unit.duel = ""
