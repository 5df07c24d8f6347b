"""The codex screen: every rules entry, filtered as the player types."""

from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input

from ggg_tui.data import codex
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.entry import Entry
from ggg_tui.ui.battle.sheets import codex_page
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.text import plural, text
from ggg_tui.ui.kit.text_box import TextBox, TextScreen


class Codex(TextScreen, Chooser):
    heading = "Codex"
    verb = "open"
    more = "confirm"

    def __init__(self) -> None:
        super().__init__()
        self.menu.numbered = False
        self.heading = ". ".join(filter(None, (self.heading, self.content.homebrew.label)))
        self._search("")

    def body(self) -> ComposeResult:
        heading, *rest = super().body()
        yield heading
        yield TextBox(placeholder="Type a name, or any words", max_length=MAX_NAME, compact=True)
        yield from rest

    def _search(self, query: str) -> None:
        self.menu.items = [self._item(entry) for entry in codex.search(self.content, query)]
        self.menu.title, self.menu.cursor = plural(len(self.menu.items), "entry", "entries"), 0
        self.menu.footer = "" if self.menu.items else "Nothing matches. Try fewer words."

    def _item(self, entry: Entry) -> Item:
        page, note = partial(codex_page, self.content, entry), text(codex.category(entry), "faint")
        return Item(entry.name, self.opens(Page, self.heading, page), note, detail=page)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.respond(lambda: self._search(event.value))
