"""A unit's layout: reading it, writing it, and making a default one."""

from collections import Counter
from pathlib import Path
from typing import Any

from ggg_tui.abilities.features import BaseUnit
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.common.names import match
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import best_weapon_type, counted_names
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.sheet import MAIMABLE, Area, Kind, Sheet, Tier
from ggg_tui.rulesets.hit_locations.rules.layout import (
    LAYOUT,
    LOCATIONS,
    Extra,
    Layout,
    Part,
    Quality,
    laid_out,
    seat_of,
)

KEY, FINISHING_MOVE, RELATIONSHIPS = "hit_locations", "finishing_move", "relationships"
PART_KEYS = ("locations", "qualities", "extras")
FOLDER = Path(__file__).with_name("content")


@per_content
def defaults(content: Content) -> dict[str, Any]:
    """The default layouts and names of Finishing Moves."""
    extra = content.in_group("extra"), "Extra"
    schema = {
        "locations": {chassis: [int] for chassis in content.shipped(Kind.CHASSIS)},
        "qualities": {area: [(tuple(Quality), "Quality")] for area in MAIMABLE},
        "extras": {kind: [extra] for kind in (*WEAPON_TYPES, "unarmed")},
        "finishing-moves": dict.fromkeys(WEAPON_TYPES, str),
    }
    return read_checked(FOLDER / "defaults.toml", schema)


def points(content: Content, part: Part) -> tuple[int, int]:
    """The points that an Area spends, and those that it has."""
    spent = max(0, len(part.qualities) - 1) + sum(part.extras.values())
    return spent, content.optional[LAYOUT].number("points") * part.locations


def part_values(part: Part) -> dict[str, Any]:
    """An Area's table in a unit file."""
    extras = [f"{e.name.title()} ({n})".removesuffix(" (1)") for e, n in part.extras.items()]
    values = part.locations, list(map(str, part.qualities)), extras
    return {key: value for key, value in zip(PART_KEYS, values, strict=True) if value}


def read_part(content: Content, table: Table) -> Part:
    table.require("locations")
    qualities, ranks, known = [], Counter[Extra](), content.in_group("extra")
    for name in table.names("qualities"):
        with table.noting("qualities"):
            qualities.append(Quality(match(name, Quality, "Quality")))
    for name, rank in counted_names(table, "extras"):
        with table.noting("extras"):
            ranks[Extra(known[match(name, known, "Extra")].name)] += rank
    return Part(table.number("locations", 1, LOCATIONS, 1), tuple(dict.fromkeys(qualities)), ranks)


def layout_for(content: Content, sheet: Sheet) -> Layout:
    """The layout that a unit's file gives, or else one that suits its Chassis and its Weapons."""
    if own := next((gear for gear in sheet.dormant if gear.name == LAYOUT), None):
        return laid_out(own)
    chassis = content.rulebook.original(sheet.chassis)
    shares = zip(MAIMABLE, defaults(content)["locations"][chassis], strict=True)
    return Layout({area: _default_part(content, sheet, area, n) for area, n in shares})


def _default_part(content: Content, sheet: Sheet, area: Area, locations: int) -> Part:
    armed = best_weapon_type(gear for gear in sheet.gear if seat_of(gear) is area)
    qualities = [Quality.ATTACK] if armed else []
    qualities += map(Quality, defaults(content)["qualities"][area])
    part = Part(locations, tuple(qualities) or (Quality.DEFEND,), ranks := Counter[Extra]())
    if sheet.tier is Tier.BOSS or sheet.like(BaseUnit.name):
        ranks[Extra.SIZE] += 1
    for name in defaults(content)["extras"][armed or "unarmed"]:
        spent, most = points(content, part)
        if spent < (most // 2 if sheet.tier is Tier.GRUNT else most):
            ranks[Extra(content.in_group("extra")[name].name)] += 1
    return part
