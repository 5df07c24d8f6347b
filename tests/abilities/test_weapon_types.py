import pytest

from tests.skirmish import Skirmish, at, grunt, gunner


def firing(kind, zone, **gun):
    return Skirmish(A=at("B2", gunner(kind, gun)), x=at(zone, grunt()))


@pytest.mark.entry("Ballistic")
@pytest.mark.parametrize(("to", "dice"), [(None, (1, 6)), ("C2", (6,))])
def test_ballistic_trades_its_move_for_an_advantage(to, dice):
    assert firing("Ballistic", "F2").attack("Gun", "x", *dice, to=to).x.damage == 3


@pytest.mark.entry("Ballistic")
def test_a_duellist_has_no_move_to_trade():
    s = Skirmish(A=at("B2", gunner("Ballistic"), duel="x"), x=at("B2", grunt(), duel="A"))
    assert s.attack("Gun", "x", 6).x.damage == 3


@pytest.mark.entry("Beam")
def test_beam_adds_its_whole_surplus():
    assert firing("Beam", "F2").attack("Gun", "x", 7).x.damage == 7


@pytest.mark.entry("Melee")
def test_melee_has_an_advantage_to_engage_and_in_the_duel():
    s = firing("Melee", "C2").attack("Gun", "x", 1, 4, action="Engage", to="C2").wait()
    assert s.attack("Gun", "x", 1, 3).x.damage == 3 + 3  # Half of 4, + 1, both times.


@pytest.mark.entry("Melee")
@pytest.mark.parametrize("zone", ["B2", "C2"])
def test_melee_has_none_outside_a_duel(zone):
    assert firing("Melee", zone).attack("Gun", "x", 4).x.damage == 3


@pytest.mark.entry("Missile")
@pytest.mark.parametrize(
    ("zone", "dice"), [("B2", (6,)), ("C2", (1, 6)), ("F2", (1, 6)), ("G2", (6,))]
)
def test_missile_has_an_advantage_from_range_one_to_half_its_range_rounded_up(zone, dice):
    assert firing("Missile", zone, dogfighter=1).attack("Gun", "x", *dice).x.damage == 4  # 0-7.
