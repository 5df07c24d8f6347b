"""The rules entries: `content/rules` has a file for each kind, and `variants` for each rule set."""

from __future__ import annotations

from functools import cache
from typing import Any

import ggg_tui.abilities
import ggg_tui.rules.phases
import ggg_tui.rulesets.gunbare.rules
import ggg_tui.rulesets.hit_locations.rules
import ggg_tui.rulesets.supermoves.rules  # noqa: F401  (These register behaviours.)
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import read_toml
from ggg_tui.rules.armoury import Armoury
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import ON_FOOT, Attributes, Kind, Tier, Weapon

ACTIVE_DEFENSES = ("evasive_system", "defensive_barrier")  # Groups of entries.


@cache
def entries() -> dict[str, Entry]:
    """The rulebook's own, for an Operation."""
    kinds = (kind for kind in Kind if kind not in (*ON_FOOT, Kind.OPTIONAL))
    return {name: entry for kind in kinds for name, entry in of_kind(kind).items()}


@cache
def of_kind(kind: Kind) -> dict[str, Entry]:
    """A pilot's entries are found only here, since the book uses some of their names twice."""
    if kind is Kind.OPTIONAL:
        paths = sorted((shipped("content") / "variants").glob("*.toml"))
        files = [(path, {"page": 0, "variant": path.stem}) for path in paths]
    else:
        files = [(shipped("content") / "rules" / f"{kind}.toml", {})]
    return {
        name: _entry(name, kind, _with_tuples(values) | common)
        for path, common in files
        for name, values in read_toml(path).items()
    }


def optional() -> dict[str, Entry]:
    return of_kind(Kind.OPTIONAL)


@cache
def in_group(group: str) -> dict[str, Entry]:
    """Optional entries, by their names as a file gives them."""
    return {short_name(each): each for each in optional().values() if each.group == group}


def short_name(entry: Entry) -> str:
    """An optional entry whose name was taken has its group after it, as `Aim Extra` has."""
    return entry.name.removesuffix(f" {entry.group.title()}") if entry.variant else entry.name


@cache
def listed_under(key: str) -> dict[str, Entry]:
    """The optional entries that a unit file lists among its `archetypes` or its `powers`."""
    return {name: entry for name, entry in optional().items() if entry.area == key}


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


@cache
def named(*kinds: Kind) -> tuple[str, ...]:
    return tuple(entry.name for entry in entries().values() if entry.kind in kinds)


@cache
def weapon_types() -> tuple[str, ...]:
    return tuple(entry.name for entry in entries().values() if entry.group == "weapon_type")


@cache
def armoury() -> Armoury:
    return Armoury(entries() | optional())
