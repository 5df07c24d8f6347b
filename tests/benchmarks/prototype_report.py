"""What each Prototype is worth, from the battles that `tests.benchmarks.prototypes` has kept.

The margin is regressed on the hand, with a term for each battle's setup. The dice's luck has a mean
of 0, so a term for it takes out noise and adds no bias. A gain in margin becomes one in log odds at
the rate that these battles show, and `season_wins` turns that into Seasons.
"""

from math import exp, log, prod
from statistics import fmean, quantiles

import numpy as np

from ggg_tui.rules.sheet import Kind
from tests.benchmarks.season_report import Z, grouped, label, least_squares, wins
from tests.content import CONTENT

TARGET = 0, 20  # Points of Season wins.
CHANCES = 0.8, 0.8, 0.7, 0.8, 0.8, 0.7  # Of each battle, in a Season that is won half the time.


def log_odds(chance):
    return log(chance / (1 - chance))


def season_wins(gain):
    """The chance of winning the last battle and all but one other, with a gain in log odds."""
    *early, last = (1 / (1 + exp(-log_odds(each) - gain)) for each in CHANCES)
    return last * prod(early) * (1 + sum((1 - each) / each for each in early))


def points(gain):
    """The points of Season wins that a gain in each battle's log odds adds."""
    return 100 * (season_wins(gain) - season_wins(0))


def margin_gains(blocks, names):
    """Each Prototype's gain in margin, and its standard error."""
    battles = [(nth, each) for nth, block in enumerate(blocks) for each in block["battles"]]
    given = np.array([[name in each["given"] for name in names] for _, each in battles], float)
    luck = np.array([each["luck"] for _, each in battles])
    setups = np.eye(len(blocks))[[nth for nth, _ in battles]]
    margins = np.array([each["margin"] for _, each in battles])
    gains, errors = least_squares(np.hstack([given, luck, setups]), margins)
    return gains[: len(names)], errors[: len(names)]


def log_odds_for_margin(bare, dealt):
    """The log odds of a win that 1 of margin is worth, between battles without and with a hand."""
    odds = [log_odds(fmean(each["won"] for each in group)) for group in (bare, dealt)]
    margins = [fmean(each["margin"] for each in group) for group in (bare, dealt)]
    return (odds[1] - odds[0]) / (margins[1] - margins[0])


def shrunk(gains, errors):
    """The gains drawn towards their mean, each by the share of its variance that is noise."""
    mean = np.average(gains, weights=errors**-2)
    real = max(0, np.average((gains - mean) ** 2 - errors**2, weights=errors**-4))
    return mean + (gains - mean) * real / (real + errors**2)


def measured(dealt, name, gain, error, likeliest):
    """One row of the table, from gains in log odds."""
    named = [each["named"].get(name, 0) for each in dealt if name in each["given"]]
    least, most = points(gain - Z * error), points(gain + Z * error)
    return {
        "name": name,
        "line": CONTENT.of_kind(Kind.PROTOTYPE)[name].group,
        "points": points(gain),
        "error": (most - least) / 2,
        "shrunk": points(likeliest),
        "is_surely_outside": most < TARGET[0] or least > TARGET[1],
        "battles": len(named),
        "took_effect": fmean(map(bool, named)),
    }


def report(blocks):
    battles = [each for block in blocks for each in block["battles"]]
    bare, dealt = [b for b in battles if not b["given"]], [b for b in battles if b["given"]]
    names = sorted({name for each in dealt for name in each["given"]})
    rate = log_odds_for_margin(bare, dealt)
    gains, errors = (rate * each for each in margin_gains(blocks, names))
    columns = zip(names, gains, errors, shrunk(gains, errors), strict=True)
    rows = [measured(dealt, *each) for each in columns]
    yield f"{len(battles)} battles on {len(blocks)} setups. Intervals are of 95%."
    yield f"With none: {wins(bare)}"
    yield f"With a hand of {fmean(len(each['given']) for each in dealt):.1f}: {wins(dealt)}"
    yield f"0.1 of margin is {rate / 10:.2f} in log odds, or {points(rate / 10):.0f} points."
    yield "\nPoints of Season wins, then shrunk; its battles, and those whose events name it"
    for row in sorted(rows, key=lambda row: -row["points"]):
        seen = f"{row['shrunk']:+5.1f} {row['battles']:4} {row['took_effect']:5.0%}"
        yield f"{label([row['name']])} {row['points']:+5.1f} ±{row['error']:4.1f} {seen}"
    outside = [row for row in rows if not TARGET[0] <= row["points"] <= TARGET[1]]
    sure = [row["name"] for row in outside if row["is_surely_outside"]]
    yield f"\n{len(outside)} are outside {TARGET[0]}-{TARGET[1]}. Beyond their error: {sure}"
    yield "\nThe mean points of each line"
    for values, group in grouped(rows, "line"):
        yield f"{label(values)} {fmean(row['points'] for row in group):+5.1f}"
    yield "\nThe most Damage in one Action: the median battle, the 99th centile and the most"
    for title, group in ("With none", bare), ("With a hand", dealt):
        heaviest = [each["heaviest"] for each in group]
        centiles = quantiles(heaviest, n=100, method="inclusive")
        yield f"{label([title])} {centiles[49]:.0f}, {centiles[98]:.0f}, {max(heaviest)}"
