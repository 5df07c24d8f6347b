"""The lines of a save: a header, the setup, then one line for each step or undo."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO
from zlib import crc32

from attrs import evolve, frozen

from ggg_tui.data.reading import FileError, open_ordinary_file
from ggg_tui.records import codec
from ggg_tui.records.folder import MAX_LINE as MAX_HEADER
from ggg_tui.records.record import Record, Seat, Step
from ggg_tui.records.validate_save import ImpossibleIntentError, SaveValidator
from ggg_tui.rules.events import RoundBegan
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import Outcome

FORMAT = "ggg-battle"
VERSION = 4  # docs/save-format.md says what the earlier versions lack.
TORN = "This save is cut short or damaged. It opens at its last whole step."
MAX_BYTES = 32 * 1024 * 1024
MAX_LINE_BYTES = 8 * 1024 * 1024  # Parsed, a line can take thirty times as much.
MAX_LINES = 100_000
_CHECKSUM = b',"crc":'


@frozen
class Header:
    operation: str
    started: str
    seed: str  # As text, since not every JSON reader keeps large numbers whole.
    rules: int
    seats: tuple[Seat, ...]
    versus: bool = False


@frozen
class Progress:
    """The Round and outcome. Every step's line has them, so a list need read only the last."""

    round: int = 0
    outcome: Outcome | None = None


@frozen
class Loaded:
    record: Record
    valid_bytes: int  # The number of bytes up to the end of the last whole step.
    torn: bool  # Whether the file is cut short or damaged after that.
    cause: str = ""  # What is wrong there, if that can be said.

    @property
    def notice(self) -> str:
        """What the player is told of any damage."""
        return f"{TORN} {self.cause}".strip() if self.torn else ""


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def with_checksum(lines: bytes, played: str, checksum: int = 0) -> bytes:
    """`lines` with the time and a CRC added to the last. `checksum` is the file's CRC so far."""
    start = lines.removesuffix(b"}\n") + (f',"played":"{played}"'.encode() if played else b"")
    return start + _CHECKSUM + b"%d}\n" % crc32(start, checksum)


def is_intact(content: bytes) -> bool:
    """Whether a save ends with a checksum that matches all before it."""
    index = content.rfind(_CHECKSUM, -32)
    ending = _CHECKSUM + b"%d}\n" % crc32(memoryview(content)[:index]) if index > 0 else None
    return content[index:] == ending


def all_lines(record: Record, played: str = "", continues: int = 0) -> bytes:
    """A whole save. `continues` is the size of the file that the battle was in until now."""
    setup = record.setup
    header = Header(
        setup.name, record.started, str(record.seed), record.rules, record.first_seats, setup.versus
    )
    first = {"format": FORMAT, "version": VERSION, "battle": codec.write(header)}
    if continues:
        first["continues"] = continues
    second = {"setup": codec.write(record.setup)}
    if record.start:
        second["start"] = codec.write_step(Step(state=record.start), record.setup)
    steps = (step_line(record, index) for index in range(len(record.steps)))
    return with_checksum(b"".join((_line(first), _line(second), *steps)), played)


def _progress(record: Record, index: int) -> dict[str, Any]:
    state, begun = None, 0  # A Round may have begun since the latest checkpoint.
    for step in (record.steps[earlier] for earlier in range(index, -1, -1)):
        if state := step.state:
            break
        begun = max([begun, *(each.round for each in step.events if isinstance(each, RoundBegan))])
    state = state or record.opening
    return {"progress": codec.write(Progress(max(state.round, begun), state.outcome))}


def step_line(record: Record, index: int) -> bytes:
    step = codec.write_step(record.steps[index], record.setup)
    return _line({"step": index} | step | _progress(record, index))


def undo_line(record: Record) -> bytes:
    """The line that records an undo: only the steps now in the record still count."""
    return _line({"keep": len(record.steps)} | _progress(record, len(record.steps) - 1))


def read_header(line: bytes, path: Path) -> Header:
    if not line:
        raise FileError(path, "the file is empty")
    try:
        first = json.loads(line.decode("utf-8-sig"))
        ours, newer = first["format"] == FORMAT, first["version"] > VERSION
        if ours and not newer:
            header = codec.read(first["battle"], Header)
            int(header.seed)
            return header
    except Exception:
        ours = newer = False
    if ours and newer:
        raise FileError(path, "saved by a newer version of the game; upgrade to open it")
    raise FileError(path, "not a saved battle")


def check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise FileError(path, f"larger than the limit of {MAX_BYTES >> 20} MB")


def load(path: Path) -> Loaded:
    """Read a save up to its last whole step. No rule is run."""
    with open_ordinary_file(path) as file:
        return SaveReader(file, path).read_on(file, path)


class SaveReader:
    """Reads a save into a record, and can go on from where it stopped once the file has grown."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        """Read the header and the setup."""
        check_size(os.fstat(file.fileno()).st_size, path)
        header = read_header(file.readline(MAX_HEADER), path)
        filled = (each for each in _lines(file, path, 1) if each[1].strip())
        self.line_count, second = next(filled, (1, b""))
        try:
            self.record = _opening(header, second)
        except Exception as error:
            cause = f": {error}" if isinstance(error, ImpossibleIntentError) else ""
            raise FileError(path, f"damaged before its first step{cause}") from error
        self.valid_bytes = file.tell()
        self._validator = SaveValidator(self.record.setup, self.record.opening)
        self._steps = codec.StepReader(self.record.setup)

    def read_on(self, file: BinaryIO, path: Path) -> Loaded:
        """Read the lines after `valid_bytes`, up to the last whole step."""
        check_size(os.fstat(file.fileno()).st_size, path)
        file.seek(self.valid_bytes)
        for number, line in _lines(file, path, self.line_count):
            try:
                self.apply(line)
            except ImpossibleIntentError as error:
                return Loaded(self.record, self.valid_bytes, True, f"After that, {error}.")
            except Exception:
                return Loaded(self.record, self.valid_bytes, torn=True)
            self.line_count, self.valid_bytes = number, self.valid_bytes + len(line)
        return Loaded(self.record, self.valid_bytes, torn=False)

    def apply(self, line: bytes) -> None:
        if not line.strip():
            return
        written, steps = json.loads(line), self.record.steps
        if "keep" in written:
            self.keep(max(0, written["keep"]))
        elif written["step"] > len(steps):
            raise ValueError("a step is missing")
        # A lower number is from a second copy of the game, which has since moved to a new file.
        elif written["step"] == len(steps):
            step = self._steps.read(written)
            self._validator.check(step)
            steps.append(step)

    def keep(self, steps: int) -> None:
        """Drop all but the first `steps` steps."""
        del self.record.steps[steps:]
        self._validator.rewind(len(self.record.steps))


def _lines(file: BinaryIO, path: Path, before: int) -> Iterator[tuple[int, bytes]]:
    """The lines after the first `before`, numbered. Raises `FileError` at a limit on them."""
    lines = iter(lambda: file.readline(MAX_LINE_BYTES + 1), b"")
    for number, line in enumerate(lines, before + 1):
        if number > MAX_LINES:
            raise FileError(path, f"longer than the limit of {MAX_LINES:,} lines")
        if len(line) > MAX_LINE_BYTES:
            raise FileError(path, f"line {number} passes the limit of {MAX_LINE_BYTES >> 20} MB")
        yield number, line


def _opening(header: Header, line: bytes) -> Record:
    written = json.loads(line)
    setup = codec.read(written["setup"], Setup)
    start = codec.StepReader(setup).read(written.get("start", {}))
    SaveValidator(setup).check(evolve(start, seats=header.seats), first=True)
    seed = int(header.seed)
    return Record(setup, seed, header.seats, header.started, header.rules, start=start.state)
