"""The rulebook's claims about balance, with the veteran on both sides of an open field.

python -m tests.benchmarks.claims [BATTLES]
"""

import sys
from random import Random
from statistics import fmean, median

from ggg_tui.builder.recipes import random_build
from ggg_tui.common.rng import Rng
from ggg_tui.data.library import find_unit
from ggg_tui.play import rating
from ggg_tui.play.estimate import interval
from ggg_tui.rules.sheet import Tier
from tests.content import CONTENT

GRUNTS = ("Magister B2", "Rotarum X1", "Majesty", "Dominion", "Bravery")
RIVALS = ("Lapis", "Power", "Victory")  # The book counts a Cryptid as one PC more.
CLAIMS = {
    "One PC, two Grunts": (1, GRUNTS, 2),
    "One PC, one Rival": (1, RIVALS, 1),
    "Two PCs, one Boss": (2, ("Custos", "Avis"), 1),
    "Three PCs, one Cryptid Boss": (3, ("Maxwell", "Laplace", "Gravagne"), 1),
}


def team(rng, names, size):
    return tuple(find_unit(CONTENT, names[int(rng.random() * len(names))]) for _ in range(size))


def new_pcs(count, seed):
    """New PCs, each with its 30 UP spent by one of the hangar's recipes."""
    return tuple(random_build(CONTENT, Rng(seed, place), Tier.PC).sheet for place in range(count))


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 300
    for claim, (count, pool, foes) in CLAIMS.items():
        rng = Random(1)
        pairings = [
            rating.RatingBattle(CONTENT, new_pcs(count, seed), team(rng, pool, foes), seed)
            for seed in range(battles)
        ]
        runs = [run for _, run in rating.play_all(pairings)]
        won = [run.rounds for run in runs if run.winner == "squad"]
        low, high = interval(len(won), battles)
        print(f"{claim}: PCs win {len(won) / battles:.0%} ({low:.0%} to {high:.0%})", end="; ")
        lasted = fmean(4 <= rounds <= 6 for rounds in won)
        print(f"those wins take {median(won):g} Rounds at the median, and 4 to 6 in {lasted:.0%}")
