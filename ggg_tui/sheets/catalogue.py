"""The rules entries in `content/rules`: one file for each kind."""

from __future__ import annotations

from functools import cache
from typing import Any

import ggg_tui.abilities
import ggg_tui.rules.phases  # noqa: F401  (Both register behaviours.)
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.hooks import Entry
from ggg_tui.rules.sheet import ON_FOOT, Attributes, Kind, Tier, Weapon
from ggg_tui.sheets.places import shipped
from ggg_tui.sheets.reading import read_toml

ACTIVE_DEFENSES = ("evasive_system", "defensive_barrier")  # Groups of entries.


@cache
def entries() -> dict[str, Entry]:
    """Those of an Operation."""
    return {
        name: entry for kind in Kind if kind not in ON_FOOT for name, entry in of_kind(kind).items()
    }


@cache
def of_kind(kind: Kind) -> dict[str, Entry]:
    """A pilot's entries are found only here, since the book uses some of their names twice."""
    listed = read_toml(shipped("content") / "rules" / f"{kind}.toml").items()
    return {name: _entry(name, kind, _with_tuples(values)) for name, values in listed}


def every_entry() -> list[Entry]:
    return [entry for kind in Kind for entry in of_kind(kind).values()]


def _with_tuples(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _entry(name: str, kind: Kind, values: dict[str, Any]) -> Entry:
    numbers = values["numbers"] = _with_tuples(values.get("numbers", {}))
    values["text"] = values["text"].format_map(numbers)
    values["levels"] = tuple(line.format_map(numbers) for line in values.get("levels", ()))
    values["implied"] = tuple(map(Tier, values.get("implied", ())))
    if "weapon" in values:
        values["weapon"] = Weapon(**_with_tuples(values["weapon"]))
    if "attributes" in values:
        values["attributes"] = Attributes(**values["attributes"])
    return Entry(name, kind, **values)


def named(*kinds: Kind) -> list[str]:
    return [entry.name for entry in entries().values() if entry.kind in kinds]


def weapon_types() -> list[str]:
    return [entry.name for entry in entries().values() if entry.group == "weapon_type"]


@cache
def armoury() -> Armoury:
    return Armoury(entries())
