import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def wielding(weapon, zone="H2", enemy=None, tension=1, **state):
    """Against a Dynamic, its total is the die + 2 + Tension, and Penetration cancels Armor."""
    return Skirmish(
        tension=tension, A=at("B2", mecha(arms=[weapon]), **state), x=at(zone, enemy or grunt())
    )


@pytest.mark.entry("Long Rifle")
def test_long_rifle_must_be_aimed_before_every_shot_and_counts_tension_twice():
    s = wielding("Long Rifle", tension=3)
    assert s.why_not("Attack", "Long Rifle", "x") == "Aim it first"
    s.attack("Long Rifle", "x", action="Aim").wait()
    s.attack("Long Rifle", "x", 1, 1, 1, 7).wait()  # Aimed, and a Ballistic standing still.
    assert (s.x.damage, s.A.energy) == (4, 6)  # 7 + 2 + 2 * 4 - 9, halved.
    assert s.why_not("Attack", "Long Rifle", "x") == "Aim it first"


@pytest.mark.entry("Long Rifle")
def test_long_rifle_fires_only_at_the_enemy_that_it_was_aimed_at():
    s = Skirmish(A=at("B2", mecha(arms=["Long Rifle"])), x=at("H2", grunt()), y=at("H6", grunt()))
    s.attack("Long Rifle", "x", action="Aim").wait(2)
    assert s.why_not("Attack", "Long Rifle", "y") == "Aim it first"


def breaking(enemy=None, **state):
    """B's Gun deals its die, and 4 more through broken Armor."""
    return Skirmish(
        A=at("B2", mecha(arms=["Armor Breaker"])),
        B=at("B4", gunner()),
        x=at("F2", enemy or grunt(bonus={"threshold": 12}), **state),
    )


@pytest.mark.entry("Armor Breaker", "Armor Broken")
def test_armor_breaker_strips_armor_from_its_own_hit_and_from_everyone_elses():
    s = breaking().attack("Armor Breaker", "x", 6, to="C2")  # 6 + 2 + 1 just hits; 4 + 4.
    assert s.x.damage == 8
    assert s.attack("Gun", "x", 2).x.damage == 8 + 2 + 4


@pytest.mark.entry("Armor Breaker")
def test_a_miss_breaks_nothing():
    assert breaking().attack("Armor Breaker", "x", 5, to="C2").attack("Gun", "x", 2).x.damage == 2


@pytest.mark.entry("Armor Breaker")
def test_nor_does_a_hit_that_an_evasive_system_turns_aside():
    s = breaking(grunt(torso=["ECS"])).attack("Armor Breaker", "x", 6, "x/ECS", 1, to="C2")
    assert s.attack("Gun", "x", 2).x.damage == 2


@pytest.mark.entry("Armor Breaker", "Armor Broken")
def test_the_armor_returns_when_the_level_is_lost():
    s = breaking().attack("Armor Breaker", "x", 6, to="C2").attack("Gun", "x", 8).wait(2)
    assert s.x.damage == 20
    assert s.attack("Gun", "x", 1).x.damage == 20 + 2  # Tension 2.


@pytest.mark.entry("Armor Breaker")
def test_a_hit_that_takes_the_level_itself_leaves_the_next_one_armored():
    s = breaking(grunt()).attack("Armor Breaker", "x", 6, to="C2")
    assert s.attack("Gun", "x", 2).x.damage == 8 + 2


@pytest.mark.entry("Armor Breaker", "Armor Broken")
def test_a_barrier_still_adds_its_armor():
    s = breaking(grunt(torso=["Gravagne Field"]))
    assert s.attack("Armor Breaker", "x", 6, "x/Gravagne Field", to="C2").x.damage == 8 - 5


@pytest.mark.entry("Armor Breaker", "Slow")
def test_armor_breaker_is_slow():
    s = breaking().attack("Armor Breaker", "x", 1, to="C2").wait(2)
    assert s.why_not("Attack", "Armor Breaker", "x") == "fired last Turn"


MACHINEGUN = "Superheavy Machinegun"


@pytest.mark.entry(MACHINEGUN)
@pytest.mark.parametrize(
    ("dice", "damage"),
    [
        ((8,), 4),  # 8 + 2 + 1 + 1 - 9, halved, + 2.
        ((9,), 2),  # Defective.
        ((10, 3), 6),  # The added die is odd, and the kept one is not.
        ((10, 10), 10),  # A second 10 brings no third die.
    ],
)
def test_the_machinegun_adds_one_die_to_a_kept_ten(dice, damage):
    assert wielding(MACHINEGUN, "F2").attack(MACHINEGUN, "x", *dice, to="C2").x.damage == damage


@pytest.mark.entry(MACHINEGUN)
def test_everyone_in_its_blast_shares_the_added_die():
    s = Skirmish(A=at("B2", mecha(arms=[MACHINEGUN])), x=at("F2", grunt()), y=at("G3", grunt()))
    s.attack(MACHINEGUN, "x", 2, 10, 3)
    assert (s.x.damage, s.y.damage) == (6, 6)


@pytest.mark.entry(MACHINEGUN)
def test_a_ten_that_is_not_kept_adds_nothing():
    s = wielding(MACHINEGUN, "F2").wait().act("Maneuver", 1)
    assert s.attack(MACHINEGUN, "x", 10, 8, to="C2").x.damage == 3  # 13 - 9, halved, + 2 - 1.


@pytest.mark.entry(MACHINEGUN)
def test_its_forecast_counts_the_added_die():
    damage = wielding(MACHINEGUN, "F2").forecast(MACHINEGUN, "x", to="C2").odds.damage
    assert (damage.most, damage.at_least(10)) == (10, 0.01)


def resonating(**state):
    return Skirmish(A=at("B2", mecha(arms=["Resonance Cannon"])), x=at("H2", grunt(), **state))


@pytest.mark.entry("Resonance Cannon")
@pytest.mark.parametrize(
    ("wounds", "die", "after"), [(0, 3, 0), (0, 4, 0), (0, 5, 8), (7, 10, 8), (11, 5, 16)]
)
def test_resonance_cannon_turns_any_damage_into_exactly_a_level(wounds, die, after):
    s = resonating(damage=wounds)  # A 4 hits, with nothing to spare.
    assert s.attack("Resonance Cannon", "x", die, to="C2").x.damage == after


@pytest.mark.entry("Resonance Cannon")
def test_a_barrier_that_stops_all_the_damage_saves_the_level():
    s = wielding("Resonance Cannon", enemy=grunt(torso=["Gravagne Field"]))
    assert s.attack("Resonance Cannon", "x", 10, "x/Gravagne Field", to="C2").x.damage == 0


@pytest.mark.entry("Resonance Cannon", "Suppress")
def test_a_suppress_that_takes_the_level_keeps_no_damage_back():
    s = resonating().attack("Resonance Cannon", "x", 10, action="Suppress", to="C2")
    assert s.act("Boost", to="I2").x.damage == 8


@pytest.mark.entry("Resonance Cannon", "Technique")
def test_resonance_cannon_is_a_technique():
    s = resonating().attack("Resonance Cannon", "x", 1, to="C2").wait()
    assert s.attack("Resonance Cannon", "x", 5, to="D2").x.damage == 0  # 5 + 4 just hits.


@pytest.mark.entry("Riot Weapon")
@pytest.mark.parametrize("line", [("C2", "D2", "E2", "F2"), ("C3", "D4", "E5", "F6")])
def test_riot_weapon_tests_friend_and_foe_along_three_zones_of_a_line(line):
    units = {key: at(zone, grunt()) for key, zone in zip("xByz", line, strict=True)}
    aside = {"v": at("D3", grunt()), "w": at("B2", grunt())}
    s = Skirmish(A=at("B2", mecha(arms=["Riot Weapon"])), **units, **aside)
    s.attack("Riot Weapon", "x", 1, 8)  # 8 + 2 + 1 - 9, halved, + 4.
    assert [s[key].damage for key in "xByzvwA"] == [5, 5, 5, 0, 0, 0, 0]


@pytest.mark.entry("Riot Weapon")
@pytest.mark.parametrize(
    ("zone", "reason"),
    [("D3", "not in a straight line"), ("F2", "too far: Range 4"), ("B2", "too close: Range 0")],
)
def test_riot_weapon_needs_one_of_the_eight_directions(zone, reason):
    assert wielding("Riot Weapon", zone).why_not("Attack", "Riot Weapon", "x") == reason
