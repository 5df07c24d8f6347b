"""Choosing an operation: a shipped one, the player's own, a generated one, or the open field."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.text import Text

from ggg_tui.data.library import first_operation, operation_listing
from ggg_tui.data.operation import Operation, open_field
from ggg_tui.play.difficulty import Encounter, difficulty, usual_encounter
from ggg_tui.play.results import best_results
from ggg_tui.ui.battle.board import minimap
from ggg_tui.ui.battle.mission import objectives
from ggg_tui.ui.hangar.menu import broken_item
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.briefing import forces, opening_view
from ggg_tui.ui.menus.rated import RatedScreen
from ggg_tui.ui.menus.squad import SkirmishChoice, SquadChoice

_SKIRMISH = "A new map, objective and enemy, made from a seed to suit your squad."


class Operations(Chooser, RatedScreen):
    heading = "Choose an operation"
    menu_title = "Operations"

    def __init__(self) -> None:
        super().__init__()
        self._listing = operation_listing(self.content)
        self._won = {name for name in self._listing.found if best_results.get(name)}
        # By menu line. A versus map has none, since both of its sides are yet to be chosen.
        self._encounters = {
            line: usual_encounter(operation)
            for line, operation in enumerate(self._listing.found.values())
            if not operation.versus
        }
        self.menu.items = list(self._build_items())

    def encounters(self) -> Iterator[Encounter]:
        if current := self._encounters.get(self.menu.cursor):
            yield current
        yield from self._encounters.values()

    def difficulty_changed(self) -> None:
        self.menu.items = list(self._build_items())
        super().difficulty_changed()

    def on_screen_resume(self) -> None:
        self.difficulty_changed()  # The squad screen may have rated one.

    def _build_items(self) -> Iterator[Item]:
        listing, first = self._listing, first_operation(self.content)
        for line, (name, operation) in enumerate(listing.found.items()):
            encounter = self._encounters.get(line)
            grade = difficulty(encounter).grade if encounter else "Versus"
            note = Text.assemble(("✓ " if name in self._won else "", "good"), (grade, "faint"))
            choose = self.opens(SquadChoice, operation)
            yield Item(name, choose, note, detail=partial(self._detail, operation, encounter))
        skirmish = self.opens(SkirmishChoice, first)
        yield Item("Skirmish", skirmish, text("generated", "faint"), detail=Explained(_SKIRMISH))
        field = open_field(self.content, first.squad, [each.sheet for each in first.known_enemies])
        choose, detail = self.opens(SquadChoice, field), partial(operation_detail, field, ())
        yield Item(field.name, choose, text("any units", "faint"), detail=detail)
        yield from (broken_item(error, str) for error in listing.broken)

    def _detail(
        self, operation: Operation, encounter: Encounter | None, width: int
    ) -> Iterator[Line]:
        return operation_detail(operation, [self.odds_line(encounter)] if encounter else [], width)


def operation_detail(operation: Operation, odds: Iterable[Line], width: int) -> Iterator[Line]:
    setup = operation.to_setup()
    yield ruled(operation.name, width)
    yield from objectives(opening_view(operation.content, setup).battle)
    yield from forces(setup)
    yield from odds
    if best := best_results.get(operation.name):
        yield Text.assemble(("Best   ", "faint"), (str(best), "good"))
    yield ""
    yield from minimap(setup)
    yield ""
    yield operation.briefing.partition("\n\n")[0]
