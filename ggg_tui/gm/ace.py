"""The `ace` level: it plays the veteran's best few orders forward, with dice of its own."""

from statistics import fmean

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.chance.orders import Rollout
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import RatedUnit, Survey
from ggg_tui.gm.values import lead
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.events import AccuracyTested, Event
from ggg_tui.rules.orders import Order
from ggg_tui.rules.turn import Turn

ANSWER_BUDGET = 200  # Answers that it may simulate for one order. A time limit would vary.
MAX_CANDIDATES = 4  # Orders that are played forward.
MAX_SCORE_GAP = 0.25  # Score behind the veteran's choice at which an order is not a candidate.
MAX_SAMPLES = 10  # Rollouts of each candidate.
ROLLOUT_ROUNDS = 2  # Rounds in one rollout.
VETERAN_WEIGHT = 0.5  # Factor on the veteran's score, which is added to the rollouts' mean.
WIN_VALUE = 1.0  # Score for winning the battle within a rollout.
LUCK_WEIGHT = 0.8  # Share of an attack's luck that is taken back out of a rollout's score.


class ScoredRollout(Rollout):
    """A rollout that ends in a score, and takes its luck out in score too."""

    def __init__(self, turn: Turn, seed: int, sample: int) -> None:
        super().__init__(turn.battle, seed, sample, measures_luck=False)
        self.side, self.battle.emit = turn.unit.side, self._count_luck
        self._luck = 0.0  # The score that the dice have given beyond their odds.

    def _count_luck(self, event: Event) -> None:
        if isinstance(event, AccuracyTested):
            target = self.battle[event.target]
            surplus = min(target.left, event.result.damage) - min(target.left, event.mean)
            luck = LUCK_WEIGHT * surplus * RatedUnit(self.battle, target).value_per_damage
            self._luck += -luck if target.side is self.side else luck

    def score(self, order: Order, bot: Veteran) -> float:
        """Give the order, let `bot` play on for both sides, and return the score at the end."""
        state = self.battle.state
        self.play([order], bot, ROLLOUT_ROUNDS * len(state.initiative))
        score = lead(self.battle, self.side) - self._luck
        if state.outcome and state.outcome.winner is not None:
            score += WIN_VALUE if state.outcome.winner is self.side else -WIN_VALUE
        return score


class Ace(Veteran):
    blurb = "A veteran that plays out its best orders in its head before it gives one."

    def give_order(self, turn: Turn, survey: Survey, best: ScoredOrder, seed: int) -> Choice:
        candidates = best_orders(turn, survey, MAX_CANDIDATES) if turn.checkpoint else []
        candidates = [each for each in candidates if each.score > best.score - MAX_SCORE_GAP]
        chosen = self._best_by_rollouts(turn, candidates, seed) if len(candidates) > 1 else best
        order, why = super().give_order(turn, survey, chosen, seed)
        return Choice(order, why if order == best.order else f"looking ahead: {why}")

    def _best_by_rollouts(self, turn: Turn, orders: list[ScoredOrder], seed: int) -> ScoredOrder:
        """Sample until the budget is spent. Each later sample drops the worst, down to two."""
        scores: dict[Order, list[float]] = {each.order: [] for each in orders}
        bot, spent = Veteran(), 0
        for sample in range(MAX_SAMPLES):
            spent_before = spent
            for each in orders:
                rollout = ScoredRollout(turn, seed, sample)
                scores[each.order].append(rollout.score(each.order, bot))
                spent += rollout.answers_given + 1
            orders.sort(key=lambda each: -fmean(scores[each.order]) - VETERAN_WEIGHT * each.score)
            answers_per_rollout = (spent - spent_before) / len(orders)
            if sample > 0 and len(orders) > 2:
                orders.pop()
            if spent + answers_per_rollout * len(orders) > ANSWER_BUDGET:
                break
        return orders[0]
