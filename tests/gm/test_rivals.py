"""Rivals fight like players."""

import pytest

from ggg_tui.rules.orders import PASS
from ggg_tui.rules.state import Fate
from tests.gm.choices import choice, decision, shot_at
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

GUN = gunner(tier="grunt")
ESCAPE = "x/Live Another Day"


def rival(kind="Beam", **keys):
    return gunner(kind, tier="rival", reserve=[], **keys)


@pytest.mark.parametrize("hardest", ["A", "B"])
def test_its_nemesis_is_the_hardest_hitter(hardest):
    a, b = (gunner(bonus={"accuracy": int(key == hardest)}) for key in "AB")
    made = decision(Skirmish(x=at("E5", rival(), genre=0), A=at("H4", a), B=at("H6", b)))
    assert (made.answer.target, made.why) == (hardest, f"hunting its nemesis, {hardest}")


@pytest.mark.parametrize(("damage", "target"), [(4, "A"), (29, "B")])
def test_it_leaves_its_nemesis_only_for_a_kill(damage, target):
    nemesis, other = at("H4", gunner(bonus={"accuracy": 1})), at("H6", gunner(), damage=damage)
    assert choice(Skirmish(x=at("E5", rival(), genre=0), A=nemesis, B=other)).target == target


@pytest.mark.parametrize(("kind", "action"), [("Melee", "Engage"), ("Missile", "Attack")])
def test_it_seeks_a_duel_only_if_its_build_suits_one(kind, action):
    s = Skirmish(x=at("E5", rival(kind), genre=0), A=at("F5", gunner()))
    assert choice(s).action == action


@pytest.mark.parametrize(("kind", "leaves"), [("Melee", False), ("Missile", True)])
def test_it_breaks_off_a_duel_that_its_build_loses(kind, leaves):
    x, foe = at("E5", rival(kind), genre=0, duel="A"), at("E5", gunner("Melee"), duel="x")
    s = Skirmish(x=x, A=foe, y=at("B4", GUN), z=at("B6", GUN))
    assert (choice(s).action == "Disengage") is leaves


@pytest.mark.parametrize(("damage", "spends"), [(0, False), (20, True)])
def test_it_saves_a_power_for_the_kill(damage, spends):
    sniper = rival(powers=["G-Buster"])
    s = Skirmish(tension=6, x=at("E5", sniper), A=at("H5", gunner(), damage=damage))
    assert (choice(s) == "x/G-Buster/Gun") is spends


@pytest.mark.parametrize(("die", "answer"), [(1, "x/Try Again"), (5, PASS)])
def test_it_rolls_again_only_when_the_roll_fell_short(die, answer):
    s = Skirmish(x=at("E5", rival()), A=at("H5", gunner(), damage=27, genre=0))
    assert choice(shot_at(s, die, target="A")) == answer


def maim(chooser, area, die):
    """An even Damage lets the attacker choose, and an odd one its victim."""
    other = "head" if area == "legs" else "legs"
    victim = mecha(tier="grunt", **{area: ["Needle Storm"], other: ["Reload"]})
    s = Skirmish(x=at("E5", rival(), genre=0), A=at("H5", victim, damage=7))
    shot_at(s, die, target="A")
    assert s.referee.request.unit == chooser
    return choice(s)


@pytest.mark.parametrize("area", ["head", "torso", "arms", "legs"])
def test_it_maims_the_area_that_holds_the_weapon_which_its_owner_would_keep(area):
    assert maim("x", area, 4) == area
    assert maim("A", area, 3) != area


@pytest.mark.parametrize(("left", "leaves"), [(4, False), (3, True)])
def test_it_escapes_when_nearly_spent(left, leaves):
    s = Skirmish(x=at("E5", rival(), damage=32 - left), A=at("H5", GUN))
    assert (choice(s) == ESCAPE) is leaves


@pytest.mark.parametrize(("die", "answer"), [(5, PASS), (6, ESCAPE)])
def test_it_escapes_only_a_blow_that_would_destroy_it(die, answer):
    s = Skirmish(A=at("H5", GUN), x=at("E5", rival(), damage=26))
    assert choice(shot_at(s, die)) == answer


@pytest.mark.parametrize(("genre", "spends"), [(2, True), (1, False)])
def test_when_badly_hurt_it_keeps_its_last_point_for_the_escape(genre, spends):
    x = at("E5", rival(powers=["Believe in Myself"]), damage=23, genre=genre)
    assert (choice(Skirmish(x=x, A=at("H5", gunner()))) == "x/Believe in Myself") is spends


def test_with_no_genre_point_it_maneuvers_and_then_retreats():
    s = Skirmish(x=at("E5", rival(), damage=29, genre=0), A=at("H5", grunt()), y=at("A1", GUN))
    first = choice(s)
    assert first.action == "Maneuver"
    s.play(first, 5).wait(2)
    s.referee.answer(choice(s))
    assert s.x.fate is Fate.RETREATED


@pytest.mark.parametrize(("foes_damage", "leaves"), [(0, True), (31, False)])
def test_it_does_not_flee_a_battle_that_it_is_about_to_win(foes_damage, leaves):
    s = Skirmish(x=at("E5", rival(), damage=29), A=at("H5", GUN, damage=foes_damage))
    assert (choice(s) == ESCAPE) is leaves


def test_it_flees_a_battle_that_its_allies_will_win_without_it():
    allies = {"y": at("E4", GUN), "z": at("E6", GUN)}
    s = Skirmish(x=at("E5", rival(), damage=29), **allies, A=at("H5", GUN, damage=31))
    assert choice(s) == ESCAPE
