"""What open intents are worth, over the shipped operations whose enemy declares its Turns.

    python -m tests.benchmarks.intents [BATTLES] [FIRST SEED] [OPERATION]...

Two squads play each seed against the veteran GM: the veteran, which reads intents, and the same
veteran with the intents hidden from it. Two naive bots play every fourth seed: one steps out of
the declared attacks as it shoots, and the other only shoots.
"""

import sys
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from ggg_tui.data.library import shipped_operations
from ggg_tui.gm import LEVELS
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.difficulty import normalised, usual_encounter
from ggg_tui.play.estimate import Z95
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from ggg_tui.records.statistics import kept_and_foiled, tally
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.rules.state import Fate
from tests.content import CONTENT
from tests.gm.edge_stepper import Blind, EdgeStepper, Shooter


class BlindVeteran(Blind, Veteran):
    """The veteran, with the intents hidden from it."""


LEVELS.update(blind=BlindVeteran(), stepper=EdgeStepper(), shooter=Shooter())
VETERANS, NAIVE_BOTS = ("veteran", "blind"), ("stepper", "shooter")
NAIVE_EVERY = 4  # The naive bots play one seed in so many.


class Result(NamedTuple):
    won: bool
    margin: float  # The share of its Threshold that the squad has left, less the enemy's.
    unhurt: bool  # None of the squad took any Damage.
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
    events = list(match.record.events())
    totals = tally(events, match.battle.state)
    unhurt = not any(totals[each.id].taken for each in setup.starters if each.side is Side.SQUAD)
    return Result(match.winner == Side.SQUAD, margin, unhurt, *kept_and_foiled(events))


def play_all(setup, first, seed):
    squads = VETERANS if (seed - first) % NAIVE_EVERY else VETERANS + NAIVE_BOTS
    return {squad: play(setup, squad, seed) for squad in squads}


def estimate(values):
    """A mean in points, with its 95% interval."""
    values = [100 * value for value in values]
    if len(values) < 2:
        return f"{fmean(values):5.1f}      "
    return f"{fmean(values):5.1f} ±{Z95 * stdev(values) / len(values) ** 0.5:4.1f}"


def foiled_share(results):
    """The share of declared attacks that are foiled. Battles, not attacks, are independent."""
    declared = fmean(each.kept + each.foiled for each in results) or 1
    share = fmean(each.foiled for each in results) / declared
    return estimate(share + (r.foiled - share * (r.kept + r.foiled)) / declared for r in results)


def report(name, rows):
    wins = "".join(f"{fmean(row[squad].won for row in rows):8.0%}" for squad in VETERANS)
    gain = estimate(row["veteran"].won - row["blind"].won for row in rows)
    foiled = foiled_share([row["veteran"] for row in rows])
    print(f"{name:26}{wins}   {gain}   {foiled}", flush=True)


def report_stepping(rows):
    rows = [row for row in rows if "stepper" in row]
    print(f"\n{f'Naive bots, {len(rows)} battles':26}    Wins  Unhurt   Foiled, %")
    for name, squad in zip(("Steps and shoots", "Only shoots"), NAIVE_BOTS, strict=True):
        results = [row[squad] for row in rows]
        wins, unhurt = fmean(r.won for r in results), sum(r.unhurt for r in results)
        print(f"{name:26}{wins:8.0%}{unhurt:8}   {foiled_share(results)}")
    gain = estimate(row["stepper"].won - row["shooter"].won for row in rows)
    print(f"{'Gain from stepping':26}{gain}")


if __name__ == "__main__":
    battles, first = map(int, (*sys.argv[1:3], *(40, 1001)[len(sys.argv[1:3]) :]))
    print(f"{'Wins':26}   Reads   Blind   Reads' gain   Foiled, %")
    everything = []
    for name, setup in setups():
        if name in sys.argv[3:] or not sys.argv[3:]:
            rows = list(in_parallel(partial(play_all, setup, first), range(first, first + battles)))
            report(name, rows)
            everything += rows
    report("All", everything)
    report_stepping(everything)
