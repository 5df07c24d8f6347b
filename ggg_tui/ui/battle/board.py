"""Draws the map: its Zones, their marks and the units in them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import COLUMNS, Field, Terrain, Zone
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.battle import gauges
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.mission import standing_marks
from ggg_tui.ui.kit.text import centred, fit, joined, packed, text

MARGIN = 3  # For the numbers of the rows.
GLYPHS = {
    Terrain.PLAIN: "·",
    Terrain.DIFFICULT: "≈",
    Terrain.DEFENSIVE: "▒",
    Terrain.EXTREME: "^",
    Terrain.BASE: "+",
}
MARK_GLYPHS = {Mark.STEP: "○", Mark.PATH: "●", Mark.AREA: "*", Mark.SHOT: "•", Mark.RANGE: "∙"}
MARK_GLYPHS |= {Mark.RULE: "░", Mark.GOAL: "◇", Mark.WARNING: "!", Mark.THREAT: "!"}
CRESTS = {Tier.PC: "╲▟▙╱", Tier.GRUNT: " ▄▄ ", Tier.RIVAL: "▚▟▙▞", Tier.BOSS: "▙▟▙▟"}
DUEL, FLYING, DOCKED = "×", "↑", "⌂"


class Cell(NamedTuple):
    """The size of a Zone on screen."""

    width: int
    height: int

    @classmethod
    def largest(cls, field: Field, width: int, height: int) -> Cell:
        """The largest size at which the whole field fits, or else the smallest size."""
        across = max(4, min(10, (width - MARGIN) // field.width // 2 * 2))
        down = max(1, min(across // 2, 4, (height - 1) // field.height))
        return cls(min(across, 2 * down + 2), down)


class Tile(NamedTuple):
    """All that decides how a Zone looks, apart from the units in it."""

    cell: Cell
    terrain: Terrain
    dark: bool  # Alternate Zones are darker, as on a chessboard.
    mark: Mark | None
    label: str
    cursor: bool


def _painted(tile: Tile, drawn: list[Text]) -> list[Text]:
    """A Zone's lines, with its label, cursor and colours put over what is `drawn` in it."""
    (width, height), mark = tile.cell, tile.mark
    middle = (height - 1) // 2
    if tile.label:
        drawn[middle] = text(tile.label[:width])
    lines = [fit(centred(line, width), width) for line in drawn]
    if tile.cursor:
        inner = lines[middle][1 : width - 1]
        lines[middle] = Text.assemble(("[", "heading"), inner, ("]", "heading"))
    for line in lines:
        if mark and (mark is not Mark.RANGE or tile.terrain is Terrain.PLAIN):
            line.stylize_before(f"mark.{mark}")
        line.stylize_before(tile.terrain.lower() + (".2" if tile.dark else ""))
    return lines


@battle_cache(512)
def _empty_zone(tile: Tile) -> list[Text]:
    (width, height), glyph = tile.cell, GLYPHS[tile.terrain]
    sign, middle = MARK_GLYPHS.get(tile.mark, "") if tile.mark else "", (height - 1) // 2
    if tile.terrain is Terrain.PLAIN:
        rows = [f"{sign or glyph} " if y == middle else "" for y in range(height)]
    else:
        pattern = (glyph if tile.terrain is Terrain.DEFENSIVE else f"{glyph} ") * (width + 1)
        rows = [pattern[y % 2 : width + y % 2] for y in range(height)]
        if sign and tile.mark is not Mark.RANGE:
            rows[middle] = f"{glyph}{sign}{glyph} "
    return _painted(tile, list(map(text, rows)))


class Board:
    """The part of the map that fits in a panel of this width and height."""

    def __init__(self, view: BoardView, cell: Cell, width: int, height: int) -> None:
        self.view = view
        self.cell = cell
        field, focus = view.battle.field, view.focus or Zone(0, 0)
        self.columns = _visible_range(field.width, (width - MARGIN) // cell.width, focus.x)
        self.rows = _visible_range(field.height, (height - 1) // cell.height, focus.y)
        self._marks = standing_marks(view.battle) | view.marks
        self.units: dict[Zone, list[Unit]] = defaultdict(list)
        prominent = (view.subject, view.actor)
        bodies = (unit for unit in view.battle.present if unit.body is not Body.PASSENGER)
        for unit in sorted(bodies, key=lambda u: (u.id not in prominent, bool(u.owner or u.dock))):
            self.units[view.moved.get(unit.id, unit.zone)].append(unit)

    def zone_at(self, x: int, y: int) -> Zone | None:
        column, row = (x - MARGIN) // self.cell.width, (y - 1) // self.cell.height
        inside = 0 <= column < len(self.columns) and 0 <= row < len(self.rows)
        return Zone(self.columns[column], self.rows[row]) if inside else None

    def lines(self, cache: DrawCache) -> Iterator[Text]:
        field, cursor, width = self.view.battle.field, self.view.cursor, self.cell.width
        sides, ends = {"◂": 0, "▸": field.width - 1}, {"▴": 0, "▾": field.height - 1}
        more = "".join(arrow for arrow, x in sides.items() if x not in self.columns)
        more += "".join(arrow for arrow, y in ends.items() if y not in self.rows)
        letters = (
            (f"{COLUMNS[x]:^{width}}", "heading" if cursor and cursor.x == x else "faint")
            for x in self.columns
        )
        yield Text.assemble((f"{more[:MARGIN]:{MARGIN}}", "notice"), *letters)
        for y in self.rows:
            yield from cache(self._row_key(y), partial(self._row, y))

    def _row_key(self, y: int) -> Hashable:
        """A cache key, made of all that can differ in a row between two views of one battle."""
        view, zones = self.view, [Zone(x, y) for x in self.columns]
        cursor = view.cursor if view.cursor and view.cursor.y == y else None
        tags = ((zone, unit.id) for zone in zones for unit in self.units.get(zone, ()))
        units = ((zone, tag, tag == view.actor, tag == view.subject) for zone, tag in tags)
        marks, labels = map(self._marks.get, zones), map(view.labels.get, zones)
        return y, self.cell, self.columns, cursor, *marks, *labels, *units

    def _row(self, y: int) -> Iterator[Text]:
        cursor, height = self.view.cursor, self.cell.height
        zones = [self._zone(Zone(x, y)) for x in self.columns]
        for line in range(height):
            number = f"{y + 1:>2} " if line == (height - 1) // 2 else " " * MARGIN
            style = "heading" if cursor and cursor.y == y else "faint"
            yield Text.assemble((number, style), *(zone[line] for zone in zones))

    def _zone(self, zone: Zone) -> list[Text]:
        view, units = self.view, self.units.get(zone)
        ground = view.battle.zone_rules(zone)
        terrain = next(Terrain(rule) for rule in reversed(ground) if rule in GLYPHS)
        rule_mark = Mark.RULE if any(rule not in GLYPHS for rule in ground) else None
        mark, label = self._marks.get(zone, rule_mark), view.labels.get(zone, "")
        dark = (zone.x + zone.y) % 2 == 1
        tile = Tile(self.cell, terrain, dark, mark, label, zone == view.cursor)
        if not units:
            return _empty_zone(tile)
        if tile.cursor and self.cell.height == 1:  # The brackets leave room for one short tag.
            unit = next((unit for unit in units if unit.id == view.subject), units[0])
            return _painted(tile, [self._badge(unit, _short_tag(unit))])
        drawn = self._several_units(units) if len(units) > 1 else self._one_unit(units[0])
        return _painted(tile._replace(label="") if mark is Mark.THREAT else tile, drawn)

    def _badge(self, unit: Unit, label: str) -> Text:
        highlighted = unit.id in (self.view.actor, self.view.subject) or self.cell.height > 2
        return text(label, f"badge.{unit.side}" if highlighted else unit.side)

    def _sign(self, unit: Unit) -> Text:
        flying = self.view.battle.has(unit, Flag.AIRBORNE)
        sign = DUEL if unit.duel else DOCKED if unit.dock else FLYING if flying else ""
        return text(sign or ("▸" if unit.id == self.view.actor else " "), "heading")

    def _compact(self, unit: Unit) -> Text:
        health = text(gauges.bar_glyph(0.75 * unit.left / unit.capacity), gauges.health_style(unit))
        return Text.assemble(self._sign(unit), self._badge(unit, unit.id), health)[:4]

    def _one_unit(self, unit: Unit) -> list[Text]:
        height = self.cell.height
        if height == 1:
            return [self._compact(unit)]
        label = f"{unit.id:^4}" if self.cell.width > 4 else unit.id
        tag = fit(Text.assemble(self._sign(unit), self._badge(unit, label)), 6)
        rows = [fit(tag[:4], 4) if self.cell.width == 4 else tag, gauges.level_pips(unit)]
        if height > 2:
            crest = CRESTS[unit.sheet.tier] if unit.body in (Body.MECHA, Body.UNMANNED) else ""
            rows.insert(0, text(crest, unit.side))
        return rows + [Text()] * (height - len(rows))

    def _several_units(self, units: list[Unit]) -> list[Text]:
        height, first, second = self.cell.height, units[0], units[1]
        if height > 1:
            rows = [self._compact(unit) for unit in units[:height]]
            if len(units) > height:
                rows[-1] = text(f"+{len(units) - height + 1}", "strong")
            return rows + [Text()] * (height - len(rows))
        if first.duel and len(units) == 2:
            other = self._badge(second, second.id[0])
            return [joined((self._badge(first, first.id[:2]), text(DUEL, "heading"), other), "")]
        rest = self._badge(second, _short_tag(second)) if len(units) == 2 else f"+{len(units) - 1}"
        return [Text.assemble(self._badge(first, _short_tag(first)), rest)]


def _short_tag(unit: Unit) -> str:
    """A unit's tag in two characters. A unit that has an owner keeps its owner's initial."""
    return unit.id[0] + unit.id[-1] if unit.owner else unit.id[-2:]


def _visible_range(total: int, room: int, focus: int) -> range:
    room = max(1, min(total, room))
    start = max(0, min(focus - room // 2, total - room))
    return range(start, start + room)


def legend(width: int) -> Iterator[Text]:
    keys = (Text.assemble((f" {GLYPHS[t]} ", t.lower()), (f" {t}", "faint")) for t in Terrain)
    return packed(keys, width, "  ", hang="")


def minimap(setup: Setup) -> Iterator[Text]:
    """A small map of a battle's start, at two characters a Zone."""
    field = setup.field
    starters = {starter.zone: starter for starter in setup.starters if not starter.cue.waits}

    def zone(place: Zone) -> Text:
        terrain, there = field.terrain(place), starters.get(place)
        drawn = text(there.id[:2], there.side) if there else text(f"{GLYPHS[terrain]} ")
        return text(drawn, terrain.lower())

    for y in range(field.height):
        yield joined((zone(Zone(x, y)) for x in range(field.width)), "")


def board_picture(view: BoardView, width: int, height: int) -> Iterator[Text]:
    """The map at the largest size that fits, to show among other text."""
    cell = Cell.largest(view.battle.field, width, height)
    return Board(view, cell, width, height).lines(DrawCache())
