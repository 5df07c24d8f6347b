"""The hangar, as a Season opens it."""

from __future__ import annotations

from collections.abc import Iterator

from ggg_tui.season.refit import Refit
from ggg_tui.ui.hangar.overview import Overview
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.screen import Commands
from ggg_tui.ui.menus.help import SEASONS


class RefitPage(Overview):
    title = "Refit"

    def items(self) -> Iterator[Item]:
        archetypes, enhancements, *rest = self.fittings()
        yield from (
            enhancements,
            self.pilot(),
            archetypes,
            *rest,
            *self.optional_rules(),
            self.enemy(),
        )


class RefitHangar(Hangar):
    is_base = False
    help_topic = SEASONS

    def __init__(self, bench: Refit) -> None:
        super().__init__(bench, RefitPage)

    def unit_commands(self) -> Commands:
        return {"export": super().unit_commands()["export"]}
