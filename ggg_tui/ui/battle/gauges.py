"""Threshold, Energy and Genre Points as small pictures."""

from math import ceil

from rich.text import Text

from ggg_tui.rules.state import Unit
from ggg_tui.ui.kit.text import joined, text

HEIGHTS = " ▁▂▃▄▅▆▇█"
MAX_PIPS = 9


def bar_glyph(share: float) -> str:
    """A block as tall as a share. Any share above 0 shows, and only 1 is full."""
    return HEIGHTS[8 if share >= 1 else min(7, ceil(8 * max(0, share)))]


def health_style(unit: Unit) -> str:
    share = unit.left / unit.capacity
    return "good" if share > 0.5 else "notice" if share > 0.25 else "alarm"


def _level_shares(unit: Unit, left: float) -> list[float]:
    """How much of each Level is left, last Level first, so that Damage shows from the right."""
    return [min(1, max(0, left / unit.level_size - level)) for level in range(unit.levels)]


def level_pips(unit: Unit) -> Text:
    shares = _level_shares(unit, unit.left)
    pips = ("■" if share == 1 else "▪" if share else "·" for share in shares)
    return text("".join(pips), health_style(unit))


def threshold_bar(unit: Unit, width: int, expected_damage: float = 0) -> Text:
    """A bar with a block for each Level, in which the expected Damage is hollow."""
    size = max(1, (width + 1) // unit.levels - 1)
    now, then = _level_shares(unit, unit.left), _level_shares(unit, unit.left - expected_damage)
    blocks = []
    for share, kept in zip(now, then, strict=True):
        full, safe = ceil(share * size), ceil(kept * size)
        at_risk, lost = ("□" * (full - safe), "bad"), ("·" * (size - full), "line")
        blocks.append(Text.assemble(("■" * safe, health_style(unit)), at_risk, lost))
    return joined(blocks)


def energy(unit: Unit, brief: bool) -> Text:
    most, label = unit.sheet.attributes.energy, "EN" if brief else "Energy"
    if brief or most > MAX_PIPS or not most:
        return Text.assemble((f"{label} ", "faint"), (f"{unit.energy}/{most}", "energy"))
    spent = "○" * (most - unit.energy)
    return Text.assemble((f"{label} ", "faint"), ("●" * unit.energy, "energy"), (spent, "faint"))


def genre(points: int) -> Text:
    return text("★" * points if points <= 3 else f"★{points}", "genre")
