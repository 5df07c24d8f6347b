"""The title screen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui import __version__
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import solo_seats
from ggg_tui.records.shelf import Shelved
from ggg_tui.season.morgue import status
from ggg_tui.season.run_file import Listed, latest_of_all
from ggg_tui.sheets.library import first_operation
from ggg_tui.ui.hangar.door import HangarDoor
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.screens.briefing import Briefing
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.screens.hot_seat import HotSeat
from ggg_tui.ui.screens.operations import Operations
from ggg_tui.ui.screens.saves import Saves
from ggg_tui.ui.screens.tutorial import Tutorial
from ggg_tui.ui.season.bridge import resume
from ggg_tui.ui.season.door import SeasonDoor
from ggg_tui.ui.text import Line, centred, text
from ggg_tui.ui.widgets.panel import Panel

GUARDIAN = (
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


class Title(Chooser):
    _unfinished: Listed | Shelved | None = None

    def on_screen_resume(self) -> None:
        self._unfinished, self.menu.cursor = latest_of_all(), 0

    def body(self) -> ComposeResult:
        yield Panel(self._logo, id="logo")
        with Horizontal(id="menu-row"):
            yield Panel(self.menu.lines, id="choices")
        yield Panel(self._credit, id="blurb")

    def items(self) -> Iterator[Item]:
        save = self._unfinished
        if isinstance(save, Listed) and save.run:
            where = f"{save.run.setting.name}, {status(save.run)}"
            yield Item("Continue", partial(resume, self.game, save.folder), text(where, "faint"))
        elif isinstance(save, Shelved) and save.header:
            where = f"{save.header.operation}, Round {max(1, save.progress.round)}"
            yield Item("Continue", partial(self.game.resume, save.path), text(where, "faint"))
        quick = first_operation()
        briefing = partial(Briefing, quick.muster(), solo_seats())
        push = self.app.push_screen
        yield Item("Quick battle", lambda: push(briefing()), text(quick.name, "faint"))
        yield Item("Tutorial", lambda: push(Tutorial()), text("learn by playing", "faint"))
        yield Item("Season", lambda: push(SeasonDoor()), text("the roguelike run", "faint"))
        yield Item(
            "Operations", lambda: push(Operations()), text("pick a fight and a squad", "faint")
        )
        yield Item("Hangar", lambda: push(HangarDoor()), text("build your own", "faint"))
        yield Item(
            "Hot-seat",
            lambda: push(HotSeat(Lobby(Mode.COOP, quick))),
            text("two to six at one keyboard", "faint"),
        )
        yield Item(
            "Saves and replays", lambda: push(Saves()), text("resume, watch, share", "faint")
        )
        yield Item("Codex", self.game.show_codex, text("search every rule", "faint"))
        yield Item("Help", self.game.show_help, text("keys, and the rules in brief", "faint"))
        yield Item("Quit", self.app.exit)

    def commands(self) -> Commands:
        commands = super().commands()
        del commands["back"]
        return commands | {"quit": Command(self.app.exit, "quit")}

    def _logo(self, width: int, height: int) -> Iterator[Line]:
        yield from [""] * max(0, height - len(LETTER) - 3)
        for place, (face, letter) in enumerate(zip(GUARDIAN, LETTER, strict=True)):
            letters = (letter * 3, f"logo.{1 + place // 2}")
            yield centred(Text.assemble((face, "squad"), "   ", letters), width)
        yield ""
        yield centred(text(" ".join("GIANT GUARDIAN GENERATION"), "strong"), width)

    def _credit(self, width: int, height: int) -> Iterator[Line]:
        credit = f"An unofficial adaptation of TK-31's tabletop game  ·  v{__version__}"
        yield centred(text(credit, "faint"), width)
