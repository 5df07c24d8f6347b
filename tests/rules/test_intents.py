"""Declared Turns: who declares, what binds them, and what foils them."""

import pytest

from ggg_tui.rules.events import Declared, Foiled, Kept
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.next_turn import next_turn
from ggg_tui.rules.turn import DECLARED, Turn
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order

GUN = gunner(tier="grunt")  # Its Gun has Range 0-5.


def aimed_at(zone):
    """A battle in which x, at H2, has declared a shot at A. A acts first."""
    s = Skirmish(A=at(zone, mecha()), B=at("H8", mecha()), x=at("H2", GUN), intents=True)
    return s.declare("Attack", "Gun", "A")


@pytest.mark.parametrize(("tier", "asked"), [("grunt", Declaration), ("rival", Turn)])
def test_an_enemy_declares_before_the_first_turn_unless_it_is_a_rival(tier, asked):
    s = Skirmish(A=at("B2", grunt()), x=at("H2", mecha(tier=tier)), intents=True)
    assert isinstance(s.referee.request, asked)


def test_nobody_declares_with_hidden_intents():
    assert Skirmish(A=at("B2", mecha()), x=at("H2", GUN)).turn.unit.id == "A"


def test_a_unit_may_step_but_not_change_its_action_weapon_or_target():
    s = aimed_at("E2").wait(2)
    assert s.why_not("Attack", "Gun", "A", to="G2") is None
    assert s.why_not("Attack", "Gun", "B") == DECLARED
    assert s.why_not("Suppress", "Gun", "A") == DECLARED
    assert s.why_not("Maneuver") == DECLARED


def test_a_unit_declares_again_at_the_end_of_its_turn():
    s = aimed_at("E2").wait(2).attack("Gun", "A", 3)
    assert (len(s.happened(Kept)), s.A.damage) == (1, 3)
    s.declare("Boost")
    assert [each.intent.order.action for each in s.happened(Declared)] == ["Attack", "Boost"]


def test_a_target_one_step_out_of_range_is_still_attacked():
    s = aimed_at("C2").act("Micromanage", 1, to="B2").wait()
    assert not s.happened(Foiled)
    assert s.why_not("Attack", "Gun", "A", to="G2") is None


def test_a_foiled_unit_takes_no_offensive_action():
    s = aimed_at("B2").act("Micromanage", 1, to="A2").wait()
    assert [each.reason for each in s.happened(Foiled)] == ["too far: Range 6"]
    assert s.why_not("Attack", "Gun", "B", to="H3") == "it is foiled"
    assert s.why_not("Maneuver") is None


def test_a_maim_that_takes_the_weapon_foils_the_attack():
    s = aimed_at("E2")
    s.x.maimed = ("arms",)
    assert [each.reason for each in s.wait(2).happened(Foiled)] == ["Arms Maimed"]


@pytest.mark.parametrize(
    "wrong", [order("Attack", "Sword", "A"), order("Attack", "Gun", "x"), order("Delay"), "concede"]
)
def test_only_a_real_order_can_be_declared(wrong):
    s = Skirmish(A=at("B2", mecha()), x=at("H2", GUN), intents=True)
    assert s.referee.request.why_not(wrong)


@pytest.mark.parametrize(("unit", "tension"), [("x", 1), ("A", 2)])
def test_the_next_turn_has_the_tension_of_its_round(unit, tension):
    s = aimed_at("E2")
    assert next_turn(s.battle, s[unit]).battle.state.tension == tension
