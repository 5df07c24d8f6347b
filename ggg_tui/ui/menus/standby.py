"""The screen behind a watched battle. It follows the saves, and shows while there is none."""

from collections.abc import Iterator
from pathlib import Path

from textual.app import ComposeResult

from ggg_tui.common.names import printable
from ggg_tui.records.follower import Follower
from ggg_tui.ui.battle.watch import WatchScreen
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, centred, text, wrapped
from ggg_tui.ui.menus.banner import banner

POLL = 0.05  # The seconds between looks at the save.


class Standby(GameScreen):
    """Opens each battle that the follower finds under `folder`, and keeps it up to date."""

    is_base = True

    def __init__(self, follower: Follower, folder: Path) -> None:
        super().__init__()
        self.follower, self._folder = follower, folder
        self._watching: WatchScreen | None = None

    def on_mount(self) -> None:
        self.follower.poll()
        self._show()
        self.set_interval(POLL, self.poll)

    def poll(self) -> None:
        # A screen that is still opening could not show a change.
        if (self._watching is None or self._watching.is_mounted) and self.follower.poll():
            self._show()

    def _show(self) -> None:
        record, problem = self.follower.record, self.follower.problem
        if record is None:
            self.redraw()
        elif self._watching and self._watching.record is record:
            self._watching.problem = problem
            self._watching.catch_up()
        else:
            self._watching = WatchScreen(record)
            self._watching.problem = problem
            self.game.push_over_base(self._watching)

    def body(self) -> ComposeResult:
        yield Panel(banner, id="logo")
        yield Panel(self._words, id="blurb")

    def commands(self) -> Commands:
        return {"quit": Command(self.app.exit, "quit", "Stop watching")}

    def _words(self, width: int, height: int) -> Iterator[Line]:
        lines = (
            "",
            text("Waiting for a battle", "heading"),
            "",
            "Begin or resume one in another terminal, and it appears here.",
            text(self.follower.problem, "notice"),
            text(printable(f"Watching {self._folder}"), "faint"),
        )
        return (centred(line, width) for line in wrapped(lines, width))
