import pytest

from tests.skirmish import Skirmish, at, grunt, gunner


def test_any_action_comes_with_one_free_step():
    s = Skirmish(A=at("C3", gunner()), x=at("H3", grunt()))
    s.act("Maneuver", 1, to="B4")
    assert (str(s.A.zone), s.A.energy) == ("B4", 6)


def test_one_energy_buys_a_second_zone_towards_an_enemy():
    s = Skirmish(A=at("C3", gunner()), x=at("H3", grunt()))
    s.act("Maneuver", 1, to="E4")
    assert (str(s.A.zone), s.A.energy) == ("E4", 5)


@pytest.mark.parametrize("to", ["A3", "C5", "D5", "F3"])
def test_a_bought_zone_must_close_at_every_step_and_only_one_is_sold(to):
    s = Skirmish(A=at("C3", gunner()), x=at("H3", grunt()))
    assert s.why_not("Maneuver", to=to) == "cannot Move that far"


def test_a_bought_zone_needs_the_energy():
    s = Skirmish(A=at("C3", gunner(), energy=0), x=at("H3", grunt()))
    assert s.why_not("Maneuver", to="E3") == "that Move needs 1 Energy"


@pytest.mark.parametrize("action", ["Attack", "Suppress", "Aim"])
@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("D3", None),
        ("C4", None),
        ("B3", "cannot back away to attack"),
        ("E3", "cannot Move that far"),
    ],
)
def test_an_offensive_move_is_one_step_that_does_not_open_the_range(action, to, reason):
    s = Skirmish(A=at("C3", gunner()), x=at("F3", grunt()))
    assert s.why_not(action, "Gun", "x", to=to) == reason


def test_the_move_comes_before_the_range_is_measured():
    s = Skirmish(A=at("B2", gunner()), x=at("H2", grunt()))
    assert s.attack("Gun", "x", 5, to="C2").x.damage == 5


def test_nobody_steps_off_the_map():
    s = Skirmish(size=(3, 3), A=at("C3", gunner()), x=at("A1", grunt()))
    assert s.why_not("Maneuver", to="D3") == "cannot Move that far"


def test_allies_share_and_cross_zones_freely():
    s = Skirmish(size=(9, 1), A=at("A1", grunt()), B=at("B1", grunt()), x=at("I1", grunt()))
    s.act("Boost", to="C1").act("Boost", to="C1")
    assert s.A.zone == s.B.zone
    assert not s.B.effects


def test_an_enemys_zone_ends_the_move():
    s = Skirmish(size=(9, 1), A=at("A1", grunt()), x=at("B1", grunt()))
    assert s.why_not("Boost", to="B1") is None
    assert s.why_not("Boost", to="C1") == "cannot Move that far"


@pytest.mark.entry("Invading")
def test_enemies_within_range_one_have_an_advantage_on_an_invader():
    s = Skirmish(
        A=at("B2", grunt()), x=at("C2", gunner()), y=at("D2", gunner()), z=at("C4", gunner())
    )
    s.act("Boost", to="C2")
    s.attack("Gun", "A", 1, 2).attack("Gun", "A", 3, 1).attack("Gun", "A", 1)
    assert s.A.damage == 2 + 3 + 1


@pytest.mark.entry("Invading")
def test_the_invaders_penalty_lasts_one_round():
    s = Skirmish(A=at("B2", grunt()), x=at("C2", gunner()))
    s.act("Boost", to="C2").wait(2)
    assert s.attack("Gun", "A", 4).A.damage == 5  # One die, and Tension 2.


@pytest.mark.entry("Invading", "Engage")
def test_engaging_is_not_invading():
    s = Skirmish(A=at("B2", gunner()), x=at("C2", grunt()))
    s.attack("Gun", "x", 1, action="Engage", to="C2")
    assert s.A.effect("Invading") is None


@pytest.mark.entry("Invading")
def test_the_rules_of_a_duel_replace_the_invaders_penalty():
    s = Skirmish(A=at("B2", grunt()), x=at("C2", gunner()))
    s.act("Boost", to="C2").attack("Gun", "A", 3, action="Engage")
    assert s.A.damage == 3
