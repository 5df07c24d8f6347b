import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha


def knowing(power, kind="Beam", gun=None, enemy=None, zone="E2", tension=1, **state):
    return Skirmish(
        tension=tension,
        A=at("B2", gunner(kind, gun, powers=[power]), **state),
        x=at(zone, enemy or gunner(tier="grunt")),
    )


@pytest.mark.entry("Impregnable Defense")
@pytest.mark.parametrize(("kind", "damage"), [("Beam", 5), ("Melee", 3 + 1)])
def test_impregnable_defense_halves_one_hits_surplus_even_if_already_halved(kind, damage):
    s = knowing("Impregnable Defense", enemy=gunner(kind), zone="C2").wait()
    s.attack("Gun", "A", 9, "A/Impregnable Defense")
    assert (s.A.damage, s.A.genre) == (damage, 0)


@pytest.mark.entry("Believe in Myself")
def test_believe_in_myself_refills_the_level_and_repairs_no_maim():
    s = knowing("Believe in Myself", damage=15, maimed=("legs",), genre=2)
    s.play("A/Believe in Myself")
    assert (s.A.damage, s.A.maimed, s.A.genre) == (8, ("legs",), 1)
    assert s.turn.why_not("A/Believe in Myself") == "Level is full"


@pytest.mark.entry("Believe in Myself")
def test_as_a_reaction_it_refills_before_the_blow_lands():
    s = knowing("Believe in Myself", damage=7).wait().attack("Gun", "A", 5, "A/Believe in Myself")
    assert (s.A.damage, s.A.maimed) == (5, ())


@pytest.mark.entry("Variable Range")
@pytest.mark.parametrize(("zone", "reason"), [("B2", None), ("L2", None), ("M2", "too far")])
def test_variable_range_makes_every_range_zero_to_ten(zone, reason):
    s = knowing("Variable Range", gun={"blind_spot": 1}, zone=zone).play("A/Variable Range")
    for weapon in "Gun", "Slam":
        assert s.why_not("Attack", weapon, "x") == (reason and f"{reason}: Range 11")


@pytest.mark.entry("Variable Range")
def test_variable_range_lasts_one_round():
    s = knowing("Variable Range", zone="L2").play("A/Variable Range").attack("Gun", "x", 5).wait()
    assert (s.x.damage, s.why_not("Attack", "Gun", "x")) == (5, "too far: Range 10")


@pytest.mark.entry("Variable Range")
def test_a_weapon_with_a_single_range_keeps_it():
    s = knowing("Variable Range", "Missile", {"short_range": 2}).play("A/Variable Range")
    assert s.why_not("Attack", "Gun", "x") == "too far: Range 3"


@pytest.mark.entry("Pierce")
def test_pierce_halves_armor_for_one_hit():
    s = knowing("Pierce", enemy=grunt(bonus={"armor": 3})).attack("Gun", "x", 5, "A/Pierce")
    assert (s.x.damage, s.A.genre) == (5, 0)  # 4 + 5 - half of 7.
    assert s.wait().attack("Gun", "x", 3).x.damage == 5 + 1


@pytest.mark.entry("Pierce")
@pytest.mark.parametrize("barrier", ["Gravagne Field", "Friction Field"])
def test_pierce_goes_through_a_barrier_already_raised(barrier):
    s = knowing("Pierce", enemy=grunt(torso=[barrier]))
    assert s.attack("Gun", "x", 5, f"x/{barrier}", "A/Pierce").x.damage == 7


@pytest.mark.entry("Target Lock")
@pytest.mark.parametrize(("die", "damage"), [(1, 3), (7, 3 + 3)])
def test_target_lock_cannot_miss_and_adds_tension_to_penetration(die, damage):
    s = knowing("Target Lock", gun={"accurate": 0}, tension=3).play("A/Target Lock")
    assert s.attack("Gun", "x", die).x.damage == damage  # die + 2 + 3 against 9.
    assert s.wait().attack("Gun", "x", 1).x.damage == damage


@pytest.mark.entry("Target Lock")
def test_target_lock_beats_evasive_systems_and_not_barriers():
    s = knowing("Target Lock", enemy=grunt(torso=["ECS", "Gravagne Field"])).play("A/Target Lock")
    assert s.attack("Gun", "x", 5).offered == {"x/Gravagne Field"}


@pytest.mark.entry("Target Lock")
def test_a_locked_shot_finds_its_target_in_a_duel():
    s = Skirmish(
        A=at("B2", gunner(powers=["Target Lock"])),
        B=at("E2", grunt(), duel="x"),
        x=at("E2", grunt(), duel="B"),
    )
    s.play("A/Target Lock").attack("Gun", "x", 4)
    assert (s.B.damage, s.x.damage) == (0, 5)


@pytest.mark.entry("Cool Under Pressure")
def test_cool_under_pressure_gives_attackers_a_disadvantage_and_no_tension_for_a_round():
    s = knowing("Cool Under Pressure", tension=3).play("A/Cool Under Pressure").wait()
    assert s.attack("Gun", "A", 9, 3).A.damage == 2  # 3 + 8 - 9.
    assert s.wait().attack("Gun", "A", 1).A.damage == 2 + 4


@pytest.mark.entry("The Weakest Link")
def test_the_weakest_link_halves_one_enemys_armor_for_a_round():
    s = Skirmish(
        A=at("B2", mecha(powers=["The Weakest Link"])),
        B=at("B3", gunner()),
        C=at("B4", gunner()),
        x=at("E2", grunt()),
        y=at("E5", grunt()),
    )
    s.play("A/The Weakest Link/x").wait().attack("Gun", "x", 1).attack("Gun", "y", 1)
    assert (s.x.damage, s.y.damage) == (3, 1)
    assert s.wait(3).attack("Gun", "x", 1).x.damage == 3 + 2
