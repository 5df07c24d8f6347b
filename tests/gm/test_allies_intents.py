"""The enemy plays with its Allies' declared attacks in mind."""

import pytest

from ggg_tui.gm import LEVELS
from ggg_tui.gm.attack_scores import assist_score
from tests.gm.choices import choice, next_order
from tests.missions import mission
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GUN = gunner(tier="grunt")
BLADE = gunner("Melee", tier="rival", reserve=[])
RIFLE = gunner(tier="rival", reserve=[])
HEAVY = gunner(tier="grunt", bonus={"penetration": 4})
LED_BY_X = mission(x={"leader": True})


def risks_a_stray(order):
    return order.target == "A" and order.action in ("Attack", "Assist")


@pytest.mark.parametrize(("kind", "risks"), [("Melee", False), ("Missile", True)])
def test_a_grunt_declares_no_shot_at_a_foe_that_is_about_to_engage_its_leader(kind, risks):
    a, x = at("D5", gunner(kind)), at("E5", RIFLE)
    s = Skirmish(A=a, x=x, y=at("D2", GUN), intents=True, mission=LED_BY_X)
    assert risks_a_stray(choice(s)) is risks


@pytest.mark.parametrize(("action", "engages"), [("Attack", False), ("Suppress", True)])
def test_a_leader_does_not_engage_a_foe_that_its_grunt_must_fire_on(action, engages):
    x, y = at("E5", BLADE, genre=0), at("F2", HEAVY)
    s = Skirmish(x=x, y=y, A=at("F5", gunner()), intents=True, mission=LED_BY_X)
    s.declare(action, "Gun", "A")
    assert (next_order(s).action == "Engage") is engages


@pytest.mark.parametrize(("action", "leaves"), [("Attack", True), ("Suppress", False)])
def test_a_leader_leaves_a_duel_that_its_grunts_must_fire_into(action, leaves):
    x, a = at("E5", BLADE, genre=0, duel="A"), at("E5", gunner(), duel="x")
    s = Skirmish(x=x, y=at("F2", HEAVY), z=at("D2", HEAVY), A=a, intents=True, mission=LED_BY_X)
    s.declare(action, "Gun", "A").declare(action, "Gun", "A")
    assert (next_order(s).action == "Disengage") is leaves


@pytest.mark.parametrize("target", ["A", "B"])
def test_an_assist_is_worth_something_only_against_the_foe_that_the_ally_has_declared(target):
    foes = {"A": at("H4", mecha()), "B": at("H6", mecha())}
    s = Skirmish(x=at("E5", RIFLE), y=at("F5", GUN), **foes, intents=True)
    s.declare("Attack", "Gun", target)
    survey = LEVELS["veteran"].survey(s.battle, s.x)
    assert [key for key in foes if assist_score(survey, s.y, survey.foe(s[key])) > 0] == [target]


@pytest.mark.parametrize(("action", "target"), [("Assist", "A"), ("Attack", "B")])
def test_a_grunt_declares_on_the_foe_that_an_ally_will_assist_it_against(action, target):
    foes = {"A": at("H4", mecha()), "B": at("H6", mecha(), damage=16)}
    s = Skirmish(x=at("G5", grunt()), y=at("F5", GUN), **foes, intents=True)
    s.declare(action, "Slam", "A", dials={"ally": "y"} if action == "Assist" else {})
    assert choice(s).target == target
