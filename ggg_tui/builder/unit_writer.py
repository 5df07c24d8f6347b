"""Writes a draft as a unit file. Of a hand-written one, only what has changed is touched."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from ggg_tui.builder.draft import Draft, Values, named_tables
from ggg_tui.data import files, rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.reading import BOM, MAX_FILE_BYTES, FileError, parse_toml, read_text
from ggg_tui.data.toml_editor import Keys, edited
from ggg_tui.data.unit_file import FORMAT, read_build

_TABLE_ORDER = (
    "pilot",
    "temperament",
    "enhancements",
    "bonus",
    "areas",
    "set",
    "custom",
    "voice",
    "art",
)


class UnitDocument:
    """A unit's file as it was last read or saved: its draft, its text, and its path if any."""

    def __init__(self, draft: Draft, text: str = "", path: Path | None = None) -> None:
        self.draft = draft  # As it was last read or saved.
        self.text = text
        self.path = path

    @classmethod
    def open(cls, content: Content, path: Path) -> UnitDocument:
        text = _read_with_bom(path)
        values = parse_toml(text.removeprefix(BOM), path)
        if is_operation(values):
            raise FileError(path, "an operation, and the hangar builds only units")
        read_build(content, values, path)  # Before normalizing, so errors quote keys as typed.
        return cls(Draft.normalized(content, values), text, path)

    def would_overwrite(self, path: Path) -> bool:
        """Whether `path` holds a file other than this one as it was read."""
        try:
            return os.path.lexists(path) and (
                path != self.path or _read_with_bom(path) != self.text
            )
        except FileError:
            return True

    def save(self, draft: Draft, path: Path, *, agreed: bool = False) -> None:
        """Write the draft. Only with `agreed` does it replace other work or a read-only file."""
        text = self.text_for(draft, path)
        is_own = os.path.lexists(path) and not self.would_overwrite(path)
        if agreed or is_own:
            files.replace(path, text, even_read_only=agreed)
        else:
            files.create(path, text)
        self.draft, self.text, self.path = draft, text, path

    def text_for(self, draft: Draft, path: Path) -> str:
        """The text as it would be saved. `path` is only for messages."""
        old = self.draft.values if self.text else {}
        text = self.text or f"format = {FORMAT}\n"
        # The tables of a new file come in the order of the paper sheet.
        new = dict(sorted(draft.values.items(), key=lambda item: _sort_key(item[0])))
        if "format" in parse_toml(text.removeprefix(BOM), path):
            new.setdefault("format", FORMAT)
        text = edited(text, old, new, dict(_renamed(old, new)))
        if len(text.encode()) > MAX_FILE_BYTES:
            raise FileError(path, f"it would pass the limit of {MAX_FILE_BYTES // 1024} KB")
        written = Draft.normalized(draft.content, parse_toml(text.removeprefix(BOM), path))
        if written.values != Draft.normalized(draft.content, new).values:
            raise FileError(path, "this change cannot be written in the file's own layout")
        return text


def _read_with_bom(path: Path) -> str:
    return read_text(path, encoding="utf-8")


def _sort_key(key: str) -> int:
    last = (*_TABLE_ORDER, *(key for each in rule_sets.every() for key in each.keys))
    return last.index(key) if key in last else -1


def _renamed(old: Values, new: Values) -> Iterator[tuple[Keys, str]]:
    """The new name of each Weapon or set that replaces another, so that it keeps its comments."""
    for table in named_tables():
        before, after = old.get(table, {}), new.get(table, {})
        removed = (name for name in before if name not in after)
        added = (name for name in after if name not in before)
        for was, now in zip(removed, added, strict=False):
            yield (table, was), now
