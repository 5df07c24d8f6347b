"""The ace looks ahead on a budget of nodes, and on a copy of the battle."""

import pytest

from ggg_tui.gm import ace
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
def lines(monkeypatch):
    """Every future that the ace imagines."""
    made = []

    class Watched(ace.Line):
        def __init__(self, turn, rng, sample):
            super().__init__(turn, rng, sample)
            made.append(self)

    monkeypatch.setattr(ace, "Line", Watched)
    return made


def test_the_same_position_and_luck_give_the_same_futures_and_choice(lines):
    def thought(rng):
        lines.clear()
        return decision(melee(), "ace", rng), [line.battle.state for line in lines]

    first = thought(3)
    assert thought(4)[1] != first[1]
    assert thought(3) == first


@pytest.mark.parametrize("budget", [1, 100, ace.NODES])
def test_it_stays_within_its_budget_and_one_round_of_lines(lines, monkeypatch, budget):
    monkeypatch.setattr(ace, "NODES", budget)
    decision(melee(), "ace")
    last = [line for line in lines if line.sample == lines[-1].sample]
    assert len(last) > 1
    assert sum(line.nodes + 1 for line in lines if line not in last) <= budget
    assert (len(last) < len(lines)) is (budget > 1)


def test_it_leaves_the_real_battle_untouched(lines):
    s = melee()
    request, before, events = s.referee.request, s.state.copy(), list(s.events)
    decision(s, "ace")
    assert any(line.battle.state != before for line in lines)
    assert (s.state, s.events) == (before, events)
    assert s.referee.request is request


@pytest.mark.parametrize(("soon", "late"), ["AB", "BA"])
def test_it_finishes_the_foe_that_acts_before_its_ally_where_the_veteran_does_not(soon, late):
    gun = gunner(tier="grunt")
    foes = {late: at("H4", gun, damage=29), soon: at("H6", gun, damage=30)}
    s = Skirmish(tension=4, x=at("E5", gun, damage=26), y=at("E6", gun), **foes)
    s.state.initiative = ("x", soon, "y", late)
    assert (choice(s).target, choice(s, "ace").target) == (late, soon)
