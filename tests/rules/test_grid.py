import pytest

from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.state import Body
from tests.skirmish import Skirmish, at, grunt, gunner


@pytest.mark.parametrize(("other", "distance"), [("C3", 0), ("D4", 1), ("F4", 3), ("A8", 5)])
def test_distance_is_the_larger_offset(other, distance):
    assert Zone.parse("C3").distance(Zone.parse(other)) == distance


@pytest.mark.parametrize(("label", "zone"), [("A1", (0, 0)), ("C12", (2, 11)), ("AB3", (27, 2))])
def test_a_label_is_a_column_and_a_row(label, zone):
    assert Zone.parse(label.lower()) == zone
    assert str(Zone(*zone)) == label


@pytest.mark.parametrize("label", ["", "4C", "C0", "C", "BB2"])
def test_a_bad_label_is_refused(label):
    with pytest.raises(ValueError, match="not a Zone"):
        Zone.parse(label)


def test_an_area_stops_at_the_edge_of_the_map():
    around = Field(("...",) * 3).around(Zone(0, 0), 1)
    assert [str(zone) for zone in around] == ["A1", "B1", "A2", "B2"]


@pytest.mark.parametrize(
    ("target", "other", "screens"),
    [
        ("F2", "D2", True),
        ("D4", "C3", True),
        ("D3", "C2", True),  # A knight's line crosses both middle Zones.
        ("D3", "C3", True),
        ("D4", "C2", False),  # The diagonal only touches its corner.
        ("F2", "D3", False),
        ("F2", "F2", False),
        ("F2", "B2", False),
        ("F2", "G2", False),
    ],
)
def test_an_enemy_strictly_between_screens_the_target(target, other, screens):
    s = Skirmish(A=at("B2", gunner()), x=at(target, grunt()), y=at(other, grunt()))
    assert s.why_not("Attack", "Gun", "x") == ("screened by y" if screens else None)


def test_an_ally_screens_nothing():
    s = Skirmish(A=at("B2", gunner()), B=at("D2", grunt()), x=at("F2", grunt()))
    assert s.attack("Gun", "x", 5).x.damage == 5


@pytest.mark.parametrize("body", [Body.CORE, Body.REMOTE])
def test_cores_and_remotes_screen_nothing(body):
    s = Skirmish(A=at("B2", gunner()), x=at("F2", grunt()), y=at("D2", grunt(), body=body))
    assert s.why_not("Attack", "Gun", "x") is None


def test_a_step_aside_can_clear_the_line():
    s = Skirmish(A=at("B2", gunner()), x=at("F2", grunt()), y=at("C2", grunt()))
    assert s.why_not("Attack", "Gun", "x") == "screened by y"
    assert s.attack("Gun", "x", 5, to="C3").x.damage == 5


@pytest.mark.parametrize(
    ("zone", "reason"),
    [("D2", "too close: Range 2"), ("E2", None), ("G2", None), ("H2", "too far: Range 6")],
)
def test_a_weapon_reaches_from_its_least_to_its_longest_range(zone, reason):
    s = Skirmish(A=at("B2", gunner(gun={"blind_spot": 1})), x=at(zone, grunt()))  # Range 3-5.
    assert s.why_not("Attack", "Gun", "x") == reason
