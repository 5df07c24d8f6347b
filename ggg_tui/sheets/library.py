"""The units and operations that can be played: the shipped ones, and the player's beside them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import evolve

from ggg_tui.names import UnknownNameError, fold, match, printable
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.sheets.operation import Operation
from ggg_tui.sheets.operation_file import load_operation
from ggg_tui.sheets.places import home, shipped, typed_path
from ggg_tui.sheets.reading import MAX_NAME, FileError
from ggg_tui.sheets.unit_file import load_unit

T = TypeVar("T", Sheet, Operation)
UNITS, OPERATIONS = "units", "operations"
EXTRAS = "extras"  # Convoys, guns and the like, which operations use and no list shows.


class Shelf(NamedTuple, Generic[T]):
    found: dict[str, T]
    paths: dict[str, Path]
    broken: list[FileError]


def own_folder(kind: str) -> Path:
    return home() / kind


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.[tT][oO][mM][lL]") if path.is_file())


def is_path(name: str) -> bool:
    return name.strip().strip("\"'").lower().endswith(".toml")


@cache
def _shipped_unit(path: Path) -> Sheet:
    return load_unit(path)


@cache
def _stems() -> dict[str, Path]:
    """A shipped unit's file has its name, so one can be found without reading the rest."""
    return {fold(path.stem): path for path in _files(shipped("content") / UNITS)}


@cache
def _shipped(kind: str) -> Shelf[Sheet]:
    sheets = {path: _shipped_unit(path) for path in _files(shipped("content") / kind)}
    paths = sorted(sheets, key=lambda path: list(Tier).index(sheets[path].tier))
    return Shelf({sheets[p].name: sheets[p] for p in paths}, {sheets[p].name: p for p in paths}, [])


def shipped_units() -> dict[str, Sheet]:
    return _shipped(UNITS).found


def shipped_file(name: str) -> Path | None:
    """Of a unit or an extra."""
    return (_shipped(UNITS).paths | _shipped(EXTRAS).paths).get(name)


@cache
def _shipped_operations() -> Shelf[Operation]:
    paths = _files(shipped("content") / OPERATIONS)
    known = _shipped(UNITS).found | _shipped(EXTRAS).found
    loaded = sorted(
        ((load_operation(p, known.__getitem__), p) for p in paths), key=lambda x: x[0].order
    )
    return Shelf({each.name: each for each, _ in loaded}, {each.name: p for each, p in loaded}, [])


def shipped_operations() -> dict[str, Operation]:
    return _shipped_operations().found


def _with_own(base: Shelf[T], kind: str, load: Callable[[Path], T]) -> Shelf[T]:
    """A name that is taken gets its file's name after it. A broken file is only set aside."""
    shelf = Shelf(dict(base.found), dict(base.paths), [])
    taken = set(map(fold, shelf.found))
    for path in _files(own_folder(kind)):
        try:
            each = load(path)
        except FileError as error:
            shelf.broken.append(error)
            continue
        name = each.name
        while fold(name) in taken:
            name += f" ({printable(path.name)[:MAX_NAME]})"
        shelf.found[name], shelf.paths[name] = each, path
        taken.add(fold(name))
    return shelf


@lru_cache(maxsize=512)
def _unit_as_of(path: Path, changed: int, size: int) -> Sheet:
    return load_unit(path)


def _own_unit(path: Path) -> Sheet:
    status = path.stat()
    return _unit_as_of(path, status.st_mtime_ns, status.st_size)


def unit_shelf() -> Shelf[Sheet]:
    return _with_own(_shipped(UNITS), UNITS, _own_unit)


def operation_shelf() -> Shelf[Operation]:
    """Each goes by its listed name, so that namesakes keep their results and saves apart."""
    shelf = _with_own(_shipped_operations(), OPERATIONS, _load_operation)
    return shelf._replace(found={name: evolve(op, name=name) for name, op in shelf.found.items()})


def units() -> dict[str, Sheet]:
    return unit_shelf().found


def operations() -> dict[str, Operation]:
    return operation_shelf().found


def _named(name: str, known: Mapping[str, object], broken: list[FileError], what: str) -> str:
    try:
        return match(name, known, what)
    except UnknownNameError:
        for error in broken:
            if fold(Path(error.path).stem) == fold(name):
                raise error from None
        raise


def find_unit(name: str, folder: Path = Path()) -> Sheet:
    """A path is taken from `folder`."""
    if is_path(name):
        return load_unit(folder / typed_path(name))
    if path := _stems().get(fold(name)):
        return _shipped_unit(path)
    shelf = unit_shelf()
    known = _shipped(EXTRAS).found | shelf.found
    return known[_named(name, known, shelf.broken, "unit")]


def find_file(name: str) -> Path:
    """The file of a unit or an operation, even one that is broken."""
    if is_path(name):
        return typed_path(name)
    if path := _stems().get(fold(name)):
        return path
    own, others = unit_shelf(), operation_shelf()
    broken = {Path(error.path).stem: Path(error.path) for error in (*own.broken, *others.broken)}
    paths = broken | others.paths | _shipped(EXTRAS).paths | own.paths
    return paths[match(name, paths, "unit or operation")]


def _load_operation(path: Path) -> Operation:
    return load_operation(path, lambda name: find_unit(name, path.parent))


def find_operation(name: str) -> Operation:
    if is_path(name):
        return _load_operation(typed_path(name))
    shelf = operation_shelf()
    return shelf.found[_named(name, shelf.found, shelf.broken, "operation")]


def first_operation() -> Operation:
    return next(iter(shipped_operations().values()))
