"""The estimate that is adjusted for luck: no bias, less noise, and an honest interval."""

from functools import reduce
from itertools import product
from math import prod
from random import Random
from statistics import fmean, pvariance

import pytest

from ggg_tui.play.estimate import WinTally, interval


def estimate(battles):
    return reduce(lambda sums, each: sums.plus(each[0], won=each[1]), battles, WinTally())


def samples(battle, battles, count=300):
    rng = Random(1)
    return [estimate(battle(rng) for _ in range(battles)) for _ in range(count)]


def decided_by_luck(rng):
    """The squad's chance is 0.5, and luck moves it to 0.1 or 0.9."""
    luck = rng.choice((-0.4, 0.4))
    return luck, rng.random() < 0.5 + luck


def test_it_has_no_bias_over_every_way_that_four_battles_can_go():
    # A lopsided luck of mean zero, with the chance of each end. The squad wins 0.2 + 0.15.
    ends = {(0.6, True): 0.2, (0.6, False): 0.05, (-0.2, True): 0.15, (-0.2, False): 0.6}
    mean = 0
    for battles in product(ends, repeat=4):
        found = estimate(battles)
        mean += prod(map(ends.get, battles)) * (found.wins - found.taken) / 4
    assert mean == pytest.approx(0.35)


def test_luck_that_decides_battles_cuts_the_noise_and_the_interval_still_covers():
    found = samples(decided_by_luck, 60)
    # Of a variance of 0.25, luck explains 0.16.
    assert pvariance([each.share for each in found]) < 0.5 * 0.25 / 60
    assert fmean(each.effective_battles for each in found) > 2 * 60
    assert fmean(abs(each.share - 0.5) <= each.error for each in found) >= 0.93


def test_luck_that_means_nothing_costs_almost_nothing():
    found = samples(lambda rng: (rng.gauss(0, 0.25), rng.random() < 0.5), 200, 50)
    assert fmean(each.effective_battles for each in found) == pytest.approx(200, rel=0.04)


@pytest.mark.parametrize("won", [True, False])
def test_when_every_battle_ends_the_same_it_is_the_plain_count(won):
    found = estimate((luck, won) for luck in (0.3, -0.5, 0.9, 0.1, 0.2) * 2)
    assert (found.share, found.interval) == (won, interval(10 if won else 0, 10))
    assert found.error == pytest.approx(0.2775, abs=1e-4)  # Wilson's 3.8416 / 13.8416.


def test_with_few_battles_it_stays_a_share_and_claims_little():
    for each in samples(decided_by_luck, 3):
        low, high = each.interval
        assert 0 <= low <= each.share <= high <= 1
        assert each.error > 0.3
    assert (WinTally().interval, WinTally().error) == ((0, 1), 0.5)
