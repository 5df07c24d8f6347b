"""Adds a pack to the data folder, and removes one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ggg_tui.common.names import fold, printable
from ggg_tui.data import files, library
from ggg_tui.data.content import Content
from ggg_tui.data.name_index import NameIndex
from ggg_tui.data.pack import (
    CAMPAIGNS,
    MAX_PACKS,
    OPERATIONS,
    PARTIES,
    TAKEN_NAMES,
    UNITS,
    Pack,
    clashes_with,
    installed_packs,
    read_pack,
)
from ggg_tui.data.paths import home, packs_folder
from ggg_tui.data.reading import FileError
from ggg_tui.packs.archive import Files, read_contents
from ggg_tui.packs.check import party_errors
from ggg_tui.party.folder import party_index
from ggg_tui.play.operation_choice import SKIRMISH
from ggg_tui.season.campaign_list import campaign_index

REMOVED = "removed-packs"  # In the data folder.


class Added(NamedTuple):
    """The result of adding a pack."""

    pack: Pack
    is_new: bool  # False if the same files were there already.
    notes: list[str]


@contextmanager
def checked(content: Content, contents: Files, source: Path) -> Iterator[Pack]:
    """These files as a pack in a temporary folder. Raises `FileError`, in the name of `source`."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, "pack")
        _write(folder, contents)
        pack = read_pack(content.book, folder)
        if pack.is_base:
            raise FileError(source, "is the game's own content, which cannot be added")
        if errors := pack.errors or party_errors(pack):
            lines = (line for error in errors for line in str(error).splitlines())
            raise FileError(source, *(line.replace(f"{folder}{os.sep}", "") for line in lines))
        yield pack


def add(content: Content, source: Path, *, force: bool = False) -> Added:
    """Check the pack in a zip or a folder, and put it in a folder of its own among the packs."""
    contents, skipped = read_contents(source)
    notes = [printable(f"Left out {name}, which the game would not read.") for name in skipped]
    with checked(content, contents, source) as new:
        installed = installed_packs(content.book)
        old = _same_pack(installed, new.name)
        others = [pack for pack in installed if pack is not old]
        if old and _has_files(old.folder, contents):
            return Added(old, is_new=False, notes=notes)
        if old and not force:
            raise FileError(source, f"you have another pack called {new.name}; --force replaces it")
        if sum(pack.folder.is_dir() for pack in others) >= MAX_PACKS:
            raise FileError(source, f"would pass the limit of {MAX_PACKS} packs; remove one")
        if clashes := clashes_with(new, others):
            raise FileError(source, *clashes)
        if taken := _taken_names(content.book, new, old, others):
            contents[TAKEN_NAMES] = "".join(f"{printable(name)}\n" for name in taken).encode()
    folder = old.folder if old else _free_name(packs_folder(), files.stem_for(new.name))
    # The game skips a hidden folder, so it never sees half of a pack.
    hidden = packs_folder() / f".ggg-{os.urandom(6).hex()}"
    try:
        _write(hidden, contents)
        if old:
            notes.append(printable(f"The pack that it replaces is now in {remove(old)}."))
        with files.as_write_error(folder):
            hidden.rename(folder)
    finally:
        shutil.rmtree(hidden, ignore_errors=True)
    pack = read_pack(content.book, folder)
    return Added(pack, is_new=True, notes=[*notes, *_full_name_notes(content.book, pack)])


def remove(pack: Pack) -> Path:
    """Move a pack out of use, and return where it now is. It may hold a party's only record."""
    kept = _free_name(home() / REMOVED, pack.folder.name)
    with files.as_write_error(pack.folder):
        kept.parent.mkdir(exist_ok=True)
        shutil.move(pack.folder, kept)
    return kept


def _write(folder: Path, contents: Files) -> None:
    for name, content in contents.items():
        files.create(folder / name, content)


def _same_pack(packs: list[Pack], name: str) -> Pack | None:
    folders = (pack for pack in packs if pack.folder.is_dir())
    return next((pack for pack in folders if fold(pack.name) == fold(name)), None)


def _has_files(folder: Path, contents: Files) -> bool:
    try:
        return read_contents(folder).files == contents
    except FileError:
        return False


def _free_name(parent: Path, stem: str) -> Path:
    paths = (parent / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _indexes(content: Content) -> dict[str, NameIndex]:
    """The kinds of file that commands take by name."""
    return {
        UNITS: library.unit_index(content),
        OPERATIONS: library.operation_index(content),
        PARTIES: party_index(content),
        CAMPAIGNS: campaign_index(content),
    }


def _taken_names(content: Content, new: Pack, old: Pack | None, others: list[Pack]) -> list[str]:
    """The new pack's names that mean something else already, and must go on meaning it."""
    indexes = _indexes(content)

    def names(pack: Pack) -> list[str]:
        own = (name for kind in indexes for file in pack.of_kind(kind) for name in file.names)
        return [pack.name, *own]

    used = {SKIRMISH, *(fold(name) for pack in others for name in (pack.name, pack.id))}
    used.update(fold(name) for index in indexes.values() for name in index.names)
    if old and not old.errors:  # What it had is free for its new version.
        used -= {fold(name) for name in names(old)} - old.taken
    spellings = {fold(name): name for name in reversed(names(new))}
    return sorted(name for folded, name in spellings.items() if folded in used)


def _full_name_notes(content: Content, pack: Pack) -> Iterator[str]:
    """A note for each of the pack's files that goes by its full name."""
    for index in _indexes(content).values():
        for file in (each for each in index.files if each.pack == pack.id):
            if fold(file.name) in pack.taken:
                full = index.full_names[file]
                yield f'"{file.name}" means what it did before. For this pack\'s, say "{full}".'
