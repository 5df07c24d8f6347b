"""The rules in brief, the map's signs, and every key."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.sheets.places import shipped
from ggg_tui.sheets.reading import read_toml
from ggg_tui.ui.battle.board import DOCKED, DUEL, FLYING, legend
from ggg_tui.ui.keymap import GROUPS
from ggg_tui.ui.screens.page import Page
from ggg_tui.ui.text import Line, ruled

BATTLES, SEASONS = "battles", "seasons"  # The parts of the primer.
SIGNS = {
    "KA r1": "Your units have capital tags, and enemies small ones",
    "▆ ▃ ▁": "How much Threshold a unit has left",
    f"{DUEL} {FLYING} {DOCKED}": "In a Duel, flying, docked",
    "KA° KA+": "A Core, a Remote or Sidekick",
    "◇ !": "An objective's Zone; a hazard comes there next Round",
    "░": "Something lingers there: examine it with {examine}",
    "○ ● *": "A Zone to step to, the way there, the area of an attack",
    "★ EN": "Genre Points, Energy",
    "80% ~4": "The chance to hit, and the mean Damage",
}


class Help(Page):
    def __init__(self) -> None:
        """A screen with a `help_topic` has that part of the primer first."""
        self._topic = getattr(self.app.screen, "help_topic", BATTLES)
        super().__init__("Help", self._help)

    def _help(self, width: int) -> Iterator[Line]:
        battles, seasons = self._battles(width), self._primer(SEASONS, width)
        yield from (*seasons, *battles) if self._topic == SEASONS else (*battles, *seasons)

    def _primer(self, topic: str, width: int) -> Iterator[Line]:
        for title, words in read_toml(shipped("content") / "primer.toml")[topic].items():
            yield from (ruled(title, width), self.game.keymap.spell(words), "")

    def _battles(self, width: int) -> Iterator[Line]:
        keymap = self.game.keymap
        yield from self._primer(BATTLES, width)
        yield from (ruled("The map", width), *legend(width))
        yield from (_pair(sign, keymap.spell(meaning)) for sign, meaning in SIGNS.items())
        for title, keys in GROUPS.items():
            yield from ("", ruled(f"Keys: {title.lower()}", width))
            yield from (_pair(keymap.listed(name), key.help) for name, key in keys.items())
            if title == "Everywhere":
                yield _pair("1-9 0 A-Z", "Pick a menu line. One that spends something asks twice")
                yield _pair("Mouse", "Click a line, a Zone, a unit or a hint. Right goes back")
        yield ""


def _pair(key: str, meaning: str) -> Text:
    return Text.assemble((f"{key:>14}", "key"), f"  {meaning}")
