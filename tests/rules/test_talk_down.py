"""Talking a Grunt into standing down (p. 99). A Coordinator has Empathy 6."""

from fractions import Fraction

import pytest

from ggg_tui.rules.actions.talk_down import appeal_of, chance
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Fate
from tests.gm.choices import next_order
from tests.skirmish import Skirmish, at, grunt, mecha, order

pytestmark = pytest.mark.entry("Talk Down")
TALK = "Talk Down"


def envoy(skills=(), traits=(), empathy=0):
    pilot = {"nature": "Coordinator", "skills": [*skills], "traits": [*traits]}
    return mecha(pilot=pilot | {"enhancements": {"empathy": empathy}})


def parley(sheet=None, foe=None, damage=24, **others):
    return Skirmish(
        A=at("B2", sheet or envoy()), **others, x=at("M8", foe or grunt(), damage=damage)
    )


def odds(s, by=""):
    plan = s.turn.judge(order(TALK, target="x", dials={"by": by}))
    return chance(s.battle, appeal_of(plan), s.x)


def test_fifteen_takes_a_grunt_out_of_the_fight():
    s = parley().act(TALK, 10, 9, target="x")
    assert (s.x.fate, s.state.outcome.winner) == (Fate.STOOD_DOWN, Side.SQUAD)


def test_each_grunt_is_tried_once_whoever_asks():
    s = parley(B=at("B3", envoy())).act(TALK, 10, 8, target="x")
    assert (s.x.fate, s.why_not(TALK, target="x")) == (None, "no Grunt will listen")


@pytest.mark.parametrize(("damage", "dice"), [(0, 5), (7, 5), (8, 4), (16, 3), (31, 2)])
def test_each_level_left_is_a_disadvantage(damage, dice):
    assert odds(parley(damage=damage)) == Fraction(2, 10) ** dice


@pytest.mark.parametrize(
    ("skills", "traits", "expected"),
    [
        (["Diplomacy (Adept)"], [], Fraction(2, 10)),
        (["Deception (Master)"], [], 1 - Fraction(8, 10) ** 2),
        (["Diplomacy (Amateur: Haggling)"], [], Fraction(2, 10) ** 2),
        ([], ["Intimidating"], Fraction(2, 10)),
    ],
)
def test_skills_and_traits_give_their_advantages(skills, traits, expected):
    assert odds(parley(envoy(skills, traits))) == expected


def test_a_trait_for_once_an_episode_serves_once():
    guts = {"by": "Hard Work and Guts"}
    s = parley(envoy(traits=["Hard Work and Guts"]), damage=0, y=at("M7", grunt()))
    assert odds(s, "Hard Work and Guts") == Fraction(2, 10)
    s.act(TALK, 1, target="x", dials=guts).wait(2)
    assert s.why_not(TALK, target="y", dials=guts) == "cannot set by to Hard Work and Guts"


def test_lucky_rolls_a_failure_again_with_an_advantage():
    s = parley(envoy(traits=["Lucky"]))
    assert odds(s, "Lucky") == Fraction(4, 100) + Fraction(96, 100) * Fraction(2, 10)
    assert s.act(TALK, 1, 1, 9, target="x", dials={"by": "Lucky"}).x.fate is Fate.STOOD_DOWN


def test_probing_is_at_a_disadvantage_and_costs_plot_armor():
    s = parley(envoy(["Probing (Master)"]), y=at("M7", grunt()))
    # With Willpower 2 the price takes two Layers, and the second Test cannot be passed.
    s.act(TALK, 9, 8, 10, target="x", dials={"by": "Probing"})
    assert (s.x.fate, s["A°"].injury, s["A°"].fate) == (Fate.STOOD_DOWN, 1 + 15 // 5, Fate.DISABLED)


@pytest.mark.parametrize(
    "foe",
    [
        grunt(automated=True),
        grunt(features=["Biological"]),
        mecha(tier="boss"),
        mecha(tier="rival"),
    ],
)
def test_machines_monsters_and_their_betters_do_not_listen(foe):
    assert parley(foe=foe).why_not(TALK, target="x") == "no Grunt will listen"


def test_a_hopeless_try_is_refused_and_a_unit_with_no_pilot_cannot_try():
    assert parley(mecha()).why_not(TALK, target="x") == "no roll could pass"
    assert parley(grunt()).why_not(TALK, target="x") == "needs a pilot"


def test_the_ai_talks_when_that_is_its_best_chance():
    s = parley(envoy(["Diplomacy (Master)"], empathy=5), damage=16)
    assert next_order(s).action == TALK
