"""Spends a fixed number of battles on finding and confirming the plans that reach an aim.

First it measures the operation as it is. Then it explores, with a few battles for each of many
plans. Last it confirms three, and replaces any that drifts from the aim, but only while enough
battles are left to measure the newcomer. A figure from a few battles would be mostly luck.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import log1p

from ggg_tui.play.estimate import WinTally
from ggg_tui.play.simulation import BattleResult
from ggg_tui.play.tuning.change import Change
from ggg_tui.play.tuning.model import Plan
from ggg_tui.play.tuning.planner import Planner
from ggg_tui.rules.setup import Side

OFFERS = 3
TOLERANCE = 0.05  # A measured chance within this of the aim reaches it.
FEWEST_BATTLES, MOST_BATTLES = 700, 1400
WORK = 290_000  # For three PCs, in `BattleResult.work`. It is about 85 CPU-seconds.
ENOUGH = 450  # Battles for one figure, which give it an error of under 5 points.
BATCHES = 90  # About how many batches the battles are cut into.
EXPLORED = 0.15  # The share of the search at which exploring ends.
# Each offer is owed this share of the search's battles, up to this many.
OWED_SHARE, MOST_OWED = 0.2, 250
EXPLORING_PENALTY, FINAL_PENALTY = 1.5, 0.7  # How much the size of a plan counts against it.


class Budget:
    """How much may be played. It counts work and not time, so that a seed repeats."""

    def __init__(self, pcs: int, battles: int | None = None) -> None:
        self._work = WORK * max(1, pcs / 3)
        self._fewest, self._most = battles or FEWEST_BATTLES, battles or MOST_BATTLES
        self.battles = self.work = 0

    @property
    def spent(self) -> float:
        by_work = min(self.work / self._work, self.battles / self._fewest)
        return max(by_work, self.battles / self._most)

    @property
    def expected(self) -> float:
        """How many battles it will come to, at the rate so far."""
        return self.battles / self.spent if self.spent else self._fewest

    @property
    def left(self) -> int:
        return round(self.expected - self.battles)


def reaches(tally: WinTally, aim: float) -> bool:
    """Whether a chance reaches the aim, once it is rounded as it is shown."""
    return abs(round(tally.share, 2) - aim) <= TOLERANCE + 1e-9


class Search:
    """Says which battles to play. Give the result of each to `record` before asking for more."""

    def __init__(
        self,
        aim: float,
        budget: Budget,
        changes_for: Callable[[Sequence[BattleResult], bool], list[Change]],
        is_sound: Callable[[Sequence[Change]], bool],
    ) -> None:
        """`changes_for` takes the unchanged operation's battles, and whether to make it easier."""
        self.aim, self.budget = aim, budget
        self._changes_for, self._is_sound = changes_for, is_sound
        self._changes: list[Change] = []
        self._unlearnt: dict[Plan, list[BattleResult]] = {}
        self._played: Counter[Plan] = Counter()
        self._easier = True
        self._spent_measuring = 0.0
        self.finalists: list[Plan] = []
        self.tallies = defaultdict[Plan, WinTally](WinTally)  # `()` is the unchanged operation.

    def changes(self, plan: Plan) -> tuple[Change, ...]:
        return tuple(self._changes[index] for index in plan)

    def record(self, plan: Plan, result: BattleResult) -> None:
        self.budget.battles += 1
        self.budget.work += result.work
        self._played[plan] += 1
        if not result.error:
            self._unlearnt.setdefault(plan, []).append(result)
            won = result.winner == Side.SQUAD
            self.tallies[plan] = self.tallies[plan].plus(result.luck, won=won)

    def batches(self) -> Iterator[list[Plan]]:
        """Lists of battles that may be played at once, each given as the plan to play."""
        yield from self._measure()
        now = self.tallies[()]
        if not now.battles or reaches(now, self.aim):
            return
        self._easier = now.share < self.aim
        self._changes = self._changes_for(self._unlearnt[()], self._easier)
        aim = self.aim if self._easier else 1 - self.aim
        planner = Planner(self._changes, aim, lambda plan: self._is_sound(self.changes(plan)))
        start = self._spent_measuring = self.budget.spent
        explored = start + (1 - start) * EXPLORED
        recent: list[Plan] = []
        while self.budget.spent < explored:
            self._learn(planner)
            staleness = {plan: -0.7 * log1p(n / 30) for plan, n in self._played.items() if plan}
            if not (recent := planner.choose(OFFERS + 1, EXPLORING_PENALTY, staleness, recent)):
                return
            yield [plan for plan in recent for _ in range(self._batch)]
        while self.budget.spent < 1:
            self._learn(planner)
            self._pick_finalists(planner, self.finalists or recent)
            if not (batch := self._confirmations(planner)):
                return
            yield batch

    @property
    def _batch(self) -> int:
        return max(2, round(self.budget.expected / BATCHES))

    def _measure(self) -> Iterator[list[Plan]]:
        """Play the unchanged operation until it is clearly off the aim, or surely at it."""
        while (now := self.tallies[()]).battles < ENOUGH and self.budget.spent < 0.6:
            doubt = now.error / 2 if self.budget.spent < 0.2 else 0
            is_off = abs(now.share - self.aim) > TOLERANCE + doubt and not reaches(now, self.aim)
            if is_off and now.battles >= min(40, self.budget.expected / 20):
                return
            yield [() for _ in range(2 * self._batch)]

    def _learn(self, planner: Planner) -> None:
        for plan, runs in self._unlearnt.items():
            successes = sum((run.winner == Side.SQUAD) == self._easier for run in runs)
            planner.model.learn(plan, successes, len(runs))
        self._unlearnt = {}

    def _pick_finalists(self, planner: Planner, recent: Sequence[Plan]) -> None:
        played = dict.fromkeys(filter(None, self._played), 0.0)
        # Late on, there is no time to try a small plan that is less likely to reach the aim.
        size_penalty = FINAL_PENALTY * (1 - self.budget.spent)
        best = planner.choose(OFFERS, size_penalty, played, recent)
        if not self.finalists:
            self.finalists = best
            return
        for count in range(len(best), 0, -1):  # As many of the best as there are battles for.
            plans = planner.refill(best[:count], OFFERS, self.finalists)
            if len(plans) >= len(self.finalists) and self._owed(plans) <= self.budget.left:
                self.finalists = plans
                return

    def _owed(self, plans: Sequence[Plan]) -> int:
        """How many more battles these plans need, before they can be offered."""
        searching = (1 - self._spent_measuring) * self.budget.expected
        each = min(MOST_OWED, round(OWED_SHARE * searching))
        return sum(max(0, each - self._played[plan]) for plan in plans)

    def _confirmations(self, planner: Planner) -> list[Plan]:
        """The next battles, for whichever finalists have had fewest."""
        counts = {plan: self._played[plan] for plan in self.finalists}
        size = max(len(counts), min(self.budget.left, OFFERS * self._batch))
        most, weights = dict.fromkeys(counts, ENOUGH), dict.fromkeys(counts, 1.0)
        if counts and self.budget.left - self._owed(self.finalists) >= size:
            weights[min(counts, key=planner.size)] = 1.4  # The smallest is the likeliest choice.
            # A newcomer gets only a few at first, since those may be enough to rule it out.
            most = {plan: min(ENOUGH, n + max(self._batch, n // 2)) for plan, n in counts.items()}
        batch = []
        for _ in range(size):
            if wanting := [plan for plan, count in counts.items() if count < most[plan]]:
                plan = min(wanting, key=lambda each: counts[each] / weights[each])
                counts[plan] += 1
                batch.append(plan)
        return sorted(batch)
