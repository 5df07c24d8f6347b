"""One seat of the lobby: its name, who plays it, and its units."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import units
from ggg_tui.gm import PLAYERS
from ggg_tui.play.lobby import MAX_SEAT_NAME, Lobby, LobbySeat, Mode, cost, points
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

    def __init__(self, lobby: Lobby, seat: LobbySeat) -> None:
        super().__init__()
        self.lobby = lobby
        self.seat = seat
        # A namesake of another unit is listed with its file's name.
        self._names = {sheet: name for name, sheet in reversed(units(lobby.content).items())}
        self._sheets = [] if seat is lobby.gm else lobby.draftable()
        self._sheets += [sheet for sheet in dict.fromkeys(seat.units) if sheet not in self._sheets]

    def items(self) -> Iterator[Item]:
        lobby, seat = self.lobby, self.seat
        self.menu.title = seat.name
        if lobby.mode is Mode.VERSUS:
            self.menu.title += (
                f": {points(self.content, lobby.fielded(seat.side)):g} of {lobby.budget} spent"
            )
        yield Item("Name", self._ask_name, seat.name)
        yield dial("Played by", played_by(seat.ai), self._turn_player, None)
        if lobby.mode is Mode.VERSUS:
            yield dial("Side", text(side_name(seat.side, True), seat.side), self._switch_side, None)
        yield Item("Remove this seat", self._remove, refusal=lobby.why_not_remove(seat))
        for sheet in self._sheets:
            taken = seat.units.count(sheet)
            tick = (f"{taken}× ", seat.side) if taken else ("□  ", "faint")
            draft, detail = partial(self._draft, sheet), partial(outline, self.content, sheet)
            yield Item(
                Text.assemble(tick, self._names.get(sheet, sheet.name)),
                draft,
                text(self._note(sheet), "faint"),
                detail=detail,
                turn=partial(self._count, sheet),
            )

    def _note(self, sheet: Sheet) -> str:
        if giver := self.lobby.giver(self.seat, sheet):
            return f"from {giver.name}"
        return f"costs {cost(self.content, sheet):g}" if self.lobby.mode is Mode.VERSUS else ""

    def _ask_name(self) -> None:
        words = f"Up to {MAX_SEAT_NAME} characters."
        self.app.push_screen(
            TextQuestion("Name", words, self._rename, self.seat.name, MAX_SEAT_NAME)
        )

    def _rename(self, name: str) -> None:
        if reason := self.lobby.why_not_name(self.seat, name):
            raise InputError(reason.capitalize())
        self.seat.name = name

    def _turn_player(self, by: int) -> None:
        self.seat.ai = cycled(self.seat.ai, PLAYERS, by)

    def _switch_side(self, by: int) -> None:
        self.seat.side = self.seat.side.other

    def _remove(self) -> None:
        self.lobby.players.remove(self.seat)
        self.game.back()

    def _draft(self, sheet: Sheet) -> None:
        (self._drop if sheet in self.seat.units else self._add)(sheet)

    def _count(self, sheet: Sheet, by: int) -> None:
        (self._add if by > 0 else self._drop)(sheet)

    def _add(self, sheet: Sheet) -> None:
        if reason := self.lobby.why_not_draft(self.seat, sheet):
            raise InputError(f"{sheet.name}: {reason}. Drop another unit first.")
        self.lobby.draft(self.seat, sheet)

    def _drop(self, sheet: Sheet) -> None:
        if sheet in self.seat.units:
            self.seat.units.remove(sheet)
