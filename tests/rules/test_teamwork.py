import pytest
from attrs import evolve

from ggg_tui.rules.orders import CONCEDE
from ggg_tui.rules.requests import Topic
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Fate, Outcome
from ggg_tui.rules.victory import LAST_ROUND
from tests.skirmish import Skirmish, at, grunt, mecha


def three(**b):
    return Skirmish(A=at("B2", mecha()), x=at("H2", mecha()), B=at("B4", mecha(), **b))


def test_allies_trade_places_as_the_next_round_begins():
    s = three().play("A/Trade Initiative/B")
    assert s.state.initiative == ("A", "x", "B")
    assert s.wait(3).state.initiative == ("B", "x", "A")
    assert s.turn.unit.id == "B"


def test_a_unit_is_in_one_trade_at_a_time():
    s = three().play("A/Trade Initiative/B").wait(2)
    assert s.turn.why_not("B/Trade Initiative/A") == "a trade is already agreed"


def test_another_seat_must_be_willing_and_is_asked_once_a_round():
    s = three(seat="friend").play("A/Trade Initiative/B", "no")
    assert [(pick.seat, pick.topic) for pick in s.prompts] == [("friend", Topic.TRADE)]
    assert s.turn.why_not("A/Trade Initiative/B") == "already used"
    assert s.wait(3).state.initiative == ("A", "x", "B")


def test_nobody_trades_with_an_enemy():
    assert three().turn.why_not("A/Trade Initiative/x") == "not on offer"


def test_conceding_loses_the_battle():
    assert three().play(CONCEDE).state.outcome == Outcome(Side.ENEMY, Ending.CONCEDED)


def test_an_ally_fights_on_after_a_seat_concedes():
    s = three(seat="friend").play(CONCEDE)
    assert (s.A.fate, s.B.fate, s.state.outcome) == (Fate.RETREATED, None, None)


def out_of_time(versus, damage):
    s = Skirmish(A=at("B2", mecha(), damage=damage), x=at("H2", mecha(), damage=5))
    s.battle.setup, s.state.round = evolve(s.battle.setup, versus=versus), LAST_ROUND
    return s.wait(2).state.outcome


def test_in_versus_a_draw_goes_to_the_side_with_more_threshold_left():
    assert out_of_time(True, 4) == Outcome(Side.SQUAD, Ending.ON_THRESHOLD)
    assert out_of_time(True, 6) == Outcome(Side.ENEMY, Ending.ON_THRESHOLD)
    assert out_of_time(True, 5) == out_of_time(False, 4) == Outcome(None, Ending.TIME)


def in_line(**state):
    return Skirmish(
        A=at("B2", mecha(features=["Biological"]), damage=12, **state),
        x=at("E2", grunt()),
        B=at("B4", mecha()),
        y=at("E4", grunt()),
    )


@pytest.mark.entry("Delay Initiative")
def test_a_unit_may_drop_back_to_just_after_any_that_has_yet_to_act():
    s = in_line().play("A/Delay Initiative/B")
    assert (s.state.initiative, s.turn.unit.id) == (("x", "B", "A", "y"), "x")
    assert s.wait(2).turn.unit.id == "A"
    assert s.turn.why_not("A/Delay Initiative/y") == "already used"
    assert s.turn.why_not("A/Delay Initiative/x") == "not on offer"
    assert (s.wait(2).turn.unit.id, s.state.round) == ("x", 2)


@pytest.mark.entry("Delay Initiative")
def test_its_turn_does_not_begin_twice():
    s = in_line().play("A/Delay Initiative/y").wait(3)
    assert (s.turn.unit.id, s.A.damage) == ("A", 12 - 5)
