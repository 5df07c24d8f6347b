"""A first, cheap look at an answer: what else the seat might have said, and what that was worth."""

from collections.abc import Generator

from attrs import define

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import move_score, scored
from ggg_tui.gm.survey import Survey
from ggg_tui.play.review.replaying import Departure
from ggg_tui.play.review.rollouts import SteppedComparison
from ggg_tui.play.review.spans import Span
from ggg_tui.play.review.work import Work
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.turn import Turn

MAX_SCORE_BEHIND = 0.15  # An order that the veteran rates so much lower is not tried.


@define(eq=False)
class Suspect:
    """An answer that a seat gave on a Turn, beside the veteran's best other order."""

    span: Span
    turn: Turn  # On the seat's view.
    given: SeatAnswer
    other: Order
    why: str  # The veteran's reason for `other`.
    cost: float  # The chance that `given` lost its side within the Turn, against `other`.
    score_gap: float  # By how much the veteran prefers `other`. It is 0 if `given` is no order.


class FirstLook:
    """A span's first answer on its seat's view, with rollouts that last for its Turn only."""

    def __init__(self, span: Span, turn: Turn, given: SeatAnswer, work: Work) -> None:
        self._span, self._turn, self._given, self._work = span, turn, given, work
        self._comparison = SteppedComparison(turn.battle, turn.unit.side, work, span.start.step, 1)

    @classmethod
    def of(cls, span: Span, view: Battle, work: Work) -> "FirstLook | None":
        """The look at a span's first answer, or None unless the span begins with a Turn."""
        given, turn = span.answers[0].answer, Referee(view.fork()).decision
        if isinstance(turn, Turn) and given is not None and not turn.why_not(given):
            return cls(span, turn, given, work)
        return None

    def cost(self) -> Generator[None, None, float]:
        """The chance that the answer lost its side, against the veteran's."""
        veterans = self._work.veteran.decide(self._turn, self._turn.battle, 0).answer
        yield
        return (yield from _cost(self._comparison, self._given, veterans))

    def suspect(self) -> Generator[None, None, Suspect | None]:
        """The answer beside another order. A Power is never proposed: its worth is too unsure."""
        turn, given = self._turn, self._given
        self._work.spend_on_order(turn)
        survey = self._work.veteran.survey(turn.battle, turn.unit)
        other = next((each for each in best_orders(turn, survey, 2) if each.order != given), None)
        if other is None:
            return None
        gap = other.score - _score(turn, survey, given) if isinstance(given, Order) else 0
        yield
        if gap < -MAX_SCORE_BEHIND:
            return None
        cost = yield from _cost(self._comparison, given, other.order)
        return Suspect(self._span, turn, given, other.order, other.why, cost, gap)


def departure_cost(span: Span, departure: Departure, work: Work) -> Generator[None, None, float]:
    """The chance that a reaction, a Pick or a declaration lost its side, against the veteran's."""
    battle, step = span.start.battle, departure.step
    assert step.answer is not None
    side = battle.setup.side_of(step.seat)
    comparison = SteppedComparison(battle, side, work, span.start.step, 1, departure.before)
    return (yield from _cost(comparison, step.answer, departure.veterans.answer))


def _cost(
    comparison: SteppedComparison, given: SeatAnswer, other: SeatAnswer
) -> Generator[None, None, float]:
    if given == other:
        return 0
    for answer in given, other:
        if not comparison.samples(answer):
            yield from comparison.sample_in_steps(answer)
    return comparison.gap(other, given).mean


def _score(turn: Turn, survey: Survey, order: Order) -> float:
    """The veteran's score for any legal order, even one that it would not consider."""
    plan = turn.plan(order)
    if plan.action.offensive:
        return score_attack(survey, plan).score
    for each in other_orders(turn, survey, None):
        if each.order.moving(None) == order.moving(None):
            return each.score + move_score(survey, plan.route) - move_score(survey, each.plan.route)
    return scored(survey, plan, 0, "").score
