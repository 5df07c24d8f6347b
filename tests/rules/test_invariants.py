from hypothesis import given, settings
from hypothesis import strategies as st

from ggg_tui.play.match import Match
from tests.invariants import machines, play_checked
from tests.soak import random_setup

seeds = st.integers(0, 10**6)


@given(seeds)
def test_random_play_keeps_the_invariants_to_the_end(seed):
    assert play_checked(random_setup(seed), seed).decision is None


@settings(max_examples=4)
@given(seeds)
def test_the_veteran_keeps_them_too(seed):
    assert play_checked(random_setup(seed), seed, "veteran").decision is None


def steps(setup, seed):
    match = Match.begin(setup, machines(), seed)
    match.run()
    return match.record.steps


@settings(max_examples=8)
@given(seeds)
def test_the_same_seed_gives_the_same_battle_and_another_does_not(seed):
    setup = random_setup(seed)
    assert steps(setup, seed) == steps(setup, seed)
    assert steps(setup, seed) != steps(setup, seed + 1)
