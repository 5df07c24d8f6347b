import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.state import Effect
from tests.abilities.prototypes.holders import GUN, holding, stated
from tests.skirmish import Skirmish, at


def squad(name, **more):
    zones = {"A": "B2", "B": "B3", "C": "B5"}
    return Skirmish(
        **{key: at(zone, holding(name)) for key, zone in zones.items()}, x=at("E3", GUN), **more
    )


def assist(s, *dice):
    return s.attack("Gun", "x", *dice, action="Assist", dials={"ally": "B"})


def advantages(s):
    return s.forecast("Gun", "x").numbers.advantage


@pytest.mark.entry("Squad Link")
def test_a_squad_link_assists_with_one_die():
    s = squad("Squad Link")
    assert advantages(s) == 0
    assert (assist(s, 5).x.damage, advantages(s)) == (5, 1)


@pytest.mark.entry("Open Channel")
def test_an_open_channel_helps_each_gear_for_one_turn():
    s = assist(squad("Open Channel"), 1, 1)
    assert [advantages(s), advantages(s.wait()), advantages(s.wait(2))] == [1, 1, 1]
    assert [advantages(s.wait()), advantages(s.wait(3))] == [0, 0]


@pytest.mark.entry("Crossfire Computer")
def test_a_crossfire_computer_rewards_following_an_allys_attack():
    s = squad("Crossfire Computer", y=at("E6", GUN)).attack("Gun", "x", 1)
    assert s.forecast("Gun", "x").odds.damage.mean == 5.5 + 3
    assert s.forecast("Gun", "y").odds.damage.mean == 5.5
    assert s.wait(5).forecast("Gun", "x").odds.damage.mean == 5.5 + 1  # At Tension 2.


@pytest.mark.entry("Phalanx Field")
def test_a_phalanx_field_shields_those_that_stand_together_and_never_stacks():
    s = squad("Phalanx Field")
    assert stated(s, "Phalanx Field", "Maneuver") == [("A", "2 Shields", 1)]
    assert stated(s, "Phalanx Field", "Maneuver", to="B1") == []
    s.wait(8)
    assert [shields(each) for each in (s.A, s.B, s.C)] == [2, 2, 0]


@pytest.mark.entry("Umbilical Cable")
def test_an_umbilical_cable_feeds_the_assisted_ally():
    s = squad("Umbilical Cable")
    s.B.damage = s.C.damage = 5
    s.B.energy = 0
    assist(s, 1, 1)
    assert (s.B.damage, s.C.damage) == (3, 5)
    assert s.B.energy >= 1


@pytest.mark.entry("Avenger Circuit")
@pytest.mark.parametrize(("die", "gains"), [(7, (0, 4)), (8, (1, 8))])
def test_an_avenger_circuit_marks_the_enemy_that_takes_a_level(die, gains):
    s = squad("Avenger Circuit").wait(3).attack("Gun", "C", die)
    numbers = s.forecast("Gun", "x").numbers
    assert (numbers.advantage, numbers.penetration) == gains


@pytest.mark.entry("Hammer and Anvil")
def test_hammer_and_anvil_needs_an_assist_or_an_exposed_target():
    s = assist(squad("Hammer and Anvil"), 1, 1)
    assert s.forecast("Gun", "x").numbers.penetration == 4 + 4
    assert s.wait().forecast("Gun", "x").numbers.penetration == 4
    s.x.gain(Effect("Exposed"))
    assert s.forecast("Gun", "x").numbers.penetration == 4 + 4 + 4
