"""The AI plays to a pilot's bonds and feuds."""

import pytest

from tests.abilities.test_relationships import related
from tests.gm.choices import next_order, range_from
from tests.skirmish import Skirmish, at, grunt, gunner


@pytest.mark.parametrize("friend", ["C2", "C8"])
def test_it_fights_near_a_pilot_with_whom_it_has_a_bond(friend):
    s = Skirmish(A=at("C5", related("Bond", B=2)), B=at(friend, gunner()), x=at("G5", grunt()))
    assert range_from(s, friend) == 2


@pytest.mark.parametrize("other", ["C4", "C6"])
def test_it_steps_away_from_a_feud(other):
    s = Skirmish(A=at("C5", related("Feud", B=2)), B=at(other, gunner()), x=at("G5", grunt()))
    assert range_from(s, other) == 2


@pytest.mark.parametrize(("first", "second"), ["xy", "yx"])
def test_it_goes_for_the_enemy_that_a_feud_has_damaged(first, second):
    pilots = {"B": at("C2", related("Feud", A=3)), "A": at("C5", related("Feud", B=3))}
    s = Skirmish(**pilots, x=at("F4", grunt()), y=at("F5", grunt()))
    s.attack("Gun", first, 1)
    s[second].damage = 2
    assert next_order(s).target == first
