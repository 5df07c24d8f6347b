"""Writes a draft as a unit file. Of a hand-written one, only what has changed is touched."""

from __future__ import annotations

from collections.abc import MutableMapping, MutableSequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit

from ggg_tui import files
from ggg_tui.names import fold
from ggg_tui.sheets.draft import Draft, Values
from ggg_tui.sheets.reading import parse_toml, read_text
from ggg_tui.sheets.unit_file import FORMAT, read_build


class UnitDocument:
    """The text that a draft came from, and where it is kept, if anywhere yet."""

    def __init__(self, draft: Draft, text: str = "", path: Path | None = None) -> None:
        self.draft = draft  # As it was last read or saved.
        self.text = text
        self.path = path

    @classmethod
    def open(cls, path: Path) -> UnitDocument:
        text = read_text(path)
        values = parse_toml(text, path)
        read_build(values, path)  # So that its mistakes are told in the file's own spelling.
        return cls(Draft.tidied(values), text, path)

    def would_lose_something_at(self, path: Path) -> bool:
        """Whether a file is there that is not this one as it was read."""
        return path.exists() and (
            path != self.path or path.read_bytes().decode("utf-8-sig", "replace") != self.text
        )

    def save(self, draft: Draft, path: Path) -> None:
        document = tomlkit.parse(self.text.replace("\r\n", "\n") or f"format = {FORMAT}\n")
        _merge(document, draft.values, self.draft.values if self.text else {})
        text = tomlkit.dumps(document)
        text = text.replace("\n", "\r\n") if "\r\n" in self.text else text
        files.replace(path, text)
        self.draft, self.text, self.path = draft, text, path


def _merge(table: MutableMapping[str, Any], new: Values, old: Values) -> None:
    spelled = {fold(key): key for key in table}
    for key in old.keys() - new.keys():
        del table[spelled.pop(fold(key))]
    for key, value in sorted(new.items(), key=lambda item: isinstance(item[1], dict)):
        theirs = spelled.get(fold(key), key)
        held = table.get(theirs)
        if key in old and value == old[key]:
            continue
        if isinstance(value, dict) and isinstance(held, MutableMapping):
            _merge(held, value, old.get(key, {}))
        elif isinstance(value, list) and isinstance(held, MutableSequence):
            _merge_list(held, value)
        else:
            table[theirs] = value


def _merge_list(held: MutableSequence[Any], new: list[Any]) -> None:
    changes = SequenceMatcher(a=list(held), b=new, autojunk=False).get_opcodes()
    for change, start, end, first, last in reversed(changes):
        if change != "equal":
            for place in reversed(range(start, end)):
                del held[place]
            for value in reversed(new[first:last]):
                held.insert(start, value)
