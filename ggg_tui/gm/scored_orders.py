"""`ScoredOrder`, and the part of an order's score that every Action shares: its Move."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ggg_tui.common.floats import float_sum
from ggg_tui.gm.counters import action_saving
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import energy_price
from ggg_tui.rules.actions.base import Action, Plan
from ggg_tui.rules.forecast import Forecast
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.movement import Route
from ggg_tui.rules.orders import ATTACK, ENGAGE, Order
from ggg_tui.rules.turn import Turn


class ScoredOrder(NamedTuple):
    """A legal order, with its score and the reason that the log would give for it."""

    score: float
    plan: Plan
    why: str
    forecasts: Sequence[Forecast] = ()  # Those that an attack was scored by.

    @property
    def order(self) -> Order:
        return self.plan.order


def scored(
    survey: Survey, plan: Plan, action_score: float, why: str, forecasts: Sequence[Forecast] = ()
) -> ScoredOrder:
    """The plan, scored as the sum of its Action, its Move and the behaviours' bonuses."""
    score = action_score + move_score(survey, plan.route)
    if survey.declared.attackers:
        score += action_saving(survey, plan)
    for behaviour in survey.behaviours:
        score += behaviour.order_bonus(survey, plan)
        if plan.order.action == ENGAGE:
            score += behaviour.duel_bonus(survey, survey.foe(plan.battle[plan.order.target]))
    return ScoredOrder(score, plan, why, forecasts)


def energy_cost(survey: Survey, amount: int) -> float:
    """The score that the unit loses by spending this much Energy."""
    cost = energy_price(survey.battle.energy_source(survey.unit).energy, amount)
    for behaviour in survey.behaviours:
        cost *= behaviour.energy_price_factor(survey.unit)
    return cost


def move_score(survey: Survey, route: Route) -> float:
    score = survey.zone_score(route.path[-1])
    if route.energy:
        score -= energy_cost(survey, route.energy)
        score += float_sum(behaviour.energy_move_bonus(survey) for behaviour in survey.behaviours)
    return score


def ranked_moves(turn: Turn, survey: Survey, action: Action) -> list[tuple[float, Zone]]:
    """The score and last Zone of each Move that this Action allows, the best first."""
    pace, is_surveyed = turn.pace(action), turn.unit is survey.unit
    if is_surveyed and pace in survey.ranked_moves:
        return survey.ranked_moves[pace]
    energy, moves = turn.battle.energy_source(turn.unit).energy, []
    for zone, route in turn.routes(action).items():
        if not route.energy:
            moves.append((survey.zone_score(zone), zone))
        elif route.energy <= energy:
            moves.append((move_score(survey, route), zone))
    moves.sort(key=itemgetter(0), reverse=True)
    if is_surveyed:
        survey.ranked_moves[pace] = moves
    return moves


def with_best_move(
    turn: Turn, survey: Survey, draft: Order, *, rushing: bool = True
) -> Plan | None:
    """The plan of this order with the best Move that makes it legal, if any does.

    Without `rushing` it tries only the Moves of an Attack, which have been rated already.
    """
    action = turn.actions[draft.action]
    if turn.refusal(action):
        return None
    for _, zone in ranked_moves(turn, survey, action if rushing else turn.actions[ATTACK]):
        plan = turn.judge(draft.moving(None if zone == turn.unit.zone else zone))
        if isinstance(plan, Plan):
            return plan
    return None
