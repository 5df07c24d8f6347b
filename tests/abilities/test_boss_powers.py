import pytest

from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.events import AccuracyTested, DiceRolled
from ggg_tui.rules.state import Fate
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, gunner, mecha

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
    assert (s.x.damage, s.x.level) == (6, 1)  # 9 + (7 - 5) - (4 + Systems 1).


@pytest.mark.entry("That will not Work Again")
def test_a_weapon_that_dealt_nothing_taught_it_nothing():
    s = boss_fight().attack("Gun", "x", 5, ADAPT).wait(2)
    assert s.attack("Gun", "x", 6, ADAPT).x.damage == 2


@pytest.mark.entry("That will not Work Again")
def test_another_units_weapon_is_new_to_it():
    assert boss_fight().attack("Gun", "x", 3).attack("Gun", "x", 7, ADAPT).x.damage == 3 + 2


@pytest.mark.entry("That will not Work Again")
def test_healing_past_a_level_repairs_the_maim_of_one_who_can_be_maimed():
    rival = mecha(tier="rival", powers=["That will not Work Again"])
    s = Skirmish(A=at("B2", gunner()), x=at("C2", rival)).attack("Gun", "x", 8, "legs").wait()
    s.attack("Gun", "x", 4, ADAPT, 2)
    assert (s.x.damage, s.x.maimed) == (8 - 3, ())


def facing(power, keys=None, state=None, **squad):
    """A Boss that acts first, with two Genre Points."""
    boss = gunner(tier="boss", powers=[power], **(keys or {}))
    return Skirmish(x=at("E2", boss, **(state or {})), **squad or {"A": at("B2", gunner())})


BEHOLD = "x/Behold my True Power/"


def beholding(second, zone="B2", gun=None, **state):
    keys = {"legs": [second], "gun": gun}
    s = facing("Behold my True Power", keys, state, A=at(zone, grunt()), B=at("A9", grunt()))
    return s.play(BEHOLD + second)


@pytest.mark.entry("Behold my True Power")
def test_behold_joins_the_bonuses_and_qualities_of_two_weapons_for_one_attack():
    s = beholding("Nega-G Rounds", "C2").attack("Gun", "A", 1, 3)  # A Missile's Advantage.
    assert (s.A.damage, s.A.energy) == (5, 1)  # 3 + 2 + 6 + 2 + 1 - 9, all of it for a Beam.
    s.wait(2).attack("Gun", "A", 1)
    assert (s.A.damage, s.A.energy) == (5 + 2, 1)


@pytest.mark.entry("Behold my True Power")
def test_both_weapons_are_paid_for():
    s = beholding("Merge", "D2", {"hungry": 2}).attack("Gun", "A", 1)
    assert (s.A.damage, s.x.energy) == (1 + 4 + 4, 6 - 2 - 1)


@pytest.mark.entry("Behold my True Power", "Slow")
def test_the_second_weapon_is_used_up_too():
    s = beholding("Armor Breaker").attack("Gun", "A", 1, 1).wait(2)
    assert s.why_not("Attack", "Armor Breaker", "A") == "fired last Turn"


@pytest.mark.entry("Behold my True Power")
@pytest.mark.parametrize(("zone", "energy"), [("B2", 6), ("D2", 2)])
def test_out_of_range_or_energy_for_both_the_first_fires_alone_and_the_power_waits(zone, energy):
    s = beholding("Merge", zone, {"hungry": 2}, energy=energy).attack("Gun", "A", 1)
    assert (s.A.damage, s.x.energy) == (1, energy - 2)
    assert s.wait(2).turn.why_not(BEHOLD + "Merge") == "already in force"


@pytest.mark.entry("Behold my True Power", "Blast")
def test_a_blast_aimed_at_a_zone_carries_the_second_weapon():
    s = beholding("Nega-G Rounds", gun={"blast": 1}).attack("Gun", "", 1, 1, zone="B3")
    assert (s.A.damage, s.A.energy) == (3, 3)


MINIONS = "Come Forth, my Minions"


def summoning(*gear, **state):
    keys = {"set": {"Imp": {"gear": list(gear)}}} if gear else {}
    squad = {"A": at("B2", gunner(tier="grunt")), "B": at("B4", gunner(tier="grunt"))}
    return facing(f"{MINIONS} (Imp)" if gear else MINIONS, keys, {"genre": 3} | state, **squad)


@pytest.mark.entry(MINIONS)
def test_a_minion_appears_one_zone_away_and_acts_at_once():
    s = summoning()
    for zone in "E2", "C2":
        assert s.turn.why_not(f"x/{MINIONS}/Minion to {zone}") == "not on offer"
    s.play(f"x/{MINIONS}/Minion to D2", "x+/Minion/act first")
    s.attack("Nega-G Rounds", "A", 10, 1)
    assert s.happened(AccuracyTested)[-1].result.total == 10 + 2 + 1
    assert (str(s["x+"].zone), s.x.genre, s.turn.unit.id) == ("D2", 2, "x")


@pytest.mark.entry(MINIONS)
def test_there_are_never_more_minions_than_enemies_and_a_fallen_one_makes_room():
    s = summoning().play(f"x/{MINIONS}/Minion to D2", f"x/{MINIONS}/Minion to D3")
    assert s.turn.why_not(f"x/{MINIONS}/Minion to D1") == "one for each enemy"
    s.wait().play("pass", "pass").attack("Gun", "x+", 4).wait()
    assert s["x+"].fate is Fate.DESTROYED
    assert s.play(f"x/{MINIONS}/Minion to D1")["x+"].fate is None


def imp(zone):
    return f"x/{MINIONS}/Imp to {zone}"


@pytest.mark.entry(MINIONS, "One-Shot")
def test_minions_share_a_one_shot_weapon():
    s = summoning("Interference Cloud").play(imp("D2"), imp("D3"), "x+/Imp/act first")
    s.attack("Interference Cloud", "A", 1, 1).play("x*/Imp/act first")
    assert s.why_not("Attack", "Interference Cloud", "B") == "spent"


@pytest.mark.entry(MINIONS, "Jury Rig")
@pytest.mark.parametrize("late", [False, True])
def test_minions_share_the_three_uses_of_a_support_upgrade_even_if_summoned_later(late):
    s = summoning("Jury Rig", damage=30).play(imp("D2"), *[imp("D3")] * (not late))
    for _ in range(3):
        s.play("x+/Imp/act first").act("Jury Rig", 1, target="x")
        s.wait().play(*["pass"] * (not late)).wait(2)
    s.play(*[imp("D3")] * late, "x*/Imp/act first")
    assert s.why_not("Jury Rig", target="x") == "no uses left"


@pytest.mark.entry(MINIONS)
def test_minions_share_what_works_once_an_operation():
    s = summoning("Over-Booster").play(imp("D2"), imp("D3"), "x+/Over-Booster/on")
    assert s.turn.why_not("x*/Over-Booster/on") == "already used"


@pytest.mark.entry(MINIONS)
@pytest.mark.parametrize(
    ("gear", "error"),
    [
        (["ECS", "Long Rifle"], None),
        (["ECS", "Gravagne Field"], "the limit is 15"),
        (["Long Rifle", "Nega-G Rounds"], "the limit is 5"),
    ],
)
def test_a_minion_holds_fifteen_up_of_upgrades_and_five_of_weapons(gear, error):
    values = {"name": "Test", "chassis": "Dynamic", "tier": "boss", "powers": [f"{MINIONS} (Imp)"]}
    problems = read_build(CONTENT, values | {"set": {"Imp": {"gear": gear}}}, "test").problems
    assert [error in problem for problem in problems] == [True] * bool(error)


@pytest.mark.entry("I Believe This is Yours")
@pytest.mark.parametrize(
    ("kind", "die", "taken", "returned"), [("Beam", 3, 2, 4), ("Beam", 6, 0, 7), ("Melee", 3, 2, 0)]
)
def test_it_stops_a_systems_test_of_damage_once_and_returns_its_own_type(
    kind, die, taken, returned
):
    catch = f"x/I Believe This is Yours/{kind}"
    s = facing(f"I Believe This is Yours ({kind})").wait().attack("Gun", "x", 6, catch, die)
    assert (s.x.damage, s.A.damage) == (taken, returned)  # Systems 1, with the Point paid.
    assert [prompt.seat for prompt in s.prompts].count("gm") == 1


@pytest.mark.entry("I Believe This is Yours", "Martyr")
def test_it_stops_damage_from_any_source():
    s = facing("I Believe This is Yours (Beam)", A=at("B2", mecha(powers=["Martyr"])))
    s.attack("Gun", "A", 6, "A/Martyr/x", "x/I Believe This is Yours/Beam", 3)
    assert (s.A.damage, s.x.damage) == (6, 2)


@pytest.mark.entry("Resistance is Futile")
@pytest.mark.parametrize(("before", "after"), [(0, 5), (3, 6)])
def test_resistance_is_futile_restores_five_energy(before, after):
    s = facing("Resistance is Futile", state={"energy": before}).play("x/Resistance is Futile")
    assert (s.x.energy, s.x.genre) == (after, 1)


TEMPT = "x/Do you Desire the Power?/A"


def tempted(genre=1):
    squad = {"A": at("B2", mecha(), genre=genre), "B": at("B4", grunt()), "C": at("N9", grunt())}
    return facing("Do you Desire the Power?", **squad)


@pytest.mark.entry("Do you Desire the Power?")
def test_to_refuse_the_power_costs_a_genre_point():
    s = tempted().play(TEMPT, "no")
    assert (s.prompts[0].seat, s.A.genre, s.A.energy, s.B.damage) == ("player", 0, 6, 0)


@pytest.mark.entry("Do you Desire the Power?")
def test_to_accept_gains_one_for_a_d5_of_energy_and_a_d10_on_a_chosen_ally():
    s = tempted().play(TEMPT, "yes", 4, "C", 7)
    assert (s.A.genre, s.A.energy, s.B.damage, s.C.damage) == (2, 2, 0, 7)
    assert [roll.sides for roll in s.happened(DiceRolled)] == [5, 10]


@pytest.mark.entry("Do you Desire the Power?")
def test_with_no_point_it_cannot_refuse_and_with_no_ally_it_hurts_itself():
    s = facing("Do you Desire the Power?", A=at("B2", mecha(), genre=0)).play(TEMPT, 1, 3)
    assert (s.A.genre, s.A.energy, s.A.damage) == (1, 5, 3)


@pytest.mark.entry("Die for Me!")
def test_die_for_me_deals_a_d5_at_any_range_through_any_defence():
    s = facing("Die for Me!", A=at("N9", grunt("Shield", torso=["Gravagne Field"])))
    s.play("x/Die for Me!/A", 4)
    assert (s.A.damage, s.offered, s.happened(DiceRolled)[0].sides) == (4, set(), 5)


@pytest.mark.entry("Show me your Resolve")
@pytest.mark.parametrize(("die", "damage"), [(4, 0), (5, 2), (7, 4)])
def test_show_me_your_resolve_gives_five_evasion_and_three_armor_for_a_round(die, damage):
    s = facing("Show me your Resolve", A=at("B2", gunner(gun={"penetrating": 5})))
    assert s.play("x/Show me your Resolve").wait().attack("Gun", "x", die).x.damage == damage
    assert s.wait().attack("Gun", "x", 1).x.damage == damage + 7


SLOW = "x/You are too Slow"


@pytest.mark.entry("You are too Slow")
@pytest.mark.parametrize(("again", "damage"), [((9, 2), 2), ((7, 6), 6)])
def test_you_are_too_slow_rerolls_at_a_disadvantage_and_then_slips_a_zone(again, damage):
    s = facing("You are too Slow").wait().attack("Gun", "x", 5, SLOW, *again, "F3")
    assert (s.x.damage, str(s.x.zone), s.x.genre) == (damage, "F3", 1)
    assert len(s.prompts[-1].choices) == 8


@pytest.mark.entry("You are too Slow")
def test_a_second_point_rerolls_again_with_both_disadvantages():
    s = facing("You are too Slow").wait()
    s.attack("Gun", "x", 5, SLOW, 7, 6, SLOW, 9, 8, 1, "F2", "G2")
    assert (s.x.damage, str(s.x.zone)) == (1, "G2")


@pytest.mark.entry("You are too Slow")
def test_it_answers_only_an_attack_on_the_boss():
    s = facing("You are too Slow", A=at("B2", gunner()), y=at("E5", grunt()))
    assert SLOW not in s.wait().attack("Gun", "y", 5).offered


@pytest.mark.entry("You are too Slow", "Duel")
def test_there_is_no_slipping_out_of_a_duel():
    s = facing("You are too Slow", A=at("D2", gunner())).wait()
    s.attack("Gun", "x", 5, SLOW, 1, 1, action="Engage", to="E2")
    assert (s.x.duel, s.A.duel, str(s.x.zone)) == ("A", "x", "E2")


@pytest.mark.entry("Telekinetic Strike", "Duel")
def test_a_unit_in_a_duel_cannot_be_slid():
    boss = mecha(tier="boss", other=["Telekinetic Strike"])
    s = Skirmish(x=at("E2", boss, duel="A"), A=at("E2", grunt(), duel="x"))
    s.attack("Telekinetic Strike", "A", 4, 4)
    assert (s.prompts, s.x.duel) == ([], "A")


SEAL = "x/Your Fate is Sealed/"


@pytest.mark.entry("Your Fate is Sealed")
def test_your_fate_is_sealed_halves_evasion_and_armor_for_a_round_once_for_each_enemy():
    s = facing("Your Fate is Sealed", A=at("B2", grunt()), B=at("B4", grunt())).play(SEAL + "A")
    assert [s.turn.why_not(SEAL + key) for key in "AB"] == ["already used", None]
    assert s.attack("Gun", "A", 1).A.damage == 7  # 4 + (10 - 5) - 2.
    assert s.wait(2).turn.why_not(SEAL + "A") is None
    assert s.attack("Gun", "A", 1).A.damage == 7 + 2
