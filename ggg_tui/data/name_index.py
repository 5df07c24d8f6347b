"""Which file a typed name means. A name that several files share means none of them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError, clipped, fold, printable, unknown_name
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.reading import MAX_NAME

MAX_FILES_SHOWN = 4


class AmbiguousNameError(InputError):
    """A name that means several files. The message gives an unambiguous name for each."""

    def __init__(self, name: str, meanings: Sequence[tuple[str, Path]]) -> None:
        shown = [f'"{full}" in {path}' for full, path in meanings[:MAX_FILES_SHOWN]]
        if len(meanings) > MAX_FILES_SHOWN:
            shown.append(f"{len(meanings) - MAX_FILES_SHOWN} more")
        words = f'"{clipped(name)}" could mean {", or ".join(shown)}; say which, or rename one'
        super().__init__(printable(words))


class NameIndex:
    """The files of one kind, by name.

    Each also has a full name that no other shares: `Lancer (old.toml)`, `Drone (shipped)`, or
    `Lancer (tides)` for a pack's.
    """

    def __init__(self, files: Iterable[NamedFile]) -> None:
        self.files = list(files)
        self.full_names: dict[NamedFile, str] = {}
        self._by_name: dict[str, list[NamedFile]] = {}
        for file in self.files:
            if not file.misnamed:
                self._by_name.setdefault(fold(file.name), []).append(file)
        for file in self.files:
            source = file.pack or printable(file.path.name)[:MAX_NAME]
            mark = f" ({'shipped' if file.shipped else source})"
            full, repeats = file.name + mark, 1
            while fold(full) in self._by_name:
                repeats += 1
                full = f"{file.name}{mark} {repeats}"
            self.full_names[file] = full
            self._by_name[fold(full)] = [file]

    def meanings(self, name: str) -> list[NamedFile]:
        return self._by_name.get(fold(name), [])

    def unique_name(self, file: NamedFile) -> str:
        """The shortest name that means only this file."""
        return file.name if self.meanings(file.name) == [file] else self.full_names[file]

    def listed_name(self, file: NamedFile) -> str:
        """The name that menus show. Campaigns and results know a shipped file by its plain name."""
        return file.name if file.shipped else self.unique_name(file)


def find(name: str, what: str, *indexes: NameIndex) -> NamedFile:
    """The one file that a name means. It may be a file with mistakes."""
    meanings = [(index, file) for index in indexes for file in index.meanings(name)]
    if len(meanings) > 1:
        raise AmbiguousNameError(name, [(index.full_names[f], f.path) for index, f in meanings])
    if meanings:
        return meanings[0][1]
    files = [file for index in indexes for file in index.files]
    by_file_name = [file for file in files if file.is_called(name)]
    if len(by_file_name) > 1:
        raise AmbiguousNameError(name, [(file.name, file.path) for file in by_file_name])
    if by_file_name:
        return by_file_name[0]
    unknown = unknown_name(name, (file.name for file in files if not file.misnamed), what)
    nameless = [str(file.error) for file in files if not file.given_name and file.error]
    if nameless:
        hint = "It may be in a file that cannot be read:"
        raise UnknownNameError("\n".join((str(unknown), hint, *nameless[:MAX_FILES_SHOWN])))
    raise unknown
