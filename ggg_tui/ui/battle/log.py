"""The log beside the menu, and the whole log as a page."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ggg_tui.records.narration import Narrator
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.text import clickable, ruled, wrapped


def recent(events: Sequence[Event], battle: Battle, width: int, height: int) -> Iterator[Text]:
    """The end of the log. Only that is narrated, so Round 30 draws as fast as Round 1."""
    if height < 2:
        return
    narration = Narrator(battle.setup, battle.state, brief=True).tell(events[-4 * height :])
    lines = list(wrapped(narration, width, hang=2))
    for line in ruled("Log", width), *lines[1 - height :]:
        yield clickable(line, command="log")


def whole_log(events: Sequence[Event], battle: Battle) -> Page:
    lines = list(Narrator(battle.setup, battle.state).tell(events))
    return Page("Log", lambda _: lines, from_the_end=True)
