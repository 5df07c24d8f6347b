"""Draws the editor's map, with the battle's tiles. It shows what the players will not see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.builder.editor.layout import (
    ENEMY,
    HAZARD,
    OBJECTIVE,
    TERRAIN,
    TRIGGER,
    Layout,
    Piece,
    words,
)
from ggg_tui.data.art import Role
from ggg_tui.data.toml_tables import Place
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.art.figures import sheet_figure
from ggg_tui.ui.battle.board import Viewport, largest_cell, terrain_tiles
from ggg_tui.ui.battle.board_view import Mark
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.tiles import MARK_GLYPHS, UNCOUNTED, Cell, Tile, Token
from ggg_tui.ui.editor.pages import EditorState
from ggg_tui.ui.kit.text import Snapshot, packed, snapshot

HIDDEN, LATER, LEADER = "?", "↓", "★"
_MARKS = {Mark.STEP: "start", Mark.GOAL: "goal", Mark.WARNING: "hazard", Mark.RULE: "will change"}


class MapView:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._drawn, self._sprites = DrawCache(), DrawCache()
        self._focus = state.cursor
        self.viewport: Viewport | None = None

    def lines(self, width: int, height: int, stroke: Iterable[Zone] | None) -> Iterator[Text]:
        """`stroke` is the path of a drag, during which the map does not scroll."""
        state, layout = self._state, self._state.layout
        cell, subject = largest_cell(layout.field, width, height), state.page.subject()
        self._drawn.keep_for(layout)
        self._sprites.keep_for()
        lit = self._drawn(("lit", subject), partial(_zones_of, layout, subject))
        if state.page.is_on_map and stroke is None:
            self._follow(state.cursor)
        elif lit and not state.page.is_on_map:
            self._follow(lit[0])
        self.viewport = Viewport(layout.field, self._focus, cell, width, height)
        tiles = list(map(list, self._drawn((cell, subject), partial(self._tiles, cell, lit))))
        for x, y in stroke or (state.selection if state.anchor else ()):
            tiles[y][x] = tiles[y][x]._replace(mark=Mark.AREA)
        if not state.page.is_on_map:
            return self.viewport.drawn(tiles, None)
        (x, y), piece = state.cursor, state.piece
        tag = layout.tags[piece.place] if piece else ""
        tokens = tuple(sorted(tiles[y][x].tokens, key=lambda token: token.tag != tag))
        tiles[y][x] = tiles[y][x]._replace(cursor=True, tokens=tokens)
        return self.viewport.drawn(tiles, state.cursor)

    def _follow(self, zone: Zone) -> None:
        """Scroll only once a Zone is out of sight, so that the map holds still under the mouse."""
        seen = self.viewport
        x = self._focus.x if seen and zone.x in seen.columns else zone.x
        self._focus = Zone(x, self._focus.y if seen and zone.y in seen.rows else zone.y)

    def _tiles(self, cell: Cell, lit: list[Zone]) -> list[list[Tile]]:
        layout = self._state.layout
        tiles = terrain_tiles(layout.field, cell)
        for (x, y), mark in (_marks(layout) | dict.fromkeys(lit, Mark.PATH)).items():
            tiles[y][x] = tiles[y][x]._replace(mark=mark)
        by_zone = defaultdict(list)
        for piece in sorted(layout.pieces, key=lambda each: each.waits):
            if piece.zone:
                by_zone[piece.zone].append(piece)
        for (x, y), pieces in by_zone.items():
            has_art = all(each.sheet for each in pieces)
            size = cell.sprite_size(len(pieces)) if has_art else None
            tokens = tuple(self._token(each, size) for each in pieces)
            tiles[y][x] = tiles[y][x]._replace(tokens=tokens)
        return tiles

    def _token(self, piece: Piece, size: tuple[int, int] | None) -> Token:
        side = Side.ENEMY if piece.side == ENEMY else Side.SQUAD
        tag = self._state.layout.tags[piece.place]
        leads = LEADER if piece.values.get("leader") else ""
        sign = HIDDEN if piece.is_hidden else LATER if piece.waits else leads
        round = words(piece.values.get("round"), 2)
        when = f"T{int(piece.place[1]) + 1}" if piece.is_triggered else round and f"R{round}"
        digit = round if len(round) == 1 else " ", "notice"
        sprite: tuple[Snapshot, ...] = ()
        if size and piece.sheet:
            key = piece.sheet, side, size
            sprite = self._sprites(key, partial(self._sprite, *key))
        return Token(tag, tag, side, sign, UNCOUNTED, digit, (when, "notice"), sprite)

    def _sprite(self, sheet: Sheet, side: Side, size: tuple[int, int]) -> tuple[Snapshot, ...]:
        figure = sheet_figure(self._state.layout.content, sheet, *size)
        facing = figure.mirrored() if side is Side.ENEMY else figure
        lines = facing.tinted(side, [Role.TRIM]).framed(size[0], 2 * size[1]).lines
        return tuple(map(snapshot, lines))


def _marks(layout: Layout) -> dict[Zone, Mark]:
    marks = dict.fromkeys(layout.zones(("deploy",)), Mark.STEP)
    for tables, mark in (
        (layout.everywhere(TERRAIN), Mark.RULE),
        (layout.tables((HAZARD,)), Mark.WARNING),
        (layout.everywhere(OBJECTIVE), Mark.GOAL),
    ):
        for table in tables:
            marks |= dict.fromkeys(layout.zones((*table, "zones")), mark)
    return marks


def _zones_of(layout: Layout, subject: Place | None) -> list[Zone]:
    """The Zones that a key or a table names, with those of the tables inside it."""
    if not subject:
        return []
    places = [place for place in layout.zone_lists() if place[: len(subject)] == subject]
    if subject[-2:-1] == (TRIGGER,) and places[1:]:  # What sets it off may cover half the map.
        places = [place for place in places if place != (*subject, "zones")]
    return [zone for place in places for zone in layout.zones(place)]


def legend(width: int) -> Iterator[Text]:
    marks = [(f" {MARK_GLYPHS[mark]} ", f"mark.{mark}", name) for mark, name in _MARKS.items()]
    signs = {HIDDEN: "hidden", LATER: "comes later", LEADER: "leader"}
    marks += [(sign, "heading", name) for sign, name in signs.items()]
    keys = (Text.assemble((sign, role), (f" {name}", "faint")) for sign, role, name in marks)
    return (Text.assemble(" ", line) for line in packed(keys, width - 1, "  ", hang=""))
