"""Draws the map from its tiles. A row is drawn again only when one of its tiles changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from rich.text import Span, Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.grid import COLUMNS, LEGEND, Field, Terrain, Zone
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.art.figures import sprite
from ggg_tui.ui.battle import gauges
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.mission import standing_marks
from ggg_tui.ui.battle.tiles import (
    ACTING,
    DOCKED,
    DUEL,
    FLYING,
    GLYPHS,
    Cell,
    Tile,
    Token,
    Words,
    is_crowded,
    tile_lines,
)
from ggg_tui.ui.kit.text import joined, packed, snapshot, text

MARGIN = 3  # For the numbers of the rows.
LEAST_WIDTH = 4  # Of a Zone.
Stroke = tuple[int, int, Words]


def largest_cell(field: Field, width: int, height: int) -> Cell:
    """The largest Zone with which the whole field fits, or else the smallest Zone."""
    across = max(LEAST_WIDTH, (width - MARGIN) // field.width // 2 * 2)
    down = max(1, min(across * 2 // 3, (height - 1) // field.height))
    return Cell(min(across, 4 * down), down)


class Viewport:
    """The part of a map, around `focus`, that fits in a panel of this width and height."""

    def __init__(self, field: Field, focus: Zone, cell: Cell, width: int, height: int) -> None:
        self.field = field
        self.cell = cell
        self.columns = _visible_range(field.width, (width - MARGIN) // cell.width, focus.x)
        self.rows = _visible_range(field.height, (height - 1) // cell.height, focus.y)

    def zone_at(self, x: int, y: int) -> Zone | None:
        column, row = (x - MARGIN) // self.cell.width, (y - 1) // self.cell.height
        inside = 0 <= column < len(self.columns) and 0 <= row < len(self.rows)
        return Zone(self.columns[column], self.rows[row]) if inside else None

    def drawn(self, tiles: list[list[Tile]], cursor: Zone | None) -> Iterator[Text]:
        """The lines that show these tiles, which are those of every Zone, by row."""
        field, columns = self.field, self.columns
        sides, ends = {"◂": 0, "▸": field.width - 1}, {"▴": 0, "▾": field.height - 1}
        more = "".join(arrow for arrow, x in sides.items() if x not in columns)
        more += "".join(arrow for arrow, y in ends.items() if y not in self.rows)
        yield _letters(more, columns, self.cell.width, cursor.x if cursor else None)
        for y in self.rows:
            has_cursor = cursor is not None and cursor.y == y
            yield from _row(y, has_cursor, tuple(tiles[y][columns.start : columns.stop]))


class Board(Viewport):
    """The map of a battle."""

    def __init__(self, view: BoardView, cell: Cell, width: int, height: int) -> None:
        super().__init__(view.battle.field, view.focus or Zone(0, 0), cell, width, height)
        self.view = view

    def lines(self, content: Content, cache: DrawCache) -> Iterator[Text]:
        return self.drawn(self._tiles(content, cache), self.view.cursor)

    def _tiles(self, content: Content, cache: DrawCache) -> list[list[Tile]]:
        """The tile of every Zone, by row."""
        view, cell = self.view, self.cell
        ground = cache(("ground", cell), partial(_ground, view.battle, cell))
        tiles, tokens, strokes = (
            list(map(list, ground)),
            self._tokens(content, cache),
            self._strokes(cache),
        )
        cursor = [view.cursor] if view.cursor else []
        for zone in {*view.marks, *view.labels, *tokens, *strokes, *cursor}:
            if zone.y in self.rows and zone.x in self.columns:
                bare = ground[zone.y][zone.x]
                mark, units = view.marks.get(zone, bare.mark), tokens.get(zone, ())
                label = view.labels.get(zone, "")
                drawn = strokes.get(zone, ())
                tile = Tile(*bare[:4], mark, label, zone == view.cursor, units, drawn)
                tiles[zone.y][zone.x] = tile
        return tiles

    def _strokes(self, cache: DrawCache) -> dict[Zone, tuple[Stroke, ...]]:
        if self.view.strokes is None:
            return {}
        drawn = self.view.strokes(*self.cell)
        # The entry holds the mapping too, so that no other can take its id.
        return cache(("strokes", id(drawn)), lambda: (drawn, _by_zone(drawn, self.cell)))[1]

    def _tokens(self, content: Content, cache: DrawCache) -> dict[Zone, tuple[Token, ...]]:
        """The units of each Zone, the most prominent first."""
        view, by_zone = self.view, defaultdict(list)
        prominent = (view.subject, view.actor)
        for unit in view.battle.present:
            if unit.body is not Body.PASSENGER:
                by_zone[view.moved.get(unit.id, unit.zone)].append(unit)

        def token(unit: Unit, size: tuple[int, int] | None) -> Token:
            found = cache(
                ("token", unit.id, size), lambda: _token(content, view.battle, unit, size)
            )
            if unit.id not in prominent:
                return found
            acts = unit.id == view.actor
            return found._replace(
                sign=found.sign or (ACTING if acts else ""), highlighted=True, acts=acts
            )

        def tokens(zone: Zone, units: list[Unit]) -> tuple[Token, ...]:
            size = self.cell.sprite_size(len(units))
            if len(units) == 2 and size:  # They face each other.
                units.sort(key=lambda unit: unit.side, reverse=True)
            elif len(units) > 1:
                chosen = view.subject if zone == view.cursor else ""
                units.sort(
                    key=lambda u: (u.id != chosen, u.id not in prominent, bool(u.owner or u.dock))
                )
            return tuple(token(unit, size) for unit in units)

        return {zone: tokens(zone, units) for zone, units in by_zone.items()}


def _by_zone(drawn: Mapping[tuple[int, int], Words], cell: Cell) -> dict[Zone, tuple[Stroke, ...]]:
    (width, height), found = cell, defaultdict(list)
    for (x, y), words in drawn.items():
        found[Zone(x // width, y // height)].append((x % width, y % height, words))
    return {zone: tuple(strokes) for zone, strokes in found.items()}


def _ground(battle: Battle, cell: Cell) -> list[list[Tile]]:
    """The tile of every Zone, by row, with nothing on it but the standing marks."""
    tiles = terrain_tiles(battle.field, cell)
    for zone in {zone for patch in battle.state.patches for zone in patch.zones}:
        rules = battle.zone_rules(zone)
        terrain = next(Terrain(rule) for rule in reversed(rules) if rule in GLYPHS)
        if Terrain.EXTREME in rules:  # Whatever lies over it, it still does Damage.
            terrain = Terrain.EXTREME
        has_rule = any(rule not in GLYPHS for rule in rules)
        tiles[zone.y][zone.x] = tiles[zone.y][zone.x]._replace(terrain=terrain, has_rule=has_rule)
    for zone, mark in standing_marks(battle).items():
        tiles[zone.y][zone.x] = tiles[zone.y][zone.x]._replace(mark=mark)
    return tiles


def terrain_tiles(field: Field, cell: Cell) -> list[list[Tile]]:
    """The bare tile of every Zone, by row, in new lists."""
    return [list(_terrain_row(row, y % 2, cell)) for y, row in enumerate(field.rows)]


@battle_cache(256)
def _terrain_row(signs: str, parity: int, cell: Cell) -> tuple[Tile, ...]:
    tiles = enumerate(map(LEGEND.__getitem__, signs), parity)
    return tuple(Tile(cell, terrain, n % 2 == 1, has_rule=False) for n, terrain in tiles)


def _token(content: Content, battle: Battle, unit: Unit, size: tuple[int, int] | None) -> Token:
    flying = battle.has(unit, Flag.AIRBORNE)
    sign = DUEL if unit.duel else DOCKED if unit.dock else FLYING if flying else ""
    style, pips = gauges.health_style(unit), gauges.level_pips(unit).plain
    health = gauges.bar_glyph(0.75 * unit.left / unit.capacity), style
    drawn = tuple(map(snapshot, sprite(content, unit, *size))) if size else ()
    return Token(
        unit.id, _short_tag(unit), unit.side, sign, unit.left, health, (pips, style), drawn
    )


@battle_cache(32)
def _letters(more: str, columns: range, width: int, cursor: int | None) -> Text:
    letters = ((f"{COLUMNS[x]:^{width}}", "heading" if x == cursor else "faint") for x in columns)
    return Text.assemble((f"{more[:MARGIN]:{MARGIN}}", "notice"), *letters)


@battle_cache(256)
def _row(y: int, has_cursor: bool, tiles: tuple[Tile, ...]) -> list[Text]:
    (width, height), lines = tiles[0].cell, []
    for line, parts in enumerate(zip(*map(tile_lines, tiles), strict=True)):
        number = f"{y + 1:>2} " if line == (height - 1) // 2 else " " * MARGIN
        spans = [Span(0, MARGIN, "heading" if has_cursor else "faint")]
        for place, (_, _, own) in enumerate(parts):
            left = MARGIN + place * width
            spans += [Span(left + start, left + end, role) for start, end, role in own]
        lines.append(Text(number + "".join(plain for plain, _, _ in parts), spans=spans))
    for place, tile in enumerate(tiles):
        if tile.tokens and is_crowded(tile):
            lines[0] = _with_signs(lines[0], tiles, place)
    return lines


def _with_signs(line: Text, tiles: tuple[Tile, ...], place: int) -> Text:
    """A row in which a crowded Zone borrows columns beside it, for the cursor or a Duel's sign."""
    tile = tiles[place]
    left, right = (MARGIN + n * tile.cell.width for n in (place, place + 1))

    def is_free(other: Tile, column: int) -> bool:
        has_arrow = any(x == column for x, _, _ in other.strokes)
        return not (other.tokens or other.cursor or other.label or has_arrow)

    if tile.cursor:
        inside = ("[", "heading"), line[left:right], ("]", "heading")
        return Text.assemble(line[: left - 1], *inside, line[right + 1 :])
    if [token.sign for token in tile.tokens] == [DUEL, DUEL]:
        middle = (left + right) // 2
        tags = Text.assemble(line[left:middle], (DUEL, "heading"), line[middle:right])
        if place == 0 or is_free(tiles[place - 1], tile.cell.width - 1):
            return Text.assemble(line[: left - 1], tags, line[right:])
        if place + 1 < len(tiles) and is_free(tiles[place + 1], 0):
            return Text.assemble(line[:left], tags, line[right + 1 :])
    return line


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


def board_picture(content: Content, view: BoardView, width: int, height: int) -> Iterator[Text]:
    """The map at the largest size that fits, to show among other text."""
    cell = largest_cell(view.battle.field, width, height)
    return Board(view, cell, width, height).lines(content, DrawCache())
