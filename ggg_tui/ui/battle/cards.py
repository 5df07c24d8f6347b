"""The unit cards beside the map."""

from collections.abc import Iterator
from itertools import chain

from rich.text import Text

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import plot_armor_left
from ggg_tui.rules.flags import Flag
from ggg_tui.rules.hooks import Ability, Condition
from ggg_tui.rules.sheet import Tier, set_name
from ggg_tui.rules.state import Body, Effect, Unit
from ggg_tui.ui.battle import gauges
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.boss_text import boss_panel
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.kit.text import clickable, joined, packed, plural, row, ruled, text, wrapped

WIDE = 36
BOSS_ROWS, NARROW_BOSS_ROWS = 8, 4


def name(unit: Unit, brief: bool = False) -> Text:
    """A unit's tag and name, in its side's colour."""
    words = _short_name(unit) if brief else unit.name
    return Text.assemble((f" {unit.id} ", f"badge.{unit.side}"), " ", (words, unit.side))


def _short_name(unit: Unit) -> str:
    """A unit's name without its owner's, which its tag already shows."""
    if unit.owner:
        return unit.sheet.name
    return "Core" if unit.body is Body.CORE else unit.name


def statuses(battle: Battle, unit: Unit) -> list[Text]:
    """What is out of the ordinary about a unit: its fate, Maims, effects and so on."""
    found = [text(unit.fate.title(), "alarm")] if unit.fate else []
    kit = battle.kit(unit)
    if unit.maimed and unit.fate is None and Flag.OWN_MAIMS not in kit.flags:
        found.append(text(f"{'/'.join(area.title() for area in unit.maimed)} Maimed", "alarm"))
    facts = [line for each in kit[Ability.status_text] for line in each.status_text(battle, unit)]
    if unit.duel:
        facts.append(f"Duel: {unit.duel}")
    if unit.dock:
        facts.append(f"Part of {unit.dock}" if unit.body is Body.PASSENGER else "Docked")
    elif aboard := "+".join(each.id for each in battle.passengers(unit)):
        facts.append(f"Combined with {aboard}")
    facts += filter(None, map(set_name, unit.unlocked))
    if unit.body is Body.UNMANNED:
        facts.append("No pilot")
    if unit.injury:
        facts.append(f"Plot Armor {plot_armor_left(unit)}")
    described = {each.name for each in kit[Ability.status_text] if isinstance(each, Condition)}
    facts += dict.fromkeys(_effect(each) for each in unit.effects if each.name not in described)
    found += (text(fact, "notice") for fact in facts)
    if unit.sheet.unseen:
        found.append(text(f"{plural(unit.sheet.unseen, 'entry', 'entries')} unseen", "faint"))
    return found


def _effect(effect: Effect) -> str:
    """An effect's name, with its subject if it has one, such as the Weapon that is charged."""
    named = effect.subject and not effect.other
    return f"{effect.name} ({effect.subject})" if named else effect.name


def card(battle: Battle, unit: Unit, width: int, expected_damage: float = 0) -> list[Text]:
    own, boss = battle.attributes(unit), unit.sheet.has_boss_levels
    rank = f"Level {unit.level} " if boss else ""
    if width >= WIDE and unit.sheet.tier is not Tier.PC:
        rank = f"{unit.sheet.tier.title()} {rank}"
    rank = "" if unit.owner else rank
    left = f"{unit.left}/{unit.capacity}"
    numbers = {"Ev": own.evasion, "Ar": own.armor}
    numbers |= {"Acc": own.accuracy, "Pen": own.penetration} if width >= WIDE + 3 else {}
    defenses = joined(Text.assemble((f"{k} ", "faint"), str(n)) for k, n in numbers.items())
    rank_and_genre = Text.assemble((rank, "faint"), gauges.genre(unit.genre))
    lines = [
        row(name(unit, brief=width < WIDE), rank_and_genre, width),
        row(gauges.threshold_bar(unit, width - len(left) - 1, expected_damage), left, width),
        row(gauges.energy(battle.energy_source(unit)), defenses, width),
    ]
    notes = packed(found, width, ", ") if (found := statuses(battle, unit)) else ()
    lines += boss_panel(battle, unit, width, BOSS_ROWS if width >= WIDE else NARROW_BOSS_ROWS)
    lines += wrapped(notes, width, hang=1)
    return [clickable(line, unit=unit.id) for line in lines]


def _list_line(unit: Unit, width: int) -> Text:
    left = f" {unit.left:>2}/{unit.capacity}"
    gauge = Text.assemble(gauges.level_pips(unit), left)
    label = text(f"{unit.id} {_short_name(unit)}", unit.side)
    gauge = gauge if label.cell_len + gauge.cell_len < width else gauges.level_pips(unit)
    return clickable(row(label, gauge, width), unit=unit.id)


def _one_line_card(unit: Unit, width: int) -> Text:
    tag = text(f" {unit.id} ", f"badge.{unit.side}")
    left = joined((tag, gauges.level_pips(unit), f"{unit.left}/{unit.capacity}"))
    right = joined((text(f"{unit.energy}EN", "energy"), gauges.genre(unit.genre)))
    return clickable(row(left, right, width), unit=unit.id)


def cards(view: BoardView, cache: DrawCache, width: int, height: int) -> Iterator[Text]:
    """The cards of the actor and the subject, and then as much of the other units as fits."""
    battle = view.battle

    def whole(unit: Unit) -> list[Text]:
        damage = view.expected_damage if unit.id == view.subject else 0
        return cache(("card", unit.id, width, damage), lambda: card(battle, unit, width, damage))

    def short(unit: Unit) -> Text:
        return cache(("line", unit.id, width), lambda: [_list_line(unit, width)])[0]

    bodies = (_carrier_id(battle[key]) for key in (view.actor, view.subject) if key)
    featured = [battle[key] for key in dict.fromkeys(bodies)]
    others = [u for u in battle.present if u.body is not Body.PASSENGER and u not in featured]
    others.sort(key=lambda unit: unit.side, reverse=True)  # The squad comes first.
    drawn = list(map(whole, featured))
    if len(drawn) == 2 and sum(map(len, drawn)) > height:
        # The second is the one being studied, so the first gives way.
        room = height - len(drawn[1])
        drawn[0] = drawn[0][:room] if room >= 3 else [_one_line_card(featured[0], width)]
    lines = list(_stacked(drawn, width) if _stacked_height(drawn) <= height else chain(*drawn))
    room, rest = height - len(lines), list(map(whole, others))
    if _stacked_height([lines, *rest]) <= height:
        yield from _stacked([lines, *rest], width)
    elif len(others) < room:
        yield from _stacked([lines, list(map(short, others))], width)
    elif len(others) == room:
        yield from (*lines, *map(short, others))
    else:
        yield from lines[:height]
        key = "tags", *(unit.id for unit in others), width, room
        yield from cache(key, lambda: _tags(others, width, room))


def _stacked(drawn: list[list[Text]], width: int) -> Iterator[Text]:
    """Groups of lines, with a rule between each two."""
    for index, lines in enumerate(filter(None, drawn)):
        yield from [ruled("", width), *lines] if index else lines


def _stacked_height(drawn: list[list[Text]]) -> int:
    return sum(len(lines) + 1 for lines in drawn if lines) - 1


def _tags(units: list[Unit], width: int, height: int) -> list[Text]:
    """The units' tags, several to a row, and a count of those that do not fit."""
    tags = [
        clickable(Text.assemble((u.id, u.side), gauges.level_pips(u)), unit=u.id) for u in units
    ]
    for shown in range(len(tags), 0, -1):
        more = [text(f"+{len(tags) - shown}", "faint")] if shown < len(tags) else []
        if len(rows := list(packed([*tags[:shown], *more], width, hang=""))) <= height:
            return rows
    return []


def _carrier_id(unit: Unit) -> str:
    """The id of the Combined Unit that a unit is part of, or else its own."""
    return unit.dock if unit.dock and unit.body is Body.PASSENGER else unit.id
