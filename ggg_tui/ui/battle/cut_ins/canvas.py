"""`Canvas`: the pixels and characters of one frame of a cut-in."""

from collections.abc import Callable, Iterator

from attrs import define, field
from rich.text import Text

from ggg_tui.data.art import Role
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Unit
from ggg_tui.ui.art.figure import Figure, Pixel, Point

Glyph = tuple[str, str]  # A character and its role.
_MIRRORED = str.maketrans("►◄╱╲()<>", "◄►╲╱)(><")


@define(eq=False)
class PlacedFigure:
    """A unit's figure, and where its top left pixel is."""

    unit: Unit
    figure: Figure
    left: int
    top: int

    @property
    def right(self) -> int:
        return self.left + self.figure.width

    @property
    def chest(self) -> Point:
        return (self.left + self.right) // 2, self.top + self.figure.height * 2 // 5

    def pixels(self) -> Iterator[tuple[Point, Pixel]]:
        return (((self.left + x, self.top + y), p) for (x, y), p in self.figure.pixels.items())


@define
class Canvas:
    """Figures, and effects around them. A place is in pixels, two to a row.

    Draw as if the lead stood at the left. A flipped canvas mirrors everything but its words.
    """

    width: int
    height: int
    is_flipped: bool
    is_plain: bool  # There is no colour, or only ASCII, so pixels all look alike.
    lead: PlacedFigure
    subject: PlacedFigure  # The one to whom something happens, which may be the lead.
    figures: list[PlacedFigure]  # From the back to the front.
    drawn: Callable[[Unit], Figure]  # The figure for a unit in another state.
    _pixels: dict[Point, Pixel] = field(factory=dict)
    _behind: dict[Point, Glyph] = field(factory=dict)
    _in_front: dict[Point, Glyph] = field(factory=dict)

    @property
    def gap(self) -> range:
        """The columns between the lead and whoever faces it."""
        facing = (placed.left for placed in self.figures if placed.left >= self.lead.right)
        return range(self.lead.right, min(facing, default=self.width))

    def column(self, x: int) -> int:
        """Where a column is on the screen."""
        return self.width - 1 - x if self.is_flipped else x

    def paint(self, x: float, y: float, paint: str, glyph: str) -> None:
        """Set a pixel in front of the figures. A plain canvas draws the glyph in its place."""
        if self.is_plain:
            self.put(x, y, glyph, f"paint.{paint}")
        else:
            self._pixels[round(x), round(y)] = Pixel(Area.OTHER, Role.GLOW, paint)
            self._in_front.pop((self.column(round(x)), round(y) // 2), None)

    def put(self, x: float, y: float, glyphs: str, role: str, behind: bool = False) -> None:
        """Draw glyphs from a place onwards. A space is transparent."""
        layer = self._behind if behind else self._in_front
        for step, glyph in enumerate(glyphs.translate(_MIRRORED) if self.is_flipped else glyphs):
            if glyph != " ":
                layer[self.column(round(x) + step), round(y) // 2] = glyph, role

    def write(self, x: int, y: int, words: str, role: str) -> None:
        """Write words around a place, in front of all else, and never off the canvas."""
        start = max(0, min(self.width - len(words), self.column(x) - len(words) // 2))
        for step, glyph in enumerate(words):
            self._in_front[start + step, max(0, y) // 2] = glyph, role

    def _all_pixels(self) -> Iterator[tuple[Point, Pixel]]:
        """From the back to the front. A shot passes behind a target that is not its own."""
        passed = (a for a in self.figures if self.lead.right <= a.left < self.subject.left)
        for placed in self.figures:
            yield from placed.pixels()
        yield from self._pixels.items()
        for placed in passed:
            yield from placed.pixels() if placed.unit is not self.subject.unit else ()

    def lines(self) -> list[Text]:
        glyphs = self._behind | self._in_front
        placed = ((self.column(x), y, pixel) for (x, y), pixel in self._all_pixels())
        pixels = {(x, y): pixel for x, y, pixel in placed if (x, y // 2) not in self._in_front}
        picture = Figure(self.width, self.height, pixels)
        return picture.lines_over(lambda x, row: glyphs.get((x, row), (" ", "")))
