"""The hangar, as a Season opens it."""

from collections.abc import Iterator

from ggg_tui.season.refit import Refit, debt_words
from ggg_tui.ui.hangar.overview import Overview
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.screen import Commands
from ggg_tui.ui.kit.text import Line, text
from ggg_tui.ui.menus.help import SEASONS


class RefitPage(Overview):
    """The first page of a Season's hangar, with only what XP can change."""

    title = "Refit"

    def items(self) -> Iterator[Item]:
        archetypes, enhancements, *rest = self.loadout_links()
        yield from (enhancements, self.pilot_link(), archetypes, *rest)
        yield from self.rule_set_links()
        yield self.enemy_item()


class RefitHangar(Hangar):
    is_base = False
    help_topic = SEASONS

    def __init__(self, bench: Refit) -> None:
        super().__init__(bench, RefitPage)
        self._member = bench.member

    def details(self, width: int) -> Iterator[Line]:
        if owed := debt_words(self._member):
            yield text(owed, "bad")
        yield from super().details(width)

    def unit_commands(self) -> Commands:
        return {"export": super().unit_commands()["export"]}
