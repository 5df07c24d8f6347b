"""How far the chances that `ggg tune` states are from the truth, where the truth is known.

    python -m tests.benchmarks.tune_errors [SEARCHES]

It runs the real search on the real changes to an operation, but each battle is one weighted coin.
A change's true effect is its guess times a random factor, and each pair of changes interacts.
"""

import sys
from functools import cache
from math import exp
from random import Random
from statistics import fmean

from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.play.simulation import BattleResult, Trial
from ggg_tui.play.tuning import Request
from ggg_tui.play.tuning.candidates import Candidates
from ggg_tui.play.tuning.model import logit
from ggg_tui.play.tuning.search import Budget, Search
from tests.content import CONTENT

# The chance as it is, the aim and the battles that a minute allows.
CASES = {"The Narrow Door": (0.03, 0.6, 700), "The Scrap That Walks": (0.25, 0.55, 1400)}


def easier_changes(name):
    request = Request(OperationDocument.open(CONTENT, name), 1, 1)
    trial = Trial(CONTENT, request.setup(), "veteran", "veteran")
    candidates = Candidates(request.document, request.operation(), request.setup)
    return candidates.changes([trial.play(seed) for seed in range(20)], True)


def offers(changes, now, aim, battles, seed):
    """Each finalist's tally and its true chance."""
    rng = Random(seed)

    @cache
    def noise(key, spread):
        return Random(f"{seed}{key}").gauss(0, spread)

    def effect(index):
        each = changes[index]
        shared = noise("a", 0.3) + noise(each.kind, 0.45) + noise(each.target, 0.3)
        return each.guess * exp(shared + noise(index, 0.2)) + noise((index,), 0.1)

    def chance(plan):
        mixed = sum(noise((a, b), 0.3) for a in plan for b in plan if a < b)
        return 1 / (1 + exp(-logit(now) - sum(map(effect, plan)) - mixed))

    search = Search(aim, Budget(3, battles), lambda *_: changes, lambda _: True)
    for batch in search.batches():
        for plan in batch:
            winner = "squad" if rng.random() < chance(plan) else "enemy"
            search.record(plan, BattleResult(0, winner))
    return [(search.tallies[plan], chance(plan)) for plan in search.finalists]


def report(name, now, aim, battles, searches):
    changes = easier_changes(name)
    found = [offers(changes, now, aim, battles, seed) for seed in range(searches)]
    every = [offer for each in found for offer in each]
    error = fmean((tally.share - true) ** 2 for tally, true in every) ** 0.5
    bias = fmean((true - tally.share) * (1 if true > aim else -1) for tally, true in every)
    held = fmean(abs(tally.share - true) <= 0.08 for tally, true in every)
    near = fmean(abs(true - aim) <= 0.08 for _, true in every)
    best = (min(each, key=lambda offer: abs(offer[0].share - aim))[1] for each in found if each)
    print(f"{name}, from {now:.0%} to {aim:.0%} in {battles} battles: {len(every)} offers")
    print(f"  the fewest battles for an offer: {min(tally.battles for tally, _ in every)}")
    print(f"  error {100 * error:.1f} points (RMS), bias towards the aim {100 * bias:+.1f}")
    print(f"  stated within 8 points of the truth: {held:.0%}")
    nearest = fmean(abs(true - aim) <= 0.08 for true in best)
    print(f"  truly within 8 of the aim: {near:.0%}, and {nearest:.0%} of those stated nearest")


if __name__ == "__main__":
    for name, case in CASES.items():
        report(name, *case, int(sys.argv[1]) if sys.argv[1:] else 60)
