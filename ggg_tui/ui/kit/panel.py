"""Widgets that paint lines of text, on Textual's Line API."""

from collections.abc import Callable, Iterable
from itertools import islice, zip_longest
from typing import NamedTuple

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from ggg_tui.common.caches import battle_cache
from ggg_tui.ui.kit.text import Line, wrapped

MIN_SIZE = Size(80, 24)  # The smallest terminal that anything is laid out for.


def fits(size: Size) -> bool:
    """Whether a terminal of this size is large enough for the game."""
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


def _as_text(line: Line) -> Text:
    """A line as a `Text` with its style in spans, since rendering ignores a text's own style."""
    return line if isinstance(line, Text) and not line.style else Text.assemble(line)


class _PaintContext(NamedTuple):
    """All that painting a line depends on, apart from the line."""

    console: Console
    theme: str  # It names the console's colours for the roles.
    style: Style
    width: int


@battle_cache(256)
def _painted(plain: str, spans: tuple[Span, ...], context: _PaintContext) -> Strip:
    rendered = Text(plain, spans=list(spans)).render(context.console)
    segments = list(Segment.apply_style(rendered, context.style))
    return Strip(Segment.adjust_line_length(segments, context.width, context.style), context.width)


class _LineWidget(Widget):
    """A widget that paints lines, and turns roles such as "faint" into the theme's colours."""

    _paint_context: _PaintContext | None = None  # It is slow to look up.

    def render_lines(self, crop: Region) -> list[Strip]:
        self._paint_context = None
        return super().render_lines(crop)

    def strip(self, lines: list[Text], y: int) -> Strip:
        if not self._paint_context:
            self._paint_context = _PaintContext(
                self.app.console, self.app.theme, self.rich_style, self.size.width
            )
        line = lines[y] if y < len(lines) else Text()
        return _painted(line.plain, tuple(line.spans), self._paint_context)


class Panel(_LineWidget):
    """A widget that shows the lines that `draw` gives for its width and height."""

    def __init__(
        self, draw: Callable[[int, int], Iterable[Line]], id: str, any_size: bool = False
    ) -> None:
        super().__init__(id=id)
        self._any_size = any_size
        self.draw = draw
        self._drawn: list[Text] | None = None
        self._drawn_at = Size()

    def redraw(self) -> None:
        """Call `draw` again, and repaint only the lines that have changed."""
        before, self._drawn = self._drawn, None
        if before is None and not self.size:
            return  # To refresh a hidden widget makes Textual lay out the whole screen.
        if before is None or not self.display:
            self.refresh()
            return
        pairs = enumerate(zip_longest(before, self._lines()))
        if changed := [y for y, (old, new) in pairs if old is not new and old != new]:
            self.refresh(*(Region(0, y, self._drawn_at.width, 1) for y in changed))

    def _lines(self) -> list[Text]:
        if self._drawn is None:
            width, height = self._drawn_at = self.size
            wanted = width and height and (self._any_size or fits(self.screen.size))
            lines = self.draw(width, height) if wanted else ()
            self._drawn = list(map(_as_text, islice(lines, height)))
        return self._drawn

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != self.size:
            self._drawn = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self.strip(self._lines(), y)


class Scroll(ScrollView, _LineWidget, can_focus=False):
    """A scrolling widget for the lines that `draw` gives, wrapped to its width."""

    def __init__(self, draw: Callable[[int], Iterable[Line]], from_the_end: bool = False) -> None:
        super().__init__()
        self._draw = draw
        self._from_the_end = from_the_end
        self._lines: list[Text] = []
        self._drawn_at = Size()

    def on_resize(self) -> None:
        if self.size != self._drawn_at:
            self.redraw()

    def redraw(self) -> None:
        if self.size.width + self.styles.margin.width < MIN_SIZE.width:
            return
        first, self._drawn_at = not self._drawn_at, self.size
        room = self.size.width - self.styles.scrollbar_size_vertical - 1
        self._lines = list(map(_as_text, wrapped(self._draw(room), room)))
        self.virtual_size = Size(room, len(self._lines))
        if self._from_the_end and first:
            self.scroll_end(animate=False)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.strip(self._lines, y + self.scroll_offset.y)
