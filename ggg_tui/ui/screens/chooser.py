"""A screen that is a menu, with the details of the current line beside it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from ggg_tui.ui.menu import Item, Menu
from ggg_tui.ui.screens.base import Command, Commands, GameScreen
from ggg_tui.ui.text import Line, text, wrapped
from ggg_tui.ui.widgets.panel import Panel

PAGE = 10


def menu_commands(menu: Menu) -> Commands:
    moves = {"north": -1, "south": 1, "wheel_up": -1, "wheel_down": 1}
    moves |= {"previous": -1, "next": 1, "page_up": -PAGE, "page_down": PAGE}
    return {name: Command(partial(menu.move, by)) for name, by in moves.items()}


class Chooser(GameScreen):
    heading = ""
    menu_title = ""
    verb = "choose"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self.menu_title, [])

    def items(self) -> Iterable[Item]:
        raise NotImplementedError

    def redraw(self) -> None:
        self.menu.items = list(self.items())
        self.menu.move(0)
        super().redraw()

    def body(self) -> ComposeResult:
        yield Panel(lambda *_: [text(self.heading, "heading")], id="heading")
        panels = Panel(self.menu.lines, id="choices"), Panel(self.detail, id="detail")
        yield Horizontal(*panels, id="chooser")

    def detail(self, width: int, height: int) -> Iterable[Line]:
        item = self.menu.current
        return wrapped(item.detail(width), width) if item and item.detail else ()

    def commands(self) -> Commands:
        return {
            "confirm": Command(lambda: self._choose(self.menu.current), self.verb),
            **menu_commands(self.menu),
            **super().commands(),
        }

    def pick(self, place: int) -> None:
        self._choose(self.menu.point(place))

    def _choose(self, item: Item | None) -> None:
        if item and item.refusal:
            self.complaint = f"{text(item.label).plain}: {item.refusal}"
        elif item:
            item.act()
