"""The menu of units that an operation can name."""

from collections.abc import Callable
from functools import partial

from ggg_tui.builder.editor.layout import ALLY, ENEMY
from ggg_tui.data import library
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import pack_in_folder
from ggg_tui.data.printout import tier_name
from ggg_tui.data.reading import FileError
from ggg_tui.play import threat
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.editor.pages import EditorState
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import text

SQUAD = "squad"
MOST_RECENT = 3
_HEADINGS = {ENEMY: "Choose an enemy", ALLY: "Choose an ally", SQUAD: "Choose one of the squad"}
_ORDERS = {
    ENEMY: (Tier.GRUNT, Tier.RIVAL, Tier.BOSS, Tier.PC),
    ALLY: (Tier.GRUNT, Tier.PC, Tier.RIVAL, Tier.BOSS),
    SQUAD: (Tier.PC, Tier.RIVAL, Tier.GRUNT, Tier.BOSS),
}


class UnitChoice(Chooser):
    """Lists the latest choices, the player's own units, and then the game's, each by Tier."""

    menu_title = "Units, and their threat"

    def __init__(self, state: EditorState, role: str, accept: Callable[[str], object]) -> None:
        """`accept` is given what the file must write to mean the unit."""
        super().__init__()
        self.heading, self._state, self._accept = _HEADINGS[role], state, accept
        self._role = role
        pack = pack_in_folder(self.content, state.session.document.path.parent)
        index = pack.units if pack else library.unit_index(self.content)
        recent = [] if role == SQUAD else state.recent_units
        units = {file: sheet for file in index.files if (sheet := _sheet(file))}

        def order(file: NamedFile) -> tuple[object, ...]:
            latest = recent.index(file.name) if file.name in recent else MOST_RECENT
            is_extra = file.path.parent.name == "extras"
            tier = _ORDERS[role].index(units[file].tier)
            return latest, file.shipped, tier, is_extra != (role == ALLY), file.name

        for file in sorted(units, key=order):
            sheet, choose = units[file], partial(self._choose, file)
            rating = threat.measured_rating(self.content, sheet)
            note = text(f"{tier_name(sheet.tier)} {f'{rating:.1f}' if rating else '':>4}", "faint")
            detail = partial(outline, self.content, sheet)
            self.menu.items.append(Item(index.listed_name(file), choose, note, detail=detail))

    def _choose(self, file: NamedFile) -> None:
        state, name = self._state, self._state.session.document.name_for(file)
        if self._role != SQUAD:
            latest = dict.fromkeys([file.name, *state.recent_units])
            state.recent_units = list(latest)[:MOST_RECENT]
        self.close_and(lambda _: self._accept(name))


def _sheet(file: NamedFile) -> Sheet | None:
    try:
        return file.unit
    except FileError:
        return None
