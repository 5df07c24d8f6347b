import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.events import Triggered
from ggg_tui.rules.intents import of_foil
from tests.abilities.prototypes.holders import GUN, holding
from tests.skirmish import Skirmish, at


def aimed_at(name, hurt=0):
    """x has declared a shot at A, which a step to B2 foils. B holds the Prototype too."""
    own = {"A": at("C2", holding(name)), "B": at("H5", holding(name))}
    s = Skirmish(**own, x=at("I2", GUN, damage=hurt), intents=True)
    return s.declare("Attack", "Gun", "A")


def foiled(name, hurt=0):
    return aimed_at(name, hurt).act("Micromanage", 1, to="B2").wait()


@pytest.mark.entry("Feedback Spike")
def test_a_feedback_spike_hurts_a_foiled_enemy_once_for_the_whole_squad():
    s = aimed_at("Feedback Spike")
    assert [(each.unit, each.damage.mean) for each in of_foil(s.battle, s.x)] == [("x", 3)]
    assert s.wait(2).x.damage == 0
    assert foiled("Feedback Spike").x.damage == 3


def test_a_foil_that_destroys_the_last_enemy_ends_the_battle():
    assert foiled("Feedback Spike", hurt=30).state.outcome.winner == "squad"


def test_the_nearest_holder_gains_if_the_target_holds_none():
    name = "Slipstream Capacitor"
    own = {"A": at("B2", GUN), "B": at("B8", holding(name)), "C": at("H5", holding(name))}
    s = Skirmish(**own, x=at("I2", GUN), intents=True).declare("Attack", "Gun", "A").wait(3)
    assert [shields(each) for each in (s.A, s.B, s.C)] == [0, 0, 2]


@pytest.mark.entry("Opening Finder")
def test_an_opening_finder_exposes_a_foiled_enemy_to_one_hit():
    s = foiled("Opening Finder").wait().declare("Maneuver").wait()
    assert s.attack("Gun", "x", 1).x.damage == 1 + 1 + 4  # At Tension 2.
    assert not s.x.effect("Exposed")


@pytest.mark.entry("Slipstream Capacitor")
def test_a_slipstream_capacitor_shields_the_gear_that_got_away():
    s = aimed_at("Slipstream Capacitor").act("Micromanage", 1, to="B2")
    s.A.energy = 0
    s.wait()
    assert (shields(s.A), s.A.energy, shields(s.B)) == (2, 1, 0)


@pytest.mark.entry("Stall Inducer")
def test_a_stall_inducer_costs_a_foiled_enemy_that_action_and_no_other():
    s = foiled("Stall Inducer")
    assert s.why_not("Maneuver") == "its Action is spent"
    s.play("pass").declare("Attack", "Gun", "B").wait(2)
    assert s.why_not("Attack", "Gun", "B") is None


@pytest.mark.entry("Backstep Thrusters")
def test_backstep_thrusters_let_a_gear_fire_as_it_backs_away():
    s = Skirmish(A=at("C2", holding("Backstep Thrusters")), x=at("E2", GUN))
    assert s.attack("Gun", "x", 3, to="B2").x.damage == 3
    assert Triggered("A", "Backstep Thrusters") in s.events
    assert s.why_not("Attack", "Gun", "A", to="F2") == "cannot back away to attack"


@pytest.mark.entry("Quickdraw Circuit")
def test_a_quickdraw_circuit_helps_only_the_gear_that_is_aimed_at():
    s = aimed_at("Quickdraw Circuit")
    assert s.forecast("Gun", "x", to="D2").numbers.advantage == 2
    assert s.wait().forecast("Gun", "x").numbers.advantage == 0


@pytest.mark.entry("Tally Computer")
def test_a_tally_computer_counts_foils_for_the_whole_squad_up_to_four():
    s, bonuses = aimed_at("Tally Computer").act("Micromanage", 1, to="B2"), []
    for _ in range(6):
        modifiers = s.forecast("Gun", "x").profile.modifiers
        bonuses.append(sum(m.amount for m in modifiers if m.source == "Tally Computer"))
        s.wait(2).declare("Attack", "Gun", "A").wait()
    assert bonuses == [0, 1, 2, 3, 4, 4]
