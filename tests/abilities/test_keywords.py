import pytest

from tests.skirmish import Skirmish, at, grunt, gunner


def carrying(kind="Beam", zone="E2", tension=1, **gun):
    return Skirmish(
        tension=tension,
        A=at("B2", gunner(kind, gun)),
        x=at(zone, gunner(tier="grunt")),
        y=at("B3", gunner(tier="grunt")),
    )


@pytest.mark.entry("Blast")
def test_a_blast_makes_one_test_against_friend_and_foe_within_one_zone_but_not_its_user():
    s = Skirmish(
        A=at("B2", gunner(gun={"blast": 1})),
        B=at("C1", grunt()),
        x=at("D3", grunt("Eagle")),
        y=at("E2", grunt()),
    )
    s.attack("Gun", "", 5, zone="C2")
    assert [unit.damage for unit in s.battle.present] == [0, 5, 3, 0]


@pytest.mark.entry("Blast")
def test_a_blast_ignores_screens():
    s = Skirmish(A=at("B2", gunner(gun={"blast": 1})), x=at("F2", grunt()), y=at("C2", grunt()))
    assert s.attack("Gun", "x", 5).x.damage == 5


@pytest.mark.entry("Blast")
def test_only_the_centre_of_a_blast_must_be_in_range():
    s = carrying(zone="H2", blast=1)
    assert s.why_not("Attack", "Gun", "x") == "too far: Range 6"
    assert s.attack("Gun", "x", 5, zone="G2").x.damage == 5


@pytest.mark.entry("Defective")
@pytest.mark.parametrize(("die", "damage"), [(7, 3), (8, 5)])
def test_defective_halves_the_damage_of_an_odd_die(die, damage):
    s = carrying("Missile", "G2", defective=1)  # Half of 7 or 8 is 4, + 1 Penetration.
    assert s.attack("Gun", "x", die).x.damage == damage


@pytest.mark.entry("Heavy")
@pytest.mark.parametrize(("zone", "dice"), [("D2", (8, 4)), ("E2", (4,))])
def test_heavy_is_at_a_disadvantage_under_range_two(zone, dice):
    assert carrying("Ballistic", zone, heavy=1).attack("Gun", "x", *dice, to="C2").x.damage == 2


@pytest.mark.entry("Linear")
def test_linear_can_neither_aim_nor_assist():
    sheet = gunner("Missile", {"linear": 1})
    s = Skirmish(A=at("B2", sheet), B=at("B4", grunt()), x=at("G2", grunt()))
    assert s.why_not("Aim", "Gun", "x") == "a Linear Weapon cannot"
    assert s.why_not("Assist", "Gun", "x", dials={"ally": "B"}) == "a Linear Weapon cannot"
    assert s.attack("Gun", "x", 4).x.damage == 3


@pytest.mark.entry("One-Shot")
def test_one_shot_fires_once():
    s = carrying("Missile", "G2", one_shot=1).attack("Gun", "x", 1).wait(5)
    assert s.why_not("Attack", "Gun", "x") == "spent"


@pytest.mark.entry("Overheating")
@pytest.mark.parametrize(("dice", "burnt"), [((5,), 0), ((4, 7), 7)])
def test_overheating_burns_its_user_for_a_d10_after_an_even_die(dice, burnt):
    s = carrying(overheating=1).attack("Gun", "x", *dice)
    assert (s.x.damage, s.A.damage) == (dice[0], burnt)


@pytest.mark.entry("Overheating")
def test_a_miss_overheats_too():
    assert carrying(overheating=1, accurate=0).attack("Gun", "x", 2, 3).A.damage == 3


@pytest.mark.entry("Reliable")
def test_reliable_has_an_advantage():
    assert carrying(reliable=1).attack("Gun", "x", 2, 6).x.damage == 6


@pytest.mark.entry("Slow", "Cycling")
def test_slow_sits_out_one_turn_which_may_be_spent_aiming():
    s = carrying("Missile", "G2", slow=1).attack("Gun", "x", 1).wait(2)
    assert s.why_not("Attack", "Gun", "x") == "fired last Turn"
    s.attack("Gun", "x", action="Aim").wait(2)
    assert s.why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("Stray", "Astray")
@pytest.mark.parametrize(("die", "back"), [(9, [True] * 3), (8, [False, False, True])])
def test_a_stray_weapon_that_fails_its_test_is_gone_a_round_for_each_zone(die, back):
    s = carrying("Melee", "D2", returning=2, stray=1).attack("Gun", "x", 1, die).wait(2)
    for expected in back:  # Systems 1 against 10, from Range 2.
        assert (s.why_not("Attack", "Gun", "x") is None) == expected
        s.wait(3)


@pytest.mark.entry("Stray")
def test_each_purchase_of_stray_is_a_test_of_its_own():
    s = carrying("Melee", "D2", returning=4, stray=2).attack("Gun", "x", 1, 10, 1).wait(2)
    assert s.why_not("Attack", "Gun", "x") == "Stray: not back yet"


@pytest.mark.entry("Technique")
def test_a_technique_has_tension_once_against_each_enemy():
    s = carrying(tension=3, technique=1).attack("Gun", "x", 2).wait(2)
    s.attack("Gun", "x", 2).wait(2).attack("Gun", "y", 2)
    assert (s.x.damage, s.y.damage) == (4 + 1, 6)  # 2 + 8 - 9, + Tension 3, none and 5.


@pytest.mark.entry("Unwieldy", "Off Balance")
def test_unwieldy_gives_its_target_alone_an_advantage_for_a_round_hit_or_miss():
    s = carrying("Melee", "C2", unwieldy=1, accurate=0).attack("Gun", "x", 1)
    s.attack("Gun", "A", 1, 3).attack("Gun", "A", 1).wait().attack("Gun", "A", 1)
    assert (s.x.damage, s.A.damage) == (0, 3 + 1 + 2)


@pytest.mark.entry("Unwieldy", "Technique")
def test_a_swing_that_strays_onto_an_ally_was_still_made_at_the_enemy():
    s = Skirmish(
        A=at("B2", gunner("Melee", {"unwieldy": 1, "technique": 1})),
        B=at("C2", grunt(), duel="x"),
        x=at("C2", gunner(), duel="B"),
    )
    s.attack("Gun", "x", 2).wait()
    assert (s.B.damage, s.forecast("Gun", "A").numbers.advantage) == (2, 1)
    assert s.wait().attack("Gun", "x", 3).x.damage == 2  # 3 + 8 - 9 with no Tension, halved, + 1.


@pytest.mark.entry("Defective")
def test_with_an_advantage_a_lower_even_die_is_kept_when_it_hurts_more():
    s = carrying("Missile", "D2", defective=1)  # A 9 deals half of 6, and an 8 all of 5.
    assert s.attack("Gun", "x", 9, 8).x.damage == 5


@pytest.mark.entry("Overheating")
def test_with_an_advantage_a_lower_odd_die_may_be_kept_to_stay_cool():
    s = carrying(overheating=1, reliable=1).attack("Gun", "x", 8, 5, "5")
    assert (s.x.damage, s.A.damage) == (5, 0)


@pytest.mark.entry("Stray")
def test_a_stray_weapon_used_at_range_zero_is_never_gone():
    s = carrying("Melee", "B2", returning=2, stray=1).attack("Gun", "x", 1, 1).wait(2)
    assert s.why_not("Attack", "Gun", "x") is None
