"""The saves in a folder, each described by its first and last lines alone."""

from __future__ import annotations

import mmap
from contextlib import suppress
from pathlib import Path

from attrs import field, frozen

from ggg_tui.records import save_format
from ggg_tui.records.save_file import SUFFIX
from ggg_tui.records.save_format import Header, Progress
from ggg_tui.sheets.names import match, printable
from ggg_tui.sheets.places import home
from ggg_tui.sheets.reading import FileError

MAX_HEADER = 64 * 1024


@frozen
class Shelved:
    path: Path
    changed: float = 0
    header: Header | None = None
    progress: Progress = field(factory=Progress)
    problem: str = ""

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def unfinished(self) -> bool:
        return self.header is not None and self.progress.outcome is None

    @property
    def status(self) -> str:
        outcome = self.progress.outcome
        if outcome is None:
            return self.problem or "unfinished"
        return f"{outcome.winner} won" if outcome.winner else "draw"


def saves_folder() -> Path:
    return home() / "saves"


def describe(path: Path) -> Shelved:
    try:
        changed = path.stat().st_mtime
        with path.open("rb") as file:
            header = save_format.read_header(file.readline(MAX_HEADER), path)
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                return Shelved(path, changed, header, _last_progress(content))
    except FileError as error:
        return Shelved(path, changed, problem=error.problems[0])
    except OSError as error:
        return Shelved(path, problem=error.strerror or "cannot be read")


def _last_progress(content: mmap.mmap) -> Progress:
    end = len(content)
    for _ in range(3):  # The very last line may be empty or torn.
        start = content.rfind(b"\n", 0, max(0, end - 1)) + 1
        with suppress(Exception):
            return save_format.read_progress(content[start:end])
        end = start
    return Progress()


def shelf(folder: Path | None = None) -> list[Shelved]:
    """The newest first."""
    files = (path for path in (folder or saves_folder()).glob(f"*{SUFFIX}") if path.is_file())
    return sorted(map(describe, files), key=lambda save: (-save.changed, save.name))


def latest_unfinished() -> Shelved | None:
    return next((save for save in shelf() if save.unfinished), None)


def find_save(name: str) -> Path:
    """A save's path, or its name."""
    path = Path(name).expanduser()
    if path.suffix == SUFFIX or path.is_file():
        return (
            path if path.exists() or not (saves_folder() / path).exists() else saves_folder() / path
        )
    paths = {save.name: save.path for save in reversed(shelf())}
    return paths[match(name, paths, "save")]
