"""The hangar, as a Season opens it."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from ggg_tui.common.caches import local_cache
from ggg_tui.season.loot.fitting import description
from ggg_tui.season.refit import Refit, debt_words
from ggg_tui.ui.hangar.overview import Overview
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.screen import Commands
from ggg_tui.ui.kit.text import Line, ruled, text
from ggg_tui.ui.menus.help import SEASONS
from ggg_tui.ui.season.holdings import BOSS, DEBTS, holdings_panel

LEAST_HELD_ROWS = 8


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
        self._run, self._member = bench.run, bench.member
        self._held = local_cache(self._held_lines)  # The hangar cannot change them.

    def _held_lines(self, width: int, height: int) -> list[Text]:
        return list(holdings_panel(self._run, width, height, [BOSS, DEBTS]))

    def menu_panel(self, width: int, height: int) -> Iterable[Line]:
        """The menu and, in any rows that it leaves, what the squad holds."""
        lines = list(super().menu_panel(width, height))
        if (spare := height - len(lines) - 1) < LEAST_HELD_ROWS:
            return lines
        return [*lines, "", *self._held(width, spare)[:spare]]

    def details(self, width: int) -> Iterator[Line]:
        if owed := debt_words(self._member):
            yield text(owed, "bad")
        yield from super().details(width)
        if self.wide and len(self.pages) == 1:
            yield from ("", ruled("Fitted parts", width), *self._parts())

    def _parts(self) -> Iterator[Line]:
        for part in self._member.parts:
            about = " ".join(line.words for line in description(self._run, part))
            yield Text.assemble(
                (part.label, "good"), (f" ({part.gear.area.title()}) ", "faint"), about
            )
        if not self._member.parts:
            yield text("None. Each Area takes one from the hold, for no UP.", "faint")

    def unit_commands(self) -> Commands:
        return {"export": super().unit_commands()["export"]}
