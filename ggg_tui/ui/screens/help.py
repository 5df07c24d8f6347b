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

SIGNS = {
    "KA r1": "Your units have capital tags, and enemies small ones",
    "▆ ▃ ▁": "How much Threshold a unit has left",
    f"{DUEL} {FLYING} {DOCKED}": "In a Duel, flying, docked",
    "KA° KA+": "A Core, a Remote or Sidekick",
    "◇ !": "An objective's Zone; a hazard comes there next Round",
    "░": "Something lingers there: examine it with x",
    "○ ● *": "A Zone to step to, the way there, the area of an attack",
    "★ EN": "Genre Points, Energy",
    "80% ~4": "The chance to hit, and the mean Damage",
}


class Help(Page):
    def __init__(self) -> None:
        super().__init__("Help", _help)


def _pair(key: str, meaning: str) -> Text:
    return Text.assemble((f"{key:>10}", "key"), f"  {meaning}")


def _help(width: int) -> Iterator[Line]:
    for title, words in read_toml(shipped("content") / "primer.toml").items():
        yield from (ruled(title, width), words, "")
    yield from (ruled("The map", width), legend())
    yield from (_pair(sign, meaning) for sign, meaning in SIGNS.items())
    for title, keys in GROUPS.items():
        yield from ("", ruled(f"Keys: {title.lower()}", width))
        yield from (_pair(key.shown, key.help) for key in keys.values() if key.help)
        if title == "Everywhere":
            yield _pair("1-9 0 A-Z", "Pick a menu line. One that spends something asks twice")
            yield _pair("Mouse", "Click a line, a Zone, a unit's panel or a hint")
