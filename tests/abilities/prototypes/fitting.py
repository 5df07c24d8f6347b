"""Fits Prototypes to a test's sheet, as a Season does."""

from attrs import evolve

from ggg_tui.data.entry_copies import as_gear
from tests.content import CONTENT


def fitted(sheet, *names):
    return evolve(sheet, gear=(*sheet.gear, *(as_gear(CONTENT.entries[name]) for name in names)))
