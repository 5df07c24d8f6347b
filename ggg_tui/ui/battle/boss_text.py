"""What the player is told about a Boss's Levels."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.gm.behaviours.boss_targets import why_first
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.kit.text import fit, text, wrapped


def _archetypes(battle: Battle, unit: Unit) -> list[Entry]:
    """The Boss's Archetypes. In a view of the battle, only those that have shown themselves."""
    known = (battle.rulebook.entries.get(gear.name) for gear in unit.sheet.gear)
    return [entry for entry in known if entry and entry.levels]


def boss_level_text(battle: Battle, unit: Unit, level: int) -> str:
    """What a Boss is known to have at a Level after its first."""
    return "; ".join(entry.levels[level - 2] for entry in _archetypes(battle, unit))


def _labelled(label: str, words: str, role: str) -> Text:
    return Text.assemble((f"{label}: ", role), words) if words else text(label, role)


def _levels(battle: Battle, unit: Unit) -> Iterator[Text]:
    """What the Boss's present Level does, and then its next."""
    for entry in _archetypes(battle, unit):
        now = entry.levels[unit.level - 2] if unit.level > 1 else "nothing yet"
        yield _labelled(entry.name, now, "notice")
    if unit.level < LEVELS:
        wakes = f"Level {unit.level + 1} in {unit.left_in_level} Damage"
        unseen = "effect unknown" if unit.sheet.unseen else ""
        yield _labelled(wakes, boss_level_text(battle, unit, unit.level + 1) or unseen, "notice")


def _hints(battle: Battle, unit: Unit) -> Iterator[Text]:
    """How the Boss chooses its attacks at this Level, and then what to do about it."""
    archetypes = _archetypes(battle, unit)
    if unit.sheet.unseen and not archetypes:
        yield _labelled("Try", "Data Scanner shows what its Levels do", "faint")
    yield from (
        _labelled("Plan", e.tactics[unit.level - 1], "faint") for e in archetypes if e.tactics
    )
    for foe in battle.enemies(unit) if archetypes else ():
        if why := why_first(unit, foe):
            yield _labelled("First", f"{foe.id}, which {why}", "faint")
    yield from (_labelled("Try", entry.advice, "faint") for entry in archetypes if entry.advice)


def boss_panel(battle: Battle, unit: Unit, width: int, height: int) -> list[Text]:
    """A Boss's lines, in at most `height` rows. The hints go first, and then each line is cut."""
    if not unit.sheet.has_boss_levels or unit.body is not Body.MECHA or unit.fate:
        return []
    levels = list(_levels(battle, unit))
    rows = [list(wrapped([line], width, hang=1)) for line in levels]
    for index, line in enumerate(levels):
        if sum(map(len, rows)) > height:
            rows[index] = [fit(line, width)]
    lines = [row for each in rows for row in each]
    for hint in _hints(battle, unit):
        if len(lines) + len(more := list(wrapped([hint], width, hang=1))) > height:
            break
        lines += more
    return lines[max(0, len(lines) - height) :]
