"""Fits the weights of the chance to win to the battles that `tools.chance_battles` has played.

python -m tools.fit_chance FOLDER [--write] [--test] [--jobs N]

It reports on the fitted battles by cross-validation, and with `--test` on the held-out ones.
"""

from argparse import ArgumentParser
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.gm.chance.features import FACTS, GAINS
from ggg_tui.gm.chance.position import WEIGHTS_FILE, Race
from ggg_tui.play.parallel import in_parallel
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Fate
from ggg_tui.rules.views import view
from tools.chance_battles import CONTENT, load

STRENGTH_OF_DATA = 0.1  # The inverse of the penalty on weights. A battle's positions are alike.
FOLDS = 5


class Rows(NamedTuple):
    """Positions, with one row of each array for each."""

    features: np.ndarray
    threshold: np.ndarray  # The baseline's features.
    result: np.ndarray
    battle: np.ndarray
    operation: np.ndarray
    kind: np.ndarray
    held_out: np.ndarray

    def where(self, chosen):
        return Rows(*(column[chosen] for column in self))


def threshold_features(state):
    """Each side's Threshold left, reinforcements included: in points, in logs and as a share."""
    found = [1.0]
    for side in Side:
        own = [u for u in state.units.values() if u.side is side and u.id.isalnum() and not u.owner]
        left = sum(unit.left for unit in own if unit.fate in (None, Fate.AWAITED))
        found += [left / 50, log(1 + left), left / sum(unit.capacity for unit in own)]
    return found


def rows_of(path):
    """The rows for one batch. Its positions are seen by each side in turn."""
    rows = []
    for number, played in enumerate(load(path)):
        about = played.result, f"{path.stem}/{number}", played.operation, played.kind
        for nth, state in enumerate(played.states):
            side = Side.ENEMY if (number + nth) % 2 else Side.SQUAD
            seen = view(Battle(played.setup, CONTENT.rulebook, state), side)
            rows.append((Race(seen).features(), threshold_features(state), *about, played.held_out))
    return rows


def fit(features, result, gains=0):
    """Logistic weights, of which the first `gains` are not negative. A draw is half a win."""
    both, won = np.vstack([features, features]), np.repeat([1, 0], len(result))
    shares, used = np.concatenate([result, 1 - result]), np.ones(features.shape[1], bool)
    both, won, shares = both[shares > 0], won[shares > 0], shares[shares > 0]
    while True:
        model = LogisticRegression(
            C=STRENGTH_OF_DATA, fit_intercept=False, solver="newton-cholesky"
        )
        weights = np.zeros(len(used))
        weights[used] = model.fit(both[:, used], won, shares).coef_[0]
        if not gains or weights[:gains].min() >= 0:
            return weights
        used[weights[:gains].argmin()] = False


def predictions(fitted, judged):
    """The chances that the fit and the baseline give to some rows, when fitted to others."""
    ours = judged.features @ fit(fitted.features, fitted.result, len(GAINS))
    baseline = judged.threshold @ fit(fitted.threshold, fitted.result)
    return 1 / (1 + np.exp(-np.array([ours, baseline])))


def cross_validated(rows):
    chances = np.zeros((2, len(rows.result)))
    for fitted, judged in GroupKFold(FOLDS).split(rows.result, groups=rows.operation):
        chances[:, judged] = predictions(rows.where(fitted), rows.where(judged))
    return chances


def report(title, rows, chances):
    print(f"\n{title}: {len(rows.result)} positions of {len(set(rows.operation))} operations")
    print("Kind          Battles   Brier  Threshold alone  Lower by")
    for kind in (*sorted(set(rows.kind)), "all"):
        chosen = (rows.kind == kind) | (kind == "all")
        ours, baseline = ((chances[:, chosen] - rows.result[chosen]) ** 2).mean(axis=1)
        battles = len(set(rows.battle[chosen]))
        print(f"{kind:<14}{battles:7}{ours:8.4f}{baseline:17.4f}{1 - ours / baseline:10.1%}")
    print("Tenth     Battles    Said     Won     Off  Standard error")
    for tenth in range(10):
        if (chosen := np.minimum(9, (10 * chances[0]).astype(int)) == tenth).any():
            said, won = chances[0, chosen], rows.result[chosen]
            # The battles of one operation are not independent, and still less are their positions.
            _, group = np.unique(rows.operation[chosen], return_inverse=True)
            off = won - said
            error = np.linalg.norm(np.bincount(group, off - off.mean())) / len(off)
            print(
                f"{10 * tenth:3}-{10 * tenth + 10:<3}%{len(set(rows.battle[chosen])):9}"
                f"{said.mean():8.1%}{won.mean():8.1%}{100 * off.mean():+8.1f}{100 * error:16.1f}"
            )


def write(rows):
    weights = fit(rows.features, rows.result, len(GAINS))
    lines = [f"# Written by `python -m tools.fit_chance`, from {len(set(rows.battle))} battles."]
    lines += (f"{name} = {w:.4f}" for name, w in zip((*GAINS, *FACTS), weights, strict=True))
    (BASE_PACK / WEIGHTS_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    tune_gc(UNWATCHED)
    batches = in_parallel(rows_of, sorted(args.folder.glob("*.pickle")), args.jobs)
    rows = Rows(*map(np.array, zip(*(row for batch in batches for row in batch), strict=True)))
    fitted, held_out = rows.where(~rows.held_out), rows.where(rows.held_out)
    report("Cross-validation", fitted, cross_validated(fitted))
    if args.test:
        report("Held out", held_out, predictions(fitted, held_out))
    if args.write:
        write(fitted)


if __name__ == "__main__":
    main()
