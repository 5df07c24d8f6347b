"""Where saves are kept, and a glance at one that needs none of the engine."""

from __future__ import annotations

import json
import mmap
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.sheets.places import home

SUFFIX = ".jsonl"
MAX_LINE = 64 * 1024  # Of a header.


class Ends(NamedTuple):
    header: bytes
    progress: Any  # As the last whole line gives it. None if there is no step.


def saves_folder() -> Path:
    return home() / "saves"


def saves_in(folder: Path) -> list[Path]:
    """The newest first."""
    paths = (path for path in folder.glob(f"*{SUFFIX}") if path.is_file())
    return sorted(paths, key=lambda path: (-path.stat().st_mtime, path.stem))


def ends(path: Path) -> Ends:
    with path.open("rb") as file:
        if not (header := file.readline(MAX_LINE)):
            return Ends(header, None)
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            end = len(content)
            for _ in range(3):  # The very last line may be empty or torn.
                start = content.rfind(b"\n", 0, max(0, end - 1)) + 1
                with suppress(ValueError, LookupError, TypeError, RecursionError):
                    return Ends(header, json.loads(content[start:end])["progress"])
                end = start
    return Ends(header, None)
