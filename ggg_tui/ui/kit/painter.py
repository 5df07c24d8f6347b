"""Turns lines of text into the strips that Textual sends to the terminal."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from weakref import proxy

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style, StyleType
from rich.text import Span
from textual.color import TRANSPARENT
from textual.strip import Strip
from textual.widget import Widget

from ggg_tui.common.caches import process_cache
from ggg_tui.ui.kit.text import Line, snapshot, text

# A strip keeps its escape codes, so a repeat costs nothing, but it takes about 5 KB.
STRIPS_A_ROW, LEAST_STRIPS = 6, 32  # Enough for what is shown, and for what is drawn ahead.


class _Strip(Strip):
    """A strip that is freed when dropped. Textual's caches itself, which makes a cycle."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        inside = [cut for cut in cuts if cut <= self.cell_length]
        return [self] if inside == [self.cell_length] else super().divide(inside)


class Painter:
    """Paints lines for one widget at one width, with the theme's colours for their roles."""

    def __init__(self, widget: Widget, width: int) -> None:
        self._console, self._base = widget.app.console, widget.rich_style
        self._filters, self._width = widget.get_line_filters(), width
        padding = widget.styles.padding
        self._left, self._right = padding.left, padding.right
        me = proxy(self)  # With no cycle, a painter is freed as soon as it is dropped.
        self._style = process_cache(1024)(partial(Painter._combine, me))
        kept = max(LEAST_STRIPS, STRIPS_A_ROW * widget.size.height)
        self._strip = process_cache(kept)(partial(Painter._paint, me))
        self.blank = self.strip("")

    def strip(self, line: Line) -> Strip:
        """A line in the widget's padding. The same words and roles give the same object."""
        return self._strip(*snapshot(text(line) if isinstance(line, str) else line))

    def _combine(self, roles: tuple[StyleType, ...]) -> Style:
        styles = (self._console.get_style(role, default=Style.null()) for role in roles if role)
        return Style.chain(self._base, *styles)

    def _paint(self, plain: str, role: StyleType, spans: tuple[Span, ...]) -> Strip:
        edges = sorted({0, len(plain)}.union(*(span[:2] for span in spans)))
        places = {edge: place for place, edge in enumerate(edges)}
        roles: list[tuple[StyleType, ...]] = [(role,)] * len(edges)
        for start, end, style in spans:
            for place in range(places[start], places[end]):
                roles[place] += (style,)
        runs = zip(pairwise(edges), roles, strict=False)
        segments = [Segment(plain[start:end], self._style(each)) for (start, end), each in runs]
        spare = self._width - cell_len(plain)
        if spare < 0:
            segments = Segment.adjust_line_length(segments, self._width, self._base)
        left, right = " " * self._left, " " * (max(0, spare) + self._right)
        segments = [Segment(left, self._base), *segments, Segment(right, self._base)]
        length = self._left + self._width + self._right
        strip: Strip = _Strip([each for each in segments if each.text], length)
        for each in self._filters:
            strip = strip.apply_filter(each, TRANSPARENT)
        return _Strip(strip, length) if self._filters else strip
