"""Plain ASCII for each of the game's own glyphs. Names in any script stay as they are."""

import codecs

_GLYPHS_BY_ASCII = {
    "#": "█■▆▇▟▙▜▛▐▌▊▉▋▍▎▏",
    "=": "▄▅▪━",
    "-": "─▃–",
    "_": "▁▂",
    '"': "▀▔",
    ",": "▗▖",
    ".": "·…┄",
    ":": "∙┆",
    "%": "▒",
    "&": "░",
    ">": "▸›→►",
    "<": "◂←◄≤",
    "^": "↑▴▲",
    "v": "↓▾▼",
    "*": "★•",
    "@": "●◉◆",
    "o": "○°",
    "O": "◇□☐",
    "x": "×✗╳☒",
    "|": "│┃",
    "+": "✓┿┼╭╮╰╯├┤┬┴┏┓┗┛",
    "~": "≈±",
    "D": "⌂",
    "/": "╱▞",
    "\\": "╲▚",
}
PLAIN = {ord(glyph): plain for plain, glyphs in _GLYPHS_BY_ASCII.items() for glyph in glyphs}


def plain_or_escaped(error: UnicodeError) -> tuple[str | bytes, int]:
    """A codec error handler: a glyph becomes its plain form, and any other sign its escape."""
    if not isinstance(error, UnicodeEncodeError):
        return codecs.backslashreplace_errors(error)
    lacking = error.object[error.start : error.end]
    return lacking.translate(PLAIN).encode("ascii", "backslashreplace").decode(), error.end
