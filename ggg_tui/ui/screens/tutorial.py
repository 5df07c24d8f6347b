"""The battle screen, with an instructor above the menus."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult

from ggg_tui.play import tutorial
from ggg_tui.records.record import SeatAnswer
from ggg_tui.ui.screens.base import Commands
from ggg_tui.ui.screens.debrief import Debrief
from ggg_tui.ui.screens.fight import Fight
from ggg_tui.ui.text import Line, wrapped
from ggg_tui.ui.widgets.panel import Panel


class Tutorial(Fight):
    spare_rows = 3

    def __init__(self) -> None:
        super().__init__(tutorial.begin())

    def body(self) -> ComposeResult:
        yield from super().body()
        yield Panel(self._lesson, id="lesson")

    def _lesson(self, width: int, height: int) -> Iterator[Line]:
        place, lessons = tutorial.progress(self.told()), tutorial.lessons()
        title = f"{place + 1}/{len(lessons)} {lessons[place].title}. "
        return wrapped([Text.assemble((title, "heading"), lessons[place].words)], width)

    def answer(self, answer: SeatAnswer) -> None:
        if reason := tutorial.why_not_yet(self.match, answer):
            self.complaint = reason
        else:
            super().answer(answer)

    def commands(self) -> Commands:
        return {
            name: each
            for name, each in super().commands().items()
            if name not in ("autopilot", "seats")
        }

    def conclude(self) -> None:
        self.game.begin(Debrief(self.match, self.viewer, rematch=False))
