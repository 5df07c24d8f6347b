"""Shares the change in the chance out among the dice, the seats' play and what is unexplained."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import evolve

from ggg_tui.gm.chance import change_for
from ggg_tui.play.review.findings import Review, Share
from ggg_tui.play.review.spans import Span
from ggg_tui.records.record import Record
from ggg_tui.rules.setup import Side

ROUGH_ERROR = 0.7  # The usual error in a seat's rough costs, as a share of their sum.
MOST_FACTOR = 2  # On a rough cost that the battle more than bore out.
USUAL_DRIFT = 0.2  # How far the chance moves in a battle between veterans, beyond their luck.


class Costs:
    """The chance that each seat's answers lost its side, against the veteran's answers."""

    def __init__(self) -> None:
        self.rough: dict[str, float] = defaultdict(float)  # From rollouts of one Turn.
        self.tested: dict[str, float] = defaultdict(float)  # Of the mistakes, from many rollouts.


def with_shares(review: Review, record: Record, spans: Sequence[Span], costs: Costs) -> Review:
    side_of = record.setup.side_of
    lucks = {s.id: sum(span.luck.get(s.id, 0.0) for span in spans) for s in record.seats}
    luck = sum(lucks.values(), 0.0)
    rest = review.chance[-1].squad - review.chance[0].squad - luck - review.edits
    rough, tested = (
        {seat: change_for(side_of(seat), -each[seat]) for seat in lucks}
        for each in (costs.rough, costs.tested)
    )
    kept = _borne_out(rough, rest - sum(tested.values()))
    seats = [
        Share(s.name, side_of(s.id), lucks[s.id], 0.0 + tested[s.id] + kept[s.id], s.id)
        for s in record.seats
    ]
    sides = []
    for side in Side:
        own, name = [each for each in seats if each.side is side], record.setup.name_of(side)
        sides.append(Share(name, side, sum(s.luck for s in own), sum(s.play for s in own)))
    play = sum((each.play for each in seats), 0.0)
    return evolve(
        review, luck=luck, play=play, unexplained=rest - play, sides=(*sides,), seats=(*seats,)
    )


def _borne_out(rough: dict[str, float], seen: float) -> dict[str, float]:
    """Rough changes, each scaled as far as the change that was seen speaks for or against it.

    One Turn overstates a cost that can be made good later, such as a mode that is left off. It
    understates one that lasts, such as a poor position.
    """
    unexplained = seen - sum(rough.values())
    variance = USUAL_DRIFT**2 + sum((ROUGH_ERROR * each) ** 2 for each in rough.values())
    return {
        seat: each * min(MOST_FACTOR, max(0, 1 + unexplained * ROUGH_ERROR**2 * each / variance))
        for seat, each in rough.items()
    }
