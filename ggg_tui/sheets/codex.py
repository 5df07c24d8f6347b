"""Rules entries as a player looks them up."""

from __future__ import annotations

from attrs import asdict

from ggg_tui.names import fold, match
from ggg_tui.rules.hooks import Entry
from ggg_tui.rules.sheet import Kind, Weapon
from ggg_tui.sheets.catalogue import entries

GLOSSARY = (Kind.CONDITION, Kind.CIRCUMSTANCE, Kind.TERM)
REPAIR = "Repair "


def listed() -> list[Entry]:
    """The rulebook's named entries, without the glossary that only explains them."""
    return [entry for entry in entries().values() if entry.kind not in GLOSSARY]


def look_up(name: str) -> Entry:
    return entries()[match(name, entries(), "rules entry")]


def behind(label: str) -> Entry | None:
    """The entry behind a line such as `Overcharger (ECS)` or `Repair Kestrel`."""
    names = (label, label.partition(" (")[0], label.partition(" ")[0] * label.startswith(REPAIR))
    return next((entries()[name] for name in names if name in entries()), None)


def search(query: str) -> list[Entry]:
    """The entries that hold every word, with those named so first."""
    words, whole = [fold(word) for word in query.split()], fold(query)

    def holds_all(entry: Entry) -> bool:
        said = fold(" ".join((entry.name, kind_name(entry.kind), *explanation(entry))))
        return all(word in said for word in words)

    def rank(entry: Entry) -> tuple[bool, bool, bool]:
        name = fold(entry.name)
        return name != whole, not name.startswith(whole), whole not in name

    return sorted(filter(holds_all, entries().values()), key=rank)


def kind_name(kind: Kind) -> str:
    return kind.replace("_", " ").title()


def weapon_numbers(weapon: Weapon) -> str:
    numbers = [
        weapon.type,
        f"Range {weapon.min_range}-{weapon.max_range}",
        f"Accuracy {weapon.accuracy:+}",
        f"Penetration {weapon.penetration:+}",
        *([f"{weapon.energy} Energy"] if weapon.energy else []),
    ]
    return ", ".join((*numbers, *weapon.keywords))


def heading(entry: Entry) -> str:
    """Such as `Upgrade, 5 UP, rulebook p. 66`."""
    cost = f", {entry.cost} UP" if entry.cost else ""
    return f"{kind_name(entry.kind)}{cost}, rulebook p. {entry.page}"


def explanation(entry: Entry) -> list[str]:
    """Its numbers and its rule, as paragraphs."""
    lines = [weapon_numbers(entry.weapon)] if entry.weapon else []
    if entry.attributes:
        sign = "" if entry.kind is Kind.CHASSIS else "+"
        values = asdict(entry.attributes).items()
        lines.append(", ".join(f"{name.title()} {n:{sign}}" for name, n in values if n or not sign))
    levels = (f"Level {level}: {line}" for level, line in enumerate(entry.levels, 2))
    return [*lines, entry.text, *levels]
