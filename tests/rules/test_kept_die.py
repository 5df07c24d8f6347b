"""With an Advantage, any of the dice may be kept (p. 90)."""

import pytest

from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.reflex_settings import KEEP_DIE, Reflex
from ggg_tui.play.reflexes import answer_by_reflex
from tests.skirmish import Skirmish, at, grunt, gunner, order

RELIABLE = gunner(gun={"reliable": 1}, tier="grunt")
ARMED = gunner(tier="grunt")


def rolled(*dice, target=ARMED, **state):
    s = Skirmish(A=at("B2", RELIABLE), x=at("E2", target, **state))
    s.referee.answer(order("Attack", "Gun", "x"))
    s.referee.answer(dice)
    return s


@pytest.mark.entry("Advantage")
def test_the_eight_can_be_kept_over_the_nine_to_choose_the_maim():
    s = rolled(9, 8).play("8", "arms")
    assert (s.x.damage, s.x.maimed, s.prompts[-1].seat) == (8, ("arms",), "player")
    assert rolled(9, 8).play().prompts[-1].seat == "gm"


@pytest.mark.entry("Advantage")
def test_even_a_miss_can_be_kept():
    assert rolled(3, 7, target=grunt("Eagle")).play("3").x.damage == 1
    assert rolled(1, 7, target=grunt("Eagle")).play("1").x.damage == 0


@pytest.mark.parametrize(
    ("dice", "target", "damage", "kept"),
    [
        ((9, 8), ARMED, 0, "8"),
        ((10, 8), ARMED, 0, "10"),  # It has the choice already.
        ((7, 6), ARMED, 0, "7"),  # Neither takes a Level.
        ((9, 6), ARMED, 0, "9"),  # The lower would not.
        ((9, 8), grunt(), 0, "9"),  # Every Area is empty.
        ((9, 8), gunner(tier="boss"), 0, "9"),
        ((9, 8), ARMED, 23, "9"),  # It destroys.
    ],
)
def test_the_automatic_setting_gives_up_damage_only_for_a_maim_worth_choosing(
    dice, target, damage, kept
):
    s = rolled(*dice, target=target, damage=damage)
    pick = s.referee.request
    assert answer_by_reflex(pick, s.battle) == Veteran().pick(pick, s.battle).answer == kept


def test_a_person_is_asked_only_by_their_own_setting():
    s = rolled(4, 2)
    assert answer_by_reflex(s.referee.request, s.battle) == "4"
    assert answer_by_reflex(s.referee.request, s.battle, {KEEP_DIE: Reflex.ASK}) is None


@pytest.mark.entry("Advantage", "Blast")
def test_one_die_is_kept_for_every_target_so_an_ally_cannot_be_spared_alone():
    def blast(*script):
        bomber = gunner("Missile", {"blast": 1}, tier="grunt")
        s = Skirmish(A=at("B2", bomber), B=at("D3", grunt()), x=at("D2", grunt()))
        return s.attack("Gun", "x", 8, 2, *script)

    assert (blast().B.damage, blast().x.damage) == (5, 5)  # Half the die, and 1 Penetration.
    s = blast("2")
    assert (s.B.damage, s.x.damage, [pick.subject for pick in s.prompts]) == (2, 2, ["x"])
