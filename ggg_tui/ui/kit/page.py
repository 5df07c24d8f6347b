"""A page to read and scroll."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.app import ComposeResult

from ggg_tui.ui.kit.panel import Panel, Scroll
from ggg_tui.ui.kit.screen import Command, Commands, GameScreen
from ggg_tui.ui.kit.text import Line, text


class Page(GameScreen):
    """A screen of text under a heading. `draw` gives the lines for a width."""

    def __init__(
        self, heading: Line, draw: Callable[[int], Iterable[Line]], from_the_end: bool = False
    ) -> None:
        super().__init__()
        self._heading = text(heading, "heading")
        self._scroll = Scroll(draw, from_the_end)

    def body(self) -> ComposeResult:
        yield Panel(lambda width, _: [self.heading_line(width)], id="heading")
        yield self._scroll

    def heading_line(self, width: int) -> Line:
        return self._heading

    def on_screen_resume(self) -> None:
        self._scroll.redraw()  # The keys that it names may have changed.

    def commands(self) -> Commands:
        def by(lines: int, hint: str = "") -> Command:
            return Command(partial(self._scroll.scroll_relative, y=lines, animate=False), hint)

        page = self._scroll.size.height - 1
        return {
            "back": Command(self.game.back, "back"),
            "confirm": Command(self.game.back),
            "north": by(-1),
            "south": by(1, "scroll"),
            "page_up": by(-page),
            "page_down": by(page, "page"),
            "switch": by(page)._replace(about="Scroll down"),
        }
