"""All that can be done on the screen behind, for the mouse and for whoever forgets a key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ggg_tui.ui.keymap import DIRECTIONS, GROUPS, KEYS
from ggg_tui.ui.menu import Item
from ggg_tui.ui.screens.chooser import Chooser
from ggg_tui.ui.text import text

_OBVIOUS = (*DIRECTIONS, "confirm", "page_up", "page_down", "commands")


class CommandList(Chooser):
    heading = "What can be done here"
    menu_title = "Commands"

    def __init__(self) -> None:
        super().__init__()
        available = self.game.front.available()
        self._names = [name for name in KEYS if name in available and name not in _OBVIOUS]
        self._names.sort(key=lambda name: name in GROUPS["Everywhere"])

    def items(self) -> Iterator[Item]:
        for name in self._names:
            keys = text(self.game.keymap.listed(name), "key")
            yield Item(KEYS[name].help, partial(self._obey, name), keys)

    def _obey(self, name: str) -> None:
        self.game.back()
        self.game.front.obey(name)
