"""Rules entries as a player looks them up."""

from collections.abc import Iterator
from itertools import groupby

from attrs import asdict

from ggg_tui.common.names import fold, match
from ggg_tui.data.content import Content
from ggg_tui.data.entry_copies import as_gear, changes
from ggg_tui.data.entry_file import short_name
from ggg_tui.data.pilot import LEVELS, specialties
from ggg_tui.data.rule_sets import installed
from ggg_tui.rules.entry import LINE_COUNTS, Entry
from ggg_tui.rules.sheet import ON_FOOT, Gear, Kind, Weapon

GLOSSARY: tuple[Kind, ...] = (Kind.CONDITION, Kind.CIRCUMSTANCE, Kind.TERM, Kind.THEME)
GLOSSARY += (Kind.OPTIONAL, Kind.PROTOTYPE, Kind.SCAR)
_THEME = "Playing to it in a Scene earns a Genre Point, once an Episode."
_NOTES_BY_GROUP = {
    "miracle": "Each use does the pilot 1 Damage, and 1 more for every 5 of the result.",
    "deathblow": "It adds to an attack in a Match, once an Episode for each PP. Each Deathblow "
    "after the first in one attack is a Disadvantage.",
    "asset": "It needs time, and may leave a Debt. Debt as high as its PP closes it for the Arc.",
    "anomaly": "It is free, and a pilot has one at most.",
    **dict.fromkeys(("reason", "typecast", "bane"), _THEME),
}


def listed(content: Content) -> list[Entry]:
    """The rulebook's named entries, without the glossary that only explains them."""
    return [entry for entry in content.every_entry if entry.kind not in GLOSSARY]


def look_up(content: Content, name: str) -> list[Entry]:
    """The entries with this name. There are two where the rulebook uses the name twice."""
    every = content.every_entry
    known = fold(match(name, [n for e in every for n in (short_name(e), e.name)], "rules entry"))
    return [entry for entry in every if known in (fold(entry.name), fold(short_name(entry)))]


def search(content: Content, query: str) -> list[Entry]:
    """The entries that contain every word of the query, with the best matches by name first."""
    words, whole = [fold(word) for word in query.split()], fold(query)

    def holds_all(entry: Entry) -> bool:
        text = fold(
            " ".join((entry.name, category(entry), origin(entry), *explanation(content, entry)))
        )
        return all(word in text for word in words)

    def rank(entry: Entry) -> tuple[bool, bool, bool]:
        name = fold(entry.name)
        return name != whole, not name.startswith(whole), whole not in name

    return sorted(filter(holds_all, content.every_entry), key=rank)


def kind_name(kind: Kind) -> str:
    return kind.replace("_", " ").title()


def category(entry: Entry) -> str:
    """An entry's kind in words, or the title of its optional rule set."""
    if entry.kind is Kind.OPTIONAL:
        rule_set = installed().get(entry.variant)
        return rule_set.title if rule_set else "Optional"
    return kind_name(entry.kind)


def weapon_numbers(weapon: Weapon) -> str:
    numbers = [
        weapon.type,
        f"Range {weapon.min_range}-{weapon.max_range}",
        f"Accuracy {weapon.accuracy:+}",
        f"Penetration {weapon.penetration:+}",
        f"{weapon.energy} Energy" if weapon.energy else "",
    ]
    return ", ".join(filter(None, (*numbers, *weapon.shown_keywords)))


def heading(entry: Entry) -> str:
    """The line under an entry's name, such as `Upgrade, 5 UP, rulebook p. 66`."""
    if entry.kind is Kind.OPTIONAL:
        rule_set = installed().get(entry.variant)
        cost = rule_set.price(entry) if rule_set else ""
        group = "" if entry.group == "common" else entry.group
        return ", ".join(filter(None, (f"{category(entry)} {group}".strip(), entry.section, cost)))
    if entry.kind is Kind.PROTOTYPE:
        return f"{'Great ' if entry.price else ''}Prototype, {entry.group}, House rule"
    if entry.kind is Kind.SCAR:
        return "Scar, House rule"
    personal = entry.kind in ON_FOOT
    cost = f"{entry.cost} {'PP' if personal else 'UP'}" if entry.cost else ""
    cost = "1 to 5 PP" if entry.choice == "rank" else cost
    group = entry.group.title() if personal else ""
    page = f"rulebook p. {entry.page}" if entry.page else ""
    return ", ".join(filter(None, (kind_name(entry.kind), group, cost, page, origin(entry))))


def origin(entry: Entry) -> str:
    """Where a pack's copy comes from, or which packs have changed an entry. Otherwise ""."""
    if not entry.packs:
        return ""
    packs = " and ".join(entry.packs)
    return f"{packs}'s copy of {entry.copy_of}" if entry.copy_of else f"changed by {packs}"


def explanation(content: Content, entry: Entry) -> list[str]:
    """An entry's numbers and its rule, as paragraphs."""
    lines = [weapon_numbers(entry.weapon)] if entry.weapon else []
    if entry.attributes:
        sign = "" if entry.kind is Kind.CHASSIS else "+"
        values = asdict(entry.attributes).items()
        lines.append(", ".join(f"{name.title()} {n:{sign}}" for name, n in values if n or not sign))
    levels = (f"Level {level}: {line}" for level, line in enumerate(entry.levels, 2))
    return [*lines, entry.text, *levels, *_tactics(entry), *_notes(content, entry)]


def _tactics(entry: Entry) -> Iterator[str]:
    """How the AI plays a Boss Archetype, with like Levels on one line, and how to answer it."""
    for line, group in groupby(enumerate(entry.tactics, 1), key=lambda pair: pair[1]):
        first, *rest = (level for level, _ in group)
        levels = f"Levels {first}-{rest[-1]}" if rest else f"Level {first}"
        yield f"Its plan at {levels}: {line}"
    if entry.advice:
        yield f"Try: {entry.advice}"


def house_rule(content: Content, gear: Gear) -> str:
    """What a house rule changes in an entry, with the rulebook's own numbers."""
    changed = changes(content.book.of_kind(gear.kind)[gear.name], gear)
    numbers = {key: pair for key, pair in changed.items() if key not in LINE_COUNTS}
    parts = (f"{key.rpartition('.')[2]} {now}, not {was}" for key, (was, now) in numbers.items())
    return f"{'; '.join(parts) or 'new words'}."


def _notes(content: Content, entry: Entry) -> Iterator[str]:
    if entry.price:
        yield f"Its price: {entry.price}"
    if entry.packs and not entry.copy_of:
        yield f"House rule: {house_rule(content, as_gear(entry))}"
    if entry.excludes:
        yield f"Not with {', '.join(entry.excludes)}."
    if rule_set := installed().get(entry.variant):
        yield from rule_set.details(content, entry)
    if entry.kind in (Kind.SKILL, Kind.MIRACLE):
        yield f"Specialties: {', '.join(specialties(content, entry.name))}."
        yield " ".join(f"{name}, {each.cost} PP: {each.words}." for name, each in LEVELS.items())
    if shared := group_note(entry):
        yield shared


def group_note(entry: Entry) -> str:
    """The rule that a pilot's entry shares with others of its group, or "" if there is none."""
    return _NOTES_BY_GROUP.get(entry.group or entry.kind, "") if entry.kind in ON_FOOT else ""
