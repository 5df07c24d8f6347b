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

FULL = 0.9  # Past this share of the limit on size or lines, a battle continues in a new file.
OVERTAKEN = "Another copy of the game has played on."


class SaveFile(Saver):
    """The file to which a battle is saved. Lines that fail to write are retried later."""

    what = "The battle"

    def __init__(self, folder: Path, record: Record) -> None:
        self.folder = folder
        self.record = record
        self.path: Path | None = None
        self._size = self._lines = self._checksum = 0  # Of the file as this object last left it.
        self._closed = False  # The file is full or torn, and takes no more lines.
        self._unwritten = b""
        self._first = 0  # The step that the file starts from.
        self._known: dict[Path, int] | None = None  # File sizes, once forks are forbidden.

    @classmethod
    def reopen(cls, path: Path, loaded: save_format.Loaded) -> SaveFile:
        save = cls(path.parent, loaded.record)
        content = path.read_bytes()[: None if loaded.torn else loaded.valid_bytes]
        save.path, save._size, save._checksum = path, len(content), crc32(content)
        save._closed, save._lines = loaded.torn, content.count(b"\n")
        return save

    def forbid_forks(self) -> None:
        """If another copy of the game writes here, stop saving, and start no second file."""
        self._known = self._sizes() | ({self.path: self._size} if self.path else {})

    @property
    def overtaken(self) -> bool:
        """Whether forks are forbidden and another copy of the game has saved in this folder."""
        known = self._known
        return known is not None and any(n > known.get(p, 0) for p, n in self._sizes().items())

    def _sizes(self) -> dict[Path, int]:
        with suppress(OSError):
            return {path: path.stat().st_size for path in save_paths(self.folder)}
        return {}

    @property
    def _part_in_file(self) -> Record:
        """The part of the record that is in this file: all, unless an earlier file filled up."""
        if not self._first:
            return self.record
        before = evolve(self.record, steps=self.record.steps[: self._first + 1])
        steps = [Step(state=before.latest), *self.record.steps[self._first + 1 :]]
        return evolve(before, first_seats=before.seats, start=before.latest, steps=steps)

    def add(self) -> None:
        """Write the record's newest step."""
        steps = self.record.steps
        used = max(self._size / save_format.MAX_BYTES, self._lines / save_format.MAX_LINES)
        if used > FULL and steps[-1].state:
            self._first, self._closed = len(steps) - 1, True
        self._unwritten += save_format.step_line(self._part_in_file, len(steps) - 1 - self._first)
        self.flush()

    def undo(self) -> None:
        if len(self.record.steps) <= self._first:
            self._first, self._closed = self.record.last_checkpoint or 0, True
        self._unwritten += save_format.undo_line(self._part_in_file)
        self.flush()

    def write(self) -> None:
        if self.overtaken:
            raise files.WriteError(self.folder, OVERTAKEN.removesuffix("."))
        try:
            with files.as_write_error(self.path or self.folder):
                if not self._append():
                    self._start_new_file()
            self._unwritten = b""
        finally:
            # Even a failed write may have left bytes, and they are not another copy's.
            if self._known is not None and self.path:
                self._known[self.path] = self._sizes().get(self.path, 0)

    def _append(self) -> bool:
        """Append the unwritten lines. False if the file is gone, closed, read-only or changed."""
        path, steps = self.path, self.record.steps
        if path is None or self._closed or not path.exists() or files.is_read_only(path):
            return False
        with path.open("a+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                return False
            if not self._unwritten:
                return True
            file.seek(-1, os.SEEK_END)
            lines = self._unwritten if file.read(1) == b"\n" else b"\n" + self._unwritten
            lines = save_format.with_checksum(lines, now(), self._checksum)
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
            self._lines += lines.count(b"\n")
            self._checksum = crc32(lines, self._checksum)
            return file.tell() == self._size  # False if another copy wrote at the same time.

    def _start_new_file(self) -> None:
        record = self._part_in_file
        unchanged = self.path and self._sizes().get(self.path) == self._size
        lines = save_format.all_lines(record, now(), continues=self._size if unchanged else 0)
        if self._known is None and files.is_read_only(self.folder):
            self.folder = saves_folder()
        name = default_stem(record.setup.name, record.started) + SUFFIX
        self.path = files.create_numbered(self.folder / name, lines)
        self._size, self._checksum, self._closed = len(lines), crc32(lines), False
        self._lines = lines.count(b"\n")


def default_stem(operation: str, started: str) -> str:
    return files.stem_for(f"{operation[: files.MAX_STEM - 16]} {started[:16].replace(':', '')}")
