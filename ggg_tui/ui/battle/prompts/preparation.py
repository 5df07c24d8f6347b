"""Before the first Round: launching pieces, choosing forms and Combining."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.windows import Reaction
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.battle.prompts.options import option_items
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.text import Line, ruled, text


class Preparation(Prompt):
    def __init__(self, host: PromptHost, battle: Battle, reaction: Reaction) -> None:
        units = dict.fromkeys(option.unit.id for option in reaction.options)
        super().__init__(host, battle, reaction.unit, Menu("Before Round 1", []))
        begin = Item(text("Begin", "strong"), partial(host.answer, PASS), detail=_advice)
        begin.answers = (PASS,)
        self.menu.items.append(begin)
        for unit in units:
            for item in option_items(self, [o for o in reaction.options if o.unit.id == unit]):
                item.label = Text.assemble((unit, battle[unit].side), " ", item.label)
                self.menu.items.append(item)


def _advice(width: int) -> Iterator[Line]:
    yield ruled("Last preparations", width)
    yield "What is listed here costs nothing now. Enter begins the battle as you stand."
