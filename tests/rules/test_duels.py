import pytest

from tests.skirmish import Skirmish, armed, at, grunt, gunner


def duel(**state):
    return Skirmish(
        A=at("C3", gunner(), duel="x"),
        B=at("A1", grunt()),
        x=at("C3", gunner(tier="grunt"), duel="A", **state),
        y=at("F3", grunt()),
    )


def outside(sheet, ally=None, enemy=None):
    return Skirmish(
        A=at("B3", sheet),
        B=at("E3", ally or grunt(), duel="x"),
        x=at("E3", enemy or grunt(), duel="B"),
    )


@pytest.mark.entry("Engage")
def test_duellists_cannot_move():
    s = duel()
    assert s.why_not("Maneuver", to="B3") == "cannot Move"
    assert s.why_not("Boost", to="B3") == "in a Duel"


@pytest.mark.entry("Engage")
def test_attacking_the_opponent_gives_nothing_away():
    s = duel().attack("Gun", "x", 2)
    assert (s.x.damage, s.turn.unit.id) == (2, "B")


@pytest.mark.entry("Engage")
def test_attacking_another_gives_the_opponent_a_free_offensive_action_afterwards():
    s = duel().attack("Gun", "y", 2)
    assert (s.y.damage, s.turn.unit.id) == (2, "x")
    assert s.why_not("Maneuver") == "only an Offensive Action"
    assert s.why_not("Attack", "Gun", "B") == "only against A"
    s.attack("Gun", "A", 5)
    assert (s.A.damage, s.turn.unit.id, s.wait().turn.unit.id) == (5, "B", "x")


@pytest.mark.entry("Blast")
def test_a_free_blast_must_catch_the_one_who_turned_away():
    bomber = gunner(gun={"blast": 1})
    s = Skirmish(
        A=at("C3", gunner(), duel="x"), x=at("C3", bomber, duel="A"), y=at("F3", grunt())
    ).attack("Gun", "y", 2)
    assert s.why_not("Attack", "Gun", "A", zone="B2") is None
    assert s.why_not("Attack", "Gun", "A", zone="A1") == "only against A"


def test_the_free_action_may_be_let_go():
    assert duel().attack("Gun", "y", 2).play("pass").turn.unit.id == "B"


def test_a_duel_ends_when_one_of_the_two_falls():
    assert duel(damage=31).attack("Gun", "x", 1).A.duel == ""


@pytest.mark.entry("Engage")
@pytest.mark.parametrize(("die", "ally", "enemy"), [(5, 0, 5), (6, 6, 0)])
def test_a_shot_that_would_hit_both_goes_to_the_ally_on_an_even_die(die, ally, enemy):
    s = outside(gunner()).attack("Gun", "x", die)
    assert (s.B.damage, s.x.damage) == (ally, enemy)


@pytest.mark.parametrize(
    ("ally", "enemy", "die", "damage"),
    [
        ("Eagle", "Destroyer", 4, (0, 3)),  # 7 misses 11 and beats 3 by 4; 4 + 4 - 5 Armor.
        ("Destroyer", "Eagle", 5, (4, 0)),
        ("Eagle", "Dynamic", 2, (0, 0)),
    ],
)
def test_a_shot_that_would_hit_only_one_hits_that_one(ally, enemy, die, damage):
    s = outside(armed("Beam"), grunt(ally), grunt(enemy)).attack("Gun", "x", die)
    assert (s.B.damage, s.x.damage) == damage


def test_the_ally_may_defend_against_a_stray_shot():
    s = outside(gunner(), grunt(torso=["Gravagne Field"]))
    assert s.attack("Gun", "x", 6, "B/Gravagne Field").B.damage == 1


def test_with_an_advantage_the_odd_die_is_kept():
    s = outside(gunner(gun={"reliable": 1})).attack("Gun", "x", 8, 3)
    assert (s.B.damage, s.x.damage) == (0, 3)


@pytest.mark.entry("Suppress")
def test_suppress_never_strays():
    s = outside(gunner()).attack("Gun", "x", 6, action="Suppress")
    assert (s.B.damage, s.x.damage) == (0, 3)


@pytest.mark.entry("Blast")
def test_an_area_weapon_tests_both():
    s = outside(gunner(gun={"blast": 1})).attack("Gun", "x", 5)
    assert (s.B.damage, s.x.damage) == (5, 5)


@pytest.mark.entry("Lux Cannon")
def test_a_fixed_ten_is_even():
    s = outside(grunt(arms=["Lux Cannon"])).attack("Lux Cannon", "x")
    assert (s.B.damage, s.x.damage) == (15, 0)  # 10 + 2 + 6 + 1 - 9, + 5.
