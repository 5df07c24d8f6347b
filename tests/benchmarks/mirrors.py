"""Each level of the AI against the one below it, with the same squad on both sides.

python -m tests.benchmarks.mirrors [BATTLES] [LEVEL]...
"""

import sys
from functools import cache, partial
from itertools import pairwise

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.gm import LEVELS
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial, interval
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


def wins(better, worse, number):
    """Each seed is played twice, with the sides swapped. A draw is not a win."""
    seed, swapped = divmod(number, 2)
    levels = (worse, better) if swapped else (better, worse)
    run = Trial(CONTENT, mirror(SQUADS[seed % len(SQUADS)]), *levels).play(seed)
    assert not run.error, run
    return run.winner == ("enemy" if swapped else "squad")


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 400
    for worse, better in pairwise(LEVELS):
        if better in (sys.argv[2:] or LEVELS):
            won = list(in_parallel(partial(wins, better, worse), range(battles)))
            low, high = interval(sum(won), battles)
            print(f"{better} beats {worse}: {sum(won) / battles:.1%} ({low:.0%} to {high:.0%})")
            for place, squad in enumerate(SQUADS):
                own = [each for n, each in enumerate(won) if n // 2 % len(SQUADS) == place]
                print(f"  {sum(own) / len(own):4.0%}  {squad}", flush=True)
