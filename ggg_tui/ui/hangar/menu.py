"""The way into the hangar: a new unit, or one to work on."""

from __future__ import annotations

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
from ggg_tui.ui.hangar.screen import Hangar
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text


class HangarMenu(DraftMenu):
    heading = "Hangar"
    menu_title = "Work on"

    def build_items(self) -> Iterator[Item]:
        shelf, drafts = unit_listing(self.content), Workbench(self.content).drafts_to_offer()
        _, unreadable = unfinished_drafts(self.content)
        self.draft_files = [*(each.file for each in drafts), *(Path(e.path) for e in unreadable)]
        yield from (
            draft_item(self.content, each, partial(self._recover, each.file)) for each in drafts
        )
        for error in unreadable:
            yield Item("A draft", str, refusal="cannot be read", detail=Explained(str(error)))
        yield Item(
            text("A new unit", "strong"),
            lambda: self.app.push_screen(Hangar(Workbench(self.content), offers_drafts=False)),
            detail=Explained(self.game.keymap.fill_in(_NEW)),
        )
        yield from (
            broken_item(error, partial(self._open, Path(error.path))) for error in shelf.broken
        )
        for name in sorted(shelf.found, key=lambda name: name in shipped_units(self.content)):
            sheet = shelf.found[name]
            note = text(
                "copy" if name in shipped_units(self.content) else tier_name(sheet.tier), "faint"
            )
            yield Item(
                name,
                partial(self._open, shelf.paths[name]),
                note,
                detail=partial(outline, self.content, sheet),
            )

    def _open(self, path: Path) -> None:
        self.app.push_screen(Hangar(Workbench.open(self.content, str(path))))

    def _recover(self, file: Path) -> None:
        bench = Workbench(self.content)
        bench.recover(file)
        self.app.push_screen(Hangar(bench, offers_drafts=False))


_NEW = "Build a PC, a Grunt, a Rival or a Boss from nothing, or press {roll} inside to roll one."


def broken_item(error: FileError, act: Callable[[], object]) -> Item:
    """A file of the player's that has mistakes, with all of them."""
    name = printable(Path(error.path).name)
    about = Explained("\n".join(map(printable, error.problems)), f"{name} cannot be played:")
    return Item(name, act, text("has mistakes", "notice"), detail=about)
