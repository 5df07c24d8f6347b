"""Finding the best orders that a Turn allows, among attacks and all other Actions."""

from ggg_tui.gm.attack_search import best_attacks
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.turn import Turn

SEARCH_MARGIN = 0.05  # Score below the best attack that is searched, for each further order wanted.


def best_orders(turn: Turn, survey: Survey, wanted: int) -> list[ScoredOrder]:
    attacks = best_attacks(turn, survey, wanted)
    to_beat = attacks[0].score - SEARCH_MARGIN * (wanted - 1) if attacks else None
    orders = [*attacks, *other_orders(turn, survey, to_beat)]
    for behaviour in survey.behaviours:
        orders += behaviour.extra_orders(turn, survey)
    return sorted(orders, key=lambda each: -each.score)[:wanted]


def best_order(turn: Turn, survey: Survey) -> ScoredOrder | None:
    return next(iter(best_orders(turn, survey, 1)), None)
