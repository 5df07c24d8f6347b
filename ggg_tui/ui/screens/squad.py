"""Choosing who goes on an operation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.play.match import solo_seats
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.sheets.library import units
from ggg_tui.sheets.operation import Operation
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.briefing import Briefing, forces
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.text import Line, plural, ruled, text


class SquadChoice(Chooser):
    menu_title = "Squad"

    def __init__(self, operation: Operation) -> None:
        super().__init__()
        self.operation = operation
        self.heading = f"Choose a squad for {operation.name}"
        self.squad = list(operation.squad)

    def items(self) -> Iterator[Item]:
        refusal = None if self.squad else "choose a unit"
        size = text(plural(len(self.squad), "unit"), "faint")
        yield Item(text("Launch", "strong"), self._launch, size, refusal, detail=self._summary)
        for sheet in units().values():
            if sheet.tier is Tier.PC:
                tick = ("■ ", "squad") if sheet in self.squad else ("□ ", "faint")
                toggle, detail = partial(self._toggle, sheet), partial(outline, sheet)
                yield Item(Text.assemble(tick, sheet.name), toggle, detail=detail)

    def _toggle(self, sheet: Sheet) -> None:
        if sheet in self.squad:
            self.squad.remove(sheet)
        else:
            self.squad.append(sheet)

    def _launch(self) -> None:
        self.app.push_screen(Briefing(self.operation.muster(self.squad), solo_seats()))

    def _summary(self, width: int) -> Iterator[Line]:
        yield ruled("Order of battle", width)
        if self.squad:
            yield from forces(self.operation.muster(self.squad))
        made_for = plural(len(self.operation.squad), "unit")
        yield f"\nThis operation is made for {made_for}. Take fewer for a harder fight."
        yield text("\nEnter on a unit takes it or leaves it.", "faint")
