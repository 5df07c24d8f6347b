import pytest

from ggg_tui.rules.events import Struck
from tests.skirmish import Skirmish, armed, at, grunt, gunner


@pytest.mark.entry("Attack")
@pytest.mark.parametrize(("die", "damage"), [(4, 0), (5, 3), (6, 4), (7, 4), (8, 5), (10, 6)])
def test_it_hits_at_evasion_and_adds_half_the_surplus_rounded_up(die, damage):
    # die + 2 + 1 + Tension 1 against 9; Penetration 4 + 3 against Armor 4.
    s = Skirmish(A=at("B2", armed("Melee", penetrating=2)), x=at("C2", grunt()))
    assert s.attack("Gun", "x", die).x.damage == damage


@pytest.mark.entry("Attack")
def test_a_hit_that_armor_stops_deals_nothing():
    s = Skirmish(A=at("B2", armed("Melee", "Eagle")), x=at("C2", grunt("Shield"), damage=3))
    s.attack("Gun", "x", 1)  # 1 + 5 + 1 + 1 = 8 against 0; 1 + 4 against Armor 7.
    assert s.happened(Struck)[0].result.hit
    assert s.x.damage == 3


@pytest.mark.entry("Attack")
def test_tension_reaches_damage_only_through_the_surplus():
    s = Skirmish(tension=5, A=at("B2", gunner("Melee")), x=at("C2", grunt()))
    assert s.attack("Gun", "x", 2).x.damage == 4  # Surplus 2 + 4, halved, + 1.


@pytest.mark.entry("Attack")
@pytest.mark.parametrize("target", ["A", "B", "nobody", ""])
def test_only_an_enemy_can_be_the_target(target):
    s = Skirmish(A=at("B2", gunner()), B=at("C3", grunt()), x=at("C2", grunt()))
    assert s.why_not("Attack", "Gun", target) == "no such target"


@pytest.mark.entry("Attack")
def test_only_an_area_weapon_is_aimed_at_a_zone():
    s = Skirmish(A=at("B2", gunner()), x=at("C2", grunt()))
    assert s.why_not("Attack", "Gun", zone="C2") == "needs a unit as its target"
