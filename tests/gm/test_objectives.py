"""The veteran serves the squad's objectives, and spoils them when it is the enemy."""

import pytest

from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Pick
from ggg_tui.rules.sheet import Area
from tests.gm.choices import choice, next_order, range_from, shot_at, sturdy
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, grunt, gunner, order

ALLY = {"allied": True}


@pytest.mark.parametrize("target", ["x", "y"])
def test_the_squad_shoots_what_it_came_to_destroy(target):
    s = Skirmish(
        mission=mission(task("destroy", target)),
        A=at("B4", gunner()),
        x=at("E2", gunner()),
        y=at("E6", gunner()),
    )
    assert next_order(s).target == target


@pytest.mark.parametrize("ward", ["C", "D"])
@pytest.mark.parametrize("name", ["defend", "escort", "protect"])
def test_the_enemy_shoots_what_the_squad_must_keep(name, ward):
    objective = task(name, ward, "N9" * (name == "escort"), rounds=5)
    s = Skirmish(
        mission=mission(objective, C=ALLY, D=ALLY),
        x=at("E4", gunner()),
        C=at("B2", grunt()),
        D=at("B6", grunt()),
        A=at("N1", grunt()),
    )
    assert next_order(s).target == ward


@pytest.mark.parametrize("name", ["reach", "escape"])
def test_the_squad_makes_for_its_zones_though_the_enemy_is_the_other_way(name):
    s = Skirmish(mission=mission(task(name, at="A5")), A=at("F5", gunner()), x=at("N5", grunt()))
    assert range_from(s, "A5") < 5


def test_the_squad_does_not_make_for_the_way_out_before_the_job_is_done():
    tasks = mission(task("destroy", "x"), task("escape", at="A5"))
    assert range_from(Skirmish(mission=tasks, A=at("F5", gunner()), x=at("N5", grunt())), "A5") > 5


@pytest.mark.parametrize(("goal", "runner"), [("A2", "A"), ("A8", "B")])
@pytest.mark.parametrize("name", ["reach", "escape"])
def test_the_enemy_shoots_whoever_is_nearest_to_getting_there(name, goal, runner):
    s = Skirmish(
        mission=mission(task(name, at=goal)),
        x=at("E5", gunner()),
        A=at("B2", gunner()),
        B=at("B8", gunner()),
    )
    assert next_order(s).target == runner


def test_a_convoy_drives_on():
    s = Skirmish(
        mission=mission(task("escort", "C", "A5"), C=ALLY),
        C=at("F5", "Convoy"),
        A=at("F4", gunner()),
        x=at("N5", grunt()),
    )
    assert range_from(s, "A5") < 5


def escort(convoy, guard, *foes, damage=0, time_limit=0):
    return Skirmish(
        mission=mission(task("escort", "C", "A5"), C=ALLY, time_limit=time_limit),
        tension=6,
        C=at(convoy, "Convoy", damage=damage),
        A=at(guard, gunner()),
        **{
            key: at(zone, sturdy(gunner(tier="grunt")))
            for key, zone in zip("xy", foes, strict=False)
        },
    )


@pytest.mark.parametrize("foe", ["F5", "F4", "H5"])
def test_a_sound_convoy_drives_past_a_foe_though_its_escort_lags(foe):
    assert range_from(escort("F5", "I5", foe), "A5") <= 3


def test_a_convoy_takes_the_last_step_under_any_fire():
    assert range_from(escort("B5", "I5", "D4", "D6", damage=55), "A5") == 0


@pytest.mark.parametrize(("time_limit", "drives"), [(0, False), (4, True)])
def test_a_battered_convoy_waits_for_its_escort_unless_time_is_short(time_limit, drives):
    s = escort("H5", "H5", "E3", "E7", damage=45, time_limit=time_limit)
    assert range_from(s, "A5") <= 5 if drives else range_from(s, "A5") == 7


def test_a_convoy_that_waits_takes_cover_and_does_not_slam():
    assert not next_order(escort("H5", "H5", "H5", "G5", damage=40)).weapon


@pytest.mark.parametrize("line", ["H1", "H9"])
def test_the_enemy_makes_for_the_line_that_the_squad_defends(line):
    defence = mission(task("defend", at=line, rounds=5))
    s = Skirmish(mission=defence, x=at("H5", grunt()), A=at("A5", grunt()))
    assert range_from(s, line) < 4


@pytest.mark.parametrize(("line", "intruder"), [("E1", "x"), ("E9", "y")])
def test_the_squad_shoots_whoever_is_nearest_to_its_line(line, intruder):
    s = Skirmish(
        mission=mission(task("defend", at=line, rounds=5)),
        A=at("B5", gunner()),
        x=at("E2", gunner()),
        y=at("E8", gunner()),
    )
    assert next_order(s).target == intruder


@pytest.mark.parametrize("area", [Area.HEAD, Area.LEGS])
def test_the_squad_suppresses_its_prize_and_maims_the_area_that_is_wanted(area):
    prize = mission(task("maim", "x", area=area))
    s = Skirmish(mission=prize, A=at("B2", gunner()), x=at("D2", gunner(), damage=23, genre=0))
    if (first := next_order(s)).action == "Aim":
        s.play(first).wait()
    assert next_order(s).action == "Suppress"
    s = Skirmish(mission=prize, A=at("B2", gunner()), x=at("D2", grunt(), damage=7))
    s.referee.answer(order("Suppress", "Gun", "x"))
    s.referee.answer((6,))
    while not isinstance(s.referee.request, Pick):
        s.referee.answer(PASS)
    assert choice(s) == area


def test_the_enemy_gives_up_any_area_but_the_one_that_is_wanted():
    def given_up(*objectives):
        s = Skirmish(
            mission=mission(*objectives), A=at("B2", gunner()), x=at("D2", grunt(), damage=7)
        )
        shot_at(s, 5)
        while not isinstance(s.referee.request, Pick):
            s.referee.answer(PASS)
        return Area(choice(s))

    usual = given_up()
    assert given_up(task("maim", "x", area=usual)) != usual


def test_a_decoy_shoots():
    decoy = mission(task("draw fire", rounds=5, damage=20), task("escape", at="A1"))
    s = Skirmish(mission=decoy, A=at("C2", gunner()), x=at("F2", grunt()))
    assert next_order(s).target == "x"


@pytest.mark.parametrize(("area", "hurls"), [(Area.HEAD, True), (Area.LEGS, False)])
def test_the_enemy_does_not_hurl_the_area_that_is_wanted(area, hurls):
    prize, foe = mission(task("maim", "x", area=area)), grunt(legs=["Divine Wind"])
    s = Skirmish(mission=prize, x=at("D2", foe), A=at("B2", gunner(), damage=24))
    assert (next_order(s).weapon == "Divine Wind") == hurls


@pytest.mark.parametrize(("targets", "first"), [("CA", "x"), ("AC", "y")])
def test_an_escort_shoots_the_foe_that_has_declared_on_its_charge(targets, first):
    gun = sturdy(gunner(tier="grunt"))
    s = Skirmish(
        mission=mission(task("escort", "C", "A9"), C=ALLY),
        A=at("E5", sturdy(gunner()), genre=0),
        C=at("E5", "Convoy"),
        x=at("G3", gun),
        y=at("G7", gun),
        intents=True,
    )
    for target in targets:
        s.declare("Attack", "Gun", target)
    assert next_order(s).target == first


@pytest.mark.parametrize(("runner", "actions"), [("x", "BM"), ("y", "MB")])
def test_a_defender_holds_the_foe_that_has_declared_a_boost_for_the_line(runner, actions):
    s = Skirmish(
        mission=mission(task("defend", at="A5", rounds=5)),
        A=at("E5", gunner(), genre=0),
        x=at("E4", grunt()),
        y=at("E6", grunt()),
        intents=True,
    )
    for action in actions:
        s.declare({"B": "Boost", "M": "Maneuver"}[action])
    assert (next_order(s).action, next_order(s).target) == ("Engage", runner)
