import pytest

from ggg_tui.rules.state import Fate
from tests.skirmish import Skirmish, at, gunner, mecha


def maneuvered(die):
    return Skirmish(A=at("B2", mecha()), x=at("E2", gunner())).act("Maneuver", die)


@pytest.mark.entry("Maneuver", "Maneuvering")
@pytest.mark.parametrize(("die", "cover"), [(3, 1), (4, 2), (8, 2), (9, 3)])
def test_one_armor_and_disadvantage_and_one_more_for_each_full_five(die, cover):
    s = maneuvered(die).attack("Gun", "A", *[10] * cover, 7)  # Systems 1.
    assert s.A.damage == 7 - cover


@pytest.mark.entry("Maneuver", "Maneuvering")
def test_it_lasts_until_the_next_turn():
    assert maneuvered(9).wait(2).attack("Gun", "A", 3).A.damage == 4  # Tension 2.


@pytest.mark.entry("Maneuver", "Maneuvering")
def test_repeats_do_not_stack():
    s = maneuvered(9).wait().act("Maneuver", 1).attack("Gun", "A", 10, 5)
    assert s.A.damage == 5  # 5 + 1 more Tension - 1 Armor.


@pytest.mark.entry("Maneuver", "Untouched", "Retreat")
def test_a_round_without_damage_allows_a_retreat():
    s = maneuvered(1).attack("Gun", "A", 1, 1)  # A hit, which the extra Armor stops.
    assert s.play("A/Retreat").A.fate is Fate.RETREATED


@pytest.mark.entry("Maneuver", "Untouched", "Retreat")
def test_any_damage_closes_the_way_out():
    assert maneuvered(1).attack("Gun", "A", 2, 2).turn.why_not("A/Retreat") == "not on offer"


@pytest.mark.entry("Untouched", "Retreat")
def test_the_chance_to_retreat_is_not_kept_for_later():
    assert maneuvered(1).wait(3).turn.why_not("A/Retreat") == "not on offer"


@pytest.mark.entry("Untouched", "Retreat", "Duel")
def test_nobody_retreats_from_a_duel():
    s = Skirmish(A=at("B2", gunner(), duel="x"), x=at("B2", gunner(), duel="A"))
    assert s.act("Maneuver", 1).wait().turn.why_not("A/Retreat") == "in a Duel"
    s = Skirmish(A=at("B2", gunner(), duel="x"), x=at("B2", gunner(), duel="A"))
    s.act("Maneuver", 1).act("Disengage", to="C2")
    assert s.play("A/Retreat").A.fate is Fate.RETREATED
