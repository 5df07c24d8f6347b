"""Zones, distances, lines of fire and the Terrain under them (p. 97)."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.classes import frozen

COLUMNS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))


class Zone(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.x]}{self.y + 1}"

    @classmethod
    def parse(cls, label: str) -> Zone:
        """Read a label such as `C4`."""
        match = re.fullmatch(r"(A?[A-Z])\s*([1-9][0-9]?)", label.strip().upper())
        if not match:
            raise ValueError(f"{label!r} is not a Zone such as C4")
        return cls(COLUMNS.index(match[1]), int(match[2]) - 1)

    def distance(self, other: Zone) -> int:
        """The Range between two Zones. A diagonal step counts 1."""
        across, down = self[0] - other[0], self[1] - other[1]
        across, down = across if across > 0 else -across, down if down > 0 else -down
        return across if across > down else down


class Distances(dict[Zone, int]):
    """The Range from one Zone to any other. Indexing it is quicker than `Zone.distance`."""

    def __init__(self, origin: Zone) -> None:
        self.origin = origin

    def __missing__(self, zone: Zone) -> int:
        self[zone] = self.origin.distance(zone)
        return self[zone]


distances_from = battle_cache(1 << 9)(Distances)


@battle_cache(1 << 14)
def between(start: Zone, end: Zone) -> frozenset[Zone]:
    """The Zones that a line from centre to centre passes through. Grazing a corner is clear."""
    dx, dy = end.x - start.x, end.y - start.y
    return frozenset(
        Zone(x, y)
        for x in range(min(start.x, end.x), max(start.x, end.x) + 1)
        for y in range(min(start.y, end.y), max(start.y, end.y) + 1)
        if 2 * abs(dx * (y - start.y) - dy * (x - start.x)) < abs(dx) + abs(dy)
    ) - {start, end}


class Terrain(StrEnum):
    PLAIN = "Plain"
    DIFFICULT = "Difficult"
    DEFENSIVE = "Defensive"
    EXTREME = "Extreme"
    BASE = "Base"


class Environment(StrEnum):
    LAND = "Land"
    UNDERWATER = "Underwater"
    SPACE = "Space"


LEGEND = {
    ".": Terrain.PLAIN,
    "~": Terrain.DIFFICULT,
    "#": Terrain.DEFENSIVE,
    "^": Terrain.EXTREME,
    "+": Terrain.BASE,
}


@frozen(cache_hash=True)
class Field:
    """The battlefield: one character of `LEGEND` for each Zone."""

    rows: tuple[str, ...]
    environment: Environment = Environment.LAND

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.around(Zone(0, 0), max(self.width, self.height))

    def __contains__(self, zone: Zone) -> bool:
        return 0 <= zone[1] < len(self.rows) and 0 <= zone[0] < len(self.rows[0])

    def terrain(self, zone: Zone) -> Terrain:
        return LEGEND[self.rows[zone[1]][zone[0]]]

    def with_terrain(self, zones: Iterable[Zone], terrain: Terrain) -> Field:
        sign = next(sign for sign, each in LEGEND.items() if each is terrain)
        rows = [list(row) for row in self.rows]
        for x, y in zones:
            rows[y][x] = sign
        return Field(tuple(map("".join, rows)), self.environment)

    def around(self, centre: Zone, radius: int) -> tuple[Zone, ...]:
        """Every Zone within `radius`, the centre included, in reading order."""
        return _square(len(self.rows[0]), len(self.rows), centre, radius)

    def to_edge(self, zone: Zone) -> int:
        return min(zone.x, zone.y, self.width - 1 - zone.x, self.height - 1 - zone.y)


@battle_cache(1 << 12)
def _square(width: int, height: int, centre: Zone, radius: int) -> tuple[Zone, ...]:
    return tuple(
        Zone(x, y)
        for y in range(max(0, centre.y - radius), min(height, centre.y + radius + 1))
        for x in range(max(0, centre.x - radius), min(width, centre.x + radius + 1))
    )
