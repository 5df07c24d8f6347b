"""The estimate that is adjusted for luck: whether it is unbiased, and how soon it is precise.

    python -m tests.benchmarks.estimate [BATTLES] [ENCOUNTER]... [--seed SEED] [--commit COMMIT]

Each ± is a 95% half-width. "Covers" cuts the battles into runs of 20, and counts the runs whose
estimate is within its error of the plain count over all. Times are CPU seconds in one process. The
earlier release is given today's share of wins, so that both answer the same question.
"""

import os
import resource
import subprocess
import sys
from argparse import ArgumentParser
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.estimate import Z95, interval
from ggg_tui.play.simulation import Summary, Trial
from tests.benchmarks.checkout import checkout_of
from tests.benchmarks.speed import GRUNTS, PCS
from tests.content import CONTENT

RELEASE = "411e6be"  # 0.2.0.
RUN, WANTED_ERROR = 20, 0.03
FIELDS = {
    "Grunts": (GRUNTS, GRUNTS),
    "PCs": (PCS, PCS),
    "Rival": (PCS[:2], ("Power", "Bravery")),
}
OPERATIONS = ("Glory at the Gate", "Element G")


def encounter(name):
    """An encounter's setup, and the arguments that give it to `ggg sim`."""
    if name not in FIELDS:
        return find_operation(CONTENT, name).to_setup(), [name]
    squad, against = FIELDS[name]
    teams = ([find_unit(CONTENT, unit) for unit in team] for team in (squad, against))
    sides = ["--squad", ",".join(squad), "--against", ",".join(against)]
    return open_field(CONTENT, *teams).to_setup(), sides


def earlier_seconds(checkout, arguments, battles):
    """The time that a battle takes in the checkout, without the launch and the first battle."""

    def seconds(runs):
        command = [sys.executable, "-m", "ggg_tui", "sim", *arguments, "-n", str(runs)]
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        options = {"cwd": checkout, "env": os.environ | {"PYTHONPATH": checkout}}
        subprocess.check_output([*command, "--seed", "1", "--jobs", "1"], **options)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    seconds(1)  # The first launch compiles the source.
    return (seconds(battles + 1) - seconds(1)) / battles


def plain_battles_needed(share):
    def error(battles):
        return max(abs(end - share) for end in interval(share * battles, battles))

    return next(battles for battles in count(1) if error(battles) <= WANTED_ERROR)


def report(name, seeds, checkout, earlier_battles):
    setup, arguments = encounter(name)
    trial, began = Trial(CONTENT, setup, "veteran", "veteran"), process_time()
    summary = Summary([trial.play(seed) for seed in seeds])
    seconds = (process_time() - began) / len(seeds)
    assert not summary.errors, summary.errors[0]
    found, lucks = summary.estimate, [run.luck for run in summary.runs]
    plain, gain = found.wins / found.battles, found.effective_battles / found.battles
    noise = Z95 * stdev(lucks) / sqrt(len(lucks))
    runs = [Summary(summary.runs[at : at + RUN]).estimate for at in range(0, len(seeds), RUN)]
    covered = sum(abs(run.share - plain) <= run.error for run in runs)
    print(f"{name}: luck {fmean(lucks):+.3f} ±{noise:.3f}; covers {covered} of {len(runs)}")
    print(f"  plain {plain:.1%}, adjusted {found.share:.1%} ±{found.error:.1%}")
    print(f"  a battle is worth {gain:.2f} plain ones, and takes {1000 * seconds:.0f} ms")
    needed = plain_battles_needed(found.share)
    now = needed / gain * seconds
    then = needed * earlier_seconds(checkout, arguments, earlier_battles)
    print(f"  ±3 points in {now:.0f} s, against {then:.0f} s: {then / now:.1f} times sooner")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=1000)
    parser.add_argument("encounters", nargs="*", default=[*FIELDS, *OPERATIONS])
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--earlier", type=int, default=200, help="battles to time on that commit")
    args = parser.parse_args()
    tune_gc(UNWATCHED)
    with checkout_of(args.commit) as folder:
        for each in args.encounters:
            report(each, range(args.seed, args.seed + args.battles), folder, args.earlier)
