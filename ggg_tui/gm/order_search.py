"""Finding the best orders that a Turn allows, among attacks and all other Actions."""

from ggg_tui.gm.attack_search import best_attacks
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import ScoredOrder, move_score
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.turn import Turn

SEARCH_MARGIN = 0.05  # Score below the best attack that is searched, for each further order wanted.


def best_orders(turn: Turn, survey: Survey, wanted: int) -> list[ScoredOrder]:
    if turn.intent and turn.intent.is_attack:
        return sorted(_declared_attacks(turn, survey), key=lambda each: -each.score)[:wanted]
    attacks = [] if turn.unit.intent and not turn.grant else best_attacks(turn, survey, wanted)
    to_beat = attacks[0].score - SEARCH_MARGIN * (wanted - 1) if attacks else None
    orders = [*attacks, *other_orders(turn, survey, to_beat)]
    for behaviour in survey.behaviours:
        orders += behaviour.extra_orders(turn, survey)
    return sorted(orders, key=lambda each: -each.score)[:wanted]


def _declared_attacks(turn: Turn, survey: Survey) -> list[ScoredOrder]:
    """The declared attack, after each Move that allows it."""
    assert turn.intent
    drafts = turn.drafts(turn.actions[turn.intent.order.action])
    plans = next(filter(None, (list(turn.plans(draft)) for draft in drafts)), [])
    return [ScoredOrder(move_score(survey, plan.route), plan, "") for plan in plans]


def best_order(turn: Turn, survey: Survey) -> ScoredOrder | None:
    return next(iter(best_orders(turn, survey, 1)), None)
