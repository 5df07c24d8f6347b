import pytest

from tests.abilities.prototypes.fitting import fitted
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def firing(*names, tension=1, sheet=None, **state):
    ours = at("B2", fitted(sheet or gunner(), *names), **state)
    return Skirmish(tension=tension, A=ours, x=at("C2", grunt()))


@pytest.mark.entry("Cold Open")
@pytest.mark.parametrize(("tension", "counted"), [(1, 4), (5, 5)])
def test_a_cold_open_starts_at_tension_four(tension, counted):
    assert firing("Cold Open", tension=tension).forecast("Gun", "x").numbers.tension == counted


@pytest.mark.entry("Rising Pulse")
def test_a_rising_pulse_adds_three_tension_for_each_lost_level():
    assert firing("Rising Pulse", damage=16).forecast("Gun", "x").numbers.tension == 1 + 6


@pytest.mark.entry("Kill Marks")
def test_a_kill_mark_adds_three_tension():
    ours = at("B2", fitted(gunner(), "Kill Marks"))
    s = Skirmish(A=ours, x=at("C2", grunt(), damage=31), y=at("B4", grunt()))
    assert s.attack("Gun", "x", 3).wait().forecast("Gun", "y").numbers.tension == 2 + 3


@pytest.mark.entry("Kill Marks")
def test_kill_marks_stop_at_six_tension():
    ours = at("B2", fitted(gunner(gun={"blast": 1}), "Kill Marks"))
    wrecks = {key: at("E2", grunt(), damage=31) for key in "xzw"}
    s = Skirmish(A=ours, **wrecks, y=at("B5", grunt()))
    assert s.attack("Gun", "x", 3).wait().forecast("Gun", "y").numbers.tension == 2 + 6


@pytest.mark.entry("Fever Pitch")
@pytest.mark.parametrize(
    ("names", "tension", "added"), [([], 2, 0), ([], 6, 2), (["Cold Open"], 1, 1)]
)
def test_fever_pitch_turns_a_gears_own_tension_into_penetration(names, tension, added):
    shot = firing("Fever Pitch", *names, tension=tension).forecast("Gun", "x")
    assert shot.numbers.penetration == 4 + added


@pytest.mark.entry("Still Water")
@pytest.mark.parametrize(("tension", "damage"), [(1, 1), (7, 2)])
def test_still_water_caps_an_attackers_tension_at_two(tension, damage):
    ours = at("B2", fitted(mecha(), "Still Water"))
    s = Skirmish(tension=tension, x=at("E2", gunner(tier="grunt")), A=ours)
    assert s.attack("Gun", "A", 1).A.damage == damage


@pytest.mark.entry("Eleventh Hour")
def test_the_eleventh_hour_comes_once_at_tension_five():
    s = firing("Eleventh Hour", tension=4, energy=0, genre=0)
    assert (s.A.genre, s.A.energy) == (0, 0)
    assert (s.wait(2).A.genre, s.A.energy) == (1, 6)
    assert s.wait(2).A.genre == 1


@pytest.mark.entry("Old Favourite")
def test_an_old_favourite_counts_tension_again():
    s = firing("Old Favourite", sheet=mecha(arms=["Radiant Fist"]))
    s.attack("Radiant Fist", "x", 2).wait()
    assert not s.forecast("Radiant Fist", "x").numbers.no_tension
