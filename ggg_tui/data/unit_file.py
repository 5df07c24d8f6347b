"""Reads a unit file into the sheet that the engine plays."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from attrs import astuple, evolve, fields_dict, frozen

from ggg_tui.data import build_rules, pilot_file, pilot_rules, rule_sets
from ggg_tui.data.appeals import appeals
from ggg_tui.data.content import Content
from ggg_tui.data.gear_file import GearReader
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.pilot import PilotSheet
from ggg_tui.data.reading import EMPTY, FileError, Table, read_toml
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import Attributes, Gear, Kind, Pilot, Sheet, Temperament, Tier, set_lock

FORMAT = 1
KEYS = (
    *("format", "name", "description", "chassis", "tier", "arc", "xp", "fiat", "pilot", "set"),
    *("archetypes", "features", "powers", "enhancements", "bonus", "areas", "reserve", "custom"),
    *("automated", "temperament"),
)
ATTRIBUTES = tuple(fields_dict(Attributes))
MAX_ARC, MAX_XP, MAX_ATTRIBUTE = 9, 999, 200


class IllegalBuildError(FileError):
    """The file reads, but breaks the build rules and gives no `fiat`."""

    status = 1


@frozen
class Build:
    sheet: Sheet
    problems: tuple[str, ...]
    fiat: str
    xp: int = 0
    pilot: PilotSheet | None = None
    chose_reserve: bool = False  # Otherwise the sheet holds the default one.

    @property
    def legal(self) -> bool:
        return bool(self.fiat) or not self.problems


def top_keys() -> tuple[str, ...]:
    """The keys at the top of a unit file: its own, and those of the rule sets."""
    return (*KEYS, *(key for each in rule_sets.every() for key in each.keys))


def load_unit(content: Content, path: Path) -> Sheet:
    return read_unit(content, read_toml(path), path)


def read_unit(content: Content, values: dict[str, Any], origin: Path | str) -> Sheet:
    return legal_sheet(read_build(content, values, origin), origin)


def legal_sheet(build: Build, origin: Path | str) -> Sheet:
    if not build.legal:
        raise IllegalBuildError(origin, *build.problems)
    return build.sheet


def read_build(content: Content, values: dict[str, Any], origin: Path | str) -> Build:
    if not values or is_operation(values):
        raise FileError(origin, "an operation, not a unit" if values else EMPTY)
    top = Table(values, top_keys(), [])
    top.require("name", "chassis")
    top.number("format", 1, FORMAT)
    tier = Tier(top.one_of("tier", Tier, "Tier", Tier.PC))
    reader = GearReader(content, top, tier)
    pilot = _pilot(content, top, tier, reader.gear)
    sheet = rule_sets.with_designs(content, top, _sheet(top, tier, reader, pilot))
    xp, fiat = top.number("xp", 0, MAX_XP), top.prose("fiat")
    if top.problems:
        raise FileError(origin, *top.problems)
    problems = [*reader.design_problems(), *reader.cheap_weapon_problems(sheet)]
    problems += build_rules.problems(content, sheet, xp)
    problems += rule_sets.problems(content, sheet, xp)
    problems += pilot_rules.problems(pilot, tier, sheet.arc, xp) if pilot else ()
    if pilot and pilot.systems:
        problems.append("an Attribute as Systems needs the GM's permission")
    problems += ["[bonus] is given without paying"] * any(
        top.table("bonus", ATTRIBUTES).values.values()
    )
    return Build(sheet, tuple(dict.fromkeys(problems)), fiat, xp, pilot, "reserve" in top)


def _attributes(top: Table, key: str, least: int, most: int) -> Attributes:
    table = top.table(key, ATTRIBUTES)
    return Attributes(*(table.number(name, least, most) for name in ATTRIBUTES))


def _sheet(top: Table, tier: Tier, reader: GearReader, pilot: PilotSheet | None) -> Sheet:
    chassis = top.one_of("chassis", reader.content.named(Kind.CHASSIS), "Chassis", "Dynamic")
    gear, arc = reader.gear, top.number("arc", 1, MAX_ARC, 1)
    enhancements = _attributes(top, "enhancements", 0, 20)
    growth = arc - 1 if tier is Tier.BOSS else 0
    parts = [
        reader.content.entries[chassis].attributes,
        enhancements,
        _attributes(top, "bonus", -20, 50),
        Attributes(*[growth] * len(ATTRIBUTES)),
        *(reader.content.entries[g.name].attributes for g in gear if g.kind is Kind.ARCHETYPE),
    ]
    totals = (max(0, sum(c)) for c in zip(*map(astuple, filter(None, parts)), strict=True))
    attributes = Attributes(*totals)
    if max(astuple(attributes)) > MAX_ATTRIBUTE:
        top.note("archetypes", f"raise an Attribute past the limit of {MAX_ATTRIBUTE}")
    return Sheet(
        name=top.name("name"),
        chassis=chassis,
        attributes=evolve(attributes, threshold=max(1, attributes.threshold)),
        gear=tuple(gear),
        tier=tier,
        arc=arc,
        pilot=_in_battle(reader.content, pilot) if pilot else None,
        enhancements=enhancements,
        description=top.prose("description"),
        opened=tuple(set_lock(name) for item in gear for name in _worn_at_first(item, reader)),
        builds=tuple(reader.builds.items()),
        temperament=_temperament(top),
        automated=top.flag("automated"),
        dormant=tuple(reader.dormant),
    )


def _in_battle(content: Content, pilot: PilotSheet) -> Pilot:
    systems = half(pilot.attribute(pilot.systems)) if pilot.systems else None
    return Pilot(
        pilot.name, pilot.nature, pilot.attribute("willpower"), systems, appeals(content, pilot)
    )


def _temperament(top: Table) -> Temperament:
    table, usual = top.table("temperament", fields_dict(Temperament)), Temperament()
    return Temperament(
        aggression=table.number("aggression", 0, 10, usual.aggression),
        caution=table.number("caution", 0, 10, usual.caution),
        range=table.number("range", 0, 20) if "range" in table else None,
        flee=table.number("flee", 0, 100) if "flee" in table else None,
        nemesis=table.name("nemesis"),
    )


def _worn_at_first(gear: Gear, reader: GearReader) -> list[str]:
    """A unit starts in its first form, and with its Packs on."""
    fitted = gear.kind is Kind.UPGRADE and not gear.lock
    entry = reader.content.entries.get(gear.name) if fitted else None
    if entry and entry.choice == "sets":
        return gear.choices[:1]
    return (
        [gear.choice]
        if entry and entry.choice == "set" and gear.choice not in reader.builds
        else []
    )


def _pilot(content: Content, top: Table, tier: Tier, gear: list[Gear]) -> PilotSheet | None:
    behaviours = (Ability.registry.get(item.name, Ability) for item in gear)
    alive = any(Flag.PILOTLESS in behaviour.flags for behaviour in behaviours)
    if "pilot" not in top and (alive or tier in (Tier.GRUNT, Tier.BOSS)):
        return None
    return pilot_file.read_pilot(content, top.table("pilot", pilot_file.KEYS))
