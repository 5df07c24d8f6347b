"""Cards that stand side by side: the squad's pilots with their Gears, or a battle's enemies."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import ceil

from rich.text import Text

from ggg_tui.data import face
from ggg_tui.data.content import Content
from ggg_tui.data.pilot import ATTRIBUTES
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import EQUIPMENT, MAIMABLE, Area, Tier
from ggg_tui.rules.state import Unit
from ggg_tui.season import bonds
from ggg_tui.season.crew import BODY, Member
from ggg_tui.season.loot import salvage
from ggg_tui.season.run import Run
from ggg_tui.ui.art.areas import area_picture, side_by_side
from ggg_tui.ui.art.faces import face_lines, face_of
from ggg_tui.ui.art.figures import LARGEST, PICTURE, sheet_figure, whole_figure
from ggg_tui.ui.battle.cards import heading
from ggg_tui.ui.battle.gauges import genre
from ggg_tui.ui.battle.salvage_text import carried_lines
from ggg_tui.ui.hangar.pilot_sheet import attribute_ranks, pilot_lines
from ggg_tui.ui.kit.text import (
    GUTTER,
    Line,
    columns,
    fit,
    joined,
    packed,
    row,
    ruled,
    text,
    wrapped,
)

LAYER_CELLS = 3
FACE_ROWS = face.SIZE // 2
LEAST_ROWS = FACE_ROWS + 2  # A title, the pictures and Plot Armor.
DOUBLED = 45, 22  # From these columns and rows, a card's pictures are twice the size.
_LEAST_GEAR, _ATTRIBUTES_WIDTH, _TEXT_WIDTH = 6, 12, 30
_LABELLED_WIDTH = 30  # A narrower card has no room to say "Plot Armor".
_ENEMY_WIDTH, _LEAST_BESIDE = 32, 16  # The least for an enemy's card, and for its gear.


def card_width(width: int, count: int) -> int:
    """The width of each of so many cards. One alone takes only half."""
    return (width + GUTTER) // max(2, count) - GUTTER


def plot_armor(member: Member, of: str = BODY) -> Text:
    """A bar for Plot Armor. The third Layer is on the left, so it empties as Threshold does."""
    size, layers = member.layer_size, member.layers(of)
    tone = "alarm" if layers[2] else "notice" if layers[1] else "good"
    cells = (ceil(LAYER_CELLS * (size - taken) / size) for taken in reversed(layers))
    bar = joined(Text.assemble(("■" * n, tone), ("·" * (LAYER_CELLS - n), "line")) for n in cells)
    return Text.assemble(bar, (f" {member.plot_armor(of):2}", "faint"))


def name_with_player(run: Run, member: Member) -> str:
    """A pilot's name, after their player's if the run has several players."""
    several = len({each.player for each in run.crew}) > 1
    return f"{member.player}: {member.name}" if several else member.name


def portrait(member: Member, colour: bool, scale: int = 1) -> list[Text]:
    """A pilot's face, with their wounds."""
    drawn, wounds = face_of(member.content, member.pilot), sum(map(bool, member.layers()))
    return face_lines(member.content, drawn, wounds, scale, colour)


def title(run: Run, member: Member, width: int, picked: bool = False) -> Text:
    """A card's first line. That of the pilot under the cursor is a heavy one."""
    name, gear = name_with_player(run, member), f", {member.sheet.name}"
    gear = gear if len(name + gear) + 4 <= width else ""
    if not picked:
        return fit(ruled(Text.assemble((name, "squad"), (gear, "")), width, ""), width)
    badge = fit(
        text(f"▸ {name}{gear} ", "badge.acting"), min(width, text(name + gear).cell_len + 3)
    )
    return badge + text("━" * (width - badge.cell_len), "heading")


def titles(run: Run, width: int, picked: Member | None = None) -> Text:
    """The first line of the squad's cards, side by side."""
    each = card_width(width, len(run.living))
    return next(columns(*(([title(run, m, each, m is picked)], each) for m in run.living)), Text())


def bodies(run: Run, width: int, height: int, colour: bool, on_foot: bool) -> list[Text]:
    """The lines under `titles`."""
    each = card_width(width, len(run.living))
    drawn = (member_card(run, member, each, height, colour, on_foot) for member in run.living)
    return list(columns(*((card, each) for card in drawn)))


def member_card(
    run: Run, member: Member, width: int, height: int, colour: bool, on_foot: bool = False
) -> list[Text]:
    """What is under a card's title: the pictures, and as many whole facts as fit."""
    scale = 2 if width >= DOUBLED[0] and height + 1 >= DOUBLED[1] else 1
    lines = pictures(member, width, scale, colour)
    beside = width - lines[0].cell_len - 1
    pilot = [*pilot_lines(member.pilot)][1:]
    if not _ATTRIBUTES_WIDTH <= beside < _TEXT_WIDTH:
        room = beside if beside >= _TEXT_WIDTH else width
        pilot[:0] = packed(attribute_ranks(member.pilot), room, " ", hang="")
    areas = [fit(line, width) for line in area_lines(member)]
    facts = [_state(member, width), *lasting(run, member)]
    facts += [*pilot, *areas] if on_foot else [*areas, *pilot]
    facts.append(text(member.pilot.backstory, "faint"))
    if beside >= _TEXT_WIDTH:
        lines = side_by_side(lines, list(_taken(facts, beside, len(lines))))
    elif beside >= _ATTRIBUTES_WIDTH:
        numbers = {name.title(): member.pilot.attribute(name) for name in ATTRIBUTES}
        numbers["Defense"] = member.pilot.defense
        rows = (row(text(k, "faint"), str(n), _ATTRIBUTES_WIDTH) for k, n in numbers.items())
        lines = side_by_side(lines, rows)
    return [*lines, *_taken(facts, width, height - len(lines))]


def _taken(facts: list[Text], width: int, height: int) -> Iterator[Text]:
    """The lines of the first facts that fit whole. Those are removed from the list."""
    while facts:
        facts[0].rstrip()
        if len(lines := list(wrapped(facts[:1], width, hang=1))) > height:
            return
        del facts[0]
        height -= len(lines)
        yield from lines


def pictures(member: Member, width: int, scale: int, colour: bool) -> list[Text]:
    """A pilot's face, and the Gear beside it if there is room."""
    lines = portrait(member, colour, scale)
    if (room := width - lines[0].cell_len - 1) < _LEAST_GEAR:
        return lines
    gear = sheet_figure(member.content, member.sheet, min(room, PICTURE[0]), FACE_ROWS)
    if scale * gear.width <= room:
        gear = gear.resized(scale * gear.width, scale * gear.height)
    return side_by_side(lines, gear.framed(gear.width, 2 * len(lines)).lines)


def _state(member: Member, width: int) -> Text:
    label = "Plot Armor " if width >= _LABELLED_WIDTH else ""
    line = Text.assemble((label, "faint"), plot_armor(member), " ", genre(member.genre))
    return fit(line, width)


def lasting(run: Run, member: Member) -> Iterator[Text]:
    """A line for a Gear's scars and one for its pilot's bonds and feuds, if there are any."""
    if member.scars:
        yield Text.assemble(("Scars: ", "faint"), (", ".join(member.scars), "bad"))
    if summary := bonds.summary(run, member):
        line = text(summary, "genre")
        line.highlight_regex(r"Feud \d", "alarm")
        yield line


def area_lines(member: Member) -> Iterator[Text]:
    """A line for each Area: its fitted part, after a plus sign, and then the Gear's own gear."""
    sheet, entries = member.draft.sheet, member.content.entries
    worn = (g for g in sheet.gear if g.kind in EQUIPMENT and g.lock in ("", *sheet.opened))
    own = [g for g in worn if g.name not in entries or sheet.tier not in entries[g.name].implied]
    places: dict[Area, tuple[Area, ...]] = {area: (area,) for area in MAIMABLE}
    for label, areas in (places | {Area.CORE: (Area.CORE, Area.OTHER)}).items():
        names = [text(f"+{p.label}", "good") for p in member.parts if p.gear.area in areas]
        for name in (gear.name for gear in own if gear.area in areas):
            names.append(text(f"Tuned {name}" if name in member.tuned else name))
        if names or label in MAIMABLE:
            listed = joined(names, ", ") or text("empty", "faint")
            yield Text.assemble((f"{label.title():5} ", "faint"), listed)


# Enemies.


def enemy_kinds(battle: Battle) -> list[Unit]:
    """One of each kind of enemy that the squad knows will come, with any Boss or Rival first."""
    told = (s for s in battle.setup.starters if not (s.cue.after or s.cue.called))
    units = (battle.state.units[each.id] for each in told if each.side is Side.ENEMY)
    kinds = {unit.name: unit for unit in units}.values()
    return sorted(kinds, key=lambda u: (u.sheet.tier is not Tier.BOSS, u.sheet.tier is Tier.GRUNT))


def carries(content: Content, unit: Unit) -> Iterator[Line]:
    """The salvage that an enemy is known to carry."""
    return carried_lines({p.label: p.gear.area for p in salvage.carried(content, unit)}, unit)


def enemy_rows(battle: Battle, width: int) -> Iterator[list[Unit]]:
    """The kinds of enemy, in rows of as many as fit across."""
    kinds, across = enemy_kinds(battle), max(2, width // _ENEMY_WIDTH)
    return (kinds[start : start + across] for start in range(0, len(kinds), across))


def enemy_cards(
    content: Content, battle: Battle, units: list[Unit], size: tuple[int, int], leave_salvage: bool
) -> Iterable[Text]:
    """A row of enemies, each with its picture and its known gear. A tall row favours a Boss."""
    width, height = size
    shares = [2 if u.sheet.tier is Tier.BOSS and height >= DOUBLED[1] else 1 for u in units]
    share = card_width(width, sum(shares)) + GUTTER

    def card(unit: Unit, each: int) -> Iterator[Text]:
        loot = list(wrapped(carries(content, unit) if leave_salvage else (), each))
        rows = height - 1 - len(loot)
        yield heading(unit, "", each, unit.name)
        picture = whole_figure(content, unit, min(each, LARGEST[0]), LARGEST[1])
        across, down = 2 * picture.width, 2 * picture.rows
        listed = partial(area_picture, content, battle, unit)
        if across + _LEAST_BESIDE <= each and down <= rows:
            gear = listed(each - across - 1, down, bare=True)
            yield from side_by_side(picture.resized(across, 2 * down).lines, gear)
        elif across <= each and down + len(MAIMABLE) < rows:
            yield from picture.resized(across, 2 * down).lines
            yield from listed(each, rows - down, bare=True)
        else:
            yield from listed(each, rows)
        yield from loot

    widths = (count * share - GUTTER for count in shares)
    return columns(*((card(u, each), each) for u, each in zip(units, widths, strict=True)))
