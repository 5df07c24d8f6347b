"""An operation's file as it is edited. Only what has changed is touched, and comments stay."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.common.caches import local_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.operation import Operation
from ggg_tui.data.operation_file import ENEMY_KEYS, KEYS, read_operation
from ggg_tui.data.pack import pack_in_folder
from ggg_tui.data.paths import typed_path
from ggg_tui.data.reading import BOM, MAX_FILE_BYTES, FileError, parse_toml, read_text
from ggg_tui.data.toml_tables import NEW, Place, text_with, value_with

Values = dict[str, Any]
_SPELLINGS = {fold(key): key for key in (*KEYS, *ENEMY_KEYS)}


class Edit(NamedTuple):
    """A new value for one place in the file. With no value, what is there is removed.

    A place is a key such as `("time_limit",)`, a table such as `("enemy", 0)`, or a table's key
    such as `("enemy", 0, "zone")`. `("enemy", NEW)` adds a table.
    """

    place: Place
    value: Any = None


class OperationDocument:
    """The text of an operation, and the path from which its units are found. It never changes."""

    def __init__(self, content: Content, text: str, path: Path) -> None:
        self.content, self.text, self.path = content, text, path
        # With the manual's spelling of each key, and a list for each kind of table.
        self.values = _normalized(parse_toml(text.removeprefix(BOM), path))

    def __reduce__(self) -> tuple[Any, ...]:
        return OperationDocument, (self.content, self.text, self.path)

    @classmethod
    def open(cls, content: Content, name: str) -> OperationDocument:
        """The operation that a name or a path means. It may have mistakes, if it is valid TOML."""
        path = library.find_operation_file(content, name)
        return cls(content, read_text(path, encoding="utf-8"), path)

    @cached_property
    def unit_file(self) -> Callable[[str], NamedFile]:
        """A function that finds the file which a unit's name or path means in this operation."""
        folder = self.path.parent
        find = library.unit_finder(self.content, folder)

        def found(name: str) -> NamedFile:
            if library.is_path(name) and not folder.is_dir():  # `..` leads out of no such folder.
                name = os.path.realpath(folder / typed_path(name))
            return find(name)

        return local_cache(found)

    def operation(self, *edits: Edit) -> Operation:
        """The operation as it would be after these edits. Raises `FileError` for its mistakes."""
        values = self._values_after(edits)
        return read_operation(self.content, values, self.path, lambda n: self.unit_file(n).unit)

    def edited(self, *edits: Edit) -> OperationDocument:
        """The document after these edits, whose places all count tables as they are now."""
        text = self.text
        for edit in _in_order(edits):
            text = text_with(text, *edit)
        changed = self.with_text(text)
        if changed.values != self._values_after(edits):
            raise FileError(self.path, "this change cannot be written in the file's own layout")
        return changed

    def with_comment(self, lines: Iterable[str]) -> OperationDocument:
        """The document with a comment above all else."""
        end = "\r\n" if "\r\n" in self.text else "\n"
        bom = BOM if self.text.startswith(BOM) else ""
        comment = "".join(f"# {line}{end}" for line in lines)
        return self.with_text(bom + comment + end + self.text.removeprefix(BOM))

    def moved_to(self, path: Path) -> OperationDocument:
        """The document as it must be written at `path`, to find the same units from there."""
        moved = OperationDocument(self.content, self.text, path)
        edits = []
        for place, name in unit_names(self.values):
            try:
                unit = self.unit_file(name)
            except InputError:
                continue  # It is a mistake already, and stays as it was typed.
            if (new := moved.name_for(unit, name)) != name:
                edits.append(Edit(place, new))
        return moved.edited(*edits)

    def name_for(self, unit: NamedFile, preferred: str = "") -> str:
        """What this file must write to mean that unit: a name if one will do, and else a path."""
        real = os.path.realpath(unit.path)
        index = library.unit_index(self.content)
        names = [preferred or unit.name]
        names += (index.unique_name(file) for file in index.files if file.path == unit.path)
        for name in names:
            with suppress(InputError):
                if os.path.realpath(self.unit_file(name).path) == real:
                    return name
        if pack := pack_in_folder(self.content, self.path.parent):
            raise FileError(self.path, f"the pack {pack.name} has no unit {unit.name} to name")
        with suppress(ValueError):  # On Windows, another drive has no relative path.
            real = os.path.relpath(real, os.path.realpath(self.path.parent))
        return Path(real).as_posix()

    def _values_after(self, edits: Iterable[Edit]) -> Values:
        values = self.values
        for edit in _in_order(edits):
            values = value_with(values, *edit)
        return _normalized(values)

    def with_text(self, text: str) -> OperationDocument:
        """The document with another text. Raises `FileError` if that is not valid TOML."""
        if len(text.encode()) > MAX_FILE_BYTES:
            raise FileError(self.path, f"it would pass the limit of {MAX_FILE_BYTES // 1024} KB")
        return OperationDocument(self.content, text, self.path)


def _in_order(edits: Iterable[Edit]) -> list[Edit]:
    """The edits with removals of tables last, from the end, so that no index goes out of date."""

    def order(edit: Edit) -> tuple[int, ...]:
        index = edit.place[-1]
        is_removal = isinstance(index, int) and index != NEW and edit.value is None
        return (1, -len(edit.place), -int(index)) if is_removal else (0,)

    return sorted(edits, key=order)


def _normalized(values: Values) -> Values:
    spelt = _respelt(values).items()
    return {key: [each] if isinstance(each, dict) else each for key, each in spelt}


def _respelt(value: Any) -> Any:
    if isinstance(value, dict):
        kept = ((key, each) for key, each in value.items() if each != [])
        return {_SPELLINGS.get(fold(key), key.lower()): _respelt(each) for key, each in kept}
    return list(map(_respelt, value)) if isinstance(value, list) else value


def strings_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every string in some values, at any depth, after its place."""
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(each, (*place, key))


def unit_names(values: Values) -> Iterator[tuple[Place, str]]:
    """The names and paths of unit files, each after its place."""
    for place, name in strings_in(values):
        if place[0] == "squad" or place[-1] == "unit":
            yield place, " ".join(name.split())
