"""The three rule sets, and switching them on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import evolve

from ggg_tui.common.names import match
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet
from ggg_tui.rules.setup import Setup
from ggg_tui.rules.sheet import Sheet
from ggg_tui.rulesets.gunbare import designs as gunbare
from ggg_tui.rulesets.gunbare.designs import Gunbare
from ggg_tui.rulesets.hit_locations.designs import (
    FINISHING_MOVE,
    PART_KEYS,
    RELATIONSHIPS,
    HitLocations,
)
from ggg_tui.rulesets.supermoves import move_designs
from ggg_tui.rulesets.supermoves.designs import Supermoves

SUPERMOVES, HIT_LOCATIONS, GUNBARE = Supermoves(), HitLocations(), Gunbare()
RULE_SETS: dict[str, RuleSet] = {each.name: each for each in (SUPERMOVES, HIT_LOCATIONS, GUNBARE)}
KEYS = tuple(key for each in RULE_SETS.values() for key in each.keys)
LISTS = (
    "combos",
    "partners",
    *move_designs.LISTS,
    "qualities",
    "extras",
    RELATIONSHIPS,
    *gunbare.LISTS,
)
INNER_KEYS = (*move_designs.KEYS, *PART_KEYS, FINISHING_MOVE)
# A default layout goes by where the Weapons are, so it is made when they have all been given.
_EQUIPPING = (GUNBARE, SUPERMOVES, HIT_LOCATIONS)


def chosen(*names: str) -> tuple[str, ...]:
    """In their usual spelling and order, each once."""
    wanted = {match(name, RULE_SETS, "variant") for name in names}
    return tuple(name for name in RULE_SETS if name in wanted)


def titles(names: Iterable[str]) -> str:
    return ", ".join(RULE_SETS[name].title for name in names)


def typed(options: list[str]) -> tuple[str, ...]:
    """Each may hold several names, with commas between."""
    return chosen(*(name for option in options for name in option.split(",")))


def used_by(sheet: Sheet) -> tuple[str, ...]:
    return chosen(*(gear.lock for gear in sheet.dormant))


def switched_on(setup: Setup) -> list[RuleSet]:
    return [each for each in RULE_SETS.values() if any(g.name == each.title for g in setup.rules)]


def with_designs(top: Table, sheet: Sheet) -> Sheet:
    """The sheet with all that its file gives for the optional rules, which lies dormant."""
    for each in RULE_SETS.values():
        if any(key in top for key in each.keys):
            designs = (evolve(gear, lock=each.name) for gear in each.read(top, sheet))
            sheet = evolve(sheet, dormant=(*sheet.dormant, *designs))
    return sheet


def problems(sheet: Sheet, xp: int) -> Iterator[str]:
    return (problem for name in used_by(sheet) for problem in RULE_SETS[name].problems(sheet, xp))


def switch_on(setup: Setup, names: Iterable[str], finale: str = "") -> Setup:
    """`finale` says whether the battle ends an Arc or a Season."""
    wanted = set(names)
    for rule_set in (each for each in _EQUIPPING if each.name in wanted):
        setup = rule_set.extend(setup)
        equipped = (evolve(s, sheet=rule_set.equip(s, setup, finale)) for s in setup.starters)
        setup = evolve(setup, starters=tuple(equipped))
    return setup
