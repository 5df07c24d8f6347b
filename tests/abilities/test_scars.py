import pytest
from attrs import evolve

from ggg_tui.rules.consequence_kinds import SideEffect
from ggg_tui.rules.odds import certain
from ggg_tui.rules.sheet import Gear, Kind
from tests.skirmish import Skirmish, at, grunt, gunner


def scarred(name, sheet):
    return evolve(sheet, gear=(*sheet.gear, Gear(name, Kind.SCAR, public=True)))


def named(forecast, name):
    return {m.stat: m.amount for m in forecast.profile.modifiers if m.source == name}


@pytest.mark.entry("Burnt Optics", "Shaken Gyros", "Cut Cables", "Scrambled Computer")
@pytest.mark.parametrize(
    ("name", "zone", "to", "damage", "expected"),
    [
        ("Burnt Optics", "E2", None, 0, {"accuracy": -2}),
        ("Burnt Optics", "D2", None, 0, {}),
        ("Shaken Gyros", "D2", "C2", 0, {"accuracy": -1}),
        ("Shaken Gyros", "D2", None, 0, {}),
        ("Cut Cables", "D2", None, 0, {"penetration": -1}),
        ("Scrambled Computer", "D2", None, 8, {"accuracy": -1}),
        ("Scrambled Computer", "D2", None, 7, {}),
    ],
)
def test_a_scar_that_spoils_attacks(name, zone, to, damage, expected):
    s = Skirmish(A=at("B2", scarred(name, gunner()), damage=damage), x=at(zone, grunt()))
    assert named(s.forecast("Gun", "x", to=to), name) == expected


@pytest.mark.entry("Holed Plating", "Split Breastplate", "Buckled Frame")
@pytest.mark.entry("Warped Thrusters", "Stiff Joints")
@pytest.mark.parametrize(
    ("name", "zone", "damage", "more"),
    [
        ("Holed Plating", "E2", 0, 2),
        ("Holed Plating", "D2", 0, 0),
        ("Split Breastplate", "C2", 0, 2),
        ("Split Breastplate", "D2", 0, 0),
        ("Buckled Frame", "D2", 16, 2),
        ("Buckled Frame", "D2", 15, 0),
        ("Warped Thrusters", "D2", 0, 1),
        ("Stiff Joints", "C2", 0, 2),
        ("Stiff Joints", "D2", 0, 0),
    ],
)
def test_a_scar_that_lets_more_damage_in(name, zone, damage, more):
    s = Skirmish(A=at("B2", gunner()), x=at(zone, scarred(name, grunt()), damage=damage))
    assert s.attack("Gun", "x", 3).x.damage == damage + 3 + more


@pytest.mark.entry("Slow Starter")
@pytest.mark.parametrize(("number", "expected"), [(2, {"advantage": -1}), (3, {})])
def test_a_slow_starter_has_a_disadvantage_for_two_rounds(number, expected):
    s = Skirmish(A=at("B2", scarred("Slow Starter", gunner())), x=at("D2", grunt()))
    s.state.round = number
    assert named(s.forecast("Gun", "x"), "Slow Starter") == expected


@pytest.mark.parametrize(("genre", "systems"), [(3, 1), (1, 0)])
def test_a_scrambled_computer_loses_two_systems(genre, systems):
    s = Skirmish(
        A=at("B2", scarred("Scrambled Computer", gunner()), genre=genre), x=at("D2", grunt())
    )
    assert s.battle.systems(s.A) == systems


@pytest.mark.entry("Cracked Reactor")
@pytest.mark.parametrize(("damage", "lost"), [(5, 1), (4, 0), (8, 0)])
def test_a_cracked_reactor_loses_energy_with_a_level_and_says_so(damage, lost):
    target = at("D2", scarred("Cracked Reactor", grunt()), damage=damage, energy=3)
    s = Skirmish(A=at("B2", gunner()), B=at("B4", gunner()), x=target)
    (scar,) = (each for each in s.battle.kit(s.x).abilities if each.name == "Cracked Reactor")
    stated = list(scar.foresee_damage(s.battle, s.x, certain(3), None))
    assert stated == [SideEffect("x", "Cracked Reactor", "loses 1 Energy", 1, True)][:lost]
    assert s.attack("Gun", "x", 3).x.energy == 3 - lost
