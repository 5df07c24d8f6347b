"""The screen on which the GM fires a surprise by hand. It is secret."""

from collections.abc import Callable, Iterator
from functools import partial

from ggg_tui.data.surprise_text import gm_notes
from ggg_tui.play.match import Match
from ggg_tui.rules.edits.base import Edit
from ggg_tui.rules.edits.field import FireSurprise
from ggg_tui.ui.battle.edits.base import WAITS, explained
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item
from ggg_tui.ui.kit.text import text


class SurpriseList(Chooser):
    heading = "Set off a surprise"
    menu_title = "Still to come"
    verb = "set it off"

    def __init__(self, match: Match, give: Callable[[Edit], None]) -> None:
        super().__init__()
        self.menu.items = list(self._pending(match, give))
        self.menu.footer = "" if self.menu.items else "Nothing is hidden."

    def _pending(self, match: Match, give: Callable[[Edit], None]) -> Iterator[Item]:
        for note in gm_notes(match.battle.setup):
            if not note.has_fired:
                edit = FireSurprise(note.place)
                refusal = edit.why_not(match.battle)
                waits = not refusal and match.referee.must_wait(edit)
                lines = [text(WAITS, "notice")] * waits + [*map(text, note.effects)]
                fire = partial(self.close_and, partial(lambda edit, _: give(edit), edit))
                detail = explained(note.cause, *lines, refusal=refusal)
                yield Item(note.title or note.effects[0], fire, "", refusal, detail=detail)
