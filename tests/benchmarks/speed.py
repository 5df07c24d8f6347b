"""How fast the GM thinks and the simulator runs. Nothing else should be using the machine.

python -m tests.benchmarks.speed
"""

import json
import os
import pty
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle, islice
from statistics import fmean, quantiles
from time import perf_counter

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.play.match import Match
from ggg_tui.rules.turn import Turn
from tests.content import CONTENT
from tests.invariants import machines

PCS = ("Kagutsuchi", "Paladin", "Queen Minerva", "Penderecki")
GRUNTS = ("Bravery", "Rotarum X1", "Dominion", "Magister B2")
FOURS = {
    "Grunts against Grunts": (GRUNTS, GRUNTS),
    "PCs against a Rival and Grunts": (PCS, ("Power", *GRUNTS[:3])),
    "PCs against PCs": (PCS, PCS),
}
BATTLES = 400
ARENA = shlex.split(
    "-arena 't:99 delay:0 4 orc warrior v 4 gnoll sergeant' "
    "-extra-opt-first view_delay=0 -extra-opt-first use_animations="
)


def crawl_rate():
    """Battles a second in the arena of Dungeon Crawl Stone Soup, or None if it is not installed."""
    crawl = shutil.which("crawl", path=f"{os.environ['PATH']}:/usr/games")
    if crawl is None:
        return None
    leader, follower = pty.openpty()
    with tempfile.TemporaryDirectory() as folder:
        began = perf_counter()
        arena = subprocess.Popen(
            [crawl, *ARENA],
            stdin=follower,
            stdout=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | {"TERM": "xterm"},
        )
        arena.wait()
        os.close(leader)
        return 99 / (perf_counter() - began)


def sim_rate(squad, against):
    sides = ["--squad", ",".join(squad), "--against", ",".join(against)]
    command = [sys.executable, "-m", "ggg_tui", "sim", *sides, "-n", str(BATTLES), "--seed", "1"]
    began = perf_counter()
    figures = json.loads(subprocess.check_output([*command, "--json"]))
    return BATTLES / (perf_counter() - began), figures["rounds"]["median"]


def order_times(pcs, grunts, level, battles):
    """The milliseconds that each order took, with the engine's own work left out."""
    teams = (
        [*map(partial(find_unit, CONTENT), islice(cycle(names), n))]
        for names, n in ((PCS, pcs), (GRUNTS, grunts))
    )
    setup, times = open_field(CONTENT, *teams).to_setup(), []
    for seed in range(battles):
        match = Match.begin(CONTENT, setup, machines(level), seed)
        while match.decision:
            ordering, began = isinstance(match.decision, Turn), perf_counter()
            choice = match.automatic()
            if ordering:
                times.append(1000 * (perf_counter() - began))
            match.answer(choice.answer)
    return times


if __name__ == "__main__":
    crawl_rate()  # Its first run builds a cache.
    rival = crawl_rate()
    print(f"crawl's arena: {rival:.1f} battles a second" if rival else "crawl is not installed")
    for name, sides in FOURS.items():
        print("{}: {:.1f} battles a second, of {} Rounds".format(name, *sim_rate(*sides)))
    for level, battles in ("veteran", 20), ("ace", 2):
        times = order_times(4, 8, level, battles)
        print(
            f"{level} at 4v8: 95th percentile {quantiles(times, n=20)[-1]:.1f} ms of {len(times)}"
        )
    small, large = fmean(order_times(2, 4, "veteran", 30)), fmean(order_times(20, 40, "veteran", 3))
    print(f"Mean order: {small:.1f} ms at 2v4, {large:.1f} ms at 20v40: {large / small:.1f} times")
    print(f"Most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
