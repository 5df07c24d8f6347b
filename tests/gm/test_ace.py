"""The ace looks ahead on a budget of answers, and on a copy of the battle."""

import pytest

from ggg_tui.gm import ace
from ggg_tui.gm.chance import orders
from tests.gm.choices import choice, decision
from tests.skirmish import Skirmish, at, gunner


def melee():
    return Skirmish(
        tension=3,
        x=at("E5", gunner(tier="rival")),
        A=at("H4", gunner(), damage=6),
        y=at("E7", gunner("Melee", tier="grunt")),
        B=at("H6", gunner("Ballistic"), damage=8),
    )


@pytest.fixture
def rollouts(monkeypatch):
    """Every future that the ace simulates."""
    made = []

    class Watched(orders.Rollout):
        def __init__(self, view, seed, sample):
            super().__init__(view, seed, sample)
            made.append(self)

    monkeypatch.setattr(orders, "Rollout", Watched)
    return made


def test_the_same_position_and_seed_give_the_same_futures_and_choice(rollouts):
    def thought(seed):
        rollouts.clear()
        return decision(melee(), "ace", seed), [rollout.battle.state for rollout in rollouts]

    first = thought(3)
    assert thought(4)[1] != first[1]
    assert thought(3) == first


@pytest.mark.parametrize("budget", [1, 80, ace.ANSWER_BUDGET])
def test_it_stays_within_its_budget_and_one_round_of_rollouts(rollouts, monkeypatch, budget):
    monkeypatch.setattr(ace, "ANSWER_BUDGET", budget)
    decision(melee(), "ace")
    last = [rollout for rollout in rollouts if rollout.sample == rollouts[-1].sample]
    assert len(last) > 1
    assert sum(rollout.answers_given + 1 for rollout in rollouts if rollout not in last) <= budget
    assert (len(last) < len(rollouts)) is (budget > 1)


def test_it_leaves_the_real_battle_untouched(rollouts):
    s = melee()
    request, before, events = s.referee.request, s.state.copy(), list(s.events)
    decision(s, "ace")
    assert any(rollout.battle.state != before for rollout in rollouts)
    assert (s.state, s.events) == (before, events)
    assert s.referee.request is request


@pytest.mark.parametrize(("soon", "late"), ["AB", "BA"])
def test_it_finishes_the_foe_that_acts_before_its_ally_where_the_veteran_does_not(soon, late):
    gun = gunner(tier="grunt")
    foes = {late: at("H4", gun, damage=29), soon: at("H6", gun, damage=30)}
    s = Skirmish(tension=4, x=at("E5", gun, damage=26), y=at("E6", gun), **foes)
    s.state.initiative = ("x", soon, "y", late)
    assert (choice(s).target, choice(s, "ace").target) == (late, soon)
