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
    states = (record.steps[earlier].state for earlier in range(index, -1, -1))
    state = next(filter(None, states), None) or record.opening
    return {"progress": codec.write(Progress(state.round, state.outcome))}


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
        check_size(os.fstat(file.fileno()).st_size, path)
        header, lines = read_header(file.readline(MAX_HEADER), path), _lines(file, path)
        second = next(filter(bytes.strip, lines), b"")
        try:
            record = _opening(header, second)
        except Exception as error:
            cause = f": {error}" if isinstance(error, ImpossibleIntentError) else ""
            raise FileError(path, f"damaged before its first step{cause}") from error

        valid_bytes, validator = file.tell(), SaveValidator(record.setup, record.opening)
        reader = codec.StepReader(record.setup)
        for line in lines:
            try:
                _apply(record, line, reader, validator)
            except ImpossibleIntentError as error:
                return Loaded(record, valid_bytes, torn=True, cause=f"After that, {error}.")
            except Exception:
                return Loaded(record, valid_bytes, torn=True)
            valid_bytes += len(line)
    return Loaded(record, valid_bytes, torn=False)


def _lines(file: BinaryIO, path: Path) -> Iterator[bytes]:
    """The lines after the header. Raises `FileError` at a limit on their number or length."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 2):
        if number > MAX_LINES:
            raise FileError(path, f"longer than the limit of {MAX_LINES:,} lines")
        if len(line) > MAX_LINE_BYTES:
            raise FileError(path, f"line {number} passes the limit of {MAX_LINE_BYTES >> 20} MB")
        yield line


def _opening(header: Header, line: bytes) -> Record:
    written = json.loads(line)
    setup = codec.read(written["setup"], Setup)
    start = codec.StepReader(setup).read(written.get("start", {}))
    SaveValidator(setup).check(evolve(start, seats=header.seats), first=True)
    seed = int(header.seed)
    return Record(setup, seed, header.seats, header.started, header.rules, start=start.state)


def _apply(record: Record, line: bytes, reader: codec.StepReader, validator: SaveValidator) -> None:
    if not line.strip():
        return
    written = json.loads(line)
    if "keep" in written:
        del record.steps[max(0, written["keep"]) :]
        validator.rewind(len(record.steps))
    elif written["step"] > len(record.steps):
        raise ValueError("a step is missing")
    # A lower number is a line from a second copy of the game, which has since moved to a new file.
    elif written["step"] == len(record.steps):
        step = reader.read(written)
        validator.check(step)
        record.steps.append(step)
