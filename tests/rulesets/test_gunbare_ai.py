"""The veteran's use of the Mothership's calls, and its answers to Gunbare's Picks."""

import pytest

from ggg_tui.rules.orders import ON
from tests.gm.choices import choice, next_order
from tests.rulesets.test_gunbare_battle import REINFORCEMENTS, opened
from tests.rulesets.test_gunbare_systems import clad, flying
from tests.skirmish import Skirmish, at, grunt, gunner, order

HARPOONS, ISOLATION = "Grav Harpoons", "Isolation Substructure"
GUN, BRAWLER = gunner(tier="grunt"), gunner("Melee", tier="grunt", bonus={"penetration": 4})
TANK = clad("Alloy", bonus={"armor": 20})
CANNON = gunner(tier="grunt", bonus={"penetration": 12})


def preparations(squad, *foes):
    units = {
        key: at(f"J{n}", foe) for n, (key, foe) in enumerate(zip("xyz", foes, strict=False), 3)
    }
    s = Skirmish(variants=["gunbare"], A=at("B2", squad), B=at("B6", clad("Alloy")), **units)
    s.referee.answer(first := choice(s))
    return {first, choice(s)}


@pytest.mark.parametrize(("foe", "prepares"), [(BRAWLER, True), (GUN, False)])
def test_it_prepares_harpoons_against_foes_of_short_reach(foe, prepares):
    assert (HARPOONS in preparations(clad("Alloy"), foe, foe, foe)) is prepares


@pytest.mark.parametrize(("squad", "prepares"), [(TANK, True), (clad("Alloy"), False)])
def test_it_prepares_isolation_if_one_of_the_squad_can_bear_the_worst_foe(squad, prepares):
    assert (ISOLATION in preparations(squad, CANNON, GUN)) is prepares


@pytest.mark.parametrize(("foe", "throws"), [(BRAWLER, True), (GUN, False)])
def test_it_throws_back_foes_that_would_then_fall_short(foe, throws):
    foes = {key: at(zone, foe) for key, zone in zip("xyz", ("D2", "D3", "D4"), strict=True)}
    s = opened(HARPOONS, "Armory Shot", REINFORCEMENTS, B=at("A9", clad("Alloy")), **foes)
    assert (next_order(s) == order(HARPOONS)) is throws


@pytest.mark.parametrize(("zone", "pulls"), [("F2", True), ("N2", False)])
def test_it_pulls_a_foe_into_the_reach_of_its_allies(zone, pulls):
    allies = {key: at(zone, BRAWLER) for key, zone in (("B", "C1"), ("C", "C3"))}
    s = opened(HARPOONS, REINFORCEMENTS, x=at(zone, grunt()), **allies)
    assert (next_order(s) == order(HARPOONS, dials={"pull": ON})) is pulls


@pytest.mark.parametrize(("caller", "isolates"), [(TANK, True), (clad("Alloy"), False)])
def test_it_shuts_itself_in_only_with_a_foe_that_it_can_bear(caller, isolates):
    s = opened(ISOLATION, REINFORCEMENTS, A=at("B2", caller), x=at("F5", CANNON), y=at("F6", GUN))
    assert (next_order(s) == order(ISOLATION, target="x")) is isolates


@pytest.mark.parametrize(("foe", "status"), [(GUN, "Scrambled"), (BRAWLER, "Systems Jammed")])
def test_it_scrambles_only_a_foe_that_is_about_to_attack(foe, status):
    s = flying("Xeno", "Extrude Flesh", zones="", x=at("F2", foe))
    s.referee.answer("A/Extrude Flesh/x")
    assert choice(s) == status


@pytest.mark.parametrize(("damage", "least"), [(31, True), (0, False)])
def test_it_spends_no_more_heat_than_a_kill_needs(damage, least):
    s = flying("Carbon", "Astra Blaster", zones="", x=at("F2", GUN, damage=damage))
    s.referee.answer("A/Astra Blaster/x")
    assert choice(s) == s.referee.request.choices[-1 if least else 0]
