"""The application: a stack of screens with the title at the bottom."""

from __future__ import annotations

import gc
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, cast

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType

from ggg_tui.errors import InputError
from ggg_tui.play.match import Match
from ggg_tui.records.record import Record, Seat
from ggg_tui.records.shelf import saves_folder
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import State
from ggg_tui.ui.palette import ROLES, THEME
from ggg_tui.ui.screens.base import GameScreen
from ggg_tui.ui.screens.codex import Codex
from ggg_tui.ui.screens.fight import Fight
from ggg_tui.ui.screens.help import Help
from ggg_tui.ui.screens.theatre import Theatre
from ggg_tui.ui.screens.title import Title

_FLOOR = 2  # Textual's own blank screen, and the title.


def calm_the_collector() -> None:
    """By default a full collection walks every imported module, often, and drops frames."""
    gc.freeze()
    gc.set_threshold(2_000, 3, 2_000)


class Game(App[None]):
    CSS_PATH = "game.tcss"
    TITLE = "GGG"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, first: Callable[[], GameScreen] | None = None, tempo: float = 1) -> None:
        """`tempo` scales the length of every animation. At 0 there are none."""
        super().__init__()
        self.tempo = tempo
        self._first = first
        self.register_theme(THEME)
        self.theme = THEME.name
        self.console.push_theme(ROLES)

    def launch(self) -> None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError("the game needs a terminal; `ggg --help` lists what works without")
        for name in ("SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                signal.signal(number, lambda *_: sys.exit(1))
        calm_the_collector()
        self.run()
        sys.exit(self.return_code)

    def on_mount(self) -> None:
        self.push_screen(Title())
        if self._first:
            self.push_screen(self._first())

    def _fatal_error(self) -> None:
        # Textual's own traceback prints every local variable: pages of them, secrets included.
        self.panic(Text(traceback.format_exc()))

    def back(self) -> None:
        if len(self.screen_stack) > _FLOOR:
            self.pop_screen()
        else:
            self.exit()

    @property
    def front(self) -> GameScreen:
        return cast(GameScreen, self.screen)

    def to_base(self) -> None:
        while len(self.screen_stack) > _FLOOR and not self.front.is_base:
            self.pop_screen()

    def begin(self, screen: GameScreen) -> None:
        """Open a screen whose way back is the title, or the hangar or Season that led to it."""
        self.to_base()
        self.push_screen(screen)

    def fight(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        seed: int | None = None,
        start: State | None = None,
    ) -> None:
        self.begin(Fight(Match.begin(setup, seats, seed, saves_folder(), start)))

    def resume(self, path: Path) -> None:
        self.begin(Fight(Match.resume(path)))

    def replay(self, record: Record, notice: str = "") -> None:
        self.push_screen(Theatre(record, notice))

    def show_help(self) -> None:
        if not isinstance(self.screen, Help):
            self.push_screen(Help())

    def show_codex(self) -> None:
        if not isinstance(self.screen, Codex):
            self.push_screen(Codex())
