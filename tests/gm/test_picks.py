"""The veteran's answer to each kind of Pick, in a position that calls for it and one that does not.

The Picks are put to x, the first of the enemy side, as the rules put them.
"""

import pytest

from ggg_tui.gm import LEVELS
from ggg_tui.rules.acting import CONTEST, WAIT
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.requests import NO, YES, Pick, Topic
from tests.gm.choices import sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GUN = sturdy(gunner(tier="grunt"))
HEAVY = sturdy(gunner(tier="grunt", bonus={"penetration": 8}))


def answer(cause, choices, subject="x", topic=Topic.OTHER, chooser="x", zones=False, **position):
    s = Skirmish(**{"x": at("E5", GUN), "A": at("H5", GUN)} | position)
    pick = Pick(s[chooser].seat, topic, chooser, subject, tuple(choices), cause=cause)
    if zones:
        pick.zones = {each: Zone.parse(each) for each in choices}
    return LEVELS["veteran"].pick(pick, s.battle).answer


@pytest.mark.parametrize(("asker", "agrees"), [(HEAVY, YES), (grunt(), NO)])
def test_it_gives_up_its_initiative_only_to_an_ally_with_more_to_do(asker, agrees):
    assert answer("", (YES, NO), "y", Topic.TRADE, y=at("E6", asker)) == agrees


@pytest.mark.parametrize(("escorted", "agrees"), [("B", YES), ("A", NO)])
def test_an_escorted_unit_keeps_its_action_from_a_synchro_attack(escorted, agrees):
    escort = mission(task("escort", escorted, "A1"))
    position = {"chooser": "A", "mission": escort, "B": at("H6", GUN)}
    assert answer("Synchro Attack", (YES, NO), "B", Topic.CONSENT, **position) == agrees


@pytest.mark.parametrize(("damage", "chosen"), [(0, WAIT), (29, CONTEST)])
def test_it_risks_a_held_action_only_for_a_far_better_target(damage, chosen):
    foes = {
        "A": at("H5", gunner(), damage=damage, genre=3, leader=bool(damage)),
        "B": at("H6", GUN),
    }
    assert answer("Delay", (WAIT, CONTEST), "A", x=at("E5", sturdy(gunner())), **foes) == chosen


@pytest.mark.parametrize(("damage", "chosen"), [(0, YES), (28, NO)])
def test_it_takes_a_bosss_offer_only_if_an_ally_can_bear_the_price(damage, chosen):
    units = {"x": at("E5", gunner()), "y": at("E6", mecha(), damage=damage)}
    assert answer("Do you Desire the Power?", (NO, YES), "A", **units) == chosen


@pytest.mark.parametrize(("hurt", "other"), ["yz", "zy"])
@pytest.mark.parametrize(
    ("cause", "helps"),
    [
        ("Do you Desire the Power?", False),
        ("Strength in Union", True),
        ("Battlefield Commander", True),
    ],
)
def test_it_repairs_the_worse_hurt_and_harms_the_other(cause, helps, hurt, other):
    allies = {hurt: at("E6", GUN, damage=26), other: at("E4", GUN, damage=2)}
    assert answer(cause, "yz", **allies) == (hurt if helps else other)


@pytest.mark.parametrize(("far", "near"), ["yz", "zy"])
def test_it_hurries_the_ally_that_is_just_out_of_range(far, near):
    brawler = gunner("Melee", tier="grunt")
    allies = {far: at("D5", brawler), near: at("G5", brawler)}
    assert answer("On the Double!", "yz", **allies) == far


@pytest.mark.parametrize("step", [1, -1])
def test_it_rearms_the_strongest_weapon(step):
    def spent(*weapons):
        return at("E6", grunt(arms=list(weapons)), uses={f"One-Shot:{name}": 1 for name in weapons})

    weak, strong = "Interference Cloud", "Bombardment"
    assert answer("Reload", (weak, strong)[::step], "y", y=spent(weak, strong)) == strong
    assert answer("Last Ditch Effort", "yz"[::step], y=spent(weak), z=spent(strong)) == "z"


@pytest.mark.parametrize(("foe", "chosen"), [(GUN, YES), (grunt(), NO)])
def test_it_covers_an_ally_only_if_that_ally_is_under_fire(foe, chosen):
    units = {"y": at("F5", mecha(), damage=20), "A": at("J5", foe)}
    assert answer("Guardian Maneuver", (YES, NO), **units) == chosen


@pytest.mark.parametrize(("damage", "chosen"), [(10, YES), (0, NO)])
def test_a_boss_shares_its_field_only_with_an_ally_that_needs_repairs(damage, chosen):
    assert answer("G-Charge Field", (YES, NO), "y", y=at("E6", GUN, damage=damage)) == chosen


@pytest.mark.parametrize(("damage", "chosen"), [(0, "action"), (24, "point")])
def test_a_passenger_pays_a_point_only_if_its_action_is_needed_for_repairs(damage, chosen):
    units = {"x": at("E5", gunner(), dock="y"), "y": at("E5", gunner(), damage=damage)}
    assert answer("Synchro Attack", ("action", "point"), **units) == chosen


@pytest.mark.parametrize(("armed", "empty"), [("head", "legs"), ("legs", "head")])
def test_a_weapon_that_costs_its_area_goes_in_an_empty_one(armed, empty):
    x = at("E5", mecha(**{armed: ["Needle Storm"]}))
    assert answer("Divine Wind", ("head", "legs"), x=x) == empty


@pytest.mark.parametrize("cause", ["You are too Slow", "Funnels"])
@pytest.mark.parametrize(("deadly", "safe"), [("F5", "F4"), ("F4", "F5")])
def test_it_chooses_a_zone_that_is_not_extreme_terrain(cause, deadly, safe):
    assert answer(cause, ("F5", "F4"), zones=True, terrain={deadly: "^"}) == safe
