"""Grunts fight as a team."""

import pytest

from ggg_tui.rules.grid import Zone
from tests.gm.choices import choice, decision, ends_in, range_from
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GUN = gunner(tier="grunt")


@pytest.mark.parametrize(("ally", "target"), [("M1", "A"), ("M9", "B")])
def test_it_fires_on_the_foe_that_an_ally_can_reach_too(ally, target):
    s = Skirmish(x=at("E5", GUN), y=at(ally, GUN), A=at("I1", GUN), B=at("I9", GUN))
    assert choice(s).target == target


@pytest.mark.parametrize("wounded", ["A", "B"])
def test_it_joins_in_on_the_foe_that_is_already_hurt(wounded):
    s = Skirmish(x=at("E5", GUN), y=at("E6", GUN), A=at("H4", GUN), B=at("H6", GUN))
    s[wounded].damage = 16
    assert choice(s).target == wounded


@pytest.mark.parametrize(("ally", "action"), [("E6", "Assist"), ("A6", "Attack")])
def test_it_assists_only_an_ally_that_has_a_shot(ally, action):
    s = Skirmish(x=at("E5", GUN), y=at(ally, GUN), A=at("H5", GUN))
    assert choice(s).action == action


@pytest.mark.parametrize(("damage", "action"), [(0, "Assist"), (27, "Attack")])
def test_it_does_not_assist_at_the_cost_of_its_own_kill(damage, action):
    s = Skirmish(x=at("E5", GUN), y=at("E6", GUN), A=at("H5", GUN, damage=damage))
    assert choice(s).action == action


@pytest.mark.parametrize(("zone", "action"), [("G5", "Suppress"), ("F5", "Attack")])
def test_it_suppresses_only_a_foe_that_has_to_move(zone, action):
    s = Skirmish(x=at("E5", GUN), A=at(zone, gunner("Melee")))
    assert choice(s).action == action


def beside_the_line_of_fire(tier, blast=0):
    foe = gunner(gun={"blast": blast}, tier="grunt")
    return Skirmish(x=at("E4", GUN), y=at("C5", mecha(tier=tier)), A=at("H5", foe))


def test_it_screens_its_betters_and_not_its_equals():
    made = decision(beside_the_line_of_fire("boss"))
    assert (made.answer.to, made.why) == (Zone.parse("E5"), "screening y")
    assert choice(beside_the_line_of_fire("grunt")).to is None


@pytest.mark.parametrize(("sign", "screens"), [(".", True), ("^", False)])
def test_it_does_not_screen_from_extreme_terrain(sign, screens):
    gun = gunner(gun={"penetrating": 9})
    units = {"x": at("E4", GUN), "y": at("C5", mecha(tier="boss"), damage=24), "A": at("H5", gun)}
    s = Skirmish(terrain=dict.fromkeys(("D5", "E5", "F5"), sign), **units)
    assert (ends_in(s).y == s.y.zone.y) == screens


def test_it_does_not_screen_against_a_blast():
    assert ends_in(beside_the_line_of_fire("boss", blast=1)) != Zone.parse("E5")


@pytest.mark.parametrize(("blast", "apart"), [(0, 2), (1, 3)])
def test_it_spreads_out_only_against_blasts(blast, apart):
    s = Skirmish(x=at("E5", GUN), y=at("E3", grunt()), A=at("H5", gunner(gun={"blast": blast})))
    assert range_from(s, "E3") == apart
