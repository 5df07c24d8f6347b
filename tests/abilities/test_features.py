import pytest

from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

BEAST = grunt(features=["Biological"])


@pytest.mark.entry("Biological")
def test_a_living_thing_mends_as_its_turn_begins_and_repairs_its_maims():
    s = Skirmish(A=at("B2", grunt()), x=at("E2", BEAST, damage=9, maimed=("legs",), energy=2))
    assert s.x.damage == 9
    assert (s.wait().x.damage, s.x.energy, s.x.maimed) == (4, 3, ())


@pytest.mark.entry("Biological")
@pytest.mark.parametrize(("hungry", "dice", "damage"), [(0, (2,), 2), (1, (1, 2), 2 + 5)])
def test_weapons_that_spend_energy_have_an_advantage_and_five_penetration(hungry, dice, damage):
    s = Skirmish(A=at("B2", gunner(gun={"hungry": hungry})), B=at("A1", grunt()), x=at("E2", BEAST))
    assert s.attack("Gun", "x", *dice).x.damage == damage


def haunted(sheet=None, **state):
    cryptid = gunner(tier="grunt", features=["Cryptid"], gun={"penetrating": 5})
    sheet = sheet or mecha(bonus={"threshold": 12})
    return Skirmish(x=at("E2", cryptid), A=at("B2", sheet, **state), B=at("A9", grunt()))


@pytest.mark.entry("Cryptid")
@pytest.mark.parametrize(("die", "layers"), [(10, 1), (7, 1), (6, 2), (1, 3)])
def test_failing_against_the_damage_costs_a_layer_and_one_more_for_each_five(die, layers):
    s = haunted().attack("Gun", "A", 7, die)  # Systems 1 against 12 Damage.
    assert (s.A.injury, s.A.fate) == (4 * layers, None)


@pytest.mark.entry("Cryptid")
def test_meeting_the_damage_keeps_the_pilot_safe():
    assert haunted().attack("Gun", "A", 1, 5).A.injury == 0


@pytest.mark.entry("Cryptid")
def test_a_failure_with_no_layer_left_puts_the_unit_out():
    assert haunted(injury=12).attack("Gun", "A", 1, 4).A.fate is Fate.DISABLED


@pytest.mark.entry("Cryptid")
def test_a_unit_with_no_pilot_makes_no_test():
    assert haunted(grunt()).attack("Gun", "A", 1).A.damage == 6


@pytest.mark.entry("Cryptid")
def test_a_cryptids_own_pilot_tests_whenever_it_is_hurt():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", mecha(features=["Cryptid"])))
    assert s.attack("Gun", "x", 5, 3).x.injury == 4
