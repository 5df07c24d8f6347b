"""Fits the battles that `tests.benchmarks.seasons` has kept, to say how hard each kind is.

The model is logistic in the logarithm of the enemy's strength, which `--design strength` varies at
random. So every other term can be given as the factor on that strength which would cancel it. Each
term is drawn towards 0, so that one with few battles asks for little change.
"""

from math import exp, log

import numpy as np

from tests.benchmarks.season_report import Z, battles_of, grouped, label, wins

STEPS = 30
SLOPE = "strength"
# The spread that each family of terms is expected to have, in log odds.
SPREADS = {SLOPE: 10, "stage": 3, "risk": 1, "size": 1, "squad": 0.4, "mission": 0.8}
SPREADS |= {"circumstance": 0.5, "boss": 0.9, "rival": 0.4}


def stage(battle):
    kind = f"Boss, {battle['risk']}" if battle["boss"] else "operations"
    return f"{battle['campaign']}, Arc {battle['arc']} {kind}"


def terms(battle):
    """The value of each of the model's terms for one battle, by its family and name."""
    kind = "Boss" if battle["boss"] else "operation"
    found = {
        (SLOPE, ""): log(1 + battle["percent"] / 100),
        ("stage", stage(battle).removesuffix(f", {battle['risk']}")): 1,
        ("risk", f"{kind}, {battle['risk']}"): 1,
        ("size", f"{kind}, {battle['size']}"): 1,
        ("squad", battle["squad"]): 1,
    }
    if battle["boss"]:
        found["boss", f"{battle['campaign']}, {battle['boss']}"] = 1
    else:
        found["mission", battle["mission"]] = 1
    return found | {(key, battle[key]): 1 for key in ("circumstance", "rival") if battle[key]}


class Model:
    """The chance of winning a battle, from its `terms`."""

    def __init__(self, battles):
        self.names = sorted({name for battle in battles for name in terms(battle)})
        rows, won = self._rows(battles), np.array([battle["won"] for battle in battles], float)
        prior = np.diag([SPREADS[family] ** -2.0 for family, _ in self.names])
        self.weights = np.zeros(len(self.names))
        for _ in range(STEPS):
            chances = 1 / (1 + np.exp(-rows @ self.weights))
            curvature = rows.T * (chances * (1 - chances)) @ rows + prior
            gradient = rows.T @ (won - chances) - prior @ self.weights
            self.weights += np.linalg.solve(curvature, gradient)
        self.errors = np.sqrt(np.diag(np.linalg.inv(curvature)))
        self.slope = self.weights[self.names.index((SLOPE, ""))]

    def _rows(self, battles):
        return np.array(
            [[each.get(name, 0) for name in self.names] for each in map(terms, battles)]
        )

    def chance(self, battles, percent):
        """The mean chance of these battles, with the enemy's strength changed by a percentage."""
        rows = self._rows([battle | {"percent": percent} for battle in battles])
        return np.mean(1 / (1 + np.exp(-rows @ self.weights)))


def _percents(battles):
    """Round percentages that span those that were tried."""
    tried = [battle["percent"] for battle in battles]
    return list(range(min(tried) // 10 * 10, max(tried) + 1, 10))


def report(runs):
    battles = battles_of(runs)
    if len({battle["percent"] for battle in battles}) < 2:
        yield "The fit needs runs with `--design strength`."
        return
    model, percents = Model(battles), _percents(battles)
    yield f"{len(battles)} battles. 10% more strength is {model.slope * log(1.1):+.2f} in log odds."
    yield f"\nFitted wins, with the enemy's strength changed by {percents} percent"
    rows = [battle | {"stage": stage(battle)} for battle in battles]
    for values, group in grouped(rows, "stage"):
        chances = " ".join(f"{model.chance(group, each):4.0%}" for each in percents)
        yield f"{label(values)} {chances}   seen {wins(group)}"
    yield "\nThe factor on the enemy's strength that would cancel each term"
    for name, weight, error in zip(model.names, model.weights, model.errors, strict=True):
        if name[0] not in (SLOPE, "stage"):
            group = [battle for battle in battles if name in terms(battle)]
            factor = f"{exp(-weight / model.slope):.2f} ±{Z * error / abs(model.slope):.2f}"
            yield f"{label(name)} {factor}   seen {wins(group)}"
