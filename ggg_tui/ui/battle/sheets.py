"""A unit's sheet, a Weapon and a rules entry, each with its rules in plain words."""

from __future__ import annotations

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
from ggg_tui.ui.battle import cards
from ggg_tui.ui.kit.text import Line, packed, plural, ruled, text

_SECTIONS = {
    "Archetypes and Features": (*ARCHETYPES, Kind.FEATURE, Kind.CIRCUMSTANCE),
    "Weapons and Upgrades": EQUIPMENT,
    "Genre Powers": POWERS,
    "Optional rules": (Kind.OPTIONAL,),
}


def rule(content: Content, label: str) -> list[str]:
    """Nothing for a name that this version of the game does not know."""
    entry = codex.entry_for_label(content, label)
    return codex.explanation(content, entry) if entry else []


def entry_lines(content: Content, label: str, width: int) -> Iterator[Line]:
    if entry := codex.entry_for_label(content, label):
        yield from codex_page(content, entry, width)


def codex_page(content: Content, entry: Entry, width: int) -> Iterator[Line]:
    yield ruled(entry.name, width)
    yield text(codex.heading(entry), "faint")
    yield from codex.explanation(content, entry)


def gear_rules(content: Content, gear: Gear) -> Iterator[Line]:
    yield from [codex.weapon_numbers(gear.weapon)] if gear.weapon else ()
    yield from (text(line, "strong") for line in design_lines(content, gear))
    if gear.weapon is None:
        yield from rule(content, gear.copy_of or gear.name)
        return
    yield from () if gear.weapon.custom else rule(content, gear.copy_of or gear.name)[1:]
    for name in dict.fromkeys((gear.weapon.type, *gear.weapon.keywords)):
        yield from (Text.assemble((f"{name}: ", "faint"), line) for line in rule(content, name))


def attributes(numbers: Attributes, width: int) -> Iterator[Text]:
    values = asdict(numbers).items()
    parts = (Text.assemble((f"{k.title()} ", "faint"), (str(n), "strong")) for k, n in values)
    return packed(parts, width, "  ")


def outline(content: Content, sheet: Sheet, width: int) -> Iterator[Line]:
    """Enough to choose a unit by."""
    yield ruled(sheet.name, width)
    pilot = f". Pilot: {sheet.pilot.name}" if sheet.pilot else ""
    yield text(tier_and_chassis(sheet) + pilot, "faint")
    yield from (sheet.description, "")
    yield from attributes(starting_attributes(content, sheet), width)
    yield ""
    for title, kinds in _SECTIONS.items():
        if own := [
            g.label for g in sheet.gear if g.kind in kinds and not implied(content, g, sheet)
        ]:
            yield Text.assemble((f"{title}: ", "faint"), ", ".join(own))
    for name in used_by(sheet):
        designs = ", ".join(gear.label for gear in installed()[name].own(sheet))
        yield Text.assemble((f"With {installed()[name].title}: ", "faint"), designs)
    for lock, held in _locked(sheet.gear):
        yield Text.assemble((f"{lock_name(lock)}: ", "faint"), ", ".join(g.label for g in held))


def _locked(gear: Iterable[Gear]) -> Iterator[tuple[str, list[Gear]]]:
    """Gear by the set that it belongs to. A reserve is no part of the unit yet."""
    locked = (item for item in gear if item.lock and not is_reserve(item.lock))
    return ((lock, list(held)) for lock, held in groupby(locked, lambda item: item.lock))


def implied(content: Content, gear: Gear, sheet: Sheet) -> bool:
    return bool(gear.lock) or (
        gear.name in content.entries and sheet.tier in content.entries[gear.name].implied
    )


def whole_sheet(content: Content, battle: Battle, unit: Unit, width: int) -> Iterator[Line]:
    sheet = unit.sheet
    yield from cards.card(battle, unit, min(width, 60))
    yield ""
    yield from attributes(battle.attributes(unit), width)
    yield text(
        f"{tier_and_chassis(sheet)}. Systems {battle.systems(unit)}. In Zone {unit.zone}.", "faint"
    )
    if sheet.pilot and unit.body in (Body.MECHA, Body.CORE):
        armor = f"Plot Armor {plot_armor_left(unit)}/{sheet.pilot.plot_armor}"
        yield text(f"Pilot: {sheet.pilot.name}, {sheet.pilot.nature}, {armor}.", "faint")
    yield from [sheet.description] if sheet.description else ()
    if unit.effects:
        yield from ("", ruled("In force now", width))
    for effect in unit.effects:
        about = ", ".join(str(each) for each in (effect.subject, effect.other) if each)
        yield Text.assemble((effect.name, "notice"), (f"  {about}", "faint"))
        yield from _indented(rule(content, effect.name))
    if sheet.unseen:
        unseen = plural(sheet.unseen, "entry is", "entries are")
        yield text(f"\n{unseen} hidden until seen at work, or scanned.", "notice")
    held = sorted((gear for gear in sheet.gear if gear.lock in ("", *unit.unlocked)), key=_place)
    sections = [(title, list(part)) for title, part in groupby(held, lambda gear: _place(gear)[1])]
    for lock, stowed in _locked(gear for gear in sheet.gear if gear not in held):
        sections.append((lock_name(lock), stowed))
    for title, section in sections:
        yield from ("", ruled(title, width))
        for gear in section:
            yield _gear_heading(gear, unit)
            yield from _indented(list(gear_rules(content, gear)))


def _place(gear: Gear) -> tuple[int, str]:
    return next((n, title) for n, title in enumerate(_SECTIONS) if gear.kind in _SECTIONS[title])


def _gear_heading(gear: Gear, unit: Unit) -> Text:
    placed = gear.kind in (*EQUIPMENT, Kind.OPTIONAL) and gear.area not in (Area.CORE, Area.OTHER)
    area = f"  {gear.area.title()}" if placed else ""
    if gear.area in unit.maimed:
        return Text.assemble((gear.label, "faint"), (f"{area} Maimed", "alarm"))
    return Text.assemble((gear.label, "strong"), (area, "faint"))


def _indented(lines: list[Line] | list[str]) -> Iterator[Text]:
    return (Text.assemble("  ", line) for line in lines)
