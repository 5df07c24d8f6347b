"""Sentences for a GM's edits."""

import re

from ggg_tui.records.narration.attacks import tell_unlanded_attack
from ggg_tui.records.narration.passage import Passage
from ggg_tui.rules import events as ev
from ggg_tui.rules.edits.course import ENDS_THE_BATTLE

_PLACEHOLDER = re.compile(r"(\{unit\}|\{other\})")


def tell_edit(log: Passage, event: ev.Event) -> None:
    if isinstance(event, ev.Edited):
        if event.words == ENDS_THE_BATTLE:  # Otherwise the attack would seem to have found nobody.
            tell_unlanded_attack(log, is_over=False)
        named = {"{unit}": event.unit, "{other}": event.other}
        parts = (log.who(named[p]) if named.get(p) else p for p in _PLACEHOLDER.split(event.words))
        log.line("The GM ", *parts, ".", style="notice")
        log.harm = {}  # What follows is the GM's doing, and not that of the last attack.


def repeats_an_edit(event: ev.Event, before: ev.Event) -> bool:
    """Whether an event adds nothing to the sentence for the edit that caused it."""
    if not isinstance(before, ev.Edited):
        return False
    if isinstance(event, ev.Moved):
        return before.unit == event.unit and before.words.startswith("moves {unit} ")
    return isinstance(event, ev.TerrainChanged) and before.words.startswith("makes the Terrain ")
