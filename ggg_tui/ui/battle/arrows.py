"""Lays out arrows between Zones, as lines that turn at right angles and go round other units."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.grid import Field, Zone

Point = tuple[int, int]  # In characters, from the corner of the first Zone.
Strokes = Mapping[Point, tuple[str, str]]  # A glyph and its role.

_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_HEADS = {_LEFT: "◄", _RIGHT: "►", _UP: "▲", _DOWN: "▼"}
_LINES = {
    frozenset(arms): glyph
    for glyph, arms in {
        "─": (_LEFT, _RIGHT),
        "│": (_UP, _DOWN),
        "╭": (_RIGHT, _DOWN),
        "╮": (_LEFT, _DOWN),
        "╰": (_RIGHT, _UP),
        "╯": (_LEFT, _UP),
        "├": (_UP, _DOWN, _RIGHT),
        "┤": (_UP, _DOWN, _LEFT),
        "┬": (_LEFT, _RIGHT, _DOWN),
        "┴": (_LEFT, _RIGHT, _UP),
        "┼": (_LEFT, _RIGHT, _UP, _DOWN),
    }.items()
}
_DOTTED = {"─": "┄", "│": "┆"}
# What a route pays, in Zones of length, for a bend, for another unit and for another's line.
BEND, OVER_A_UNIT, OVER_A_LINE = 1, 20, 3
WITHOUT_A_LINE = 12  # So that an arrow to a neighbour goes round by the side, if that is free.


class ArrowKind(Enum):
    ATTACK = auto()
    LATER = auto()  # An Aim or a charge.
    FOILED = auto()


# For each kind of arrow, the glyphs that replace those of a plain one.
_GLYPHS = {
    ArrowKind.LATER: _DOTTED,
    ArrowKind.FOILED: _DOTTED | dict.fromkeys(_HEADS.values(), "✗"),
}


class Arrow(NamedTuple):
    start: Zone
    end: Zone
    role: str
    kind: ArrowKind = ArrowKind.ATTACK


@battle_cache(64)
def strokes(
    field: Field, arrows: tuple[Arrow, ...], units: frozenset[Zone], width: int, height: int
) -> Strokes:
    """The characters that draw the arrows on Zones of this size. Later arrows lie on top.

    Arrows that are alike but for their start join. `units` are the Zones to go round.
    """
    taken: dict[Zone, Zone] = {}  # The end of the arrow that passes through each Zone.
    lanes = {end: lane for lane, end in enumerate(dict.fromkeys(a.end for a in reversed(arrows)))}
    paths: dict[tuple[str, ArrowKind, Zone], list[list[Point]]] = defaultdict(list)
    for arrow in reversed(arrows):
        if arrow.start != arrow.end:
            route = min(_routes(field, arrow), key=lambda each: _cost(each, units, taken))
            taken |= dict.fromkeys(_steps(route)[1:-1], arrow.end)
            path = _path(route, lanes[arrow.end], width, height)
            paths[arrow.role, arrow.kind, arrow.end].append(path)
    drawn: dict[Point, tuple[str, str]] = {}
    heads = {}
    for (role, kind, _), joined in reversed(paths.items()):
        glyphs = _GLYPHS.get(kind, {})
        drawn |= {point: (glyphs.get(g, g), role) for point, g in _lines(joined).items()}
        for *_, last, end in joined:
            head = _HEADS[_direction(last, end)]
            heads[last] = glyphs.get(head, head), role
    return drawn | heads


def _routes(field: Field, arrow: Arrow) -> Iterator[tuple[Zone, ...]]:
    """The corners of each route with at most two bends."""
    start, end = arrow.start, arrow.end
    for y in range(max(0, min(start.y, end.y) - 1), min(field.height, max(start.y, end.y) + 2)):
        if start.x != end.x or y == start.y:
            yield tuple(dict.fromkeys((start, Zone(start.x, y), Zone(end.x, y), end)))
    for x in range(max(0, min(start.x, end.x) - 1), min(field.width, max(start.x, end.x) + 2)):
        if start.y != end.y and x not in (start.x, end.x):
            yield start, Zone(x, start.y), Zone(x, end.y), end


def _direction(start: Point, end: Point) -> Point:
    return max(-1, min(1, end[0] - start[0])), max(-1, min(1, end[1] - start[1]))


@battle_cache(1 << 12)
def _steps(corners: tuple[Zone, ...]) -> list[Zone]:
    """Every place along a line with these corners."""
    found = [corners[0]]
    for start, end in pairwise(corners):
        (dx, dy), length = _direction(start, end), start.distance(end)
        found += (Zone(start.x + n * dx, start.y + n * dy) for n in range(1, length + 1))
    return found


def _cost(route: tuple[Zone, ...], units: frozenset[Zone], taken: Mapping[Zone, Zone]) -> int:
    cost, end = BEND * len(route), route[-1]
    passed = _steps(route)[1:-1]
    if not passed:
        return cost + WITHOUT_A_LINE
    for zone in passed:
        cost += OVER_A_UNIT if zone in units else 1 if taken.get(zone, end) == end else OVER_A_LINE
    return cost


def _path(route: tuple[Zone, ...], lane: int, width: int, height: int) -> list[Point]:
    """The characters from the edge of one Zone to the edge of another, and one more at each end.

    Each lane is a little off the middle, so that lines to different Zones stay apart.
    """
    x = (width - 1) // 2 + (0, 1, -1)[lane % 3] * (1 if width < 8 else 2)
    y = (height - 1) // 2 + ((0, 1, -1)[lane % min(3, height)])
    points = _steps(tuple(Zone(zone.x * width + x, zone.y * height + y) for zone in route))
    zones = [(point.x // width, point.y // height) for point in points]
    first, last = zones.count(route[0]) - 1, zones.index(route[-1])
    if last > first + 1:
        return list(points[first : last + 1])
    # Neighbours leave no room for a line, so the head goes in a corner that units leave blank.
    (dx, dy), (start, end) = _direction(*route), route
    column = end.x * width if dx > 0 else start.x * width
    row = start.y * height + (height - 1 if dy > 0 and height > 2 else 0)
    return [(column, row), (column + dx, row + dy)]


def _lines(paths: list[list[Point]]) -> dict[Point, str]:
    arms: dict[Point, set[Point]] = defaultdict(set)
    for path in paths:
        for (ax, ay), (x, y), (bx, by) in zip(path, path[1:], path[2:], strict=False):
            arms[x, y].update(((ax - x, ay - y), (bx - x, by - y)))
    return {point: _LINES[frozenset(each)] for point, each in arms.items()}
