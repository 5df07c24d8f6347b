"""Starting a new battle from a moment of another."""

from attrs import evolve

from ggg_tui.common.errors import InputError
from ggg_tui.play.playable import why_unplayable
from ggg_tui.records.record import Seat
from ggg_tui.records.replay import Replay
from ggg_tui.rules.cores import CORE_MARK
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import State
from ggg_tui.ui.kit.app import BaseApp

_PRACTICE = "Practice, with fresh dice. It changes nothing in your Season."
_NEW_TRY = "A new try, with fresh dice and a save of its own. It sets no best result."


def _with_units_to_play(seat: Seat, state: State) -> Seat:
    """A seat, with its units taken off the autopilot if a person would otherwise have none."""
    own = {unit.id for unit in state.units.values() if unit.seat == seat.id and not unit.allied}
    pilots = {key for key in own if state.units[key].fighting and not state.units[key].owner}
    if seat.ai or not {key.removesuffix(CORE_MARK) for key in pilots} <= {*seat.autopilot}:
        return seat
    return evolve(seat, autopilot=tuple(key for key in seat.autopilot if key not in own))


class Retry:
    """A battle that is ready to start from a moment of a replay. Raises if there can be none.

    A person takes the seat of the `viewer`. With no viewer and no person, one takes the squad's.
    """

    def __init__(self, game: BaseApp, replay: Replay, position: int, viewer: str) -> None:
        self._game, record = game, replay.record
        self._setup, self._state = record.setup, replay.moments[position].state
        if unknown := why_unplayable(game.content, record):
            raise InputError(f"It cannot be played: {unknown}")
        seats = replay.seats_at(position)
        if viewer or all(seat.ai for seat in seats):
            squad = (seat.id for seat in seats if record.setup.side_of(seat.id) is Side.SQUAD)
            taken = viewer or next(squad)
            seats = tuple(evolve(seat, ai="") if seat.id == taken else seat for seat in seats)
        self.seats = tuple(_with_units_to_play(seat, self._state) for seat in seats)

    def begin(self, in_season: bool) -> None:
        notice = _PRACTICE if in_season else _NEW_TRY
        self._game.start_battle(self._setup, self.seats, start=self._state.copy(), notice=notice)
