"""Every extreme file, and then N damaged ones of each kind.

    python -m tests.fuzz [N] [--first SEED] [--kind KIND] [--no-extremes] [--keep FOLDER]

It fails unless each is refused in clear words, or else loads and can be used.
"""

import os
import resource
import shutil
import signal
import sys
import traceback
from argparse import ArgumentParser
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from tests.fuzz.kinds import KINDS
from tests.fuzz.trials import LOADED, REFUSED, mutant, verdict, written

FAILED = "failed"
MOST_SECONDS, MOST_WAITING = 30, 120  # For one input: of CPU, and by the clock.
MOST_MEMORY = 1 << 30


class Overdue(BaseException):
    """Not an Exception, which a reader would take for damage."""


def _interrupt(*_):
    raise Overdue


@contextmanager
def _in_time():
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    signal.setitimer(signal.ITIMER_REAL, MOST_WAITING)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


class Soak:
    def __init__(self, keep):
        self.keep = keep
        self.counts = defaultdict(Counter)
        self.reading, self.using = defaultdict(dict), defaultdict(dict)  # Seconds, by kind.
        self.faults = {}  # The first input to fail at each place.

    def take(self, kind, label, make):
        with TemporaryDirectory() as folder:
            path = written(kind, make, Path(folder))
            start = process_time()

            def loaded():
                self.reading[kind][label] = process_time() - start

            try:
                with _in_time():
                    result = verdict(kind, path, loaded)
            except (Exception, Overdue) as error:
                result = FAILED
                self._note(kind, label, error, path)
            self.using[kind][label] = process_time() - start
            self.counts[kind][result] += 1

    def _note(self, kind, label, error, path):
        place = traceback.extract_tb(error.__traceback__)[-1]
        trace = "".join(traceback.format_exception(error, limit=-3))[-1200:]
        self.faults.setdefault((place.filename, place.lineno), f"{kind}, {label}\n{trace}")
        if self.keep and path.is_file():
            self.keep.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, self.keep / f"{label} {path.name}")

    def report(self):
        yield from self.faults.values()
        for kind, counts in self.counts.items():
            yield f"{kind}: " + ", ".join(f"{counts[r]} {r}" for r in (LOADED, REFUSED, FAILED))
            for what, times in ("read", self.reading[kind]), ("read and use", self.using[kind]):
                label = max(times, key=times.get, default=None)
                yield f"  slowest to {what}: {times.get(label, 0):.2f} s of CPU ({label})"
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        yield f"Peak memory: {peak >> (20 if sys.platform == 'darwin' else 10)} MB"


def main():
    parser = ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("count", type=int, nargs="?", default=500, metavar="N")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--kind", action="append", choices=KINDS)
    parser.add_argument("--no-extremes", action="store_true")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="For the inputs that fail.")
    args = parser.parse_args()
    signal.signal(signal.SIGPROF, _interrupt)
    signal.signal(signal.SIGALRM, _interrupt)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    soak = Soak(args.keep)
    with TemporaryDirectory() as os.environ["GGG_HOME"]:
        for kind in args.kind or KINDS:
            for label, make in () if args.no_extremes else KINDS[kind].extremes.items():
                soak.take(kind, label, make)
            for seed in range(args.first, args.first + args.count):
                content = mutant(kind, seed, more=True)
                soak.take(kind, f"seed {seed}", lambda path, content=content: content)
    print(*soak.report(), sep="\n")
    return int(bool(soak.faults))


if __name__ == "__main__":
    sys.exit(main())
