"""The saves in a folder, each described by its first and last lines alone."""

from __future__ import annotations

import mmap
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from attrs import field, frozen

from ggg_tui.names import match, printable
from ggg_tui.records import save_format
from ggg_tui.records.save_file import SUFFIX, default_stem
from ggg_tui.records.save_format import Header, Progress
from ggg_tui.rules.setup import side_name
from ggg_tui.sheets.places import home, shipped, typed_path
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
        return printable(unquote(self.path.stem))

    @property
    def title(self) -> str:
        """The operation's name, until the player gives the save one."""
        if self.header is None:
            return self.name
        given = re.escape(default_stem(self.header.operation, self.header.started))
        return self.header.operation if re.fullmatch(rf"{given}(-\d+)*", self.name) else self.name

    @property
    def unfinished(self) -> bool:
        return self.header is not None and self.progress.outcome is None

    @property
    def status(self) -> str:
        outcome = self.progress.outcome
        if outcome is None:
            return self.problem or "unfinished"
        if outcome.winner is None or self.header is None:
            return "draw"
        return f"{side_name(outcome.winner, self.header.versus).removeprefix('the ')} won"

    @property
    def players(self) -> str:
        people = [seat.name for seat in self.header.seats if not seat.ai] if self.header else ()
        return ", ".join(people) or ("AI" if self.header else "")


def saves_folder() -> Path:
    return home() / "saves"


def describe(path: Path) -> Shelved:
    try:
        changed = path.stat().st_mtime
        save_format.check_size(path.stat().st_size, path)
        with path.open("rb") as file:
            header = save_format.read_header(file.readline(MAX_HEADER), path)
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
                progress = _last_progress(content)
        if progress is None:
            save_format.load(path)  # It has no step, so it is short, and may not be whole.
        return Shelved(path, changed, header, progress or Progress())
    except FileError as error:
        return Shelved(path, changed, problem=error.problems[0])
    except OSError as error:
        return Shelved(path, problem=error.strerror or "cannot be read")


def _last_progress(content: mmap.mmap) -> Progress | None:
    end = len(content)
    for _ in range(3):  # The very last line may be empty or torn.
        start = content.rfind(b"\n", 0, max(0, end - 1)) + 1
        with suppress(Exception):
            return save_format.read_progress(content[start:end])
        end = start
    return None


def shelf(folder: Path | None = None) -> list[Shelved]:
    """The newest first."""
    files = (path for path in (folder or saves_folder()).glob(f"*{SUFFIX}") if path.is_file())
    return sorted(map(describe, files), key=lambda save: (-save.changed, save.name))


def showcases() -> list[Shelved]:
    return sorted(shelf(shipped("saves")), key=lambda save: save.name)


def latest_unfinished() -> Shelved | None:
    return next((save for save in shelf() if save.unfinished), None)


def find_save(name: str) -> Path:
    """A save's path, or its name."""
    path = typed_path(name)
    if path.suffix == SUFFIX or path.is_file():
        return (
            path if path.exists() or not (saves_folder() / path).exists() else saves_folder() / path
        )
    paths = {save.name: save.path for save in (*showcases(), *reversed(shelf()))}
    return paths.get(name) or paths[match(name, paths, "save")]
