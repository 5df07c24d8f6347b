"""Plain ASCII for each of the game's own glyphs. Names in any script stay as they are."""

from __future__ import annotations

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "#": "█■▆▇▟▙▜▛▐▌▊▉▋▍▎▏",
    "=": "▄▅▪━",
    "-": "─▃–",
    "_": "▁▂",
    '"': "▀▔",
    ",": "▗▖",
    ".": "·…",
    ":": "∙",
    "%": "▒",
    "&": "░",
    ">": "▸›→",
    "<": "◂←",
    "^": "↑▴",
    "v": "↓▾",
    "*": "★•",
    "@": "●◉◆",
    "o": "○°",
    "O": "◇□",
    "x": "×✗",
    "+": "✓┿┼",
    "~": "≈",
    "D": "⌂",
    "/": "╱▞",
    "\\": "╲▚",
}
PLAIN = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


class PlainGlyphs(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(PLAIN)) for each in segments]
