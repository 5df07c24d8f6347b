"""One question on the battle screen: a menu, and what the map and the details show for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Protocol

from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.scene import Scene
from ggg_tui.ui.keymap import DIRECTIONS
from ggg_tui.ui.menu import Item, Menu
from ggg_tui.ui.screens.base import Command, Commands
from ggg_tui.ui.screens.chooser import menu_commands
from ggg_tui.ui.text import Line, ruled, text


class Desk(Protocol):
    """What a prompt may ask of the screen."""

    complaint: str

    @property
    def wide(self) -> bool: ...

    def open(self, prompt: Prompt) -> None: ...

    def answer(self, answer: SeatAnswer) -> None: ...

    def show_sheet(self, unit_id: str) -> None: ...


class Prompt:
    def __init__(self, desk: Desk, battle: Battle, unit: str, menu: Menu) -> None:
        self.desk = desk
        self.battle = battle
        self.unit = unit
        self.menu = menu

    def scene(self) -> Scene:
        return Scene(self.battle, self.unit)

    def detail(self, width: int) -> Iterable[Line]:
        item = self.menu.current
        if item is None:
            return ()
        if item.detail:
            return item.detail(width)
        refusal = [text(f"Not now: {item.refusal}.", "notice")] if item.refusal else []
        return [ruled(item.entry, width), *refusal, *sheets.rule(item.entry)] if item.entry else ()

    def in_full(self, width: int) -> Iterable[Line]:
        """The page behind the details key."""
        return self.detail(width)

    def commands(self) -> Commands:
        confirm = Command(lambda: self.choose(self.menu.current), "choose")
        return {"confirm": confirm, **menu_commands(self.menu)}

    def pick(self, place: int) -> None:
        self.choose(self.menu.point(place))

    def choose(self, item: Item | None) -> None:
        if item and item.refusal:
            self.desk.complaint = f"{text(item.label).plain.strip()}: {item.refusal}"
        elif item:
            item.act()

    def clicked(self, zone: Zone) -> None:
        if unit := next((unit for unit in self.battle.present if unit.zone == zone), None):
            self.desk.show_sheet(unit.id)


def steering(start: Zone, go: Callable[[Zone], None], hint: str) -> Commands:
    """The eight directions, as commands that give `go` the next Zone."""

    def command(dx: int, dy: int) -> Command:
        return Command(lambda: go(Zone(start.x + dx, start.y + dy)), hint * (dx > 0 == dy))

    return {name: command(*offset) for name, offset in DIRECTIONS.items()}
