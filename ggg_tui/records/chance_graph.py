"""The squad's chance through a battle, drawn in text. It is also the timeline of a replay."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import ceil

from rich.text import Text

from ggg_tui.records.replay import HighlightKind, Replay

HIGHLIGHT_STYLES = {
    HighlightKind.MAIM: "notice",
    HighlightKind.BOSS_LEVEL: "genre",
    HighlightKind.KILL: "alarm",
}
MARGIN = 5  # The cells at the left, for the scale.
_BLOCKS = " ▁▂▃▄▅▆▇█"  # By the eighths of a cell that they fill.
_FULL = len(_BLOCKS) - 1
_EVEN = "┄"

Cell = tuple[str, str]  # A sign and its role.


class ChanceGraph:
    """`height` rows that the squad's chance fills from below, over a row of Rounds and highlights.

    `chances` go with the replay's first moments, and `marks` are signs by the index of a moment.
    An odd height puts the even line in the middle. Only in colour can it cross the filled part.
    """

    def __init__(
        self,
        replay: Replay,
        chances: Sequence[float],
        width: int,
        height: int,
        marks: Mapping[int, str] | None = None,
        *,
        in_colour: bool = True,
    ) -> None:
        self._replay, self._chances, self._in_colour = replay, chances, in_colour
        self._width, self._height = width - MARGIN, height
        self._stops: dict[int, int] = {}  # The moment of each column that has a sign.
        rounds = {self._column(start) for start in replay.rounds[1:]}
        self._columns = [self._bar(x, x in rounds) for x in range(self._width)]
        self._axis = self._draw_axis()
        for moment, sign in (marks or {}).items():
            self._mark(moment, sign)

    def moment_at(self, x: int) -> int:
        """The moment at a cell of a line. Of several, it is the one whose sign is drawn there."""
        x = max(0, min(self._width - 1, x - MARGIN))
        return self._stops.get(x, ceil(x * self._replay.last / (self._width - 1)))

    def lines(self, position: int | None = None) -> Iterator[Text]:
        """The rows, with a cursor on the moment at `position` if there is one."""
        columns, axis, reading = self._columns, self._axis, ""
        if position is not None:
            here, columns, axis = self._column(position), [*columns], [*axis]
            columns[here] = [_under_cursor(cell) for cell in columns[here]]
            axis[here] = "◆", "heading"
            reading = f"{self._chances[position]:.0%}" if position < len(self._chances) else ""
        scale = {0: "100%", self._height // 2: "50%", self._height - 1: "0%"}
        for y, cells in enumerate(zip(*columns, strict=True)):
            yield _line((scale.get(y, ""), "faint"), cells)
        yield _line((reading, "heading"), axis)

    def _column(self, position: int) -> int:
        return position * (self._width - 1) // max(1, self._replay.last)

    def _chance(self, x: int) -> float | None:
        """The chance in a column, which may lie between two moments. None if it is not known."""
        before, rest = divmod(x * self._replay.last, self._width - 1)
        after = before + 1 if rest else before
        if after >= len(self._chances):
            return None
        share = rest / (self._width - 1)
        return (1 - share) * self._chances[before] + share * self._chances[after]

    def _bar(self, x: int, starts_round: bool) -> list[Cell]:
        """A column's cells, from the top."""
        chance, middle = self._chance(x), self._height // 2
        if chance is None:
            return [(_EVEN if y == middle else " ", "line") for y in range(self._height)]
        cells, eighths = [], round(chance * self._height * _FULL)
        for y in range(self._height):
            filled = max(0, eighths - (self._height - 1 - y) * _FULL)
            # Nearer the curve, the even line would look like a gap.
            if self._in_colour and y == middle and filled >= 1.5 * _FULL:
                cells.append((_EVEN, "chance.even"))
            elif filled:
                cells.append((_BLOCKS[min(_FULL, filled)], "chance.filled"))
            else:
                sign = _EVEN if y == middle else "┆" if starts_round else " "
                cells.append((sign, "chance.empty"))
        return cells

    def _draw_axis(self) -> list[Cell]:
        """The highlights, and the number of each Round that there is room for between them."""
        replay, kinds = self._replay, list(HighlightKind)
        rule = "─", "line"
        cells = [rule] * self._width
        starts = {self._column(at): replay.moments[at].state.round for at in replay.rounds}
        starts = {x: number for x, number in starts.items() if number}
        for x in starts:
            cells[x] = "┴", "faint"
        for each in sorted(replay.highlights, key=lambda each: kinds.index(each.kind)):
            x = self._column(each.moment)
            cells[x], self._stops[x] = (each.kind.value, HIGHLIGHT_STYLES[each.kind]), each.moment
        for start, end in pairwise([*starts, self._width]):
            label = f"R{starts[start]}"
            places = (slice(x, x + len(label)) for x in range(start + 1, end - len(label) + 1))
            if room := next((each for each in places if {*cells[each]} == {rule}), None):
                cells[room] = [(sign, "faint") for sign in label]
        return cells

    def _mark(self, moment: int, sign: str) -> None:
        """Put a sign just above the curve, or in the nearest cell that no other sign has."""
        x = self._column(moment)
        cells = self._columns[x]
        above = sum(role == "chance.empty" for _, role in cells) - 1
        free = (y for y, (_, role) in enumerate(cells) if role != "badge.acting")
        cells[min(free, key=lambda y: abs(y - above), default=0)] = sign, "badge.acting"
        self._stops[x] = moment


def _under_cursor(cell: Cell) -> Cell:
    return cell if cell[1] == "badge.acting" else ("│", "chance.cursor")


def _line(label: Cell, cells: Sequence[Cell]) -> Text:
    runs = ((sign * len([*run]), role) for (sign, role), run in groupby(cells))
    return Text.assemble((f"{label[0]:>{MARGIN - 1}} ", label[1]), *runs)
