"""Fits Prototypes to a test's sheet, as a Season does."""

from random import Random

from attrs import evolve

from ggg_tui.data.entry_copies import as_gear
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Kind
from tests.content import CONTENT


def fitted(sheet, *names):
    return evolve(sheet, gear=(*sheet.gear, *(as_gear(CONTENT.entries[name]) for name in names)))


def with_prototypes(setup, seed, count=10):
    """The setup with random Prototypes for its squad. On odd seeds they are renamed copies."""
    gear = [as_gear(each) for each in CONTENT.of_kind(Kind.PROTOTYPE).values()]
    gear = Random(seed).sample(gear, min(count, len(gear)))
    if seed % 2:
        gear = [evolve(each, name=f"New {each.name}", copy_of=each.name) for each in gear]
    starters = (
        evolve(each, sheet=evolve(each.sheet, gear=(*each.sheet.gear, *gear)))
        if each.side is Side.SQUAD and each.sheet.pilot
        else each
        for each in setup.starters
    )
    return evolve(setup, starters=tuple(starters))
