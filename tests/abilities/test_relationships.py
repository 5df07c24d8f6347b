import pytest
from attrs import evolve

from ggg_tui.rules.sheet import Gear, Kind
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner


def related(name, **steps):
    gear = Gear(name, Kind.CIRCUMSTANCE, public=True, numbers=tuple(steps.items()))
    return evolve(sheet := gunner(), gear=(*sheet.gear, gear))


def named(s):
    modifiers = s.forecast("Gun", "x").profile.modifiers
    return {(m.source, m.stat): m.amount for m in modifiers if " with " in m.source}


@pytest.mark.entry("Bond")
@pytest.mark.parametrize(
    ("step", "zone", "damage"), [(1, "B4", 4), (1, "B5", 3), (2, "B4", 6), (3, "B4", 6)]
)
def test_a_bond_helps_within_range_two(step, zone, damage):
    s = Skirmish(A=at("B2", related("Bond", B=step)), B=at(zone, gunner()), x=at("D2", grunt()))
    assert s.attack("Gun", "x", 3).x.damage == damage


def test_only_the_best_bond_counts_and_the_forecast_names_it():
    friends = {"B": at("B3", gunner()), "C": at("B4", gunner())}
    s = Skirmish(A=at("B2", related("Bond", B=1, C=2)), **friends, x=at("D2", grunt()))
    assert named(s) == {("Bond with C", "accuracy"): 1, ("Bond with C", "penetration"): 2}


@pytest.mark.parametrize(("step", "expected"), [(2, {}), (3, {("Bond with B", "advantage"): 1})])
def test_the_last_step_of_a_bond_avenges_the_other(step, expected):
    s = Skirmish(A=at("B2", related("Bond", B=step)), B=at("B3", gunner()), x=at("D2", grunt()))
    s.B.fate = Fate.DESTROYED
    assert named(s) == expected


@pytest.mark.entry("Feud")
@pytest.mark.parametrize(
    ("zone", "expected"), [("B3", {("Feud with B", "accuracy"): -2}), ("B4", {})]
)
def test_feuding_pilots_get_in_each_others_way(zone, expected):
    s = Skirmish(A=at("B2", related("Feud", B=2)), B=at(zone, gunner()), x=at("D2", grunt()))
    assert named(s) == expected


def feuding(step, damage):
    return Skirmish(
        B=at("B4", related("Feud", A=step)),
        A=at("B2", related("Feud", B=step), genre=0),
        x=at("D2", grunt(), damage=damage),
        y=at("H2", grunt()),
    )


@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_feud_adds_penetration_against_the_others_target(step):
    assert feuding(step, 0).attack("Gun", "x", 1).attack("Gun", "x", 1).x.damage == 2 + step


@pytest.mark.parametrize(("step", "genre"), [(1, 0), (2, 1)])
def test_from_step_two_taking_the_others_kill_gives_a_genre_point(step, genre):
    s = feuding(step, 29).attack("Gun", "x", 1).attack("Gun", "x", 5)
    assert (s.x.fate, s.A.genre) == (Fate.DESTROYED, genre)
