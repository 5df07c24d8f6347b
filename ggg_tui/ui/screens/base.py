"""What every screen has: commands from the keymap, a line of hints, and a least size."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from ggg_tui.errors import InputError
from ggg_tui.names import printable
from ggg_tui.sheets.reading import FileError
from ggg_tui.ui.keymap import DIRECTIONS, HOTKEYS, KEYS, bindings
from ggg_tui.ui.text import Line, centred, clickable, fit, joined, text, wrapped
from ggg_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from ggg_tui.ui.app import Game

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
WIDE = 120


class Command(NamedTuple):
    run: Callable[[], object]
    hint: str = ""  # With none, it works but is not advertised.


Commands = dict[str, Command]


def brief(error: InputError) -> str:
    """On one line, where a long path would push the cause out of sight."""
    if isinstance(error, FileError):
        return printable(f"{Path(error.path).name}: {error.problems[0]}")
    return str(error)


def _shown(name: str) -> str:
    return "Arrows" if name in DIRECTIONS else KEYS[name].shown


class GameScreen(Screen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = list(bindings())
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (LEAST_WIDTH, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-squat"), (LEAST_HEIGHT, "-tall")]  # noqa: RUF012
    ALLOW_SELECT = False

    is_base = False  # A battle that starts from it, or from further in, comes back to it.
    complaint = ""  # Takes the place of the hints until the next key.

    @property
    def game(self) -> Game:
        return cast("Game", self.app)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def commands(self) -> Commands:
        """What the keys do just now, by their names in the keymap."""
        return {"back": Command(self.game.back, "back")}

    def pick(self, place: int) -> None:
        """A menu line's hotkey was pressed, or the line was clicked."""

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield Panel(self._hints, id="hints")
        yield Panel(self._size_notice, id="too-small")

    def redraw(self) -> None:
        for panel in self.query(Panel):
            panel.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def wide(self) -> bool:
        return self.size.width >= WIDE

    @property
    def _fits(self) -> bool:
        return self.size.width >= LEAST_WIDTH and self.size.height >= LEAST_HEIGHT

    def _available(self) -> Commands:
        commands = self.commands()
        commands.setdefault("help", Command(self.game.show_help, "help"))
        commands.setdefault("codex", Command(self.game.show_codex))
        commands.setdefault("quit", Command(self.game.back))
        # Nothing is ordered blind.
        return commands if self._fits else {"quit": Command(self.app.exit)}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "command" or parameters[0] in self._available()

    def action_command(self, name: str) -> None:
        if command := self._available().get(name):
            self.respond(command.run)

    def respond(self, act: Callable[[], object]) -> None:
        self.complaint = ""
        try:
            act()
        except InputError as error:
            self.complaint = brief(error)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if self._fits and event.character and event.character in HOTKEYS:
            place = HOTKEYS.index(event.character)
            self.respond(lambda: self.pick(place))

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        if "command" in meta:
            self.action_command(meta["command"])
        elif "item" in meta:
            self.respond(lambda: self.pick(meta["item"]))

    def on_mouse_scroll_up(self) -> None:
        self.action_command("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self.action_command("wheel_down")

    def _hints(self, width: int, height: int) -> Iterator[Line]:
        if self.complaint:
            yield text(fit(f" {self.complaint}", width), "banner")
            return
        hints = [
            clickable(Text.assemble((_shown(name), "key"), f" {command.hint}"), command=name)
            for name, command in self._available().items()
            if command.hint
        ]
        hints.sort(key=lambda hint: not hint.plain.startswith(KEYS["confirm"].shown))
        while len(hints) > 2 and joined(hints, "  ").cell_len >= width:
            del hints[-2]  # The last is help, which lists the rest.
        yield Text.assemble(" ", joined(hints, "  "))

    def _size_notice(self, width: int, height: int) -> Iterator[Line]:
        notice = (
            text(f"GGG needs {LEAST_WIDTH}x{LEAST_HEIGHT}.", "heading"),
            f"This terminal is {width}x{height}.",
            text("Enlarge it, or press q to quit.", "faint"),
        )
        yield from [""] * ((height - len(notice)) // 2)
        yield from (centred(line, width) for line in wrapped(notice, width))
