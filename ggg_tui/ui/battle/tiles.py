"""Draws one Zone of the map: its ground, its marks and the units in it."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rich.style import StyleType
from rich.text import Span

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.setup import Side
from ggg_tui.ui.battle.board_view import Mark
from ggg_tui.ui.kit.text import Snapshot

GLYPHS = {
    Terrain.PLAIN: "·",
    Terrain.DIFFICULT: "≈",
    Terrain.DEFENSIVE: "▒",
    Terrain.EXTREME: "^",
    Terrain.BASE: "+",
}
MARK_GLYPHS = {Mark.STEP: "○", Mark.PATH: "●", Mark.AREA: "*", Mark.SHOT: "•", Mark.RANGE: "∙"}
MARK_GLYPHS |= {Mark.RULE: "░", Mark.GOAL: "◇", Mark.WARNING: "!", Mark.THREAT: "!"}
DUEL, FLYING, DOCKED, ACTING = "×", "↑", "⌂", "▸"
SPRITE_ROWS = 3  # The least height of a Zone that shows two sprites, or one inside the cursor.
SMALL_SPRITE = 4, 2  # For a lower Zone.
PAIR_WIDTH = 6  # Of a sprite that shares a Zone. In less, its middle shows at the same scale.
WIDE_MARKS = Mark.THREAT, Mark.WARNING, Mark.AREA  # They may cover the map.
TAG_UNDER_ROWS = 5  # The height from which a unit's tag goes under its sprite, and not beside it.
UNCOUNTED = 100  # A Threshold from which a token shows a bar, and no number.

Words = tuple[str, str]  # With their role.


class Cell(NamedTuple):
    """The size of a Zone on screen."""

    width: int
    height: int

    def sprite_size(self, units: int) -> tuple[int, int] | None:
        """The size of each sprite in a Zone with so many units, if they are shown."""
        if self.height < SPRITE_ROWS:
            has_room = self.width - 2 >= SMALL_SPRITE[0] and self.height == SMALL_SPRITE[1]
            return SMALL_SPRITE if has_room and units == 1 else None
        if units > 2:
            return None
        if units == 2 and self.width < 2 * PAIR_WIDTH:
            return PAIR_WIDTH, self.height
        if units == 2 or self.height >= TAG_UNDER_ROWS:
            return self.width // units, self.height - 1
        return self.width - 2, self.height


class Token(NamedTuple):
    """All that decides how a unit looks on the map."""

    tag: str
    short_tag: str
    side: Side
    sign: str
    left: int  # Its Threshold.
    health: Words  # In one character.
    pips: Words
    sprite: tuple[Snapshot, ...]
    highlighted: bool = False
    acts: bool = False

    def badge(self, label: str) -> Words:
        if self.sprite and self.acts:  # Among sprites, every tag is a badge.
            return label, "badge.acting"
        return label, f"badge.{self.side}" if self.highlighted or self.sprite else self.side


class Tile(NamedTuple):
    """All that decides how a Zone looks."""

    cell: Cell
    terrain: Terrain
    dark: bool  # Alternate Zones are darker, as on a chessboard.
    has_rule: bool  # A rule other than Terrain holds there.
    mark: Mark | None = None
    label: str = ""
    cursor: bool = False
    tokens: tuple[Token, ...] = ()
    strokes: tuple[tuple[int, int, Words], ...] = ()  # Parts of arrows, by column and row.


class _Canvas:
    """A grid of characters, each with its roles. What is put outside it is lost."""

    def __init__(self, cell: Cell) -> None:
        self.width, self.height = cell
        blank: tuple[str, tuple[StyleType, ...]] = " ", ()
        self.rows = [[blank] * cell.width for _ in range(cell.height)]

    def put(self, x: int, y: int, *parts: Words) -> None:
        signs = ((sign, (role,) if role else ()) for words, role in parts for sign in words)
        for column, sign in enumerate(signs, x):
            if 0 <= column < self.width:
                self.rows[y][column] = sign

    def centre(self, y: int, *parts: Words) -> None:
        self.put(max(0, self.width - sum(len(words) for words, _ in parts)) // 2, y, *parts)

    def paste(self, left: int, width: int, sprite: Iterable[Snapshot]) -> None:
        """Draw a sprite, or its middle if it is wider than this. Its spaces are transparent."""
        for row, (plain, _, spans) in zip(self.rows, sprite, strict=False):
            cut = max(0, len(plain) - width) // 2
            for x, sign in enumerate(plain[cut : cut + width], cut):
                if sign != " ":
                    roles = tuple(s.style for s in spans if s.start <= x < s.end)
                    row[left + x - cut] = sign, roles

    def lines(self, grounds: list[str], foot: str) -> tuple[Snapshot, ...]:
        """The rows as lines, with these roles under all the others, and `foot` on the last."""
        lines = []
        for row in self.rows:
            spans, start = [Span(0, self.width, role) for role in grounds], 0
            for roles, run in groupby(roles for _, roles in row):
                end = start + len(list(run))
                spans += (Span(start, end, role) for role in roles)
                start = end
            style = foot if row is self.rows[-1] else ""
            spans += [Span(0, self.width, style)] if style else []
            lines.append(("".join(sign for sign, _ in row), "", tuple(spans)))
        return tuple(lines)


@battle_cache(1024)
def tile_lines(tile: Tile) -> tuple[Snapshot, ...]:
    canvas, tokens = _Canvas(tile.cell), tile.tokens
    mark = tile.mark or (Mark.RULE if tile.has_rule else None)
    has_sprites = tokens and tokens[0].sprite and (canvas.height >= SPRITE_ROWS or not tile.cursor)
    if not tokens:
        _draw_ground(canvas, tile.terrain, mark)
    if tile.has_rule or (tokens and tile.terrain is not Terrain.PLAIN):
        # Without colour, nothing else tells what is under a unit or a mark.
        glyph = MARK_GLYPHS[Mark.RULE] if tile.has_rule else GLYPHS[tile.terrain]
        canvas.put(canvas.width - 1 if has_sprites else 0, 0, (glyph, ""))
    for x, y, words in tile.strokes:
        canvas.put(x, y, words)
    has_sign = not tokens
    if has_sprites:
        _draw_sprites(canvas, tokens, tile.cursor)
        if mark in (Mark.THREAT, Mark.WARNING) and not tile.cursor:
            canvas.put(0, 0, (MARK_GLYPHS[mark], "mark.hit"))
            has_sign = True
    elif tokens:
        _draw_tags(canvas, tile)
    if tile.label:
        canvas.centre((canvas.height - 1) // 2, (f"{tile.label:^4}", ""))
    if tile.cursor and not is_crowded(tile):
        _draw_cursor(canvas)
    grounds = [tile.terrain.lower() + (".2" if tile.dark else "")]
    # Terrain keeps its colour under a mark that has its own sign there.
    yields = mark is Mark.RANGE or (mark in WIDE_MARKS and has_sign and not tile.label)
    if mark and (tile.terrain is Terrain.PLAIN or not yields):
        grounds.append(f"mark.{mark}")
    # Units may leave no room for the rule's glyph.
    return canvas.lines(grounds, foot="underline" if tile.has_rule and tokens else "")


def is_crowded(tile: Tile) -> bool:
    """Whether tags fill a Zone of one row, so that its signs must go beside it."""
    return tile.cell.height == 1 and len(tile.tokens) > 1 and not tile.label


def _draw_cursor(canvas: _Canvas) -> None:
    right, last = canvas.width - 1, canvas.height - 1
    if canvas.height < SPRITE_ROWS:
        signs = {(0, 0): "[", (right, 0): "]"}
    else:
        signs = {(0, 0): "┏", (right, 0): "┓", (0, last): "┗", (right, last): "┛"}
    for (x, y), sign in signs.items():
        canvas.put(x, y, (sign, "heading"))


def _draw_ground(canvas: _Canvas, terrain: Terrain, mark: Mark | None) -> None:
    glyph, sign = GLYPHS[terrain], MARK_GLYPHS.get(mark, "") if mark else ""
    middle = (canvas.height - 1) // 2
    if terrain is Terrain.PLAIN:
        canvas.centre(middle, (f"{sign or glyph} ", ""))
        return
    # A large Zone has a sparser pattern, so that units and arrows stand out.
    step = 2 if canvas.height < SPRITE_ROWS else 4
    unit = glyph * 2 if terrain is Terrain.DEFENSIVE else glyph
    if step > 2 and terrain is Terrain.DEFENSIVE:
        step = canvas.width // ceil(canvas.width / 8)
    pattern = unit.ljust(step) * canvas.width
    for y in range(canvas.height):
        canvas.put(step // 8 - (y % 2) * step // 2, y, (pattern, ""))
    if sign and mark is not Mark.RANGE:
        side, role = glyph if step == 2 else " ", f"mark.{mark}"
        canvas.centre(middle, (side, ""), (sign, role), (f"{side} ", ""))


def _draw_sprites(canvas: _Canvas, tokens: tuple[Token, ...], has_cursor: bool) -> None:
    first, width, last = tokens[0], canvas.width, canvas.height - 1
    for place, token in enumerate(tokens):
        sprite = token.sprite[:last] if len(tokens) == 2 else token.sprite
        canvas.paste(place * (width // 2), width // len(tokens), sprite)
    if len(tokens) == 2:
        between, second = (DUEL if first.sign == DUEL else " ", "heading"), tokens[1]
        tags = first.badge(first.short_tag), between, second.badge(second.short_tag)
        canvas.centre(last, first.health, *tags, second.health)
    elif canvas.height >= TAG_UNDER_ROWS:
        canvas.centre(last, (first.sign, "heading"), first.badge(f"{first.tag:^4}"), first.pips)
    elif canvas.height < SPRITE_ROWS:
        canvas.put(min(SMALL_SPRITE[0], width - len(first.tag)), 0, first.badge(first.tag))
        canvas.put(SMALL_SPRITE[0], last, first.health, (first.sign, "heading"))
    else:
        canvas.put(width - 2, 0, (first.sign, "heading"))
        canvas.put(width - len(first.tag), last - 1, first.badge(first.tag))
        # The cursor's corner leaves room for a bar, but not for the number.
        left = (
            (f"{first.left:>2}", first.health[1])
            if first.left < UNCOUNTED and not has_cursor
            else first.health
        )
        canvas.put(width - 2, last, left)


def _draw_tags(canvas: _Canvas, tile: Tile) -> None:
    tokens, height = tile.tokens, canvas.height
    first, left = tokens[0], (canvas.width - 4) // 2
    if (
        height == 1 and tile.cursor and len(tokens) == 1
    ):  # The brackets leave room for one short tag.
        canvas.centre(0, first.badge(first.short_tag))
    elif height == 1 and len(tokens) > 1:
        more = f"+{len(tokens) - 1}", ""
        rest = tokens[1].badge(tokens[1].short_tag) if len(tokens) == 2 else more
        canvas.centre(0, first.badge(first.short_tag), rest)
    elif height > 1 and len(tokens) == 1:
        canvas.put(left, 0, _sign(first, tile))
        canvas.put(left + 1, 0, first.badge(first.tag))
        canvas.centre(1, first.pips)
    else:
        _draw_list(canvas, tile)


def _draw_list(canvas: _Canvas, tile: Tile) -> None:
    """Draw as many tags as fit, four columns to each, and count the rest."""
    tokens = tile.tokens
    across = min(canvas.width // 4, ceil(len(tokens) / canvas.height))
    left, room = (canvas.width - 4 * across) // 2, across * canvas.height
    shown = tokens if len(tokens) <= room else tokens[: room - 1]
    for place, token in enumerate(shown):
        y, column = divmod(place, across)
        canvas.put(left + 4 * column, y, _sign(token, tile))
        canvas.put(left + 4 * column + 1, y, token.badge(token.tag), token.health)
    if more := len(tokens) - len(shown):
        canvas.put(left + 4 * across - 3, canvas.height - 1, (f"+{more}", "strong"))


def _sign(token: Token, tile: Tile) -> Words:
    """The sign before a tag. A rule on the ground matters more than any but a Duel."""
    if tile.has_rule and token.sign != DUEL:
        return MARK_GLYPHS[Mark.RULE], ""
    return token.sign, "heading"
