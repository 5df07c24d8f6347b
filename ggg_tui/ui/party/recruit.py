"""The screen that adds members to a party."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.data.library import shipped_units, unit_listing
from ggg_tui.party.benches import PartyRebuild
from ggg_tui.party.model import Party, why_not_member
from ggg_tui.party.party_file import PartyFile
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.party.base import PartyMenu
from ggg_tui.ui.party.hangar import RebuildHangar

_BUILD = "Open the hangar with the party's Arc and XP. Press {save} there to add the unit."


class Recruit(PartyMenu):
    menu_title = "Add a member"
    verb = "add"

    def __init__(self, file: PartyFile) -> None:
        super().__init__(file)
        self._listing = unit_listing(self.content)

    def lines(self, party: Party) -> Iterator[Item]:
        self.heading = f"{party.name}: {party.when}"
        build = self.opens(lambda: RebuildHangar(PartyRebuild(self.file)))
        about = Explained(self.game.keymap.fill_in(_BUILD))
        yield Item(text("Build a new one", "strong"), build, text("▸", "faint"), detail=about)
        found, shipped = self._listing.found, shipped_units(self.content)
        held = {member.sheet.name for member in party.members}
        for name in sorted(found, key=lambda name: name in shipped):
            if not why_not_member(sheet := found[name]):
                add = partial(self._add, self._listing.paths[name])
                note = text("in the party" if sheet.name in held else "", "good")
                yield Item(name, add, note, detail=partial(outline, self.content, sheet))

    def _add(self, path: Path) -> None:
        draft = UnitDocument.open(self.content, path).draft
        member = self.file.change(lambda party: party.add(draft))
        self.news = f"{member.sheet.name} joins, in the seat {member.player}."
