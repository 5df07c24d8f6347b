import pytest

from tests.skirmish import Skirmish, at, grunt, gunner

TAKE, DRAW = "B/Sacrifice/take the Damage", "B/Sacrifice/draw the fire"


def covered(zone="B3", enemy=None, ally=None, **state):
    return Skirmish(
        B=at(zone, grunt("Shield", core=["Sacrifice"]), **state),
        x=at("E2", enemy or gunner()),
        A=at("B2", ally or grunt()),
    )


@pytest.mark.entry("Sacrifice")
def test_it_takes_exactly_what_the_ally_would_have():
    s = covered().wait().attack("Gun", "A", 6, TAKE)
    assert (s.A.damage, s.B.damage) == (0, 6)
    assert DRAW not in s.offered


@pytest.mark.entry("Sacrifice")
def test_the_allys_barrier_counts_first():
    s = covered(ally=grunt(torso=["Gravagne Field"])).wait()
    assert s.attack("Gun", "A", 6, "A/Gravagne Field", TAKE).B.damage == 1


@pytest.mark.entry("Sacrifice")
def test_after_a_maneuver_it_draws_the_attack_onto_its_own_defences():
    s = covered().act("Maneuver", 1).attack("Gun", "A", DRAW, 9, 2)
    assert (s.A.damage, s.B.damage) == (0, 7)  # 2 + 9 against 0; 4 + 11 against Armor 7 + 1.


@pytest.mark.entry("Sacrifice")
def test_drawing_fire_ends_with_the_maneuver():
    s = covered().act("Maneuver", 1).wait(3)
    assert s.attack("Gun", "A", 1).offered & {TAKE, DRAW} == {TAKE}


@pytest.mark.entry("Sacrifice")
@pytest.mark.parametrize(
    "setting", [{"zone": "B4"}, {"enemy": gunner(gun={"blast": 1})}, {"zone": "B2", "dock": "A"}]
)
def test_not_from_afar_not_against_a_blast_and_not_while_docked(setting):
    s = covered(**setting).act("Maneuver", 1)
    dice = (5, 5) if "enemy" in setting else (5,)
    assert not s.attack("Gun", "A", *dice).offered & {TAKE, DRAW}
