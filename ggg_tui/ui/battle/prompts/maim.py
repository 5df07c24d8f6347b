"""Choosing a Maim on the unit's picture: the menu, and what each choice would cost the unit."""

from collections.abc import Collection, Iterator

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.incoming import Incoming
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Unit
from ggg_tui.ui.art import areas
from ggg_tui.ui.art.figures import PICTURE, whole_figure
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.salvage_text import Carried, maim_lines, ruined_by
from ggg_tui.ui.kit.keymap import HOTKEYS
from ggg_tui.ui.kit.menu import Menu
from ggg_tui.ui.kit.text import Line, clickable, fit, joined, ruled, text, wrapped

_MARKED_WIDTH = 22  # Of an Area's line with both FOILS and RUINS, and its margins.


class Maims:
    """What the Maims that a side may choose would do to a unit."""

    def __init__(
        self, content: Content, battle: Battle, unit: Unit, chooser: Side, carried: Carried
    ) -> None:
        self.content, self.battle, self.unit = content, battle, unit
        self.carried = carried
        is_foe = unit.side is not chooser
        self.foiling = Incoming(battle, chooser).foiling_areas(unit) if is_foe else []

    def cost(self, taken: Collection[Area], width: int) -> Iterator[Line]:
        """The attack that losing these Areas foils, and the gear that goes with them."""
        battle, unit = self.battle, self.unit
        yield ruled(f"Lost with the {' and '.join(area.title() for area in taken)}", width)
        if unit.intent and self.foiling:
            order = unit.intent.order
            attack = f"its declared {order.weapon}"
            if order.target:  # An area attack has none.
                attack += f" on {UnitNames(battle.state.units).plain(order.target)}"
            if set(taken) & set(self.foiling):
                yield text(f"Foils {attack}.", "good")
            else:
                yield text(f"Does not foil {attack}.", "notice")
        yield from maim_lines(self.carried, unit, taken)
        before = battle.kit(unit).gear
        maimed = unit.copy()
        maimed.maimed += tuple(taken)
        left = {gear.label for gear in battle.kit(maimed).gear}
        inside = [gear for gear in areas.gear_in(battle, unit, *taken) if gear in before]
        for gear in inside:
            yield Text.assemble(
                (gear.label, "strong"), " still works" if gear.label in left else ""
            )
            yield text(next(sheets.gear_rules(self.content, gear), ""), "faint")
        if unit.sheet.unseen:
            yield "It may hold gear that has not been seen."
        elif not inside:
            yield "Nothing."


class MaimMenu(Menu):
    """A menu with a line for each Area, from Head to Legs, drawn as the unit's picture."""

    def __init__(self, title: Line, maims: Maims, first: Area) -> None:
        super().__init__(title, [], MAIMABLE.index(first))
        self.maims = maims
        self.taken: list[Area] = []  # The Areas chosen so far, if there are several to choose.

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        first, *rest = wrapped([joined(filter(None, (owner, self.title)))], width - 3)
        yield ruled(first, width)
        yield from (text(Text("  ") + line, "heading") for line in rest)
        height -= 1 + len(rest)
        room = width - _MARKED_WIDTH if self.maims.carried else width // 2
        picture = self._picture(min(PICTURE[0], room), height)
        width -= picture[0].cell_len + 1
        entries = [self._entry(area, width, height >= 2 * len(MAIMABLE)) for area in MAIMABLE]
        rows: list[Text] = []
        for place, lines in enumerate(areas.entry_lines(entries, width, height)):
            role = "chosen" if place == self.cursor else ""
            rows += (clickable(text(fit(line, width), role), item=place) for line in lines)
        yield from areas.side_by_side(picture, rows)

    def _picture(self, width: int, height: int) -> list[Text]:
        """The figure, on which a click picks the Area under it."""
        unit = self.maims.unit
        lost = {*unit.maimed, *self.taken}
        whole = whole_figure(self.maims.content, unit, width, max(1, height))
        lines = areas.figure_lines(whole, lost, {MAIMABLE[self.cursor]} - lost)
        places = {cell: MAIMABLE.index(a) for cell, a in whole.cells.items() if a in MAIMABLE}
        return [
            joined(
                (
                    clickable(cell, item=places[x, row]) if (x, row) in places else cell
                    for x, cell in enumerate(line.divide(range(1, len(line))))
                ),
                "",
            )
            for row, line in enumerate(lines)
        ]

    def _entry(self, area: Area, width: int, is_tall: bool) -> areas.AreaText:
        """An Area's line of the menu. With rows to spare, its gear goes under it."""
        maims, place = self.maims, MAIMABLE.index(area)
        is_lost = area in (*maims.unit.maimed, *self.taken)
        label = Text.assemble(
            ("▸" if place == self.cursor else " ", "key"),
            (HOTKEYS[place], "faint" if is_lost else "key"),
            (f" {area.title():5}", "faint" if is_lost else ""),
            ("✗" if is_lost else " ", "alarm"),
        )
        if area in maims.foiling:
            label.append("FOILS ", "good")
        if ruined_by(maims.carried, maims.unit, [area]):
            label.append("RUINS ", "notice")
        names = areas.area_names(maims.battle, maims.unit, area)
        return areas.AreaText(fit(label, width) if is_tall else label, names)
