"""The files in a folder of units, operations or the like, each read only as far as its name."""

import os
from contextlib import suppress
from copy import copy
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
        self.is_checked = False  # Whether it is from a pack that has been found sound.
        self.misnamed = path.suffix.lower() != SUFFIX
        self._stem = Path(path.stem).stem if self.misnamed else path.stem
        self.given_name = self._read_name()
        self.name = self.given_name or printable(self._stem)[:MAX_NAME]

    def _read_name(self) -> str:
        if isinstance(self.text, FileError):
            return ""
        # A command uses few of the shipped files, so they are parsed whole only on demand.
        if self.shipped and (name := _name_at_top(self.text, self.path)):
            return name
        if isinstance(self._parsed, FileError):
            return _name_at_top(self.text, self.path)
        return _name_in(self._parsed)

    @cached_property
    def _parsed(self) -> dict[str, Any] | FileError:
        try:
            return parse_toml(self.text, self.path) if isinstance(self.text, str) else self.text
        except FileError as error:
            return error

    def under(self, content: Content, *, is_checked: bool) -> "NamedFile":
        """The same file, to be read with the rules entries of another `Content`."""
        other = copy(self)
        other.content, other.is_checked = content, is_checked
        if content is not self.content:
            vars(other).pop("build", None)
        return other

    @property
    def names(self) -> tuple[str, ...]:
        """The name inside this file, and the file's own without and with its suffix."""
        return self.name, self._stem, self.path.name

    def is_called(self, name: str) -> bool:
        return fold(name) in map(fold, self.names)

    def values(self) -> dict[str, Any]:
        """The parsed file. Raises `FileError` if it cannot be read."""
        if self.misnamed:
            raise wrong_suffix(self.path)
        if isinstance(self._parsed, FileError):
            raise self._parsed.with_traceback(None)
        return self._parsed

    @property
    def error(self) -> FileError | None:
        if self.misnamed:
            return wrong_suffix(self.path)
        return self._parsed if isinstance(self._parsed, FileError) else None

    @cached_property
    def build(self) -> Build:
        return read_build(self.content, self.values(), self.path)

    @property
    def unit(self) -> Sheet:
        """The unit's sheet. Raises `FileError` for mistakes, or for a build against the rules."""
        # A house rule's prices must not take away the game's units, or those of another pack.
        if self.is_checked or (self.shipped and self.content.homebrew.house_rules):
            return self.build.sheet
        return legal_sheet(self.build, self.path)


def wrong_suffix(path: Path) -> FileError:
    stem = path.stem if path.stem.lower().endswith(SUFFIX) else path.stem + SUFFIX
    ending = f"ends in {path.suffix}" if path.suffix else f"does not end in {SUFFIX}"
    return FileError(path, f"its name {ending}; rename it to {stem}")


def _name_in(values: dict[str, Any]) -> str:
    named = {key: value for key, value in values.items() if fold(key) == "name"}
    return Table(named, ["name"], []).name("name") if named else ""


def _name_at_top(text: str, path: Path) -> str:
    """The name in a file, found by parsing a line at a time up to the first heading."""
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
    """Whether a file is meant to be read. macOS leaves a `._` file beside each copy."""
    name = path.name.lower()
    wanted = name.endswith((SUFFIX, SUFFIX + ADDED_SUFFIX)) and not name.startswith("._")
    return wanted and path.is_file()
