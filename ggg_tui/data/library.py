"""The units and operations that can be played: the shipped ones, and the player's beside them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import UnknownNameError, fold
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.name_index import NameIndex, find
from ggg_tui.data.named_file import ADDED_SUFFIX, SUFFIX, Folder, NamedFile, wrong_suffix
from ggg_tui.data.operation import Operation
from ggg_tui.data.operation_file import read_operation
from ggg_tui.data.paths import home, typed_path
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


def is_shipped(content: Content, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(content.base)


# What is shipped. The game's own look-ups use these, so no file of the player's can change them.


@per_content
def _shipped_files(content: Content, kind: str) -> list[NamedFile]:
    return Folder(content, content.base / kind, shipped=True).files()


@per_content
def _shipped_index(content: Content) -> NameIndex:
    return NameIndex([*_shipped_files(content, UNITS), *_shipped_files(content, EXTRAS)])


def _by_tier(content: Content) -> list[NamedFile]:
    return sorted(_shipped_files(content, UNITS), key=lambda file: list(Tier).index(file.unit.tier))


@per_content
def shipped_units(content: Content) -> dict[str, Sheet]:
    return {file.name: file.unit for file in _by_tier(content)}


def shipped_unit(content: Content, name: str) -> Sheet:
    """A unit or an extra."""
    return find(name, "unit", _shipped_index(content)).unit


def shipped_file(content: Content, name: str) -> Path | None:
    """Of a unit or an extra."""
    return next(
        (file.path for file in _shipped_index(content).meanings(name) if file.name == name), None
    )


@per_content
def _shipped_operation(content: Content, file: NamedFile) -> Operation:
    return read_operation(content, file.values(), file.path, partial(shipped_unit, content))


def _in_order(content: Content) -> list[NamedFile]:
    return sorted(
        _shipped_files(content, OPERATIONS),
        key=lambda file: _shipped_operation(content, file).order,
    )


@per_content
def shipped_operations(content: Content) -> dict[str, Operation]:
    return {file.name: _shipped_operation(content, file) for file in _in_order(content)}


def first_operation(content: Content) -> Operation:
    return next(iter(shipped_operations(content).values()))


# With the player's own.


@per_content
def _folder(content: Content, path: Path) -> Folder:
    return Folder(content, path)


def unit_index(content: Content) -> NameIndex:
    """It reads the whole folder, so one index should serve for many names."""
    return NameIndex([*_shipped_index(content).files, *_folder(content, own_folder(UNITS)).files()])


def operation_index(content: Content) -> NameIndex:
    return NameIndex(
        [*_shipped_files(content, OPERATIONS), *_folder(content, own_folder(OPERATIONS)).files()]
    )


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


def unit_shelf(content: Content) -> Shelf[Sheet]:
    return _shelf(unit_index(content), _by_tier(content), lambda file: file.unit)


def operation_shelf(content: Content) -> Shelf[Operation]:
    index, units = operation_index(content), unit_index(content)
    return _shelf(
        index, _in_order(content), lambda file: _listed_operation(content, file, index, units)
    )


def units(content: Content) -> dict[str, Sheet]:
    return unit_shelf(content).found


def operations(content: Content) -> dict[str, Operation]:
    return operation_shelf(content).found


def _operation(content: Content, file: NamedFile, units: NameIndex) -> Operation:
    own = partial(find_unit, content, folder=file.path.parent, index=units)
    return read_operation(
        content, file.values(), file.path, partial(shipped_unit, content) if file.shipped else own
    )


def _listed_operation(
    content: Content, file: NamedFile, index: NameIndex, units: NameIndex
) -> Operation:
    """It goes by its listed name, so that namesakes keep their results and saves apart."""
    if file.shipped:
        return _shipped_operation(content, file)
    return evolve(_operation(content, file, units), name=index.listed_name(file))


# By a name or a path, as it is typed.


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
    except UnknownNameError:
        if os.path.isfile(path):  # noqa: PTH113  (It never raises.)
            raise wrong_suffix(path) from None
        raise


def check_suffix(path: Path) -> None:
    """Refuse a path that is missing only because an editor has added to the file's name."""
    misnamed = Path(f"{path}{ADDED_SUFFIX}")
    if not os.path.lexists(path) and os.path.lexists(misnamed):
        raise wrong_suffix(misnamed)


def find_unit(
    content: Content, name: str, folder: Path = Path(), index: NameIndex | None = None
) -> Sheet:
    """A path is taken from `folder`."""
    return _find(content, name, "unit", index or unit_index(content), folder=folder).unit


def find_operation(content: Content, name: str) -> Operation:
    index = operation_index(content)
    file = _find(content, name, "operation", index)
    if is_path(name):
        return _operation(content, file, unit_index(content))
    return _listed_operation(content, file, index, unit_index(content))


def find_file(content: Content, name: str) -> Path:
    """The file of a unit or an operation, even one that has mistakes."""
    return _usable(
        _find(content, name, "unit or operation", unit_index(content), operation_index(content))
    )


def find_unit_file(content: Content, name: str) -> Path:
    """As `find_file`, but an operation of the same name does not count against a unit."""
    index = unit_index(content)
    return (
        _usable(_find(content, name, "unit", index))
        if index.meanings(name)
        else find_file(content, name)
    )


def _usable(file: NamedFile) -> Path:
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


def namesakes(content: Content, name: str, path: Path) -> list[Path]:
    """The other files that would share the name of a unit, if it were saved at `path`."""
    if os.path.realpath(path.parent) != os.path.realpath(own_folder(UNITS)):
        return []
    found = (file for file in unit_index(content).meanings(name) if fold(file.name) == fold(name))
    return [file.path for file in found if file.shipped or file.path.name != path.name]
