"""Deployment. The units start where the game suggests, so Enter alone will do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import Placement
from ggg_tui.rules.requests import Formation
from ggg_tui.ui.battle.board import legend
from ggg_tui.ui.battle.scene import Mark, Scene
from ggg_tui.ui.menu import Item, Menu
from ggg_tui.ui.prompts.base import Desk, Prompt, steering
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.text import Line, ruled


class FormationPrompt(Prompt):
    def __init__(self, desk: Desk, battle: Battle, formation: Formation) -> None:
        self.allowed = formation.allowed
        self.zones = dict(formation.default.zones)
        super().__init__(desk, battle, "", Menu("Deploy", []))
        self._place(self.zones[self._chosen])

    @property
    def _chosen(self) -> str:
        return list(self.zones)[self.menu.cursor]

    def _place(self, zone: Zone) -> None:
        if zone in self.allowed[self._chosen]:
            self.zones[self._chosen] = zone
        self.menu.items = [
            Item(self.battle[unit].name, lambda: None, str(at)) for unit, at in self.zones.items()
        ]

    def _confirm(self) -> None:
        self.desk.answer(Placement(tuple(self.zones.items())))

    def clicked(self, zone: Zone) -> None:
        there = [place for place, at in enumerate(self.zones.values()) if at == zone]
        if there:
            self.menu.cursor = there[0]
        elif zone in self.allowed[self._chosen]:
            self._place(zone)
        else:
            super().clicked(zone)

    def commands(self) -> Commands:
        commands = {"confirm": Command(self._confirm, "begin")}
        commands |= steering(self.zones[self._chosen], self._place, "place")
        commands["next"] = Command(partial(self.menu.move, 1), "next unit")
        commands["previous"] = Command(partial(self.menu.move, -1))
        return commands

    def scene(self) -> Scene:
        scene = Scene(self.battle, self._chosen, shifted=self.zones)
        scene.cursor = self.zones[self._chosen]
        scene.mark(self.allowed[self._chosen], Mark.STEP)
        return scene

    def detail(self, width: int) -> Iterator[Line]:
        yield ruled("Deployment", width)
        yield "Press Enter to begin as you stand, or first move each unit among the marked Zones."
        yield from ("", legend())
