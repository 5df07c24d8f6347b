"""The saves in a folder, each described by its first and last lines alone."""

from __future__ import annotations

import re
from pathlib import Path
from urllib.parse import unquote

from attrs import field, frozen

from ggg_tui.names import match, printable
from ggg_tui.records import save_format
from ggg_tui.records.folder import SUFFIX, ends, saves_folder, saves_in
from ggg_tui.records.save_file import default_stem
from ggg_tui.records.save_format import Header, Progress
from ggg_tui.rules.setup import side_name
from ggg_tui.sheets.places import shipped, typed_path
from ggg_tui.sheets.reading import FileError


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


def describe(path: Path) -> Shelved:
    try:
        status = path.stat()
        save_format.check_size(status.st_size, path)
        first, last = ends(path)
        header, progress = save_format.read_header(first, path), save_format.read_progress(last)
        if progress is None:
            save_format.load(path)  # It has no step, so it is short, and may not be whole.
        return Shelved(path, status.st_mtime, header, progress or Progress())
    except FileError as error:
        return Shelved(path, status.st_mtime, problem=error.problems[0])
    except OSError as error:
        return Shelved(path, problem=error.strerror or "cannot be read")


def shelf(folder: Path | None = None) -> list[Shelved]:
    """The newest first."""
    return list(map(describe, saves_in(folder or saves_folder())))


def showcases() -> list[Shelved]:
    return sorted(shelf(shipped("saves")), key=lambda save: save.name)


def find_save(name: str) -> Path:
    """A save's path, or its name."""
    path = typed_path(name)
    if path.suffix == SUFFIX or path.is_file():
        return (
            path if path.exists() or not (saves_folder() / path).exists() else saves_folder() / path
        )
    paths = {save.name: save.path for save in (*showcases(), *reversed(shelf()))}
    return paths.get(name) or paths[match(name, paths, "save")]
