"""Gear that holds its own numbers, and a pack's copy of an entry under a new name."""

import re
from collections.abc import Mapping

from attrs import evolve

from ggg_tui.common.names import fold, match
from ggg_tui.data.content import per_content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import Pack
from ggg_tui.data.reading import Table
from ggg_tui.rules.entry import PRICE, TEXT, Entry
from ggg_tui.rules.sheet import Area, Gear, Kind

MAX_COPY_NAME, MAX_COPY_TEXT = 24, 300
_KEYS = ("name", "copy_of", "numbers", TEXT, PRICE)


def as_gear(entry: Entry) -> Gear:
    """Public gear that holds the entry's numbers, so that a save outlives a change to them."""
    numbers = tuple((name, entry.number(name)) for name in entry.numbers)
    area = Area.OTHER if entry.weapon else Area.CORE
    gear = Gear(entry.name, entry.kind, area, entry.preset, weapon=entry.weapon, public=True)
    return evolve(gear, numbers=numbers)


def most_for(number: int) -> int:
    """The most that a copy may give for a number of the original's. The least is 1."""
    return 2 * number + 3


@per_content
def read_copies(pack: Pack, file: NamedFile, kind: Kind) -> list[Gear]:
    """The copies in a file of tables such as `[[prototype]]`. Raises `FileError` for mistakes."""
    top = Table(file.values(), ("format", kind), [])
    top.require(kind)
    top.number("format", 1, 1)
    taken, copies = set(map(fold, pack.content.rulebook.entries)), []
    originals = pack.content.of_kind(kind)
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
    numbers = {key: given.number(key, 1, most_for(n), n) for key, n in gear.numbers}
    if PRICE in table and not entry.price:
        table.note(PRICE, f"{entry.name} has no price to describe")
    words = {key: _filled(table, key, numbers) for key in (TEXT, PRICE)}
    terms = tuple((key, text) for key, text in words.items() if text)
    return evolve(gear, name=name, copy_of=entry.name, numbers=tuple(numbers.items()), terms=terms)


def _filled(table: Table, key: str, numbers: Mapping[str, int]) -> str:
    """A copy's words with each {number} filled in. `format` would let a pack read attributes."""
    text = table.line(key, MAX_COPY_TEXT)
    with table.noting(key):
        return re.sub(r"{(.*?)}", lambda m: str(numbers[match(m[1], numbers, "number")]), text)
    return ""
