import pytest

from tests.skirmish import Skirmish, at, grunt, gunner

BOSS = gunner(tier="boss", archetypes=["Bloodlust"])


@pytest.mark.entry("Bloodlust")
@pytest.mark.parametrize(
    ("wounds", "dice", "damage"),
    [(7, (2,), 2), (8, (1, 2), 2 + 5), (16, (1, 1, 2), 2 + 10), (24, (1, 1, 1, 2), 2 + 15)],
)
def test_each_level_after_the_first_adds_an_advantage_and_five_penetration(wounds, dice, damage):
    s = Skirmish(x=at("B2", BOSS, damage=wounds), A=at("B2", grunt()))
    assert s.attack("Gun", "A", *dice, action="Engage").A.damage == damage
    s = Skirmish(x=at("B2", BOSS, damage=wounds, duel="A"), A=at("B2", grunt(), duel="x"))
    assert s.attack("Gun", "A", *dice).A.damage == damage


@pytest.mark.entry("Bloodlust")
def test_it_does_nothing_outside_a_duel():
    s = Skirmish(x=at("B2", BOSS, damage=24), A=at("B2", grunt()))
    assert s.attack("Gun", "A", 2).A.damage == 2


@pytest.mark.entry("Bloodlust")
def test_it_falls_back_as_the_boss_heals():
    s = Skirmish(x=at("B2", BOSS, damage=8), A=at("B2", grunt())).act("Micromanage", 3).wait()
    assert s.attack("Gun", "A", 2, action="Engage").A.damage == 3  # Tension 2.
