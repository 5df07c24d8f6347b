"""The Zones and units in an operation's file, read as far as its mistakes allow."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ggg_tui.builder.operation_document import OperationDocument, Values
from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold, printable
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.operation_file import MAX_ZONES, zones_in
from ggg_tui.data.reading import MAX_LIST, MAX_NAME, FileError, Table
from ggg_tui.data.tags import Tagged, tags_for
from ggg_tui.data.toml_tables import Place
from ggg_tui.rules.grid import LEGEND, Field, Zone
from ggg_tui.rules.sheet import Sheet, Tier

ENEMY, ALLY, OBJECTIVE, HAZARD = "enemy", "ally", "objective", "hazard"
TRIGGER, TERRAIN = "trigger", "terrain"
USUAL_WIDTH, USUAL_HEIGHT = 12, 8
_NO_SIGN = re.compile(f"[^{re.escape(''.join(LEGEND))}]")


def as_list(value: Any) -> list[Any]:
    """A value as a list. A file may give a list of one without the brackets."""
    return [] if value is None else value if isinstance(value, list) else [value]


def words(value: Any, limit: int = MAX_NAME) -> str:
    """Any value as one line that is safe to show."""
    return printable(" ".join(("" if value is None else str(value))[:limit].split()))


def check_size(document: OperationDocument) -> OperationDocument:
    """Refuse a file with a table or a list so long that each edit would take seconds."""
    waiting: list[Any] = [document.values]
    while waiting:
        if isinstance(value := waiting.pop(), dict | list):
            if len(value) > MAX_LIST:
                what = "keys in a table" if isinstance(value, dict) else "entries in a list"
                raise FileError(document.path, f"has more than the limit of {MAX_LIST} {what}")
            waiting += value.values() if isinstance(value, dict) else value
    return document


def kind_of(table: Place) -> str:
    """What a table is, such as "enemy". The top of the file is ""."""
    return str(table[-2]) if table else ""


@process_cache(128)  # Each edit would read every unit's Zone again.
def _zones_named(names: tuple[str, ...], width: int, height: int) -> tuple[Zone, ...]:
    field = Field(("." * width,) * height)
    return zones_in(Table({"zones": list(names)}, None, []), "zones", field)


class Piece(NamedTuple):
    """An enemy or an ally."""

    place: Place
    values: Values
    sheet: Sheet | None  # None if the unit cannot be read.
    zone: Zone | None  # A later stage has that of the unit that it follows.
    number: int  # Within its side, from 1.

    @property
    def side(self) -> str:
        return kind_of(self.place)

    @property
    def call_sign(self) -> str:
        own = self.sheet.name if self.sheet else words(self.values.get("unit"))
        return words(self.values.get("name")) or own or "No unit"

    @property
    def is_triggered(self) -> bool:
        return self.place[0] == TRIGGER

    @property
    def is_hidden(self) -> bool:
        return self.is_triggered or self.values.get("hidden") is True

    @property
    def waits(self) -> bool:
        """Whether it is off the map as the battle starts."""
        return self.is_triggered or "round" in self.values or "after" in self.values


class Layout:
    """The map, the units and the tables of one version of a file."""

    def __init__(
        self, content: Content, values: Values, unit_file: Callable[[str], NamedFile]
    ) -> None:
        self.content, self.values, self._unit_file = content, values, unit_file

    def get(self, place: Place) -> Any:
        """The value at a place, or None."""
        value: Any = self.values
        for step in place:
            if isinstance(step, int):
                value = next(iter(as_list(value)[step:]), None)
            else:
                value = value.get(step) if isinstance(value, dict) else None
        return value

    def tables(self, place: Place) -> list[Place]:
        """The place of each table in a list."""
        found = enumerate(as_list(self.get(place)))
        return [(*place, index) for index, each in found if isinstance(each, dict)]

    def everywhere(self, kind: str) -> list[Place]:
        """The tables of a kind: the file's own, and then those that its triggers may hold."""
        owners = (), *(self.tables((TRIGGER,)) if kind != TRIGGER else ())
        return [table for owner in owners for table in self.tables((*owner, kind))]

    def names(self, place: Place) -> list[str]:
        return [each for each in as_list(self.get(place)) if isinstance(each, str)]

    def choice(self, place: Place, choices: Any) -> Any:
        """The one of these choices that a place names, or None."""
        written = fold(words(self.get(place)))
        return next((each for each in choices if fold(each) == written), None)

    @cached_property
    def field(self) -> Field:
        """The map. What is missing from it, or is no sign, counts as Plain."""
        drawn = self.values.get("map")
        lines = drawn.splitlines() if isinstance(drawn, str) else []
        rows = [row[:MAX_ZONES] for line in lines if (row := "".join(line.split()))][:MAX_ZONES]
        rows = rows or ["." * USUAL_WIDTH] * USUAL_HEIGHT
        width = max(map(len, rows))
        return Field(tuple(_NO_SIGN.sub(".", row).ljust(width, ".") for row in rows))

    def zones(self, place: Place) -> tuple[Zone, ...]:
        """The Zones that a key names, less any that are mistakes."""
        return _zones_named(tuple(self.names(place)), self.field.width, self.field.height)

    def zone_lists(self) -> Iterator[Place]:
        """The place of every key that names Zones."""
        tables = [*self.tables((TRIGGER,)), *self.tables((HAZARD,))]
        for kind in ENEMY, ALLY, OBJECTIVE, TERRAIN:
            tables += self.everywhere(kind)
        places = ("deploy",), *((*table, key) for table in tables for key in ("zone", "zones"))
        return (place for place in places if self.get(place) is not None)

    def sheet(self, name: Any) -> Sheet | None:
        with suppress(InputError):
            return self._unit_file(words(name, 200)).unit
        return None

    @cached_property
    def pieces(self) -> list[Piece]:
        found: list[Piece] = []
        for side in ENEMY, ALLY:
            for number, place in enumerate(self.everywhere(side), 1):
                values = self.get(place)
                zones = self.zones((*place, "zone"))
                if after := fold(words(values.get("after"))):
                    stages = (p.zone for p in reversed(found) if fold(p.call_sign) == after)
                    zones += tuple(filter(None, stages))
                sheet = self.sheet(values.get("unit"))
                found.append(Piece(place, values, sheet, next(iter(zones), None), number))
        return found

    @cached_property
    def tags(self) -> dict[Place, str]:
        """Each unit's tag, as in a battle with the suggested squad."""
        found = {}
        for side, squad in (ENEMY, []), (ALLY, [Tagged(name, Tier.PC) for name in self.squad]):
            pieces = [each for each in self.pieces if each.side == side]
            own = (
                Tagged(p.call_sign, p.sheet.tier if p.sheet else None, p.is_hidden) for p in pieces
            )
            for piece, tag in zip(pieces, tags_for([*squad, *own])[len(squad) :], strict=True):
                found[piece.place] = tag.lower() if side == ENEMY else tag
        return found

    def piece(self, place: Place) -> Piece:
        return next(each for each in self.pieces if each.place == place)

    def pieces_in(self, zone: Zone) -> list[Piece]:
        """The units of a Zone. Those that start there come first."""
        return sorted((each for each in self.pieces if each.zone == zone), key=lambda p: p.waits)

    def call_signs(self, *sides: str) -> list[str]:
        return list(dict.fromkeys(p.call_sign for p in self.pieces if p.side in sides))

    @property
    def squad(self) -> list[str]:
        """The names of the suggested units, as their sheets give them."""
        sheets = ((name, self.sheet(name)) for name in self.names(("squad",)))
        return [sheet.name if sheet else words(name) for name, sheet in sheets]

    def objective_name(self, table: Place) -> str:
        """What a trigger calls an objective."""
        return words(self.get((*table, "name"))) or words(self.get((*table, "task")))
