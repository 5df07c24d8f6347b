"""Threshold, Energy and Genre Points as small pictures."""

from __future__ import annotations

from math import ceil

from rich.text import Text

from ggg_tui.rules.state import Unit
from ggg_tui.ui.kit.text import joined, text

HEIGHTS = " ▁▂▃▄▅▆▇█"
MOST_PIPS = 9


def column(share: float) -> str:
    """Anything above nothing shows, and only the whole is full."""
    return HEIGHTS[8 if share >= 1 else min(7, ceil(8 * max(0, share)))]


def tone(unit: Unit) -> str:
    share = unit.left / unit.capacity
    return "good" if share > 0.5 else "notice" if share > 0.25 else "alarm"


def _level_shares(unit: Unit, left: float) -> list[float]:
    """The last Level comes first, so that Damage eats from the right."""
    return [min(1, max(0, left / unit.level_size - level)) for level in range(unit.levels)]


def level_pips(unit: Unit) -> Text:
    shares = _level_shares(unit, unit.left)
    pips = ("■" if share == 1 else "▪" if share else "·" for share in shares)
    return text("".join(pips), tone(unit))


def threshold_bar(unit: Unit, width: int, at_stake: float = 0) -> Text:
    """One block for each Level. `at_stake` is the Damage that a forecast expects."""
    size = max(1, (width + 1) // unit.levels - 1)
    now, then = _level_shares(unit, unit.left), _level_shares(unit, unit.left - at_stake)
    blocks = []
    for share, kept in zip(now, then, strict=True):
        full, safe = ceil(share * size), ceil(kept * size)
        parts = (
            ("■" * safe, tone(unit)),
            ("□" * (full - safe), "bad"),
            ("·" * (size - full), "line"),
        )
        blocks.append(Text.assemble(*parts))
    return joined(blocks)


def energy(unit: Unit) -> Text:
    most = unit.sheet.attributes.energy
    if most > MOST_PIPS or not most:
        return Text.assemble(("EN ", "faint"), (f"{unit.energy}/{most}", "energy"))
    spent = "○" * (most - unit.energy)
    return Text.assemble(("EN ", "faint"), ("●" * unit.energy, "energy"), (spent, "faint"))


def genre(points: int) -> Text:
    return text("★" * points if points <= 3 else f"★{points}", "genre")
