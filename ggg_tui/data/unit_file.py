"""Reads a unit file into the sheet that the engine plays."""

from pathlib import Path
from typing import Any, NamedTuple

from attrs import astuple, evolve, fields_dict

from ggg_tui.data import pilot_file, pilot_rules, rule_sets
from ggg_tui.data.appeals import appeals
from ggg_tui.data.build_rules import NO_ALLOWANCE, Allowance, BuildRules
from ggg_tui.data.content import Content
from ggg_tui.data.gear_file import GearReader
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.pilot import PilotSheet
from ggg_tui.data.reading import EMPTY, FileError, Table
from ggg_tui.data.voice_file import own_lines
from ggg_tui.rules.arithmetic import half
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import (
    Art,
    Attributes,
    Gear,
    Kind,
    Pilot,
    Sheet,
    Temperament,
    Tier,
    set_lock,
)
from ggg_tui.rules.voice import Voice

FORMAT = 1
KEYS = (
    "format", "name", "description", "chassis", "tier", "arc", "xp", "fiat", "pilot", "set",
    "archetypes", "features", "powers", "enhancements", "bonus", "areas", "reserve", "custom",
    "automated", "temperament", "voice", "art",
)  # fmt: skip
ATTRIBUTES = tuple(fields_dict(Attributes))
MAX_XP, MAX_ATTRIBUTE = 999, 200


class IllegalBuildError(FileError):
    """A unit file that can be read, but breaks the build rules and gives no `fiat`."""

    status = 1


class Build(NamedTuple):
    """A unit file as it was read: its sheet, its pilot, and the build rules that it breaks."""

    sheet: Sheet
    problems: tuple[str, ...]
    fiat: str
    xp: int = 0
    pilot: PilotSheet | None = None
    chose_reserve: bool = False  # Otherwise the sheet holds the default one.
    allowance: Allowance = NO_ALLOWANCE

    @property
    def legal(self) -> bool:
        return bool(self.fiat) or not self.problems


def top_keys() -> tuple[str, ...]:
    """The keys at the top of a unit file: its own, and those of the rule sets."""
    return (*KEYS, *(key for each in rule_sets.every() for key in each.keys))


def legal_sheet(build: Build, origin: Path | str) -> Sheet:
    if not build.legal:
        raise IllegalBuildError(origin, *build.problems)
    return build.sheet


def read_build(
    content: Content,
    values: dict[str, Any],
    origin: Path | str,
    allowance: Allowance = NO_ALLOWANCE,
) -> Build:
    if not values or is_operation(values):
        raise FileError(origin, "an operation, not a unit" if values else EMPTY)
    top = Table(values, top_keys(), [])
    top.require("name", "chassis")
    top.number("format", 1, FORMAT)
    tier = Tier(top.one_of("tier", Tier, "Tier", Tier.PC))
    reader = GearReader(content, top, tier)
    pilot = _pilot(reader)
    sheet = rule_sets.with_designs(content, top, _sheet(reader, pilot))
    xp, fiat = top.number("xp", 0, MAX_XP), top.prose("fiat")
    top.raise_problems(origin)
    problems = [*reader.weapon_problems(sheet), *BuildRules(content, sheet, allowance).problems(xp)]
    problems += rule_sets.problems(content, sheet, xp)
    problems += pilot_rules.problems(pilot, tier, sheet.arc, xp) if pilot else ()
    if pilot and pilot.systems:
        problems.append("an Attribute as Systems needs the GM's permission")
    if any(top.table("bonus", ATTRIBUTES).values.values()):
        problems.append("[bonus] is given without paying")
    return Build(
        sheet, tuple(dict.fromkeys(problems)), fiat, xp, pilot, "reserve" in top, allowance
    )


def _attributes(top: Table, key: str, least: int, most: int) -> Attributes:
    table = top.table(key, ATTRIBUTES)
    return Attributes(*(table.number(name, least, most) for name in ATTRIBUTES))


def _sheet(reader: GearReader, pilot: PilotSheet | None) -> Sheet:
    content, top, tier = reader.content, reader.top, reader.tier
    chassis = top.one_of("chassis", content.named(Kind.CHASSIS), "Chassis", "Dynamic")
    gear, arc = reader.gear, top.number("arc", 1, MAX_ARC, 1)
    enhancements = _attributes(top, "enhancements", 0, 20)
    growth = arc - 1 if tier is Tier.BOSS else 0
    parts = [
        content.entries[chassis].attributes,
        enhancements,
        _attributes(top, "bonus", -20, 50),
        Attributes(*[growth] * len(ATTRIBUTES)),
        *(content.entries[g.name].attributes for g in gear if g.kind is Kind.ARCHETYPE),
    ]
    totals = (max(0, sum(c)) for c in zip(*map(astuple, filter(None, parts)), strict=True))
    attributes = Attributes(*totals)
    if max(astuple(attributes)) > MAX_ATTRIBUTE:
        top.note("archetypes", f"raise an Attribute past the limit of {MAX_ATTRIBUTE}")
    themes = pilot.themes if pilot else ()
    return Sheet(
        name=top.name("name"),
        chassis=chassis,
        attributes=evolve(attributes, threshold=max(1, attributes.threshold)),
        gear=tuple(gear),
        tier=tier,
        arc=arc,
        pilot=_in_battle(content, pilot) if pilot else None,
        enhancements=enhancements,
        description=top.prose("description"),
        opened=tuple(set_lock(name) for item in gear for name in _worn_at_first(item, reader)),
        builds=tuple(reader.builds.items()),
        temperament=_temperament(top),
        automated=top.flag("automated"),
        dormant=tuple(reader.dormant),
        voice=Voice(tuple(t.sample for t in themes if t.sample), own_lines(top)),
        art=_art(content, top),
    )


def _art(content: Content, top: Table) -> Art | None:
    if "art" not in top:
        return None
    from ggg_tui.data.art import own_art  # Few files have any, and `ggg odds` must start quickly.

    return own_art(content, top)


def _in_battle(content: Content, pilot: PilotSheet) -> Pilot:
    systems = half(pilot.attribute(pilot.systems)) if pilot.systems else None
    willpower = pilot.attribute("willpower")
    return Pilot(pilot.name, pilot.nature, willpower, systems, appeals(content, pilot))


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
    """The sets of this gear that are in use at the start: its first form, or its Pack."""
    fitted = gear.kind is Kind.UPGRADE and not gear.lock
    entry = reader.content.entries.get(gear.name) if fitted else None
    if entry and entry.choice == "sets":
        return gear.choices[:1]
    is_pack = entry and entry.choice == "set" and gear.choice not in reader.builds
    return [gear.choice] if is_pack else []


def _pilot(reader: GearReader) -> PilotSheet | None:
    abilities = (Ability.registry.get(item.original, Ability) for item in reader.gear)
    pilotless = any(Flag.PILOTLESS in ability.flags for ability in abilities)
    if "pilot" not in reader.top and (pilotless or reader.tier in (Tier.GRUNT, Tier.BOSS)):
        return None
    return pilot_file.read_pilot(reader.content, reader.top.table("pilot", pilot_file.KEYS))
