"""Prints a unit as a Markdown sheet, for playing at a table."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import asdict

from ggg_tui.data import codex
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.content import Content
from ggg_tui.data.operation import open_field
from ggg_tui.data.pilot import ATTRIBUTES, PilotSheet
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
    """A unit's Attributes as a battle begins, with its Modules counted."""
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


def _table(heads: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def design_lines(content: Content, gear: Gear) -> list[str]:
    """The lines that describe a design made under an optional rule set."""
    abilities = content.rulebook.abilities(gear) if gear.kind is Kind.OPTIONAL else ()
    return [line for ability in abilities for line in ability.sheet_text()]


def _rule(content: Content, gear: Gear) -> str:
    is_custom = gear.weapon and gear.weapon.custom
    entry = (
        content.rulebook.entry_of(gear) if is_custom else content.rulebook.entries.get(gear.name)
    )
    lines = codex.explanation(content, entry) if entry else []
    words = " ".join(lines[1:] if gear.weapon else lines)
    return _escaped(words) if is_custom or (entry and entry.packs) else words


def _design(content: Content, gear: Gear) -> str:
    numbers = [codex.weapon_numbers(gear.weapon)] if gear.weapon else []
    return _escaped("; ".join((*numbers, *design_lines(content, gear)))) or _rule(content, gear)


def _where(gear: Gear) -> str:
    return ": ".join(filter(None, (_escaped(lock_name(gear.lock)), gear.area.title())))


def markdown(content: Content, build: Build) -> str:
    return "\n\n".join(filter(None, _blocks(content, build))) + "\n"


def _blocks(content: Content, build: Build) -> Iterator[str]:
    """The sheet's headings, paragraphs and tables. Some may be empty."""
    sheet = build.sheet
    limits = BuildRules(content, sheet, build.allowance).budget(build.xp)
    spent = ", ".join(f"{each.short} {each.used}/{each.most}" for each in limits)
    yield f"# {_escaped(sheet.name)}"
    yield f"{_escaped(tier_and_chassis(sheet))}, Arc {sheet.arc}. {spent}."
    yield _escaped(content.homebrew.label)
    yield _escaped(sheet.description)
    numbers = asdict(starting_attributes(content, sheet))
    yield _table([name.title() for name in numbers], [numbers.values()])
    boxes = "☐" * sheet.attributes.threshold
    yield _table(["Level", "Threshold", "Maimed"], [[n + 1, boxes, ""] for n in range(LEVELS)])
    yield from _gear(content, build)
    if build.pilot:
        yield from _pilot(build.pilot)
    if build.problems:
        yield "## Against the build rules"
        yield "\n".join(f"- {_escaped(problem)}" for problem in build.problems)
        yield _escaped(build.fiat)


def _gear(content: Content, build: Build) -> Iterator[str]:
    weapons, others, reserve = [], [], []
    for gear in build.sheet.gear:
        label, where, rule = _escaped(gear.label), _where(gear), _rule(content, gear)
        if is_reserve(gear.lock):
            reserve.append([label, _design(content, gear)])
        elif gear.weapon:
            weapons.append([label, where, _escaped(codex.weapon_numbers(gear.weapon)), rule])
        else:
            others.append([label, codex.kind_name(gear.kind), where, rule])
    yield "## Weapons"
    yield _table(["Weapon", "Where", "Numbers", "Rule"], weapons)
    if others:
        yield "## Everything else"
        yield _table(["Entry", "Kind", "Where", "Rule"], others)
    if reserve and build.chose_reserve:
        yield "## Reserve"
        yield "Not owned. A Mid-Scene Upgrade may bring one of these."
        yield _table(["Entry", "Numbers or rule"], reserve)
    for name in used_by(build.sheet):
        rule_set = installed()[name]
        rows = [[_escaped(g.label), _design(content, g)] for g in rule_set.own(build.sheet)]
        yield f"## With {rule_set.title}"
        yield _table(["Entry", "Design or rule"], rows)


def _pilot(pilot: PilotSheet) -> Iterator[str]:
    armor = LAYERS * pilot.attribute("willpower")
    who = f"{_escaped(pilot.name)}, {pilot.nature}, Plot Armor {armor}, Defense {pilot.defense}"
    if pilot.systems:
        who += f", Systems half of {pilot.systems.title()}"
    yield "## Pilot"
    yield f"Pilot: {who}."
    yield _escaped(pilot.backstory)
    yield _table([name.title() for name in ATTRIBUTES], [map(pilot.attribute, ATTRIBUTES)])
    rows = [[_escaped(str(skill)), skill.entry.text] for skill in pilot.skills]
    rows += [[_escaped(str(trait)), trait.entry.text] for trait in pilot.traits]
    rows += [[_escaped(theme.words), theme.rule] for theme in pilot.themes]
    if rows:
        yield _table(["Skill, Trait or Theme", "Rule"], rows)
