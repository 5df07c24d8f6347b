"""Generates maps from a seed, with Terrain in patches, rivers and shores."""

from collections.abc import Iterable, Mapping
from typing import Any

from ggg_tui.common.rng import Rng
from ggg_tui.data.reading import Table
from ggg_tui.rules.grid import LEGEND, Environment, Field, Terrain, Zone

WIDTH, HEIGHT = 12, 8
SIGNS = {terrain: sign for sign, terrain in LEGEND.items()}
_ORTHOGONAL = ((1, 0), (-1, 0), (0, 1), (0, -1))
_PATCHES = ("difficult", "extreme", "defensive")
LANDSCAPE_KEYS = ("places", "words", "environment", "river", "shore", "pads", *_PATCHES)


def read_landscape(table: Table) -> dict[str, Any]:
    table.require("places", "words")
    return {
        "places": [table.clean_text("places", name) for name in table.nonblank_names("places")],
        "words": table.line("words"),
        "environment": table.one_of("environment", Environment, "environment", Environment.LAND),
        "river": table.flag("river"),
        "shore": table.number("shore", 0, 4),
        "pads": table.flag("pads"),
        **{terrain: table.number(terrain, 0, 20) for terrain in _PATCHES},
    }


def generate_field(rng: Rng, landscape: Mapping[str, Any], clear: Iterable[Zone]) -> Field:
    """A random map of a landscape, with no Extreme Terrain in the Zones of `clear`."""
    ground: dict[Zone, Terrain] = {}
    if landscape.get("river"):
        x = rng.between(4, 7)
        for y in range(HEIGHT):
            ground |= dict.fromkeys((Zone(x, y), Zone(x + 1, y)), Terrain.DIFFICULT)
            x = min(8, max(3, x + rng.between(-1, 1)))
    if depth := landscape.get("shore", 0):
        for y in range(HEIGHT):
            wet = range(WIDTH - depth - rng.between(0, 1), WIDTH)
            ground |= dict.fromkeys((Zone(x, y) for x in wet), Terrain.DIFFICULT)
    for terrain in Terrain.DIFFICULT, Terrain.EXTREME, Terrain.DEFENSIVE:
        barred = set(clear) if terrain is Terrain.EXTREME else set()
        for _ in range(landscape.get(terrain.lower(), 0)):
            ground |= dict.fromkeys(_random_patch(rng, barred | set(ground)), terrain)
    if landscape.get("pads"):
        y = rng.between(2, HEIGHT - 4)
        ground |= dict.fromkeys((Zone(0, y), Zone(0, y + 1)), Terrain.BASE)
    rows = (
        "".join(SIGNS[ground.get(Zone(x, y), Terrain.PLAIN)] for x in range(WIDTH))
        for y in range(HEIGHT)
    )
    return Field(tuple(rows), Environment(landscape.get("environment", Environment.LAND)))


def _random_patch(rng: Rng, barred: set[Zone]) -> list[Zone]:
    """From two to five Zones that touch along their sides, or none where there is no room."""
    patch = [Zone(rng.between(1, WIDTH - 2), rng.between(0, HEIGHT - 1))]
    for _ in range(0 if patch[0] in barred else rng.between(1, 4)):
        edge = [Zone(zone.x + dx, zone.y + dy) for zone in patch for dx, dy in _ORTHOGONAL]
        inside = (zone for zone in edge if 0 <= zone.x < WIDTH and 0 <= zone.y < HEIGHT)
        if free := [zone for zone in inside if zone not in barred and zone not in patch]:
            patch.append(rng.one_of(free))
    return patch if len(patch) > 1 else []
