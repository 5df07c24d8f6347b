"""The lines of a save: a header, the setup, then one line for each step or undo."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from attrs import frozen

from ggg_tui.records import codec
from ggg_tui.records.record import Record, Seat, Step
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.state import Outcome
from ggg_tui.sheets.reading import FileError

FORMAT = "ggg-battle"
VERSION = 1
MAX_BYTES = 32 * 1024 * 1024


@frozen
class Header:
    operation: str
    started: str
    seed: str  # As text, since not every JSON reader keeps large numbers whole.
    rules: int
    seats: tuple[Seat, ...]


@frozen
class Progress:
    """Ends every line after the setup, so that a list of saves reads only first and last lines."""

    round: int = 0
    outcome: Outcome | None = None


@frozen
class Loaded:
    record: Record
    whole: int  # The number of bytes up to the end of the last whole step.
    torn: bool


def _line(value: dict[str, Any]) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def opening_lines(record: Record) -> bytes:
    header = Header(
        record.setup.name, record.started, str(record.seed), record.rules, record.first_seats
    )
    first = {"format": FORMAT, "version": VERSION, "battle": codec.write(header)}
    return _line(first) + _line({"setup": codec.write(record.setup)})


def _progress(record: Record) -> dict[str, Any]:
    state = record.latest
    return {"progress": codec.write(Progress(state.round, state.outcome))}


def step_line(record: Record, step: Step) -> bytes:
    return _line(codec.write_step(step, record.setup) | _progress(record))


def undo_line(record: Record) -> bytes:
    """Says that only the steps now in the record still count."""
    return _line({"keep": len(record.steps)} | _progress(record))


def read_header(line: bytes, path: Path) -> Header:
    if not line.strip():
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


def read_progress(line: bytes) -> Progress:
    return codec.read(json.loads(line).get("progress", {}), Progress)


def load(path: Path) -> Loaded:
    """Read a save up to its last whole step. No rule is run."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(path, error.strerror or "cannot be read") from error
    if len(raw) > MAX_BYTES:
        raise FileError(path, f"larger than the limit of {MAX_BYTES >> 20} MB")
    first, *lines = raw.splitlines(keepends=True) or [b""]
    header = read_header(first, path)
    try:
        setup = codec.read(json.loads(lines[0])["setup"], Setup)
    except Exception as error:
        raise FileError(path, "damaged before its first step") from error

    record = Record(setup, int(header.seed), header.seats, header.started, header.rules)
    whole = len(first) + len(lines[0])
    for line in lines[1:]:
        try:
            _apply(record, line)
        except Exception:
            return Loaded(record, whole, torn=True)
        whole += len(line)
    return Loaded(record, whole, torn=False)


def _apply(record: Record, line: bytes) -> None:
    if not line.strip():
        return
    written = json.loads(line)
    if "keep" in written:
        del record.steps[written["keep"] :]
    else:
        record.steps.append(codec.read_step(written, record.setup))
