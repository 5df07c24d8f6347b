"""`Figure`: a picture in pixels, two to a character, each of which belongs to an Area."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from itertools import groupby, product
from math import ceil
from typing import NamedTuple

from attrs import evolve, frozen
from rich.text import Text

from ggg_tui.data.art import Role
from ggg_tui.rules.sheet import Area

Point = tuple[int, int]
_LEAST_COVER = 0.45  # The share of a pixel that must be filled for it to show, after shrinking.
_GLOW_WEIGHT = 3  # Eyes and muzzles are small, and would be the first to go.


class Pixel(NamedTuple):
    area: Area
    role: Role
    paint: str  # One of `data.art.PAINTS`, "metal", or a tint such as "alarm" or "squad".


@frozen(eq=False, slots=False)
class Figure:
    """Pixels on a canvas, with (0, 0) at the top left. Every method returns a new figure."""

    width: int
    height: int  # In pixels, so twice its rows.
    pixels: Mapping[Point, Pixel]

    @property
    def rows(self) -> int:
        return ceil(self.height / 2)

    @property
    def cells(self) -> dict[Point, Area]:
        """The Area in each character, by its column and row."""
        return {(x, y // 2): pixel.area for (x, y), pixel in self.pixels.items()}

    def points(self, area: Area) -> list[Point]:
        return [point for point, pixel in self.pixels.items() if pixel.area is area]

    def mirrored(self) -> Figure:
        flipped = {(self.width - 1 - x, y): pixel for (x, y), pixel in self.pixels.items()}
        return evolve(self, pixels=flipped)

    def only(self, *areas: Area) -> Figure:
        """These Areas alone, where they were."""
        return evolve(
            self, pixels={p: each for p, each in self.pixels.items() if each.area in areas}
        )

    def without(self, *areas: Area) -> Figure:
        return self.only(*(area for area in Area if area not in areas))

    def tinted(self, paint: str, roles: Collection[Role] = tuple(Role)) -> Figure:
        """The figure with one paint in place of its colours for these roles."""
        pixels = {
            point: pixel._replace(paint=paint) if pixel.role in roles else pixel
            for point, pixel in self.pixels.items()
        }
        return evolve(self, pixels=pixels)

    def overlaid(self, other: Figure, left: int = 0, top: int = 0) -> Figure:
        """The figure with another in front of it. What falls off the canvas is not drawn."""
        added = {(x + left, y + top): pixel for (x, y), pixel in other.pixels.items()}
        return evolve(self, pixels={**self.pixels, **added})

    def framed(self, width: int, height: int) -> Figure:
        """The figure standing at the bottom of a canvas of this size, in the middle."""
        return Figure(width, height, {}).overlaid(
            self, (width - self.width) // 2, height - self.height
        )

    def resized(self, width: int, height: int) -> Figure:
        """The figure at another size. Each new pixel takes after most of what it covers."""
        covers: dict[Point, Counter[Pixel]] = defaultdict(Counter)
        for (x, y), pixel in self.pixels.items():
            across, down = _overlaps(x, self.width, width), _overlaps(y, self.height, height)
            for (new_x, wide), (new_y, tall) in product(across, down):
                covers[new_x, new_y][pixel] += wide * tall
        least = _LEAST_COVER * self.width * self.height
        pixels = {point: _commonest(c) for point, c in covers.items() if c.total() >= least}
        return Figure(width, height, pixels)

    @cached_property
    def lines(self) -> list[Text]:
        """The figure as text. A space is transparent. The lines are shared, so copy to change."""
        return self.lines_over(lambda _x, _row: (" ", ""))

    def lines_over(self, ground: Callable[[int, int], tuple[str, str]]) -> list[Text]:
        """The figure as text, with the glyph and role of `ground(x, row)` in each empty cell."""
        lines = []
        for row in range(self.rows):
            line = Text()
            cells = (self._cell(x, row) or ground(x, row) for x in range(self.width))
            for (glyph, roles), run in groupby(cells):
                start = len(line)
                line.append(glyph * len(list(run)))
                for role in roles.split():
                    line.stylize(role, start)
            lines.append(line)
        return lines

    def _cell(self, x: int, row: int) -> tuple[str, str] | None:
        top, bottom = self.pixels.get((x, 2 * row)), self.pixels.get((x, 2 * row + 1))
        if top and bottom and top.paint != bottom.paint:
            return "▀", f"paint.{top.paint} under.{bottom.paint}"
        if top:
            return "█" if bottom else "▀", f"paint.{top.paint}"
        return ("▄", f"paint.{bottom.paint}") if bottom else None


def _overlaps(place: int, old: int, new: int) -> Iterator[tuple[int, int]]:
    """The new pixels that an old one overlaps along one axis, and how far, out of `old`."""
    start, end = place * new, (place + 1) * new
    for each in range(start // old, ceil(end / old)):
        yield each, min(end, (each + 1) * old) - max(start, each * old)


def _commonest(cover: Counter[Pixel]) -> Pixel:
    return max(cover, key=lambda p: (cover[p] * (_GLOW_WEIGHT if p.role is Role.GLOW else 1), p))
