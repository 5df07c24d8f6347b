"""The units and operations that can be played, found by name or by path."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ggg_tui.names import match
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.sheets.operation import Operation
from ggg_tui.sheets.operation_file import load_operation
from ggg_tui.sheets.places import shipped, typed_path
from ggg_tui.sheets.unit_file import load_unit


def _files(folder: str) -> list[Path]:
    return sorted((shipped("content") / folder).glob("*.toml"))


def _is_path(name: str) -> bool:
    return name.lower().endswith(".toml")


@cache
def shipped_units() -> dict[str, Sheet]:
    sheets = sorted(map(load_unit, _files("units")), key=lambda s: list(Tier).index(s.tier))
    return {sheet.name: sheet for sheet in sheets}


def units() -> dict[str, Sheet]:
    return shipped_units()


def find_unit(name: str, folder: Path = Path()) -> Sheet:
    """A path is taken from `folder`."""
    if _is_path(name):
        return load_unit(folder / typed_path(name))
    return units()[match(name, units(), "unit")]


def _load_operation(path: Path) -> Operation:
    return load_operation(path, lambda name: find_unit(name, path.parent))


@cache
def operations() -> dict[str, Operation]:
    found = sorted(map(_load_operation, _files("operations")), key=lambda each: each.order)
    return {operation.name: operation for operation in found}


def find_operation(name: str) -> Operation:
    if _is_path(name):
        return _load_operation(typed_path(name))
    return operations()[match(name, operations(), "operation")]


def first_operation() -> Operation:
    return next(iter(operations().values()))
