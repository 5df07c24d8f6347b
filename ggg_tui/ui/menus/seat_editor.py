"""One seat of the lobby: its name, who plays it, and its units."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import units
from ggg_tui.gm import PLAYERS
from ggg_tui.play.lobby import MAX_SEAT_NAME, Entrant, Lobby, Mode, cost, points
from ggg_tui.rules.setup import side_name
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.battle.seats import played_by
from ggg_tui.ui.battle.sheets import outline
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.question import TextQuestion
from ggg_tui.ui.kit.text import text


class SeatEditor(Chooser):
    heading = "Hot-seat: one seat"
    verb = "change"
    turning = "turn"

    def __init__(self, lobby: Lobby, entrant: Entrant) -> None:
        super().__init__()
        self.lobby = lobby
        self.entrant = entrant
        # A namesake of another unit is listed with its file's name.
        self._names = {sheet: name for name, sheet in reversed(units(lobby.content).items())}
        self._sheets = [] if entrant is lobby.gm else lobby.draftable()
        self._sheets += [
            sheet for sheet in dict.fromkeys(entrant.units) if sheet not in self._sheets
        ]

    def items(self) -> Iterator[Item]:
        lobby, entrant = self.lobby, self.entrant
        self.menu.title = entrant.name
        if lobby.mode is Mode.VERSUS:
            self.menu.title += (
                f": {points(self.content, lobby.fielded(entrant.side)):g} of {lobby.budget} spent"
            )
        yield Item("Name", self._ask_name, entrant.name)
        yield dial("Played by", played_by(entrant.ai), self._turn_player, None)
        if lobby.mode is Mode.VERSUS:
            yield dial(
                "Side", text(side_name(entrant.side, True), entrant.side), self._switch_side, None
            )
        yield Item("Remove this seat", self._remove, refusal=lobby.why_not_remove(entrant))
        for sheet in self._sheets:
            taken = entrant.units.count(sheet)
            tick = (f"{taken}× ", entrant.side) if taken else ("□  ", "faint")
            draft, detail = partial(self._draft, sheet), partial(outline, self.content, sheet)
            yield Item(
                Text.assemble(tick, self._names.get(sheet, sheet.name)),
                draft,
                text(self._note(sheet), "faint"),
                detail=detail,
                turn=partial(self._count, sheet),
            )

    def _note(self, sheet: Sheet) -> str:
        if giver := self.lobby.giver(self.entrant, sheet):
            return f"from {giver.name}"
        return f"costs {cost(self.content, sheet):g}" if self.lobby.mode is Mode.VERSUS else ""

    def _ask_name(self) -> None:
        words = f"Up to {MAX_SEAT_NAME} characters."
        self.app.push_screen(
            TextQuestion("Name", words, self._rename, self.entrant.name, MAX_SEAT_NAME)
        )

    def _rename(self, name: str) -> None:
        if reason := self.lobby.why_not_name(self.entrant, name):
            raise InputError(reason.capitalize())
        self.entrant.name = name

    def _turn_player(self, by: int) -> None:
        self.entrant.ai = cycled(self.entrant.ai, PLAYERS, by)

    def _switch_side(self, by: int) -> None:
        self.entrant.side = self.entrant.side.other

    def _remove(self) -> None:
        self.lobby.players.remove(self.entrant)
        self.game.back()

    def _draft(self, sheet: Sheet) -> None:
        (self._drop if sheet in self.entrant.units else self._add)(sheet)

    def _count(self, sheet: Sheet, by: int) -> None:
        (self._add if by > 0 else self._drop)(sheet)

    def _add(self, sheet: Sheet) -> None:
        if reason := self.lobby.why_not_draft(self.entrant, sheet):
            raise InputError(f"{sheet.name}: {reason}. Drop another unit first.")
        self.lobby.draft(self.entrant, sheet)

    def _drop(self, sheet: Sheet) -> None:
        if sheet in self.entrant.units:
            self.entrant.units.remove(sheet)
