"""The luck that a roll's stakes miss, found by playing its Action again with other dice.

Stakes state only Damage, and only if nobody reacts. They miss what a Maim costs, a reaction that
the roll calls for, and every roll that decides something else.
"""

from collections import deque
from collections.abc import Generator
from statistics import fmean

from ggg_tui.gm.chance.orders import Rollout
from ggg_tui.play.review.rollouts import play_in_steps
from ggg_tui.play.review.spans import Span, seat_answer
from ggg_tui.play.review.work import Work
from ggg_tui.rules.events import AccuracyTested
from ggg_tui.rules.orders import Faces
from ggg_tui.rules.requests import Dice
from ggg_tui.rules.setup import Side

REROLLS = 3


class _AsRolled(Rollout):
    """A rollout with a span's own dice, for as long as they last."""

    def __init__(self, span: Span) -> None:
        super().__init__(span.start.battle, span.start.step, REROLLS)
        self._dice = deque(span.dice)

    def faces(self, dice: Dice) -> Faces:
        own = super().faces(dice)
        rolled = (self._dice.popleft() if self._dice else face for face in own)
        return tuple(min(face, dice.sides) for face in rolled)


def at_stake(span: Span) -> float:
    """Roughly how much hung on a span's dice, from what was known before they fell."""
    tests = (event.mean for event in span.events if isinstance(event, AccuracyTested))
    return span.openness * (1 + next(tests, 0))


def unstated_luck(span: Span, work: Work) -> Generator[None, None, float]:
    """The chance after a span's first Action with its own dice, less the mean with others.

    Veterans react in all of them, so it averages zero however the seats really reacted.
    """
    start, answer, chances = span.start, seat_answer(span.answers[0]), []
    for rollout in _AsRolled(span), *(Rollout(start.battle, start.step, n) for n in range(REROLLS)):
        next(play_in_steps(rollout, [answer], work))
        work.spend_on_chance(start.battle)
        chances.append(rollout.chance(Side.SQUAD))
        yield
    return chances[0] - fmean(chances[1:])
