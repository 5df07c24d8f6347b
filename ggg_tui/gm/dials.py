"""Choosing the settings of an attack's dials."""

from collections.abc import Iterator
from itertools import islice

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.actions.base import Plan
from ggg_tui.rules.actions.offensive import TRADE_DIAL
from ggg_tui.rules.arithmetic import may_trade
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.orders import ASSIST, ATTACK, ENGAGE, SUPPRESS, Dial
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
    dials = (dial for dial in _dials(survey, best) if may_spend or not dial.costly)
    for key, value in islice(((dial.key, value) for dial in dials for value in dial.values), most):
        if value != best.order.dial(key):
            plan = turn.judge(best.order.turned(key, value))
            if isinstance(plan, Plan):
                best = max(best, score_attack(survey, plan), key=lambda each: each.score)
    return best


def _dials(survey: Survey, attack: ScoredOrder) -> Iterator[Dial]:
    """The attack's dials that are worth trying. An Assist's Ally has been chosen already."""
    plan = attack.plan
    if plan.order.action not in (ATTACK, SUPPRESS, ASSIST, ENGAGE):
        yield from plan.action.dials(plan)
        return
    use = plan.use
    for ability in use.with_hook(Ability.weapon_dials):
        if not (use.shape and ability in use.with_hook(Ability.modify_shape)):
            yield from ability.weapon_dials(use)
        elif spared := {str(f.unit.zone) for f in survey.foes if f.unit.zone in use.shape.spared}:
            # It has a dial for each Zone, and only one that shelters a foe could be worth turning.
            yield from (dial for dial in ability.weapon_dials(use) if dial.key in spared)
    for each in attack.forecasts:
        if may_trade(each.numbers):
            yield TRADE_DIAL
            return
