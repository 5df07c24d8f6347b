"""The veteran plays to its Prototypes. Each test shows that it would do otherwise without one."""

import pytest

from ggg_tui.rules.grid import Zone
from ggg_tui.rules.state import Effect
from tests.abilities.prototypes.fitting import fitted
from tests.abilities.prototypes.holders import GUN, holding
from tests.gm.choices import choice
from tests.skirmish import Skirmish, at, grunt, gunner


def without_and_with(name, position):
    """The veteran's order in a position, given a plain sheet and then one with the Prototype."""
    return [choice(position(sheet)) for sheet in (GUN, holding(name))]


@pytest.mark.parametrize("name", ["Riposte Servo", "Buckler Emitter", "Champion's Crown"])
def test_it_engages_for_a_prototype_that_rewards_a_duel(name):
    def position(sheet):
        return Skirmish(A=at("B2", sheet), x=at("C2", GUN))

    assert [each.action for each in without_and_with(name, position)] == ["Attack", "Engage"]


@pytest.mark.parametrize("name", ["Squad Link", "Open Channel", "Umbilical Cable"])
def test_it_assists_for_a_prototype_that_rewards_that(name):
    def position(sheet):
        return Skirmish(A=at("B2", sheet), B=at("B4", sheet, damage=9), x=at("F2", GUN, damage=22))

    assert [each.action for each in without_and_with(name, position)] == ["Attack", "Assist"]


def test_it_shoots_where_shrapnel_will_catch_others():
    def position(sheet):
        crowd = {key: at("F6", grunt(), damage=5) for key in "yzw"}
        return Skirmish(A=at("B4", sheet), x=at("F2", grunt(), damage=6), **crowd)

    plain, shrapnel = without_and_with("Shrapnel Rounds", position)
    assert plain.target == "x" != shrapnel.target


def test_it_steps_beside_an_ally_for_shields():
    def position(sheet):
        return Skirmish(A=at("B2", sheet), B=at("B4", sheet), x=at("F3", GUN))

    ends = [each.to or Zone.parse("B2") for each in without_and_with("Phalanx Field", position)]
    assert [zone.distance(Zone.parse("B4")) for zone in ends] == [2, 1]


def test_it_fires_from_where_a_foil_will_destroy_another_foe():
    def position(sheet):
        covered = at("I2", GUN, damage=29, effects=(Effect("Maneuvering", amount=9),))
        s = Skirmish(A=at("C2", sheet), x=covered, y=at("D8", grunt(), damage=28), intents=True)
        return s.declare("Attack", "Gun", "A").declare("Maneuver")

    assert [str(each.to) for each in without_and_with("Feedback Spike", position)] == ["C3", "B3"]


def test_an_open_channel_is_not_worth_an_assist_to_allies_with_no_shot():
    far = {key: at(f"A{row}", holding("Open Channel")) for key, row in (("B", 7), ("C", 8))}
    s = Skirmish(A=at("E2", holding("Open Channel")), **far, x=at("I2", GUN))
    assert choice(s).action == "Attack"


@pytest.mark.parametrize(("energy", "commands"), [(3, True), (2, False)])
def test_a_little_sister_does_not_take_the_energy_that_a_better_shot_needs(energy, commands):
    cannon = gunner(tier="grunt", gun={"accurate": 9, "hungry": 2})
    s = Skirmish(A=at("B2", fitted(cannon, "Little Sister"), energy=energy), x=at("E2", grunt()))
    answer = choice(s.play(choice(s)))
    assert (answer == "A/Little Sister/act for Energy") == commands
