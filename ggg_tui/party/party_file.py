"""A party on disk. Each change is made to the file as it is at that moment, so none is lost."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ggg_tui.builder.draft import Values
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import SUFFIX, wrong_suffix
from ggg_tui.data.reading import BOM, MAX_FILE_BYTES, FileError, parse_toml, read_text
from ggg_tui.data.toml_editor import edited
from ggg_tui.party.folder import find_party, parties_folder, party_index
from ggg_tui.party.house_rules import other_house_rules
from ggg_tui.party.model import Party
from ggg_tui.party.party_format import FORMAT, inline_tables, party_values, read_party

LOCK_SECONDS = 2  # How long to wait for another copy of the game.
T = TypeVar("T")


class PartyFile:
    """The file of one party. It holds nothing that is not on disk."""

    def __init__(self, content: Content, path: Path) -> None:
        self.content, self.path = content, path
        self._last: tuple[str, Party | FileError] | None = None

    @classmethod
    def find(cls, content: Content, name: str) -> PartyFile:
        """The file that a party's name or path means. It may have mistakes."""
        return cls(content, find_party(content, name))

    @classmethod
    def create(cls, content: Content, name: str) -> PartyFile:
        """Write a new party with no members, in the data folder."""
        path = parties_folder() / f"{files.stem_for(name)}{SUFFIX}"
        text = edited(f"format = {FORMAT}\n", {}, party_values(Party(content, name), {}), {})
        read_party(content, parse_toml(text, path), path)
        return cls(content, files.create_numbered(path, text))

    def text(self) -> str:
        if self.path.suffix.lower() != SUFFIX:
            raise wrong_suffix(self.path)
        return read_text(self.path, encoding="utf-8")

    def read(self) -> Party:
        """The party as the file now has it, to look at only. Raises `FileError`."""
        text = self.text()
        if self._last is None or self._last[0] != text:
            try:
                self._last = text, self._party_in(text)
            except FileError as error:
                self._last = text, error
        if isinstance(found := self._last[1], FileError):
            raise found.with_traceback(None)
        return found

    def copy(self) -> Party:
        """The party as the file now has it, to try a change on."""
        return self._party_in(self.text())

    def text_with_sheets(self) -> str:
        """The file's text with every member's sheet in it, so that it needs no unit file."""
        text = self.text()
        typed = parse_toml(text.removeprefix(BOM), self.path)
        party = self._party_in(text)
        values = party_values(party, typed)
        return edited(text, values, values, {}, inline_tables(party, typed))

    def _party_in(self, text: str) -> Party:
        return self._party_of(parse_toml(text.removeprefix(BOM), self.path))

    def _party_of(self, values: Values) -> Party:
        try:
            return read_party(self.content, values, self.path)
        except FileError as error:
            cause = other_house_rules(self.content, values, self.path)
            raise FileError(self.path, *cause, *error.problems) from error

    def change(self, act: Callable[[Party], T]) -> T:
        """Read the party afresh, let `act` change it, and write it. Returns what `act` does.

        If anything raises `InputError`, the file is as it was.
        """
        with self._locked():
            text = self.text()
            typed = parse_toml(text.removeprefix(BOM), self.path)
            party = self._party_of(typed)
            old = party_values(party, typed)
            result = act(party)
            if (new := party_values(party, typed)) != old:
                changed = edited(text, old, new, {}, inline_tables(party, typed))
                self._write(text, changed, party)
        return result

    def _write(self, old_text: str, text: str, party: Party) -> None:
        if len(text.encode()) > MAX_FILE_BYTES:
            raise FileError(self.path, f"it would pass the limit of {MAX_FILE_BYTES // 1024} KB")
        written = self._party_in(text)
        if party_values(written, {}) != party_values(party, {}):
            raise FileError(self.path, "this change cannot be written in the file's own layout")
        if self.text() != old_text:  # An editor takes no lock.
            raise files.WriteError(self.path, "something else has just changed it; try again")
        files.replace(self.path, text)
        self._last = text, written

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep other copies of the game from writing any party."""
        from filelock import FileLock, Timeout

        with files.as_write_error(self.path):
            try:
                with FileLock(parties_folder() / ".lock", timeout=LOCK_SECONDS):
                    yield
            except Timeout as error:
                raise files.WriteError(self.path, "another copy of the game is writing") from error


def listed_parties(content: Content) -> dict[str, PartyFile]:
    """The parties in the data folder, each by a name that means only it."""
    index = party_index(content)
    return {index.unique_name(file): PartyFile(content, file.path) for file in index.files}
