import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def corridor(terrain, **state):
    return Skirmish(terrain, size=(9, 1), A=at("C1", mecha(), **state), x=at("H1", gunner()))


@pytest.mark.entry("Plain")
def test_plain_terrain_changes_nothing():
    s = corridor({}, damage=6).act("Boost", to="E1").wait().act("Maneuver", 1)
    assert (s.A.energy, s.attack("Gun", "A", 9, 1).A.damage) == (6, 6 + 1)  # 2, less 1 Armor.


@pytest.mark.entry("Difficult")
@pytest.mark.parametrize(
    ("difficult", "to", "cost"),
    [
        ("C", "D1", 0),
        ("C", "E1", 1),
        ("D", "E1", 1),
        ("E", "E1", 0),
        ("CDE", "E1", 1),
        ("CDE", "F1", 2),  # One for the Terrain, and one for the bought Zone.
    ],
)
def test_a_longer_move_out_of_difficult_terrain_costs_one_energy(difficult, to, cost):
    s = corridor({f"{column}1": "~" for column in difficult})
    assert s.act("Boost", to=to).A.energy == 6 - cost


@pytest.mark.entry("Difficult")
def test_a_free_way_round_is_taken():
    s = Skirmish({"C2": "~"}, A=at("B2", mecha(), energy=0), x=at("H2", grunt()))
    assert str(s.act("Boost", to="D2").A.zone) == "D2"


@pytest.mark.entry("Defensive")
def test_defensive_terrain_adds_a_disadvantage_and_an_armor_to_a_maneuver():
    s = corridor({"D1": "#"}).act("Maneuver", 1, to="D1")
    assert s.attack("Gun", "A", 9, 9, 5).A.damage == 5 - 2


@pytest.mark.entry("Defensive")
def test_defensive_terrain_is_no_help_without_a_maneuver():
    assert corridor({"C1": "#"}).wait().attack("Gun", "A", 5).A.damage == 5


@pytest.mark.entry("Extreme")
@pytest.mark.parametrize(("genre", "die", "damage"), [(1, 9, 5), (4, 10, 1), (5, 10, 0)])
def test_ending_a_turn_in_extreme_terrain_deals_the_shortfall_from_fifteen(genre, die, damage):
    assert corridor({"D1": "^"}, genre=genre).act("Boost", die, to="D1").A.damage == damage


@pytest.mark.entry("Extreme")
def test_leaving_or_crossing_extreme_terrain_is_safe():
    assert corridor({"C1": "^", "D1": "^"}).act("Boost", to="E1").A.damage == 0


@pytest.mark.entry("Base")
def test_in_base_terrain_micromanage_gives_both_benefits():
    s = corridor({"C1": "+"}, damage=12, energy=1).act("Micromanage", 9)
    assert (s.A.damage, s.A.energy) == (2, 3)
