import pytest

from tests.skirmish import Skirmish, at, grunt, gunner, mecha

TAKE, DRAW = "B/Sacrifice/take the Damage", "B/Sacrifice/draw the fire"


def covered(zone="B3", enemy=None, ally=None, **state):
    return Skirmish(
        B=at(zone, grunt("Shield", core=["Sacrifice"]), **state),
        x=at("E2", enemy or gunner()),
        A=at("B2", ally or grunt()),
    )


@pytest.mark.entry("Sacrifice")
def test_it_takes_exactly_what_the_ally_would_have():
    s = covered().wait().attack("Gun", "A", 6, TAKE)
    assert (s.A.damage, s.B.damage) == (0, 6)
    assert DRAW not in s.offered


@pytest.mark.entry("Sacrifice")
def test_the_allys_barrier_counts_first():
    s = covered(ally=grunt(torso=["Gravagne Field"])).wait()
    assert s.attack("Gun", "A", 6, "A/Gravagne Field", TAKE).B.damage == 1


@pytest.mark.entry("Sacrifice")
def test_after_a_maneuver_it_draws_the_attack_onto_its_own_defences():
    s = covered().act("Maneuver", 1).attack("Gun", "A", DRAW, 9, 2)
    assert (s.A.damage, s.B.damage) == (0, 7)  # 2 + 9 against 0; 4 + 11 against Armor 7 + 1.


@pytest.mark.entry("Sacrifice")
def test_drawing_fire_ends_with_the_maneuver():
    s = covered().act("Maneuver", 1).wait(3)
    assert s.attack("Gun", "A", 1).offered & {TAKE, DRAW} == {TAKE}


@pytest.mark.entry("Sacrifice")
@pytest.mark.parametrize(
    "setting", [{"zone": "B4"}, {"enemy": gunner(gun={"blast": 1})}, {"zone": "B2", "dock": "A"}]
)
def test_not_from_afar_not_against_a_blast_and_not_while_docked(setting):
    s = covered(**setting).act("Maneuver", 1)
    dice = (5, 5) if "enemy" in setting else (5,)
    assert not s.attack("Gun", "A", *dice).offered & {TAKE, DRAW}


def aiding(upgrade, enemy=None, ally=None, **state):
    """`A` and `C` stand next to `B`, which has the Upgrade. `D` is two Zones from it."""
    return Skirmish(
        B=at("B3", gunner(core=[upgrade]), **state),
        x=at("F3", enemy or gunner(tier="grunt")),
        A=at("B2", ally or grunt(), damage=1),
        C=at("B4", grunt()),
        D=at("B5", grunt()),
    )


@pytest.mark.entry("Guardian Maneuver")
@pytest.mark.parametrize(("target", "dice", "hurt"), [("B", 3, 3), ("C", 3, 3), ("D", 1, 5)])
def test_a_guardian_shares_its_maneuver_within_range_one(target, dice, hurt):
    s = aiding("Guardian Maneuver").act("Maneuver", 4, "yes")
    assert s.attack("Gun", target, *[9, 9, 5][-dice:])[target].damage == hurt


@pytest.mark.entry("Guardian Maneuver")
def test_a_guardians_cover_lasts_a_round():
    s = aiding("Guardian Maneuver").act("Maneuver", 4, "yes").wait(5)
    assert s.attack("Gun", "C", 5).C.damage == 6


@pytest.mark.entry("Guardian Maneuver")
def test_a_guardian_shares_three_times_and_may_save_them():
    s, shared = aiding("Guardian Maneuver"), []
    for answer in (["no"], ["yes"], ["yes"], ["yes"], []):
        shared.append(bool(s.act("Maneuver", 1, *answer).C.effect("Guardian Maneuver")))
        s.wait(4)
    assert shared == [False, True, True, True, False]


@pytest.mark.entry("Guardian Maneuver")
def test_a_guardian_is_no_help_against_a_blast_or_while_docked():
    s = aiding("Guardian Maneuver", gunner(gun={"blast": 1})).act("Maneuver", 4, "yes")
    assert s.attack("Gun", "D", 5).C.damage == 5
    s = aiding("Guardian Maneuver", dock="A").act("Maneuver", 4)
    assert s.attack("Gun", "C", 5).C.damage == 5


@pytest.mark.entry("Guardian Maneuver")
def test_a_guardians_cover_does_not_stack_with_an_allys_own():
    s = Skirmish(
        B=at("B3", mecha(core=["Guardian Maneuver"])), A=at("B2", grunt()), x=at("F2", gunner())
    )
    s.act("Maneuver", 4, "yes").act("Maneuver", 1)
    assert s.attack("Gun", "A", 9, 9, 5).A.damage == 5 - 2


@pytest.mark.entry("Guardian Maneuver", "Battlefield Commander")
def test_a_guardian_shares_only_a_maneuver_of_its_own():
    s = aiding("Battlefield Commander", ally=grunt(core=["Guardian Maneuver"]))
    assert s.act("Maneuver", 4, "A").B.effect("Guardian Maneuver") is None


STEADY = {"ally": "A", "Support Fire": "on"}


@pytest.mark.entry("Support Fire")
def test_support_fire_may_assist_with_no_disadvantage_three_times():
    s = aiding("Support Fire").attack("Gun", "x", 9, 1, action="Assist", dials={"ally": "A"})
    for _ in range(3):
        s.wait(4).attack("Gun", "x", 1, action="Assist", dials=STEADY)
    assert (s.x.damage, s.A.effect("Assisted").other) == (1 + 2 + 3 + 4, "x")
    assert s.wait(4).why_not("Assist", "Gun", "x", dials=STEADY) == "cannot set Support Fire to on"


@pytest.mark.entry("Support Fire")
def test_support_fire_improves_no_other_action():
    refusal = aiding("Support Fire").why_not("Attack", "Gun", "x", dials={"Support Fire": "on"})
    assert refusal == "cannot set Support Fire to on"


@pytest.mark.entry("Support Fire")
def test_support_fire_never_hits_the_ally_in_a_duel():
    s = Skirmish(
        B=at("B2", gunner(core=["Support Fire"])),
        A=at("E2", grunt(), duel="x"),
        x=at("E2", grunt(), duel="A"),
    )
    assert (s.attack("Gun", "x", 6).x.damage, s.A.damage) == (6, 0)


@pytest.mark.entry("Battlefield Commander")
def test_a_commander_may_give_its_maneuver_to_an_ally_within_range_one():
    s = aiding("Battlefield Commander").act("Maneuver", 4, "C")
    assert sorted(s.prompts[0].choices) == ["A", "B", "C"]
    assert s.B.effect("Maneuvering") is None
    assert s.attack("Gun", "C", 9, 9, 5).C.damage == 5 - 2
    assert s.wait(3).C.effect("Maneuvering") is None


@pytest.mark.entry("Battlefield Commander")
@pytest.mark.parametrize(("chosen", "damage"), [("A", (6, 0)), ("B", (1, 1))])
def test_a_commander_may_give_its_micromanage_or_keep_it(chosen, damage):
    s = aiding("Battlefield Commander", damage=6).act("Micromanage", 4, chosen)
    assert (s.B.damage, s.A.damage) == damage


@pytest.mark.entry("Battlefield Commander", "Maneuvering")
def test_the_better_of_two_maneuvers_stands_only_for_its_own_round():
    s = Skirmish(
        B=at("B3", mecha(core=["Battlefield Commander"])),
        x=at("F2", gunner()),
        A=at("B2", grunt()),
        y=at("F1", gunner()),
    )
    s.act("Maneuver", 9, "A").wait().act("Maneuver", 1)
    assert s.attack("Gun", "A", 9, 9, 9, 5).A.damage == 5 - 3
    assert s.wait().attack("Gun", "A", 9, 4).A.damage == 2 + 5 - 1
