"""Reads a save while another process is still writing it."""

from pathlib import Path
from typing import BinaryIO

from ggg_tui.records import save_format
from ggg_tui.records.folder import MAX_LINE as MAX_HEADER
from ggg_tui.records.save_format import MAX_LINE_BYTES, SaveReader

_ENDING = 64  # The bytes that tell one file from another. They end with the whole file's CRC.


class GrowingSave(SaveReader):
    """A save that is read again and again, each time only as far as it is new.

    A step that is still in the save stays the same object in `record`, even in another file.
    """

    def __init__(self, file: BinaryIO, path: Path) -> None:
        super().__init__(file, path)
        self.is_damaged = False  # A whole line cannot be read. Half of one is only being written.
        self._header, self._setup_hash = _header(file, path), hash(file.readline(MAX_LINE_BYTES))
        self._fingerprints: list[int] = []  # Of each step's line.
        self._ending = self._ending_in(file)

    def catch_up(self, file: BinaryIO, path: Path) -> bool:
        """Make `record` what this file holds. False if the file has another beginning."""
        if _header(file, path) != self._header:
            return False
        second_line = file.tell()
        if self._ending_in(file) != self._ending:
            file.seek(second_line)
            if hash(file.readline(MAX_LINE_BYTES)) != self._setup_hash:
                return False
            self._skip_known_steps(file)
        self.is_damaged = False
        try:
            self.read_on(file, path)
        finally:
            self._ending = self._ending_in(file)
        return True

    def apply(self, line: bytes) -> None:
        try:
            super().apply(line)
        except Exception:
            self.is_damaged = line.endswith(b"\n")
            self.keep(len(self.record.steps))  # The checks forget the line, to meet it again.
            raise
        if len(self._fingerprints) < len(self.record.steps):
            self._fingerprints.append(_fingerprint(line))

    def keep(self, steps: int) -> None:
        super().keep(steps)
        del self._fingerprints[steps:]

    def _ending_in(self, file: BinaryIO) -> bytes:
        start = file.seek(max(0, self.valid_bytes - _ENDING))
        return file.read(self.valid_bytes - start)

    def _skip_known_steps(self, file: BinaryIO) -> None:
        """Go past the steps that a rewritten file repeats, which is far quicker than parsing."""
        self.valid_bytes, count = file.tell(), 0
        for known in self._fingerprints:
            line = file.readline(MAX_LINE_BYTES)
            if not line.endswith(b"\n") or _fingerprint(line) != known:
                break
            self.valid_bytes, count = self.valid_bytes + len(line), count + 1
        self.line_count = 2 + count
        self.keep(count)


def _header(file: BinaryIO, path: Path) -> save_format.Header:
    file.seek(0)
    return save_format.read_header(file.readline(MAX_HEADER), path)


def _fingerprint(line: bytes) -> int:
    """A hash of a step's line, less the keys that depend on when it was written."""
    return hash(line.rpartition(b',"progress":')[0] or line)
