"""Measures the balance of Seasons, by playing them on the autopilot.

    python -m tests.benchmarks.seasons play FOLDER FIRST_SEED LAST_SEED [OPTIONS]
    python -m tests.benchmarks.seasons report FOLDER...
    python -m tests.benchmarks.seasons fit FOLDER...

`play` keeps each run as a file, and skips those that the folder has, so it can be stopped and
resumed. Use a new folder after changing the game. The seeds take the ready squads in turn. A full
report needs plain runs, and runs with `--ranks`, `--choices random`, `--design prototypes` and
`--design labels`, which also plays every battle that the autopilot passes over.
`fit` needs `--design strength`, and says how to change the strengths. Tune on seeds below 50001,
and measure on the others. The analysis needs numpy, from the `tools` extra.
"""

import json
import traceback
from argparse import ArgumentParser
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from attrs import asdict, field, frozen

from ggg_tui.common.rng import Rng
from ggg_tui.data import files
from ggg_tui.play.match import Match
from ggg_tui.play.parallel import in_parallel
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import BEATEN
from ggg_tui.season import autopilot
from ggg_tui.season.battles import battle_setup, offers
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.loot import prototypes
from ggg_tui.season.map.route import BATTLES, StopKind
from ggg_tui.season.refit import has_yet_to_spend, unspent
from ggg_tui.season.run import LENGTHS, STANDING, Stage
from ggg_tui.season.simulation import BEST, RANDOM, SeasonTrial
from tests.benchmarks import season_fit, season_report
from tests.benchmarks.season_report import LABELS, PLAIN, PROTOTYPES, STRENGTH
from tests.content import CONTENT

PERCENTS = -20, 25  # The usual range of the changes to the enemy's strength.
MOST_GIVEN, GREAT_ONE_IN = 6, 3
GIVEN_PERCENT = 12  # More enemy strength, so that gains are not hidden by winning every run.


class Job(NamedTuple):
    """The settings of one run."""

    seed: int
    campaign: str
    rank: int
    choices: str
    design: str
    episodes: int
    ready: str
    least: int  # The range of `--design strength`.
    most: int

    def path(self, folder):
        return folder / f"{'-'.join(map(str, self)).replace('/', '_')}.json"


def health(state, setup, side):
    """The share of its Threshold that a side has left."""
    units = [state.units[each.id] for each in setup.starters if each.side is side]
    left = sum(unit.left for unit in units if unit.fate not in BEATEN)
    return left / sum(unit.capacity for unit in units)


def margin(state, setup):
    """The squad's `health`, less the enemy's."""
    return health(state, setup, Side.SQUAD) - health(state, setup, Side.ENEMY)


def played(season, setup, stop):
    """A battle at a stop, played to its end with no effect on the run."""
    run = season.run
    seats = battle_setup.seats(run, *season.ai_levels)
    match = Match.begin(run.content, setup, seats, run.seed + stop.lane, None)
    match.keeps_checkpoints = False
    match.run()
    return match


def hangar_visit(run):
    """What the squad could buy in the hangar, and how its last Episode's battle went."""
    fought = [each.result for each in run.battles if each.episode == run.episode - 1]
    return {
        "after": fought[0] if fought else "no battle",
        "episode": run.episode,
        "can_buy": any(has_yet_to_spend(run, member) for member in run.living),
        "unspent": [unspent(member) for member in run.living],
    }


@frozen
class WatchedTrial(SeasonTrial):
    """A trial of one run, which follows a design and notes each battle."""

    design: str = PLAIN
    least: int = 0
    most: int = 0
    notes: dict = field(factory=lambda: {"battles": [], "given": [], "offered": [], "visits": []})

    def season(self, seed):
        season = super().season(seed)
        run = season.run
        self.notes["size"] = run.founders
        if self.design == PROTOTYPES:
            rng = Rng(seed, "given")
            given = prototypes.offer(run, rng, rng.between(0, MOST_GIVEN))
            if rng.between(1, GREAT_ONE_IN) == 1:
                given += prototypes.offer(run, rng, 1, great=True)
            run.prototypes += given
            self.notes["given"] = given
            run.hardships |= {"enemies": GIVEN_PERCENT, "escorts": GIVEN_PERCENT}
        return season

    def step(self, season, rng):
        try:
            return self._step(season, rng)
        except Exception:
            self.notes["traceback"] = traceback.format_exc(-8)
            raise

    def _step(self, season, rng):
        run, route, ahead = season.run, season.run.route, {}
        if run.stage is Stage.HANGAR and not (season.prompt or season.due):
            self.notes["visits"].append(hangar_visit(run))
        if run.stage is Stage.CHOICE and not (season.prompt or season.due):
            if self.design == STRENGTH:
                run.standing = max(run.standing, STANDING)  # So that the last battles are seen.
                self._try_bosses(season)
                self._vary(run, "fought")
            elif self.design == LABELS:
                self._try_the_others(season)
            # Noted first, since settling a battle may change the map and the Rivals.
            stops = (stop for stop in route.column(run.column) if stop.kind in BATTLES)
            ahead = {stop.place: self._facts(run, stop) for stop in stops}
        if match := super().step(season, rng):
            self._note_battle(match, ahead[route.visited[-1]])
        self.notes["lines"] = prototypes.held_lines(run)
        self.notes["offered"] = run.prototypes_offered
        return match

    def _vary(self, run, *key):
        percent = Rng(run.seed, self.campaign, run.episode, *key).between(self.least, self.most)
        run.hardships |= {"enemies": percent, "escorts": percent}

    def _try_bosses(self, season):
        """Play each approach to a Boss on the side, since those few battles decide a run."""
        run = season.run
        for stop in (each for each in run.route.column(run.column) if each.kind is StopKind.BOSS):
            self._vary(run, stop.place)
            setup = season.setup_for(offers.offer_at(run, stop))
            self._note_battle(played(season, setup, stop), self._facts(run, stop))

    def _try_the_others(self, season):
        """Play each battle that the autopilot passes over, since it picks risks that suit it."""
        run, chosen = season.run, autopilot.best_stop(season.run)
        if chosen.kind in BATTLES:
            autopilot.prepare_for_battle(season)
        for stop in run.route.column(run.column):
            if stop.kind in BATTLES and stop.place != chosen.place:
                setup = season.setup_for(offers.offer_at(run, stop))
                facts = self._facts(run, stop) | {"passed_over": True}
                self._note_battle(played(season, setup, stop), facts)

    def _facts(self, run, stop):
        is_boss = stop.kind is StopKind.BOSS
        rival = offers.rival_at(run, stop)
        return {
            "episode": run.episode,
            "arc": run.arc,
            "risk": stop.risk,
            "rival": rival.name if rival else "",
            "mission": "boss" if is_boss else offers.mission_at(run, stop),
            "circumstance": offers.circumstance_at(run, stop),
            "boss": run.boss_battle.boss if is_boss else "",
            "is_last": run.episode == run.episodes,
            "band": offers.band_at(run, stop),
            "pilots": len(run.living),
            "prototypes": len(run.prototypes),
            "percent": run.hardships.get("escorts" if is_boss else "enemies", 0),
            "blockade": run.boons.get("blockade", 0),
        }

    def _note_battle(self, match, facts):
        setup, state = match.record.setup, match.record.latest
        result = {
            "won": state.outcome.winner is Side.SQUAD,
            "rounds": state.round,
            "enemies": [each.name for each in setup.starters if each.side is Side.ENEMY],
            "margin": margin(state, setup),
        }
        self.notes["battles"].append(facts | result)


def play(folder, job):
    """Play one run and keep its result. Returns its error, or ""."""
    settings = job._asdict()
    trial = WatchedTrial(CONTENT, **{key: settings[key] for key in Job._fields[1:]})
    result = asdict(trial.play(job.seed)) | settings | trial.notes
    files.replace(job.path(folder), json.dumps(result))
    return result["error"] and f"{job}: {result['error']}\n{result.get('traceback', '')}"


def play_all(args):
    """Play the runs that the folder lacks. Returns how many raised an error."""
    args.folder.mkdir(parents=True, exist_ok=True)
    mixes = product(range(args.first, args.last + 1), args.campaigns, args.ranks, args.choices)
    jobs = (Job(*mix, args.design, args.episodes, args.squad, *args.percents) for mix in mixes)
    due, errors = [job for job in jobs if not job.path(args.folder).exists()], 0
    for error in filter(None, in_parallel(partial(play, args.folder), due, args.jobs)):
        print(error, flush=True)
        errors += 1
    print(f"{len(due)} runs played, {errors} errors")
    return errors


def arguments():
    parser = ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, prog="seasons")
    playing = commands.add_parser("play")
    playing.add_argument("folder", type=Path)
    playing.add_argument("first", type=int)
    playing.add_argument("last", type=int)
    known = list(campaigns(CONTENT))
    playing.add_argument("--campaigns", nargs="+", choices=known, default=known)
    playing.add_argument("--ranks", nargs="+", type=int, default=[0])
    playing.add_argument("--choices", nargs="+", choices=(BEST, RANDOM), default=[BEST])
    playing.add_argument("--design", choices=(PLAIN, LABELS, STRENGTH, PROTOTYPES), default=PLAIN)
    playing.add_argument("--percents", nargs=2, type=int, default=PERCENTS)
    playing.add_argument("--episodes", type=int, choices=LENGTHS, default=LENGTHS[0])
    playing.add_argument("--squad", default="", help="one ready or locked squad")
    playing.add_argument("--jobs", type=int)
    for name in "report", "fit":
        commands.add_parser(name).add_argument("folders", type=Path, nargs="+")
    return parser.parse_args()


def read_runs(folders):
    paths = (path for folder in folders for path in sorted(folder.glob("*.json")))
    return [json.loads(path.read_text()) for path in paths]


if __name__ == "__main__":
    args = arguments()
    if args.command == "play":
        raise SystemExit(bool(play_all(args)))
    analysis = season_report.report if args.command == "report" else season_fit.report
    print(*analysis(read_runs(args.folders)), sep="\n")
