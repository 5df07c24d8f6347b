"""The prompt that moves a cursor over the map, to examine Zones and units."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.sheet import MAIMABLE
from ggg_tui.rules.state import Unit
from ggg_tui.ui.art.areas import area_picture
from ggg_tui.ui.battle import cards, sheets
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost, direction_commands
from ggg_tui.ui.battle.salvage_text import carried_lines
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled


class _ZoneMenu(Menu):
    """The units in a Zone. On a narrow screen their pictures go here, and not beside the map."""

    def __init__(self, examine: Prompt, title: str, units: list[Unit], cursor: int) -> None:
        self.host, self.battle, self.units = examine.host, examine.battle, units
        items = [
            Item(cards.name(u, cards.log_name(self.battle, u)), partial(self.host.show_sheet, u.id))
            for u in units
        ]
        super().__init__(title, items, cursor)

    def lines(self, width: int, height: int, owner: Line = "") -> Iterator[Text]:
        yield from (listed := list(super().lines(width, height, owner)))
        room = height - len(listed)
        if self.units and not self.host.wide and room >= len(MAIMABLE):
            unit = self.units[self.cursor]
            yield from area_picture(self.host.content, self.battle, unit, width, room)


class Examine(Prompt):
    steers_on_map = True

    def __init__(self, host: PromptHost, battle: Battle, unit: str, start: Zone) -> None:
        super().__init__(host, battle, unit, Menu("", []))
        self.zone = start
        self._look(start)

    def _look(self, zone: Zone, at: str = "") -> None:
        if zone in self.battle.field:
            self.zone = zone
            self._here = [unit for unit in self.battle.present if unit.zone == zone]
            index = next((n for n, unit in enumerate(self._here) if unit.id == at), 0)
            away = self.battle[self.unit].zone.distance(zone) if self.unit else 0
            title = f"Zone {zone}, Range {away} from {self.unit}" if away else f"Zone {zone}"
            self.menu = _ZoneMenu(self, title, self._here, index)

    @property
    def _subject(self) -> str:
        return self._here[self.menu.cursor].id if self._here else ""

    def _cycle(self, by: int) -> None:
        units = [unit.id for unit in self.battle.present]
        index = units.index(self._subject) + by if self._subject else 0
        unit = self.battle[units[index % len(units)]]
        self._look(unit.zone, unit.id)

    def clicked(self, zone: Zone) -> None:
        if zone == self.zone:
            self.menu.choose()
        self._look(zone)

    def commands(self) -> Commands:
        sheet = Command(self.menu.choose, "sheet" if self._here else "")
        commands = {"confirm": sheet, **direction_commands(self.zone, self._look, "look")}
        commands["next"] = Command(partial(self._cycle, 1), "next unit")
        commands["previous"] = Command(partial(self._cycle, -1))
        return commands

    def board_view(self) -> BoardView:
        return BoardView(self.battle, self.unit, self._subject, cursor=self.zone, tried=self.zone)

    def detail(self, width: int) -> Iterator[Line]:
        for name in self.battle.zone_rules(self.zone):
            yield ruled(f"{name} Terrain" if name in tuple(Terrain) else name, width)
            yield from sheets.rule(self.host.content, name)
        if self._subject:
            unit = self.battle[self._subject]
            yield ruled(unit.name, width)
            listed = sheets.listed_gear(self.host.content, unit.sheet)
            yield ", ".join(gear.label for gear in listed)
            yield from carried_lines(self.host.carried(unit), unit)
