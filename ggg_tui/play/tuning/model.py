"""What the battles so far say of every plan, whether or not it has been played.

It is a Bayesian logistic regression. The log of the squad's odds is a sum of weights, whose prior
is each change's guess. Changes share the weights of their kind and their target, so a battle with
one enemy delayed also says something of removing it. Each batch of battles updates a Gaussian by
matching its moments (assumed density filtering).
"""

from collections.abc import Hashable, Sequence
from math import exp, log, log1p, sqrt

from ggg_tui.common.floats import float_sum
from ggg_tui.play.tuning.change import Change

Plan = tuple[int, ...]  # Indices of changes, in rising order.
Terms = dict[Hashable, float]  # A factor for each weight. Before any battle, a weight is N(0, 1).

BASE_SPREAD = 2.5  # Of the unchanged operation's log odds.
# How wrong a guess may be, as a share of it, for reasons that it shares with other changes.
ALL_SPREAD, KIND_SPREAD, TARGET_SPREAD, KIND_TARGET_SPREAD = 0.3, 0.35, 0.3, 0.35
OWN_SPREAD, OWN_SHARE = 0.15, 0.15  # And for reasons of its own.
MIX_SPREAD = 0.15  # How far the effects of two changes may be from adding up.
_GRID = [step / 8 for step in range(-40, 41)]  # In standard deviations.


def logit(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return log(chance / (1 - chance))


def log_sigmoid(x: float) -> float:
    return min(0, x) - log1p(exp(-abs(x)))


class Model:
    """The log of the odds of moving towards the aim: of a win if it is higher, else of a loss."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._changes = changes
        self._terms = [_terms(index, change) for index, change in enumerate(changes)]
        self._rows: dict[Hashable, int] = {}  # Only the weights that a battle has borne on.
        self._means: list[float] = []
        self._covariance: list[list[float]] = []

    def effects(self) -> list[float]:
        """What each change is now expected to add."""
        pairs = zip(self._changes, self._terms, strict=True)
        return [change.guess + self._mean(terms) for change, terms in pairs]

    def predict(self, plan: Plan) -> tuple[float, float]:
        """The mean and the standard deviation of a plan's log odds."""
        terms = self._plan_terms(plan)
        known = [(self._rows[key], x) for key, x in terms.items() if key in self._rows]
        parts = [x * x for key, x in terms.items() if key not in self._rows]
        parts += [x * y * self._covariance[i][j] for i, x in known for j, y in known]
        guess = float_sum(self._changes[index].guess for index in plan)
        return guess + self._mean(terms), sqrt(max(1e-6, float_sum(parts)))

    def learn(self, plan: Plan, successes: int, battles: int) -> None:
        mean, spread = self.predict(plan)
        shift, variance = _moments(mean, spread, successes, battles - successes)
        terms = [(self._row(key), x) for key, x in self._plan_terms(plan).items()]
        links = [float_sum(row[j] * x for j, x in terms) / spread for row in self._covariance]
        self._means = [old + link * shift for old, link in zip(self._means, links, strict=True)]
        for row, link in zip(self._covariance, links, strict=True):
            cut = link * (1 - min(1, variance))
            row[:] = [old - cut * other for old, other in zip(row, links, strict=True)]

    def _row(self, key: Hashable) -> int:
        if key not in self._rows:
            self._rows[key] = len(self._means)
            for row in self._covariance:
                row.append(0)
            self._covariance.append([*[0.0] * len(self._means), 1])
            self._means.append(0)
        return self._rows[key]

    def _mean(self, terms: Terms) -> float:
        return float_sum(
            x * self._means[self._rows[k]] for k, x in terms.items() if k in self._rows
        )

    def _plan_terms(self, plan: Plan) -> Terms:
        terms: Terms = {"base": BASE_SPREAD}
        for place, index in enumerate(plan):
            for key, x in self._terms[index].items():
                terms[key] = terms.get(key, 0) + x
            for other in plan[:place]:
                both = self._changes[index].guess * self._changes[other].guess
                terms["mix", other, index] = MIX_SPREAD * (0.5 + sqrt(both))
        return terms


def _terms(index: int, change: Change) -> Terms:
    guess = change.guess
    return {
        "all": ALL_SPREAD * guess,
        ("kind", change.kind): KIND_SPREAD * guess,
        ("target", change.target): TARGET_SPREAD * guess,
        ("kind and target", change.kind, change.target): KIND_TARGET_SPREAD * guess,
        ("own", index): OWN_SPREAD + OWN_SHARE * guess,
    }


def _moments(mean: float, spread: float, successes: int, failures: int) -> tuple[float, float]:
    """The mean and variance of a Gaussian log odds after some battles, in its old deviations."""
    logs = [
        successes * log_sigmoid(x) + failures * log_sigmoid(-x) - z * z / 2
        for z in _GRID
        for x in [mean + spread * z]
    ]
    peak = max(logs)
    weights = [exp(each - peak) for each in logs]
    total = float_sum(weights)
    shift = float_sum(w * z for w, z in zip(weights, _GRID, strict=True)) / total
    variance = float_sum(w * (z - shift) ** 2 for w, z in zip(weights, _GRID, strict=True)) / total
    return shift, max(variance, 0.002)
