"""Choosing the order that a unit declares for its next Turn."""

from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.turn import Turn

BOSS_CANDIDATES = 6  # Orders that a Boss's Behaviour chooses among.


def best_declarations(turn: Turn, survey: Survey) -> list[ScoredOrder]:
    """The orders worth declaring for a Turn that is still to come, the best first."""
    orders = best_orders(turn, survey, BOSS_CANDIDATES if turn.unit.sheet.tier is Tier.BOSS else 1)
    for behaviour in survey.behaviours:
        orders = [behaviour.adjust_declaration(survey, each) for each in orders]
    return sorted(orders, key=lambda each: -each.score)
