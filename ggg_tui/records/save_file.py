"""Keeps a battle on disk as it is played. A save is only ever appended to."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from attrs import evolve

from ggg_tui.files import MAX_STEM, stem_for
from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX
from ggg_tui.records.record import Record, Step

FULL = 0.9  # Of the most that can be read. From there on, a battle goes on in a new file.


class SaveFile:
    """What cannot be written waits in memory, and is tried again with the next step."""

    def __init__(self, folder: Path, record: Record) -> None:
        self.folder = folder
        self.record = record
        self.path: Path | None = None
        self.error: str | None = None
        self._size = 0  # What the file holds if nobody else has touched it.
        self._waiting = b""
        self._first = 0  # The step that the file starts from.

    @classmethod
    def reopen(cls, path: Path, loaded: save_format.Loaded) -> SaveFile:
        """A torn file is left as it is, since its size will send the battle to a new one."""
        save = cls(path.parent, loaded.record)
        save.path, save._size = path, loaded.whole
        return save

    @property
    def _part(self) -> Record:
        """What the file holds: all of the record, unless that has outgrown one file."""
        if not self._first:
            return self.record
        before = evolve(self.record, steps=self.record.steps[: self._first + 1])
        steps = [Step(state=before.latest), *self.record.steps[self._first + 1 :]]
        return evolve(before, first_seats=before.seats, start=before.latest, steps=steps)

    def add(self) -> None:
        """Write the record's newest step."""
        steps = self.record.steps
        if self._size > FULL * save_format.MAX_BYTES and steps[-1].state:
            self._first, self.path = len(steps) - 1, None
        self._waiting += save_format.step_line(self._part, len(steps) - 1 - self._first)
        self.flush(sync=steps[-1].by_hand)

    def undo(self) -> None:
        if len(self.record.steps) <= self._first:
            self._first, self.path = self.record.last_checkpoint or 0, None
        self._waiting += save_format.undo_line(self._part)
        self.flush()

    def flush(self, sync: bool = False) -> None:
        try:
            if not self._append(sync):
                self._start_afresh()
            self._waiting, self.error = b"", None
        except OSError as error:
            self.error = f"{error.strerror}: {error.filename or self.path or self.folder}"

    def _append(self, sync: bool) -> bool:
        """False when the file is not ours to add to: it is gone, or another copy has written."""
        if self.path is None or not self.path.exists():
            return False
        with self.path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                return False
            file.seek(-1, os.SEEK_END)
            lines = self._waiting if file.read(1) == b"\n" else b"\n" + self._waiting
            try:
                rest = memoryview(lines)
                while rest:
                    rest = rest[file.write(rest) :]
                if sync:
                    os.fsync(file.fileno())
            except OSError:
                file.truncate(self._size)
                raise
            self._size += len(lines)
            return file.tell() == self._size  # Or another copy wrote in the same instant.

    def _start_afresh(self) -> None:
        record = self._part
        lines = save_format.all_lines(record)
        self.path = write_new(self.folder, default_stem(record.setup.name, record.started), lines)
        self._size = len(lines)


def default_stem(operation: str, started: str) -> str:
    return stem_for(f"{operation[: MAX_STEM - 16]} {started[:16].replace(':', '')}")


def write_new(folder: Path, stem: str, content: bytes) -> Path:
    """Write a save under the first form of this name that no file has yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for copy in count(1):
        path = folder / f"{stem or 'battle'}{f'-{copy}' if copy > 1 else ''}{SUFFIX}"
        with suppress(FileExistsError):
            create(path, content)
            break
    return path


def create(path: Path, content: bytes) -> None:
    """Never overwrites a file, and leaves no half-written one."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
