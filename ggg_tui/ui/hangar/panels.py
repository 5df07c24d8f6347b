"""What is always in view in the hangar: the budget, the Attributes, and the odds."""

from collections.abc import Iterator
from math import ceil

from rich.text import Text

from ggg_tui.builder.what_if import RANGES, OddsRow, odds_table
from ggg_tui.builder.workbench import Workbench
from ggg_tui.data import pilot_rules
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.printout import starting_attributes
from ggg_tui.records.attack_text import percent
from ggg_tui.rules.sheet import Area, set_name
from ggg_tui.ui.art.areas import figure_lines
from ggg_tui.ui.art.figures import PICTURE, sheet_figure
from ggg_tui.ui.battle.sheets import attributes
from ggg_tui.ui.hangar.pilot_sheet import pilot_attributes
from ggg_tui.ui.kit.text import Line, centred, clickable, fit, joined, row, ruled, text

CELL, HIT, NAME = 5, 5, 36  # The widths of the odds table's columns.


def heading(bench: Workbench, width: int, *, for_pilot: bool) -> Iterator[Line]:
    """The unit's name and budget, and then a warning or its Attributes. Or the pilot's."""
    build = bench.draft.build
    sheet, pilot = build.sheet, build.pilot if for_pilot else None
    if pilot:
        limits = pilot_rules.budget(pilot, sheet.tier, sheet.arc, build.xp)
    else:
        limits = BuildRules(bench.content, sheet, build.allowance).budget(build.xp)
    spent = joined((_limit(each.short, each.used, each.most) for each in limits), "  ")
    unsaved = text(" (not saved)" if bench.unsaved else "", "faint")
    if bench.content.homebrew.house_rules:
        unsaved += text(" (house rules)", "notice")
    name = text(sheet.name, "heading")
    name.truncate(width - spent.cell_len - unsaved.cell_len - 2, overflow="ellipsis")
    yield row(Text.assemble(name, unsaved), spent, width)
    if warning := bench.warning:
        yield fit(text(f"! {warning.removeprefix('custom.')}", "alarm"), width)
    elif pilot:
        yield pilot_attributes(pilot)
    else:
        yield next(attributes(starting_attributes(bench.content, bench.sheet), width))


def _limit(name: str, used: int, most: int) -> Text:
    tone = "alarm" if used > most else "good" if used == most else "strong"
    return Text.assemble((f"{name} ", "faint"), (f"{used}/{most}", tone))


def picture(bench: Workbench, marked: list[Area], width: int, height: int) -> list[Line]:
    """The unit's figure at the foot of this many rows, or nothing if they are too few."""
    if height <= PICTURE[1]:
        return []
    figure = sheet_figure(bench.content, bench.sheet, width, height - 1)
    if 2 * figure.width <= width and 2 * figure.rows < height:
        figure = figure.resized(2 * figure.width, 2 * figure.height)
    lines = figure_lines(figure, (), marked)
    return [*[""] * (height - len(lines)), *(centred(line, width) for line in lines)]


def odds(bench: Workbench, page: int, key: str, width: int, height: int) -> Iterator[Line]:
    """Each Weapon's mean Damage by Range, and its best Range's chance. `key` turns the page."""
    rows = odds_table(bench.content, bench.sheet, bench.enemy, bench.tension, bench.variants)
    room = max(1, height - 2)
    longest = max((_label(each).cell_len for each in rows), default=0)
    cell = CELL - 1 if longest > width - CELL * len(RANGES) - HIT else CELL
    names = min(max(longest, NAME), width - cell * len(RANGES) - HIT)
    title = f"Mean Damage at Tension {bench.tension} to {bench.enemy.name}"
    top = page % ceil(len(rows) / room) * room if len(rows) > room else 0
    shown = rows[top : top + room]
    if hidden := len(rows) - len(shown):
        more = Text.assemble((key, "key"), (f" {hidden} more", "faint"))
        yield row(ruled(title, width - more.cell_len - 1), clickable(more, command="switch"), width)
    else:
        yield ruled(title, width)
    columns = "".join(f"{distance:>{cell}}" for distance in RANGES)
    yield text(f"{'Range':>{names}}{columns}{'Hit':>{HIT}}", "faint")
    for each in shown:
        yield Text.assemble(fit(_label(each), names), *_cells(each, cell))


def _label(each: OddsRow) -> Text:
    terms = filter(
        None, ("Aimed" if each.aimed else "", set_name(each.gear.lock) or each.gear.lock)
    )
    return Text.assemble(each.gear.name, *((f", {term}", "faint") for term in terms))


def _cells(each: OddsRow, cell: int) -> Iterator[Text]:
    if each.refusal:
        yield text(f"  {each.refusal}", "notice")
        return
    for found in each.by_range:
        mean = f"{found.odds.damage.mean:.1f}" if found else "·"
        mean = f"{found.odds.damage.mean:.0f}" if found and len(mean) >= cell else mean
        yield text(f"{mean:>{cell}}", "strong" if found else "line")
    best = max(filter(None, each.by_range), key=lambda found: found.odds.damage.mean)
    yield text(f"{percent(float(best.odds.hit)):>{HIT}}")
