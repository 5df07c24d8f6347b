"""Puts a Circumstance (p. 108) on a generated operation."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from attrs import evolve

from ggg_tui.abilities.circumstances import LimitedOpenings, MookScreen, RecoveringEnemy
from ggg_tui.common.rng import Rng
from ggg_tui.data.operation import Operation, PlacedUnit, with_circumstance
from ggg_tui.play.landscapes import HEIGHT, WIDTH
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Cue, Hazard
from ggg_tui.rules.sheet import Sheet

MOOKS_EVERY, OPENS_EVERY, BARRAGE_EVERY = 3, 2, 2  # Rounds.
TIME_LIMIT = 10  # Rounds.
SPILL_ROUNDS = (2, 3, 4, 5, 6)  # In each, one more column is lost, from the western edge.


class Materials(NamedTuple):
    """What a Circumstance may use."""

    rng: Rng
    mook: Sheet


def _mook_screen(operation: Operation, materials: Materials) -> Operation:
    mook = with_circumstance(materials.mook, MookScreen.name)
    zones = Zone(7, materials.rng.between(1, 2)), Zone(7, materials.rng.between(5, 6))
    mooks = (PlacedUnit(mook, zone, cue=Cue(every=MOOKS_EVERY)) for zone in zones)
    return evolve(operation, enemies=(*operation.enemies, *mooks))


def _on_first_kind(operation: Operation, name: str, number: int) -> Operation:
    """The operation with a Circumstance on its leader, or else on its first kind of Grunt."""
    first = operation.enemies[0].sheet
    marked = with_circumstance(first, name, number)
    enemies = (evolve(e, sheet=marked) if e.sheet == first else e for e in operation.enemies)
    return evolve(operation, enemies=tuple(enemies))


def _recovering_enemy(operation: Operation, _: Materials) -> Operation:
    level = operation.enemies[0].sheet.attributes.threshold
    return _on_first_kind(operation, RecoveringEnemy.name, level)


def _limited_openings(operation: Operation, _: Materials) -> Operation:
    return _on_first_kind(operation, LimitedOpenings.name, OPENS_EVERY)


def _time_limit(operation: Operation, _: Materials) -> Operation:
    return evolve(operation, time_limit=TIME_LIMIT)


def _columns(columns: Iterable[int]) -> tuple[Zone, ...]:
    return tuple(Zone(x, y) for x in columns for y in range(HEIGHT))


def _barrage(operation: Operation, materials: Materials) -> Operation:
    west = materials.rng.between(3, WIDTH // 2 - 1)
    return evolve(operation, hazards=(Hazard(_columns((west, west + 1)), 2, BARRAGE_EVERY),))


def _spill(operation: Operation, _: Materials) -> Operation:
    hazards = (Hazard(_columns((x,)), round) for x, round in enumerate(SPILL_ROUNDS))
    return evolve(operation, hazards=tuple(hazards))


CIRCUMSTANCES: dict[str, Callable[[Operation, Materials], Operation]] = {
    "mook screen": _mook_screen,
    "recovering enemy": _recovering_enemy,
    "limited openings": _limited_openings,
    "time limit": _time_limit,
    "barrage": _barrage,
    "spill": _spill,
}
