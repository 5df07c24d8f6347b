import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha

FOR_B = {"ally": "B"}


def assisted():
    s = Skirmish(
        A=at("B2", gunner()),
        B=at("B3", gunner()),
        C=at("B4", gunner()),
        x=at("E3", grunt()),
        y=at("E7", grunt()),
    )
    return s.attack("Gun", "x", 6, 1, action="Assist", dials=FOR_B)


@pytest.mark.entry("Assist")
def test_the_helper_attacks_at_a_disadvantage():
    assert assisted().x.damage == 1


@pytest.mark.entry("Assist", "Assisted")
def test_only_the_chosen_ally_has_the_advantage():
    assert assisted().attack("Gun", "x", 1, 4).attack("Gun", "x", 2).x.damage == 1 + 4 + 2


@pytest.mark.entry("Assist", "Assisted")
def test_the_advantage_is_only_against_that_target():
    assert assisted().attack("Gun", "y", 4).y.damage == 4


@pytest.mark.entry("Assist", "Assisted")
def test_the_advantage_ends_with_the_helpers_next_turn():
    assert assisted().wait(5).attack("Gun", "x", 2).x.damage == 1 + 3


@pytest.mark.entry("Assist")
@pytest.mark.parametrize(
    ("sheet", "weapon", "dials", "reason"),
    [
        (gunner(gun={"blast": 1}), "Gun", FOR_B, "not with an area Weapon"),
        (mecha(arms=["Lux Cannon"]), "Lux Cannon", FOR_B, "it rolls no Accuracy Test"),
        (gunner(), "Slam", FOR_B, "too far: Range 3"),
        (gunner(), "Gun", {}, "choose an Ally"),
        (gunner(), "Gun", {"ally": "A"}, "cannot set ally to A"),
    ],
)
def test_it_needs_an_ally_and_a_rolled_shot_at_one_unit(sheet, weapon, dials, reason):
    s = Skirmish(A=at("B2", sheet), B=at("B3", grunt()), x=at("E2", grunt()))
    assert s.why_not("Assist", weapon, "x", dials=dials) == reason
