"""A unit's Supermoves: what they cost, and how high their Levels may go."""

from pathlib import Path
from typing import Any

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.sheet import Gear, Sheet
from ggg_tui.rulesets.supermoves.move_designs import LISTS, TYPES
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, POWER
from ggg_tui.rulesets.supermoves.rules.offense import Supermove

NAME, FOLDER = "supermoves", Path(__file__).with_name("content")
NATURAL, MOVES, COMBOS = "Supermove Natural", "supermove", "combos"
LAST_COLUMN, MOST_MOVES = 4, 12


@per_content
def defaults(content: Content) -> dict[str, Any]:
    """The names and designs of the stock moves."""
    benefits, limitations = ([(content.in_group(group), group)] for group in LISTS.values())
    design = {POWER: int, "benefits": benefits, "limitations?": limitations}
    schema = {"names": dict.fromkeys(TYPES, str), "attacks": [design], "support": design}
    return read_checked(FOLDER / "defaults.toml", schema)


def naturals(sheet: Sheet) -> int:
    """The number of copies of Supermove Natural that a unit has."""
    return sum(gear.name == NATURAL for gear in sheet.dormant)


def level_cost(content: Content, sheet: Sheet) -> int:
    """The UP that one Level of a Supermove costs this unit."""
    return max(1, content.optional[Supermove.name].number("up") - naturals(sheet))


def level_cap(sheet: Sheet, partners: int = 0) -> int:
    return min(sheet.arc, LAST_COLUMN) + naturals(sheet) + partners


def moves_of(sheet: Sheet) -> list[Gear]:
    """The Supermoves that the unit's file designs."""
    return [gear for gear in sheet.dormant if gear.lock == NAME and gear.number(LEVEL)]


def levels_bought(move: Gear) -> int:
    """The Levels of a move that its owner pays for. Each partner pays for one."""
    return move.number(LEVEL) - len(move.terms_of(PARTNER))
