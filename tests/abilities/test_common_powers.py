import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha

COUNTER = "x/Counter Intelligence/Target Lock"


def outwitted():
    s = Skirmish(
        A=at("B2", gunner(gun={"accurate": 0}, powers=["Target Lock"]), genre=2),
        x=at("E2", mecha(powers=["Counter Intelligence"]), genre=2),
    )
    return s.play("A/Target Lock", COUNTER)


@pytest.mark.entry("Counter Intelligence")
def test_a_countered_power_does_nothing_and_is_still_paid_for():
    s = outwitted().attack("Gun", "x", 1)
    assert (s.x.damage, s.A.genre, s.x.genre) == (0, 1, 1)


@pytest.mark.entry("Counter Intelligence")
def test_counter_intelligence_works_once_an_operation():
    assert COUNTER not in outwitted().play("A/Target Lock").offered


@pytest.mark.entry("Counter Intelligence")
def test_it_answers_neither_an_allys_power_nor_an_upgrade():
    spy = mecha(powers=["Counter Intelligence"])
    s = Skirmish(A=at("B2", gunner(powers=["Target Lock"])), B=at("B4", spy), x=at("E2", grunt()))
    assert s.play("A/Target Lock").prompts == []
    s = Skirmish(A=at("B2", mecha(torso=["Anti-Gravity"])), x=at("E2", spy))
    assert s.play("A/Anti-Gravity/on").prompts == []


@pytest.mark.entry("Ready for Another Go")
@pytest.mark.parametrize(("die", "energy"), [(3, 5), (5, 6)])
def test_ready_for_another_go_restores_a_d5_of_energy(die, energy):
    s = Skirmish(A=at("B2", mecha(powers=["Ready for Another Go"]), energy=2), x=at("E2", grunt()))
    s.referee.answer("A/Ready for Another Go")
    assert s.referee.request.sides == 5
    assert (s.play(die).A.energy, s.A.genre) == (energy, 0)


@pytest.mark.entry("Ready for Another Go")
def test_as_a_reaction_it_can_pay_for_a_barrier():
    sheet = mecha(powers=["Ready for Another Go"], torso=["Gravagne Field"])
    s = Skirmish(A=at("B2", gunner()), x=at("E2", sheet, energy=0))
    s.attack("Gun", "x", 7, "x/Ready for Another Go", 3, "x/Gravagne Field")
    assert (s.x.damage, s.x.energy) == (2, 2)


def signed():
    sheet = gunner(powers=["Signature Weapon (Gun)"])
    return Skirmish(A=at("B2", sheet, genre=2), x=at("C2", grunt())).play("A/Signature Weapon/Gun")


@pytest.mark.entry("Signature Weapon")
def test_the_signature_weapons_next_attack_has_an_advantage_and_five_penetration():
    s = signed().attack("Gun", "x", 1, 2)
    assert s.x.damage == 7
    assert s.wait().attack("Gun", "x", 1).x.damage == 7 + 2


@pytest.mark.entry("Signature Weapon")
def test_it_waits_for_the_chosen_weapon():
    s = signed().attack("Slam", "x", 6).wait()
    assert s.x.damage == 0
    assert s.attack("Gun", "x", 1, 1).x.damage == 7  # Tension 2.


@pytest.mark.entry("Signature Weapon")
def test_signature_weapon_works_once_an_operation():
    s = signed().attack("Gun", "x", 1, 2).wait()
    assert s.turn.why_not("A/Signature Weapon/Gun") == "already used"
