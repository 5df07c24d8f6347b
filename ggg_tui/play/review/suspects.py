"""A first, cheap look at an answer: what else the seat might have said, and what that was worth."""

from collections.abc import Generator, Iterator
from functools import cached_property

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import ScoredOrder, move_score, scored
from ggg_tui.gm.survey import Survey
from ggg_tui.play.review.reasons import Reason, by_odds
from ggg_tui.play.review.replaying import Departure
from ggg_tui.play.review.rollouts import SteppedComparison
from ggg_tui.play.review.spans import Span, seat_answer
from ggg_tui.play.review.work import Work
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.windows import find_option

CHANCE_PER_SCORE = 0.15  # What a point of the veteran's score is worth at even odds.
MAX_SCORE_GAP = 0.6  # A greater one comes from a Behaviour's bonus, and says no more.
MAX_SCORE_BEHIND = 0.15  # An order that the veteran rates so much lower is not tried.
PLAIN_GAP, PLAIN_DAMAGE = 0.08, 3  # The least score and Damage that a plain blunder throws away.


class Suspect:
    """An answer that a seat gave on a Turn, beside the veteran's best other order."""

    def __init__(
        self, span: Span, turn: Turn, given: SeatAnswer, other: ScoredOrder, gap: float, work: Work
    ) -> None:
        self.span, self.turn, self.given = span, turn, given  # The Turn is on the seat's view.
        self.other, self.why = other.order, other.why
        self.score_gap = (
            gap  # By how much the veteran prefers `other`, or 0 if `given` is no order.
        )
        self.cost = 0.0  # The chance that `given` lost within the Turn, against `other`, if tried.
        self.unused: Option | None = None  # What the veteran would have used before its order.
        self.is_open: bool | None = None  # Whether the battle hung on it, once played out.
        self._work = work
        self._comparison = SteppedComparison(turn.battle, turn.unit.side, work, span.start.step, 1)

    @classmethod
    def of(cls, span: Span, view: Battle, work: Work) -> "Suspect | None":
        """A span's first answer, or None unless it is on a Turn that allowed another order.

        A Power is never the other order: its worth is too unsure.
        """
        given, turn = seat_answer(span.answers[0]), Referee(view.fork()).decision
        if not isinstance(turn, Turn) or given is None or turn.why_not(given):
            return None
        work.spend_on_ranking(turn)
        survey = work.veteran.survey(turn.battle, turn.unit)
        other = next((each for each in best_orders(turn, survey, 2) if each.order != given), None)
        if other is None:
            return None
        gap = other.score - _score(turn, survey, given) if isinstance(given, Order) else 0
        return cls(span, turn, given, other, gap, work)

    @property
    def cost_by_score(self) -> float:
        return CHANCE_PER_SCORE * self.span.openness * min(MAX_SCORE_GAP, self.score_gap)

    @cached_property
    def reasons(self) -> list[Reason]:
        given = self.given
        return list(by_odds(self.turn, given, self.other)) if isinstance(given, Order) else []

    @property
    def is_plain(self) -> bool:
        """Whether the veteran much prefers the other order, and the exact odds say why."""
        return self.score_gap >= PLAIN_GAP and any(r.weight >= PLAIN_DAMAGE for r in self.reasons)

    def cost_against_veteran(self) -> Generator[None, None, float]:
        """The chance that the answer lost its side within the Turn, against the veteran's."""
        veterans = self._work.veteran.decide(self.turn, self.turn.battle, 0).answer
        if isinstance(self.given, Order):
            self.unused = find_option(self.turn.options, veterans)
        yield
        return (yield from _cost(self._comparison, self.given, veterans))

    def try_other(self) -> Iterator[None]:
        if self.score_gap >= -MAX_SCORE_BEHIND:
            self.cost = yield from _cost(self._comparison, self.given, self.other)


def departure_cost(span: Span, departure: Departure, work: Work) -> Generator[None, None, float]:
    """The chance that a reaction, a Pick or a declaration lost its side, against the veteran's."""
    battle, step = span.start.battle, departure.step
    side = battle.setup.side_of(step.seat)
    comparison = SteppedComparison(battle, side, work, span.start.step, 1, departure.before)
    return (yield from _cost(comparison, seat_answer(step), departure.veterans.answer))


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
