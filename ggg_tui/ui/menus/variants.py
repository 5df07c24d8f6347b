"""Switching the optional rule sets on and off."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import App

from ggg_tui.data.rule_sets import chosen, installed, titles
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text

Names = tuple[str, ...]
_ABOUT = "Other mecha games, in any mix. Every unit is given what it needs for them."


class Variants(Chooser):
    heading = "Optional rules"
    menu_title = "Rule sets"
    verb = "switch"

    def __init__(self, names: Names, keep: Callable[[Names], object], fixed: Names) -> None:
        super().__init__()
        self._names, self._keep, self._fixed = names, keep, fixed

    def items(self) -> Iterator[Item]:
        for name, each in installed().items():
            note = text("on", "good") if name in self._names else text("off", "faint")
            refusal = "always on here" if name in self._fixed else None
            about = Explained(self.content.optional[each.title].text)
            yield Item(each.title, partial(self._switch, name), note, refusal, detail=about)
        yield Item(text("Done", "strong"), self.game.back, detail=Explained(_ABOUT))

    def _switch(self, name: str) -> None:
        self._names = chosen(*{*self._names} ^ {name})
        self._keep(self._names)


def variants_item(
    app: App[object], names: Names, keep: Callable[[Names], object], fixed: Names = ()
) -> Item:
    """`fixed` are an operation's own."""
    on = chosen(*names, *fixed)
    note = f"{len(on)} on" if on else "none"
    return Item(
        Variants.heading,
        lambda: app.push_screen(Variants(names, keep, fixed)),
        text(f"{note} ▸", "notice" if on else "faint"),
        detail=Explained(f"{_ABOUT}\n\n{titles(on)}".strip()),
    )
