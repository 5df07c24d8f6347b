import pytest

from ggg_tui.rules.damage import attackers_maims
from ggg_tui.rules.events import Maimed
from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def shot(sheet, *script, extra=0, **state):
    s = Skirmish(A=at("B2", gunner(gun={"penetrating": extra})), x=at("E2", sheet, **state))
    return s.attack("Gun", "x", *script)


def choosers(s):
    return "".join(event.chooser for event in s.happened(Maimed))


@pytest.mark.entry("Eagle", "Dynamic", "Destroyer", "Shield")
@pytest.mark.parametrize(
    ("chassis", "dealt", "left", "energy"),
    [
        ("Eagle", 6, 4 * 6 - 6, 5),  # Takes 17 - 11 + 4 - 4. Deals 8 + 5 + 1 - 9, + 5 + 0 - 4.
        ("Dynamic", 7, 4 * 8 - 8, 6),  # 17 - 9 + 4 - 4, and 8 + 2 + 1 - 9, + 5 + 4 - 4.
        ("Destroyer", 7, 4 * 10 - 13, 8),  # 17 - 3 + 4 - 5, and 8 + 0 + 1 - 9, + 5 + 6 - 4.
        ("Shield", 4, 4 * 15 - 14, 6),  # 17 - 0 + 4 - 7, and 8 + 1 + 1 - 9, + 5 + 2 - 4.
    ],
)
def test_each_chassis_trades_shots_by_its_attributes(chassis, dealt, left, energy):
    sheet = grunt(chassis, arms=["Gun"], custom={"Gun": {"type": "Beam", "penetrating": 5}})
    s = shot(sheet, 8).attack("Gun", "A", 8)
    assert (s.A.damage, s.x.left, s.x.energy) == (dealt, left, energy)


@pytest.mark.parametrize(("die", "level", "left"), [(7, 1, 1), (8, 2, 8), (10, 2, 6)])
def test_a_level_is_as_large_as_threshold_and_damage_carries_over(die, level, left):
    s = shot(grunt(), die)
    assert (s.x.level, s.x.left_in_level, len(s.x.maimed)) == (level, left, level - 1)


@pytest.mark.parametrize(
    ("die", "extra", "order"), [(8, 0, "A"), (9, 0, "x"), (10, 14, "AxA"), (9, 16, "xAx")]
)
def test_even_damage_gives_the_attacker_the_first_maim_and_then_they_alternate(die, extra, order):
    s = shot(grunt(), die, extra=extra)
    assert choosers(s) == order
    assert [pick.seat for pick in s.prompts if hasattr(pick, "topic")] == [
        {"A": "player", "x": "gm"}[unit] for unit in order
    ]


def test_an_area_is_maimed_only_once():
    s = shot(grunt(), 8, damage=8, maimed=("head",))
    assert s.x.maimed == ("head", "torso")
    assert s.prompts[-1].why_not("head") == "already Maimed"
    assert s.prompts[-1].why_not("core")


def test_a_maimed_area_loses_its_weapons_and_upgrades():
    s = shot(gunner(legs=["Gravagne Field"]), 8, "arms", "legs", extra=8, genre=0)
    assert s.why_not("Attack", "Gun", "A") == "Arms Maimed"
    assert "x/Gravagne Field" not in s.wait().attack("Gun", "x", 1).offered


def test_the_victim_chooses_when_terrain_or_its_own_weapon_does_it():
    s = Skirmish({"B2": "^"}, A=at("B2", grunt()), x=at("H2", grunt()))
    assert choosers(s.act("Micromanage", 1, 7)) == "A"  # 15 - 7 is even.
    s = Skirmish(A=at("B2", gunner(gun={"overheating": 1})), x=at("E2", grunt()))
    assert choosers(s.attack("Gun", "x", 2, 8)) == "A"


def test_a_boss_is_never_maimed():
    s = shot(mecha(tier="boss"), 10, extra=10)
    assert (s.x.level, s.x.maimed) == (3, ())


@pytest.mark.parametrize(
    ("tier", "arc", "start", "after"),
    [("pc", 1, 1, 3), ("rival", 3, 3, 5), ("boss", 1, 2, 2), ("grunt", 3, 0, 0)],
)
def test_all_but_grunts_start_with_genre_points_and_pcs_and_rivals_gain_one_a_level(
    tier, arc, start, after
):
    sheet = mecha(tier=tier, arc=arc)
    assert shot(sheet, 1).x.genre == start
    assert shot(sheet, 10, extra=6).x.genre == after


def test_a_level_gives_its_genre_point_only_once():
    s = shot(mecha(), 8).act("Micromanage", 3).attack("Gun", "x", 4)  # 8 - 5 + 5.
    assert (s.x.damage, s.x.genre) == (8, 2)


@pytest.mark.parametrize(
    ("sheet", "genre", "damage"), [(mecha(), 4, 0), (mecha(), 3, 5), (grunt(arc=5), 0, 0)]
)
def test_systems_is_genre_points_in_hand_or_a_grunts_finished_arcs(sheet, genre, damage):
    s = Skirmish(A=at("B2", sheet, genre=genre, damage=5), x=at("H2", grunt()))
    assert s.act("Micromanage", 1).A.damage == damage


@pytest.mark.parametrize(("damage", "fate"), [(26, None), (27, Fate.DESTROYED)])
def test_the_fourth_level_is_the_last(damage, fate):
    assert shot(grunt(), 5, damage=damage).x.fate is fate


@pytest.mark.parametrize(
    ("damage", "suppressing", "chosen"),
    [(8, False, [0, 1, 1, 2]), (9, False, [0, 0, 1, 1]), (9, True, [0, 1, 1, 2])],
)
def test_the_attacker_chooses_every_other_maim(damage, suppressing, chosen):
    assert [attackers_maims(damage, n, suppressing=suppressing) for n in range(4)] == chosen
