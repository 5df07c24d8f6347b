"""A unit that is open in the hangar: its undo history, its file, and the enemy to test it on."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Any

from ggg_tui.builder.draft import DEFAULT_NAME, Draft, Slot
from ggg_tui.builder.draft_file import DraftFile, DraftKeeper, drafts_folder
from ggg_tui.builder.draft_store import StoredDraft, read_draft, unfinished_drafts, write_draft
from ggg_tui.builder.recipes import random_build, recipes
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.common.rng import Rng
from ggg_tui.data import files, library
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import check_suffix
from ggg_tui.data.operation import open_field
from ggg_tui.data.pack import UNITS, is_shipped
from ggg_tui.data.paths import typed_path
from ggg_tui.data.rule_sets import installed, used_by
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import Sheet, Tier

SEASON_SOURCE = "season:"  # Begins the `source` of a unit that is being refitted.


class Workbench(DraftKeeper):
    """The hangar's model of one unit. A Season's refit subclasses it, to add its own limits."""

    def __init__(self, content: Content, document: UnitDocument | None = None) -> None:
        self.content = content
        self.document = document or UnitDocument(Draft.blank(content))
        self._history = [self.document.draft]
        self._source = os.path.realpath(self.document.path) if self.document.path else ""
        super().__init__("The hangar's draft", drafts_folder())
        self.enemy, self.enemies, self.tension = library.shipped_units(content)["Bravery"], 1, 3

    @classmethod
    def open(cls, content: Content, name: str) -> Workbench:
        """Open a unit. A shipped one opens as a copy, and a missing file as a new unit."""
        if library.is_path(name) and not os.path.lexists(typed_path(name)):
            check_suffix(typed_path(name))
            return cls(content, UnitDocument(Draft.blank(content), path=typed_path(name)))
        path = library.find_unit_file(content, name)
        bench = cls(content, UnitDocument.open(content, path))
        if is_shipped(content, path):
            bench.document.path = None
        return bench

    @property
    def draft(self) -> Draft:
        return self._history[-1]

    @property
    def sheet(self) -> Sheet:
        """The sheet that the unit would fight with."""
        return self.draft.sheet

    @property
    def unsaved(self) -> bool:
        return self.draft.values != self.document.draft.values

    @property
    def warning(self) -> str | None:
        build = self.draft.build
        return None if build.legal else build.problems[0]

    def owned(self, slot: Slot) -> Any:
        """The value in a slot that cannot be sold, if any."""
        return None

    def why_not(self, changed: Draft) -> str | None:
        return self.why_not_from(self.draft, changed)

    def why_not_from(self, before: Draft, changed: Draft) -> str | None:
        return before.why_not(changed)

    def change(self, changed: Draft) -> None:
        """Apply an edit. It may break the build rules, but it must still read as a unit."""
        if changed.read_error:
            raise InputError(f"Not possible: {changed.read_error}")
        if changed.values != self.draft.values:
            self._history.append(changed)
            self.store_draft()

    def buy(self, changed: Draft) -> None:
        """Apply an edit, unless it breaks a build rule."""
        if reason := self.why_not(changed):
            raise InputError(f"Not possible: {reason}")
        self.change(changed)

    def undo(self) -> None:
        if len(self._history) == 1:
            raise InputError("There is nothing to undo.")
        self._history.pop()
        self.store_draft()

    def save(self, path: Path, *, agreed: bool = False) -> None:
        self.document.save(self.draft, path, agreed=agreed)
        self._source = os.path.realpath(path)
        self.store_draft()

    # Unsaved work.

    @property
    def source(self) -> str:
        """The path that was opened, under which a draft is offered again. "" for a new unit."""
        return self._source

    def _write_draft(self) -> None:
        if self.unsaved:
            write_draft(self._draft_file, self.source, self.document, self.draft)
        else:
            self._draft_file.discard()

    def drafts_to_offer(self) -> list[StoredDraft]:
        """The unfinished drafts of this unit. For a new unit, all but those of a Season."""
        drafts, _ = unfinished_drafts(self.content)
        if self.source:
            return [each for each in drafts if each.source == self.source]
        return [each for each in drafts if not each.source.startswith(SEASON_SOURCE)]

    def recover(self, path: Path) -> None:
        """Continue a stored draft. Undo leads back to the unit as it was saved."""
        file = DraftFile(path)
        stored = file.take_over(partial(read_draft, self.content))
        self._draft_file, self._source, self.document = file, stored.source, stored.document
        drafts, allowance = (stored.document.draft, stored.draft), self.draft.allowance
        self._history = [Draft(self.content, each.values, allowance) for each in drafts]

    # Building.

    def randomize(self, seed: int) -> None:
        """Replace the build with a random one of the same Tier, Arc and XP. The pilot stays."""
        build = self.draft.build
        sheet = build.sheet
        automatic_names = (DEFAULT_NAME, *recipes(self.content)["names"])
        name = sheet.name if self.document.path or sheet.name not in automatic_names else ""
        xp = build.xp if sheet.tier in (Tier.PC, Tier.RIVAL) else 0
        rolled = random_build(self.content, Rng(seed), sheet.tier, sheet.arc, xp, name)
        for key in "format", "pilot", "temperament", "voice", "art":
            rolled = rolled.with_value((key,), self.draft.get((key,)))
        if not name:
            rolled = rolled.with_value(("name",), self._free_name(rolled.sheet.name))
        self.change(rolled)

    def _free_name(self, rolled: str) -> str:
        """The rolled name or, if a unit already has it, the next that none has."""
        index, names = library.unit_index(self.content), recipes(self.content)["names"]
        onward = (*names[names.index(rolled) :], *names)
        return next((name for name in onward if not index.meanings(name)), rolled)

    @property
    def usual_path(self) -> Path:
        stem = files.stem_for(self.draft.sheet.name)
        return self.document.path or library.own_folder(UNITS) / f"{stem}.toml"

    @property
    def allowed_rule_sets(self) -> tuple[str, ...]:
        """The optional rule sets that the unit may be built for."""
        return tuple(installed())

    @property
    def variants(self) -> tuple[str, ...]:
        """The optional rule sets that the unit is tested under."""
        return used_by(self.draft.sheet)

    def test_fight(self) -> Setup:
        if not self.draft.build.legal:
            raise InputError(f"It cannot fight yet: {self.draft.build.problems[0]}")
        field = open_field(self.content, [self.draft.sheet], [self.enemy] * self.enemies)
        return field.with_rule_sets(*self.variants).to_setup()
