"""`CutIn`: what a cut-in shows, and how that is laid out at any size."""

from collections.abc import Callable, Iterator

from attrs import frozen
from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Unit
from ggg_tui.ui.art.figure import Figure
from ggg_tui.ui.art.figures import LARGEST, PICTURE, figure
from ggg_tui.ui.battle.cut_ins.canvas import Canvas, PlacedFigure
from ggg_tui.ui.battle.gauges import threshold_bar
from ggg_tui.ui.kit.text import Line, centred, fit, padded, ruled, text, wrapped

Motion = Callable[[Canvas, float], None]  # It draws one instant, given the progress from 0 to 1.
WIDEST_GAP, LEAST_GAP = 34, 14
WIDE = 64  # The columns from which two machines fit at their full size.
MOST_CANVAS_ROWS = 11
_SPARE_ROWS = 1  # The rows at the top of the canvas that words may push out.
_SLOT = PICTURE[0] + 2  # The columns for each of several targets.


@frozen
class CutIn:
    """A title, the units on a canvas with their names under them, a caption and a spoken line."""

    content: Content
    names: UnitNames
    title: Text
    lead: Unit
    facing: tuple[Unit, ...] = ()
    subject: str = ""  # The id of the unit to whom something happens. By default, the lead.
    partners: tuple[Unit, ...] = ()
    close_up: "CutIn | None" = None  # What a narrow canvas shows instead.
    caption: Line = ""
    speech: Line = ""

    def lines(
        self, motion: Motion, progress: float, width: int, height: int, is_plain: bool
    ) -> list[Text]:
        if self.close_up and width < WIDE:
            return self.close_up.lines(motion, progress, width, height, is_plain)
        least_text = 4 if self.facing and width < WIDE else 3  # Small figures need fewer rows.
        rows = max(1, min(PICTURE[1], height - least_text), min(MOST_CANVAS_ROWS, height - 5))
        canvas = self._canvas(width, rows, is_plain)
        plates = self._plates(canvas)
        motion(canvas, progress)
        room = height - 1 - rows
        words = self._words(width, room + _SPARE_ROWS)
        picture = canvas.lines()[max(0, len(words) - room) :]
        title = ruled(fit(self.title, min(self.title.cell_len, width - 2)), width, "")
        return padded([title, *picture, *plates[: max(0, room - len(words))], *words], height)

    def _words(self, width: int, height: int) -> list[Text]:
        """The caption, and then each spoken line that fits whole."""
        lines = list(wrapped([self.caption], width))[:height] if self.caption else []
        for said in text(self.speech).split() if self.speech else ():
            if len(lines) + len(more := list(wrapped([said], width))) <= height:
                lines += more
        return [centred(line, width) for line in lines]

    def _canvas(self, width: int, rows: int, is_plain: bool) -> Canvas:
        def drawn(unit: Unit) -> Figure:
            """A unit that faces the middle of the canvas."""
            share = 0.42 if unit.sheet.has_boss_levels else 0.37
            columns = min(LARGEST[0], int(width * share) if self.facing else width)
            own = figure(self.content, unit, columns, rows)
            faces_left = any(unit.id == each.id for each in self.facing)
            return own if faces_left == (unit.side is Side.ENEMY) else own.mirrored()

        def placed(unit: Unit) -> PlacedFigure:
            return PlacedFigure(unit, picture := drawn(unit), 0, 2 * rows - picture.height)

        lead, partners = placed(self.lead), [placed(unit) for unit in self.partners]
        facing = [placed(unit) for unit in self._targets_shown(width)]
        _place(width, lead, partners, facing)
        subject = next((each for each in facing if each.unit.id == self.subject), lead)
        figures = [*partners, *(each for each in facing if each is subject or not each.unit.fate)]
        is_flipped = self.lead.side is Side.ENEMY
        return Canvas(width, 2 * rows, is_flipped, is_plain, lead, subject, [*figures, lead], drawn)

    def _targets_shown(self, width: int) -> tuple[Unit, ...]:
        """As many targets as fit, with the subject among them."""
        slots = max(1, (width - LEAST_GAP) // _SLOT - 1)
        ids = [unit.id for unit in self.facing]
        first = max(0, ids.index(self.subject) - slots + 1) if self.subject in ids else 0
        return self.facing[first : first + slots]

    def _plates(self, canvas: Canvas) -> list[Text]:
        """The ground with each unit's name set into it, and then their Thresholds."""
        names, bars = Text(), Text()
        for placed, start, size in self._plate_places(canvas):
            name = self.names(placed.unit.id)
            name.truncate(size - 1, overflow="ellipsis")
            names.append("─" * (start + (size - name.cell_len - 1) // 2 - names.cell_len), "line")
            names += Text.assemble(" ", name, " ")
            bars.append(" " * (start - bars.cell_len))
            bars += centred(threshold_bar(placed.unit, min(size, 15)), size)
        names.append("─" * (canvas.width - names.cell_len), "line")
        for line in names, bars:
            line.truncate(canvas.width)
        return [names, bars]

    def _plate_places(self, canvas: Canvas) -> Iterator[tuple[PlacedFigure, int, int]]:
        """Each named figure from the left of the screen, with the start and width of its plate."""
        size, end = min(_SLOT - 1, canvas.width // 2 - 1), 0
        named = canvas.figures[len(self.partners) :]
        for placed in sorted(named, key=lambda each: canvas.column(each.chest[0])):
            start = max(end, min(canvas.width - size, canvas.column(placed.chest[0]) - size // 2))
            end = start + size
            yield placed, start, size


def _place(
    width: int, lead: PlacedFigure, partners: list[PlacedFigure], facing: list[PlacedFigure]
) -> None:
    """Stand the lead and its partners opposite the targets, or in the middle if there are none."""
    widths = [each.figure.width + 2 for each in facing]
    spare = width - lead.figure.width - sum(widths) + 2
    if not facing:
        step = min(_SLOT, width // 3)
        lead.left = (width - lead.figure.width - len(partners) % 2 * step) // 2
        for place, each in enumerate(partners):
            each.left = lead.left + (-1) ** place * (place // 2 + 1) * step
        return
    lead.left = max(0, min(3, (spare - LEAST_GAP) // 2), (spare - WIDEST_GAP) // 2)
    for place, each in enumerate(facing):
        each.left = width - lead.left - sum(widths[place:]) + 2
    for place, each in enumerate(partners, 1):
        each.left = lead.left - place * max(4, lead.left // len(partners))
