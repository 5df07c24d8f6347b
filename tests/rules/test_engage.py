import pytest

from ggg_tui.rules.state import Body
from tests.skirmish import Skirmish, armed, at, grunt, gunner


@pytest.mark.entry("Engage")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (9, 3)])
def test_it_is_an_attack_that_starts_a_duel_hit_or_miss(die, damage):
    s = Skirmish(A=at("B2", armed("Beam")), x=at("C2", grunt()))
    s.attack("Gun", "x", die, action="Engage", to="C2")  # die + 3 against 9.
    assert (s.A.duel, s.x.duel, s.x.damage) == ("x", "A", damage)


@pytest.mark.entry("Engage")
@pytest.mark.parametrize(
    ("sheet", "to", "reason"),
    [
        (gunner(), None, "needs Range 0, not 1"),
        (gunner("Missile"), "C2", "too close: Range 0"),
        (gunner(gun={"blast": 1}), "C2", "not with an area Weapon"),
    ],
)
def test_it_needs_a_single_shot_at_range_zero(sheet, to, reason):
    s = Skirmish(A=at("B2", sheet), x=at("C2", grunt()))
    assert s.why_not("Engage", "Gun", "x", to=to) == reason


@pytest.mark.entry("Engage")
def test_nobody_butts_into_a_duel():
    s = Skirmish(A=at("B2", gunner()), B=at("C2", grunt(), duel="x"), x=at("C2", grunt(), duel="B"))
    assert s.why_not("Engage", "Gun", "x", to="C2") == "x is in a Duel"


@pytest.mark.entry("Engage")
def test_a_core_cannot_be_engaged():
    s = Skirmish(A=at("B2", gunner()), x=at("B2", grunt(), body=Body.CORE), y=at("H2", grunt()))
    assert s.why_not("Engage", "Gun", "x") == "a Core cannot Duel"


@pytest.mark.entry("Engage")
def test_a_killing_blow_starts_no_duel():
    s = Skirmish(A=at("B2", gunner()), x=at("B2", grunt(), damage=31), y=at("H2", grunt()))
    assert s.attack("Gun", "x", 1, action="Engage").A.duel == ""
