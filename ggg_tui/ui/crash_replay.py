"""Plays a crash report's inputs on the real screens, with no terminal."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from textual.pilot import Pilot

from ggg_tui.common.errors import InputError
from ggg_tui.records.crash_report import Input
from ggg_tui.ui.app import Game
from ggg_tui.ui.kit.inputs import give, settle
from ggg_tui.ui.kit.panel import LEAST
from ggg_tui.ui.kit.question import Typing
from ggg_tui.ui.kit.screen import GameScreen

BLUR = 0.001  # A tempo at which every frame is still drawn.


def rehearse(first: Callable[[], GameScreen] | None, inputs: Sequence[Input]) -> Exception | None:
    """The error that they lead to, if any."""
    game, stopped = Game(first, BLUR), False

    async def play(pilot: Pilot[object]) -> None:
        nonlocal stopped
        await settle(pilot)
        for given in inputs:
            if game.return_code is not None:
                break
            # The path that the player typed may be that of a real file here.
            if stopped := isinstance(game.screen, Typing) and game.screen.asks_for_a_path:
                break
            await give(pilot, given)
            await settle(pilot)
        if game.return_code is None:
            game.exit()

    game.run(headless=True, size=LEAST, auto_pilot=play)
    if stopped:
        raise InputError("Stopped where the player was asked for a path, to keep your files safe.")
    return game.fault
