"""A screen that is a menu, with the details of the current line beside it."""

from collections.abc import Callable, Iterable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui.ui.kit.menu import Explained, Item, Menu
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.panel import Panel
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, ruled, text, wrapped

PAGE = 10  # The lines that PgUp and PgDn move by.


def menu_commands(menu: Menu, move: Callable[[int], None] | None = None) -> Commands:
    """The commands that move a menu's cursor, by its own `move` or by this one."""
    moves = {"north": -1, "south": 1, "wheel_up": -1, "wheel_down": 1}
    moves |= {"previous": -1, "next": 1, "page_up": -PAGE, "page_down": PAGE}
    return {name: Command(partial(move or menu.move, by)) for name, by in moves.items()}


class Chooser(GameScreen):
    """A menu screen. A subclass gives its lines in `items`, which is called at each redraw."""

    heading = ""
    menu_title = ""
    verb = "choose"  # The hint for Enter.
    turning = ""  # The hint for the left and right keys.

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self.menu_title, [])

    def items(self) -> Iterable[Item]:
        """The menu's lines. A screen that seldom builds them sets `menu.items` instead."""
        return self.menu.items

    def redraw(self) -> None:
        self.menu.items = list(self.items())
        self.menu.move(0)
        super().redraw()

    def body(self) -> ComposeResult:
        yield Panel(lambda *_: [text(self.heading, "heading")], id="heading")
        panels = Panel(self.menu_panel, id="choices"), Panel(self.detail_panel, id="detail")
        yield Horizontal(*panels, id="chooser")

    def menu_panel(self, width: int, height: int) -> Iterable[Line]:
        return self.menu.lines(width, height)

    def details(self, width: int) -> Iterable[Line]:
        """What is shown beside the menu, for the current line."""
        item = self.menu.current
        if item and isinstance(item.detail, Explained):
            yield ruled(text(item.label).plain.strip("■□ "), width)
        yield from item.detail(width) if item and item.detail else ()

    def detail_panel(self, width: int, height: int) -> Iterable[Line]:
        return self.truncate_details(wrapped(self.details(width), width), height)

    def commands(self) -> Commands:
        item, commands = self.menu.current, menu_commands(self.menu) | super().commands()
        if item and item.detail and self.more == "details":
            commands["details"] = Command(self.opens(Page, "Details", self.details))
        if item and item.turn and not item.refusal:
            commands["east"] = Command(partial(item.turn, 1), self.turning)
            commands["west"] = Command(partial(item.turn, -1))
        return {"confirm": Command(self.menu.choose, self.verb)} | commands

    def clicked(self, event: events.Click) -> None:
        meta = event.style.meta
        if "turn" in meta:
            self.menu.cursor = meta["item"]
            if (item := self.menu.current) and item.turn:
                item.turn(meta["turn"])
        else:
            super().clicked(event)

    def pick(self, place: int) -> None:
        self.menu.pick(place)
