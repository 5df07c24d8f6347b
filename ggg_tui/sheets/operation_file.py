"""Reads an operation file."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from ggg_tui.rules.grid import COLUMNS, LEGEND, Environment, Field, Zone
from ggg_tui.rules.sheet import Sheet
from ggg_tui.sheets.operation import MAX_SIDE, Operation, Posting
from ggg_tui.sheets.reading import FileError, Table, read_toml

FORMAT = 1
KEYS = (
    "format",
    "name",
    "order",
    "goal",
    "briefing",
    "squad",
    "deploy",
    "map",
    "enemy",
    "environment",
)
MAX_ZONES = len(COLUMNS)


def load_operation(path: Path, find_unit: Callable[[str], Sheet]) -> Operation:
    problems: list[str] = []
    top = Table(read_toml(path), KEYS, problems)
    top.require("name", "squad", "deploy", "map", "enemy")
    top.number("format", 1, FORMAT)
    environment = top.one_of("environment", Environment, "environment", Environment.LAND)
    field = evolve(_field(top), environment=Environment(environment))

    squad, deploy, enemies = [], [], []
    for name in top.names("squad"):
        with top.noting("squad"):
            squad.append(find_unit(name))
    for span in top.names("deploy"):
        with top.noting("deploy"):
            deploy += _span(span, field)
    for table in top.tables("enemy", ("unit", "zone", "leader")):
        table.require("unit", "zone")
        if "unit" in table and "zone" in table:
            with table.noting("zone"):
                zone = _span(table.name("zone"), field)[0]
                with table.noting("unit"):
                    enemies.append(
                        Posting(find_unit(table.name("unit")), zone, table.flag("leader"))
                    )
    deploy = [zone for zone in dict.fromkeys(deploy) if all(e.zone != zone for e in enemies)]
    for key, found in ("squad", squad), ("enemy", enemies), ("deploy", deploy[:1]):
        if not problems and not 1 <= len(found) <= MAX_SIDE:
            top.note(key, f"needs from 1 to {MAX_SIDE} entries")

    operation = Operation(
        *(top.name("name"), field, tuple(squad), tuple(deploy), tuple(enemies)),
        goal=top.name("goal", "Destroy every enemy"),
        briefing=top.prose("briefing"),
        order=top.number("order", 0, 1000, 1000),
    )
    if problems:
        raise FileError(path, *problems)
    return operation


def _field(top: Table) -> Field:
    """The map, drawn with one character for each Zone. Spaces are only for the eye."""
    lines = top.prose("map", limit=4 * MAX_ZONES**2).splitlines()
    rows = [row for line in lines if (row := "".join(line.split()))]
    before = len(top.problems)
    for number, row in enumerate(rows, 1):
        if strange := sorted(set(row) - set(LEGEND)):
            top.note("map", f'row {number} has "{strange[0]}"; use one of {" ".join(LEGEND)}')
        elif len(row) != len(rows[0]):
            top.note("map", f"row {number} has {len(row)} Zones, and row 1 has {len(rows[0])}")
    if rows and max(len(rows), len(rows[0])) > MAX_ZONES:
        top.note("map", f"is larger than the limit of {MAX_ZONES} Zones a side")
    if rows and len(top.problems) == before:
        return Field(tuple(rows))
    return Field(("." * MAX_ZONES,) * MAX_ZONES)  # So that Zones raise no further complaints.


def _span(written: str, field: Field) -> list[Zone]:
    """One Zone such as `C4`, or a box such as `A2-C7`."""
    corners = [Zone.parse(part) for part in written.replace("–", "-").split("-", 1)]
    for corner in corners:
        if corner not in field:
            raise ValueError(f"{corner} is off the map")
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    return [Zone(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
