"""The records of varied battles between veterans, played afresh or read from an earlier run."""

import pickle
from functools import partial
from itertools import chain
from typing import NamedTuple

from ggg_tui.common.rng import Rng
from ggg_tui.data import rule_sets
from ggg_tui.data.library import shipped_operations, shipped_units
from ggg_tui.data.operation import open_field
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from ggg_tui.records.record import Record
from ggg_tui.rules.sheet import Tier
from ggg_tui.season import autopilot
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import Stage
from ggg_tui.season.simulation import SeasonTrial
from tests.benchmarks.skirmishes import generated
from tests.content import CONTENT

BATTLES_PER_SEASON = 100  # One Season is played for each so many battles.
CAMPAIGNS = "hiryu", "clarke", "wagner"


class Played(NamedTuple):
    name: str
    record: Record
    last_stand: bool = False  # Anything but a victory ends its Season.
    debts: int = 0  # How many of the squad are in debt after it, even with its XP.


def roster(*tiers):
    return [sheet for sheet in shipped_units(CONTENT).values() if sheet.tier in tiers]


def shipped(seed):
    """An operation of the game's. Each in turn, then with another squad, then with a rule set."""
    operations, rng = list(shipped_operations(CONTENT).values()), Rng("shipped", seed)
    lap, place = divmod(seed, len(operations))
    operation, squad = operations[place], ()
    if lap % 3 == 1:
        squad = rng.shuffled(roster(Tier.PC))[: len(operation.squad)]
    elif lap % 3 == 2:
        operation = operation.with_rule_sets(rng.one_of([s.name for s in rule_sets.every()]))
    return operation.to_setup(squad)


def skirmish(seed):
    return generated(seed)[0].to_setup()


def teams(seed):
    rng = Rng("teams", seed)
    squad = rng.shuffled(roster(Tier.PC, Tier.GRUNT))[: rng.between(1, 4)]
    enemies = rng.shuffled(roster(*Tier))[: rng.between(1, 3)]
    return open_field(CONTENT, squad, enemies).to_setup()


def battle(number):
    seed, kind = divmod(number, 3)
    make = (shipped, skirmish, teams)[kind]
    setup = make(seed).with_intents(open=Rng("intents", number).between(1, 3) > 1)
    match = Trial(CONTENT, setup, "veteran", "veteran").match(seed)
    match.run()
    return [Played(f"battle {number}", match.record)]


def season(seed):
    played, driver = [], SeasonTrial(CONTENT, CAMPAIGNS[seed % 3]).season(seed)
    run = driver.run
    while run.stage is not Stage.OVER:
        episode = run.episode
        if match := autopilot.step(driver):
            is_over = run.stage is Stage.OVER
            debts = 0 if is_over else sum(unspent(member)[0] < 0 for member in run.living)
            name = f"season {seed}, Episode {episode}"
            played.append(Played(name, match.record, episode == run.episodes, debts))
    return played


def kept(folder, play, number):
    """What `play` gives for this number, from the folder if it is there."""
    if folder is None:
        return play(number)
    path = folder / f"{play.__name__}-{number}.pickle"
    if path.exists():
        return pickle.loads(path.read_bytes())
    played = play(number)
    for step in chain.from_iterable(each.record.steps for each in played):
        for unit in step.state.units.values() if step.state else ():
            unit.memo = None, None
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(played))
    return played


def _studied(study, folder, play, number):
    return [study(each) for each in kept(folder, play, number)]


def study_all(study, battles, folder=None, jobs=None):
    """What `study` makes of each of so many battles: those of a few Seasons, then single ones."""

    def results(play, count):
        job = partial(_studied, study, folder, play)
        return list(chain.from_iterable(in_parallel(job, range(count), jobs)))

    in_seasons = results(season, battles // BATTLES_PER_SEASON)
    return in_seasons + results(battle, battles - len(in_seasons))
