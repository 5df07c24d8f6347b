"""The prompt for all the Maims that one attack leaves to a seat: a line for each."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve
from rich.text import Text

from ggg_tui.gm.veteran import Veteran
from ggg_tui.records.record import Ahead, SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.sheet import MAIMABLE, Area
from ggg_tui.ui.battle.board_view import BoardView
from ggg_tui.ui.battle.prompts.base import Prompt, PromptHost
from ggg_tui.ui.battle.prompts.pick import PickPrompt
from ggg_tui.ui.kit.menu import Item, Menu, cycled
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, text

_FOOTER = "A later line counts only if that choice falls to you."


class MaimsPrompt(Prompt):
    def __init__(self, host: PromptHost, battle: Battle, pick: Pick) -> None:
        super().__init__(host, battle, pick.unit, Menu("Maim which Areas?", [], footer=_FOOTER))
        self._request = pick
        self._victims = (pick.subject, *pick.later)
        self._areas: list[Area] = []
        for place in range(len(self._victims)):
            self._areas.append(Area(str(Veteran().pick(self._pick(place), battle).answer)))
        self._refresh()

    def _pick(self, place: int) -> Pick:
        """One line as a request of its own, for the Areas that are whole and on no earlier line."""
        victim = self.battle[self._victims[place]]
        earlier = zip(self._victims, self._areas[:place], strict=False)
        gone = {*victim.maimed, *(area for unit, area in earlier if unit == victim.id)}
        whole = tuple(area for area in MAIMABLE if area not in gone)
        return evolve(self._request, subject=victim.id, choices=whole, refused={}, later=())

    def _turn(self, place: int, by: int) -> None:
        areas, self.menu.cursor = self._areas, place
        old, areas[place] = areas[place], Area(cycled(areas[place], self._pick(place).choices, by))
        for later in range(place + 1, len(areas)):
            if areas[later] not in self._pick(later).choices:
                areas[later] = old
        self._refresh()

    def _refresh(self) -> None:
        places = range(len(self._victims))
        self.menu.items = [self._item(place) for place in places]
        self._singles = [PickPrompt(self.host, self.battle, self._pick(place)) for place in places]
        for single, area in zip(self._singles, self._areas, strict=True):
            single.suggest(area)
        confirm = Item(text("Confirm", "strong"), self._confirm, final=True)
        self.menu.items.append(confirm)

    def _item(self, place: int) -> Item:
        victim, area = self.battle[self._victims[place]], self._areas[place]
        label = Text.assemble((victim.id, victim.side), " ", victim.name)
        note = Text.assemble(("◂ ", "faint"), (area.title(), "strong"), (" ▸", "faint"))
        return Item(label, partial(self._turn, place, 1), note)

    def _confirm(self) -> None:
        (_, first), *rest = zip(self._victims, self._areas, strict=True)
        self.host.answer(str(first), Ahead(maims=tuple(rest)))

    @property
    def _place(self) -> int:
        return min(self.menu.cursor, len(self._victims) - 1)

    def commands(self) -> Commands:
        turn = partial(self._turn, self._place)
        return super().commands() | {
            "confirm": Command(self._confirm, "confirm all"),
            "east": Command(partial(turn, 1), "choose"),
            "west": Command(partial(turn, -1)),
        }

    def suggest(self, answer: SeatAnswer) -> str:
        choices = self._request.choices
        self._turn(0, choices.index(str(answer)) - choices.index(self._areas[0]))
        return self._areas[0].title()

    def detail(self, width: int) -> Iterable[Line]:
        return self._singles[self._place].detail(width)

    def board_view(self) -> BoardView:
        return self._singles[self._place].board_view()
