"""A replay from end to end on two lines: its Rounds, its highlights, and where it stands."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from ggg_tui.records.replay import HighlightKind, Replay
from ggg_tui.ui.kit.text import text

TONES = {
    HighlightKind.MAIM: "notice",
    HighlightKind.BOSS_LEVEL: "genre",
    HighlightKind.KILL: "alarm",
}


class Timeline:
    def __init__(self, replay: Replay, width: int) -> None:
        self.replay = replay
        self.width = width
        by_importance = sorted(
            replay.highlights, key=lambda each: list(HighlightKind).index(each.kind)
        )
        self._highlights = {self._column(each.moment): each for each in by_importance}

    def _column(self, place: int) -> int:
        return place * (self.width - 1) // max(1, self.replay.last)

    def moment_at(self, x: int) -> int:
        """Where several share a column, the one that its sign stands for."""
        if x in self._highlights:
            return self._highlights[x].moment
        return -(-x * self.replay.last // (self.width - 1))

    def lines(self, place: int) -> Iterator[Text]:
        here, numbers = self._column(place), ""
        cells = [("━", "squad") if x <= here else ("─", "line") for x in range(self.width)]
        for start in self.replay.rounds:
            x, number = self._column(start), self.replay.moments[start].state.round
            if number and x >= len(numbers):
                numbers = f"{numbers:{x}}{number} "
                cells[x] = ("┿", "squad") if x <= here else ("┼", "faint")
        for x, each in self._highlights.items():
            cells[x] = each.kind.value, TONES[each.kind]
        cells[here] = "◆", "heading"
        yield Text.assemble(*((sign * len([*run]), tone) for (sign, tone), run in groupby(cells)))
        yield text(numbers, "faint")
