"""Widgets that paint lines of text, on Textual's Line API."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice, zip_longest

from rich.text import Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from ggg_tui.ui.text import Line, text, wrapped


def _strip(widget: Widget, line: Text | None) -> Strip:
    strip = Strip(line.render(widget.app.console) if line else ())
    return strip.adjust_cell_length(widget.size.width).apply_style(widget.rich_style)


class Panel(Widget):
    """Shows what `draw` gives for its width and height."""

    def __init__(self, draw: Callable[[int, int], Iterable[Line]], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._drawn: list[Text] = []
        self._drawn_at: Size | None = None

    def redraw(self) -> None:
        """Only the lines that have changed are painted again."""
        if self._drawn_at is not None and self.display:
            before = self._drawn
            self._draw_now()
            for y, (old, new) in enumerate(zip_longest(before, self._drawn)):
                if old != new:
                    self.refresh(Region(0, y, self.size.width, 1))
        else:
            self._drawn_at = None
            self.refresh()

    def _draw_now(self) -> None:
        self._drawn_at = self.size
        self._drawn = list(map(text, islice(self._draw(*self.size), self.size.height)))

    def render_line(self, y: int) -> Strip:
        if self._drawn_at != self.size:
            self._draw_now()
        return _strip(self, self._drawn[y] if y < len(self._drawn) else None)


class Scroll(ScrollView, can_focus=False):
    """As much text as there is, wrapped to its width."""

    def __init__(self, draw: Callable[[int], Iterable[Line]], from_the_end: bool = False) -> None:
        super().__init__()
        self._draw = draw
        self._from_the_end = from_the_end
        self._drawn: list[Text] = []
        self._drawn_width = 0

    def on_resize(self) -> None:
        width = self.size.width - self.styles.scrollbar_size_vertical - 1
        if width != self._drawn_width:
            self._drawn_width = width
            self._drawn = list(wrapped(self._draw(width), width))
            self.virtual_size = Size(width, len(self._drawn))
            if self._from_the_end:
                self.scroll_end(animate=False)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        return _strip(self, self._drawn[y] if y < len(self._drawn) else None)
