"""Reads a Weapon's numbers, where a unit's file or a pack's rules give them outright."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from ggg_tui.common.names import match
from ggg_tui.data.entry_limits import WEAPON
from ggg_tui.data.reading import Table
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind, Weapon

RANGE, KEYWORDS = "range", "keywords"
NUMBERS = ("accuracy", "penetration", "energy")
OUTRIGHT = (RANGE, *NUMBERS, KEYWORDS)
_RANGES = re.compile(r"([0-9]{1,4})(?: ?(?:[-\u2010-\u2015\u2212]|to) ?([0-9]{1,4}))?")


def keywords_among(entries: Mapping[str, Entry]) -> dict[str, str]:
    """The keywords that a Weapon may have, each with the rulebook's keyword that it follows."""
    keywords = (each for each in entries.values() if each.kind is Kind.KEYWORD)
    return {each.name: each.original for each in keywords if each.group != "weapon_type"}


def with_numbers(table: Table, weapon: Weapon) -> Weapon:
    """The Weapon with each number that the table gives in place of its own."""
    numbers: dict[str, Any] = {
        key: table.number(key, *WEAPON[key], getattr(weapon, key)) for key in WEAPON
    }
    if RANGE in table:
        if "min_range" in table or "max_range" in table:
            table.note(RANGE, "give this, or min_range and max_range, but not both")
        with table.noting(RANGE):
            numbers["min_range"], numbers["max_range"] = _ranges(table.values[RANGE])
    return evolve(weapon, **numbers)


def _ranges(written: object) -> tuple[int, int]:
    parts = _RANGES.fullmatch(" ".join(written.split())) if isinstance(written, str) else None
    if not (parts and parts[2]):  # One number could mean up to that Range, or only there.
        raise ValueError('must be the least and the greatest Range in quotes, such as "0-3"')
    least, most, limit = int(parts[1]), int(parts[2]), WEAPON["max_range"][1]
    if not least <= most <= limit:
        raise ValueError(f"must go from the least Range to the greatest, within 0 to {limit}")
    return least, most


def with_keywords(table: Table, weapon: Weapon, known: Mapping[str, str]) -> Weapon:
    """The Weapon with the table's keywords as well. `known` is from `keywords_among`."""
    given: dict[str, str] = {}
    for written in table.nonblank_names(KEYWORDS):
        with table.noting(KEYWORDS):
            name = match(written, known, "keyword")
            if known[name] in given:
                raise ValueError(f"has {known[name]} twice, or with a copy of it")
            given[known[name]] = name
    added = (word for word in given if word not in weapon.keywords)
    renamed = tuple((word, name) for word, name in given.items() if word != name)
    return evolve(weapon, keywords=(*weapon.keywords, *added), renamed=renamed)


def written_range(least: int, most: int) -> str:
    return f"{least}-{most}"
