"""What the player is told about a Boss's Levels."""

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import LEVELS
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.kit.text import text


def _boss_archetypes(battle: Battle, unit: Unit) -> list[Entry]:
    known = (battle.rulebook.entries.get(gear.name) for gear in unit.sheet.gear)
    return [entry for entry in known if entry and entry.levels]


def boss_level_text(battle: Battle, unit: Unit, level: int) -> str:
    """What a Boss is known to have at a Level after its first."""
    return "; ".join(entry.levels[level - 2] for entry in _boss_archetypes(battle, unit))


def boss_lines(battle: Battle, unit: Unit) -> Iterator[Text]:
    """What a Boss's Archetype does now and at its next Level, as far as that is known."""
    if not unit.sheet.has_boss_levels or unit.body is not Body.MECHA or unit.fate:
        return
    archetypes = _boss_archetypes(battle, unit)
    for entry in archetypes:
        now = entry.levels[unit.level - 2] if unit.level > 1 else "dormant"
        yield Text.assemble((f"{entry.name}: ", "notice"), now)
    if unit.level < LEVELS:
        coming = f": {boss_level_text(battle, unit, unit.level + 1)}".removesuffix(": ")
        yield text(f"Level {unit.level + 1} in {unit.left_in_level} Damage{coming}", "faint")
