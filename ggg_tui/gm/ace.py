"""The `ace` level: it plays the veteran's best few orders forward, with dice of its own."""

from collections import Counter
from statistics import fmean

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.order_search import best_orders
from ggg_tui.gm.scored_orders import ScoredOrder
from ggg_tui.gm.survey import RatedUnit, Survey
from ggg_tui.gm.values import lead
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import AccuracyTested, Event
from ggg_tui.rules.orders import Faces, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, SeatRequest
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.turn import Turn

ANSWER_BUDGET = 200  # Answers that it may simulate for one order. A time limit would vary.
MAX_CANDIDATES = 4  # Orders that are played forward.
MAX_SCORE_GAP = 0.25  # Score behind the veteran's choice at which an order is not a candidate.
MAX_SAMPLES = 10  # Rollouts of each candidate.
ROLLOUT_ROUNDS = 2  # Rounds in one rollout.
ROLLOUT_ANSWERS = 40  # Answers after which a rollout stops at the next checkpoint.
VETERAN_WEIGHT = 0.5  # Factor on the veteran's score, which is added to the rollouts' mean.
WIN_VALUE = 1.0  # Score for winning the battle within a rollout.
LUCK_WEIGHT = 0.8  # Share of an attack's luck that is taken back out of a rollout's score.
FACE_STEP = 7  # Faces by which a die differs in the next sample, so a few cover a d10 evenly.


class Rollout:
    """One simulated future. In the rollouts of one sample, each unit rolls the same dice."""

    def __init__(self, turn: Turn, seed: int, sample: int) -> None:
        self.side, self.seed, self.sample = turn.unit.side, seed, sample
        real = turn.battle
        self.battle = Battle(real.setup, real.rulebook, real.state.copy(), self._count_luck)
        self.answers_given = 0
        self._luck = 0.0  # The score that the dice have given beyond their odds.
        self._rolls_made: Counter[str] = Counter()

    def _count_luck(self, event: Event) -> None:
        if isinstance(event, AccuracyTested):
            target = self.battle[event.target]
            surplus = min(target.left, event.result.damage) - min(target.left, event.mean)
            luck = LUCK_WEIGHT * surplus * RatedUnit(self.battle, target).value_per_damage
            self._luck += -luck if target.side is self.side else luck

    def _roll(self, dice: Dice) -> Faces:
        turn = f"{self.battle.state.round}/{self.battle.state.turn}"
        stream = f"{turn}/{self._rolls_made[turn]}"
        self._rolls_made[turn] += 1
        starts = (hashed_number(self.seed, stream, n) for n in range(dice.count))
        return tuple((start + FACE_STEP * self.sample) % dice.sides + 1 for start in starts)

    def play(self, order: Order, bot: Veteran) -> float:
        """Give the order, let `bot` play on for both sides, and return the score at the end."""
        referee, state = Referee(self.battle), self.battle.state
        end = state.round + ROLLOUT_ROUNDS, state.turn
        referee.answer(order)
        while (request := referee.request) is not None:
            if isinstance(request, Dice):
                referee.answer(self._roll(request))
                continue
            assert isinstance(request, SeatRequest)
            too_long = self.answers_given >= ROLLOUT_ANSWERS and request.checkpoint
            if too_long or (state.round, state.turn) >= end:
                break
            referee.answer(bot.decide(request, self.battle, 0).answer)
            self.answers_given += 1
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
                rollout = Rollout(turn, seed, sample)
                scores[each.order].append(rollout.play(each.order, bot))
                spent += rollout.answers_given + 1
            orders.sort(key=lambda each: -fmean(scores[each.order]) - VETERAN_WEIGHT * each.score)
            answers_per_rollout = (spent - spent_before) / len(orders)
            if sample > 0 and len(orders) > 2:
                orders.pop()
            if spent + answers_per_rollout * len(orders) > ANSWER_BUDGET:
                break
        return orders[0]
