"""The log beside the menu, and the whole log as a page."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.text import Text

from ggg_tui.records.narration import Narrator, Speech
from ggg_tui.records.voices import Voices
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event, TurnBegan
from ggg_tui.ui.kit.page import Page
from ggg_tui.ui.kit.text import clickable, fit, joined, ruled, wrapped


def recent(
    events: Sequence[Event], battle: Battle, width: int, height: int, voices: Voices
) -> Iterator[Text]:
    """The end of the log. Only that is narrated, so Round 30 draws as fast as Round 1."""
    if height < 2:
        return
    narrator = Narrator(battle.setup, battle.state, brief=True)
    speech = voices.speech(events, battle.state)
    rows: list[Text] = []
    for line in islice(_latest_first(narrator, events, speech), height):
        whole = list(wrapped([line], width, hang=2))
        if len(rows) + len(whole) >= height:
            break  # Half a sentence would be no use.
        rows[:0] = whole
    for row in ruled("Log", width), *rows:
        yield clickable(row, command="log")


def summary(lines: Sequence[Text], width: int, height: int, key: str) -> list[Text]:
    """What befell a seat's units, under a heading that names the `key` of the whole log."""
    rows = list(wrapped(lines, width, hang=2))
    if len(rows) >= height:
        rows[height - 2 :] = [fit(joined(rows[height - 2 :]), width)]
    hint = Text.assemble((key, "key"), (" log", "faint"))
    heading = joined((ruled("Since your last Turn", width - hint.cell_len - 1), hint))
    return [clickable(row, command="log") for row in (heading, *rows)]


def _latest_first(narrator: Narrator, events: Sequence[Event], speech: Speech) -> Iterator[Text]:
    """The log's lines backwards, a Turn at a time, since no sentence spans two Turns."""
    stop = len(events)
    for start in reversed(range(stop)):
        if start == 0 or isinstance(events[start], TurnBegan):
            yield from reversed(list(narrator.tell(events, speech, start, stop)))
            stop = start


def whole_log(events: Sequence[Event], battle: Battle, voices: Voices) -> Page:
    speech = voices.speech(events, battle.state)
    lines = list(Narrator(battle.setup, battle.state).tell(events, speech))
    return Page("Log", lambda _: lines, from_the_end=True)
