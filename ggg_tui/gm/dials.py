"""Choosing the settings of an attack's dials."""

from collections.abc import Iterator
from itertools import islice

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import ALLY
from ggg_tui.rules.arithmetic import may_trade
from ggg_tui.rules.orders import Dial
from ggg_tui.rules.turn import Turn


def with_best_dials(
    turn: Turn,
    survey: Survey,
    best: ScoredOrder,
    *,
    may_spend: bool = True,
    most: int | None = None,
) -> ScoredOrder:
    """The attack with each of its dials in turn at its best. It tries the first `most` settings."""
    dials = (dial for dial in _dials(best) if may_spend or not dial.costly)
    for key, value in islice(((dial.key, value) for dial in dials for value in dial.values), most):
        if value != best.order.dial(key):
            order = best.order.turned(key, value)
            if (
                best.forecasts
                and best.plan.use.shape
                and _is_no_better_area(turn.plan(order), best)
            ):
                continue
            if isinstance(plan := turn.judge(order), Plan):
                best = max(best, score_attack(survey, plan), key=lambda each: each.score)
    return best


def _dials(attack: ScoredOrder) -> Iterator[Dial]:
    """The attack's dials, less the Ally of an Assist, who has been chosen."""
    plan = attack.plan
    may_be_traded = any(may_trade(each.numbers) for each in attack.forecasts)
    if attack.forecasts and not may_be_traded and not plan.action.genre:
        return plan.use.dials()  # The Action would work out every forecast's numbers again.
    return (dial for dial in plan.action.dials(plan) if dial.key != ALLY)


def _is_no_better_area(plan: Plan, best: ScoredOrder) -> bool:
    """Whether the plan covers other Zones, but catches no more foes and no fewer Allies."""
    if plan.use.shape == best.plan.use.shape:
        return False
    before, after = ({unit.id for unit in each.use.targets()} for each in (best.plan, plan))
    is_ours = {key: plan.battle[key].side is plan.unit.side for key in before ^ after}
    return all(ours is (key in after) for key, ours in is_ours.items())
