import pytest

from tests.skirmish import Skirmish, at, grunt, gunner


def aimed(zone="E2", **others):
    s = Skirmish(A=at("B2", gunner()), x=at(zone, grunt()), **others)
    return s.attack("Gun", "x", action="Aim")


@pytest.mark.entry("Aim", "Aiming")
def test_the_next_shot_and_no_other_has_two_advantages():
    s = aimed().wait().attack("Gun", "x", 1, 3, 2)
    assert s.x.damage == 4  # 3, and Tension 2.
    assert s.wait().attack("Gun", "x", 1).x.damage == 4 + 3


@pytest.mark.entry("Aim", "Aiming")
def test_aiming_twice_is_no_better():
    s = aimed().wait().attack("Gun", "x", action="Aim").wait()
    assert s.attack("Gun", "x", 1, 3, 2).x.damage == 5  # 3, and Tension 3.


@pytest.mark.entry("Aim", "Aiming")
def test_it_is_for_one_weapon_and_one_target():
    s = aimed("C2", y=at("B4", grunt())).wait(2)
    assert s.forecast("Gun", "x").numbers.advantage == 2
    assert s.forecast("Slam", "x").numbers.advantage == 0
    assert s.attack("Gun", "y", 3).y.damage == 4


@pytest.mark.entry("Aim", "Aiming")
def test_any_other_action_loses_the_aim():
    assert aimed().wait(3).attack("Gun", "x", 1).x.damage == 3


@pytest.mark.entry("Aim", "Aiming")
def test_a_target_that_leaves_range_shakes_the_aim_off():
    s = aimed("G2").act("Boost", to="H2")
    assert s.attack("Gun", "x", 1, to="C2").x.damage == 2


@pytest.mark.entry("Aim", "Aiming")
def test_a_screen_spoils_the_aim():
    s = aimed(y=at("D3", grunt())).wait().act("Boost", to="D2")
    assert s.A.effect("Aiming") is None


@pytest.mark.entry("Aim")
def test_it_needs_a_target_that_could_be_shot():
    s = Skirmish(A=at("B2", gunner()), x=at("H2", grunt()))
    assert s.why_not("Aim", "Gun", "x") == "too far: Range 6"


@pytest.mark.entry("Aim")
def test_it_spends_no_energy():
    s = Skirmish(A=at("B2", gunner(gun={"hungry": 2})), x=at("E2", grunt()))
    assert s.attack("Gun", "x", action="Aim").A.energy == 6
