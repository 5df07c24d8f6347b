"""Choosing an operation: a shipped one, the player's own, a generated one, or the open field."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.play.difficulty import difficulty
from ggg_tui.play.results import best_result
from ggg_tui.sheets.library import first_operation, operation_shelf
from ggg_tui.sheets.operation import Operation, open_field
from ggg_tui.ui.battle.board import sketch
from ggg_tui.ui.battle.mission import objectives
from ggg_tui.ui.hangar.door import broken_item
from ggg_tui.ui.menu import Explained, Item
from ggg_tui.ui.screens.briefing import forces, opening_scene
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.screens.squad import SkirmishChoice, SquadChoice
from ggg_tui.ui.text import Line, ruled, text

_SKIRMISH = "A new map, objective and enemy, made from a seed to suit your squad."


class Operations(Chooser):
    heading = "Choose an operation"
    menu_title = "Operations"

    def __init__(self) -> None:
        super().__init__()
        self._items = list(self._list())

    def items(self) -> list[Item]:
        return self._items

    def _list(self) -> Iterator[Item]:
        shelf, first, push = operation_shelf(), first_operation(), self._push
        for name, operation in shelf.found.items():
            grade = "Versus" if operation.versus else difficulty(operation).grade
            note = Text.assemble(
                ("✓ " * bool(best_result(operation.name)), "good"), (grade, "faint")
            )
            choose = partial(push, partial(SquadChoice, operation))
            yield Item(name, choose, note, detail=partial(operation_detail, operation))
        skirmish = partial(push, partial(SkirmishChoice, first))
        yield Item("Skirmish", skirmish, text("generated", "faint"), detail=Explained(_SKIRMISH))
        field = open_field(first.squad, [posting.sheet for posting in first.enemies])
        choose = partial(push, partial(SquadChoice, field))
        yield Item(
            field.name, choose, text("any units", "faint"), detail=partial(operation_detail, field)
        )
        yield from (broken_item(error, str) for error in shelf.broken)

    def _push(self, screen: Callable[[], Chooser]) -> None:
        self.app.push_screen(screen())


def operation_detail(operation: Operation, width: int) -> Iterator[Line]:
    setup, hard = operation.muster(), difficulty(operation)
    yield ruled(operation.name, width)
    yield from objectives(opening_scene(setup).battle)
    yield from forces(setup)
    if not operation.versus:
        basis = f"the veteran AI wins {hard.chance:.0%}" if hard.battles else "by threat ratings"
        yield Text.assemble(("Odds   ", "faint"), (hard.grade, "strong"), f": {basis}")
    if best := best_result(operation.name):
        yield Text.assemble(("Best   ", "faint"), (str(best), "good"))
    yield ""
    yield from sketch(setup)
    yield ""
    yield operation.briefing.partition("\n\n")[0]
