import pytest

from ggg_tui.rules.events import ActionLost, Maimed
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def suppressed(die=5, **gun):
    s = Skirmish(A=at("B2", gunner(gun=gun)), x=at("E2", gunner(tier="grunt")))
    return s.attack("Gun", "x", die, action="Suppress")


@pytest.mark.entry("Suppress")
@pytest.mark.parametrize(("die", "damage"), [(1, 1), (5, 3), (6, 3)])
def test_it_deals_half_rounded_up(die, damage):
    assert suppressed(die).x.damage == damage


@pytest.mark.entry("Suppress", "Suppressed", "Shaken")
def test_a_target_that_moves_takes_the_rest_and_attacks_at_a_disadvantage():
    s = suppressed()
    assert s.forecast("Gun", "A", to="D2").numbers.advantage == -1
    s.attack("Gun", "A", 7, 2, to="D2")
    assert (s.x.damage, s.A.damage) == (5, 2)


@pytest.mark.entry("Suppress", "Shaken")
def test_the_disadvantage_lasts_one_round():
    s = suppressed().act("Boost", to="D2").wait()
    assert s.attack("Gun", "A", 3).A.damage == 4  # One die, and Tension 2.


@pytest.mark.entry("Suppress", "Suppressed")
def test_a_target_that_sits_out_one_action_is_free_again():
    s = suppressed().attack("Gun", "A", 2).wait().act("Boost", to="G2")
    assert (s.x.damage, s.A.damage, s.x.effects) == (3, 2, ())


@pytest.mark.entry("Suppress", "Suppressed")
def test_a_hit_without_damage_pins_nobody():
    s = suppressed(6, accurate=0)  # 6 + 2 + 1 meets Evasion 9, with nothing to spare.
    assert s.attack("Gun", "A", 2, to="D2").A.damage == 2


@pytest.mark.entry("Suppress")
def test_the_attacker_chooses_the_maim_even_on_odd_damage():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt(), damage=7))
    s.attack("Gun", "x", 6, "legs", action="Suppress")
    assert s.happened(Maimed) == [Maimed("x", "legs", "A")]


@pytest.mark.entry("Suppress", "Suppressed")
def test_an_order_whose_weapon_the_move_costs_may_be_replaced_on_the_spot():
    s = Skirmish(A=at("B2", gunner()), x=at("E2", gunner(tier="grunt"), damage=4))
    s.attack("Gun", "x", 4, action="Suppress").attack("Gun", "A", "arms", to="D2")
    assert s.happened(ActionLost) == [ActionLost("x", "Arms Maimed")]
    assert s.why_not("Maneuver", to="C2") == "cannot Move"
    assert s.act("Maneuver", 1).turn.unit.id == "A"


def suppressing(target, die, gun=None, **state):
    s = Skirmish(A=at("B2", gunner(gun=gun)), x=at("E2", target, **state))
    return s.attack("Gun", "x", die, action="Suppress")


@pytest.mark.entry("Suppress", "Nanoskin Shell")
def test_it_halves_what_a_buffer_lets_through():
    s = suppressing(mecha(tier="boss", archetypes=["Nanoskin Shell"]), 10, damage=8, deepest=1)
    assert s.x.damage == 8 + 3
    assert s.act("Boost", to="E3").x.damage == 8 + 5
    assert s.attack("Gun", "x", 1).x.damage == 8 + 5 + 2  # The whole buffer is gone.


@pytest.mark.entry("Suppress", "Suppressed", "Invincible Frame")
def test_the_half_kept_back_is_not_reduced_a_second_time():
    s = suppressing(mecha(archetypes=["Invincible Frame"]), 7)
    assert (s.x.damage, s.act("Boost", to="E3").x.damage) == (3, 6)


@pytest.mark.entry("Suppress", "Resonance Cannon")
def test_it_halves_a_weapon_that_would_take_a_level():
    s = Skirmish(A=at("B2", mecha(arms=["Resonance Cannon"])), x=at("E2", grunt()))
    assert s.attack("Resonance Cannon", "x", 10, 10, action="Suppress").x.damage == 4


@pytest.mark.entry("Suppress", "Blast")
def test_a_blast_spares_an_ally_in_a_duel_and_no_other():
    s = Skirmish(
        A=at("B2", mecha(arms=["Bombardment"])),
        B=at("F2", grunt(), duel="x"),
        C=at("F3", grunt()),
        x=at("F2", grunt(), duel="B"),
    )
    plan = s.turn.judge(order("Suppress", "Bombardment", "x"))
    assert {unit.id for unit in plan.use.targets()} == {"C", "x"}
