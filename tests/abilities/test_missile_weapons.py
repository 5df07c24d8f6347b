import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def wielding(weapon, zone="H2", enemy=None, tension=1, **state):
    """Against a Dynamic, its total is the die + 2 + Tension, and Penetration cancels Armor."""
    return Skirmish(
        tension=tension, A=at("B2", mecha(arms=[weapon]), **state), x=at(zone, enemy or grunt())
    )


@pytest.mark.entry("Bombardment")
@pytest.mark.parametrize(("die", "damage"), [(1, 5), (10, 5 + 2)])
def test_bombardment_adds_one_die_of_damage_to_everyone_hit_or_miss(die, damage):
    s = Skirmish(
        A=at("B2", mecha(arms=["Bombardment"])), x=at("H2", grunt()), y=at("I3", grunt("Eagle"))
    )
    s.attack("Bombardment", "x", die, 5)  # A 10 has 4 to spare against 9, and 2 against 11.
    assert (s.x.damage, s.y.damage) == (damage, 5 + (die == 10))
    assert s.wait(2).why_not("Attack", "Bombardment", "x") == "spent"


@pytest.mark.entry("Bombardment")
def test_neither_armor_nor_a_barrier_stops_the_added_die():
    s = wielding("Bombardment", "G2", grunt("Shield", torso=["Gravagne Field"]))
    s.attack("Bombardment", "x", 1, 9, 3, "x/Gravagne Field")  # A Missile at half Range.
    assert s.x.damage == 3


@pytest.mark.entry("Anti-Air Missiles")
@pytest.mark.parametrize(
    ("enemy", "damage"),
    [({}, 4), ({"features": ["Flyer"]}, 6), ({"core": ["Anti-Gravity"]}, 4)],
)
def test_anti_air_missiles_add_their_whole_surplus_against_a_flyer(enemy, damage):
    s = wielding("Anti-Air Missiles", enemy=grunt(**enemy))
    assert s.attack("Anti-Air Missiles", "x", 10).x.damage == damage  # 10 + 4 - 9; + 1.


@pytest.mark.entry("Anti-Air Missiles", "Anti-Gravity")
def test_and_against_anti_gravity_while_it_is_on():
    s = wielding("Anti-Air Missiles", enemy=grunt(core=["Anti-Gravity"])).wait()
    s.play("x/Anti-Gravity/on").wait()
    assert s.attack("Anti-Air Missiles", "x", 10).x.damage == 7  # Tension 2.


def clouded():
    """At Tension 3, x's Gun deals its die + 2, or its die - 1 with no Tension."""
    s = Skirmish(
        tension=3,
        A=at("B2", mecha(arms=["Interference Cloud"], bonus={"threshold": 20})),
        x=at("F2", gunner(tier="grunt")),
        y=at("F4", gunner(tier="grunt")),
    )
    return s.attack("Interference Cloud", "x", 1, 1)


@pytest.mark.entry("Interference Cloud", "Jammed")
def test_interference_cloud_takes_tension_from_those_caught_even_on_a_miss():
    s = clouded().attack("Gun", "A", 5, to="E2")
    assert (s.x.damage, s.A.damage) == (0, 4)
    assert s.wait().why_not("Attack", "Interference Cloud", "x") == "spent"
    assert s.wait().attack("Gun", "A", 5).A.damage == 4 + 4


@pytest.mark.entry("Interference Cloud", "Jammed")
def test_leaving_the_cloud_ends_it_and_coming_back_does_not_renew_it():
    s = clouded().act("Boost", to="H2").wait(2).act("Boost", to="F2").wait(2)
    assert s.attack("Gun", "A", 5).A.damage == 5 + 4  # Tension 5.


@pytest.mark.entry("Interference Cloud")
def test_whoever_enters_the_cloud_later_keeps_its_tension():
    assert clouded().wait().attack("Gun", "A", 5, to="E3").A.damage == 7


@pytest.mark.entry("Interference Cloud", "Jammed")
@pytest.mark.parametrize(("die", "damage"), [(9, 4), (10, 8)])
def test_a_maneuver_of_ten_clears_the_jamming(die, damage):
    assert clouded().act("Maneuver", die).wait(2).attack("Gun", "A", 5).A.damage == damage


@pytest.mark.entry("Genius Missile")
def test_genius_missile_gains_an_advantage_for_each_earlier_shot_at_that_enemy():
    sheet = mecha(arms=["Genius Missile"])
    s = Skirmish(A=at("B2", sheet), x=at("H2", grunt()), y=at("H6", grunt()))
    s.attack("Genius Missile", "x", 1).wait(2)
    assert s.why_not("Attack", "Genius Missile", "x") == "fired last Turn"
    s.wait(3).attack("Genius Missile", "x", 1, 5).wait(5)  # 5 + 3 + 3 - 9, halved.
    assert (s.x.damage, s.forecast("Genius Missile", "y").numbers.advantage) == (1, 0)
    assert s.attack("Genius Missile", "x", 1, 1, 5).x.damage == 1 + 2


TEN = {"Micro Missiles": "on"}


@pytest.mark.entry("Micro Missiles")
@pytest.mark.parametrize(("dice", "dials", "damage"), [((), TEN, 3), ((7,), None, 1)])
def test_micro_missiles_may_take_a_ten_in_place_of_the_roll(dice, dials, damage):
    s = wielding("Micro Missiles").attack("Micro Missiles", "x", *dice, dials=dials)
    assert s.x.damage == damage  # + 2 + 1 + 1 - 9, halved.
    assert s.wait().why_not("Attack", "Micro Missiles", "x") == "fired last Turn"


@pytest.mark.entry("Micro Missiles", "Assist")
def test_micro_missiles_must_roll_to_assist():
    sheet = mecha(arms=["Micro Missiles"])
    s = Skirmish(A=at("B2", sheet), B=at("B4", grunt()), x=at("H2", grunt()))
    refusal = s.why_not("Assist", "Micro Missiles", "x", dials=TEN | {"ally": "B"})
    assert refusal == "cannot set Micro Missiles to on"
    s.attack("Micro Missiles", "x", 10, 7, action="Assist", dials={"ally": "B"})
    assert s.x.damage == 1


@pytest.mark.entry("Nega-G Rounds")
@pytest.mark.parametrize(
    ("die", "energy", "damage", "left"), [(3, 6, 0, 6), (10, 6, 3, 3), (10, 2, 3, 0)]
)
def test_nega_g_rounds_take_as_much_energy_as_threshold(die, energy, damage, left):
    sheet = mecha(arms=["Nega-G Rounds"])
    s = Skirmish(A=at("B2", sheet, energy=1), x=at("F2", grunt(), energy=energy))
    s.attack("Nega-G Rounds", "x", die)  # + 2 + 2 + 1 - 9, halved.
    assert (s.x.damage, s.x.energy, s.A.energy) == (damage, left, 1)
