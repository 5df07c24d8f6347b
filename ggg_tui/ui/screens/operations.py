"""Choosing an operation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.rules.sheet import Tier
from ggg_tui.sheets.library import first_operation, operations
from ggg_tui.sheets.operation import Operation, open_field
from ggg_tui.ui.battle.board import sketch
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.briefing import forces
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.screens.squad import SquadChoice
from ggg_tui.ui.text import Line, ruled, text


class Operations(Chooser):
    heading = "Choose an operation"
    menu_title = "Operations"

    def items(self) -> Iterator[Item]:
        for operation in operations().values():
            worst = max((posting.sheet.tier for posting in operation.enemies), key=list(Tier).index)
            note = text(worst.title(), "faint")
            choose = partial(self._choose_squad, operation)
            yield Item(operation.name, choose, note, detail=partial(operation_detail, operation))
        first = first_operation()
        field = open_field(first.squad, [posting.sheet for posting in first.enemies])
        yield Item(
            field.name,
            lambda: self.app.push_screen(SquadChoice(field, both_sides=True)),
            text("any units", "faint"),
            detail=partial(operation_detail, field),
        )

    def _choose_squad(self, operation: Operation) -> None:
        self.app.push_screen(SquadChoice(operation))


def operation_detail(operation: Operation, width: int) -> Iterator[Line]:
    setup = operation.muster()
    yield ruled(operation.name, width)
    yield Text.assemble(("Goal   ", "faint"), (operation.goal, "strong"))
    yield from forces(setup)
    yield ""
    yield from sketch(setup)
    yield ""
    yield operation.briefing.partition("\n\n")[0]
