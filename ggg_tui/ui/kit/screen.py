"""The base of every screen: its commands, its hints, its error line and its minimum size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, ParamSpec, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import USER_ERRORS, as_input_error
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.keymap import command_bindings
from ggg_tui.ui.kit.panel import MIN_SIZE, Panel, fits
from ggg_tui.ui.kit.text import Line, brief, centred, clickable, fit, joined, text, wrapped

if TYPE_CHECKING:
    from ggg_tui.data.content import Content

WIDE = 120  # The columns from which screens use their wide layout.
RIGHT_BUTTON = 3
MAX_ERROR_ROWS = 6
P = ParamSpec("P")


class Command(NamedTuple):
    """What a key does on a screen at this moment."""

    run: Callable[[], object]
    hint: str = ""  # With none, it works but is not advertised.
    about: str = ""  # What it does here, where the keymap's words would mislead.
    final: bool = False  # It cannot be taken back, so no stray click may give it.


Commands = dict[str, Command]


@process_cache(32)
def _hint_line(commands: tuple[tuple[str, str, str], ...], width: int) -> Text:
    """The hints that fit, from the name, key and hint of each command."""
    hints = [
        clickable(Text.assemble((key, "key"), f" {hint}"), command=name)
        for name, key, hint in commands
    ]
    # These two come last, and are never dropped, since they lead to the rest.
    kept = len([name for name, _, _ in commands if name in ("commands", "help")])
    while len(hints) > kept + 1 and joined(hints, "  ").cell_len >= width:
        del hints[-kept - 1]
    return Text.assemble(" ", joined(hints, "  "))


class GameScreen(Screen[None], inherit_bindings=False):
    """A screen of the game. A subclass lays out `body`, and says in `commands` what keys do."""

    # Priority bindings run before the next key is read, so typed-ahead keys stay in order.
    BINDINGS: ClassVar[list[BindingType]] = [*command_bindings(priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (MIN_SIZE.width, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-squat"), (MIN_SIZE.height, "-tall")]  # noqa: RUF012
    ALLOW_SELECT = False
    BLANK = True  # Its background needs no drawing.

    is_base = False  # A battle that starts from it, or from further in, comes back to it.
    has_many_commands = False  # More than its hints can show.
    more = "details"  # The command that shows the details in full.
    error = ""  # Covers the hints until the next key.
    chosen_content: Content | None = None  # Under the house rules that were switched on here.
    news = ""  # What the last key did, for a screen that shows it.

    @property
    def game(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def content(self) -> Content:
        """The content with its house rules: the screen's own, or that of the screen beneath it."""
        stack = self.app.screen_stack
        beneath = stack[: stack.index(self)] if self in stack else stack
        owners = (each for each in (self, *reversed(beneath)) if isinstance(each, GameScreen))
        return next(filter(None, (each.own_content for each in owners)), None) or self.game.content

    @property
    def own_content(self) -> Content | None:
        """The content of what the screen shows, if that has its own, as a battle does."""
        return self.chosen_content

    @property
    def busy(self) -> bool:
        """Whether a key that is no command would only hurry what is going on."""
        return False

    def body(self) -> ComposeResult:
        """The screen's own widgets, above the hints."""
        raise NotImplementedError

    def commands(self) -> Commands:
        """What the keys do just now, by their names in the keymap."""
        return {"back": Command(self.game.back, "back")}

    def take_typing(self, event: events.Key | events.Paste) -> bool:
        """Use input as text, ahead of any command. Returns whether it did."""
        return False

    def pick(self, place: int) -> None:
        """Choose the menu line at this place, for its hotkey or a click."""

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield Panel(self._hints, id="hints")
        yield Panel(self._error_lines, id="error")
        yield Panel(self._size_notice, id="too-small", any_size=True)

    @cached_property
    def panels(self) -> dict[str | None, Panel]:
        return {panel.id: panel for panel in self.query(Panel)}

    def redraw(self) -> None:
        """Draw every panel again from the state of the screen."""
        if not self.is_mounted:
            return
        rows = len(list(self._error_lines(self.size.width, 0)))
        self.panels["error"].styles.height = min(rows, MAX_ERROR_ROWS)
        for panel in self.panels.values():
            panel.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.call_next(self.redraw)  # Once the panels have their new sizes.

    @property
    def wide(self) -> bool:
        return self.size.width >= WIDE

    def available(self) -> Commands:
        """The screen's commands, and those that work everywhere."""
        commands = self.commands()
        hints = {"commands": "more" if self.has_many_commands else "", "help": "help"}
        for name in ("commands", "help", "codex", "settings"):
            open_it = partial(self.game.open_route, name.title())
            commands.setdefault(name, Command(open_it, hints.get(name, "")))
        commands.setdefault("quit", Command(self.game.back))
        # A terminal that is too small hides the screen, so no key may give an order.
        return commands if fits(self.size) else {"quit": Command(self.app.exit)}

    def action_command(self, name: str) -> None:
        """Run a command, if it works just now."""
        if command := self.available().get(name):
            self.respond(command.run)

    def respond(self, act: Callable[[], object]) -> None:
        """Do what the player asked for, show the reason if it is refused, and redraw."""
        self.error = self.news = ""
        try:
            act()
        except USER_ERRORS as error:
            self.error = brief(as_input_error(error))
        self.redraw()

    def opens(
        self, make: Callable[P, GameScreen], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], object]:
        """An act for a menu line or a command: it makes a screen, and opens it over this one."""
        return lambda: self.app.push_screen(make(*args, **kwargs))

    def command_line(self, command: str) -> list[str]:
        """The start of a command line that has this screen's house rules, for a crash report."""
        return [command, *(f"--pack={name}" for name in self.content.homebrew.packs)]

    def close_and(self, act: Callable[[GameScreen], object]) -> None:
        """Close this screen, and `act` on the one behind, which shows any refusal."""
        self.game.back()
        behind = cast(GameScreen, self.app.screen)
        behind.respond(partial(act, behind))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pick":
            return fits(self.size) and not (self.busy or self.focused)
        return action != "command" or parameters[0] in self.available()

    def action_pick(self, place: int) -> None:
        self.respond(partial(self.pick, place))

    def on_click(self, event: events.Click) -> None:
        if not fits(self.size):
            return
        if event.button == RIGHT_BUTTON:
            back = self.available().get("back")
            self.action_command("back" if back and not back.final else "commands")
        else:
            self.respond(partial(self.clicked, event))

    def clicked(self, event: events.Click) -> None:
        """Handle a left click, by default on a hint or a menu line."""
        meta = event.style.meta
        if command := self.available().get(meta.get("command", "")):
            command.run()
        elif "item" in meta:
            self.pick(meta["item"])

    def on_mouse_scroll_up(self) -> None:
        self.action_command("wheel_up")

    def on_mouse_scroll_down(self) -> None:
        self.action_command("wheel_down")

    def truncate_details(self, lines: Iterable[Line], height: int, more: str = "") -> list[Line]:
        """The lines that fit. If some do not, the last names the key that shows them all."""
        kept, command = list(lines), more or self.more
        if len(kept) > height > 0:
            label = self.game.keymap.hint_label
            words = f"… {label(command)} shows the rest" if command else "…"
            kept[height - 1 :] = [clickable(text(words, "faint"), command=command)]
        return kept

    def _error_lines(self, width: int, height: int) -> Iterator[Line]:
        lines = wrapped([f" {self.error}"] if self.error else [], width - 1)
        return (text(fit(line, width), "banner") for line in lines)

    def _hints(self, width: int, height: int) -> Iterator[Line]:
        shown = self.game.keymap.hint_label
        commands = sorted(self.available().items(), key=lambda each: each[0] != "confirm")
        hints = tuple((name, shown(name), each.hint) for name, each in commands if each.hint)
        yield _hint_line(hints, width)

    def _size_notice(self, width: int, height: int) -> Iterator[Line]:
        notice = (
            text(f"GGG needs {MIN_SIZE.width}x{MIN_SIZE.height}.", "heading"),
            f"This terminal is {width}x{height}.",
            text(self.game.keymap.fill_in("Enlarge it, or press {quit} to quit."), "faint"),
        )
        yield from [""] * ((height - len(notice)) // 2)
        yield from (centred(line, width) for line in wrapped(notice, width))


@dataclass
class FirstScreen:
    """What makes the screen that a command opens, and the content under its house rules."""

    make: Callable[[], GameScreen]
    content: Content

    def __call__(self) -> GameScreen:
        return self.make()
