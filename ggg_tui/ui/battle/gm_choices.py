"""A human GM's choices of dice and handovers, which are kept from one battle to the next."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ggg_tui.common.errors import InputError
from ggg_tui.records.record import Seat
from ggg_tui.ui.kit.app import BaseApp
from ggg_tui.ui.kit.question import Question
from ggg_tui.ui.kit.screen import Command, Commands

_WARNING = (
    "This screen will show the GM's secrets throughout. Press Enter if only the GM can see it. "
    "If the players share it, press Esc to switch handovers on."
)


def remember_choices(game: BaseApp, seats: Sequence[Seat]) -> None:
    """Keep these seats' dice and handovers for the next battle with a human GM."""
    dice = {seat.name: seat.table_dice for seat in seats if not seat.ai}
    choices = {
        "real_dice": dice if any(dice.values()) else {},
        "handovers_off": not all(seat.handovers for seat in seats),
    }
    if changes := {k: value for k, value in choices.items() if getattr(game.settings, k) != value}:
        with suppress(InputError):  # They then hold until the game ends, and the battle goes on.
            game.change_settings(**changes)


class HandoversOff(Question):
    """Asks who can see the screen, before a battle opens with handovers off."""

    def __init__(self, keep_off: Callable[[], object], switch_on: Callable[[], object]) -> None:
        super().__init__("Handovers are off", _WARNING, "show secrets", keep_off)
        self._switch_on = switch_on

    def commands(self) -> Commands:
        decline = Command(lambda: self.close_and(lambda _: self._switch_on()), "handovers on")
        return super().commands() | {"back": decline}
