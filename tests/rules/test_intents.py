"""Declared Turns: who declares, what binds them, and what foils them."""

import pytest

from ggg_tui.rules.conditions import Committed
from ggg_tui.rules.events import Declared, Foiled, Kept
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.next_turn import NextTurns, next_turn
from ggg_tui.rules.orders import ON, PASS
from ggg_tui.rules.state import Effect, Fate, Until
from ggg_tui.rules.teamwork import DELAY_INITIATIVE
from ggg_tui.rules.turn import DECLARED, NOBODY_THERE, Turn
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


def foils(s):
    return [each.reason for each in s.happened(Foiled)]


def test_a_target_that_steps_inside_the_least_range_foils_the_attack():
    lobber = grunt(arms=["Anti-Air Missiles"])
    s = Skirmish(A=at("G2", mecha()), x=at("H2", lobber), intents=True)
    s.declare("Attack", "Anti-Air Missiles", "A").act("Micromanage", 1, to="H2")
    assert foils(s) == ["too close: Range 0"]


@pytest.mark.parametrize(
    ("state", "zone", "reason", "slips"),
    [
        ({}, "A2", "too far: Range 6", 1),
        ({"fate": Fate.RETREATED}, "B2", "A is gone", 0),
    ],
)
def test_the_state_counts_only_the_attacks_that_were_slipped(state, zone, reason, slips):
    s = aimed_at("B2").act("Micromanage", 1, to=zone)
    for name, value in state.items():
        setattr(s.A, name, value)
    assert (foils(s.wait()), s.state.slips) == ([reason], slips)


@pytest.mark.parametrize(("step", "reasons"), [("D2", [NOBODY_THERE]), ("E3", [])])
def test_an_area_attack_stays_on_its_zones_and_is_foiled_once_they_are_empty(step, reasons):
    bomber = gunner("Missile", {"blast": 1}, tier="grunt")
    s = Skirmish(A=at("E2", mecha()), x=at("I2", bomber), intents=True)
    s.declare("Attack", "Gun", "A", zone="F2", dials={"trade": "on"})
    s.act("Micromanage", 1, to=step)
    assert foils(s) == reasons


@pytest.mark.parametrize("weapon", ["Long Rifle", "Charge Cannon"])
def test_an_aimed_shot_keeps_its_aim(weapon):
    s = Skirmish(A=at("D2", mecha()), x=at("H2", grunt(arms=[weapon])), intents=True)
    s.declare("Aim", weapon, "A").wait().attack(weapon, "A", action="Aim")
    s.declare("Attack", weapon, "A").wait()
    assert not foils(s)
    assert s.turn.why_not(s.x.intent.order) is None


def test_a_unit_whose_next_action_is_spent_declares_nothing():
    spent = (Effect(Committed.name, Until.ACTED),)
    s = Skirmish(A=at("B2", mecha()), x=at("H2", GUN, effects=spent), intents=True)
    s.wait().play(PASS)
    assert not foils(s)
    assert isinstance(s.referee.request, Declaration)


def test_a_unit_that_declares_nothing_is_not_asked_again_after_every_turn():
    s = Skirmish(A=at("B2", mecha()), B=at("B4", mecha()), x=at("H2", GUN), intents=True)
    assert s.play(PASS).wait().turn.unit.id == "B"


def test_a_unit_may_not_put_off_its_declared_turn():
    s = Skirmish(A=at("E2", mecha()), x=at("H2", GUN), B=at("E4", mecha()), intents=True)
    s.declare("Attack", "Gun", "A").wait()
    assert DELAY_INITIATIVE not in [option.name for option in s.turn.options]


@pytest.mark.parametrize(
    ("action", "target", "order"),
    [("Attack", "A", "AxB"), ("Attack", "B", "ABx"), ("Aim", "B", "xAB")],
)
def test_an_opening_attack_waits_until_its_target_has_had_a_turn(action, target, order):
    s = Skirmish(x=at("H2", GUN), A=at("E2", mecha()), B=at("E4", mecha()), intents=True)
    assert "".join(s.declare(action, "Gun", target).state.initiative) == order


def test_an_opening_area_attack_waits_for_all_whom_it_covers():
    bomber = gunner(gun={"blast": 1}, tier="grunt")
    squad = {"A": at("E2", mecha()), "B": at("E3", mecha()), "C": at("E6", mecha())}
    s = Skirmish(x=at("H2", bomber), **squad, intents=True).declare("Attack", "Gun", "A")
    assert "".join(s.state.initiative) == "ABxC"


def test_those_who_wait_for_one_target_keep_their_order():
    s = Skirmish(x=at("H2", GUN), y=at("H3", GUN), A=at("E2", mecha()), intents=True)
    s.declare("Attack", "Gun", "A").declare("Attack", "Gun", "A")
    assert "".join(s.state.initiative) == "Axy"


def test_a_declared_attack_out_of_a_duel_gives_the_opponent_its_free_action():
    s = Skirmish(A=at("G2", gunner()), B=at("H5", mecha()), x=at("H2", GUN), intents=True)
    s.declare("Attack", "Gun", "B").attack("Gun", "x", 1, action="Engage", to="H2").wait()
    assert s.attack("Gun", "B", 1).turn.grant.cause == "Duel"


def test_a_free_action_is_not_bound_by_the_intent_and_does_not_spend_it():
    s = Skirmish(
        A=at("H2", gunner(), duel="x"), x=at("H2", GUN, duel="A"), y=at("H5", GUN), intents=True
    )
    s.declare("Maneuver").declare("Maneuver").attack("Gun", "y", 1).attack("Gun", "A", 2)
    assert (s.A.damage, s.turn.intent.order.action) == (2, "Maneuver")


def test_a_declaration_has_only_a_few_dials():
    s = Skirmish(A=at("B2", mecha()), x=at("H2", GUN), intents=True)
    wild = order("Attack", "Gun", "A", dials=dict.fromkeys("abcdefg", "on"))
    assert s.referee.request.why_not(wild) == "too many dials"


def test_declaring_a_dial_reveals_the_secret_entry_that_gives_it():
    sheet = gunner(tier="boss", archetypes=["Experimental Reactor"])
    s = Skirmish(A=at("B2", mecha()), x=at("D2", sheet, secret=True), intents=True)
    s.declare("Attack", "Gun", "A", dials={"Experimental Reactor": ON})
    assert "Experimental Reactor" in s.x.seen


def test_the_next_turn_keeps_a_foe_that_bullet_hell_would_destroy_where_it_stands():
    boss = mecha(tier="boss", archetypes=["Bullet Hell"])
    last_level = at("K2", boss, damage=3 * boss.attributes.threshold)
    s = Skirmish(A=at("F2", GUN, damage=31), y=last_level, intents=True)
    later = next_turn(s.battle, s.y).battle
    assert (later["A"].fate, later["A"].damage) == (None, 31)


def test_the_next_turn_keeps_a_foe_that_may_yet_put_out_a_fatal_fire():
    burning = Effect("Burning", Until.LIFTED, amount=5, other="x")
    s = Skirmish(A=at("E2", GUN, damage=31, effects=(burning,)), x=at("H2", GUN), intents=True)
    assert next_turn(s.battle, s.x).why_not(order("Attack", "Gun", "A")) is None


@pytest.mark.parametrize("asked", ["xyz", "zxy"])
def test_next_turns_found_together_are_those_found_one_at_a_time(asked):
    burning = Effect("Burning", Until.LIFTED, amount=2, other="A")
    enemies = {"x": at("H2", GUN, energy=0), "y": at("H3", GUN, effects=(burning,))}
    s = Skirmish(A=at("E2", GUN, damage=3), **enemies, z=at("H4", GUN), intents=True)
    together = NextTurns(s.battle, s.x.side, "xyz")
    turns = {key: together.of(key) for key in asked}
    assert [turns[key].battle["y"].damage for key in "xyz"] == [0, 0, 2]
    for key, turn in turns.items():
        assert turn.battle.state == next_turn(s.battle, s[key]).battle.state
