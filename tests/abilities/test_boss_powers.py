import pytest

from tests.skirmish import Skirmish, at, gunner, mecha

ADAPT = "x/That will not Work Again"


def boss_fight():
    boss = mecha(tier="boss", powers=["That will not Work Again"])
    return Skirmish(A=at("B2", gunner()), B=at("B3", gunner()), x=at("C2", boss))


@pytest.mark.entry("That will not Work Again")
def test_it_adds_five_armor_once_a_hit():
    s = boss_fight().attack("Gun", "x", 7, ADAPT)
    assert (s.x.damage, s.x.genre) == (2, 1)
    assert [prompt.seat for prompt in s.prompts].count("gm") == 1


@pytest.mark.entry("That will not Work Again")
def test_against_a_weapon_that_has_hurt_it_before_it_heals_afterwards_past_levels():
    s = boss_fight().attack("Gun", "x", 9).wait(2)
    s.attack("Gun", "x", 6, ADAPT, 4)
    assert (s.x.damage, s.x.level) == (5, 1)  # 9 + (7 - 5) - (4 + Systems 2).


@pytest.mark.entry("That will not Work Again")
def test_a_weapon_that_dealt_nothing_taught_it_nothing():
    s = boss_fight().attack("Gun", "x", 5, ADAPT).wait(2)
    assert s.attack("Gun", "x", 6, ADAPT).x.damage == 2


@pytest.mark.entry("That will not Work Again")
def test_another_units_weapon_is_new_to_it():
    assert boss_fight().attack("Gun", "x", 3).attack("Gun", "x", 7, ADAPT).x.damage == 3 + 2
