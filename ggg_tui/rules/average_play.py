"""Running part of a battle with average dice and nobody reacting, to look ahead on a copy."""

from contextlib import suppress
from itertools import count
from typing import Any

from ggg_tui.rules.orders import PASS, Answer
from ggg_tui.rules.requests import Dice, Flow, Pick, Request

MAX_AVERAGE_ANSWERS = 50  # After so many the dice vary, or a Contested Test could tie for ever.


def _default_answer(request: Request, nth: int, face: int) -> Answer:
    if isinstance(request, Dice):
        face = min(face, request.sides) or (request.sides + 1) // 2
        return (face if nth < MAX_AVERAGE_ANSWERS else nth % request.sides + 1,) * request.count
    return request.choices[0] if isinstance(request, Pick) else PASS


def play_out(flow: Flow[Any], face: int = 0) -> None:
    """Run a flow to its end, with the first choice of each Pick and no reactions.

    Every die shows `face`, or else its average.
    """
    with suppress(StopIteration):
        request = next(flow)
        for nth in count():
            request = flow.send(_default_answer(request, nth, face))
