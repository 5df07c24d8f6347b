"""The application: it launches, takes input, and opens screens, with the title at the bottom.

The title must open at once, so the rest of the game is imported where it is first needed.
"""

from __future__ import annotations

import asyncio
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, cast

from rich.console import Console
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from ggg_tui.common.errors import InputError
from ggg_tui.common.memory import loading, tune_gc
from ggg_tui.data import unsaved
from ggg_tui.packs import load_content
from ggg_tui.records.crash_report import input_log
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.inputs import is_bare_modifier, to_input
from ggg_tui.ui.kit.keymap import HOTKEYS, key_of, textual_name
from ggg_tui.ui.kit.screen import FirstScreen, GameScreen
from ggg_tui.ui.menus.title import Title
from ggg_tui.ui.routes import ROUTES

if TYPE_CHECKING:
    from ggg_tui.data.content import Content
    from ggg_tui.records.record import Seat
    from ggg_tui.rules.setup import Setup
    from ggg_tui.rules.state import State

_PRELOAD_DELAY = 0.25  # The seconds on the title before the rest is imported, a layer at a time.
_PRELOADED = (
    "rules.phases",
    "abilities",
    "gm",
    "play.match",
    "season.season",
    "ui.resume",
    "play.review",
)
_LONGEST_WAIT = 1  # In seconds, for a screen that closes with a key still on its way.
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


async def _drain(widget: Widget) -> None:
    """Wait until a widget has handled the messages that it has now."""
    ready = asyncio.Event()
    if widget.call_later(ready.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                await ready.wait()


class Game(BaseApp):
    """The game as a Textual application.

    `first_screen` makes a screen to open over the title. `tempo` overrules the setting for the
    length of animations: at 0 there are none.
    """

    CSS_PATH = "game.tcss"
    TITLE = "GGG"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        # Not on the screens, where each binding slows every key of a player who has a keymap.
        *(Binding(key, f"screen.pick({n})", priority=True) for n, key in enumerate(HOTKEYS)),
    ]

    def __init__(
        self,
        first_screen: Callable[[], GameScreen] | None = None,
        tempo: float | None = None,
        load: Callable[[], Content] = load_content,
    ) -> None:
        super().__init__(tempo, load)
        self.first_screen = first_screen
        self.fatal_error: Exception | None = None  # The error that stopped the game.

    # Starting and stopping.

    def launch(self) -> int:
        """Play on the terminal, and return the exit status. Raises the error that stopped it."""
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise InputError("the game needs a terminal; `ggg --help` lists what works without")
        self.few_colours |= self.console.color_system not in ("256", "truecolor")
        self.ascii_only = Console().options.ascii_only
        self.works_in_background = True
        self.apply_settings(self.settings)
        if sys.platform != "win32":
            from ggg_tui.ui.kit.unix_driver import UnixDriver

            self.driver_class = UnixDriver
        tune_gc()
        self.run()
        unsaved.retry_at_exit()
        if self.fatal_error:
            raise self.fatal_error
        return self.return_code or 0

    def get_default_screen(self) -> Title:
        summaries = {name: route.summary for name, route in ROUTES.items() if route.summary}
        return Title(summaries, starts_covered=self.first_screen is not None)

    def on_mount(self) -> None:
        if isinstance(self.first_screen, FirstScreen):
            self.content = self.first_screen.content
        if self.first_screen:
            try:
                self.push_screen(self.first_screen())
            except InputError as error:
                self.fatal_error = error
                self.exit()
                return
        screen = cast(GameScreen, self.screen)
        if self.settings_error and not screen.error:
            screen.error = self.settings_error
            screen.call_later(screen.redraw)
        if not self.is_headless:
            self._exit_on_signals()
            imports = [partial(import_module, f"ggg_tui.{name}") for name in _PRELOADED]
            loads = [route.load for route in ROUTES.values()]
            self.set_timer(_PRELOAD_DELAY, partial(self._preload, [*imports, *loads]))

    async def action_quit(self) -> None:
        """Exit, but first ask about anything that cannot be saved."""
        if unsaved.pending:
            from ggg_tui.ui.kit.leaving import quit_game

            quit_game(self)
        else:
            self.exit()

    def _exit_on_signals(self) -> None:
        """Make signals stop the game between two messages, so never in the middle of a write."""
        loop = asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(partial(self.exit, return_code=128 + number))

        for name in _SIGNALS:
            if number := getattr(signal, name, None):  # Windows has no SIGHUP.
                signal.signal(number, stop)

    def _preload(self, imports: Sequence[Callable[[], object]]) -> None:
        """Run one import at a time, so that keys are answered in between."""
        with loading():
            imports[0]()
        if imports[1:]:
            self.call_later(self._preload, imports[1:])

    def bell(self) -> None:
        """Keep a fatal error for the crash report, and silence Textual's own traceback.

        Textual has no hook for a fatal error, but it rings the bell while it handles one. Its
        traceback would print every local variable, the GM's secrets included.
        """
        error = sys.exception()
        if self.return_code and isinstance(error, Exception):
            self.fatal_error = self.fatal_error or error
            self.error_console.quiet = True
            # Or it would still format whole battles, and spend a second on colouring the source.
            traceback.clear_frames(error.__traceback__)
            self.console.width = 0
        else:
            super().bell()

    # Input.

    async def on_event(self, event: events.Event) -> None:
        """Log each input for crash reports, and keep typed-ahead input in order."""
        if is_bare_modifier(event):
            return
        given = None if event.is_forwarded else to_input(event)
        busy = False
        if given and not isinstance(event, events.Resize):
            self.idle_work.give_way()  # Or a step could come between two of the key's messages.
            await self._wait_for_screen()
            busy = isinstance(self.screen, GameScreen) and self.screen.busy
        if given:
            input_log.inputs.append(given)
        if isinstance(event, events.Key):
            event.key = textual_name(key_of(event))  # Some terminals send "?" as "shift+slash".
        if given and isinstance(event, events.Key | events.Paste):
            screen = self.screen
            if isinstance(screen, GameScreen) and screen.take_typing(event):
                return
        await super().on_event(event)
        if busy and event.is_forwarded:
            # No binding took it, so it only hurries the GM. In a replay it would give an order.
            input_log.inputs.pop()

    async def _wait_for_screen(self) -> None:
        """Wait until earlier input is handled, and the screen that it leads to is ready."""
        screen = None
        while screen is not self.screen:
            screen = self.screen
            await _drain(screen)
            if box := screen.focused:
                # A key goes from a text box to its screen, and Enter then makes the trip again.
                for widget in (box, screen, box, screen):
                    await _drain(widget)

    # Opening screens.

    def open_route(self, name: str) -> None:
        make_screen = ROUTES[name].load()
        if not isinstance(make_screen, type):
            self.push_screen(make_screen(cast(GameScreen, self.screen).content))
        elif type(self.screen) is not make_screen:
            self.push_screen(make_screen())

    def resume(self, path: Path | None = None) -> None:
        from ggg_tui.ui.resume import load_latest_save, load_save

        make_screen = load_save(self.content, path) if path else load_latest_save(self.content)
        self.push_over_base(make_screen())

    def open_party(self, path: Path) -> None:
        from ggg_tui.party.party_file import PartyFile
        from ggg_tui.ui.party.screen import PartyScreen

        self.push_over_base(PartyScreen(PartyFile(self.content, path)))

    def start_battle(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        seed: int | None = None,
        start: State | None = None,
        notice: str = "",
    ) -> None:
        from ggg_tui.play.match import Match
        from ggg_tui.records.folder import saves_folder
        from ggg_tui.ui.battle.screen import BattleScreen

        match = Match.begin(self.content, setup, seats, seed, saves_folder(), start)
        self.push_over_base(BattleScreen(match, notice))
