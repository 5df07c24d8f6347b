"""Gear that holds its own numbers, and a pack's copy of an entry under a new name."""

from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Gear


def as_gear(entry: Entry) -> Gear:
    """Public gear that holds the entry's numbers, so that a save outlives a change to them."""
    numbers = tuple((name, entry.number(name)) for name in entry.numbers)
    return Gear(entry.name, entry.kind, public=True, numbers=numbers)
