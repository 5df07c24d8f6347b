import pytest

from ggg_tui.data.unit_file import read_build
from tests.content import CONTENT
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


@pytest.mark.entry("Impregnable Defense")
def test_a_second_point_halves_the_same_surplus_again_and_never_to_nothing():
    s = knowing("Impregnable Defense", genre=3).wait()
    s.attack("Gun", "A", 4, "A/Impregnable Defense", "A/Impregnable Defense")
    assert (s.A.damage, s.A.genre) == (1, 1)
    assert "A/Impregnable Defense" not in {option.id for option in s.prompts[-1].options}


@pytest.mark.entry("Impregnable Defense")
def test_impregnable_defense_covers_only_the_one_hit():
    s = knowing("Impregnable Defense").wait().attack("Gun", "A", 4, "A/Impregnable Defense")
    assert s.wait().attack("Gun", "A", 3).A.damage == 2 + 4


@pytest.mark.entry("Believe in Myself", "Resonance Cannon")
def test_no_point_is_wasted_on_a_level_that_is_lost_however_full():
    s = knowing("Believe in Myself", enemy=grunt(arms=["Resonance Cannon"]), damage=6).wait()
    s.attack("Resonance Cannon", "A", 9, 9)
    assert (s.A.damage, "A/Believe in Myself" in s.offered) == (8, False)


@pytest.mark.entry("Get a Hold of Yourself")
def test_get_a_hold_of_yourself_works_every_maimed_area_for_a_round():
    sheet = gunner(powers=["Get a Hold of Yourself"], torso=["Gravagne Field"])
    s = Skirmish(
        A=at("B2", sheet, damage=16, maimed=("arms", "torso")), x=at("E2", gunner(tier="grunt"))
    )
    assert s.why_not("Attack", "Gun", "x") == "Arms Maimed"
    s.play("A/Get a Hold of Yourself").attack("Gun", "x", 3)
    s.attack("Gun", "A", 7, "A/Gravagne Field")
    assert (s.x.damage, s.A.damage) == (3, 16 + 2)
    assert s.why_not("Attack", "Gun", "x") == "Arms Maimed"


@pytest.mark.entry("Get a Hold of Yourself")
def test_it_may_be_used_ahead_of_the_maim():
    s = Skirmish(
        A=at("B2", mecha(powers=["Get a Hold of Yourself"], torso=["Gravagne Field"])),
        x=at("E2", gunner(tier="grunt")),
        y=at("E3", gunner(tier="grunt")),
    )
    s.play("A/Get a Hold of Yourself").wait().attack("Gun", "A", 8, "torso")
    s.attack("Gun", "A", 7, "A/Gravagne Field")
    assert (s.A.maimed, s.A.damage) == (("torso",), 8 + 2)


def keeping_up(attribute, best=3):
    return Skirmish(
        A=at("B2", gunner(powers=[f"Keeping Up ({attribute})"]), genre=2),
        x=at("E2", gunner(tier="grunt")),
        B=at("A8", grunt(bonus={attribute.lower(): best})),
        C=at("A9", grunt(bonus={attribute.lower(): min(1, best)})),
        y=at("N9", grunt(bonus={attribute.lower(): 9})),
    )


@pytest.mark.entry("Keeping Up")
@pytest.mark.parametrize(
    ("attribute", "dealt", "taken"),
    [("Accuracy", 7, 4), ("Penetration", 7, 4), ("Evasion", 4, 1), ("Armor", 4, 1)],
)
def test_keeping_up_matches_the_squads_best_for_a_round(attribute, dealt, taken):
    s = keeping_up(attribute).play(f"A/Keeping Up/{attribute}")
    s.attack("Gun", "x", 4).attack("Gun", "A", 4)
    assert (s.x.damage, s.A.damage) == (dealt, taken)
    s.wait(3).attack("Gun", "x", 1).attack("Gun", "A", 1)
    assert (s.x.damage, s.A.damage) == (dealt + 2, taken + 2)


@pytest.mark.entry("Keeping Up")
def test_keeping_up_never_lowers_an_attribute():
    assert keeping_up("Armor", best=-1).turn.why_not("A/Keeping Up/Armor") == "no Ally has more"


def hiding(**state):
    sheet = mecha(
        powers=["Hidden Power (Wrath)", "Hidden Power (Calm)"],
        custom={"Gun": {"type": "Beam", "accurate": 6}},
        set={"Wrath": {"gear": ["Gun", "Gravagne Field"]}, "Calm": {"gear": ["ECS"]}},
    )
    return Skirmish(A=at("B2", sheet, genre=2, **state), x=at("E2", gunner(tier="grunt")))


@pytest.mark.entry("Hidden Power")
def test_hidden_power_brings_its_gear_for_the_rest_of_the_operation():
    s = hiding()
    assert s.why_not("Attack", "Gun", "x") == "not fitted now"
    s.play("A/Hidden Power/Wrath").wait(4).attack("Gun", "x", 1)
    assert s.attack("Gun", "A", 5, "A/Gravagne Field").A.damage == 2  # Tension 3.
    assert (s.x.damage, s.A.genre) == (3, 1)


@pytest.mark.entry("Hidden Power")
def test_no_maim_reaches_it():
    s = hiding(maimed=("head", "torso", "arms", "legs")).play("A/Hidden Power/Wrath")
    assert s.attack("Gun", "x", 4).x.damage == 4


@pytest.mark.entry("Hidden Power")
def test_only_one_hidden_power_wakes_in_an_operation():
    s = hiding().play("A/Hidden Power/Wrath")
    assert s.turn.why_not("A/Hidden Power/Calm") == "already used"


@pytest.mark.entry("Hidden Power")
@pytest.mark.parametrize(
    ("gear", "error"),
    [
        (["Gravagne Field", "Long Rifle"], None),
        (["Gravagne Field", "ECS"], "the limit is 15"),
        (["Radiant Fist"], "Technique Weapons"),
    ],
)
def test_it_holds_fifteen_up_and_breaks_no_limit_on_gear(gear, error):
    values = {
        "name": "Test",
        "chassis": "Dynamic",
        "areas": {"legs": ["Gallant Kick"]},
        "powers": ["Hidden Power (Wrath)"],
        "set": {"Wrath": {"gear": gear}},
    }
    problems = read_build(CONTENT, values, "test").problems
    assert [error in problem for problem in problems] == [True] * bool(error)


@pytest.mark.entry("Impetuous Style", "Technique")
def test_impetuous_style_gives_a_technique_its_tension_back_for_one_attack():
    s = knowing("Impetuous Style", gun={"technique": 1}).attack("Gun", "x", 1).wait()
    assert s.play("A/Impetuous Style").attack("Gun", "x", 1).x.damage == 1 + 2
    assert s.wait().attack("Gun", "x", 3).x.damage == 3 + 2  # 3 + 8 - 9.


@pytest.mark.entry("Impetuous Style", "Technique")
def test_an_impetuous_technique_is_still_new_to_its_target():
    s = knowing("Impetuous Style", gun={"technique": 1}).play("A/Impetuous Style")
    assert s.attack("Gun", "x", 1).wait().attack("Gun", "x", 1).x.damage == 1 + 2


@pytest.mark.entry("Impetuous Style", "Slow")
def test_it_fires_a_slow_weapon_two_turns_running_and_leaves_it_ready():
    s = knowing("Impetuous Style", "Ballistic", {"slow": 1}).attack("Gun", "x", 2, 2).wait()
    assert s.why_not("Attack", "Gun", "x") == "fired last Turn"
    s.play("A/Impetuous Style").attack("Gun", "x", 3, 3).wait()
    assert (s.x.damage, s.why_not("Attack", "Gun", "x")) == (1 + 2, None)


@pytest.mark.entry("Impetuous Style", "Stray")
def test_an_impetuous_stray_weapon_makes_no_test_to_come_back():
    s = knowing("Impetuous Style", "Melee", {"returning": 2, "stray": 1})
    s.play("A/Impetuous Style").attack("Gun", "x", 2).wait()
    assert (s.x.damage, s.why_not("Attack", "Gun", "x")) == (2, None)


@pytest.mark.entry("Gotta go Fast")
def test_gotta_go_fast_adds_two_zones_to_one_actions_move():
    s = knowing("Gotta go Fast", zone="J2").play("A/Gotta go Fast")
    assert s.why_not("Attack", "Gun", "x", to="F2") == "cannot Move that far"
    s.attack("Gun", "x", 3, to="E2").wait()
    assert (s.x.damage, s.A.energy) == (3, 6)
    assert s.why_not("Attack", "Gun", "x", to="G2") == "cannot Move that far"


@pytest.mark.entry("Gotta go Fast", "Delay")
def test_it_goes_with_a_held_action():
    s = knowing("Gotta go Fast", zone="J2").play("A/Gotta go Fast")
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Micromanage")
    assert s.attack("Gun", "x", 3, 1, to="E2").x.damage == 3


@pytest.mark.entry("Gotta go Fast", "Delay")
def test_it_ends_with_the_round_if_the_held_action_never_comes():
    s = knowing("Gotta go Fast", zone="J2").play("A/Gotta go Fast")
    s.act("Delay", target="x", dials={"held": "Attack"}).act("Micromanage", "pass", 1)
    assert s.why_not("Attack", "Gun", "x", to="E2") == "cannot Move that far"


VANISH = "A/Where'd he Go?"


def hunted(**others):
    return Skirmish(
        x=at("E2", gunner(gun={"accurate": 0}, tier="grunt")),
        y=at("E3", gunner(tier="grunt")),
        z=at("E4", gunner(gun={"blast": 1}, tier="grunt")),
        A=at("B2", gunner(powers=["Where'd he Go?"])),
        **others,
    )


@pytest.mark.entry("Where'd he Go?")
@pytest.mark.parametrize("die", [1, 6], ids=["a miss", "a hit that Armor stops"])
def test_after_a_weapon_fails_nobody_can_attack_it_until_its_next_turn(die):
    s = hunted().attack("Gun", "A", die, VANISH)
    assert s.why_not("Attack", "Gun", "A") == "A is out of sight"
    assert s.wait().attack("Gun", "", zone="B2").A.damage == 0
    assert s.wait().why_not("Attack", "Gun", "A") is None


@pytest.mark.entry("Where'd he Go?")
def test_it_follows_neither_damage_nor_an_aim():
    assert VANISH not in hunted().attack("Gun", "A", 7).offered
    assert VANISH not in hunted().attack("Gun", "A", action="Aim").offered


@pytest.mark.entry("Where'd he Go?", "Sacrifice")
def test_a_hit_that_an_ally_takes_has_failed_too():
    s = hunted(B=at("B3", grunt(torso=["Sacrifice"])))
    s.attack("Gun", "A", 9, "B/Sacrifice/take the Damage", VANISH)
    assert (s.B.damage, s.why_not("Attack", "Gun", "A")) == (3, "A is out of sight")


@pytest.mark.entry("Keeping Up", "Armor Breaker", "Finger Net")
def test_what_strips_armor_or_evasion_leaves_what_keeping_up_has_added():
    def raised(attribute, ally, weapon):
        s = Skirmish(
            A=at("B2", mecha(powers=[f"Keeping Up ({attribute})"])),
            x=at("D2", grunt(arms=[weapon])),
            y=at("D3", gunner(tier="grunt")),
            B=at("A9", grunt(ally)),
        )
        return s.play(f"A/Keeping Up/{attribute}").wait()

    s = raised("Armor", "Shield", "Armor Breaker").attack("Armor Breaker", "A", 6, 6)
    assert s.A.damage == 4 + 4 - (7 - 4)
    s = raised("Evasion", "Eagle", "Finger Net").attack("Finger Net", "A", 1)
    assert s.attack("Gun", "A", 1).A.damage == 10 - (5 + (11 - 9))
