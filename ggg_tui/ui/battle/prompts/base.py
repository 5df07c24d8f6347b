"""The base of the prompts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import partial
from typing import Protocol

from ggg_tui.data.content import Content
from ggg_tui.records.record import NOTHING_AHEAD, Ahead, SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.state import Unit
from ggg_tui.ui.battle import sheets
from ggg_tui.ui.battle.board_view import BoardView, Mark
from ggg_tui.ui.battle.salvage_text import Carried
from ggg_tui.ui.kit.chooser import menu_commands
from ggg_tui.ui.kit.keymap import DIRECTIONS
from ggg_tui.ui.kit.menu import Item, Menu
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, ruled, text

MAP_COMMANDS = "next", "west", "east", "north", "south"


class PromptHost(Protocol):
    """What a prompt may ask of the screen."""

    error: str

    @property
    def content(self) -> Content: ...

    @property
    def wide(self) -> bool: ...

    def open(self, prompt: Prompt) -> None: ...

    def answer(self, answer: SeatAnswer, ahead: Ahead = NOTHING_AHEAD) -> None: ...

    def show_sheet(self, unit_id: str) -> None: ...

    def carried(self, unit: Unit) -> Carried: ...


class Submenu(Item):
    """A line whose `act` opens a prompt and returns it, so that a hint can follow it there."""

    act: Callable[[], Prompt]


class Prompt:
    """One question on the battle screen: a menu, and what the map and the details show for it."""

    steers_on_map = False  # It has MAP_COMMANDS, and they only assign to its own fields.
    is_ahead = False  # It is made ahead of its key, so it may leave slow work for `prepare`.

    def __init__(self, host: PromptHost, battle: Battle, unit: str, menu: Menu) -> None:
        self.host = host
        self.battle = battle
        self.unit = unit
        self.menu = menu

    def open_menu(self, title: str, items: list[Item]) -> Prompt:
        """Open a menu over this one, on its first line that is of any use, and return it."""
        allowed = [place for place, item in enumerate(items) if not item.refusal]
        first = min(allowed, key=lambda place: self.is_pointless(items[place]), default=0)
        self.host.open(
            inner := Prompt(self.host, self.battle, self.unit, Menu(title, items, first))
        )
        return inner

    def is_pointless(self, item: Item) -> bool:
        """Whether a line of a submenu would achieve nothing just now."""
        return False

    def board_view(self) -> BoardView:
        return self.with_zone_marks(BoardView(self.battle, self.unit))

    @property
    def _zone_lines(self) -> dict[Zone, int]:
        """The index of each menu line that stands for a Zone, by that Zone."""
        items = enumerate(self.menu.items)
        return {item.zone: place for place, item in items if item.zone and not item.refusal}

    def with_zone_marks(self, view: BoardView) -> BoardView:
        view.mark(self._zone_lines, Mark.STEP)
        if (item := self.menu.current) and item.zone:
            view.cursor = item.zone
        return view

    def _move_towards(self, start: Zone, towards: Zone) -> None:
        """Move the cursor to the line for the nearest Zone in a direction."""
        dx, dy = towards.x - start.x, towards.y - start.y
        ahead = [z for z in self._zone_lines if (z.x - start.x) * dx + (z.y - start.y) * dy > 0]
        if ahead:
            nearest = min(ahead, key=lambda z: (z.x - towards.x) ** 2 + (z.y - towards.y) ** 2)
            self.menu.cursor = self._zone_lines[nearest]

    def detail(self, width: int) -> Iterable[Line]:
        item = self.menu.current
        if item is None:
            return ()
        if item.detail:
            return item.detail(width)
        if not item.entry:
            return ()
        refusal = [text(f"Not now: {item.refusal}.", "notice")] if item.refusal else []
        return [ruled(item.entry, width), *refusal, *sheets.rule(self.host.content, item.entry)]

    def in_full(self, width: int) -> Iterable[Line]:
        """The page behind the details key."""
        return self.detail(width)

    def commands(self) -> Commands:
        commands = {"confirm": Command(self.menu.choose, "choose"), **menu_commands(self.menu)}
        item = self.menu.current
        if item and item.zone and len(self._zone_lines) == len(self.menu.items):
            move = partial(self._move_towards, item.zone)
            commands |= direction_commands(item.zone, move, "place")
        return commands

    def likely_next(self, last: str) -> Iterator[Prompt]:
        """Copies of the prompt as the likeliest keys would leave it, to draw ahead of time.

        A repeat of the `last` command comes first, since its key may be held down.
        """
        names = MAP_COMMANDS if self.steers_on_map else ("south", "north")
        for name in sorted(names, key=lambda name: name != last):
            other = copy(self)
            other.menu, other.is_ahead = copy(self.menu), True
            commands = other.commands() if self.steers_on_map else menu_commands(other.menu)
            if name in commands:
                commands[name].run()
                yield other

    def prepare(self) -> Iterator[None]:
        """Do the work that `is_ahead` has put off. It yields between steps, to let a key in."""
        return iter(())

    def suggest(self, answer: SeatAnswer) -> str:
        """Point at an answer without giving it. Returns it in words."""
        for place, item in enumerate(self.menu.items):
            if answer in item.answers:
                self.menu.cursor = place
                if isinstance(item, Submenu):
                    return item.act().suggest(answer)
                return item.hint or text(item.label).plain
        return "as it stands"

    def pick(self, place: int) -> None:
        self.menu.pick(place)

    def clicked(self, zone: Zone) -> None:
        if zone in self._zone_lines:
            self.pick(self._zone_lines[zone])
        elif unit := next((unit for unit in self.battle.present if unit.zone == zone), None):
            self.host.show_sheet(unit.id)


def direction_commands(start: Zone, go: Callable[[Zone], None], hint: str) -> Commands:
    """The eight directions, as commands that give `go` the next Zone."""
    return {
        name: Command(partial(go, Zone(start.x + dx, start.y + dy)), hint if name == "east" else "")
        for name, (dx, dy) in DIRECTIONS.items()
    }
