"""Measures what each Prototype adds to a squad, on single battles from the middle of Seasons.

    python -m tests.benchmarks.prototypes play FOLDER FIRST_SEED LAST_SEED [--jobs N]
    python -m tests.benchmarks.prototypes report FOLDER...

The autopilot takes each seed's squad to the first Boss and the Episode after. Each battle that is
tried there is played with no Prototype, and then with each of several hands, on the same dice. All
the Prototypes are dealt among the hands at random, so a regression can separate them.

`play` keeps a file for each seed and skips those that the folder has, so it can be resumed. Use a
new folder after changing the game. Tune on seeds below 50001, and measure on the others.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from copy import copy
from functools import partial
from pathlib import Path

from attrs import field, frozen

from ggg_tui.common.rng import Rng
from ggg_tui.data import files
from ggg_tui.play.parallel import in_parallel
from ggg_tui.rules.events import AccuracyTested, Acted, Damaged, Reasoned, Revealed, TurnBegan
from ggg_tui.rules.setup import Side
from ggg_tui.season.battles import battle_setup, offers
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.loot import prototypes
from ggg_tui.season.map.route import BATTLES, StopKind
from ggg_tui.season.progress.squads import all_squads
from ggg_tui.season.run import STANDING, Stage
from ggg_tui.season.simulation import SeasonTrial
from tests.benchmarks import prototype_report
from tests.benchmarks.seasons import margin, played, read_runs
from tests.content import CONTENT

EPISODES = 3, 4
STOPS = 2  # The battles that are tried in each of those.
HANDS = 6
PERCENT = 30  # More enemy strength, so that a hand's gain is not hidden by winning every battle.


def hands(run, rng):
    """All the Prototypes dealt into hands, less those whose needs the squad and the hand lack."""
    names, run = rng.shuffled(list(prototypes.catalogue(run))), copy(run)
    for start in range(HANDS):
        run.prototypes = names[start::HANDS]
        while unusable := [name for name in run.prototypes if not prototypes.users(run, name)]:
            run.prototypes = [name for name in run.prototypes if name not in unusable]
        yield run.prototypes


def luck(events, state, setup, side):
    """The Damage that the dice dealt a side beyond their mean, as a share of its Threshold."""
    units = {each.id: state.units[each.id] for each in setup.starters if each.side is side}
    tests = (e for e in events if isinstance(e, AccuracyTested) and e.target in units)
    excess = sum(each.result.damage - each.mean for each in tests)
    return excess / sum(unit.capacity for unit in units.values())


def heaviest_action(events, state):
    """The most Damage that the enemy took in one Action."""
    totals = [0]
    for event in events:
        if isinstance(event, Acted | TurnBegan):
            totals.append(0)
        elif isinstance(event, Damaged) and state.units[event.unit].side is Side.ENEMY:
            totals[-1] += event.amount
    return max(totals)


def result(match, given):
    setup, state, events = match.record.setup, match.record.latest, list(match.record.events())
    told = [repr(each) for each in events if not isinstance(each, Reasoned | Revealed)]
    return {
        "given": given,
        "won": state.outcome.winner is Side.SQUAD,
        "rounds": state.round,
        "margin": margin(state, setup),
        "luck": [luck(events, state, setup, side) for side in (Side.SQUAD, Side.ENEMY)],
        "heaviest": heaviest_action(events, state),
        "named": Counter(name for words in told for name in given if name in words),
    }


@frozen
class DealtTrial(SeasonTrial):
    """A run that plays some of its battles on the side, once for each hand."""

    blocks: list = field(factory=list)

    def measure(self, seed):
        season = self.season(seed)
        run = season.run
        while run.stage is not Stage.OVER and run.episode <= EPISODES[-1]:
            if run.stage is Stage.CHOICE and not (season.prompt or season.due):
                run.standing = max(run.standing, STANDING)  # So that weak squads are seen too.
                if run.episode in EPISODES:
                    self._try_stops(season)
                if run.episode == EPISODES[-1]:
                    break
            self.step(season, None)
        return self.blocks

    def _try_stops(self, season):
        run = copy(season.run)
        run.hardships = run.hardships | {"enemies": PERCENT, "escorts": PERCENT}
        rng = Rng(run.seed, "hands", run.episode)
        stops = [stop for stop in run.route.column(run.column) if stop.kind in BATTLES]
        for stop in rng.shuffled(stops)[:STOPS]:
            operation, battles = offers.offer_at(run, stop).operation, []
            for hand in [], *hands(run, rng):
                run.prototypes = hand
                setup = battle_setup.build_setup(run, operation)
                battles.append(result(played(season, setup, stop), hand))
            boss = stop.kind is StopKind.BOSS
            self.blocks.append({"squad": run.squad, "boss": boss, "battles": battles})


def play(folder, seed):
    """Measure one seed and keep its results. The seeds take every ready squad in turn."""
    squads = [(key, name) for key, each in campaigns(CONTENT).items() for name in all_squads(each)]
    campaign, squad = squads[seed % len(squads)]
    blocks = DealtTrial(CONTENT, campaign, ready=squad).measure(seed)
    files.replace(folder / f"{seed}.json", json.dumps(blocks))
    return sum(len(block["battles"]) for block in blocks)


def arguments():
    parser = ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, prog="prototypes")
    playing = commands.add_parser("play")
    playing.add_argument("folder", type=Path)
    playing.add_argument("first", type=int)
    playing.add_argument("last", type=int)
    playing.add_argument("--jobs", type=int)
    commands.add_parser("report").add_argument("folders", type=Path, nargs="+")
    return parser.parse_args()


if __name__ == "__main__":
    args = arguments()
    if args.command == "play":
        args.folder.mkdir(parents=True, exist_ok=True)
        seeds = range(args.first, args.last + 1)
        due = [seed for seed in seeds if not (args.folder / f"{seed}.json").exists()]
        print(sum(in_parallel(partial(play, args.folder), due, args.jobs)), "battles played")
    else:
        blocks = [block for run in read_runs(args.folders) for block in run]
        print(*prototype_report.report(blocks), sep="\n")
