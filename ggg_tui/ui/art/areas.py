"""The Area picture: a unit's figure beside the gear in each of its Areas."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from attrs import evolve
from rich.cells import cell_len
from rich.text import Text

from ggg_tui.common.caches import battle_cache
from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.damage import can_be_maimed
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import EQUIPMENT, MAIMABLE, Area, Gear, Kind
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.art.figure import Figure
from ggg_tui.ui.art.figures import whole_figure
from ggg_tui.ui.kit.text import Snapshot, fit, joined, packed, restored, snapshot, text

_TEXT_WIDTH = 22  # What a figure must leave for the gear.
_TALL_TEXT = 19, 9  # Fewer columns will do, with this many rows to wrap into.
_ROOMY = 32, 6  # With fewer columns and rows than these, an Area goes by its initial.
_LEAST_FIGURE = 6, 3
_LEAST_WORD = 4  # Letters of a shortened word, with its full stop.
_HANG = "  "
_SCRAP, _MARKED = ("·", "alarm"), ("▒", "mark.hit")
Name = tuple[str, str]  # The words and their role.


class AreaText(NamedTuple):
    """One Area's part of the text."""

    label: Text
    names: Sequence[Name]


def gear_in(battle: Battle, unit: Unit, *areas: Area) -> list[Gear]:
    """The known Weapons and Upgrades that a unit wears in these Areas, working or not."""
    worn = (gear for gear in unit.sheet.gear if gear.lock in ("", *unit.unlocked))
    placed = (g for g in worn if g.kind in EQUIPMENT or (g.weapon and g.kind is Kind.OPTIONAL))
    entries, tier = battle.rulebook.entries, unit.sheet.tier
    bought = (g for g in placed if g.name not in entries or tier not in entries[g.name].implied)
    return [gear for gear in bought if gear.area in areas]


def area_picture(
    content: Content,
    battle: Battle,
    unit: Unit,
    width: int,
    height: int,
    marked: Collection[Area] = (),
    bare: bool = False,
) -> list[Text]:
    """A unit's figure, unless `bare`, and its gear. With little room the figure goes."""
    picture, room = [], width - 1 - (_TALL_TEXT[0] if height >= _TALL_TEXT[1] else _TEXT_WIDTH)
    if not bare and room >= _LEAST_FIGURE[0] and height >= _LEAST_FIGURE[1]:
        whole = whole_figure(content, unit, room, height)
        picture, width = figure_lines(whole, unit.maimed, marked), width - whole.width - 1
    entries = _entries(battle, unit, marked, brief=width < _ROOMY[0] and height < _ROOMY[1])
    keys = tuple((snapshot(label), tuple(names)) for label, names in entries)
    groups = list(_entry_groups(keys, width, height))
    spaced = sum(map(len, groups)) + len(groups) - 1
    if len(groups) >= len(MAIMABLE) and spaced <= min(height, len(picture) + 2):
        groups[1:] = ([Text(), *lines] for lines in groups[1:])  # Each is then beside its Area.
    return side_by_side(picture, chain.from_iterable(groups))


@battle_cache(128)
def _entry_groups(
    entries: tuple[tuple[Snapshot, tuple[Name, ...]], ...], width: int, height: int
) -> list[list[Text]]:
    """The lines for each Area, kept between states of a battle, since gear seldom changes."""
    return list(
        entry_lines([AreaText(restored(key), names) for key, names in entries], width, height)
    )


def figure_lines(whole: Figure, lost: Collection[Area], marked: Collection[Area]) -> list[Text]:
    """A figure's lines, with dots where its lost Areas were, and with the marked ones hatched."""
    if not (lost or marked):
        return whole.lines
    signs = dict.fromkeys(whole.only(*lost).cells, _SCRAP)
    signs |= dict.fromkeys(whole.only(*marked).cells, _MARKED)
    left = whole.without(*lost, *marked)
    # A character that a marked Area shares with another cannot be hatched, so its half is tinted.
    shared = left.cells
    halves = {
        (x, y): p for (x, y), p in whole.only(*marked).pixels.items() if (x, y // 2) in shared
    }
    left = left.overlaid(evolve(whole, pixels=halves).tinted("alarm"))
    return left.lines_over(lambda x, row: signs.get((x, row), (" ", "")))


def side_by_side(picture: Sequence[Text], lines: Iterable[Text]) -> list[Text]:
    """A picture's lines, with text to their right."""
    if not picture:
        return list(lines)
    blank = Text(" " * picture[0].cell_len)
    return [joined((left or blank, right or "")) for left, right in zip_longest(picture, lines)]


def _entries(battle: Battle, unit: Unit, marked: Collection[Area], brief: bool) -> list[AreaText]:
    kit = battle.kit(unit)

    def label(area: Area) -> Text:
        words = area.title()[0] if brief else f"{area.title():5}"
        if area in unit.maimed or area in kit.lost:
            return text(f"{words}✗ ", "alarm")
        return text(f"{words}▸", "heading") if area in marked else text(f"{words} ", "faint")

    if unit.body is not Body.MECHA or not can_be_maimed(battle, unit):
        known = [(g.name, _role(g)) for g in gear_in(battle, unit, *Area) if g in kit.gear]
        hidden = [(f"{unit.sheet.unseen} unseen", "faint")] if unit.sheet.unseen else []
        whole = [("No Areas to Maim", "faint")]
        return [AreaText(Text(), names) for names in ([*known, *hidden], whole) if names]
    entries = [AreaText(label(area), area_names(battle, unit, area)) for area in MAIMABLE]
    if rest := _gear_names(battle, unit, Area.CORE, Area.OTHER):
        entries.append(AreaText(label(Area.CORE), rest))
    return entries


def area_names(battle: Battle, unit: Unit, area: Area) -> list[Name]:
    """What is in an Area. Any Area may hold an unseen entry, so each then has a question mark."""
    said = battle.kit(unit).call(Ability.area_text, battle, unit, area)
    names = [(words, "notice") for words in chain.from_iterable(said)]
    names += _gear_names(battle, unit, area)
    if unit.sheet.unseen and (names or area not in unit.maimed):
        names.append(("?" if names else "unseen?", "faint"))
    return names or [("Maimed" if area in unit.maimed else "empty", "faint")]


def _gear_names(battle: Battle, unit: Unit, *areas: Area) -> list[Name]:
    kit = battle.kit(unit)
    return [
        (gear.name, _role(gear) if gear in kit.gear or gear.area not in kit.lost else "lost")
        for gear in gear_in(battle, unit, *areas)
    ]


def _role(gear: Gear) -> str:
    return "strong" if gear.weapon else ""


def entry_lines(entries: Sequence[AreaText], width: int, height: int) -> Iterator[list[Text]]:
    """The lines of each entry. The longest get any spare rows, and with too few some share."""
    while len(entries) > max(1, height):
        *entries, last = entries
        place = min(range(len(entries)), key=lambda n: _length(entries[n]))
        label = [(f"{last.label.plain.replace(' ', '')}:", "faint")] if last.label else []
        entries[place] = entries[place]._replace(names=[*entries[place].names, *label, *last.names])
    rows = [1] * len(entries)
    for _ in range(height - len(entries)):
        short = [n for n, each in enumerate(entries) if len(_wrapped(each, width)) > rows[n]]
        if short:
            rows[max(short, key=lambda n: _length(entries[n]) / rows[n])] += 1
    for entry, count in zip(entries, rows, strict=True):
        yield _shortened(entry, width, count)


def _length(entry: AreaText) -> int:
    return sum(cell_len(words) + 2 for words, _ in entry.names)


def _wrapped(entry: AreaText, width: int) -> list[Text]:
    """An entry's lines. A name too long to follow the label begins the next."""
    names = [text(words, role) for words, role in entry.names]
    for name in names[:-1]:
        name.append("" if name.plain.endswith(":") else ",")
    if len(names) > 1 and names[-1].plain == "?":  # It is never left on a row of its own.
        names[-2:] = [joined(names[-2:])]
    if entry.label and entry.label.cell_len + names[0].cell_len > width:
        return [
            entry.label,
            *packed([joined((_HANG, names[0]), ""), *names[1:]], width, hang=_HANG),
        ]
    return list(packed([joined((entry.label, names[0]), ""), *names[1:]], width, hang=_HANG))


def _shortened(entry: AreaText, width: int, rows: int) -> list[Text]:
    """An entry in this many rows, with its longest words cut as far as they must be."""
    longest = max(len(word) for words, _ in entry.names for word in words.split())
    for most in range(max(longest, _LEAST_WORD), _LEAST_WORD - 1, -1):
        names = [(_cut(words, most), role) for words, role in entry.names]
        lines = _wrapped(AreaText(entry.label, names), width)
        if len(lines) <= rows and all(line.cell_len <= width for line in lines):
            return lines
    lines[rows - 1 :] = [joined(lines[rows - 1 :], "")] if len(lines) >= rows else []
    return [fit(line, width) for line in lines]


def _cut(words: str, most: int) -> str:
    return " ".join(
        word if len(word.rstrip(":")) <= most else f"{word[: most - 1]}." for word in words.split()
    )
