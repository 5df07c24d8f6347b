"""Fits the weights of the chance to win to the battles that `tools.chance_battles` has played.

python -m tools.fit_chance FOLDER [--write] [--test] [--jobs N]

It reports on the fitted battles by cross-validation, and with `--test` on the held-out ones.
"""

from argparse import ArgumentParser
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from ggg_tui.common.caches import clear_battle_caches
from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.gm.chance.fighters import Sides
from ggg_tui.gm.chance.formula import NAMES, WEIGHTS_FILE, Formula, Limits, Terms, Weights
from ggg_tui.gm.chance.goals import Goals
from ggg_tui.gm.chance.position import force
from ggg_tui.play.parallel import in_parallel
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Body, Fate
from ggg_tui.rules.views import view
from tools.chance_battles import CONTENT, load

# Where the fit starts, and where a weight stays if the battles say little about it.
GUESS = Weights(
    toughness=(0.2, 0.3, 0.2, 0.6, 2, 0.4, 0.4),
    fire=(0.15, 0.15, 0.03, 0.2, 0.15, 0.4, 2, 0.3, 0.05, 0.1),
    tempo=(0.2, 1.5, 0.2),
    edge=(1, 1.5),
    task=(0.5,) * len(NAMES["task"]),
    odds=(0.4, 0.4, 1, 0.5),
    power=(2, 1.3, 0.7, 2, 2, 2, 3, 2),
)
PENALTY = 2.0  # On the square of the logarithm of each weight's ratio to its guess.
RESULT_SHARE = 0.7  # How much of a position's target is the next one's target, and not its chance.
PASSES, FOLDS = 4, 4


class Rows(NamedTuple):
    """Positions, with one row of each array for each."""

    inputs: np.ndarray  # Of the formula: see `chances`.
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
    found = []
    for side in Side:
        own = [u for u in state.units.values() if u.side is side and u.body is Body.MECHA]
        left = sum(unit.left for unit in own if unit.fate in (None, Fate.AWAITED))
        found += [left / 50, log(1 + left), left / max(1, sum(u.capacity for u in own))]
    return found


def inputs_of(battle):
    sides = Sides(battle)
    goals, (squad, enemy) = Goals(battle, sides), sides.totals()
    return np.hstack([*squad, *enemy, *goals.terms, *goals.limits({})]).astype(float)


def chances(weights, inputs):
    """The game's own formula, run on every row at once."""
    columns = iter(inputs.T)

    def take(table):
        return [next(columns) for _ in NAMES[table]]

    squad, enemy = (
        force(weights, (take("toughness"), take("fire"), take("tempo"), next(columns)))
        for _ in Side
    )
    terms = Terms(take("edge"), take("task"), next(columns), next(columns))
    return Formula(weights, terms).chance(squad, enemy, Limits(*columns))


def rows_of(path):
    """The rows for one batch. Its positions are seen by each side in turn."""
    rows = []
    for number, played in enumerate(load(path)):
        about = played.result, f"{path.stem}/{number}", played.operation, played.kind
        for nth, state in enumerate(played.states):
            side = Side.ENEMY if (number + nth) % 2 else Side.SQUAD
            seen = view(Battle(played.setup, CONTENT.rulebook, state), side)
            rows.append((inputs_of(seen), threshold_features(state), *about, played.held_out))
    clear_battle_caches()
    return rows


def targets(rows, said):
    """Each battle's result, blended with the chances on the way to it, as in TD(lambda).

    The blend has much less noise than the result alone.
    """
    found, goes_on = rows.result.copy(), rows.battle[:-1] == rows.battle[1:]
    for row in np.flatnonzero(goes_on)[::-1]:
        found[row] = RESULT_SHARE * found[row + 1] + (1 - RESULT_SHARE) * said[row + 1]
    return found


def fit(rows):
    """The weights with the least squared error. It fits their logarithms, so none is negative."""
    guess, ends = np.hstack(GUESS), np.cumsum([len(table) for table in GUESS])[:-1]
    inputs = np.asfortranarray(rows.inputs)

    def weights(logs):
        return Weights(*np.split(guess * np.exp(logs), ends))

    def errors(logs, wanted):
        return np.concatenate([chances(weights(logs), inputs) - wanted, PENALTY**0.5 * logs])

    logs, wanted = np.zeros(len(guess)), rows.result
    for _ in range(PASSES):
        logs = least_squares(errors, logs, args=(wanted,), max_nfev=3).x
        wanted = targets(rows, chances(weights(logs), inputs))
    return weights(logs)


def baseline(fitted, judged):
    """The chances from a logistic fit on Threshold alone. A draw is half a win."""
    features, won = np.vstack([fitted.threshold] * 2), np.repeat([1, 0], len(fitted.result))
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(features, won, np.concatenate([fitted.result, 1 - fitted.result]))
    return model.predict_proba(judged.threshold)[:, 1]


def predictions(weights, fitted, judged):
    return np.array([chances(weights, judged.inputs), baseline(fitted, judged)])


def cross_validated(rows):
    both = np.zeros((2, len(rows.result)))
    for fitted, judged in GroupKFold(FOLDS).split(rows.result, groups=rows.operation):
        both[:, judged] = predictions(fit(part := rows.where(fitted)), part, rows.where(judged))
    return both


def report(title, rows, both):
    print(f"\n{title}: {len(rows.result)} positions of {len(set(rows.operation))} operations")
    print("Kind          Battles   Brier  Threshold alone  Lower by")
    for kind in (*sorted(set(rows.kind)), "all"):
        chosen = (rows.kind == kind) | (kind == "all")
        ours, theirs = ((both[:, chosen] - rows.result[chosen]) ** 2).mean(axis=1)
        battles = len(set(rows.battle[chosen]))
        print(f"{kind:<14}{battles:7}{ours:8.4f}{theirs:17.4f}{1 - ours / theirs:10.1%}")
    print("Tenth     Battles    Said     Won     Off  Standard error")
    for tenth in range(10):
        if (chosen := np.minimum(9, (10 * both[0]).astype(int)) == tenth).any():
            said, won = both[0, chosen], rows.result[chosen]
            # The battles of one operation are not independent, and still less are their positions.
            _, group = np.unique(rows.operation[chosen], return_inverse=True)
            off = won - said
            error = np.linalg.norm(np.bincount(group, off - off.mean())) / len(off)
            print(
                f"{10 * tenth:3}-{10 * tenth + 10:<3}%{len(set(rows.battle[chosen])):9}"
                f"{said.mean():8.1%}{won.mean():8.1%}{100 * off.mean():+8.1f}{100 * error:16.1f}"
            )


def write(weights, battles):
    lines = [f"# Written by `python -m tools.fit_chance`, from {battles} battles."]
    for (table, names), values in zip(NAMES.items(), weights, strict=True):
        lines += ["", f"[{table}]"]
        lines += (f"{name} = {value:.4f}" for name, value in zip(names, values, strict=True))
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
    weights = fit(fitted)
    if args.test:
        report("Held out", held_out, predictions(weights, fitted, held_out))
    if args.write:
        write(weights, len(set(fitted.battle)))


if __name__ == "__main__":
    main()
