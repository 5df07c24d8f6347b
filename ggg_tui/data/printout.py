"""A unit as it is printed: its Attributes as it starts, and a Markdown sheet for the table."""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import asdict

from ggg_tui.data import build_rules, codex
from ggg_tui.data.content import Content
from ggg_tui.data.operation import open_field
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet, skills_and_miracles
from ggg_tui.data.rule_sets import installed, used_by
from ggg_tui.data.unit_file import Build
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.sheet import (
    LAST_LEVEL,
    LAYERS,
    LEVELS,
    Attributes,
    Gear,
    Kind,
    Sheet,
    Tier,
    is_reserve,
    set_name,
)
from ggg_tui.rules.state import State


def tier_name(tier: Tier) -> str:
    return "PC" if tier is Tier.PC else tier.title()


def tier_and_chassis(sheet: Sheet) -> str:
    return f"{tier_name(sheet.tier)}, {sheet.chassis} Chassis"


def starting_attributes(content: Content, sheet: Sheet) -> Attributes:
    """With the Modules that it begins with."""
    setup = open_field(content, [sheet], []).to_setup()
    battle = Battle(setup, content.rulebook, State.opening(setup))
    return battle.attributes(battle.present[0])


def lock_name(lock: str) -> str:
    if is_reserve(lock):
        return "Mid-Scene Upgrade"
    return "In its last Level" if lock == LAST_LEVEL else set_name(lock) or lock


# What Markdown, or GitHub's additions to it, would take for markup.
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<|~$]          # Anywhere.
    | &(?=\#?\w+;)           # An entity.
    | ^[-+>\#] | \#$         # A list, a quotation or a heading.
    | :(?=//|[\w+-]+:)       # A link or an emoji.
    | (?<=www)\. | @(?=\w)   # A link or an address.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")


def _escaped(words: str) -> str:
    """A user's words, escaped so that they show as typed and end neither a cell nor a line."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return _LIST_NUMBER.sub(r"\g<0>\\", escaped)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _table(heads: list[str], rows: list[list[object]]) -> Iterator[str]:
    yield from ("", _row(*heads), _row(*["---"] * len(heads)), *(_row(*row) for row in rows))


def design_lines(content: Content, gear: Gear) -> list[str]:
    """What its owner's design has made of it."""
    abilities = content.rulebook.abilities(gear) if gear.kind is Kind.OPTIONAL else ()
    return [line for ability in abilities for line in ability.sheet_text()]


def _rule(content: Content, gear: Gear) -> str:
    entry = (
        None if gear.weapon and gear.weapon.custom else codex.entry_for_label(content, gear.name)
    )
    lines = codex.explanation(content, entry) if entry else []
    return " ".join(lines[1:] if gear.weapon else lines)


def _design(content: Content, gear: Gear) -> str:
    numbers = [codex.weapon_numbers(gear.weapon)] if gear.weapon else []
    return _escaped("; ".join((*numbers, *design_lines(content, gear)))) or _rule(content, gear)


def _where(gear: Gear) -> str:
    return ": ".join(filter(None, (_escaped(lock_name(gear.lock)), gear.area.title())))


def markdown(content: Content, build: Build) -> str:
    return "\n".join(_lines(content, build)) + "\n"


def _lines(content: Content, build: Build) -> Iterator[str]:
    sheet = build.sheet
    spent = ", ".join(
        f"{b.short} {b.used}/{b.most}" for b in build_rules.budget(content, sheet, build.xp)
    )
    yield from (
        f"# {_escaped(sheet.name)}",
        "",
        f"{tier_and_chassis(sheet)}, Arc {sheet.arc}. {spent}.",
    )
    yield from ("", _escaped(sheet.description)) if sheet.description else ()
    numbers = asdict(starting_attributes(content, sheet))
    yield from _table([name.title() for name in numbers], [list(numbers.values())])
    boxes = "☐" * sheet.attributes.threshold
    yield from _table(["Level", "Threshold", "Maimed"], [[n + 1, boxes, ""] for n in range(LEVELS)])
    owned = [gear for gear in sheet.gear if not is_reserve(gear.lock)]
    weapons = [(gear, gear.weapon) for gear in owned if gear.weapon]
    yield from ("", "## Weapons")
    yield from _table(
        ["Weapon", "Where", "Numbers", "Rule"],
        [
            [_escaped(g.label), _where(g), codex.weapon_numbers(w), _rule(content, g)]
            for g, w in weapons
        ],
    )
    if others := [gear for gear in owned if not gear.weapon]:
        yield from ("", "## Everything else")
        yield from _table(
            ["Entry", "Kind", "Where", "Rule"],
            [
                [_escaped(g.label), codex.kind_name(g.kind), _where(g), _rule(content, g)]
                for g in others
            ],
        )
    yield from _reserve(content, sheet) if build.chose_reserve else ()
    for name in used_by(sheet):
        own = installed()[name].own(sheet)
        yield from ("", f"## With {installed()[name].title}")
        yield from _table(
            ["Entry", "Design or rule"], [[_escaped(g.label), _design(content, g)] for g in own]
        )
    yield from _pilot(content, build.pilot) if build.pilot else ()
    if build.problems:
        yield from ("", "## Against the build rules", "")
        yield from (f"- {_escaped(problem)}" for problem in build.problems)
        yield from ("", _escaped(build.fiat)) if build.fiat else ()


def _reserve(content: Content, sheet: Sheet) -> Iterator[str]:
    if reserve := [gear for gear in sheet.gear if is_reserve(gear.lock)]:
        yield from ("", "## Reserve", "", "Not owned. A Mid-Scene Upgrade may bring one of these.")
        yield from _table(
            ["Entry", "Numbers or rule"],
            [[_escaped(g.label), _design(content, g)] for g in reserve],
        )


def _pilot(content: Content, pilot: PilotSheet) -> Iterator[str]:
    armor = LAYERS * pilot.attribute("willpower")
    who = f"{_escaped(pilot.name)}, {pilot.nature}, Plot Armor {armor}, Defense {pilot.defense}"
    if pilot.systems:
        who += f", Systems half of {pilot.systems.title()}"
    yield from ("", "## Pilot", "", f"Pilot: {who}.")
    yield from ("", _escaped(pilot.backstory)) if pilot.backstory else ()
    yield from _table([*map(str.title, ATTRIBUTES)], [[*map(pilot.attribute, ATTRIBUTES)]])
    rows: list[list[object]] = [
        [_escaped(str(s)), skills_and_miracles(content)[s.name].text] for s in pilot.skills
    ]
    rows += [[_escaped(str(trait)), trait.entry.text] for trait in pilot.traits]
    rows += [[_escaped(theme.words), theme.rule] for theme in pilot.themes]
    yield from _table(["Skill, Trait or Theme", "Rule"], rows) if rows else ()
