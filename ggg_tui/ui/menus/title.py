"""The title screen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from glob import escape

from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui import __version__
from ggg_tui.data.paths import home
from ggg_tui.records.crash_report import Files, texts
from ggg_tui.records.folder import SUFFIX
from ggg_tui.season.bookmark import Bookmark, bookmarks
from ggg_tui.season.folders import NAME
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, centred, text
from ggg_tui.ui.menus.banner import banner

DOORS = {
    "Quick battle": "straight to the front",
    "Tutorial": "learn by playing",
    "Season": "the roguelike run",
    "Operations": "pick a fight and a squad",
    "Hangar": "build your own",
    "Hot-seat": "two to six at one keyboard",
    "Saves and replays": "resume, watch, share",
    "Codex": "search every rule",
    "Settings": "colours, speed and keys",
    "Help": "keys, and the rules in brief",
}


class Title(Chooser):
    _unfinished: Bookmark | None = None

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._unfinished, self.menu.cursor = next(bookmarks(), None), 0
            self.game.mark([], self._continued)

    def _continued(self) -> Files:
        """For a crash report, since Continue moves every other line down."""
        if self._unfinished is None:
            return {}
        name = escape(self._unfinished.path.relative_to(home()).as_posix())
        return texts(home(), name, f"{name}/{NAME}", f"{name}/episode-*/*{SUFFIX}")

    def body(self) -> ComposeResult:
        yield Panel(banner, id="logo")
        with Horizontal(id="menu-row"):
            yield Panel(self.menu.lines, id="choices")
        yield Panel(self._credit, id="blurb")

    def items(self) -> Iterator[Item]:
        if save := self._unfinished:
            yield Item("Continue", self.game.resume, text(save.where, "faint"))
        for name, words in DOORS.items():
            yield Item(name, partial(self.game.enter, name), text(words, "faint"))
        yield Item("Quit", self.game.quit)

    def commands(self) -> Commands:
        commands = super().commands()
        del commands["back"]
        return commands | {"quit": Command(self.game.quit, "quit")}

    def _credit(self, width: int, height: int) -> Iterator[Line]:
        credit = f"An unofficial adaptation of TK-31's tabletop game  ·  v{__version__}"
        yield from [""] * (height // 2)
        yield centred(text(credit, "faint"), width)
