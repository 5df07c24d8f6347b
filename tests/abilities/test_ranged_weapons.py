import pytest

from tests.skirmish import Skirmish, at, grunt, mecha


def wielding(weapon, zone="H2", enemy=None, tension=1, **state):
    return Skirmish(
        tension=tension, A=at("B2", mecha(arms=[weapon]), **state), x=at(zone, enemy or grunt())
    )


@pytest.mark.entry("Long Rifle", "Incinerator", "Lux Cannon", "Bombardment")
@pytest.mark.parametrize(
    ("weapon", "least", "most"),
    [("Long Rifle", 2, 10), ("Incinerator", 0, 2), ("Lux Cannon", 0, 10), ("Bombardment", 1, 10)],
)
def test_each_has_its_range(weapon, least, most):
    zones = [f"{column}2" for column in "BCDEFGHIJKLMN"]
    reached = [not wielding(weapon, zone).why_not("Aim", weapon, "x") for zone in zones]
    assert reached == [least <= distance <= most for distance in range(13)]


@pytest.mark.entry("Long Rifle")
def test_long_rifle_must_be_aimed_before_every_shot_and_counts_tension_twice():
    s = wielding("Long Rifle", tension=3)
    assert s.why_not("Attack", "Long Rifle", "x") == "Aim it first"
    s.attack("Long Rifle", "x", action="Aim").wait()
    s.attack("Long Rifle", "x", 1, 1, 1, 7).wait()  # Aimed, and a Ballistic standing still.
    assert (s.x.damage, s.A.energy) == (4, 6)  # 7 + 2 + 2 * 4 - 9, halved.
    assert s.why_not("Attack", "Long Rifle", "x") == "Aim it first"


@pytest.mark.entry("Incinerator")
def test_incinerator_is_a_beam_that_leaves_its_blast_burning_for_a_round():
    s = wielding("Incinerator", "D2").attack("Incinerator", "x", 7)
    assert (s.x.damage, s.A.energy) == (3, 5)  # 7 + 2 + 2 + 1 - 9.
    assert s.act("Boost", 10, to="E3").x.damage == 3 + 5
    assert s.wait().act("Boost", to="D2").x.damage == 3 + 5


@pytest.mark.entry("Incinerator")
def test_the_fire_burns_its_user_though_the_blast_does_not():
    assert wielding("Incinerator", "C2").attack("Incinerator", "x", 7, 10).A.damage == 4


@pytest.mark.entry("Lux Cannon")
@pytest.mark.parametrize(("energy", "damage"), [(1, 10), (6, 15)])
def test_lux_cannon_rolls_no_die_and_turns_all_energy_into_accuracy(energy, damage):
    s = wielding("Lux Cannon", energy=energy).attack("Lux Cannon", "x")
    assert (s.x.damage, s.A.energy) == (damage, 0)  # 10 + 2 + Energy + 1 - 9, + 5.


@pytest.mark.entry("Lux Cannon")
def test_lux_cannon_needs_some_energy():
    assert wielding("Lux Cannon", energy=0).why_not("Attack", "Lux Cannon", "x") == "needs 1 Energy"


@pytest.mark.entry("Lux Cannon")
def test_lux_cannon_ignores_disadvantages():
    s = wielding("Lux Cannon", energy=1).wait().act("Maneuver", 10).attack("Lux Cannon", "x")
    assert s.x.damage == 10 + 1 - 3  # Tension 2, and the Maneuver's Armor.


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
