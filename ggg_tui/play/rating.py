"""Measures a unit's threat rating, by battles between random teams."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import exp, log
from random import Random
from typing import NamedTuple

from ggg_tui.data.content import Content
from ggg_tui.data.library import shipped_units
from ggg_tui.data.operation import open_field
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play import threat
from ggg_tui.play.match import DRAW
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import BattleResult, Trial
from ggg_tui.play.threat import MAX_RATING, MIN_RATING
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Sheet

BATTLES = 200  # How many it takes to rate one unit.


class RatingBattle(NamedTuple):
    """Two teams on an open field, with the veteran playing both."""

    content: Content
    ours: tuple[Sheet, ...]
    theirs: tuple[Sheet, ...]
    seed: int

    def play(self) -> BattleResult:
        # With no GM, neither side has the edge of a hidden sheet.
        setup = open_field(self.content, self.ours, self.theirs).to_setup().without_secrets()
        return Trial(self.content, setup, DEFAULT_LEVEL, DEFAULT_LEVEL).play(self.seed)


Results = list[tuple[RatingBattle, BattleResult]]


def random_battle(
    content: Content, rng: Random, first: Sheet, ratings: Mapping[Sheet, float], seed: int
) -> RatingBattle:
    """A battle of `first` and up to two others, against a team with about the same rating."""
    pool = [sheet for sheet in ratings if sheet is not first] or [first]

    def anyone() -> Sheet:
        return pool[int(rng.random() * len(pool))]

    ours = (first, *(anyone() for _ in range(int(rng.random() * 3))))
    wanted = sum(ratings[sheet] for sheet in ours) * exp(0.7 * (rng.random() - 0.5))
    teams = [tuple(anyone() for _ in range(1 + attempt % 4)) for attempt in range(16)]
    theirs = min(teams, key=lambda team: abs(log(sum(ratings[sheet] for sheet in team) / wanted)))
    return RatingBattle(content, ours, theirs, seed)


def likelihood(results: Results, ratings: Mapping[Sheet, float], steepness: float) -> float:
    """The log-likelihood of the results, given these ratings."""
    total = 0.0
    for battle, run in results:
        ours, theirs = (sum(ratings[s] for s in team) for team in (battle.ours, battle.theirs))
        expected = threat.win_chance(ours, theirs, steepness)
        won = 0.5 if run.winner == DRAW else float(run.winner == Side.SQUAD)
        total += won * log(expected) + (1 - won) * log(1 - expected)
    return total


def refit(
    sheet: Sheet, results: Results, ratings: Mapping[Sheet, float], steepness: float
) -> float:
    """The rating for one unit that best explains the results, with the other ratings fixed."""
    low, high = log(MIN_RATING), log(MAX_RATING)
    for _ in range(14):
        near, far = (2 * low + high) / 3, (low + 2 * high) / 3
        fits = [likelihood(results, {**ratings, sheet: exp(x)}, steepness) for x in (near, far)]
        low, high = (near, high) if fits[0] < fits[1] else (low, far)
    return exp((low + high) / 2)


def rate(content: Content, sheet: Sheet, jobs: int | None = None) -> float:
    """Measure a unit among the shipped ones, and remember the result."""
    units = *shipped_units(content).values(), sheet
    ratings = {each: threat.rating(content, each) for each in units}
    steepness = threat.shipped_ratings(content)["steepness"]
    rng, results = Random(0), Results()
    for half in range(2):  # The second half is matched by what the first has shown.
        seeds = range(half * BATTLES // 2, (half + 1) * BATTLES // 2)
        battles = [random_battle(content, rng, sheet, ratings, seed) for seed in seeds]
        results += play_all(battles, jobs)
        ratings[sheet] = refit(sheet, results, ratings, steepness)
    value = round(ratings[sheet], 2)
    threat.remember(content, sheet, value)
    return value


def play_all(battles: Sequence[RatingBattle], jobs: int | None = None) -> Results:
    # By index, so that each worker is sent the battles, and their content, only once.
    runs = in_parallel(partial(_play_one, battles), range(len(battles)), jobs)
    return list(zip(battles, runs, strict=True))


def _play_one(battles: Sequence[RatingBattle], index: int) -> BattleResult:
    return battles[index].play()
