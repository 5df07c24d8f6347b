import pytest

from ggg_tui.rules.consequences import Consequences
from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import Skirmish, at, grunt, gunner, order


def firing(*names, zone="E2", kind="Beam", **others):
    return Skirmish(A=at("B2", fitted(gunner(kind), *names)), x=at(zone, grunt()), **others)


def stated(s):
    return Consequences(s.turn.judge(order("Attack", "Gun", "x")))


@pytest.mark.entry("Burning Glass")
@pytest.mark.parametrize(("zone", "damage"), [("D2", 3), ("E2", 5)])
def test_burning_glass_halves_armor_from_range_three(zone, damage):
    assert firing("Burning Glass", zone=zone).attack("Gun", "x", 3).x.damage == damage


@pytest.mark.entry("Branding Iron")
def test_a_scorched_enemy_takes_the_whole_surplus_of_any_weapon():
    ally = at("B3", gunner("Ballistic"))
    s = Skirmish(A=at("B2", fitted(gunner(), "Branding Iron")), B=ally, x=at("E2", grunt()))
    assert "Scorched" in [each.effect for each in stated(s).side_effects]
    s.attack("Gun", "x", 1).attack("Gun", "x", 6, to="B4")
    assert s.x.damage == 1 + 6


@pytest.mark.entry("Flashpoint")
@pytest.mark.parametrize(("die", "damage"), [(5, 5), (6, 6 + 2)])
def test_flashpoint_burns_from_six_damage(die, damage):
    s = firing("Flashpoint")
    assert "Burning" in [each.cause for each in stated(s).harms]
    assert s.attack("Gun", "x", die).wait().x.damage == damage


def test_flashpoint_needs_a_target_that_an_earlier_shot_scorched():
    s = firing("Branding Iron", "Flashpoint").attack("Gun", "x", 1)
    assert not s.x.effect("Burning")
    assert s.wait().attack("Gun", "x", 1).x.effect("Burning")


@pytest.mark.entry("Splinter Prism")
@pytest.mark.parametrize(("zone", "damage"), [("G2", 4), ("H2", 0)])
def test_a_splinter_reaches_two_zones_from_the_target(zone, damage):
    s = firing("Splinter Prism", y=at(zone, grunt()))
    assert sum(each.damage.most for each in stated(s).harms if each.unit == "y") == damage
    assert s.attack("Gun", "x", 4).y.damage == damage


@pytest.mark.entry("Heliostat")
def test_a_heliostat_reaches_further_and_rewards_standing_still():
    s = firing("Heliostat", zone="I2")
    assert s.forecast("Gun", "x").numbers.advantage == 1
    assert s.forecast("Gun", "x", to="C2").numbers.advantage == 0
    assert firing("Heliostat", zone="J2").why_not("Attack", "Gun", "x") == "too far: Range 8"


@pytest.mark.entry("Moth Light")
def test_moth_light_has_an_advantage_once_the_target_is_scorched():
    s = firing("Branding Iron", "Moth Light")
    assert s.forecast("Gun", "x").numbers.advantage == 0
    assert s.attack("Gun", "x", 1).wait().forecast("Gun", "x").numbers.advantage == 1


@pytest.mark.entry("Sunshot")
def test_sunshot_makes_a_ballistic_a_beam_that_keeps_its_advantage():
    s = firing("Sunshot", "Burning Glass", kind="Ballistic")
    assert s.attack("Gun", "x", 6, 2).x.damage == 6 + 2 - 1
