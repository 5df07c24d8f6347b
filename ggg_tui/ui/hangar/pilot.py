"""The pilot's page."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.sheet import Kind
from ggg_tui.sheets.catalogue import named
from ggg_tui.sheets.reading import MAX_NAME
from ggg_tui.ui.battle.sheets import entry_lines
from ggg_tui.ui.hangar.pages import HangarPage
from ggg_tui.ui.menu import Item


class PilotPage(HangarPage):
    title = "Pilot"

    def items(self) -> Iterator[Item]:
        pilot = self.draft.sheet.pilot
        nature = pilot.nature if pilot else ""
        yield self.words("Name", ("pilot", "name"), MAX_NAME)
        yield self.choice(
            "Nature", ("pilot", "nature"), nature, named(Kind.NATURE), partial(entry_lines, nature)
        )
