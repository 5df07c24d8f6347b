"""Finding saves and summarising them, without importing the engine."""

import json
import mmap
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.data.paths import home

SUFFIX = ".jsonl"
MAX_LINE = 64 * 1024  # The most bytes in a save's first line.
_MALFORMED = ValueError, LookupError, TypeError, ArithmeticError, OSError, RecursionError
_YEARS = range(1971, 3000)  # Every platform can convert these years to timestamps.
_OLD_ROLLOVER = 0.9 * 32 * 1024 * 1024  # The size at which versions 1 and 2 began a new file.


class SaveSummary(NamedTuple):
    """What the first and last lines of a save say. Nothing in it has been checked."""

    path: Path
    size: int = 0
    battle: tuple[str, ...] = ()  # Operation, start time and seed, shared by a battle's files.
    continues: int = 0  # The size of the battle's previous file, or 0 if there is none.
    progress: Any = None  # As the last whole line gives it. None if there is no step.
    played: float = 0  # When the last answer was given or else when the battle began.


def saves_folder() -> Path:
    return home() / "saves"


def now() -> str:
    """The UTC time to write in a save or a run, since copying a file changes its own times."""
    return datetime.now(UTC).isoformat()


def timestamp(*noted: object) -> float:
    """The first of these values that is an ISO time, in epoch seconds, or 0 if none is."""
    for each in noted:
        with suppress(*_MALFORMED):
            if isinstance(each, str) and (time := datetime.fromisoformat(each)).year in _YEARS:
                return time.timestamp()
    return 0


def save_paths(folder: Path) -> list[Path]:
    """The saves in a folder, less hidden files, which a macOS archive puts beside each save."""
    return [path for path in folder.glob(f"[!.]*{SUFFIX}") if path.is_file()]


def saves_in(folder: Path) -> list[SaveSummary]:
    """A summary of each save in a folder, the most recently played first."""
    saves = map(summarise, save_paths(folder))
    return sorted(saves, key=lambda save: (-save.played, -save.size, save.path.stem))


def summarise(path: Path) -> SaveSummary:
    try:
        with path.open("rb") as file:
            first = json.loads(file.readline(MAX_LINE))
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                size, last = len(content), _last_progress(content)
        header = first["battle"]
        battle = str(header["operation"]), str(header["started"]), str(header["seed"])
        played = timestamp(last.get("played"), header["started"])
        continues = int(first.get("continues", 0))
        return SaveSummary(path, size, battle, continues, last.get("progress"), played)
    except _MALFORMED:
        return SaveSummary(path)


def _last_progress(content: mmap.mmap) -> dict[str, Any]:
    """The keys of a save's last whole line, from `progress` on."""
    end = len(content)
    for _ in range(3):  # The very last line may be empty or torn.
        start = content.rfind(b"\n", 0, max(0, end - 1)) + 1
        if (index := content.rfind(b'"progress"', start, end)) >= 0:
            with suppress(*_MALFORMED):
                return dict(json.loads(b"{" + content[index:end]))
        end = start
    return {}


def continued(saves: Sequence[SaveSummary]) -> set[Path]:
    """The saves whose battle has gone on in another of these files."""
    successors = {(save.battle, save.continues): save for save in saves if save.continues}
    found = {s.path for s in saves if successors.get((s.battle, s.size), s) is not s}
    for full in (save for save in saves if save.size > _OLD_ROLLOVER):
        if any(s.battle == full.battle and _is_later_part(s, full) for s in saves):
            found.add(full.path)
    return found


def _is_later_part(save: SaveSummary, full: SaveSummary) -> bool:
    with suppress(*_MALFORMED):
        return bool((save.progress["round"], full.size) > (full.progress["round"], save.size))
    return False
