"""How the squad's veteran answers declared attacks."""

import pytest

from ggg_tui.gm import LEVELS
from ggg_tui.rules.events import Foiled
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import PASS
from tests.gm.choices import choice, decision, shot_at, sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, gunner, mecha

GUN = gunner(tier="grunt")  # Its Gun, in its Arms, has Range 0-5.
BIG_GUN = sturdy(gunner(gun={"penetrating": 4}, tier="grunt"))
PILOT = sturdy(gunner())


def squad(zone, sheet=PILOT, **state):
    return at(zone, sheet, genre=0, **state)


def declaring(*orders, **units):
    """A battle in which each enemy has declared an Attack on the unit named, or else a Maneuver."""
    s = Skirmish(intents=True, **units)
    for target in orders:
        s.declare("Attack", "Gun", target) if target else s.declare("Maneuver")
    return s


def test_it_steps_out_of_range_and_says_so():
    s = declaring("A", A=squad("C5", mecha()), x=at("I5", BIG_GUN))
    order, why = decision(s)
    assert order.to.distance(s.x.zone) > 6
    assert why == "this foils Test's Gun"


def test_it_keeps_firing_if_a_step_aside_is_enough():
    s = declaring("A", "", A=squad("C5"), x=at("I5", BIG_GUN), y=at("B1", GUN))
    order = choice(s)
    assert (order.target, order.to.x) == ("y", 1)


def test_it_leaves_a_blast():
    bomber = sturdy(gunner(gun={"penetrating": 4, "blast": 1}, tier="grunt"))
    s = declaring("A", A=squad("E5", mecha()), x=at("H5", bomber))
    assert choice(s).to not in (None, *s.x.intent.zones)


@pytest.mark.parametrize(("target", "maneuvers"), [("A", True), ("B", False), ("", False)])
def test_it_maneuvers_only_when_the_guns_are_on_it(target, maneuvers):
    guns = {key: at(zone, BIG_GUN) for key, zone in {"x": "C1", "y": "C2", "z": "C3"}.items()}
    s = declaring(*[target] * 3, size=(3, 3), A=squad("A1"), B=squad("A3"), **guns)
    assert (choice(s).action == "Maneuver") == maneuvers


def test_it_takes_its_maneuver_in_cover():
    guns = {key: at(zone, BIG_GUN) for key, zone in {"x": "D1", "y": "D2", "z": "D3"}.items()}
    s = declaring(*"AAA", size=(4, 3), terrain={"A3": "#"}, A=squad("A2"), **guns)
    order, why = decision(s)
    assert (order.action, order.to, why) == ("Maneuver", Zone.parse("A3"), "this blunts 3 attacks")


def test_it_screens_an_ally():
    s = declaring("B", size=(9, 1), A=squad("A1"), B=squad("A1"), x=at("F1", BIG_GUN))
    assert decision(s).why == "this foils Test's Gun"
    assert choice(s).to == Zone.parse("B1")


@pytest.mark.parametrize(("orders", "first"), [(("A", ""), "x"), (("", "A"), "y")])
def test_it_first_destroys_the_foe_that_is_about_to_fire(orders, first):
    hurt = {"x": at("C1", BIG_GUN, damage=29), "y": at("C3", BIG_GUN, damage=29)}
    order, why = decision(declaring(*orders, size=(3, 3), A=squad("A2"), **hurt))
    assert order.target == first
    assert why.endswith("to destroy Test in time to stop its Gun")


@pytest.mark.parametrize(("weapon", "area"), [("Gun", "arms"), ("Anti-Air Missiles", "head")])
def test_it_maims_the_declared_weapon(weapon, area):
    foe = gunner(tier="grunt", head=["Anti-Air Missiles"])
    s = Skirmish(A=squad("B2"), x=at("E2", foe), intents=True).declare("Attack", weapon, "A")
    assert decision(shot_at(s, 8)) == (area, f"this foils Test's {weapon}")


def test_it_suppresses_to_be_sure_of_that_maim():
    foe = gunner(gun={"penetrating": 4}, tier="grunt")
    s = declaring("A", size=(3, 1), A=squad("A1", damage=22), x=at("C1", foe, damage=7))
    assert choice(s).action == "Suppress"


@pytest.mark.parametrize(("declared", "action"), [("Boost", "Suppress"), ("Maneuver", "Attack")])
def test_it_suppresses_a_foe_that_has_said_it_will_move(declared, action):
    s = Skirmish(A=squad("B2"), x=at("F2", sturdy(GUN)), intents=True).declare(declared)
    s.A.energy, s.x.energy = 6, 6
    assert choice(s).action == action


def test_it_engages_a_foe_that_needs_its_step():
    s = declaring("B", A=squad("H5"), B=squad("C5", damage=24), x=at("I5", BIG_GUN))
    order = choice(s)
    assert order.action == "Engage"
    assert s.play(order, 1).wait().happened(Foiled)


@pytest.mark.parametrize(("declared", "weapon"), [("A", "Incinerator"), ("", "Gun")])
def test_it_sets_fire_to_a_foe_that_has_no_action_to_spare_for_leaving(declared, weapon):
    burner = sturdy(gunner(torso=["Incinerator"]))
    s = declaring(declared, A=squad("C5", burner), x=at("E5", sturdy(GUN)))
    assert choice(s).weapon == weapon


@pytest.mark.parametrize(("second", "defends"), [("", True), ("A", False)])
def test_it_keeps_its_last_energy_for_the_worse_attack(second, defends):
    guns = {
        "x": at("E2", GUN),
        "y": at("E3", sturdy(gunner(gun={"penetrating": 12}, tier="grunt"))),
    }
    s = declaring("A", second, A=squad("B2", mecha(torso=["ECS"]), energy=1), **guns).wait()
    assert (choice(shot_at(s, 2, target="A")) != PASS) == defends


def test_it_minds_standing_by_an_ally_less_when_the_bomber_has_declared_no_blast():
    bomber = sturdy(gunner(gun={"blast": 1}, tier="grunt"))
    units = {"A": squad("C5"), "B": squad("C3"), "x": at("G5", bomber)}

    def gain_from_spreading(s):
        survey = LEVELS["veteran"].survey(s.battle, s.A)
        return survey.zone_score(Zone.parse("C6")) - survey.zone_score(s.A.zone)

    assert gain_from_spreading(declaring("", **units)) < gain_from_spreading(Skirmish(**units)) / 2


@pytest.mark.parametrize(("target", "trades"), [("A", False), ("", True)])
def test_it_does_not_trade_away_the_turn_in_which_an_ally_can_answer(target, trades):
    s = declaring("", A=squad("E3", mecha()), x=at("H5", BIG_GUN), B=squad("E7"))
    s.wait().act("Maneuver", 1)
    s.declare("Attack", "Gun", target) if target else s.declare("Maneuver")
    assert (choice(s) == "B/Trade Initiative/A") is trades


@pytest.mark.parametrize(("blast", "engages"), [(0, True), (1, False)])
def test_it_keeps_out_of_a_duel_that_would_hold_it_under_later_blasts(blast, engages):
    gun = {"penetrating": 4, "blast": 1} if blast else {"penetrating": 4}
    far = sturdy(gunner(gun=gun, tier="grunt", bonus={"penetration": 8}))
    fighter = squad("C5", sturdy(mecha(arms=["Radiant Fist"])))
    s = declaring("", "", A=fighter, x=at("D5", sturdy(GUN)), y=at("H5", far))
    assert (choice(s).action == "Engage") is engages


@pytest.mark.parametrize("job", [task("destroy", "x"), task("defend", rounds=5)])
def test_it_minds_declared_attacks_no_less_when_it_must_lose_nobody(job):
    def weight(*objectives):
        s = declaring("A", mission=mission(*objectives), A=squad("C5"), x=at("H5", BIG_GUN))
        return LEVELS["veteran"].survey(s.battle, s.A).declared_weight

    assert weight(job, task("protect")) >= weight(job)
    assert weight(job, task("protect")) > weight(task("destroy", "x"))
