"""A unit on the hangar's bench: its drafts so far, its file, and the enemy it is tried against."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ggg_tui import files
from ggg_tui.errors import InputError
from ggg_tui.luck import Luck
from ggg_tui.play.what_if import WhatIf
from ggg_tui.rules.attack import ATTACK, SUPPRESS
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import RESERVE, Sheet, Tier
from ggg_tui.sheets import library
from ggg_tui.sheets.draft import Draft
from ggg_tui.sheets.operation import open_field
from ggg_tui.sheets.places import shipped, typed_path
from ggg_tui.sheets.recipes import sensible_build
from ggg_tui.sheets.unit_writer import UnitDocument

RANGES = range(11)


class Workbench:
    def __init__(self, document: UnitDocument | None = None) -> None:
        self.document = document or UnitDocument(Draft.blank())
        self._history = [self.document.draft]
        self.enemy, self.enemies, self.tension = library.shipped_units()["Bravery"], 1, 3

    @classmethod
    def open(cls, name: str) -> Workbench:
        """A shipped unit opens as a copy, and a file that is not there as a new unit."""
        if library.is_path(name) and not typed_path(name).exists():
            return cls(UnitDocument(Draft.blank(), path=typed_path(name)))
        document = UnitDocument.open(library.find_file(name))
        assert document.path
        if document.path.resolve().is_relative_to(shipped("content")):
            document.path = None
        return cls(document)

    @property
    def draft(self) -> Draft:
        return self._history[-1]

    @property
    def unsaved(self) -> bool:
        return self.draft.values != self.document.draft.values

    def why_not(self, changed: Draft) -> str | None:
        return self.why_not_from(self.draft, changed)

    def why_not_from(self, before: Draft, changed: Draft) -> str | None:
        return before.why_not(changed)

    def change(self, changed: Draft) -> None:
        """It may break the build rules, which are then shown. It must still be a unit."""
        if changed.unreadable:
            raise InputError(f"Not possible: {changed.unreadable}")
        if changed.values != self.draft.values:
            self._history.append(changed)

    def buy(self, changed: Draft) -> None:
        if reason := self.why_not(changed):
            raise InputError(f"Not possible: {reason}")
        self.change(changed)

    def sell(self, changed: Draft) -> None:
        self.change(changed)

    def undo(self) -> None:
        if len(self._history) == 1:
            raise InputError("There is nothing to undo.")
        self._history.pop()

    def roll(self, seed: int) -> None:
        """A new build of the same Tier and point in a Season. A unit with a file keeps its name."""
        build = self.draft.build
        sheet, name = build.sheet, build.sheet.name * bool(self.document.path)
        xp = build.xp * (sheet.tier in (Tier.PC, Tier.RIVAL))
        rolled = sensible_build(Luck(seed), sheet.tier, sheet.arc, xp, name)
        self.change(rolled.with_value(("pilot",), self.draft.get(("pilot",))))

    @property
    def usual_path(self) -> Path:
        stem = files.stem_for(self.draft.sheet.name)
        return self.document.path or library.own_folder(library.UNITS) / f"{stem}.toml"

    def test_fight(self) -> Setup:
        if not self.draft.build.legal:
            raise InputError(f"It cannot fight yet: {self.draft.build.problems[0]}")
        return open_field([self.draft.sheet], [self.enemy] * self.enemies).muster()


class OddsRow(NamedTuple):
    weapon: str
    aimed: bool
    by_range: tuple[Forecast | None, ...]


@lru_cache(maxsize=16)
def odds_table(sheet: Sheet, enemy: Sheet, tension: int) -> list[OddsRow]:
    """The unit's own Weapons first, and Slam last."""
    carried = (g for g in sheet.gear if g.weapon and not g.lock.startswith(RESERVE))
    names = dict.fromkeys(gear.name for gear in sorted(carried, key=lambda gear: gear.public))
    return [next(_rows(sheet, enemy, tension, name)) for name in names]


def _rows(sheet: Sheet, enemy: Sheet, tension: int, weapon: str) -> Iterator[OddsRow]:
    def forecast(distance: int, action: str, aimed: bool) -> Forecast | None:
        try:
            return WhatIf(sheet, enemy, weapon, distance, tension, action, aimed=aimed).forecast()
        except IllegalAnswerError:
            return None

    for action, aimed in (ATTACK, False), (ATTACK, True), (SUPPRESS, False):
        if any(found := tuple(forecast(distance, action, aimed) for distance in RANGES)):
            yield OddsRow(weapon, aimed, found)
    yield OddsRow(weapon, False, (None,) * len(RANGES))
