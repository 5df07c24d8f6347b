"""Good files, as text. With `more`, there are also some that take a while to make."""

import json
import re
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve

from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.data.rule_sets import installed
from ggg_tui.play.match import Match
from ggg_tui.records import save_format
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import Tier
from ggg_tui.season import autopilot
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.fuzz.syntax import JSON_LINES, TOML
from tests.invariants import machines
from tests.random_build import random_build
from tests.random_designs import with_designs
from tests.soak import advance_biased, random_setup

ROOT = Path(__file__).parents[2]
WITH_HOLDINGS = "tests/stored/version-5/season/run.json"
STEPS = 4  # In an excerpt of a save.


def texts(*patterns):
    return [path.read_text("utf-8") for each in patterns for path in sorted(ROOT.glob(each))]


def examples(holding):
    found = (re.findall("```toml\n(.*?)```", page, re.DOTALL) for page in texts("docs/*.md"))
    return [block for blocks in found for block in blocks if holding in block]


def units(more):
    found = texts(
        "content/units/*",
        "content/extras/*",
        "ggg_tui/rulesets/*/content/extras/*",
        "tests/stored/*/unit.toml",
    )
    for seed in range(40 * more):
        rng = Random(seed)
        values = random_build(rng, "Alder", rng.choice(list(Tier)), rng.randint(1, 4), ())
        found.append(TOML.write(with_designs(rng, values, ["Alder", "Bravery"])))
    return found + [each for each in examples("chassis =") if "# whaling/" not in each]


def operations(more):
    shipped = texts("content/operations/*", "ggg_tui/rulesets/*/content/operations/*")
    return shipped + texts("tests/stored/operation-*.toml") + examples("[[enemy]]")


def saves(more):
    whole = texts("saves/*.jsonl", "tests/stored/**/*.jsonl")
    whole += map(_random_battle, range(16 * more))
    return [excerpt for text in whole for excerpt in _excerpts(text, 5 if more else 2)]


def _random_battle(seed):
    match = Match.begin(
        CONTENT, random_setup(seed, list(installed()) * (seed % 2)), machines(), seed
    )
    while len(match.record.steps) < 120 and advance_biased(match):
        pass
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "battle.jsonl").write_bytes(save_format.all_lines(match.record))
        assert not save_format.load(path).torn, f"battle {seed} is taken for a damaged one"
        return path.read_text("utf-8")


@cache
def duel(intents=False):
    """Two units in reach of each other, as the first Turn begins."""
    field = open_field(CONTENT, [find_unit(CONTENT, "Paladin")], [find_unit(CONTENT, "Bravery")])
    near = evolve(field, enemies=(evolve(field.enemies[0], zone=Zone(4, 4)),))
    setup = near.to_setup().with_intents(open=intents)
    match = Match.begin(CONTENT, setup, machines("veteran", "veteran" if intents else "random"), 1)
    while not match.referee.at_checkpoint:
        match.advance()
    return save_format.all_lines(match.record).decode()


def _excerpts(text, count):
    """A few steps from here and there, each as a battle that was taken over at that point."""
    header, opening, *steps = JSON_LINES.parse(text)
    yield JSON_LINES.write([header, opening, *steps[:STEPS]])
    rests = [place for place, step in enumerate(steps) if "state" in step]
    for place in (rests[len(rests) * share // count] for share in range(1, count)):
        start = {"state": steps[place]["state"]}
        kept = [step | {"step": n} for n, step in enumerate([start, *steps[place + 1 :][:STEPS]])]
        undo = [{"keep": len(kept) - 1}, kept[-1]]
        yield JSON_LINES.write([header, opening | {"start": start}, *kept, *undo])
        # With no steps, every change is to something that the battle goes on from.
        yield from [JSON_LINES.write([header, opening | {"start": start}])] * 3


def runs(more):
    stored = texts("tests/stored/**/run.json")
    return stored + [later for text in stored * more for later in _played_on(text)]


def runs_with_holdings(more):
    """A run with a map, parts, Prototypes and the rest, and the same run with rewards owed."""
    (text,) = texts(WITH_HOLDINGS)
    values = json.loads(text) | {"doing": "", "answers": []}
    run = values["run"]
    salvage = {"kind": "salvage", "names": ["A Gun in the Arms"], "captured": run["captured"]}
    owed = [salvage | {"parts": run["hold"]}, {"kind": "part", "parts": run["hold"]}]
    run |= {"stage": "hangar", "rewards": [*owed, {"kind": "great prototype"}]}
    run["route"]["visited"].pop()
    return [text, json.dumps(values)]


def _played_on(text):
    """The run after each answer, up to its next battle."""
    with TemporaryDirectory() as folder:
        (Path(folder) / "run.json").write_text(text, "utf-8")
        season = Season.resume(CONTENT, Path(folder))
        if season.run.stage in (Stage.BATTLE, Stage.OVER):
            return
        while season.run.stage is not Stage.CHOICE:
            autopilot.step(season)
            yield season.file.text
        season.accept(season.offers()[0])
        yield season.file.text


def settings(more):
    return examples("colour_blind")
