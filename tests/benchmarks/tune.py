"""`ggg tune`: how long it takes, and whether its advice holds on fresh seeds.

    python -m tests.benchmarks.tune [CASE]... [--check BATTLES] [--seed SEED]

A case is `OPERATION:AIM` or `OPERATION:AIM:UNIT,UNIT`. Times are CPU seconds in one process, and
two cores take a little over half as long. Each offer is made into a file, which is played afresh.
The first offer gets twice as many battles as the others, since it is the one that `--to` writes.
"""

from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from time import process_time

from ggg_tui.builder.operation_document import OperationDocument
from ggg_tui.data.library import find_unit
from ggg_tui.play.simulation import Summary, Trial
from ggg_tui.play.tuning import Request, tune
from ggg_tui.play.tuning.report import chance_text
from ggg_tui.play.tuning.tuned_file import tuned_copy
from tests.content import CONTENT

CASES = (
    "Bus Route Nine:70",
    "The Scrap That Walks:55",
    "Mitsurugi Shore:40:Halcyon,Penderecki,Falconer",
    "The Narrow Door:60",
)


def report(case, seed, battles):
    name, aim, *units = case.split(":")
    squad = tuple(find_unit(CONTENT, unit) for listed in units for unit in listed.split(","))
    request = Request(OperationDocument.open(CONTENT, name), int(aim) / 100, seed, squad)
    began = process_time()
    (found,) = deque(tune(request, jobs=1), 1)
    seconds = process_time() - began
    print(f"{case}: was {chance_text(found.now)}; {found.battles} battles in {seconds:.0f} s")
    for place, offer in enumerate(found.offers):
        setup = tuned_copy(request, offer, Path("tuned.toml")).operation().to_setup(squad)
        trial, count = Trial(CONTENT, setup, "veteran", "veteran"), battles // (2 if place else 1)
        fresh = Summary([trial.play(seed) for seed in range(count)]).estimate
        said = f"{chance_text(offer.chance)}{'' if offer.reaches else ' (a miss)'}"
        print(f"  said {said}, fresh {chance_text(fresh)}: {offer.text}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES)
    parser.add_argument("--check", type=int, default=600, help="fresh battles for the first offer")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for each in args.cases:
        report(each, args.seed, args.check)
