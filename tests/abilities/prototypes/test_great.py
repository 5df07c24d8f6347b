import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.state import Fate
from tests.abilities.prototypes.holders import GUN, holding, stated
from tests.skirmish import Skirmish, at


def facing(name, hurt=0, zone="E2", **more):
    return Skirmish(A=at("B2", holding(name)), x=at(zone, GUN, damage=hurt), **more)


@pytest.mark.entry("Blood Engine")
def test_a_blood_engine_gives_one_more_attack_for_a_kill():
    s = facing("Blood Engine", 28, y=at("E4", GUN, damage=31), z=at("E6", GUN))
    s.A.damage = 13
    found = stated(s, "Blood Engine", "Attack", "Gun", "x")
    assert found == [("A", -2.8), ("A", "another Attack", 0.7)]
    s.attack("Gun", "x", 4).attack("Gun", "y", 1)
    assert (s.y.fate, s.A.damage, s.turn.unit.id) == (Fate.DESTROYED, 5, "z")


def test_a_blood_engine_charges_for_a_maneuver():
    s = facing("Blood Engine")
    assert stated(s, "Blood Engine", "Maneuver") == [("A", 1)]
    assert s.act("Maneuver", 1).A.damage == 1


@pytest.mark.entry("Oracle Array")
def test_an_oracle_array_answers_one_foil_a_round_and_forbids_maneuvers():
    s = facing("Oracle Array", zone="I2", y=at("I4", GUN), intents=True)
    s.declare("Attack", "Gun", "A").declare("Attack", "Gun", "A")
    assert s.why_not("Maneuver") == "not with Oracle Array"
    s.x.zone, s.y.zone = Zone.parse("H2"), Zone.parse("N4")
    s.x.maimed = ("arms",)
    assert s.wait().attack("Gun", "x", 3, to="C2").x.damage == 3 + 4
    assert s.wait().declare("Maneuver").turn.unit is s.y


@pytest.mark.entry("Aegis Lattice")
def test_an_aegis_lattice_renews_shields_in_place_of_repairs():
    s = facing("Aegis Lattice").wait().attack("Gun", "A", 8)
    assert (s.A.damage, shields(s.A)) == (1, 0)
    s.act("Micromanage", 10)
    assert (s.A.damage, shields(s.A)) == (1, 7)


@pytest.mark.entry("Caged Star")
def test_a_caged_star_gives_energy_and_burns_when_a_level_is_lost():
    def energy_and_damage(sheet):
        s = Skirmish(x=at("E2", GUN), A=at("B2", sheet, energy=0)).attack("Gun", "A", 8)
        return s.A.energy, s.act("Boost", to="A2").A.damage

    energy, damage = energy_and_damage(GUN)
    assert energy_and_damage(holding("Caged Star")) == (energy + 2, damage + 2)


@pytest.mark.entry("Champion's Crown")
def test_a_champions_crown_doubles_a_duel_and_weakens_the_rest():
    s = facing("Champion's Crown", zone="B2")
    assert s.forecast("Gun", "x").odds.damage.mean == 5.5 - 1
    assert s.attack("Gun", "x", 3, action="Engage").x.damage == 6
    assert s.wait().why_not("Disengage", to="A2") == "held fast"


@pytest.mark.entry("Horizon Barrels")
@pytest.mark.parametrize(("zone", "numbers"), [("C2", (-2, 4)), ("D2", (0, 4)), ("J2", (0, 7))])
def test_horizon_barrels_are_better_far_off_and_worse_near(zone, numbers):
    found = facing("Horizon Barrels", zone=zone).forecast("Gun", "x").numbers
    assert (found.advantage, found.penetration) == numbers


@pytest.mark.entry("Guillotine")
@pytest.mark.parametrize(("hurt", "die", "after"), [(0, 5, 4), (20, 3, 23), (20, 4, 32)])
def test_a_guillotine_skips_the_last_level_and_is_slow_to_start(hurt, die, after):
    assert facing("Guillotine", hurt).attack("Gun", "x", die).x.damage == after


@pytest.mark.entry("Phoenix Frame")
def test_a_phoenix_frame_gives_back_two_levels_once():
    s = Skirmish(x=at("E2", GUN), y=at("E4", GUN), A=at("B2", holding("Phoenix Frame"), damage=30))
    assert s.battle.systems(s.A) == -1
    s.A.energy = 0
    s.attack("Gun", "A", 10)
    assert (s.A.left, s.A.energy) == (16, 6)
    s.A.damage = 30
    assert s.attack("Gun", "A", 2).A.fate is Fate.DESTROYED


@pytest.mark.entry("Gestalt Link")
def test_a_gestalt_link_is_weak_to_open_and_strong_to_follow():
    s = Skirmish(
        A=at("B2", holding("Gestalt Link")), B=at("B3", holding("Gestalt Link")), x=at("E2", GUN)
    )
    assert s.attack("Gun", "x", 9, 1).x.damage == 1
    assert s.attack("Gun", "x", 1, 4).x.damage == 1 + 4 + 2


@pytest.mark.entry("Doomsday Clock")
@pytest.mark.parametrize(("round_", "price"), [(5, 0), (6, 2)])
def test_a_doomsday_clock_doubles_tension_and_strikes_from_round_six(round_, price):
    s = facing("Doomsday Clock", tension=2)
    s.state.round = round_
    assert stated(s, "Doomsday Clock", "Attack", "Gun", "x") == ([("A", 2)] if price else [])
    s.attack("Gun", "x", 1)
    assert (s.x.damage, s.A.damage) == (1 + 1 + 2, price)


def test_a_doomsday_clock_doubles_the_tension_that_cold_open_gives():
    both = holding("Doomsday Clock", "Cold Open")
    early = Skirmish(A=at("B2", both), x=at("E2", GUN), tension=1)
    late = facing("Doomsday Clock", tension=4)
    for s in early, late:
        s.attack("Gun", "x", 1)
    assert early.x.damage == late.x.damage > 0
