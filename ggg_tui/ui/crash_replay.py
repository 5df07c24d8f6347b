"""Plays a crash report's inputs on the real screens, with no terminal."""

from collections.abc import Callable, Sequence

from textual.pilot import Pilot

from ggg_tui.common.errors import InputError
from ggg_tui.data.content import Content
from ggg_tui.records.crash_report import Input
from ggg_tui.ui.app import Game
from ggg_tui.ui.kit.inputs import send_input, wait_until_idle
from ggg_tui.ui.kit.panel import MIN_SIZE
from ggg_tui.ui.kit.question import TextQuestion
from ggg_tui.ui.kit.screen import GameScreen

_TEMPO = 0.001  # A tempo at which every frame is still drawn.


def replay_inputs(
    content: Content, first: Callable[[], GameScreen] | None, inputs: Sequence[Input]
) -> Exception | None:
    """Play logged inputs from a first screen, and return the error that they lead to, if any."""
    game, stopped = Game(first, _TEMPO, lambda: content), False

    async def play(pilot: Pilot[object]) -> None:
        nonlocal stopped
        await wait_until_idle(pilot)
        for given in inputs:
            if game.return_code is not None:
                break
            # The path that the player typed may be that of a real file here.
            if stopped := isinstance(game.screen, TextQuestion) and game.screen.asks_for_a_path:
                break
            await send_input(pilot, given)
            await wait_until_idle(pilot)
        if game.return_code is None:
            game.exit()

    game.run(headless=True, size=MIN_SIZE, auto_pilot=play)
    if stopped:
        raise InputError("Stopped where the player was asked for a path, to keep your files safe.")
    return game.fatal_error
