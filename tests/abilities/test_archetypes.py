import pytest

from ggg_tui.rules.sheet import Attributes
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

REACTOR = {"Experimental Reactor": "on"}


def pilot(archetype, gun=None, enemy=None, **state):
    sheet = gunner(gun=gun, archetypes=[archetype])
    return Skirmish(A=at("B2", sheet, **state), x=at("E2", enemy or gunner(tier="grunt")))


@pytest.mark.entry("Custom Blueprints")
def test_custom_blueprints_add_one_to_four_attributes_and_are_no_enhancement():
    s = pilot("Custom Blueprints").attack("Gun", "x", 5).attack("Gun", "A", 5)
    assert (s.x.damage, s.A.damage) == (5 + 2, 5 - 2)
    assert (s.A.sheet.enhancements, s.A.capacity, s.A.energy) == (Attributes(), 32, 6)


@pytest.mark.entry("Experimental Reactor")
@pytest.mark.parametrize(("dice", "energy"), [((1, 6), 4), ((1, 1), 5), ((3, 10), 5)])
def test_the_reactor_sells_an_advantage_which_is_free_on_a_one_or_ten(dice, energy):
    s = pilot("Experimental Reactor", {"hungry": 1}).attack("Gun", "x", *dice, dials=REACTOR)
    assert (s.x.damage, s.A.energy) == (max(dice), energy)


@pytest.mark.entry("Experimental Reactor")
def test_the_reactor_is_optional():
    assert pilot("Experimental Reactor", {"hungry": 1}).attack("Gun", "x", 10).A.energy == 5


@pytest.mark.entry("Experimental Reactor")
def test_the_reactor_needs_a_weapon_that_costs_energy_and_the_extra_point():
    assert pilot("Experimental Reactor").why_not("Attack", "Gun", "x", dials=REACTOR)
    s = pilot("Experimental Reactor", {"hungry": 1}, energy=1)
    assert s.why_not("Attack", "Gun", "x", dials=REACTOR) == "needs 2 Energy"


@pytest.mark.entry("Invincible Frame")
@pytest.mark.parametrize(("die", "damage"), [(1, 0), (5, 4)])
def test_invincible_frame_takes_one_less_from_attacks(die, damage):
    assert pilot("Invincible Frame").wait().attack("Gun", "A", die).A.damage == damage


@pytest.mark.entry("Invincible Frame")
def test_invincible_frame_takes_one_less_from_direct_damage():
    assert pilot("Invincible Frame", {"overheating": 1}).attack("Gun", "x", 2, 5).A.damage == 4


@pytest.mark.entry("Invincible Frame")
def test_invincible_frame_stands_at_one_threshold_once():
    s = pilot("Invincible Frame", damage=28).wait().attack("Gun", "A", 10)
    assert (s.A.fate, s.A.left, s.A.injury) == (None, 1, 0)
    assert s.wait().attack("Gun", "A", 1).A.fate is Fate.DESTROYED


@pytest.mark.entry("Invincible Frame", "Overriding")
def test_one_energy_makes_maimed_areas_work_for_a_round():
    s = pilot("Invincible Frame", damage=8, maimed=("arms",))
    s.play("A/Invincible Frame").attack("Gun", "x", 5).wait()
    assert (s.x.damage, s.A.energy) == (5, 5)
    assert s.why_not("Attack", "Gun", "x") == "Arms Maimed"


@pytest.mark.entry("Limiter Release")
def test_limiter_release_adds_a_die_to_penetration_and_takes_it_as_damage():
    s = pilot("Limiter Release").attack("Gun", "x", 2, "A/Limiter Release", 5)
    assert (s.x.damage, s.A.damage) == (7, 5)


@pytest.mark.entry("Limiter Release")
def test_limiter_release_needs_a_hit():
    s = pilot("Limiter Release", {"accurate": 0}).attack("Gun", "x", 5)
    assert "A/Limiter Release" not in s.offered


@pytest.mark.entry("Limiter Release")
def test_the_limiter_hurts_even_if_the_target_slips_away():
    s = pilot("Limiter Release", enemy=mecha())
    s.attack("Gun", "x", 2, "A/Limiter Release", 5, "x/Live Another Day")
    assert (s.x.damage, s.A.damage) == (0, 5)


def bomber():
    return Skirmish(
        A=at("A2", gunner(gun={"blast": 1}, archetypes=["Smart Bomber"])),
        B=at("E3", grunt()),
        x=at("E2", grunt()),
        y=at("G4", grunt()),
        z=at("H2", grunt()),
    )


@pytest.mark.entry("Smart Bomber")
@pytest.mark.parametrize(
    ("dials", "hurt"), [({}, "xy"), ({"G4": "on"}, "x"), ({"E3": "on"}, "Bxy")]
)
def test_smart_bomber_blasts_reach_two_zones_and_spare_those_chosen(dials, hurt):
    s = bomber().attack("Gun", "x", 5, dials=dials)
    assert "".join(unit.id for unit in s.battle.present if unit.damage) == hurt


@pytest.mark.entry("Smart Bomber")
def test_a_spared_zone_is_safe_from_the_aftermath_too():
    sheet = mecha(arms=["Incinerator"], archetypes=["Smart Bomber"])
    s = Skirmish(A=at("B2", sheet), B=at("D3", grunt()), x=at("D2", grunt()))
    s.attack("Incinerator", "x", 1).wait().act("Micromanage", 1, 10)
    assert (s.A.damage, s.B.damage, s.x.damage) == (0, 0, 5)


@pytest.mark.entry("Smart Bomber")
def test_smart_bomber_makes_no_blast_of_a_plain_weapon():
    sheet = gunner(archetypes=["Smart Bomber"])
    s = Skirmish(A=at("B2", sheet), x=at("E2", grunt()), y=at("E3", grunt()))
    assert s.attack("Gun", "x", 5).y.damage == 0
