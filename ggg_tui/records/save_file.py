"""Keeps a battle on disk as it is played. A save is only ever appended to."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from attrs import evolve

from ggg_tui.data import files
from ggg_tui.data.unsaved import Saver
from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX, now, save_paths, saves_folder
from ggg_tui.records.record import Record, Step

FULL = 0.9  # Of the most that can be read. From there on, a battle goes on in a new file.
OVERTAKEN = "Another copy of the game has played on."


class SaveFile(Saver):
    """A battle's file. What cannot be written waits in memory for the next try."""

    what = "The battle"

    def __init__(self, folder: Path, record: Record) -> None:
        self.folder = folder
        self.record = record
        self.path: Path | None = None
        self._size = self._checksum = 0  # Of the file, if nobody else has touched it.
        self._closed = False  # The file is full or torn, and takes no more lines.
        self._waiting = b""
        self._first = 0  # The step that the file starts from.
        self._known: dict[Path, int] | None = None  # The folder's saves, if it may not fork.

    @classmethod
    def reopen(cls, path: Path, loaded: save_format.Loaded) -> SaveFile:
        save = cls(path.parent, loaded.record)
        content = path.read_bytes()[: None if loaded.torn else loaded.whole]
        save.path, save._size, save._checksum = path, len(content), crc32(content)
        save._closed = loaded.torn
        return save

    def forbid_forks(self) -> None:
        """Stop writing if another copy plays on, in place of going on in a second file."""
        self._known = self._sizes() | ({self.path: self._size} if self.path else {})

    @property
    def overtaken(self) -> bool:
        """Whether it may not fork, and another copy has written in its folder."""
        known = self._known
        return known is not None and any(n > known.get(p, 0) for p, n in self._sizes().items())

    def _sizes(self) -> dict[Path, int]:
        with suppress(OSError):
            return {path: path.stat().st_size for path in save_paths(self.folder)}
        return {}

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
            self._first, self._closed = len(steps) - 1, True
        self._waiting += save_format.step_line(self._part, len(steps) - 1 - self._first)
        self.flush()

    def undo(self) -> None:
        if len(self.record.steps) <= self._first:
            self._first, self._closed = self.record.last_checkpoint or 0, True
        self._waiting += save_format.undo_line(self._part)
        self.flush()

    def write(self) -> None:
        if self.overtaken:
            raise files.WriteError(self.folder, OVERTAKEN.removesuffix("."))
        try:
            with files.blaming(self.path or self.folder):
                if not self._append():
                    self._start_afresh()
            self._waiting = b""
        finally:
            # Even a failed write may have left bytes, and they are not another copy's.
            if self._known is not None and self.path:
                self._known[self.path] = self._sizes().get(self.path, 0)

    def _append(self) -> bool:
        """False when the file is not ours to add to: gone, read-only, or changed by another."""
        path, steps = self.path, self.record.steps
        if path is None or self._closed or not path.exists() or files.is_read_only(path):
            return False
        with path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                return False
            if not self._waiting:
                return True
            file.seek(-1, os.SEEK_END)
            lines = self._waiting if file.read(1) == b"\n" else b"\n" + self._waiting
            lines = save_format.signed(lines, now(), self._checksum)
            try:
                rest = memoryview(lines)
                while rest:
                    rest = rest[file.write(rest) :]
                if self.error or (steps and steps[-1].by_hand):
                    os.fsync(file.fileno())
            except OSError:
                file.truncate(self._size)
                raise
            self._size += len(lines)
            self._checksum = crc32(lines, self._checksum)
            return file.tell() == self._size  # Or another copy wrote in the same instant.

    def _start_afresh(self) -> None:
        record, unchanged = self._part, self.path and self._sizes().get(self.path) == self._size
        lines = save_format.all_lines(record, now(), continues=self._size if unchanged else 0)
        if self._known is None and files.is_read_only(self.folder):
            self.folder = saves_folder()
        name = default_stem(record.setup.name, record.started) + SUFFIX
        self.path = files.create_numbered(self.folder / name, lines)
        self._size, self._checksum, self._closed = len(lines), crc32(lines), False


def default_stem(operation: str, started: str) -> str:
    return files.stem_for(f"{operation[: files.MAX_STEM - 16]} {started[:16].replace(':', '')}")
