"""The files in a folder of units, operations or the like, each read only as far as its name."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ggg_tui.common.names import fold, printable
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import MAX_LIST, MAX_NAME, FileError, Table, parse_toml, read_text
from ggg_tui.data.unit_file import Build, legal_sheet, read_build
from ggg_tui.rules.sheet import Sheet

SUFFIX = ".toml"
ADDED_SUFFIX = ".txt"  # Notepad and TextEdit add it, and the desktop hides it.


class NamedFile:
    """A file's values and the name that it gives, or the reason why it cannot be read."""

    def __init__(
        self,
        content: Content,
        path: Path,
        text: str | FileError,
        *,
        shipped: bool = False,
        pack: str = "",
    ) -> None:
        self.content = content
        self.pack = printable(pack)[:MAX_NAME]  # The name of its pack's folder, if it has one.
        self.path, self.text, self.shipped = path, text, shipped
        self.misnamed = path.suffix.lower() != SUFFIX
        self.error = text if isinstance(text, FileError) else None
        self._values: dict[str, Any] = {}
        name = ""
        if isinstance(text, str):
            try:
                self._values = parse_toml(text, path)
                name = _name_in(self._values)
            except FileError as error:
                self.error, name = error, _name_before_a_mistake(text, path)
        if self.misnamed:
            self.error = wrong_suffix(path)
        self._stem = Path(path.stem).stem if self.misnamed else path.stem
        self.has_name = bool(name)
        self.name = name or printable(self._stem)[:MAX_NAME]

    def answers_to(self, name: str) -> bool:
        """Whether a name that is nothing else's is this file's own."""
        return fold(name) in (fold(self._stem), fold(self.name), fold(self.path.name))

    def values(self) -> dict[str, Any]:
        if self.error:
            raise self.error.with_traceback(None)
        return self._values

    @cached_property
    def build(self) -> Build:
        return read_build(self.content, self.values(), self.path)

    @property
    def unit(self) -> Sheet:
        """Its sheet. Raises `FileError` if it has mistakes, or breaks the build rules."""
        return legal_sheet(self.build, self.path)


def wrong_suffix(path: Path) -> FileError:
    stem = path.stem if path.stem.lower().endswith(SUFFIX) else path.stem + SUFFIX
    ending = f"ends in {path.suffix}" if path.suffix else f"does not end in {SUFFIX}"
    return FileError(path, f"its name {ending}; rename it to {stem}")


def _name_in(values: dict[str, Any]) -> str:
    named = {key: value for key, value in values.items() if fold(key) == "name"}
    return Table(named, ["name"], []).name("name")


def _name_before_a_mistake(text: str, path: Path) -> str:
    """The name in a file that is not valid as a whole, if its own line is."""
    for line in text.splitlines()[:MAX_LIST]:
        with suppress(FileError):
            values = parse_toml(line, path)
            if name := _name_in(values):
                return name
            if any(value in ({}, [{}]) for value in values.values()):
                break  # A heading. Any name after it is something else's.
    return ""


def files_in(
    content: Content, folder: Path, *, shipped: bool = False, pack: str = ""
) -> list[NamedFile]:
    """The files in a folder as it is now. Only those whose text has changed are parsed again."""
    known, files = _last_read(content, folder, shipped, pack), []
    for path in sorted(path for path in folder.glob("*.*") if _is_content(path)):
        try:
            text: str | FileError = read_text(path)
        except FileError as error:
            text = error
        if path not in known or str(known[path].text) != str(text):
            known[path] = NamedFile(content, path, text, shipped=shipped, pack=pack)
        files.append(known[path])
    return files


@per_content
def _last_read(content: Content, folder: Path, shipped: bool, pack: str) -> dict[Path, NamedFile]:
    return {}


def check_suffix(path: Path) -> None:
    """Refuse a path that is missing only because an editor has added to the file's name."""
    misnamed = Path(f"{path}{ADDED_SUFFIX}")
    if not os.path.lexists(path) and os.path.lexists(misnamed):
        raise wrong_suffix(misnamed)


def _is_content(path: Path) -> bool:
    """Whether it is meant to be read. macOS leaves a `._` file beside each copy."""
    name = path.name.lower()
    wanted = name.endswith((SUFFIX, SUFFIX + ADDED_SUFFIX)) and not name.startswith("._")
    return wanted and path.is_file()
