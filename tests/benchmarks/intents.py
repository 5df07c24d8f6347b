"""What open intents are worth, over the shipped operations whose enemy declares its Turns.

    python -m tests.benchmarks.intents [BATTLES] [FIRST SEED] [OPERATION]...

Three squads play each seed against the veteran GM: the veteran, which reads intents; the same
veteran with the intents hidden from it; and a bot that only steps in and out of Range.
"""

import sys
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from ggg_tui.data.library import shipped_operations
from ggg_tui.gm import LEVELS
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.difficulty import normalised, usual_encounter
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Z95, Trial
from ggg_tui.records.statistics import kept_and_foiled
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Fate
from tests.content import CONTENT
from tests.gm.edge_stepper import EdgeStepper


class BlindVeteran(Veteran):
    """The veteran, shown a battle in which nobody has declared anything."""

    def decide(self, request, view, seed):
        blind = view.fork()
        for unit in blind.state.units.values():
            unit.intent = None
        return super().decide(request, blind, seed)


LEVELS["blind"], LEVELS["stepper"] = BlindVeteran(), EdgeStepper()
SQUADS = ("veteran", "blind", "stepper")


class Result(NamedTuple):
    won: bool
    margin: float  # The share of its Threshold that the squad has left, less the enemy's.
    kept: int
    foiled: int


def setups():
    for name, operation in shipped_operations(CONTENT).items():
        setup = normalised(usual_encounter(operation).setup)
        enemies = (each.sheet for each in setup.starters if each.side is Side.ENEMY)
        if any(sheet.tier in (Tier.GRUNT, Tier.BOSS) for sheet in enemies):
            yield name, setup


def play(setup, squad, seed):
    match = Trial(CONTENT, setup, squad, "veteran").match(seed)
    match.run()

    def share(side):
        starters = [each for each in setup.starters if each.side is side]
        units = (match.battle[each.id] for each in starters)
        left = sum(unit.left for unit in units if unit.fighting or unit.fate is Fate.RETREATED)
        return left / sum(4 * each.sheet.attributes.threshold for each in starters)

    margin = share(Side.SQUAD) - share(Side.ENEMY)
    return Result(match.winner == Side.SQUAD, margin, *kept_and_foiled(match.record.events()))


def play_all(setup, seed):
    return {squad: play(setup, squad, seed) for squad in SQUADS}


def estimate(values):
    """A mean in points, with its 95% interval."""
    values = [100 * value for value in values]
    return f"{fmean(values):5.1f} ±{Z95 * stdev(values) / len(values) ** 0.5:4.1f}"


def foiled_share(results):
    """The share of declared attacks that are foiled. Battles, not attacks, are independent."""
    declared = fmean(each.kept + each.foiled for each in results) or 1
    share = fmean(each.foiled for each in results) / declared
    return estimate(share + (r.foiled - share * (r.kept + r.foiled)) / declared for r in results)


def report(name, rows):
    wins = "".join(f"{fmean(row[squad].won for row in rows):8.0%}" for squad in SQUADS)
    gain = estimate(row["veteran"].won - row["blind"].won for row in rows)
    foiled = foiled_share([row["veteran"] for row in rows])
    print(f"{name:26}{wins}   {gain}   {foiled}", flush=True)


if __name__ == "__main__":
    battles, first = map(int, (*sys.argv[1:3], *(40, 1001)[len(sys.argv[1:3]) :]))
    print(f"{'Wins':26}   Reads   Blind   Steps   Reads' gain   Foiled, %")
    everything = []
    for name, setup in setups():
        if name in sys.argv[3:] or not sys.argv[3:]:
            rows = list(in_parallel(partial(play_all, setup), range(first, first + battles)))
            report(name, rows)
            everything += rows
    report("All", everything)
