"""Threat ratings: one measured number for a unit's strength, on which a Grunt is about 1.

A side's chance is `ours^k / (ours^k + theirs^k)`, where each is the sum of its units' ratings.
The ratings and `k` are fitted to battles between random teams.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from hashlib import blake2b
from math import exp, log
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from ggg_tui import files
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import DRAW, Run, Trial
from ggg_tui.records import codec
from ggg_tui.rules.setup import Setup, Side
from ggg_tui.rules.sheet import Sheet, Tier
from ggg_tui.sheets.library import shipped_units
from ggg_tui.sheets.operation import open_field
from ggg_tui.sheets.places import home, shipped
from ggg_tui.sheets.reading import read_toml

BATTLES = 200  # To rate one more unit.
LATE = 0.5
LEAST, MOST = 0.05, 60.0
GRADES = ((0.9, "Easy"), (0.65, "Fair"), (0.35, "Hard"), (0.0, "Brutal"))


class Bout(NamedTuple):
    ours: tuple[Sheet, ...]
    theirs: tuple[Sheet, ...]
    seed: int

    def play(self) -> Run:
        # With no GM, neither side has the edge of a hidden sheet.
        setup = open_field(self.ours, self.theirs).muster().without_secrets()
        return Trial(setup, DEFAULT_LEVEL, DEFAULT_LEVEL).play(self.seed)


@cache
def _published() -> dict[str, Any]:
    return read_toml(shipped("content") / "threat.toml")


def _own_file() -> Path:
    return home() / "threat.json"


def _own() -> dict[str, float]:
    """It is only a store of measurements, so a damaged one counts as empty."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(_own_file().read_bytes())["ratings"].items()
        return {key: float(value) for key, value in stored if LEAST <= value <= MOST}
    return {}


def _digest(sheet: Sheet) -> str:
    return blake2b(json.dumps(codec.write(sheet)).encode(), digest_size=10).hexdigest()


def measured(sheet: Sheet) -> float | None:
    if shipped_units().get(sheet.name) == sheet:
        return float(_published()["ratings"].get(sheet.name, 0)) or None
    return _own().get(_digest(sheet))


def rating(sheet: Sheet) -> float:
    """For a unit that has not been measured, the middle of its Tier, grown by its Arc."""
    if known := measured(sheet):
        return known
    return usual_rating(sheet.tier) * (0.8 + 0.2 * sheet.arc)


def usual_rating(tier: Tier) -> float:
    peers = (each for each in shipped_units().values() if each.tier is tier)
    return median(filter(None, map(measured, peers)))


def _chance(ours: float, theirs: float, steepness: float) -> float:
    return 1 / (1 + exp(max(-30, min(30, steepness * log(theirs / ours)))))


def strength(setup: Setup, side: Side) -> float:
    """A latecomer counts for half, and an unrated ally, such as a convoy, for nothing."""
    armed = (s for s in setup.starters if s.side is side and (not s.allied or measured(s.sheet)))
    due = (each for each in armed if not each.cue.called)
    return sum(rating(each.sheet) * (LATE if each.cue.round else 1) for each in due)


def squad_chance(setup: Setup) -> float:
    ours, theirs = (max(LEAST, strength(setup, side)) for side in Side)
    return _chance(ours, theirs, _published()["steepness"])


def grade(chance: float) -> str:
    return next(word for least, word in GRADES if chance >= least)


def draw_bout(luck: Random, first: Sheet, ratings: Mapping[Sheet, float], seed: int) -> Bout:
    """`first` with up to two others, against a team that the ratings so far call about equal."""
    pool = [sheet for sheet in ratings if sheet is not first] or [first]

    def anyone() -> Sheet:
        return pool[int(luck.random() * len(pool))]

    ours = (first, *(anyone() for _ in range(int(luck.random() * 3))))
    wanted = sum(ratings[sheet] for sheet in ours) * exp(0.7 * (luck.random() - 0.5))
    teams = [tuple(anyone() for _ in range(1 + attempt % 4)) for attempt in range(16)]
    return Bout(ours, min(teams, key=lambda t: abs(log(sum(ratings[s] for s in t) / wanted))), seed)


def likelihood(
    results: Iterable[tuple[Bout, Run]], ratings: Mapping[Sheet, float], steepness: float
) -> float:
    total = 0.0
    for bout, run in results:
        sums = (sum(ratings[sheet] for sheet in team) for team in (bout.ours, bout.theirs))
        expected = _chance(next(sums), next(sums), steepness)
        won = 0.5 if run.winner == DRAW else float(run.winner == Side.SQUAD)
        total += won * log(expected) + (1 - won) * log(1 - expected)
    return total


def refit(
    sheet: Sheet,
    results: Sequence[tuple[Bout, Run]],
    ratings: Mapping[Sheet, float],
    steepness: float,
) -> float:
    """The rating for one unit that best explains these battles, the others' being as they are."""
    low, high = log(LEAST), log(MOST)
    for _ in range(14):
        near, far = (2 * low + high) / 3, (low + 2 * high) / 3
        fits = [likelihood(results, {**ratings, sheet: exp(x)}, steepness) for x in (near, far)]
        low, high = (near, high) if fits[0] < fits[1] else (low, far)
    return exp((low + high) / 2)


def rate(sheet: Sheet, jobs: int | None = None) -> float:
    """Measure a unit among the shipped ones, and remember the result."""
    ratings = {each: rating(each) for each in (*shipped_units().values(), sheet)}
    luck, results = Random(0), list[tuple[Bout, Run]]()
    for half in range(2):  # The second half is matched by what the first has shown.
        seeds = range(half * BATTLES // 2, (half + 1) * BATTLES // 2)
        bouts = [draw_bout(luck, sheet, ratings, seed) for seed in seeds]
        results += fight(bouts, jobs)
        ratings[sheet] = refit(sheet, results, ratings, _published()["steepness"])
    value = round(ratings[sheet], 2)
    files.replace(
        _own_file(), json.dumps({"format": 1, "ratings": _own() | {_digest(sheet): value}})
    )
    return value


def fight(bouts: Sequence[Bout], jobs: int | None = None) -> list[tuple[Bout, Run]]:
    runs = in_parallel(partial(_play_one, bouts), range(len(bouts)), jobs)
    return list(zip(bouts, runs, strict=True))


def _play_one(bouts: Sequence[Bout], place: int) -> Run:
    return bouts[place].play()
