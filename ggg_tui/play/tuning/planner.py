"""Chooses the plans to play: small, likely to reach the aim, and unlike each other."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import combinations
from math import exp, inf, log, log1p

from ggg_tui.common.caches import local_cache
from ggg_tui.common.floats import float_sum
from ggg_tui.play.tuning.change import Change, Kind
from ggg_tui.play.tuning.model import Model, Plan, log_sigmoid, logit

MOST_CHANGES = 6  # In one plan.
BAND = 0.03  # How near the aim a plan should be.
BEAM = 8  # How many plans of each length are extended, of those that fall short.
SHORTLIST = 25  # How many unplayed plans are judged closely, for each kind of main change.
MOST_ALIKE = 0.9
LEAST_EFFECT = 0.12  # On the log odds. A weaker change would only pad a plan.


class Planner:
    """Ranks plans by a model. `aim` is the wanted chance of what the model counts as a success."""

    def __init__(
        self, changes: Sequence[Change], aim: float, is_sound: Callable[[Plan], bool]
    ) -> None:
        self.changes, self.model = changes, Model(changes)
        self._is_sound = local_cache(is_sound)
        self._low, self._high = logit(aim - BAND), logit(aim + BAND) + 2 * (aim + BAND >= 1)
        self._low -= 2 * (aim <= BAND)
        self._fits = [
            {n for n, other in enumerate(changes) if not change.conflicts_with(other)}
            for change in changes
        ]

    def size(self, plan: Plan) -> int:
        return sum(self.changes[index].size for index in plan)

    def choose(
        self, count: int, size_penalty: float, bonuses: Mapping[Plan, float], recent: Sequence[Plan]
    ) -> list[Plan]:
        """The best plans, each as unlike those before it as it can afford to be.

        A plan's score is the log of its chance to reach the aim, less `size_penalty` times the
        log of its size, plus its bonus. Those with a bonus are always considered, and so are the
        plans that are one change away from a `recent` one.
        """
        effects = self.model.effects()
        plans = dict.fromkeys((*bonuses, *self._shortlist(effects, size_penalty, recent)))
        scores = {
            plan: self._score(plan, *self.model.predict(plan), size_penalty) + bonuses.get(plan, 0)
            for plan in plans
        }
        return self._best(count, scores, effects)

    def refill(self, kept: Sequence[Plan], count: int, spares: Iterable[Plan]) -> list[Plan]:
        """The kept plans, and then the spare ones that are likeliest to reach the aim."""
        scores = {plan: self._score(plan, *self.model.predict(plan), 0) for plan in spares}
        return self._best(count, scores | dict.fromkeys(kept, inf), self.model.effects())

    def _best(self, count: int, scores: dict[Plan, float], effects: Sequence[float]) -> list[Plan]:
        chosen: list[Plan] = []
        while scores and len(chosen) < count:
            best = max(scores, key=scores.__getitem__)
            del scores[best]
            if self._is_sound(best):
                chosen.append(best)
                alike = {plan: self._likeness(plan, best, effects) for plan in scores}
                scores = {
                    plan: score + 1.5 * log1p(-alike[plan])
                    for plan, score in scores.items()
                    if alike[plan] < MOST_ALIKE
                }
        return chosen

    def _score(self, plan: Plan, mean: float, spread: float, size_penalty: float) -> float:
        # A logistic curve stands in for the Gaussian's, since a guess can be far out.
        low, high = (1.7 * (end - mean) / spread for end in (self._low, self._high))
        reaches = log_sigmoid(high) + log_sigmoid(-low) + log1p(-exp(low - high))
        return reaches - size_penalty * log(self.size(plan))

    def _shortlist(
        self, effects: Sequence[float], size_penalty: float, recent: Sequence[Plan]
    ) -> Iterator[Plan]:
        """The most promising plans by their means alone, which cost far less than spreads."""
        base = self.model.predict(())[0]
        gains: dict[Plan, float] = {}
        useful = {index for index, effect in enumerate(effects) if effect >= LEAST_EFFECT}

        def extend(plans: Iterable[Plan]) -> list[Plan]:
            longer = {}
            for plan in plans:
                gain = float_sum(effects[index] for index in plan)
                fitting = useful.intersection(*(self._fits[n] for n in plan))
                for index in sorted(fitting) if len(plan) < MOST_CHANGES else ():
                    longer[tuple(sorted((*plan, index)))] = gain + effects[index]
            gains.update(longer)
            return [plan for plan, gain in longer.items() if 0 < gain < self._low - base]

        short = extend([()])
        while (
            short
        ):  # Both the best for their size and the strongest, or a far aim would not be reached.
            small = nlargest(BEAM, short, key=lambda plan: gains[plan] / (self.size(plan) + 3))
            short = extend(dict.fromkeys(small + nlargest(BEAM // 2, short, key=gains.__getitem__)))
        for plan in recent:
            extend([plan, *combinations(plan, len(plan) - 1)])
        by_kind: dict[Kind, list[tuple[float, Plan]]] = {}
        for plan, gain in gains.items():
            score = self._score(plan, base + gain, 0.3 + 0.2 * abs(gain), size_penalty)
            main = self.changes[max(plan, key=effects.__getitem__)]
            by_kind.setdefault(main.kind, []).append((score, plan))
        return (plan for found in by_kind.values() for _, plan in nlargest(SHORTLIST, found))

    def _likeness(self, one: Plan, other: Plan, effects: Sequence[float]) -> float:
        """The share of either plan's effect that comes from changes like the other's."""

        def shared(plan: Plan, rest: Plan) -> float:
            weights = [max(0.05, effects[index]) for index in plan]
            alike = (max(_alike(self.changes[a], self.changes[b]) for b in rest) for a in plan)
            return float_sum(w * x for w, x in zip(weights, alike, strict=True)) / float_sum(
                weights
            )

        return max(shared(one, other), shared(other, one))


def _alike(one: Change, other: Change) -> float:
    if one.kind is other.kind:
        return 1 if one.target == other.target else 0.7
    return 0.2 if one.target == other.target else 0
