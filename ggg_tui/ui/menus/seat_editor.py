"""One seat of the lobby: its name, who plays it, and its units."""

from collections.abc import Iterator

from ggg_tui.common.errors import InputError
from ggg_tui.data.library import units
from ggg_tui.gm import PLAYERS
from ggg_tui.play.lobby import MAX_SEAT_NAME, Lobby, LobbySeat, Mode, cost, points
from ggg_tui.rules.setup import side_name
from ggg_tui.rules.sheet import Sheet
from ggg_tui.ui.battle.seats import dice_item, played_by
from ggg_tui.ui.kit.chooser import Chooser
from ggg_tui.ui.kit.menu import Item, cycled, dial
from ggg_tui.ui.kit.question import TextQuestion
from ggg_tui.ui.kit.text import text
from ggg_tui.ui.menus.squad import listed_names, unit_item


class SeatEditor(Chooser):
    heading = "Hot-seat: one seat"
    verb = "change"
    turning = "turn"

    def __init__(self, lobby: Lobby, seat: LobbySeat) -> None:
        super().__init__()
        self.lobby = lobby
        self.seat = seat
        self._names = listed_names(units(lobby.content))
        self._sheets = [] if seat is lobby.gm else lobby.draftable()
        self._sheets += [sheet for sheet in dict.fromkeys(seat.units) if sheet not in self._sheets]

    def items(self) -> Iterator[Item]:
        lobby, seat = self.lobby, self.seat
        self.menu.title = seat.name
        if lobby.mode is Mode.VERSUS:
            spent = points(self.content, lobby.fielded(seat.side))
            self.menu.title += f": {spent:g} of {lobby.budget} spent"
        words = f"Up to {MAX_SEAT_NAME} characters."
        ask = self.opens(TextQuestion, "Name", words, self._rename, seat.name, MAX_SEAT_NAME)
        yield Item("Name", ask, seat.name)
        yield dial("Played by", played_by(seat.ai), self._turn_player, None)
        if lobby.mode is Mode.VERSUS:
            yield dial("Side", text(side_name(seat.side, True), seat.side), self._switch_side, None)
        yield Item("Remove this seat", self._remove, refusal=lobby.why_not_remove(seat))
        yield dice_item("Dice", lobby.rolls_own_dice(seat), self._switch_dice)
        for sheet in self._sheets:
            name, note = self._names.get(sheet, sheet.name), self._note(sheet)
            yield unit_item(self.content, sheet, name, note, seat.side, seat.units, self._add)

    def _note(self, sheet: Sheet) -> str:
        if giver := self.lobby.giver(self.seat, sheet):
            return f"from {giver.name}"
        return f"costs {cost(self.content, sheet):g}" if self.lobby.mode is Mode.VERSUS else ""

    def _rename(self, name: str) -> None:
        if reason := self.lobby.why_not_name(self.seat, name):
            raise InputError(reason.capitalize())
        self.seat.name = name

    def _turn_player(self, by: int) -> None:
        self.seat.ai = cycled(self.seat.ai, PLAYERS, by)

    def _switch_dice(self, table: bool) -> None:
        self.seat.table_dice = table

    def _switch_side(self, by: int) -> None:
        self.seat.side = self.seat.side.other

    def _remove(self) -> None:
        self.lobby.players.remove(self.seat)
        self.game.back()

    def _add(self, sheet: Sheet) -> None:
        if reason := self.lobby.why_not_draft(self.seat, sheet):
            raise InputError(f"{sheet.name}: {reason}. Drop another unit first.")
        self.lobby.draft(self.seat, sheet)
