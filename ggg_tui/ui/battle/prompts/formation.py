"""The prompt for deployment. Units start where the game suggests, so Enter alone will do."""

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.deployment import Formation
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Placement
from ggg_tui.ui.battle.board import legend
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost, Submenu, direction_commands
from ggg_tui.ui.battle.prompts.options import option_forms
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text


class FormationPrompt(Prompt):
    def __init__(self, host: PromptHost, battle: Battle, formation: Formation) -> None:
        self.allowed = formation.allowed
        self.options = formation.options
        self.zones = dict(formation.default.zones)
        super().__init__(host, battle, "", Menu("Deploy", []))
        self._select(0)

    @property
    def _selected(self) -> str:
        return list(self.zones)[self._index]

    def _select(self, index: int) -> None:
        self.menu.cursor = self._index = index % len(self.zones)
        self._move_selected(self.zones[self._selected])

    def _move_selected(self, zone: Zone) -> None:
        if zone in self.allowed[self._selected]:
            self.zones[self._selected] = zone
        self.menu.items = [
            Item(self.battle[unit].name, partial(self._select, index), str(at))
            for index, (unit, at) in enumerate(self.zones.items())
        ]
        trades = [option for option in self.options if option.unit.id == self._selected]
        if trades:
            forms = partial(self.open_menu, trades[0].name, option_forms(self, trades))
            note = text(f"for {self._selected} ▸", "faint")
            self.menu.items.append(Submenu(trades[0].name, forms, note))

    def _confirm(self) -> None:
        self.host.answer(Placement(tuple(self.zones.items())))

    def pick(self, place: int) -> None:
        super().pick(place)
        self.menu.cursor = self._index

    def clicked(self, zone: Zone) -> None:
        there = [index for index, at in enumerate(self.zones.values()) if at == zone]
        if there:
            self._select(there[0])
        elif zone in self.allowed[self._selected]:
            self._move_selected(zone)
        elif any(unit.zone == zone for unit in self.battle.present):
            super().clicked(zone)
        else:
            self.host.error = "A unit starts in one of the marked Zones."

    def commands(self) -> Commands:
        commands = {"confirm": Command(self._confirm, "begin")}
        commands |= direction_commands(self.zones[self._selected], self._move_selected, "place")
        commands["next"] = Command(partial(self._select, self._index + 1), "next unit")
        commands["previous"] = Command(partial(self._select, self._index - 1))
        return commands

    def board_view(self) -> BoardView:
        cursor = self.zones[self._selected]
        view = BoardView(self.battle, self._selected, moved=self.zones, cursor=cursor)
        view.mark(self.allowed[self._selected], Mark.STEP)
        return view

    def detail(self, width: int) -> Iterator[Line]:
        yield ruled("Deployment", width)
        yield "Press Enter to begin as you stand, or first move each unit among the marked Zones."
        yield ""
        yield from legend(width)
