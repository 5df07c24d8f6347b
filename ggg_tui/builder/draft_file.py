"""A file of unsaved work, written after every change so that it outlives the game.

Its writer holds a lock on it, which the system drops when the process ends. A draft that is not
locked has been left behind, and is offered again.
"""

from __future__ import annotations

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from attrs import asdict
from cattrs import BaseValidationError, structure

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.paths import home
from ggg_tui.data.reading import MAX_FILE_BYTES, FileError, read_text
from ggg_tui.data.unsaved import Saver

if TYPE_CHECKING:
    from filelock import BaseFileLock

MAX_BYTES = 16 * MAX_FILE_BYTES  # It holds a file up to three times, with escapes.
_ERRORS = BaseValidationError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError


class Dated(Protocol):
    @property
    def written(self) -> datetime: ...


T = TypeVar("T")
D = TypeVar("D", bound=Dated)


class DraftFormat(NamedTuple):
    name: str
    version: int


class DraftSaver(Saver):
    """Keeps a draft on disk by calling `write`."""

    def __init__(self, what: str, write: Callable[[], None]) -> None:
        self.what, self._write = what, write

    def write(self) -> None:
        self._write()


def drafts_folder() -> Path:
    return home() / "drafts"


class DraftFile:
    """The file in which one hangar or editor keeps its draft."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None

    @classmethod
    def new_in(cls, folder: Path) -> DraftFile:
        return cls(folder / f"{os.urandom(6).hex()}.json")

    def claim(self) -> None:
        """Take the lock. Raises `InputError` if another has it."""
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

    def take_over(self, read: Callable[[Path], T]) -> T:
        """Take the lock, and only then read the draft, which another game may have changed."""
        self.claim()
        try:
            return read(self.path)
        except InputError:
            self.release()
            raise

    def release(self) -> None:
        """Give up the lock, and leave the draft on disk for next time."""
        if self._lock:
            self._lock.release()
            self._lock = None

    def write(self, format: DraftFormat, fields: Any) -> None:
        """Write the fields of an attrs object, after the format and the time."""
        self.claim()
        written = datetime.now().astimezone().isoformat(timespec="seconds")
        values = {"format": format.name, "version": format.version, "written": written}
        files.replace(self.path, json.dumps(values | asdict(fields), indent=1))

    def discard(self) -> None:
        """Delete the draft, if this holds its lock."""
        if self._lock:
            with suppress(OSError):
                self.path.unlink()
            self.release()
            with suppress(OSError):
                self.path.with_suffix(".lock").unlink()


class DraftKeeper(ABC):
    """What is open in the hangar or the editor. It has a draft on disk while it is unsaved."""

    def __init__(self, what: str, folder: Path) -> None:
        self._draft_file = DraftFile.new_in(folder)
        self.draft_saver = DraftSaver(what, self._write_draft)

    @abstractmethod
    def _write_draft(self) -> None:
        """Write the draft, or delete it if nothing is unsaved."""

    def store_draft(self) -> None:
        """Bring the draft on disk up to date. A failed write raises nothing."""
        self.draft_saver.flush()

    def discard_draft(self) -> None:
        self.draft_saver.discard()
        self._draft_file.discard()

    def close(self) -> None:
        """Leave any draft on disk for the next visit."""
        self._draft_file.release()


def read_fields(file: Path, format: DraftFormat, kind: type[T]) -> tuple[datetime, T]:
    """When a draft was written, and the fields that `DraftFile.write` was given."""
    try:
        values = json.loads(read_text(file, MAX_BYTES))
        if (values["format"], values["version"]) != format:
            raise FileError(file, "not a draft that this version of the game can read")
        return datetime.fromisoformat(values["written"]).astimezone(), structure(values, kind)
    except _ERRORS as error:
        raise FileError(file, "damaged") from error


def left_behind(folder: Path, read: Callable[[Path], D]) -> tuple[list[D], list[FileError]]:
    """The drafts that nobody has open, latest first, and those that cannot be read."""
    drafts, broken = [], []
    for path in sorted(folder.glob("*.json")):
        if not _is_open(path):
            try:
                drafts.append(read(path))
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
