"""Widgets that paint lines of text, on Textual's Line API."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Self

from rich.text import Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from ggg_tui.ui.kit.painter import Painter
from ggg_tui.ui.kit.text import Line, wrapped

MIN_SIZE = Size(80, 24)  # The smallest terminal that anything is laid out for.


def fits(size: Size) -> bool:
    """Whether a terminal of this size is large enough for the game."""
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


class _LineWidget(Widget):
    """A widget that paints its own lines, padding and filters, in a fraction of Textual's time."""

    _painter: Painter | None = None

    @property
    def painter(self) -> Painter:
        if self._painter is None:
            self._painter = Painter(self, self.size.width)
        return self._painter

    def forget_paint(self) -> None:
        """Drop all that was painted, because the size, the colours or the filters have changed."""
        self._painter = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if not regions:
            self.forget_paint()
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def notify_style_update(self) -> None:
        self.forget_paint()
        super().notify_style_update()


class Panel(_LineWidget):
    """A widget that shows the lines that `draw` gives for its width and height.

    A line that `draw` gives again must not have been changed in between.
    """

    def __init__(
        self,
        draw: Callable[[int, int], Iterable[Line]],
        id: str,
        any_size: bool = False,
        classes: str = "",
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._any_size = any_size
        self.draw = draw
        self._painted: dict[int, tuple[Line, Strip]] = {}  # The last lines, by their ids.
        self._strips: list[Strip] | None = None  # One for each row, with the padding.
        self._drawn_at = self._room = Size()  # With the padding, and without.

    def forget_paint(self) -> None:
        super().forget_paint()
        self._strips, self._painted = None, {}

    def redraw(self) -> None:
        """Call `draw` again, and repaint only the rows that have changed."""
        before = self._strips
        if before is None or not self.display:
            self.forget_paint()  # Textual paints it whole when it is next shown.
            return
        rows = enumerate(zip(before, self._paint(), strict=True))
        if changed := [y for y, (old, new) in rows if old is not new]:
            # With their padding, or Textual would crop each and render it afresh.
            (left, top), width = self.styles.padding.top_left, self._drawn_at.width
            self.refresh(*(Region(-left, y - top, width, 1) for y in changed))

    def prepare(self) -> None:
        """Paint what `draw` gives now without showing it, so that it is quick to show later."""
        if self._strips is not None and self._room:
            for line in islice(self.draw(*self._room), self._room.height):
                self.painter.strip(line).render(self.app.console)

    def _paint(self) -> list[Strip]:
        (width, height), painter, known = self._room, self.painter, self._painted
        lines = islice(self.draw(width, height), height) if width and height else ()
        rows = [known.get(id(line)) or (line, painter.strip(line)) for line in lines]
        self._painted = {id(row[0]): row for row in rows}
        strips = [painter.blank] * self.styles.padding.top + [strip for _, strip in rows]
        self._strips = strips + [painter.blank] * (self._drawn_at.height - len(strips))
        return self._strips

    def render_lines(self, crop: Region) -> list[Strip]:
        strips = self._strips
        if strips is None or self._drawn_at != self.outer_size:
            self.forget_paint()
            self._drawn_at = self.outer_size
            self._room = self.size if self._any_size or fits(self.screen.size) else Size()
            strips = self._paint()
        strips = strips[crop.y : crop.bottom]
        if crop.width == self._drawn_at.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]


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
        self._lines = list(wrapped(self._draw(room), room))
        self.virtual_size = Size(room, len(self._lines))
        if self._from_the_end and first:
            self.scroll_end(animate=False)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        return self.painter.strip(self._lines[y]) if y < len(self._lines) else self.painter.blank
