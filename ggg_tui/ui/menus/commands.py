"""A menu of the commands of the screen behind, for the mouse and for a forgotten key."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.keymap import DIRECTIONS, GROUPS, KEYS
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.kit.text import text

_OBVIOUS = (*DIRECTIONS, "confirm", "page_up", "page_down", "commands")
_CURSOR = ("next", "previous")  # Listed only if they have a hint. If not, they just move a cursor.


class CommandList(Chooser):
    heading = "What can be done here"
    menu_title = "Commands"

    def __init__(self) -> None:
        super().__init__()
        available = cast(GameScreen, self.app.screen).available()
        names = (name for name in KEYS if name in available and name not in _OBVIOUS)
        names = (name for name in names if name not in _CURSOR or available[name].hint)
        ordered = sorted(names, key=lambda name: name in GROUPS["Everywhere"])
        self._listed = {name: available[name].about or KEYS[name].help for name in ordered}

    def items(self) -> Iterator[Item]:
        for name, words in self._listed.items():
            yield Item(words, partial(self._run, name), text(self.game.keymap.labels(name), "key"))

    def _run(self, name: str) -> None:
        self.close_and(lambda screen: screen.action_command(name))
