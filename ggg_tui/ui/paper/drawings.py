"""The shapes of pictures and maps, as SVG path data."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from math import ceil, sqrt
from typing import NamedTuple

from ggg_tui.data.content import Content
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.art.faces import face_figure, face_of
from ggg_tui.ui.art.figure import Figure
from ggg_tui.ui.art.figures import LARGEST, sheet_figure
from ggg_tui.ui.kit.paints import SHADES
from ggg_tui.ui.paper.pages import DEPLOY, GOAL, HAZARD, SURPRISE, Map, Token, UnitPage

CELL, MARGIN = 40, 26  # A Zone's side, and the room for labels, in the map's own units.
# In millimetres. Both A4 and Letter have this room, with the heading and the key.
_WIDTH, _USUAL_HEIGHT, _MOST_HEIGHT = 184, 125, 195
_SMALL_ZONE, _LARGEST_ZONE = 9, 20
# Each is drawn from a Zone's top left corner, and differs from the rest with no colour.
SIGNS = {
    Terrain.PLAIN: "",
    Terrain.DIFFICULT: "m6 12q3.5-5 7 0t7 0t7 0t7 0m-28 9q3.5-5 7 0t7 0t7 0t7 0"
    "m-28 9q3.5-5 7 0t7 0t7 0t7 0",
    Terrain.DEFENSIVE: "m6 9h28v22h-28zm0 7.3h28m-28 7.4h28m-14-14.7v7.3m-7 0v7.4m14-7.4v7.4"
    "m-7 0v7.3",
    Terrain.EXTREME: "m0 40l40-40m-40 10l10-10m-10 20l20-20m-20 30l30-30m-20 40l30-30"
    "m-20 30l20-20m-10 20l10-10",
    Terrain.BASE: "m16 7h8v9h9v8h-9v9h-8v-9h-9v-8h9z",
    DEPLOY: "m0 0h11l-11 11z",
    GOAL: "m30 2h1.5l7 3.5l-7 3.5v5h-1.5z",
    HAZARD: "m1.5 38.5l6-11.5l6 11.5zm5.3-7.5v4h1.4v-4zm0 5v1.4h1.4v-1.4z",
    SURPRISE: "m33.5 28.5l5 5l-5 5l-5-5z",
}


class Picture(NamedTuple):
    width: int
    height: int
    paths: dict[str, str]  # By colour.


def _picture(figure: Figure) -> Picture:
    """A figure cropped to its pixels, with each run of one colour as a rectangle."""
    if not figure.pixels:
        return Picture(1, 1, {})
    xs, ys = (range(min(each), max(each) + 1) for each in zip(*figure.pixels, strict=True))
    paths = defaultdict[str, str](str)
    for y in ys:
        paints = [pixel.paint if (pixel := figure.pixels.get((x, y))) else "" for x in xs]
        left = 0
        for paint, run in groupby(paints):
            length = len(list(run))
            if paint:
                paths[SHADES[paint][0]] += f"M{left} {y - ys[0]}h{length}v1h-{length}z"
            left += length
    return Picture(len(xs), len(ys), paths)


def unit_picture(content: Content, sheet: Sheet) -> Picture:
    return _picture(sheet_figure(content, sheet, *LARGEST))


def face_picture(page: UnitPage) -> Picture:
    assert page.build.pilot
    face, hurt = face_of(page.content, page.build.pilot), sum(map(bool, page.standing.wounds))
    return _picture(face_figure(page.content, face, hurt))


class Area(NamedTuple):
    """The Zones of one Terrain or mark."""

    name: str
    ground: str
    signs: str
    outline: str


class Counter(NamedTuple):
    """A token, by its centre and its share of a Zone's side."""

    token: Token
    x: float
    y: float
    scale: float


class MapDrawing(NamedTuple):
    width: int  # With the labels.
    height: int
    millimetres: int  # Across.
    grid: str
    terrain: list[Area]
    marks: list[Area]
    counters: list[Counter]


def map_drawing(field: Map) -> MapDrawing:
    across, down = field.field.width, field.field.height
    width, height = CELL * across + MARGIN, CELL * down + MARGIN
    tall = max(_USUAL_HEIGHT / height, min(_SMALL_ZONE / CELL, _MOST_HEIGHT / height))
    scale = min(_WIDTH / width, tall, _LARGEST_ZONE / CELL)
    grid = "".join(f"M{CELL * x} 0v{CELL * down}" for x in range(1, across))
    grid += "".join(f"M0 {CELL * y}h{CELL * across}" for y in range(1, down))
    zones = defaultdict[Terrain, set[Zone]](set)
    for zone in field.field.zones:
        zones[field.field.terrain(zone)].add(zone)
    terrain = [_area(each, zones[each]) for each in Terrain if SIGNS[each] and zones[each]]
    marks = [_area(*each) for each in field.marks.items()]
    counters = list(_counters(field.tokens))
    return MapDrawing(width, height, int(scale * width), grid, terrain, marks, counters)


def _area(name: str, zones: Collection[Zone]) -> Area:
    corners = [f"M{CELL * x} {CELL * y}" for x, y in sorted(zones)]
    ground = "".join(f"{corner}h{CELL}v{CELL}h-{CELL}z" for corner in corners)
    edges = (
        f"M{CELL * (x + (dx > 0))} {CELL * (y + (dy > 0))}{'v' if dx else 'h'}{CELL}"
        for x, y in sorted(zones)
        for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
        if Zone(x + dx, y + dy) not in zones
    )
    return Area(name, ground, "".join(each + SIGNS[name] for each in corners), "".join(edges))


def _counters(tokens: list[Token]) -> Iterator[Counter]:
    """The tokens on the map. Those that share a Zone are smaller, and stand in rows."""
    crowds = defaultdict[Zone, list[Token]](list)
    for token in tokens:
        if token.zone:
            crowds[token.zone].append(token)
    for zone, crowd in crowds.items():
        side = ceil(sqrt(len(crowd)))
        for n, token in enumerate(crowd):
            row, column = (n, n) if len(crowd) == 2 else divmod(n, side)
            x, y = (CELL * (at + (by + 0.5) / side) for at, by in ((zone.x, column), (zone.y, row)))
            scale = 0.62 if len(crowd) == 2 else 1 / side
            yield Counter(token, round(x, 1), round(y, 1), round(scale, 2))
