"""A first, cheap look at an answer: what else the seat might have said, and what that was worth."""

from attrs import define

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.bot import Choice
from ggg_tui.gm.chance.orders import Comparison
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import move_score, scored
from ggg_tui.gm.survey import Survey
from ggg_tui.play.review.replaying import VETERAN, Departure
from ggg_tui.play.review.spans import Span, Work
from ggg_tui.records.record import SeatAnswer
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.turn import Turn


@define(eq=False)
class Suspect:
    """An answer that a seat gave on a Turn, beside another that it could have given."""

    span: Span
    turn: Turn  # On the seat's view.
    given: SeatAnswer
    other: Choice
    is_veterans: bool  # The veteran would have given it too, and `other` is its second choice.
    cost: float  # The chance that it lost its side within the Turn, against `other`.
    score_gap: float  # By how much the veteran prefers `other`.


def suspect(span: Span, view: Battle, work: Work, *, always: bool) -> Suspect | None:
    """A span's first answer beside the veteran's. If those agree, only if `always`."""
    step, turn = span.answers[0], Referee(view.fork()).decision
    if not isinstance(turn, Turn) or step.answer is None or turn.why_not(step.answer):
        return None
    other = VETERAN.decide(turn, turn.battle, 0)
    is_veterans = other.answer == step.answer
    work.spend(view, 1)
    if is_veterans and not (always and isinstance(step.answer, Order)):
        return None
    survey = VETERAN.survey(turn.battle, turn.unit)
    if is_veterans:
        seconds = [each for each in best_orders(turn, survey, 2) if each.order != step.answer]
        if not seconds:
            return None
        other = Choice(seconds[0].order, seconds[0].why)
    gap = 0.0
    if isinstance(step.answer, Order) and isinstance(other.answer, Order):
        gap = _score(turn, survey, other.answer) - _score(turn, survey, step.answer)
    work.spend(view, 2)
    comparison = Comparison(view, turn.unit.side, VETERAN, span.start.step, 1)
    cost = _cost(comparison, step.answer, other.answer, work)
    return Suspect(span, turn, step.answer, other, is_veterans, cost, gap)


def departure_cost(span: Span, departure: Departure, work: Work) -> float:
    """The chance that a reaction, a Pick or a declaration lost its side, against the veteran's."""
    battle, step = span.start.battle, departure.step
    assert step.answer is not None
    side = battle.setup.side_of(step.seat)
    comparison = Comparison(battle, side, VETERAN, span.start.step, 1, departure.before)
    return _cost(comparison, step.answer, departure.veterans.answer, work)


def _cost(comparison: Comparison, given: SeatAnswer, other: SeatAnswer, work: Work) -> float:
    for answer in given, other:
        work.spend(comparison.view, 1 + comparison.sample(answer).answers_given)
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
