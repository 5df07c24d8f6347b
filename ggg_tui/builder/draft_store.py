"""Unsaved hangar work, kept on disk after every change so that it outlives the game.

Each workbench writes a file of its own and holds a lock on it, which the system drops when the
process ends. A draft that is not locked has been left behind, and is offered again.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import asdict, frozen
from cattrs import BaseValidationError, structure

from ggg_tui.builder.draft import Draft
from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.paths import home
from ggg_tui.data.reading import BOM, MAX_FILE_BYTES, FileError, parse_toml, read_text
from ggg_tui.data.unit_file import read_build

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT, VERSION = "ggg-draft", 1
MAX_BYTES = 16 * MAX_FILE_BYTES  # It holds a unit three times, with escapes.
_ERRORS = BaseValidationError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError


@frozen
class _Fields:
    """A draft's file, after its format and version."""

    written: str
    source: str
    path: str
    text: str
    saved: dict[str, Any]
    unit: dict[str, Any]


class StoredDraft(NamedTuple):
    """A draft as it was read from disk."""

    file: Path
    written: datetime
    source: str  # What was opened: see `Workbench.source`.
    document: UnitDocument  # As it was last read or saved.
    draft: Draft


def drafts_folder() -> Path:
    return home() / "drafts"


class DraftFile:
    """The file in which one workbench keeps its draft."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or drafts_folder() / f"{os.urandom(6).hex()}.json"
        self._lock: BaseFileLock | None = None

    def claim(self) -> None:
        """Take the lock. Raises `InputError` if another workbench has it."""
        from filelock import FileLock, Timeout

        if self._lock:
            return
        lock = FileLock(self.path.with_suffix(".lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout as error:
            raise InputError("That draft is open in another copy of the game.") from error
        except OSError as error:
            raise FileError(self.path.parent, error.strerror or "cannot be written") from error
        self._lock = lock

    def release(self) -> None:
        """Give up the lock, and leave the draft on disk for next time."""
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self, source: str, document: UnitDocument, draft: Draft) -> None:
        self.claim()
        fields = _Fields(
            written=datetime.now().astimezone().isoformat(timespec="seconds"),
            source=source,
            path=str(document.path.absolute()) if document.path else "",
            text=document.text,
            saved=document.draft.values,
            unit=draft.values,
        )
        values = {"format": FORMAT, "version": VERSION} | asdict(fields)
        files.replace(self.path, json.dumps(values, indent=1))

    def discard(self) -> None:
        """Delete the draft, if this workbench holds it."""
        if self._lock:
            with suppress(OSError):
                self.path.unlink()
            self.release()
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()


def read_draft(content: Content, file: Path) -> StoredDraft:
    try:
        values = json.loads(read_text(file, MAX_BYTES))
        if (values["format"], values["version"]) != (FORMAT, VERSION):
            raise FileError(file, "not a draft that this version of the game can read")
        fields = structure(values, _Fields)
        written = datetime.fromisoformat(fields.written).astimezone()
    except _ERRORS as error:
        raise FileError(file, "damaged") from error
    parse_toml(fields.text.removeprefix(BOM), file)
    for unit in fields.saved, fields.unit:
        read_build(content, unit, file)
    path = Path(fields.path) if fields.path else None
    document = UnitDocument(Draft.normalized(content, fields.saved), fields.text, path)
    draft = Draft.normalized(content, fields.unit)
    return StoredDraft(file, written, fields.source, document, draft)


def unfinished_drafts(content: Content) -> tuple[list[StoredDraft], list[FileError]]:
    """The drafts that no workbench has open, latest first, and those that cannot be read."""
    drafts, broken = [], []
    for path in sorted(drafts_folder().glob("*.json")):
        if not _is_open(path):
            try:
                drafts.append(read_draft(content, path))
            except FileError as error:
                broken.append(error)
    return sorted(drafts, key=lambda each: each.written, reverse=True), broken


def _is_open(path: Path) -> bool:
    file = DraftFile(path)
    try:
        file.claim()
    except InputError as error:
        return not isinstance(error, FileError)
    file.release()
    return False


def delete_draft(path: Path) -> None:
    file = DraftFile(path)
    file.claim()
    file.discard()
