import pytest

from tests.skirmish import Skirmish, at, grunt, mecha


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("die", "damage"), [(3, 20), (4, 15), (8, 15), (9, 10)])
def test_each_full_five_restores_five_threshold(die, damage):
    s = Skirmish(A=at("B2", mecha(), damage=20), x=at("H2", grunt()))  # Systems 1.
    assert s.act("Micromanage", die).A.damage == damage


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("pick", "after"), [("10+0", (2, 1)), ("5+1", (7, 2)), ("0+2", (12, 3))])
def test_each_five_may_buy_one_energy_instead(pick, after):
    s = Skirmish(A=at("B2", mecha(), damage=12, energy=1), x=at("H2", grunt()))
    s.act("Micromanage", 9, pick)
    assert (s.A.damage, s.A.energy) == after


@pytest.mark.entry("Micromanage")
def test_nothing_is_restored_past_full_and_no_wasteful_choice_is_put():
    s = Skirmish(A=at("B2", mecha(), damage=2, energy=5), x=at("H2", grunt()))
    s.act("Micromanage", 9)
    assert (s.A.damage, s.A.energy, s.prompts) == (0, 6, [])


@pytest.mark.entry("Micromanage")
@pytest.mark.parametrize(("damage", "maimed"), [(21, ("legs", "head")), (20, ("legs",))])
def test_winning_back_a_level_repairs_the_latest_maim(damage, maimed):
    s = Skirmish(A=at("B2", mecha(), damage=damage, maimed=("legs", "head")), x=at("H2", grunt()))
    assert s.act("Micromanage", 4).A.maimed == maimed  # Two Levels are 16.
