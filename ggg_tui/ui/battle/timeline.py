"""The two lines under a replay that show its Rounds, its highlights and the current moment."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from rich.text import Text

from ggg_tui.records.replay import HighlightKind, Replay
from ggg_tui.ui.kit.text import text

STYLES = {
    HighlightKind.MAIM: "notice",
    HighlightKind.BOSS_LEVEL: "genre",
    HighlightKind.KILL: "alarm",
}


def legend() -> Text:
    """The sign and the name of each kind of highlight."""
    names = zip(STYLES, ("Maim", "Lv", "kill"), strict=True)
    return Text().join(Text.assemble((k.value, STYLES[k]), (f" {n} ", "faint")) for k, n in names)


class Timeline:
    def __init__(self, replay: Replay, width: int) -> None:
        self.replay = replay
        self.width = width
        kinds = list(HighlightKind)
        by_importance = sorted(replay.highlights, key=lambda each: kinds.index(each.kind))
        self._highlights = {self._column(each.moment): each for each in by_importance}

    def _column(self, position: int) -> int:
        return position * (self.width - 1) // max(1, self.replay.last)

    def moment_at(self, x: int) -> int:
        """The moment in a column. Of several, it is the highlight that is drawn there."""
        if x in self._highlights:
            return self._highlights[x].moment
        return ceil(x * self.replay.last / (self.width - 1))

    def lines(self, position: int) -> Iterator[Text]:
        here, numbers = self._column(position), ""
        cells = [("━", "squad") if x <= here else ("─", "line") for x in range(self.width)]
        for start in self.replay.rounds:
            x, number = self._column(start), self.replay.moments[start].state.round
            if number and x >= len(numbers):
                numbers = f"{numbers:{x}}{number} "
                cells[x] = ("┿", "squad") if x <= here else ("┼", "faint")
        for x, each in self._highlights.items():
            cells[x] = each.kind.value, STYLES[each.kind]
        cells[here] = "◆", "heading"
        yield Text.assemble(*((sign * len([*run]), style) for (sign, style), run in groupby(cells)))
        yield text(numbers, "faint")
