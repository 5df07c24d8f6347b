"""The units and operations that can be played: the shipped ones, and the player's beside them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError, fold
from ggg_tui.data.name_index import NameIndex, find
from ggg_tui.data.named_file import ADDED_SUFFIX, SUFFIX, Folder, NamedFile, wrong_suffix
from ggg_tui.data.operation import Operation
from ggg_tui.data.operation_file import read_operation
from ggg_tui.data.paths import home, shipped, typed_path
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.rules.sheet import Sheet, Tier

T = TypeVar("T", Sheet, Operation)
UNITS, OPERATIONS = "units", "operations"
EXTRAS = "extras"  # Convoys, guns and the like, which operations use and no list shows.


class Shelf(NamedTuple, Generic[T]):
    """What a menu lists, by listed name."""

    found: dict[str, T]
    paths: dict[str, Path]
    broken: list[FileError]
    unique_names: dict[str, str]  # What to type for each.


def own_folder(kind: str) -> Path:
    return home() / kind


def is_path(name: str) -> bool:
    return name.strip().strip("\"'").lower().endswith(SUFFIX)


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(shipped("content"))


# What is shipped. The game's own look-ups use these, so no file of the player's can change them.


@cache
def _shipped_files(kind: str) -> list[NamedFile]:
    return Folder(shipped("content") / kind, shipped=True).files()


@cache
def _shipped_index() -> NameIndex:
    return NameIndex([*_shipped_files(UNITS), *_shipped_files(EXTRAS)])


def _by_tier() -> list[NamedFile]:
    return sorted(_shipped_files(UNITS), key=lambda file: list(Tier).index(file.unit.tier))


@cache
def shipped_units() -> dict[str, Sheet]:
    return {file.name: file.unit for file in _by_tier()}


def shipped_unit(name: str) -> Sheet:
    """A unit or an extra."""
    return find(name, "unit", _shipped_index()).unit


def shipped_file(name: str) -> Path | None:
    """Of a unit or an extra."""
    return next((file.path for file in _shipped_index().meanings(name) if file.name == name), None)


@cache
def _shipped_operation(file: NamedFile) -> Operation:
    return read_operation(file.values(), file.path, shipped_unit)


def _in_order() -> list[NamedFile]:
    return sorted(_shipped_files(OPERATIONS), key=lambda file: _shipped_operation(file).order)


@cache
def shipped_operations() -> dict[str, Operation]:
    return {file.name: _shipped_operation(file) for file in _in_order()}


def first_operation() -> Operation:
    return next(iter(shipped_operations().values()))


# With the player's own.


@lru_cache(maxsize=2)
def _folder(path: Path) -> Folder:
    return Folder(path)


def unit_index() -> NameIndex:
    """It reads the whole folder, so one index should serve for many names."""
    return NameIndex([*_shipped_index().files, *_folder(own_folder(UNITS)).files()])


def operation_index() -> NameIndex:
    return NameIndex([*_shipped_files(OPERATIONS), *_folder(own_folder(OPERATIONS)).files()])


def _shelf(index: NameIndex, first: list[NamedFile], load: Callable[[NamedFile], T]) -> Shelf[T]:
    """A file with mistakes is only set aside."""
    shelf: Shelf[T] = Shelf({}, {}, [], {})
    for file in (*first, *(file for file in index.files if not file.shipped)):
        name = index.listed_name(file)
        try:
            shelf.found[name] = load(file)
        except FileError as error:
            shelf.broken.append(error)
        else:
            shelf.paths[name], shelf.unique_names[name] = file.path, index.unique_name(file)
    return shelf


def unit_shelf() -> Shelf[Sheet]:
    return _shelf(unit_index(), _by_tier(), lambda file: file.unit)


def operation_shelf() -> Shelf[Operation]:
    index, units = operation_index(), unit_index()
    return _shelf(index, _in_order(), lambda file: _listed_operation(file, index, units))


def units() -> dict[str, Sheet]:
    return unit_shelf().found


def operations() -> dict[str, Operation]:
    return operation_shelf().found


def _operation(file: NamedFile, units: NameIndex) -> Operation:
    own = partial(find_unit, folder=file.path.parent, index=units)
    return read_operation(file.values(), file.path, shipped_unit if file.shipped else own)


def _listed_operation(file: NamedFile, index: NameIndex, units: NameIndex) -> Operation:
    """It goes by its listed name, so that namesakes keep their results and saves apart."""
    if file.shipped:
        return _shipped_operation(file)
    return evolve(_operation(file, units), name=index.listed_name(file))


# By a name or a path, as it is typed.


def _find(name: str, what: str, *indexes: NameIndex, folder: Path = Path()) -> NamedFile:
    if not name.strip():
        raise InputError(f"the name of the {what} is empty")
    path = folder / typed_path(name.strip())
    if is_path(name):
        check_suffix(path)
        return NamedFile(path, read_text(path), shipped=is_shipped(path))
    try:
        return find(name, what, *indexes)
    except UnknownNameError:
        if os.path.isfile(path):  # noqa: PTH113  (It never raises.)
            raise wrong_suffix(path) from None
        raise


def check_suffix(path: Path) -> None:
    """Refuse a path that is missing only because an editor has added to the file's name."""
    misnamed = Path(f"{path}{ADDED_SUFFIX}")
    if not os.path.lexists(path) and os.path.lexists(misnamed):
        raise wrong_suffix(misnamed)


def find_unit(name: str, folder: Path = Path(), index: NameIndex | None = None) -> Sheet:
    """A path is taken from `folder`."""
    return _find(name, "unit", index or unit_index(), folder=folder).unit


def find_operation(name: str) -> Operation:
    index = operation_index()
    file = _find(name, "operation", index)
    if is_path(name):
        return _operation(file, unit_index())
    return _listed_operation(file, index, unit_index())


def find_file(name: str) -> Path:
    """The file of a unit or an operation, even one that has mistakes."""
    return _usable(_find(name, "unit or operation", unit_index(), operation_index()))


def find_unit_file(name: str) -> Path:
    """As `find_file`, but an operation of the same name does not count against a unit."""
    index = unit_index()
    return _usable(_find(name, "unit", index)) if index.meanings(name) else find_file(name)


def _usable(file: NamedFile) -> Path:
    if file.misnamed:
        raise wrong_suffix(file.path)
    return file.path


def listed_unit_name(name: str) -> str:
    """The name in menus of the unit that a typed name means."""
    index = unit_index()
    return index.listed_name(_find(name, "unit", index))


def listed_unit_file(name: str) -> Path:
    """The file of a unit, by its name in menus or by its path."""
    return shipped_file(name) or find_unit_file(name)


def namesakes(name: str, path: Path) -> list[Path]:
    """The other files that would share the name of a unit, if it were saved at `path`."""
    if os.path.realpath(path.parent) != os.path.realpath(own_folder(UNITS)):
        return []
    found = (file for file in unit_index().meanings(name) if fold(file.name) == fold(name))
    return [file.path for file in found if file.shipped or file.path.name != path.name]
