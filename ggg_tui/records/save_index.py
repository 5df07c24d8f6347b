"""The saves in a folder, as a list shows them."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from attrs import field, frozen

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold, match, printable
from ggg_tui.data.files import is_read_only
from ggg_tui.data.paths import shipped, typed_path
from ggg_tui.data.reading import FileError, open_ordinary_file
from ggg_tui.records import save_format
from ggg_tui.records.folder import (
    MAX_LINE,
    SUFFIX,
    SaveSummary,
    continued,
    save_paths,
    saves_folder,
    saves_in,
)
from ggg_tui.records.inspection import Inspector
from ggg_tui.records.save_file import default_stem
from ggg_tui.records.save_format import Header, Progress
from ggg_tui.rules.setup import side_name


@frozen
class ListedSave:
    path: Path
    played: float = 0
    header: Header | None = None
    progress: Progress = field(factory=Progress)
    problem: str = ""
    damaged: bool = False
    continued: bool = False  # Its battle has gone on in another file.

    @property
    def name(self) -> str:
        return _name(self.path)

    @property
    def title(self) -> str:
        """The name that the player gave the save, or else the operation's name."""
        if self.header is None:
            return self.name
        name, given = self.name, default_stem(self.header.operation, self.header.started)
        is_default = name.startswith(given) and re.fullmatch(r"(-\d+)*", name.removeprefix(given))
        return self.header.operation if is_default else name

    @property
    def unfinished(self) -> bool:
        return self.header is not None and self.progress.outcome is None and not self.continued

    @property
    def resumable(self) -> bool:
        """Whether it is unfinished, or is read-only and so can be continued again and again."""
        return self.unfinished or (self.continued and is_read_only(self.path))

    @property
    def status(self) -> str:
        outcome = self.progress.outcome
        if self.continued:
            return "continued"
        if outcome is None:
            return self.problem or ("damaged" if self.damaged else "unfinished")
        if outcome.winner is None or self.header is None:
            return "draw"
        return f"{side_name(outcome.winner, self.header.versus).removeprefix('the ')} won"

    @property
    def players(self) -> str:
        people = [seat.name for seat in self.header.seats if not seat.ai] if self.header else ()
        return ", ".join(people) or ("AI" if self.header else "")


def _name(path: Path) -> str:
    return printable(unquote(path.stem))


def _describe(save: SaveSummary, inspector: Inspector, is_continued: bool) -> ListedSave:
    path = save.path
    try:
        with open_ordinary_file(path) as file:
            save_format.check_size(os.fstat(file.fileno()).st_size, path)
            header = save_format.read_header(file.readline(MAX_LINE), path)
            file.seek(0)
            found = inspector.inspect(save, file.read())
    except FileError as error:
        return ListedSave(path, save.played, problem=error.problems[0])
    is_continued = is_continued and found.progress.outcome is None
    return ListedSave(path, save.played, header, found.progress, "", found.damaged, is_continued)


def list_saves(folder: Path | None = None) -> list[ListedSave]:
    """The saves in a folder (by default the player's), the most recently played first."""
    saves, inspector = saves_in(folder or saves_folder()), Inspector()
    is_continued = continued(saves)
    described = [_describe(save, inspector, save.path in is_continued) for save in saves]
    inspector.store()
    return described


def showcases() -> list[ListedSave]:
    return sorted(list_saves(shipped("saves")), key=lambda save: save.name)


def find_save(name: str) -> Path:
    """The path of the save that the player means by this name or path."""
    path = typed_path(name)
    if path.suffix == SUFFIX or path.is_file():
        return (
            path if path.exists() or not (saves_folder() / path).exists() else saves_folder() / path
        )
    own, shown = (sorted(save_paths(each)) for each in (saves_folder(), shipped("saves")))
    if exact := [each for each in (*own, *shown) if _name(each) == name]:
        return exact[0]
    if len(alike := [each for each in own if fold(_name(each)) == fold(name)]) > 1:
        raise InputError(printable(f'"{name}" could be {" or ".join(each.name for each in alike)}'))
    paths = {_name(each): each for each in (*shown, *own)}
    return paths[match(name, paths, "save")]
