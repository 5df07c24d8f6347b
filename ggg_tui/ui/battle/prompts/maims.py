"""The prompt for all the Maims that one attack leaves to a seat."""

from collections.abc import Iterator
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
from ggg_tui.ui.battle.prompts.maim import MaimMenu
from ggg_tui.ui.battle.prompts.pick import PickPrompt
from ggg_tui.ui.kit.chooser import menu_commands
from ggg_tui.ui.kit.menu import Menu, cycled
from ggg_tui.ui.kit.screen import Command, Commands
from ggg_tui.ui.kit.text import Line, clickable, packed, text


class MaimsPrompt(Prompt):
    """Shows one Maim at a time on its unit's picture. Left and right go to the others."""

    def __init__(self, host: PromptHost, battle: Battle, pick: Pick) -> None:
        super().__init__(host, battle, pick.unit, Menu("", []))
        self._request = pick
        self._victims = (pick.subject, *pick.later)
        self._areas: list[Area] = []
        for place in range(len(self._victims)):
            self._areas.append(Area(str(Veteran().pick(self._pick(place), battle).answer)))
        self._show(0)

    def _pick(self, place: int) -> Pick:
        """One Maim as a request of its own, for the Areas that are whole and not chosen earlier."""
        victim = self.battle[self._victims[place]]
        earlier = zip(self._victims, self._areas[:place], strict=False)
        gone = {*victim.maimed, *(area for unit, area in earlier if unit == victim.id)}
        whole = tuple(area for area in MAIMABLE if area not in gone)
        return evolve(self._request, subject=victim.id, choices=whole, refused={}, later=())

    def _show(self, place: int) -> None:
        count = len(self._victims)
        self._place = place = place % count
        self._single = PickPrompt(self.host, self.battle, self._pick(place))
        self.menu = menu = self._single.menu
        assert isinstance(menu, MaimMenu)
        menu.title = f"Maim ◂ {place + 1} of {count} ▸ {self._single.subject.name}"
        menu.cursor = MAIMABLE.index(self._areas[place])
        chosen = zip(self._victims[:place], self._areas, strict=False)
        menu.taken = [area for unit, area in chosen if unit == self._victims[place]]

    def _choose(self, area: Area) -> None:
        """Give the shown Maim to this Area. A later Maim that had it takes the one set free."""
        areas, place = self._areas, self._place
        old, areas[place] = areas[place], area
        for later in range(place + 1, len(areas)):
            if areas[later] not in self._pick(later).choices:
                areas[later] = old
        self.menu.cursor = MAIMABLE.index(area)

    def _move(self, by: int) -> None:
        self._choose(Area(cycled(self._areas[self._place], self._single.request.choices, by)))

    def pick(self, place: int) -> None:
        if place < len(MAIMABLE) and MAIMABLE[place] in self._single.request.choices:
            self._choose(MAIMABLE[place])

    def _confirm(self) -> None:
        (_, first), *rest = zip(self._victims, self._areas, strict=True)
        self.host.answer(str(first), Ahead(maims=tuple(rest)))

    def commands(self) -> Commands:
        return {
            "confirm": Command(self._confirm, "confirm all"),
            "east": Command(partial(self._show, self._place + 1), "choose"),
            "west": Command(partial(self._show, self._place - 1)),
            **menu_commands(self.menu, self._move),
        }

    def suggest(self, answer: SeatAnswer) -> str:
        self._show(0)
        self._choose(Area(str(answer)))
        return self._areas[0].title()

    def detail(self, width: int) -> Iterator[Line]:
        yield from packed(map(self._summary, range(len(self._victims))), width, "  ", hang="")
        yield from self._single.detail(width)
        if self._place:
            yield text("This counts only if the choice falls to you.", "faint")

    def _summary(self, place: int) -> Text:
        victim, here = self.battle[self._victims[place]], place == self._place
        parts = (
            ("▸" if here else " ", "key"),
            (victim.id, victim.side),
            f" {self._areas[place].title()}",
        )
        return clickable(Text.assemble(*parts), command="" if here else "east")

    def board_view(self) -> BoardView:
        return self._single.board_view()
