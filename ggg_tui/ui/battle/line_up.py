"""Units side by side with their pictures, for a briefing or a debrief on a large screen."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from rich.text import Text

from ggg_tui.rules.state import Unit
from ggg_tui.ui.art.areas import area_picture
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.reference import Reference, fitted
from ggg_tui.ui.kit.text import GUTTER, columns, padded, text

CARD_WIDTH, CARD_ROWS = 40, 8


def rows_wanted(count: int, width: int) -> int:
    """The rows that a line-up needs to picture so many units."""
    return CARD_ROWS * ceil(count / _across(width))


def _across(width: int) -> int:
    return max(1, (width + GUTTER) // (CARD_WIDTH + GUTTER))


def line_up(reference: Reference, units: Sequence[Unit], width: int, height: int) -> Iterator[Text]:
    """A grid of as many of the units as fit. Its spare places hold the rules of their gear."""
    content, battle = reference.content, reference.battle
    across, down = _across(width), height // CARD_ROWS
    each = (width + GUTTER) // across - GUTTER
    enemies_first = sorted(units, key=lambda unit: unit.side)
    sections = chain(reference.gear(*enemies_first), reference.actions(), reference.primer())

    def card(unit: Unit) -> list[Text]:
        heading = cards.heading(unit, text((unit.fate or "").title(), "bad"), each)
        return padded(
            [heading, *area_picture(content, battle, unit, each, CARD_ROWS - 1)], CARD_ROWS
        )

    def column(place: int) -> list[Text]:
        lines = [line for unit in units[place::across][:down] for line in card(unit)]
        return lines + fitted(sections, each, height - len(lines))

    return columns(*((column(place), each) for place in range(across)))
