"""Gear that holds its own numbers, and a pack's copy of an entry under a new name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve

from ggg_tui.common.names import fold, match
from ggg_tui.data.content import per_content
from ggg_tui.data.entry_limits import WEAPON, limits_of
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.reading import Table
from ggg_tui.rules.entry import LINE_COUNTS, PLACEHOLDER, PRICE, TEXT, Entry
from ggg_tui.rules.sheet import Area, Gear, Kind

if TYPE_CHECKING:
    from ggg_tui.data.pack import Pack

MAX_COPY_NAME, MAX_COPY_TEXT = 24, 300
_KEYS = ("name", "copy_of", "numbers", TEXT, PRICE)


def as_gear(entry: Entry) -> Gear:
    """Public gear that holds the entry's numbers, so that a save outlives a change to them."""
    area = Area.OTHER if entry.weapon else Area.CORE
    gear = Gear(entry.name, entry.kind, area, entry.preset, entry.cost, entry.weapon, public=True)
    return evolve(gear, numbers=tuple(entry.flat_numbers.items()))


def _settings(gear: Gear) -> dict[str, Any]:
    """All that a pack can set in an entry, by the keys that its file has."""
    found: dict[str, Any] = {"cost": gear.cost, **dict(gear.numbers)}
    if weapon := gear.weapon:
        found |= {f"weapon.{key}": getattr(weapon, key) for key in ("type", *WEAPON)}
        found["weapon.keywords"] = ", ".join(sorted(weapon.shown_keywords)) or "none"
    return found | {key: gear.terms_of(key) for key in LINE_COUNTS}


def changes(entry: Entry, gear: Gear) -> dict[str, tuple[Any, Any]]:
    """What some gear sets differently from an entry: by key, the entry's value and then its own."""
    usual, own = _settings(as_gear(entry)), _settings(gear)
    return {key: (was, own[key]) for key, was in usual.items() if own.get(key, was) != was}


def combined(entry: Entry, first: Gear, second: Gear) -> Gear:
    """Two house rules that change different things in one entry, as one."""
    new, weapon = {key: now for key, (_, now) in changes(entry, second).items()}, first.weapon
    if weapon and second.weapon:
        keys = [key for key in ("type", *WEAPON, "keywords") if f"weapon.{key}" in new]
        keys += ["renamed"] if "keywords" in keys else []
        weapon = evolve(weapon, **{key: getattr(second.weapon, key) for key in keys})
    numbers = tuple((key, new.get(key, number)) for key, number in first.numbers)
    terms = first.terms + second.terms
    return evolve(
        first, cost=new.get("cost", first.cost), weapon=weapon, numbers=numbers, terms=terms
    )


@per_content
def read_copies(pack: Pack, file: NamedFile, kind: Kind) -> list[Gear]:
    """The copies in a file of tables such as `[[prototype]]`. Raises `FileError` for mistakes."""
    top = Table(file.values(), ("format", kind), [])
    top.require(kind)
    top.number("format", 1, 1)
    taken, copies = set(map(fold, pack.content.book.rulebook.entries)), []
    originals = pack.content.book.of_kind(kind)
    for table in top.tables(kind, _KEYS):
        table.require("name", "copy_of")
        name = table.clean_text("name", table.name("name"), MAX_COPY_NAME)
        if name and fold(name) in taken:
            table.note("name", f'there is already an entry called "{name}"')
        taken.add(fold(name))
        if original := table.one_of("copy_of", originals, kind.title()):
            copies.append(_copy(table, name, originals[original]))
    top.raise_problems(file.path)
    return copies


def _copy(table: Table, name: str, entry: Entry) -> Gear:
    gear, given = as_gear(entry), table.table("numbers", entry.numbers)
    numbers = {key: given.number(key, *limits_of(entry, key), n) for key, n in gear.numbers}
    if PRICE in table and not entry.price:
        table.note(PRICE, f"{entry.name} has no price to describe")
    words = {key: _filled(table, key, numbers) for key in (TEXT, PRICE)}
    terms = tuple((key, text) for key, text in words.items() if text)
    return evolve(gear, name=name, copy_of=entry.name, numbers=tuple(numbers.items()), terms=terms)


def _filled(table: Table, key: str, numbers: Mapping[str, int]) -> str:
    """A copy's words with each {number} filled in. `format` would let a pack read attributes."""
    text = table.line(key, MAX_COPY_TEXT)
    with table.noting(key):
        return PLACEHOLDER.sub(lambda m: str(numbers[match(m[1], numbers, "number")]), text)
    return ""
