"""Each level of the AI against the one below it, with the same squad on both sides.

python -m tests.benchmarks.mirrors [BATTLES] [LEVEL]... [--seed SEED]
"""

from argparse import ArgumentParser
from collections import Counter
from functools import cache, partial
from itertools import pairwise

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.play.estimate import interval
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from tests.content import CONTENT

SQUADS = (
    "Kagutsuchi, Paladin, Queen Minerva",
    "Bravery, Rotarum X1, Magister B2",
    "Power, Penderecki",
    "Dominion, Majesty, Karakuri",
    "Victory, Lapis",
)


@cache
def mirror(names):
    squad = [find_unit(CONTENT, name) for name in names.split(", ")]
    setup = open_field(CONTENT, squad, squad).to_setup()
    return evolve(setup, starters=tuple(evolve(each, secret=False) for each in setup.starters))


def mirror_for(seed):
    return mirror(SQUADS[seed % len(SQUADS)])


def wins(better, worse, number):
    """Whether the better level won, or None for a draw. Each seed is played from both sides."""
    seed, swapped = divmod(number, 2)
    levels = (worse, better) if swapped else (better, worse)
    run = Trial(CONTENT, mirror_for(seed), *levels).play(seed)
    assert not run.error, run
    return None if run.winner == "draw" else run.winner == ("enemy" if swapped else "squad")


def report(title, play, battles, first_seed, jobs):
    """Print the share of the battles that were won, in all and for each squad."""
    numbers = range(2 * first_seed, 2 * first_seed + battles)
    results = dict(zip(numbers, in_parallel(play, numbers, jobs), strict=True))
    counts = Counter(results.values())
    low, high = interval(counts[True], battles)
    print(f"{title}: {counts[True] / battles:.1%} ({low:.0%} to {high:.0%}), {counts[None]} drawn")
    for place, squad in enumerate(SQUADS):
        if own := [won for number, won in results.items() if number // 2 % len(SQUADS) == place]:
            print(f"  {own.count(True) / len(own):4.0%}  {squad}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=400)
    parser.add_argument("levels", nargs="*", default=list(LEVELS))
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    for worse, better in pairwise(LEVELS):
        if better in args.levels:
            play = partial(wins, better, worse)
            report(f"{better} beats {worse}", play, args.battles, args.seed, args.jobs)
