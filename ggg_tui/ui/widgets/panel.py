"""Widgets that paint lines of text, on Textual's Line API."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice, zip_longest

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from ggg_tui.ui.text import Line, wrapped


class _Lines:
    """Lines that become strips only when they are painted."""

    def __init__(self, lines: Iterable[Line], width: int, paper: Style, console: Console) -> None:
        self.lines = list(map(Text.assemble, lines))
        self.width = width
        self.paper = paper
        self.console = console

    def strip(self, y: int) -> Strip:
        ink = self.lines[y].render(self.console) if y < len(self.lines) else ()
        segments = list(Segment.apply_style(ink, self.paper))
        return Strip(Segment.adjust_line_length(segments, self.width, self.paper), self.width)


class Panel(Widget):
    """Shows what `draw` gives for its width and height."""

    def __init__(self, draw: Callable[[int, int], Iterable[Line]], id: str) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._drawn: _Lines | None = None
        self._drawn_at = Size()

    def redraw(self) -> None:
        """Only the lines that have changed are painted again."""
        before, self._drawn = self._drawn, None
        if before is None or not self.display:
            self.refresh()
            return
        for y, (old, new) in enumerate(zip_longest(before.lines, self._lines().lines)):
            if old != new:
                self.refresh(Region(0, y, before.width, 1))

    def _lines(self) -> _Lines:
        if self._drawn is None:
            width, height = self._drawn_at = self.size
            lines = islice(self._draw(width, height), height)
            self._drawn = _Lines(lines, width, self.rich_style, self.app.console)
        return self._drawn

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:
            self._drawn = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._lines().strip(y)


class Scroll(ScrollView, can_focus=False):
    """As much text as there is, wrapped to its width."""

    def __init__(self, draw: Callable[[int], Iterable[Line]], from_the_end: bool = False) -> None:
        super().__init__()
        self._draw = draw
        self._from_the_end = from_the_end
        self._drawn: _Lines | None = None

    def on_resize(self) -> None:
        width = self.size.width
        if self._drawn is None or width != self._drawn.width:
            room = width - self.styles.scrollbar_size_vertical - 1
            lines = wrapped(self._draw(room), room)
            self._drawn = _Lines(lines, width, self.rich_style, self.app.console)
            self.virtual_size = Size(room, len(self._drawn.lines))
            if self._from_the_end:
                self.scroll_end(animate=False)

    def render_line(self, y: int) -> Strip:
        return self._drawn.strip(y + self.scroll_offset.y) if self._drawn else Strip.blank(0)
