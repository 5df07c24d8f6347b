"""The help page: the rules in brief, the map's signs, and every key."""

from collections.abc import Iterator
from itertools import chain

from rich.text import Text

from ggg_tui.data.primer import help_topics
from ggg_tui.ui.battle.board import legend
from ggg_tui.ui.battle.reference import SIGNS
from ggg_tui.ui.kit.keymap import GROUPS
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled

BATTLES, SEASONS, TABLE = "battles", "seasons", "table"  # The topics of the rules in brief.
# The commands that the editor shares with other screens, by what they do there.
_EDITOR_KEYS = {
    "switch": "Start a box of Zones, or fill it",
    "next": "The next unit",
    "undo": "Undo",
    "details": "The mistakes and warnings",
    "test_fight": "Play it, and come back",
    "save": "Save",
    "export": "Save as another file",
}


class Help(Page):
    """The help page. It starts with the `help_topic` of the screen behind, if that has one."""

    def __init__(self) -> None:
        self._topic = getattr(self.app.screen, "help_topic", BATTLES)
        super().__init__("Help", self._help)

    def _help(self, width: int) -> Iterator[Line]:
        parts = {BATTLES: self._battles(width)}
        parts |= {title: self._keys(title, width) for title in GROUPS}
        parts |= {topic: self._rules(topic, width) for topic in (SEASONS, TABLE)}
        yield from parts.pop(self._topic)
        yield from chain(*parts.values())

    def commands(self) -> Commands:
        return super().commands() | {"help": Command(self.game.back)}

    def _rules(self, topic: str, width: int) -> Iterator[Line]:
        for title, words in help_topics(self.content)[topic].items():
            yield from (ruled(title, width), self.game.keymap.fill_in(words), "")

    def _battles(self, width: int) -> Iterator[Line]:
        keymap = self.game.keymap
        yield from self._rules(BATTLES, width)
        yield from (ruled("The map", width), *legend(width))
        yield from (_pair(sign, keymap.fill_in(meaning)) for sign, meaning in SIGNS.items())
        yield ""

    def _keys(self, title: str, width: int) -> Iterator[Line]:
        yield ruled(f"Keys: {title.lower()}", width)
        for name, key in GROUPS[title].items():
            yield _pair(self.game.keymap.labels(name), key.help)
        if title == "Everywhere":
            yield _pair("1-9 0 A-Z", "Pick a menu line. One that spends something asks twice")
            yield _pair("Mouse", "Click a line, a Zone, a unit or a hint. Right goes back")
        elif title == "After a battle":
            yield _pair("1-4", "Try again from that key moment, in a new save")
            yield _pair("Mouse", "Click the graph to watch from there")
        elif title == "In the editor":
            labels = self.game.keymap.labels
            yield from (_pair(labels(name), words) for name, words in _EDITOR_KEYS.items())
            yield _pair("1-8", "Choose what Enter and the mouse put on the map")
            yield _pair("Mouse", "Drag to paint or to move a unit. Click a unit to open it")
        yield ""


def _pair(key: str, meaning: str) -> Text:
    return Text.assemble((f"{key:>14}", "key"), f"  {meaning}")
