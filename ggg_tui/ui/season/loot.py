"""Cards for the options that are things to take or to buy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.season.prompts import Option
from ggg_tui.ui.art.figures import PICTURE, emblem
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.text import centred, clickable, fit, joined, padded, text, wrapped
from ggg_tui.ui.season.holdings import styled

FULL_WIDTH, SMALL_WIDTH, MOST_WIDTH = 26, 22, 44  # Of a card with its details, and of one without.
EMBLEM_ROWS, MOST_SHELVES = 4, 2
SMALL_ROWS = EMBLEM_ROWS + 3
_FRAME, _HEAVY_FRAME = "╭─╮│╰╯", "┏━┓┃┗┛"


def emblem_lines(content: Content, option: Option, width: int, height: int) -> list[Text]:
    picture = emblem(content, option.emblem, min(width, PICTURE[0]), height)
    return picture.lines if picture else []


class Loot:
    """The cards for one prompt at one width.

    If every option is a card and they fit in a row, each holds its details, and they are the menu.
    A faint line that several of them share is then written once, under the row.
    """

    def __init__(self, content: Content, options: Sequence[Option], width: int) -> None:
        self._content, self._options = content, options
        self._places = [place for place, option in enumerate(options) if option.emblem]
        is_simple = all(option.emblem and not option.under for option in options)
        self.is_menu = is_simple and 1 < len(options) <= width // (FULL_WIDTH + 1)
        count = len(self._places)
        shelves = 1 if self.is_menu else ceil(count / (width // (SMALL_WIDTH + 1)))
        self._shelves = shelves if count > 1 and shelves <= MOST_SHELVES else 0
        self._across = ceil(count / max(1, shelves))
        self._width = min(MOST_WIDTH, (width + 1) // max(1, self._across) - 1)
        faint = Counter(line for each in options for line in each.details if line.tone == "faint")
        self._shared = [line for line, count in faint.items() if count > 1 and self.is_menu]
        self._footnotes = list(wrapped(styled(self._shared), width))
        self._insides = {place: self._inside(options[place]) for place in self._places}
        self._cards: dict[tuple[int, int, bool], list[Text]] = {}

    @property
    def rows(self) -> int:
        """The rows that it would like, or 0 if the prompt is not shown as cards."""
        tallest = max(map(len, self._insides.values()), default=0)
        return self._shelves and self._shelves * (2 + tallest) + len(self._footnotes)

    def _inside(self, option: Option) -> list[Text]:
        width = self._width - 4
        picture = padded(emblem_lines(self._content, option, width, EMBLEM_ROWS), EMBLEM_ROWS)
        note = text(option.refusal, "bad") if option.refusal else text(option.note, "notice")
        lines = [centred(line, width) for line in (*picture, note)]
        own = (line for line in option.details if self.is_menu and line not in self._shared)
        return [*lines, *wrapped(styled(own), width)]

    def _card(self, place: int, height: int, picked: bool) -> list[Text]:
        left, bar, right, side, low_left, low_right = list(_HEAVY_FRAME if picked else _FRAME)
        tone = "heading" if picked else "line"
        option, width, inside = self._options[place], self._width, self._insides[place]
        hotkey = HOTKEYS[place : place + 1]
        role = "badge.acting" if picked else "faint" if option.refusal else "strong"
        name = text(f" {option.label} ", role)
        name = Text.assemble((hotkey, "key"), fit(name, min(name.cell_len, width - 4)))
        if len(inside) > height - 2:
            inside = inside[EMBLEM_ROWS:]  # The words matter more than the picture.
        edge = text(side, tone)
        lines = [
            Text.assemble(
                (left + bar, tone), name, (bar * (width - 3 - name.cell_len) + right, tone)
            ),
            *(joined((edge, fit(line, width - 4), edge)) for line in padded(inside, height - 2)),
            text(low_left + bar * (width - 2) + low_right, tone),
        ]
        return [clickable(line, item=place) for line in lines]

    def lines(self, height: int, cursor: int) -> Iterator[Text]:
        height -= len(self._footnotes)
        for shelf in range(self._shelves):
            places = self._places[shelf * self._across :][: self._across]
            keys = [(place, height // self._shelves, place == cursor) for place in places]
            self._cards |= {key: self._card(*key) for key in keys if key not in self._cards}
            yield from map(joined, zip(*(self._cards[key] for key in keys), strict=True))
        yield from self._footnotes
