"""The units and operations that can be played: shipped, in packs, and the player's own."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import evolve

from ggg_tui.common.caches import local_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError, fold
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.name_index import NameIndex, find
from ggg_tui.data.named_file import SUFFIX, NamedFile, check_suffix, files_in, wrong_suffix
from ggg_tui.data.operation import Operation
from ggg_tui.data.operation_file import read_operation
from ggg_tui.data.pack import (
    OPERATIONS,
    UNITS,
    Pack,
    base_pack,
    is_shipped,
    pack_in_folder,
    shipped_files,
    usable_packs,
    with_broken_packs,
)
from ggg_tui.data.paths import home, typed_path
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.rules.sheet import Sheet, Tier

T = TypeVar("T", Sheet, Operation)


class Listing(NamedTuple, Generic[T]):
    """The units or operations that a menu lists, by listed name, and the files with mistakes."""

    found: dict[str, T]
    paths: dict[str, Path]
    broken: list[FileError]
    unique_names: dict[str, str]  # What to type for each.


def own_folder(kind: str) -> Path:
    return home() / kind


def is_path(name: str) -> bool:
    return name.strip().strip("\"'").lower().endswith(SUFFIX)


# Shipped files only. The game's own look-ups use these, so a player's files cannot change them.


def _units_by_tier(content: Content) -> list[NamedFile]:
    return sorted(shipped_files(content, UNITS), key=lambda file: list(Tier).index(file.unit.tier))


@per_content
def shipped_units(content: Content) -> dict[str, Sheet]:
    return {file.name: file.unit for file in _units_by_tier(content)}


def shipped_unit(content: Content, name: str) -> Sheet:
    """The shipped unit or extra with this name."""
    return find(name, "unit", base_pack(content).units).unit


def shipped_file(content: Content, name: str) -> Path | None:
    """The file of the shipped unit or extra with exactly this name, if there is one."""
    files = base_pack(content).units.meanings(name)
    return next((file.path for file in files if file.name == name), None)


@per_content
def pack_operation(pack: Pack, file: NamedFile) -> Operation:
    """The operation in a pack's file. It may name only that pack's units and the shipped ones."""

    def unit(name: str) -> Sheet:
        return find(name, "unit", pack.units).unit

    return read_operation(pack.content, file.values(), file.path, unit)


def _operations_in_order(content: Content) -> list[NamedFile]:
    files, base = shipped_files(content, OPERATIONS), base_pack(content)
    return sorted(files, key=lambda file: pack_operation(base, file).order)


@per_content
def shipped_operations(content: Content) -> dict[str, Operation]:
    return {
        file.name: pack_operation(base_pack(content), file)
        for file in _operations_in_order(content)
    }


def first_operation(content: Content) -> Operation:
    return next(iter(shipped_operations(content).values()))


# All files: shipped, in packs, and the player's own.


def index_of(content: Content, kind: str, shipped: Iterable[NamedFile] = ()) -> NameIndex:
    """An index of these shipped files, then those of their kind in packs, and then the player's."""
    packs = usable_packs(content)
    packed = (file for pack in packs for file in pack.of_kind(kind))
    files = *shipped, *packed, *files_in(content, own_folder(kind))
    return NameIndex(files, {pack.id: pack.taken for pack in packs})


def unit_index(content: Content) -> NameIndex:
    """An index of all unit files. It reads whole folders, so keep one for many look-ups."""
    return index_of(content, UNITS, base_pack(content).units.files)


def operation_index(content: Content) -> NameIndex:
    return index_of(content, OPERATIONS, shipped_files(content, OPERATIONS))


def _listing(
    index: NameIndex, first: list[NamedFile], load: Callable[[NamedFile], T]
) -> Listing[T]:
    """The listing of an index's files, with the shipped ones in the order of `first`."""
    listing: Listing[T] = Listing({}, {}, [], {})
    for file in (*first, *(file for file in index.files if not file.shipped)):
        name = index.listed_name(file)
        try:
            listing.found[name] = load(file)
        except FileError as error:
            listing.broken.append(error)
        else:
            listing.paths[name], listing.unique_names[name] = file.path, index.unique_name(file)
    return listing


def unit_listing(content: Content) -> Listing[Sheet]:
    return _listing(unit_index(content), _units_by_tier(content), lambda file: file.unit)


def operation_listing(content: Content) -> Listing[Operation]:
    index = operation_index(content)
    read = partial(_listed_operation, index, _operation_reader(content))
    return _listing(index, _operations_in_order(content), read)


def latest_operation(content: Content) -> Operation:
    """The added operation that was changed last, or else the first shipped one. Never a versus."""
    listing, changed = operation_listing(content), dict[str, int]()
    added = {file.path for file in index_of(content, OPERATIONS).files}
    for name, path in listing.paths.items():
        if path in added and not listing.found[name].versus:
            with suppress(OSError):
                changed[name] = path.stat().st_mtime_ns
    latest = max(changed, key=changed.__getitem__, default=None)
    return first_operation(content) if latest is None else listing.found[latest]


def units(content: Content) -> dict[str, Sheet]:
    return unit_listing(content).found


def operations(content: Content) -> dict[str, Operation]:
    return operation_listing(content).found


def _operation_reader(content: Content) -> Callable[[NamedFile], Operation]:
    """A function that reads an operation. A player's own may name any unit, or a unit's path."""
    units, pack_in = unit_index(content), local_cache(partial(pack_in_folder, content))

    def read(file: NamedFile) -> Operation:
        if pack := base_pack(content) if file.shipped else pack_in(file.path.parent):
            return pack_operation(pack, file)
        find_own = partial(find_unit, content, folder=file.path.parent, index=units)
        return read_operation(content, file.values(), file.path, find_own)

    return read


def _listed_operation(
    index: NameIndex, read: Callable[[NamedFile], Operation], file: NamedFile
) -> Operation:
    """The operation under its listed name, so that two of one name keep separate results."""
    return read(file) if file.shipped else evolve(read(file), name=index.listed_name(file))


# Look-ups by a typed name or path.


def _find(
    content: Content, name: str, what: str, *indexes: NameIndex, folder: Path = Path()
) -> NamedFile:
    if not name.strip():
        raise InputError(f"the name of the {what} is empty")
    path = folder / typed_path(name.strip())
    if is_path(name):
        check_suffix(path)
        return NamedFile(content, path, read_text(path), shipped=is_shipped(content, path))
    try:
        return find(name, what, *indexes)
    except UnknownNameError as error:
        if os.path.isfile(path):  # noqa: PTH113  (It never raises.)
            raise wrong_suffix(path) from None
        raise with_broken_packs(content, error) from None


def find_unit(
    content: Content, name: str, folder: Path = Path(), index: NameIndex | None = None
) -> Sheet:
    """The unit that a name or a path means. A relative path starts at `folder`."""
    return _find(content, name, "unit", index or unit_index(content), folder=folder).unit


def unit_finder(content: Content, folder: Path) -> Callable[[str], NamedFile]:
    """A function that finds a unit's file, as an operation in `folder` would."""
    if pack := pack_in_folder(content, folder):
        return lambda name: find(name, "unit", pack.units)
    index = unit_index(content)
    return lambda name: _find(content, name, "unit", index, folder=folder)


def find_operation_file(content: Content, name: str) -> Path:
    return _checked_path(_find(content, name, "operation", operation_index(content)))


def find_operation(content: Content, name: str) -> Operation:
    index = operation_index(content)
    file, read = _find(content, name, "operation", index), _operation_reader(content)
    return read(file) if is_path(name) else _listed_operation(index, read, file)


def find_file(content: Content, name: str) -> Path:
    """The file of a unit or an operation, even one that has mistakes."""
    indexes = unit_index(content), operation_index(content)
    return _checked_path(_find(content, name, "unit or operation", *indexes))


def find_unit_file(content: Content, name: str) -> Path:
    """The file that a name means, where a unit wins over an operation of the same name."""
    index = unit_index(content)
    if index.meanings(name):
        return _checked_path(_find(content, name, "unit", index))
    return find_file(content, name)


def _checked_path(file: NamedFile) -> Path:
    if file.misnamed:
        raise wrong_suffix(file.path)
    return file.path


def listed_unit_name(content: Content, name: str) -> str:
    """The name in menus of the unit that a typed name means."""
    index = unit_index(content)
    return index.listed_name(_find(content, name, "unit", index))


def listed_unit_file(content: Content, name: str) -> Path:
    """The file of a unit, by its name in menus or by its path."""
    return shipped_file(content, name) or find_unit_file(content, name)


def files_with_same_name(content: Content, name: str, path: Path) -> list[Path]:
    """The other files that would share the name of a unit, if it were saved at `path`."""
    if os.path.realpath(path.parent) != os.path.realpath(own_folder(UNITS)):
        return []
    found = (file for file in unit_index(content).meanings(name) if fold(file.name) == fold(name))
    return [file.path for file in found if file.shipped or file.pack or file.path.name != path.name]
