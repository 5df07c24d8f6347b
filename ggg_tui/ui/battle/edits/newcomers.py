"""The screen on which the GM finds a unit to add. It shows whole sheets, so it is secret."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input

from ggg_tui.common.names import fold
from ggg_tui.data.library import units
from ggg_tui.data.printout import tier_name
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.play.match import Match
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rules.state import Fate
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import plural, text
from ggg_tui.ui.kit.text_box import TextBox, TextScreen


class Newcomers(TextScreen, Chooser):
    heading = "Add a unit"
    more = ""

    def __init__(self, match: Match, chosen: Callable[[Sheet | str], None]) -> None:
        """`chosen` is given a sheet, or the id of a unit that is awaited."""
        super().__init__()
        self._match, self._chosen = match, chosen
        self._every_item = list(self._candidates())
        self.menu.numbered = False
        self._search("")

    def body(self) -> ComposeResult:
        heading, *rest = super().body()
        yield heading
        yield TextBox(placeholder="Type a name, or a Tier", max_length=MAX_NAME, compact=True)
        yield from rest

    def _candidates(self) -> Iterator[Item]:
        """More of the battle's own enemies, then those that it awaits, and then the library."""
        battle = self._match.battle
        own = dict.fromkeys(s.sheet for s in battle.setup.starters if s.side is Side.ENEMY)
        for sheet in own:
            yield self._item(sheet.name, sheet, sheet, f"another {tier_name(sheet.tier)}")
        for unit in battle.state.units.values():
            if unit.fate is Fate.AWAITED:
                yield self._item(f"{unit.name} ({unit.id})", unit.sheet, unit.id, "awaited")
        for name, sheet in units(self._match.content).items():
            if sheet not in own:
                yield self._item(name, sheet, sheet, tier_name(sheet.tier))

    def _item(self, name: str, sheet: Sheet, newcomer: Sheet | str, note: str) -> Item:
        choose = partial(self.close_and, lambda _: self._chosen(newcomer))
        detail = partial(outline, self._match.content, sheet)
        return Item(name, choose, text(note, "faint"), detail=detail)

    def _search(self, query: str) -> None:
        words = [fold(word) for word in query.split()]
        listed = ((item, fold(f"{item.label} {item.note}")) for item in self._every_item)
        self.menu.items = [item for item, said in listed if all(word in said for word in words)]
        self.menu.title, self.menu.cursor = plural(len(self.menu.items), "unit"), 0
        self.menu.footer = "" if self.menu.items else "Nothing matches. Try fewer letters."

    def on_input_changed(self, event: Input.Changed) -> None:
        self.respond(lambda: self._search(event.value))
