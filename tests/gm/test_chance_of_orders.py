"""The chance after an order, from rollouts."""

import pytest

from ggg_tui.gm.chance.orders import Comparison, Estimate, Rollout
from ggg_tui.gm.veteran import Veteran
from ggg_tui.rules.events import AccuracyTested, TurnBegan
from ggg_tui.rules.setup import Side
from tests.skirmish import Skirmish, at, gunner, order

GUN = gunner(tier="grunt")
SHOOT, IDLE = order("Attack", "Gun", "x"), order("Boost", to="C2")


def duel(damage=0):
    return Skirmish(A=at("B2", GUN, damage=damage), x=at("D2", GUN, damage=damage))


def played(s, answer, sample=0, turns=2):
    rollout = Rollout(s.battle, 5, sample)
    rollout.play([answer], Veteran(), turns)
    return rollout


def dice(rollout, unit):
    return [e.dice for e in rollout.events if isinstance(e, AccuracyTested) and e.unit == unit]


def test_an_estimate_is_a_mean_with_its_standard_error():
    assert Estimate.of([1, 3]) == pytest.approx((2, 1))
    assert Estimate.of([1]).error == float("inf")


def test_a_rollout_stops_after_its_turns_and_leaves_the_battle_alone():
    s = duel()
    before, rollout = s.state.copy(), played(s, SHOOT, turns=3)
    assert [e.unit for e in rollout.events if isinstance(e, TurnBegan)] == ["x", "A", "x"]
    assert s.state == before != rollout.battle.state


def test_the_foe_rolls_the_same_dice_whatever_the_order():
    assert dice(played(duel(), SHOOT), "x") == dice(played(duel(), IDLE), "x") != []


def test_ten_samples_cover_a_die_and_their_luck_cancels():
    rollouts = [played(duel(), SHOOT, sample, turns=1) for sample in range(10)]
    assert sorted(dice(each, "A")[0][0] for each in rollouts) == list(range(1, 11))
    lucks = [each.luck.total for each in rollouts]
    assert (sum(lucks), max(lucks) > 0) == (pytest.approx(0, abs=1e-9), True)


def test_a_sure_kill_is_worth_the_whole_battle_to_either_side():
    s = duel(damage=31)
    ours, theirs = (Comparison(s.battle, side, Veteran(), 1, 2) for side in Side)
    for answer in SHOOT, IDLE, SHOOT, IDLE:
        ours.sample(answer)
        theirs.sample(answer)
    assert ours.chance(SHOOT) == pytest.approx((1, 0))
    assert (ours.gap(SHOOT, IDLE).mean, theirs.gap(SHOOT, IDLE).mean) == pytest.approx((1, -1))
