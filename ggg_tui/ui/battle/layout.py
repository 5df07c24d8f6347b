"""Where each panel of the battle screen goes.

That depends on the terminal and the battle's setup, so nothing moves while a person decides.
"""

from typing import NamedTuple, Self

from textual.geometry import Region, Size

from ggg_tui.rules.setup import Setup, Side
from ggg_tui.ui.battle.board import MARGIN, largest_cell
from ggg_tui.ui.battle.tiles import Cell
from ggg_tui.ui.kit.screen import WIDE

HEADER_ROWS, HINT_ROWS = 2, 1
LEAST_UPPER_ROWS, LEAST_LOWER_ROWS = 9, 10
LEAST_MENU_ROWS = 8  # What is left of those under the map, however many are lent.
LEAST_DETAIL_CELLS = 300  # Wider details need fewer rows.
LEAST_ATTACK_ROWS = 3
BAND_ROWS = 4  # The least for the declared attacks, as a band under the map.
USUAL_MENU_ROWS = 13
TALL = 36  # The rows from which the map leaves room for that band.
THREE_COLUMNS = 135  # The width under the map from which they are a column of their own.
NARROW_SIDE, WIDE_SIDE, WIDEST_SIDE = 29, 41, 60
NARROW_MENU, WIDE_MENU = 38, 46


class Layout(NamedTuple):
    """The size of a Zone, and the region of each panel. A field's name is its panel's id."""

    cell: Cell
    board: Region
    side: Region
    menu: Region
    detail: Region
    incoming: Region
    cut_in: Region  # It covers the menu, and on a wide screen the details too.

    @property
    def has_band(self) -> bool:
        """Whether the declared attacks lie between the map and the menu."""
        return self.incoming.x == self.menu.x and self.incoming.bottom == self.menu.y

    def with_longer_details(self, attack_rows: int) -> Self:
        """This narrow layout, with the rows that the attacks do not need given to the details."""
        rows = max(0, self.incoming.height - max(attack_rows, LEAST_ATTACK_ROWS))
        return self._replace(
            detail=self.detail.grow((0, 0, rows, 0)), incoming=self.incoming.shrink((rows, 0, 0, 0))
        )

    def with_longer_menu(self, menu_rows: int, attack_rows: int) -> Self:
        """This layout, with the band's blank rows given to a menu and details that are short."""
        wanted = max(menu_rows, USUAL_MENU_ROWS) - self.menu.height
        rows = max(0, min(wanted, self.incoming.height - max(attack_rows, BAND_ROWS)))
        upwards = rows, 0, 0, 0
        return self._replace(
            incoming=self.incoming.shrink((0, 0, rows, 0)),
            menu=self.menu.grow(upwards),
            detail=self.detail.grow(upwards),
            cut_in=self.cut_in.grow(upwards),
        )


def arrange(
    setup: Setup, size: Size, extra_rows: int = 0, lists_attacks: bool = True, lent_rows: int = 0
) -> Layout:
    """The layout for a terminal.

    `extra_rows` are left free above the hints. `lent_rows` of them come from under the map, so
    that the map does not shrink for them.
    """
    body = Region(0, HEADER_ROWS, size.width, size.height - HEADER_ROWS - HINT_ROWS - extra_rows)
    enemies = sum(starter.side is Side.ENEMY for starter in setup.starters)
    attack_rows = max(LEAST_ATTACK_ROWS, 1 + enemies) if lists_attacks else 0  # With their heading.
    is_wide = size.width >= WIDE
    band = BAND_ROWS if is_wide and body.height + lent_rows >= TALL else 0
    lower_rows = max(LEAST_MENU_ROWS, LEAST_LOWER_ROWS + band - lent_rows)
    return (_wide if is_wide else _narrow)(setup, body, attack_rows, lower_rows)


def _map(setup: Setup, width: int, height: int) -> tuple[Cell, Size]:
    """The largest Zones that fit this room, and the size of the map that they make."""
    field, cell = setup.field, largest_cell(setup.field, width, height)
    columns = max(1, min(field.width, (width - MARGIN) // cell.width))
    rows = max(1, min(field.height, (height - 1) // cell.height))
    return cell, Size(MARGIN + columns * cell.width, 1 + rows * cell.height)


def _narrow(setup: Setup, body: Region, attack_rows: int, lower_rows: int) -> Layout:
    """The map beside the cards. Under them the menu, beside the details and the attacks."""
    cell, board = _map(setup, body.width - NARROW_SIDE, body.height - lower_rows)
    # Where the tutorial's coaching takes rows, the cards give one up to the attacks.
    given = max(0, LEAST_UPPER_ROWS + lower_rows - body.height)
    upper, lower = body.split_horizontal(max(LEAST_UPPER_ROWS - given, board.height))
    left, side = upper.split_vertical(board.width)
    menu, rest = lower.split_vertical(NARROW_MENU)
    spare = lower.height - max(lower.height // 2, LEAST_DETAIL_CELLS // rest.width)
    attack_rows = min(attack_rows, max(LEAST_ATTACK_ROWS + given, spare))
    detail, incoming = rest.split_horizontal(rest.height - attack_rows)
    return Layout(cell, left, side, menu, detail, incoming, cut_in=menu)


def _wide(setup: Setup, body: Region, attack_rows: int, lower_rows: int) -> Layout:
    """The cards and the log at the right. The map at the left, over all that an order needs."""
    least_side = max(WIDE_SIDE, min(WIDEST_SIDE, body.width // 4))
    cell, board = _map(setup, body.width - least_side, body.height - lower_rows)
    widest_side = max(least_side, min(WIDEST_SIDE, body.width // 3))
    left, side = body.split_vertical(max(board.width, body.width - widest_side))
    upper, lower = left.split_horizontal(board.height)
    if lower.width >= THREE_COLUMNS:
        lower, incoming = lower.split_vertical(lower.width * 2 // 3)
    elif attack_rows and lower.height >= LEAST_LOWER_ROWS + BAND_ROWS:
        most = max(BAND_ROWS, lower.height - LEAST_LOWER_ROWS - 1)
        incoming, lower = lower.split_horizontal(min(attack_rows + 1, most, lower.height // 2))
    else:
        side, incoming = side.split_horizontal(
            side.height - min(attack_rows, max(LEAST_ATTACK_ROWS, side.height // 5))
        )
    menu, detail = lower.split_vertical(max(NARROW_MENU, min(WIDE_MENU, lower.width // 2)))
    centred = Region((upper.width - board.width) // 2, upper.y, *board)
    return Layout(cell, centred, side, menu, detail, incoming, cut_in=lower)
