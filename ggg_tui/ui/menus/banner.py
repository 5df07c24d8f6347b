"""The title's picture: a Gear under the stars, as large as there is room for."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.common.rng import Rng
from ggg_tui.ui.kit.text import text

FACE = (
    " ▀▄       ▄▀ ",
    "   ▀▄ ▄ ▄▀   ",
    " ▗▟███████▙▖ ",
    "▐█▌▀▄ █ ▄▀▐█▌",
    " ▜█▄ ▄█▄ ▄█▛ ",
    "   ▀█▌█▐█▀   ",
)
LETTER = (
    "  ▄████████ ",
    " ███▀       ",
    "███   ▄▄▄▄▄ ",
    "███   ▀▀███ ",
    " ███▄  ▄███ ",
    "  ▀███████▀ ",
)
# The left half of the large picture, at two pixels to a cell. `_STYLES` has each letter's style.
BUST = """
........y...................
.........yy.................
..........yyy...............
...........yyyy...........rr
.............yyyy........rrr
...............yyyy......rrr
.................yyyy....rrr
...................yyyyy.rrr
.................wwwwyyyyrrr
................wwwww..yyrrr
.............g..wwwwwwwwwwww
.............gg.www....wwwww
.............gg.www.eee...ww
.............gg.www..eeee..w
.............gg.wwww........
.............gg.wwwww..wwwww
..............g.wwwww.wwww..
................wwwww.wwwwww
..bbbbbbbbb......wwww.wwww..
.bbbbbbbbbbbb.....www..wwwww
bbbbbbbbbbbbbb.ggg.......rrr
bbbbbbbbbbbbbb.gggggg.....rr
bb.bbbbbbbbbbb.bbbbbbb......
bb.bbbbbbbbbb.bbbbbbbbbbbbbb
bb..........b.bb.....bbbbbrr
bbbbbbbbbbb...bbyyyyybbbbrrr
.bbbbbbbbbb.g.bb.....bbbbrrr
....bbbbb...g.bbyyyyybbbbrrr
""".split()  # noqa: SIM905
_STYLES = {"y": "strong", "r": "logo.2", "w": "squad", "b": "faint", "g": "line", "e": "logo.1"}
_NAME = " ".join("GIANT GUARDIAN GENERATION")
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}
_STARS = 0.02  # The share of the sky's cells that have a star.


def _bust() -> Iterator[Text]:
    rows = [half + half[::-1] for half in BUST]
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = Text()
        for top, bottom in zip(upper, lower, strict=True):
            glyph = _HALF_BLOCKS[top in _STYLES, bottom in _STYLES]
            line.append(glyph, _STYLES.get(top) or _STYLES.get(bottom))
        yield line


def banner(width: int, height: int) -> Iterator[Text]:
    letters = [text(row * 3, f"logo.{1 + y // 2}") for y, row in enumerate(LETTER)]
    if height > len(BUST) // 2 + len(LETTER) + 4:
        picture = [*_bust(), Text(), *letters]
    else:
        picture = [
            Text.assemble((a, "squad"), "   ", b) for a, b in zip(FACE, letters, strict=True)
        ]
    picture += Text(), text(_NAME, "strong")
    rng, spare = Rng("sky"), max(0, height - len(picture))

    def sky(cells: int) -> Text:
        stars = (rng.one_of("···+") if rng.next() < _STARS else " " for _ in range(cells))
        return text("".join(stars), "line")

    rows_above = spare - 1 if spare > 1 else spare
    for line in [Text()] * rows_above + picture:
        side = max(0, (width - line.cell_len) // 2 - 2)
        yield Text.assemble(sky(side), "  ", line, "  ", sky(side))
