"""The menu that leads to the hangar: drafts, a new unit, and the units that exist."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ggg_tui.builder.draft_store import unfinished_drafts
from ggg_tui.builder.workbench import Workbench
from ggg_tui.common.names import printable
from ggg_tui.data.library import shipped_units, unit_listing
from ggg_tui.data.printout import tier_name
from ggg_tui.data.reading import FileError
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.hangar.drafts import DraftMenu, draft_item
from ggg_tui.ui.hangar.house_rules import HouseRulesSwitch
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text


class HangarMenu(DraftMenu):
    heading = "Hangar"
    menu_title = "Work on"

    def build_items(self) -> Iterator[Item]:
        listing, drafts = unit_listing(self.content), Workbench(self.content).drafts_to_offer()
        _, unreadable = unfinished_drafts(self.content)
        self.draft_files = [*(each.file for each in drafts), *(Path(e.path) for e in unreadable)]
        for each in drafts:
            yield draft_item(self.content, each, partial(self._recover, each.file))
        for error in unreadable:
            yield Item("A draft", str, refusal="cannot be read", detail=Explained(str(error)))
        yield Item(
            text("A new unit", "strong"),
            lambda: self.app.push_screen(Hangar(Workbench(self.content), offers_drafts=False)),
            detail=Explained(self.game.keymap.fill_in(_NEW)),
        )
        yield from HouseRulesSwitch(self).items()
        for error in listing.broken:
            yield broken_item(error, partial(self._open, Path(error.path)))
        shipped = shipped_units(self.content)
        for name in sorted(listing.found, key=lambda name: name in shipped):
            sheet = listing.found[name]
            note = text("copy" if name in shipped else tier_name(sheet.tier), "faint")
            detail = partial(outline, self.content, sheet)
            yield Item(name, partial(self._open, listing.paths[name]), note, detail=detail)

    def _open(self, path: Path) -> None:
        self.app.push_screen(Hangar(Workbench.open(self.content, str(path))))

    def _recover(self, file: Path) -> None:
        bench = Workbench(self.content)
        bench.recover(file)
        self.app.push_screen(Hangar(bench, offers_drafts=False))


_NEW = "Build a PC, a Grunt, a Rival or a Boss from nothing, or press {roll} inside to roll one."


def broken_item(error: FileError, act: Callable[[], object]) -> Item:
    """The menu line for a player's file that has mistakes. Its details list them all."""
    name = printable(Path(error.path).name)
    about = Explained("\n".join(map(printable, error.problems)), f"{name} cannot be played:")
    return Item(name, act, text("has mistakes", "notice"), detail=about)
