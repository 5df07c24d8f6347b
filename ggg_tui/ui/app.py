"""The application: a stack of screens with the title at the bottom.

The title must open at once, so the rest of the game is imported where it is first needed.
"""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.screen import Screen
from textual.worker import WorkerFailed

from ggg_tui.common.errors import InputError
from ggg_tui.common.memory import loading, tune_gc
from ggg_tui.data import unsaved
from ggg_tui.records.crash_report import Files, Input, input_log
from ggg_tui.ui import settings
from ggg_tui.ui.kit.inputs import noted
from ggg_tui.ui.kit.keymap import Keymap
from ggg_tui.ui.kit.palette import TERMINAL, palette
from ggg_tui.ui.kit.screen import GameScreen, key_of
from ggg_tui.ui.kit.terminal import PlainGlyphs, is_bare_modifier
from ggg_tui.ui.menus.title import Title
from ggg_tui.ui.settings import TEMPOS, Settings

if TYPE_CHECKING:
    from ggg_tui.records.record import Record, Seat
    from ggg_tui.rules.setup import Setup
    from ggg_tui.rules.state import State

_FLOOR = 2  # Textual's own blank screen, and the title.
_IDLE = 0.25  # The seconds on the title before the rest is imported, a layer at a time.
_LAYERS = (
    "rules.phases",
    "abilities",
    "gm",
    "play.match",
    "season.season",
    "ui.routes",
)
_LONGEST_WAIT = 1  # In seconds, for a screen that closes with a key still on its way.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
_PLAIN, _NO_COLOUR = PlainGlyphs(), NoColor()


def _forget_paint(screen: Screen[Any]) -> None:
    for widget in screen.walk_children(with_self=True):
        widget.refresh()


class Game(App[None]):
    CSS_PATH = "game.tcss"
    TITLE = "GGG"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, first: Callable[[], GameScreen] | None = None, tempo: float | None = None
    ) -> None:
        """`tempo` overrules the setting for the length of animations. At 0 there are none."""
        super().__init__()
        self.fault: Exception | None = None
        self.no_color = bool(os.environ.get("NO_COLOR"))  # An empty one counts as unset.
        self.few_colours, self.few_glyphs = self.no_color, False
        self.rates_in_background = False  # Only on a terminal, so that a replay of keys is exact.
        self._first, self._tempo = first, tempo
        self.console.push_theme(palette(TERMINAL, False).roles)
        chosen, self._mistake = settings.load()
        self.apply(chosen)

    # Starting and stopping.

    def launch(self) -> int:
        """Play on the terminal, and give the exit status. A fault is raised again."""
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError("the game needs a terminal; `ggg --help` lists what works without")
        self.few_colours |= self.console.color_system not in ("256", "truecolor")
        self.few_glyphs = Console().options.ascii_only
        self.rates_in_background = True
        self.apply(self.settings)
        if sys.platform != "win32":
            from ggg_tui.ui.kit.unix_driver import UnixDriver

            self.driver_class = UnixDriver
        tune_gc()
        self.run()
        unsaved.last_try()
        if self.fault:
            raise self.fault
        return self.return_code or 0

    def on_mount(self) -> None:
        try:
            screens = [Title(), *([self._first()] if self._first else [])]
        except InputError as error:
            self.fault = error
            self.exit()
            return
        for screen in screens:
            self.push_screen(screen)
        screens[-1].error = screens[-1].error or self._mistake
        if not self.is_headless:
            self._heed_signals()
            self.set_timer(_IDLE, partial(self._warm_up, _LAYERS))

    def quit(self) -> None:
        """Exit, but first ask about anything that cannot be saved."""
        if unsaved.pending:
            from ggg_tui.ui.menus.leaving import quit_game

            quit_game(self)
        else:
            self.exit()

    async def action_quit(self) -> None:
        self.quit()

    def _heed_signals(self) -> None:
        """The game stops between two messages, and so never in the middle of a write."""
        loop = asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(partial(self.exit, return_code=128 + number))

        for name in _SIGNALS:
            if number := getattr(signal, name, None):  # Windows has no SIGHUP.
                signal.signal(number, stop)

    def _warm_up(self, layers: Sequence[str]) -> None:
        with loading():
            import_module(f"ggg_tui.{layers[0]}")
        if layers[1:]:
            self.call_later(self._warm_up, layers[1:])

    def _fatal_error(self) -> None:
        # In place of Textual's traceback, which prints every local variable, secrets included.
        error = self._exception
        self.fault = cast(Exception, error.error) if isinstance(error, WorkerFailed) else error
        self.panic()

    # Input, and the trail of it that a crash report holds.

    async def on_event(self, event: events.Event) -> None:
        if is_bare_modifier(event):
            return
        given = None if event.is_forwarded else noted(event)
        if given and not isinstance(event, events.Resize):
            await self._catch_up()
        if given and not self._only_hurries(event):
            input_log.inputs.append(given)
        await super().on_event(event)

    def _only_hurries(self, event: events.Event) -> bool:
        """Given again after the GM has finished, it would be taken for an order."""
        if isinstance(event, events.Resize) or not getattr(self.screen, "busy", False):
            return False
        names = self.keymap.commands(key_of(event)) if isinstance(event, events.Key) else ()
        return self.front.available().keys().isdisjoint(names)

    async def _catch_up(self) -> None:
        """A key that is typed ahead waits for the screen that the keys before it lead to."""
        screen = None
        while screen is not self.screen:
            screen, ready = self.screen, asyncio.Event()
            if screen.call_later(ready.set):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LONGEST_WAIT):
                        await ready.wait()

    def mark(self, arguments: Sequence[str], files: Callable[[], Files], *inputs: Input) -> None:
        """This command, on these files and with these inputs, leads to the screen as it is."""
        input_log.begin(arguments, files, [["resize", *self.size], *inputs])

    # Settings.

    def apply(self, chosen: Settings) -> None:
        self.settings, self.keymap = chosen, Keymap(chosen.keys)
        self.tempo = TEMPOS[chosen.animation] if self._tempo is None else self._tempo
        theme, roles = palette(TERMINAL if self.few_colours else chosen.theme, chosen.colour_blind)
        self.console.pop_theme()
        self.console.push_theme(roles)
        self.register_theme(theme)
        self.theme = theme.name
        for screen in self.screen_stack:
            _forget_paint(screen)

    def change(self, **changes: Any) -> None:
        """It holds for as long as the game runs, even if it cannot be kept."""
        before = self.settings
        self.apply(before._replace(**changes))
        settings.keep(changes, before)

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual's own filters turn ANSI colours into RGB, which no palette of ours needs.
        colours: list[LineFilter] = [_NO_COLOUR] if self.no_color else []
        return [*colours, _PLAIN] if self.settings.ascii or self.few_glyphs else colours

    # Going from screen to screen.

    def _close(self) -> None:
        _forget_paint(self.screen)  # A cache of Textual's would keep its lines long after.
        self.pop_screen()

    def back(self) -> None:
        if len(self.screen_stack) > _FLOOR:
            self._close()
        else:
            self.exit()

    @property
    def front(self) -> GameScreen:
        return cast(GameScreen, self.screen)

    def to_base(self) -> None:
        while len(self.screen_stack) > _FLOOR and not self.front.is_base:
            self._close()

    def begin(self, screen: GameScreen) -> None:
        """Open a screen whose way back is the title, or the hangar or Season that led to it."""
        self.to_base()
        self.push_screen(screen)

    def enter(self, door: str) -> None:
        """Open one of `doors`, unless it is in front already."""
        from ggg_tui.ui.routes import DOORS

        if type(self.screen) is not DOORS[door]:
            self.push_screen(DOORS[door]())

    def resume(self, path: Path | None = None) -> None:
        from ggg_tui.ui.routes import continued, resumed

        self.begin((resumed(path) if path else continued())())

    def fight(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        seed: int | None = None,
        start: State | None = None,
    ) -> None:
        from ggg_tui.play.match import Match
        from ggg_tui.records.folder import saves_folder
        from ggg_tui.ui.battle.fight import Fight

        self.begin(Fight(Match.begin(setup, seats, seed, saves_folder(), start)))

    def replay(self, record: Record, notice: str = "") -> None:
        from ggg_tui.ui.battle.replay import ReplayScreen

        self.push_screen(ReplayScreen(record, notice))
