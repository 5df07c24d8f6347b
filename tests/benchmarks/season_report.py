"""The balance of the runs that `tests.benchmarks.seasons` has kept."""

from collections import Counter, defaultdict
from itertools import combinations
from statistics import fmean, median

import numpy as np

from ggg_tui.season.loot.prototypes import LINES
from ggg_tui.season.simulation import BEST

PLAIN, LABELS, STRENGTH, PROTOTYPES = "plain", "labels", "strength", "prototypes"  # The designs.
Z = 1.96  # For intervals of 95%.
LEAST_OF_A_LINE = 2  # The Prototypes that make a run one of that line.
RUNS_A_TERM = 3  # Fewer give no useful regression.


def grouped(rows, *keys):
    """The rows for each set of values of these keys, in order."""
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return sorted(groups.items())


def battles_of(runs):
    """Each battle, with its run's settings."""
    keys = "campaign", "size", "squad", "seed"
    return [{key: run[key] for key in keys} | each for run in runs for each in run["battles"]]


def interval(won, played):
    """Wilson's interval for a share of wins, in percent."""
    middle = (won + Z**2 / 2) / (played + Z**2)
    half = Z * (won * (played - won) / played + Z**2 / 4) ** 0.5 / (played + Z**2)
    return 100 * max(0, middle - half), 100 * (middle + half)


def wins(rows):
    won = sum(row["won"] for row in rows)
    least, most = interval(won, len(rows))
    return f"{won / len(rows):4.0%} of {len(rows):4} ({least:.0f}-{most:.0f})"


def label(values):
    return f"  {' '.join(map(str, values)):32}"


def win_table(title, rows, *keys):
    yield f"\n{title}"
    for values, group in grouped(rows, *keys):
        yield f"{label(values)} {wins(group)}"


def labels(title, battles):
    yield f"\n{title}"
    rows = [each | {"kind": "Boss" if each["boss"] else "operation"} for each in battles]
    for values, group in grouped(rows, "campaign", "kind", "risk"):
        verdict = "no band"
        if band := group[0]["band"]:
            won = sum(each["won"] for each in group)
            least, most = interval(won, len(group))
            verdict = "OUTSIDE" if most < band[0] or least > band[1] else "outside, within error"
            if band[0] <= 100 * won / len(group) <= band[1]:
                verdict = "inside"
            verdict = f"{band[0]}-{band[1]}: {verdict}"
        yield f"{label(values)} {wins(group):24} {verdict}"


def hangar_visits(runs):
    rows = [each | {"won": each["can_buy"]} for run in runs for each in run.get("visits", ())]
    yield from win_table("Hangar visits with something to buy, by what came before", rows, "after")


def overlap(runs, key):
    """The mean share of the shorter of two runs' lists that the other has too."""
    pairs = combinations([set(run[key]) for run in runs if run[key]], 2)
    return fmean([len(one & other) / min(len(one), len(other)) for one, other in pairs] or [0])


def contents(runs):
    yield "\nWhat two runs share, and what a won run gained"
    for values, group in grouped(runs, "campaign"):
        shared = f"{overlap(group, 'scenes'):.0%} of Scenes"
        shared += f", {overlap(group, 'prototypes'):.0%} of Prototypes"
        if won := [run for run in group if run["won"]]:
            shared += f"; {fmean(run['parts'] for run in won):.1f} parts"
            shared += f", {fmean(len(run['prototypes']) for run in won):.1f} Prototypes"
        yield f"{label(values)} {shared}"


def lengths(battles):
    yield "\nBattles: the median and the most"
    for values, group in grouped(battles, "size"):
        rounds, enemies = [b["rounds"] for b in group], [len(b["enemies"]) for b in group]
        told = f"{median(rounds):g} and {max(rounds)} Rounds"
        told += f", {median(enemies):g} and {max(enemies)} enemies"
        yield f"{label(('squad of', *values))} {told}"


def lines(runs):
    """The wins of runs by the lines of which they ended with several. Long runs hold more."""
    held = [(run, Counter(run["lines"])) for run in runs]
    rows = [
        run | {"line": line}
        for run, counts in held
        for line in LINES
        if counts[line] >= LEAST_OF_A_LINE
    ]
    yield from win_table(f"Runs with {LEAST_OF_A_LINE} or more of a line", rows, "line")


def least_squares(terms, outcomes):
    """Each coefficient, and its standard error."""
    inverse = np.linalg.pinv(terms.T @ terms)
    fitted = inverse @ terms.T @ outcomes
    variance = np.sum((outcomes - terms @ fitted) ** 2) / (len(outcomes) - terms.shape[1])
    return fitted, np.sqrt(variance * np.diag(inverse))


def prototype_gains(runs):
    """A regression of wins on the Prototypes that were given at random, within each squad.

    The first battle's margin is a second measure, which has less noise and no survivors' bias.
    """
    runs = [run for run in runs if run["battles"]]
    counts = Counter(name for run in runs for name in run["given"])
    names, squads = sorted(counts), sorted({run["squad"] for run in runs})
    yield f"\nPrototypes given at the start, in {len(runs)} runs: points of wins, and of margin"
    outcomes = [
        100 * np.array([run["won"] for run in runs], float),
        100 * np.array([run["battles"][0]["margin"] for run in runs]),
    ]
    of_squad = np.array([[run["squad"] == each for each in squads] for run in runs], float)
    given = np.array([[name in run["given"] for name in names] for run in runs], float)
    for titles, terms in (["Any one"], given.sum(1, keepdims=True)), (names, given):
        if len(runs) < RUNS_A_TERM * (len(titles) + len(squads)):
            yield f"  Too few runs for {len(titles)} terms."
            continue
        fits = [least_squares(np.hstack([terms, of_squad]), each) for each in outcomes]
        for place in np.argsort(-fits[0][0][: len(titles)]):
            gains = (f"{gain[place]:+6.1f} ±{Z * error[place]:4.1f}" for gain, error in fits)
            count = np.count_nonzero(terms[:, place])
            yield f"{label([titles[place]])} {'  '.join(gains)}  in {count} runs"


def report(runs):
    yield f"{len(runs)} runs. Intervals are of 95%."
    yield from (f"ERROR {r['campaign']} {r['seed']}: {r['error']}" for r in runs if r["error"])
    for (episodes,), group in grouped([run for run in runs if not run["error"]], "episodes"):
        yield f"\nSeasons of {episodes} Episodes"
        yield from _report(group)


def _report(runs):
    plain = [run for run in runs if run["design"] in (PLAIN, LABELS)]
    best = [run for run in plain if run["choices"] == BEST]
    usual = [run for run in best if not run["rank"]]
    yield from win_table("By rank", best, "campaign", "rank")
    yield from win_table("By the squad's size, at rank 0", usual, "size")
    yield from win_table("By squad, at rank 0", usual, "campaign", "size", "squad")
    unranked = [run for run in plain if not run["rank"]]
    yield from win_table("By choices, at rank 0", unranked, "campaign", "choices")
    battles = [each for each in battles_of(usual) if not each.get("passed_over")]
    yield from labels("Risk labels of the battles that the autopilot chose", battles)
    every = battles_of(run for run in usual if run["design"] == LABELS)
    yield from labels("Risk labels of every battle on the map", every)
    yield from hangar_visits(usual)
    yield from win_table("Battles by Episode", battles, "campaign", "episode")
    yield from lengths(battles)
    yield from contents(usual)
    yield from lines(usual)
    if given := [run for run in runs if run["design"] == PROTOTYPES]:
        yield from prototype_gains(given)
