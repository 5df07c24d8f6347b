"""Which file a typed name means. A name that several files share means none of them."""

from collections.abc import Container, Iterable, Mapping, Sequence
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

    def __init__(
        self, files: Iterable[NamedFile], taken: Mapping[str, Container[str]] | None = None
    ) -> None:
        """`taken` has each pack's `Pack.taken` by its id. Those names mean none of its files."""
        self.files, self._taken = list(files), taken or {}
        self.full_names: dict[NamedFile, str] = {}
        self._by_name: dict[str, list[NamedFile]] = {}
        for file in self.files:
            if not file.misnamed and not self._is_taken(file, file.name):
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

    def _is_taken(self, file: NamedFile, name: str) -> bool:
        return fold(name) in self._taken.get(file.pack, ())

    def called(self, name: str) -> list[NamedFile]:
        """The files that have this name, inside them or as the file's own."""
        return [f for f in self.files if f.is_called(name) and not self._is_taken(f, name)]

    @property
    def names(self) -> list[str]:
        """Every name that means one of the files."""
        own = (name for f in self.files for name in f.names if not self._is_taken(f, name))
        return [*own, *self.full_names.values()]

    @property
    def suggestions(self) -> list[str]:
        """The names to offer in place of one that means nothing."""
        files = (file for file in self.files if not file.misnamed)
        return [self.full_names[f] if self._is_taken(f, f.name) else f.name for f in files]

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
    by_file_name = [file for index in indexes for file in index.called(name)]
    if len(by_file_name) > 1:
        raise AmbiguousNameError(name, [(file.name, file.path) for file in by_file_name])
    if by_file_name:
        return by_file_name[0]
    unknown = unknown_name(name, (each for index in indexes for each in index.suggestions), what)
    files = (file for index in indexes for file in index.files)
    nameless = [str(file.error) for file in files if not file.given_name and file.error]
    if nameless:
        hint = "It may be in a file that cannot be read:"
        raise UnknownNameError("\n".join((str(unknown), hint, *nameless[:MAX_FILES_SHOWN])))
    raise unknown
