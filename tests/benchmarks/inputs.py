"""Small and large inputs for the benchmarks. The units in them are random builds."""

import re
import shutil
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import tomlkit
from attrs import evolve

from ggg_tui.data.operation import open_field
from ggg_tui.data.paths import BASE_PACK, shipped
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records.crash_report import input_log
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_file import SaveFile
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.season import autopilot
from ggg_tui.season.run import Stage
from ggg_tui.season.storage.folders import seasons_folder
from tests.benchmarks.seek import long_battle
from tests.content import CONTENT, read_unit
from tests.homebrew import brew
from tests.homebrew_pack import TIDES, install
from tests.invariants import machines
from tests.random_build import random_build
from tests.season.campaigning import at_episode

SAVES, UNITS, PACKED_UNITS, OPERATIONS, RUNS = 1000, 300, 100, 100, 100
DIFFERENT_RUNS, OPENING_STEPS = 5, 12


class Scale(NamedTuple):
    side: int  # The units on each side of a battle.
    episode: int
    is_large: bool


SCALES = {"small": Scale(2, 2, is_large=False), "large": Scale(40, 6, is_large=True)}


def make(scale):
    """Fill the working folder with the files that commands name, and the data folder if need be."""
    rng = Random(scale.side)
    squad = [random_build(rng, f"Gear {n}", Tier.PC) for n in range(scale.side)]
    enemy = [random_build(rng, f"Foe {n}", Tier.RIVAL) for n in range(scale.side)]
    Path("unit.toml").write_text(tomlkit.dumps(squad[0]), "utf-8")
    sides = ([read_unit(CONTENT, each, "") for each in side] for side in (squad, enemy))
    setup = open_field(CONTENT, *sides).to_setup().with_intents(open=True)
    match = Match.begin(CONTENT, setup, machines("veteran"), 1)
    match.run()
    _save("finished", match.record)
    _save("turn", up_to_a_turn(match.record, round=2))
    _save("opening", evolve(match.record, steps=match.record.steps[:OPENING_STEPS]))
    _save("long", long_battle() if scale.is_large else up_to_a_turn(match.record, round=3))
    _runs(scale.episode)
    input_log.begin(["play"], inputs=[["key", "enter", None]] * 3)
    input_log.report(RuntimeError())
    shutil.move(next(Path("home/reports").iterdir()), "crash.json")
    if scale.is_large:
        _fill_the_data_folder(rng)


def _save(name, record):
    (save := SaveFile(Path(), record)).flush()
    save.path.rename(f"{name}.jsonl")


def _runs(episode):
    season = at_episode(episode, folder=Path("runs"))
    for stage in Stage.HANGAR, Stage.CHOICE:
        while season.run.stage is not stage or season.prompt or season.due:
            autopilot.step(season)
        season.save()
        shutil.copytree(season.file.folder, Path("runs", stage))


def restore(scale):
    """Undo what playing has changed: the runs, and a new player's empty data folder."""
    shutil.rmtree("played", ignore_errors=True)
    shutil.copytree("runs", "played")
    if not scale.is_large:
        shutil.rmtree("home", ignore_errors=True)


def up_to_a_turn(record, round):
    """The record up to a squad's Turn in that Round, with a person in the squad's seat."""

    def is_there(state):
        return state and state.round == round and state.actor and state.actor.side is Side.SQUAD

    place = next(place for place, step in enumerate(record.steps) if is_there(step.state))
    return evolve(record, first_seats=solo_seats(), steps=record.steps[: place + 1])


def copy_showcases(count):
    saves_folder().mkdir(parents=True)
    for number, path in enumerate(islice(cycle(sorted(shipped("saves").glob("*.jsonl"))), count)):
        shutil.copy(path, saves_folder() / f"battle-{number}.jsonl")


def _fill_the_data_folder(rng):
    def unit(name):
        return tomlkit.dumps(random_build(rng, name, rng.choice((Tier.PC, Tier.RIVAL, Tier.GRUNT))))

    copy_showcases(SAVES)
    for number in range(UNITS):
        brew("units", f"{number}.toml", unit(f"Homebrew {number}"))
    install(TIDES | {f"units/{n}.toml": unit(f"Packed {n}") for n in range(PACKED_UNITS)})
    models = cycle(sorted(BASE_PACK.glob("operations/*.toml")))
    for number, path in enumerate(islice(models, OPERATIONS)):
        text = re.sub('name = ".*"', f'name = "Sortie {number}"', path.read_text("utf-8"), count=1)
        text = re.sub(r'squad = \[".*?"', f'squad = ["Homebrew {number}"', text, count=1)
        brew("operations", f"{number}.toml", text)
    for seed in range(DIFFERENT_RUNS):
        season = at_episode(1 + seed, seed=seed, folder=seasons_folder())
        season.abandon() if seed else season.save()
        for copy in range(1, RUNS // DIFFERENT_RUNS):
            shutil.copytree(season.file.folder, seasons_folder() / f"run-{seed}-{copy}")
