"""The column beside the map: the selected unit and its target, and then the other units."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest
from itertools import chain, zip_longest

from rich.text import Text

from ggg_tui.data.content import Content
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.rules.state import Body, Unit
from ggg_tui.ui.art.areas import area_picture
from ggg_tui.ui.battle import cards
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.boss_text import boss_panel
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.kit.text import GUTTER, clickable, columns, fit, joined, packed, padded, ruled, text

# The rows of a card with its picture. A Boss's picture is larger, in a column that is wide enough.
LEAST_SLOT, USUAL_SLOT, LARGE_SLOT, LARGE_SLOT_WIDTH = 8, 12, 15, 47
MOST_ROSTER_ROWS, LEAST_LOG_ROWS = 8, 6
LEAST_NAME_COLUMN = 18
PAGE_SLOT = 18  # On a page of their own.


class SidePanel:
    def __init__(self, content: Content, view: BoardView, cache: DrawCache, width: int) -> None:
        self.content = content
        self.view = view
        self.battle = view.battle
        self.cache = cache
        self.width = width

    def lines(self, height: int, *, has_log: bool) -> list[Text]:
        """The panel's lines. With `has_log`, they leave a few of these rows for the log."""
        width, battle = self.width, self.battle
        spare = height - 2 * LEAST_SLOT - (LEAST_LOG_ROWS if has_log else 0)
        if spare < 1:
            return self._compact(height)
        rows = min(spare, MOST_ROSTER_ROWS)
        roster = self.cache(("roster", width, rows), partial(_roster, battle, width, rows))
        spare -= len(roster)
        # The Boss's hints give way to the pictures, and the pictures to what its Levels do.
        beyond_pictures = spare - 2 * (USUAL_SLOT - LEAST_SLOT)
        rows = min(
            spare, max(cards.NARROW_BOSS_ROWS + 1, min(beyond_pictures, cards.BOSS_ROWS + 1))
        )
        boss_id, boss = self.cache(("boss", width, rows), partial(self._boss, rows))
        spare -= len(boss)
        first = min(LEAST_SLOT + spare // 2, USUAL_SLOT)
        has_boss = any(each.sheet.has_boss_levels for each in battle.setup.starters)
        most = LARGE_SLOT if has_boss and width >= LARGE_SLOT_WIDTH else USUAL_SLOT
        units = zip(
            self.pictured(), (first, min(2 * LEAST_SLOT + spare - first, most)), strict=False
        )
        slots = (self._slot(unit, rows, 0 if unit.id == boss_id else 2) for unit, rows in units)
        return [*chain(*slots), *boss, *roster]

    def side_by_side(self) -> Iterator[Text]:
        """The two pictured units in a column each, for a page."""
        width = (self.width - GUTTER) // 2
        half = SidePanel(self.content, self.view, self.cache, width)
        return columns(*((half._slot(unit, PAGE_SLOT, 2), width) for unit in self.pictured()))

    def _featured(self) -> list[Unit]:
        """The actor and the subject. A part of a Combined Unit stands for the whole."""
        units = (self.battle[key] for key in (self.view.actor, self.view.subject) if key)
        keys = (
            unit.dock if unit.dock and unit.body is Body.PASSENGER else unit.id for unit in units
        )
        return [self.battle[key] for key in dict.fromkeys(keys)]

    def pictured(self) -> list[Unit]:
        """The two units to picture, the squad's first. With no subject, the nearest foe will do."""
        key = "pictured", self.view.actor, self.view.subject
        return self.cache(key, self._pictured)

    def _pictured(self) -> list[Unit]:
        bodies = _bodies(self.battle)
        units = self._featured() or bodies[:1]
        if len(units) == 1:
            foes = [unit for unit in bodies if unit.side is not units[0].side]
            units += nsmallest(1, foes, key=lambda foe: foe.zone.distance(units[0].zone))
        return sorted(units, key=lambda unit: unit.side, reverse=True)

    def _damage_to(self, unit: Unit) -> float:
        return self.view.expected_damage if unit.id == self.view.subject else 0

    def _aimed_at(self, unit: Unit) -> tuple[Area, ...]:
        """The unit's Areas that a dial of the order names, as a called shot does."""
        order = self.view.order[1] if self.view.order else None
        values = [value for _, value in order.dials] if order and order.target == unit.id else []
        return tuple(area for area in MAIMABLE if area.title() in values)

    def _slot(self, unit: Unit, height: int, boss_rows: int) -> list[Text]:
        """A unit's card over its picture, in exactly this many rows."""
        battle, width, damage = self.battle, self.width, self._damage_to(unit)
        aimed, zone = self._aimed_at(unit), self.view.moved.get(unit.id, unit.zone)

        def the_numbers() -> list[Text]:
            remark = text("its Turn" if unit is battle.state.actor else "", "heading")
            lines = [
                cards.heading(unit, remark, width, cards.log_name(battle, unit)),
                *cards.numbers(battle, unit, width, damage),
            ]
            if height > LEAST_SLOT + 1:
                lines.append(cards.place_and_offense(battle, unit, zone, width))
            return [clickable(line, unit=unit.id) for line in lines]

        def the_rest(rows: int) -> list[Text]:
            notes = cards.notes(battle, unit, width, boss_rows, pictured=True)[: rows - 2]
            picture = area_picture(self.content, battle, unit, width, rows - len(notes), aimed)
            return padded([clickable(line, unit=unit.id) for line in (*picture, *notes)], rows)

        top = self.cache(("numbers", unit.id, width, height, damage, zone), the_numbers)
        key = "picture", unit.id, width, height, aimed
        return top + self.cache(key, partial(the_rest, height - len(top)))

    def _boss(self, height: int) -> tuple[str, list[Text]]:
        """The first Boss's id and its lines, which show wherever the cursor is."""
        battle, width = self.battle, self.width
        for unit in battle.present if height > 2 else ():
            if lines := boss_panel(battle, unit, width, height - 1):
                return unit.id, [ruled(unit.name, width), *lines]
        return "", []

    def _compact(self, height: int) -> list[Text]:
        """The cards of the actor and the subject, and then as much of the other units as fits."""
        battle, width, featured = self.battle, self.width, self._featured()

        def whole(unit: Unit) -> list[Text]:
            draw = partial(cards.card, battle, unit, width, self._damage_to(unit))
            return self.cache(("card", unit.id, width, self._damage_to(unit)), draw)

        drawn = list(map(whole, featured))
        if len(drawn) == 2 and sum(map(len, drawn)) > height:
            # The second is the one being studied, so the first gives way.
            room = height - len(drawn[1])
            drawn[0] = drawn[0][:room] if room >= 3 else [cards.one_line(featured[0], width)]
        rule = [ruled("", width)] if len(drawn) == 2 and sum(map(len, drawn)) < height else []
        lines = [*chain(*drawn[:1], rule, *drawn[1:])][:height]
        key = "others", *(unit.id for unit in featured), width, height - len(lines)
        return lines + self.cache(key, partial(self._others, featured, height - len(lines)))

    def _others(self, featured: list[Unit], height: int) -> list[Text]:
        others = [unit for unit in _bodies(self.battle) if unit not in featured]
        if len(others) > height:
            return _tags(others, self.width, height)
        rule = [ruled("", self.width)] if featured and 0 < len(others) < height else []
        return rule + [cards.list_line(self.battle, unit, self.width) for unit in others]


def _bodies(battle: Battle) -> list[Unit]:
    """The units on the map, the squad first."""
    units = (unit for unit in battle.present if unit.body is not Body.PASSENGER)
    return sorted(units, key=lambda unit: unit.side, reverse=True)


def _roster(battle: Battle, width: int, height: int) -> list[Text]:
    """Every unit's Threshold: a column for each side, or only tags if that is too long."""
    bodies, half = _bodies(battle), width // 2 - 1
    sides = [[unit for unit in bodies if unit.side is side] for side in (Side.SQUAD, Side.ENEMY)]
    heading = [ruled("Units", width)] if height > 2 else []
    if half < LEAST_NAME_COLUMN or max(map(len, sides)) > height - len(heading):
        rows = height - len(heading)
        if rows < 2:
            return heading + _tags(bodies, width, rows)
        squad = _tags(sides[0], width, rows // 2)
        return heading + squad + _tags(sides[1], width, rows - len(squad))
    lists = ([cards.list_line(battle, unit, half) for unit in units] for units in sides)
    gap = " " * (width - 2 * half)
    return heading + [
        joined((fit(a, half), b), gap) for a, b in zip_longest(*lists, fillvalue=Text())
    ]


def _tags(units: list[Unit], width: int, height: int) -> list[Text]:
    """The units' tags, several to a row, and a count of those that do not fit."""
    tags = list(map(cards.tag, units[: width * height // 4]))
    most = (width + 1) // (1 + min(map(len, tags), default=0)) * height
    for shown in range(min(len(tags), most), 0, -1):
        more = [text(f"+{len(units) - shown}", "faint")] if shown < len(units) else []
        if len(rows := list(packed([*tags[:shown], *more], width, hang=""))) <= height:
            return rows
    return []
