"""The `ace` level: of the veteran's best few orders, it gives the one that best helps it win."""

from statistics import fmean

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.chance import chance_to_win
from ggg_tui.gm.chance.orders import Comparison
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import Survey
from ggg_tui.gm.values import lead
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn

ANSWER_BUDGET = 120  # Answers that it may simulate for one order. A time limit would vary.
MAX_CANDIDATES = 4  # Orders that are played forward.
MAX_SCORE_GAP = 0.25  # Score behind the veteran's choice at which an order is not a candidate.
MAX_SAMPLES = 10  # Rollouts of each candidate.
ROLLOUT_ROUNDS = 1  # Rounds in one rollout.
MAX_TURNS = 10  # Turns in one rollout, however many units there are.
VETERAN_WEIGHT = 0.75  # The log-odds of winning that a point of the veteran's score counts as.
LEAD_WEIGHT = 0.75  # The same for its side's `lead` after a rollout, which sees more detail.
MIN_SLOPE = 0.02  # The least chance for each of those log-odds, so that it still tries when sure.


class Ace(Veteran):
    blurb = "A veteran that tries its best orders in its head, to see which is likeliest to win."

    def give_order(self, turn: Turn, survey: Survey, best: ScoredOrder, seed: int) -> Choice:
        candidates = best_orders(turn, survey, MAX_CANDIDATES) if turn.checkpoint else []
        candidates = [each for each in candidates if each.score > best.score - MAX_SCORE_GAP]
        chosen = _likeliest_to_win(turn, candidates, seed) if len(candidates) > 1 else best
        order, why = super().give_order(turn, survey, chosen, seed)
        return Choice(order, why if order == best.order else f"looking ahead: {why}")


def _likeliest_to_win(turn: Turn, orders: list[ScoredOrder], seed: int) -> ScoredOrder:
    """Sample until the budget is spent. Each later sample drops the worst order, down to two."""
    view, side, chance = turn.battle, turn.unit.side, chance_to_win(turn.battle)
    turns = min(MAX_TURNS, round(ROLLOUT_ROUNDS * len(view.state.initiative)) + 1)
    comparison = Comparison(view, side, Veteran(), seed, turns)
    leads: dict[Order, list[float]] = {each.order: [] for each in orders}
    slope = max(MIN_SLOPE, chance * (1 - chance))

    def merit(scored: ScoredOrder) -> float:
        log_odds = VETERAN_WEIGHT * scored.score + LEAD_WEIGHT * fmean(leads[scored.order])
        return comparison.chance(scored.order).mean + slope * log_odds

    spent = 0
    for sample in range(MAX_SAMPLES):
        costs = []
        for each in orders:
            rollout = comparison.sample(each.order)
            leads[each.order].append(lead(rollout.battle, side))
            costs.append(rollout.answers_given + 1)
        spent += sum(costs)
        orders.sort(key=merit, reverse=True)
        if sample > 0 and len(orders) > 2:
            orders.pop()
        if spent + max(costs) * len(orders) > ANSWER_BUDGET:
            break
    return orders[0]
