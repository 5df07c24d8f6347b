"""What is always in view in the hangar: the budget, the Attributes, and the odds."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from ggg_tui.play.workbench import RANGES, Workbench, odds_table
from ggg_tui.records.sums import percent
from ggg_tui.sheets.build_rules import budget
from ggg_tui.sheets.printout import at_the_start
from ggg_tui.ui.battle.sheets import attributes
from ggg_tui.ui.text import Line, fit, joined, row, ruled, text

CELL, NAME, HIT = 5, 14, 9


def heading(bench: Workbench, width: int) -> Iterator[Line]:
    build = bench.draft.build
    limits = (
        Text.assemble(
            (f"{each.short} ", "faint"),
            (
                f"{each.used}/{each.most}",
                "alarm"
                if each.used > each.most
                else "good"
                if each.used == each.most
                else "strong",
            ),
        )
        for each in budget(build.sheet, build.xp)
    )
    name = Text.assemble((build.sheet.name, "heading"), (" (not saved)" * bench.unsaved, "faint"))
    yield row(name, joined(limits, "  "), width)
    if build.legal:
        yield next(attributes(at_the_start(build.sheet), width))
    else:
        yield fit(text(f"! {build.problems[0].removeprefix('custom.')}", "alarm"), width)


def odds(bench: Workbench, width: int, height: int) -> Iterator[Line]:
    """Mean Damage at each Range. The chance to hit is for the best of them."""
    rows, names = (
        odds_table(bench.draft.sheet, bench.enemy, bench.tension),
        max(NAME, min(24, width - 66)),
    )
    yield ruled(f"Mean Damage to {bench.enemy.name} at Tension {bench.tension}", width)
    columns = "".join(f"{distance:>{CELL}}" for distance in RANGES)
    yield text(f"{'Range':>{names}}{columns}{'Hit':>{HIT - 2}}", "faint")
    for weapon, aimed, found in rows[: height - 2]:
        best = max(filter(None, found), key=lambda each: each.odds.damage.mean, default=None)
        cells = (
            (f"{each.odds.damage.mean:>{CELL}.1f}", "strong")
            if each
            else (f"{'·':>{CELL}}", "line")
            for each in found
        )
        hit = percent(float(best.odds.hit)) if best else ""
        yield Text.assemble(fit(weapon + ", Aimed" * aimed, names), *cells, f"{hit:>{HIT - 2}}")
