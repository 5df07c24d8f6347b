"""Choosing an operation: a shipped one, the player's own, a generated one, or the open field."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.data.library import first_operation, operation_listing
from ggg_tui.data.operation import Operation, open_field
from ggg_tui.play.difficulty import Encounter, difficulty
from ggg_tui.play.results import best_results
from ggg_tui.ui.battle.board import sketch
from ggg_tui.ui.battle.mission import objectives
from ggg_tui.ui.hangar.menu import broken_item
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.briefing import forces, opening_scene
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.menus.squad import SkirmishChoice, SquadChoice

_SKIRMISH = "A new map, objective and enemy, made from a seed to suit your squad."


class Operations(Chooser, RatedScreen):
    heading = "Choose an operation"
    menu_title = "Operations"

    def __init__(self) -> None:
        super().__init__()
        self._shelf = operation_listing(self.content)
        self._won = {name for name in self._shelf.found if best_results.get(name)}
        # By the line of the menu. Either side may be chosen on a map for versus, so it has none.
        self._encounters = {
            line: Encounter(self.content, operation.to_setup())
            for line, operation in enumerate(self._shelf.found.values())
            if not operation.versus
        }
        self._items = list(self._list())

    def items(self) -> list[Item]:
        return self._items

    def encounters(self) -> Iterator[Encounter]:
        if current := self._encounters.get(self.menu.cursor):
            yield current
        yield from self._encounters.values()

    def difficulty_changed(self) -> None:
        self._items = list(self._list())
        super().difficulty_changed()

    def on_screen_resume(self) -> None:
        self.difficulty_changed()  # The squad screen may have rated one.

    def _list(self) -> Iterator[Item]:
        shelf, first, push = self._shelf, first_operation(self.content), self._push
        for line, (name, operation) in enumerate(shelf.found.items()):
            encounter = self._encounters.get(line)
            grade = difficulty(encounter).grade if encounter else "Versus"
            note = Text.assemble(("✓ " if name in self._won else "", "good"), (grade, "faint"))
            choose = partial(push, partial(SquadChoice, operation))
            yield Item(name, choose, note, detail=partial(self._detail, operation, encounter))
        skirmish = partial(push, partial(SkirmishChoice, first))
        yield Item("Skirmish", skirmish, text("generated", "faint"), detail=Explained(_SKIRMISH))
        field = open_field(self.content, first.squad, [posting.sheet for posting in first.enemies])
        choose = partial(push, partial(SquadChoice, field))
        yield Item(
            field.name,
            choose,
            text("any units", "faint"),
            detail=partial(operation_detail, field, ()),
        )
        yield from (broken_item(error, str) for error in shelf.broken)

    def _detail(
        self, operation: Operation, encounter: Encounter | None, width: int
    ) -> Iterator[Line]:
        return operation_detail(operation, [self.odds(encounter)] if encounter else [], width)

    def _push(self, screen: Callable[[], Chooser]) -> None:
        self.app.push_screen(screen())


def operation_detail(operation: Operation, odds: Iterable[Line], width: int) -> Iterator[Line]:
    setup = operation.to_setup()
    yield ruled(operation.name, width)
    yield from objectives(opening_scene(operation.content, setup).battle)
    yield from forces(setup)
    yield from odds
    if best := best_results.get(operation.name):
        yield Text.assemble(("Best   ", "faint"), (str(best), "good"))
    yield ""
    yield from sketch(setup)
    yield ""
    yield operation.briefing.partition("\n\n")[0]
