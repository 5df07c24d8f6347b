"""A unit's sheet, a Weapon and a rules entry, each with its rules in plain words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from attrs import asdict
from rich.text import Text

from ggg_tui.data import codex
from ggg_tui.data.content import Content
from ggg_tui.data.printout import design_lines, lock_name, starting_attributes, tier_and_chassis
from ggg_tui.data.rule_sets import installed, used_by
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import plot_armor_left
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import (
    ARCHETYPES,
    EQUIPMENT,
    POWERS,
    Area,
    Attributes,
    Gear,
    Kind,
    Sheet,
    is_reserve,
)
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.art.areas import area_picture, side_by_side
from ggg_tui.ui.art.figures import LARGEST, sheet_figure
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.salvage_text import Carried, carried_lines
from ggg_tui.ui.kit.text import Line, packed, plural, ruled, text, wrapped

_ROOMY = 40  # In fewer columns, a whole picture would push the gear out of an outline.
_SECTIONS = {
    "Archetypes and Features": (*ARCHETYPES, Kind.FEATURE, Kind.CIRCUMSTANCE),
    "Weapons and Upgrades": EQUIPMENT,
    "Genre Powers": POWERS,
    "Prototypes (House rules)": (Kind.PROTOTYPE,),
    "Scars (House rules)": (Kind.SCAR,),
    "Optional rules": (Kind.OPTIONAL,),
}


def rule(content: Content, name: str) -> list[str]:
    """The paragraphs that explain a rules entry, or none if its name is unknown."""
    entry = content.rulebook.entries.get(name)
    return codex.explanation(content, entry) if entry else []


def entry_lines(content: Content, name: str, width: int) -> Iterator[Line]:
    """The codex page of the entry with this name, if there is one."""
    if entry := content.rulebook.entries.get(name):
        yield from codex_page(content, entry, width)


def codex_page(content: Content, entry: Entry, width: int) -> Iterator[Line]:
    yield ruled(entry.name, width)
    yield text(codex.heading(entry), "faint")
    yield from codex.explanation(content, entry)


def gear_rules(content: Content, gear: Gear) -> Iterator[Line]:
    """The numbers and rules of a Weapon, an Upgrade or a Power."""
    yield from [codex.weapon_numbers(gear.weapon)] if gear.weapon else ()
    yield from (text(line, "strong") for line in design_lines(content, gear))
    known = content.rulebook.knows(gear)
    own = codex.explanation(content, content.rulebook.entry_of(gear)) if known else []
    if gear.weapon is None:
        yield from own
        return
    yield from filter(None, own[1:])
    for name in dict.fromkeys((gear.weapon.type, *gear.weapon.shown_keywords)):
        yield from (Text.assemble((f"{name}: ", "faint"), line) for line in rule(content, name))


def attributes(numbers: Attributes, width: int) -> Iterator[Text]:
    values = asdict(numbers).items()
    parts = (Text.assemble((f"{k.title()} ", "faint"), (str(n), "strong")) for k, n in values)
    return packed(parts, width, "  ")


def outline(content: Content, sheet: Sheet, width: int) -> Iterator[Line]:
    """A summary of a sheet, with enough to choose a unit by."""
    yield ruled(sheet.name, width)
    pilot = f". Pilot: {sheet.pilot.name}" if sheet.pilot else ""
    about = text(tier_and_chassis(sheet) + pilot, "faint"), sheet.description
    drawn = sheet_figure(content, sheet, width // (2 if width >= _ROOMY else 4), LARGEST[1])
    yield from side_by_side(drawn.lines, wrapped(about, width - drawn.width - 1))
    yield ""
    yield from attributes(starting_attributes(content, sheet), width)
    yield ""
    for title, kinds in _SECTIONS.items():
        if own := [gear.label for gear in listed_gear(content, sheet) if gear.kind in kinds]:
            yield Text.assemble((f"{title}: ", "faint"), ", ".join(own))
    for name in used_by(sheet):
        designs = ", ".join(gear.label for gear in installed()[name].own(sheet))
        yield Text.assemble((f"With {installed()[name].title}: ", "faint"), designs)
    for lock, held in _locked(sheet.gear):
        yield Text.assemble((f"{lock_name(lock)}: ", "faint"), ", ".join(g.label for g in held))


def _locked(gear: Iterable[Gear]) -> Iterator[tuple[str, list[Gear]]]:
    """The locked gear, grouped by its lock. Reserves are left out, as no part of the unit yet."""
    locked = (item for item in gear if item.lock and not is_reserve(item.lock))
    return ((lock, list(held)) for lock, held in groupby(locked, lambda item: item.lock))


def listed_gear(content: Content, sheet: Sheet) -> Iterator[Gear]:
    """A sheet's gear, without what is locked and what every unit of its tier has."""
    for gear in sheet.gear:
        entry = content.entries.get(gear.name)
        if not gear.lock and not (entry and sheet.tier in entry.implied):
            yield gear


def whole_sheet(
    content: Content, battle: Battle, unit: Unit, carried: Carried, width: int
) -> Iterator[Line]:
    """A unit's page in battle: its card, its effects, and all its known gear with the rules."""
    sheet = unit.sheet
    yield from cards.card(battle, unit, min(width, 60))
    yield ""
    yield from area_picture(content, battle, unit, width, LARGEST[1])
    yield ""
    yield from attributes(battle.attributes(unit), width)
    facts = f"{tier_and_chassis(sheet)}. Systems {battle.systems(unit)}. In Zone {unit.zone}."
    yield text(facts, "faint")
    if sheet.pilot and unit.body in (Body.MECHA, Body.CORE):
        armor = f"Plot Armor {plot_armor_left(unit)}/{sheet.pilot.plot_armor}"
        yield text(f"Pilot: {sheet.pilot.name}, {sheet.pilot.nature}, {armor}.", "faint")
    yield from [sheet.description] if sheet.description else ()
    yield from carried_lines(carried, unit)
    if unit.effects:
        yield from ("", ruled("In force now", width))
    for effect in unit.effects:
        about = ", ".join(str(each) for each in (effect.subject, effect.other) if each)
        yield Text.assemble((effect.name, "notice"), (f"  {about}", "faint"))
        yield from _indented(rule(content, effect.name))
    if sheet.unseen:
        unseen = plural(sheet.unseen, "entry is", "entries are")
        yield text(f"\n{unseen} hidden until seen at work, or scanned.", "notice")
    usable = [gear for gear in sheet.gear if gear.lock in ("", *unit.unlocked)]
    sections = [(name, [g for g in usable if g.kind in kinds]) for name, kinds in _SECTIONS.items()]
    for lock, locked in _locked(gear for gear in sheet.gear if gear not in usable):
        sections.append((lock_name(lock), locked))
    for title, section in sections:
        yield from ("", ruled(title, width)) if section else ()
        for gear in section:
            yield _gear_heading(gear, unit)
            yield from _indented(gear_rules(content, gear))


def _gear_heading(gear: Gear, unit: Unit) -> Text:
    placed = gear.kind in (*EQUIPMENT, Kind.OPTIONAL) and gear.area not in (Area.CORE, Area.OTHER)
    area = f"  {gear.area.title()}" if placed else ""
    if gear.area in unit.maimed:
        return Text.assemble((gear.label, "faint"), (f"{area} Maimed", "alarm"))
    return Text.assemble((gear.label, "strong"), (area, "faint"))


def _indented(lines: Iterable[Line]) -> Iterator[Text]:
    return (Text.assemble("  ", line) for line in lines)
