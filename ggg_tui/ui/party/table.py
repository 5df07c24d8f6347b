"""The GM's table: the parties, and the tools for running a game."""

from collections.abc import Iterator

from ggg_tui.common.errors import InputError
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.party.folder import party_index
from ggg_tui.party.party_file import PartyFile, listed_parties
from ggg_tui.ui.editor.menu import ABOUT, EditorMenu
from ggg_tui.ui.hangar.house_rules import HouseRulesSwitch
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Explained, Item
from ggg_tui.ui.kit.question import TextQuestion
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.menus.help import TABLE
from ggg_tui.ui.menus.party_choice import file_item, party_item
from ggg_tui.ui.party.screen import PartyScreen

_NEW = (
    "A party is your players' pilots and Gears, kept from one game night to the next in a file "
    "that you can read and edit.\n\n"
    "Add its members and name their seats. Start a battle from its screen, and award XP in the "
    "debrief. Spend that in the hangar, and the next battle starts from there."
)


class GmTable(Chooser):
    help_topic = TABLE
    heading = "GM's table"
    menu_title = "Parties and tools"

    def on_screen_resume(self) -> None:
        self.menu.items = list(self._lines())

    def _lines(self) -> Iterator[Item]:
        for name, file in listed_parties(self.content).items():
            yield party_item(name, file, self._open)
        ask = self.opens(TextQuestion, "A new party", "Its name.", self._create, "", MAX_NAME)
        yield Item(text("A new party", "strong"), ask, detail=Explained(_NEW))
        yield file_item(self, self._open)
        yield Item("Operation editor", self.opens(EditorMenu), detail=Explained(ABOUT))
        yield from HouseRulesSwitch(self).items()

    def _open(self, file: PartyFile) -> None:
        self.app.push_screen(PartyScreen(file))

    def _create(self, name: str) -> None:
        if party_index(self.content).meanings(name):
            raise InputError("Another party has that name.")
        self.app.call_later(self._open, PartyFile.create(self.content, name))
