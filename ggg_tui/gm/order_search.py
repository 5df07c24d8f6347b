"""Finding the best orders that a Turn allows, among attacks and all other Actions."""

from ggg_tui.gm.attack_scores import score_attack
from ggg_tui.gm.attack_search import best_attacks
from ggg_tui.gm.other_actions import other_orders
from ggg_tui.gm.scored_orders import ScoredOrder, move_score, scored, with_best_move
from ggg_tui.gm.survey import Survey
from ggg_tui.rules.threats import strongest_plans
from ggg_tui.rules.turn import Turn

SEARCH_MARGIN = 0.05  # Score below the best attack that is searched, for each further order wanted.


def best_orders(turn: Turn, survey: Survey, wanted: int) -> list[ScoredOrder]:
    if turn.intent and turn.intent.is_attack:
        plans = sorted(strongest_plans(turn), key=lambda plan: -move_score(survey, plan.route))
        return [score_attack(survey, plan) for plan in plans[:wanted]]
    attacks = [] if turn.unit.intent and not turn.grant else best_attacks(turn, survey, wanted)
    to_beat = attacks[0].score - SEARCH_MARGIN * (wanted - 1) if attacks else None
    orders = [*attacks, *other_orders(turn, survey, to_beat)]
    for behaviour in survey.behaviours:
        orders += behaviour.extra_orders(turn, survey)
    if turn.intent and not orders and (plan := with_best_move(turn, survey, turn.intent.order)):
        orders.append(scored(survey, plan, 0, "keeping its word"))
    return sorted(orders, key=lambda each: -each.score)[:wanted]


def best_order(turn: Turn, survey: Survey) -> ScoredOrder | None:
    return next(iter(best_orders(turn, survey, 1)), None)
