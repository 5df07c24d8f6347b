import pytest

from ggg_tui.play.reflexes import answer_by_reflex
from ggg_tui.rules.orders import ON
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
def test_it_answers_an_allys_power_too_but_no_upgrade():
    spy = mecha(powers=["Counter Intelligence"])
    s = Skirmish(A=at("B2", gunner(powers=["Target Lock"])), B=at("B4", spy), x=at("E2", grunt()))
    assert s.play("A/Target Lock", "B/Counter Intelligence/Target Lock").A.effects == ()
    assert answer_by_reflex(s.prompts[0], s.battle) == "pass"
    s = Skirmish(A=at("B2", mecha(torso=["Anti-Gravity"])), x=at("E2", spy))
    assert s.play("A/Anti-Gravity/on").prompts == []


@pytest.mark.entry("Counter Intelligence")
def test_it_ends_an_enemys_power_that_is_in_force():
    s = Skirmish(
        x=at("E2", mecha(tier="boss", powers=["Show me your Resolve"])),
        A=at("B2", gunner(powers=["Counter Intelligence"])),
    )
    s.play("x/Show me your Resolve").wait().play("A/Counter Intelligence/x's Show me your Resolve")
    assert s.attack("Gun", "x", 3).x.damage == 3


@pytest.mark.entry("Ready for Another Go", "Counterattack")
def test_energy_can_be_regained_under_attack_or_to_fire_back():
    def attacked(*script):
        sheet = gunner(powers=["Ready for Another Go", "Counterattack"])
        s = Skirmish(x=at("C2", gunner(tier="grunt")), A=at("B2", sheet, energy=0, genre=3))
        return s.attack("Gun", "A", *script)

    assert attacked("A/Ready for Another Go", 4, 1).A.energy == 4
    assert attacked(1, REPLY).play("A/Ready for Another Go", 3).A.energy == 3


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


def knowing(power, kind="Beam", gun=None, zone="E2", tension=1, keys=None, **others):
    return Skirmish(
        tension=tension,
        A=at("B2", gunner(kind, gun, powers=[power], **(keys or {})), genre=3),
        **{"x": at(zone, gunner(tier="grunt"))} | others,
    )


@pytest.mark.entry("Counter Intelligence")
def test_it_cancels_a_reaction_and_can_be_cancelled_in_its_turn():
    def piercing():
        return Skirmish(
            A=at("B2", gunner(powers=["Pierce", "Counter Intelligence"]), genre=2),
            x=at("E2", mecha(powers=["Counter Intelligence"])),
        )

    script = 3, "A/Pierce", "x/Counter Intelligence/Pierce"
    assert piercing().attack("Gun", "x", *script).x.damage == 3
    s = piercing().attack("Gun", "x", *script, "A/Counter Intelligence/Counter Intelligence")
    assert (s.x.damage, s.A.genre, s.x.genre) == (5, 0, 0)


@pytest.mark.entry("Ready for Another Go")
def test_it_can_pay_for_a_barrier_after_an_evasive_system_took_the_last_energy():
    sheet = mecha(powers=["Ready for Another Go"], torso=["Gravagne Field"], legs=["ECS"])
    s = Skirmish(A=at("B2", gunner()), x=at("E2", sheet, energy=1))
    s.attack("Gun", "x", 10, "x/ECS", 1, "x/Ready for Another Go", 2, "x/Gravagne Field")
    assert (s.x.damage, s.x.energy) == (10 - 2 - 5, 1)


@pytest.mark.entry("Signature Weapon", "Remote")
def test_a_signature_remote_must_be_out_and_then_has_the_bonus():
    s = knowing("Signature Weapon (Gun)", gun={"remote": "Agile"})
    assert s.turn.why_not("A/Signature Weapon/Gun") == "its Remote is not out"
    s.play("A/Gun/deploy to C2", "A/Signature Weapon/Gun", "A/Gun/act in your place")
    assert s.attack("Gun", "x", 1, 2).x.damage == 7


REPLY = "A/Counterattack/x"


@pytest.mark.entry("Counterattack")
@pytest.mark.parametrize(
    ("action", "dice", "taken"), [("Attack", [5], 5), ("Suppress", [1], 1), ("Aim", [], 0)]
)
def test_counterattack_follows_any_offensive_action_once_it_is_over(action, dice, taken):
    s = knowing("Counterattack").wait().attack("Gun", "A", *dice, REPLY, action=action)
    assert (s.A.damage, s.turn.unit.id) == (taken, "A")
    assert (s.attack("Gun", "x", 4).x.damage, s.A.genre, s.turn.unit.id) == (4, 2, "A")


@pytest.mark.entry("Counterattack")
def test_it_follows_a_miss_with_any_offensive_action_against_that_enemy_alone():
    s = knowing("Counterattack", x=at("C2", grunt()), y=at("E4", grunt()))
    s.wait().attack("Slam", "A", 1, REPLY)
    assert s.why_not("Maneuver") == "only an Offensive Action"
    assert s.why_not("Attack", "Gun", "y") == "only against x"
    assert (s.attack("Gun", "x", 3, action="Engage", to="C2").A.duel, s.x.damage) == ("x", 3)


@pytest.mark.entry("Counterattack")
def test_it_is_once_a_round_for_each_enemy():
    remote = gunner(gun={"remote": "Agile"}, tier="grunt")
    s = knowing("Counterattack", x=at("E2", remote), y=at("E4", gunner(tier="grunt"))).wait()
    s.play("x/Gun/deploy to D2", "x/Gun/act for Energy").attack("Gun", "A", 1, f"{REPLY}+")
    s.attack("Gun", "x+", 1).play("x/Gun/act in your place")
    assert f"{REPLY}+" not in s.attack("Gun", "A", 1).offered
    assert "A/Counterattack/y" in s.attack("Gun", "A", 1).offered
    assert f"{REPLY}+" in s.wait().play("x/Gun/act for Energy").attack("Gun", "A", 1).offered


@pytest.mark.entry("Counterattack")
def test_it_answers_a_counterattack_once_but_no_attack_on_an_ally():
    s = knowing("Counterattack", B=at("B4", grunt()))
    assert REPLY not in s.wait().attack("Gun", "B", 1).offered
    s = knowing("Counterattack", x=at("E2", gunner(powers=["Counterattack"]), genre=3))
    s.attack("Gun", "x", 1, "x/Counterattack/A").attack("Gun", "A", 2, REPLY).attack("Gun", "x", 3)
    assert (s.A.damage, s.x.damage, "x/Counterattack/A" in s.offered) == (2, 4, False)


def countering(**keys):
    """x has hit A for 1, and A is about to answer."""
    s = Skirmish(
        x=at("E2", gunner(tier="boss", **keys), damage=16),
        A=at("B2", gunner(powers=["Counterattack", "Martyr"]), genre=3),
    )
    return s.attack("Gun", "A", 1, REPLY)


@pytest.mark.entry("Counterattack", "Payback", "Martyr", "I Believe This is Yours")
@pytest.mark.parametrize(
    ("keys", "answer", "returned"),
    [
        ({"archetypes": ["Payback"]}, (), 4),
        ({"powers": ["Martyr"]}, ("x/Martyr/A",), 4),
        ({"powers": ["I Believe This is Yours (Beam)"]}, ("x/I Believe This is Yours/Beam", 2), 3),
    ],
)
def test_a_counterattack_is_answered_as_any_offensive_action_is(keys, answer, returned):
    assert countering(**keys).attack("Gun", "x", 4, *answer).A.damage == 1 + returned


@pytest.mark.entry("Martyr", "Payback")
def test_martyr_answers_returned_damage():
    s = countering(archetypes=["Payback"]).attack("Gun", "x", 3, "A/Martyr/x")
    assert (s.A.damage, s.x.damage) == (1 + 3, 16 + 3 + 3)


@pytest.mark.entry("Use More Gun", "Long Rifle")
def test_one_aim_serves_the_long_rifle_for_both_targets():
    sheet = mecha(arms=["Long Rifle"], powers=["Use More Gun"])
    s = Skirmish(A=at("B2", sheet), x=at("F2", grunt()), y=at("F5", grunt()))
    s.attack("Long Rifle", "x", action="Aim").wait(2).play("A/Use More Gun/Long Rifle")
    # 2 Accuracy and twice Tension 2. Only x was Aimed at, so y reads two dice of the four.
    s.attack("Long Rifle", "x", 5, 1, 1, 9, dials={"second target": "y"})
    assert (s.x.damage, s.y.damage) == (3, 1)


@pytest.mark.entry("Use More Gun", "Sentry Turret")
def test_it_is_not_offered_for_a_weapon_that_never_attacks():
    s = Skirmish(
        A=at("B2", mecha(other=["Sentry Turret"], powers=["Use More Gun"])), x=at("F2", grunt())
    )
    assert s.turn.why_not("A/Use More Gun/Sentry Turret") == "not on offer"


@pytest.mark.entry("G-Buster")
@pytest.mark.parametrize(("tension", "damage"), [(4, 4 + 2), (3, 3 + 2)])
def test_g_buster_adds_half_of_tension_to_one_beam_attack(tension, damage):
    s = knowing("G-Buster", tension=tension).play("A/G-Buster/Gun").attack("Gun", "x", 1)
    assert s.x.damage == damage
    assert s.wait().attack("Gun", "x", 1).x.damage == damage + tension + 1


@pytest.mark.entry("G-Buster", "Get Over Here", "Hit n' Run", "Use More Gun")
@pytest.mark.parametrize(
    ("power", "weapons"),
    [
        ("G-Buster", ["Incinerator", "Lux Cannon"]),
        ("Get Over Here", ["Radiant Fist", "Slam"]),
        ("Hit n' Run", ["Anti-Air Missiles", "Nega-G Rounds"]),
        ("Use More Gun", ["Armor Breaker", "Long Rifle"]),
    ],
)
def test_a_weapon_power_serves_each_weapon_of_its_type_once(power, weapons):
    arms = ["Incinerator", "Lux Cannon", "Radiant Fist", "Anti-Air Missiles", "Nega-G Rounds"]
    sheet = mecha(powers=[power], arms=[*arms, "Armor Breaker", "Long Rifle"])
    s = Skirmish(A=at("B2", sheet, genre=3), x=at("E2", grunt()))
    assert sorted(option.detail for option in s.turn.options if option.name == power) == weapons
    s.play(f"A/{power}/{weapons[0]}").wait(2)
    assert [s.turn.why_not(f"A/{power}/{name}") for name in weapons] == ["already used", None]


@pytest.mark.entry("G-Buster", "Remote")
def test_a_weapon_power_readies_a_remote():
    s = knowing("G-Buster", gun={"remote": "Agile"}, tension=4)
    s.play("A/Gun/deploy to C2", "A/G-Buster/Gun", "A/Gun/act in your place")
    assert s.attack("Gun", "x", 1).x.damage == 4 + 2


def reeling(zone="E2"):
    return knowing("Get Over Here", "Melee", {"returning": 2}, zone)


@pytest.mark.entry("Get Over Here")
@pytest.mark.parametrize(("dials", "zone"), [({}, "B2"), ({"jump": ON}, "E2")])
def test_get_over_here_engages_from_afar_and_then_pulls_or_jumps(dials, zone):
    s = reeling()
    assert s.why_not("Engage", "Gun", "x") == "needs Range 0, not 3"
    s.play("A/Get Over Here/Gun").attack("Gun", "x", 1, 4, action="Engage", dials=dials)
    assert (str(s.A.zone), str(s.x.zone), s.A.duel, s.x.damage) == (zone, zone, "x", 1 + 2)


@pytest.mark.entry("Get Over Here")
def test_it_reaches_no_further_than_the_weapon_and_lasts_one_attack():
    s = reeling("F2").play("A/Get Over Here/Gun")
    assert s.why_not("Engage", "Gun", "x") == "too far: Range 4"
    s.attack("Gun", "x", 1, to="C2").wait()
    assert s.why_not("Engage", "Gun", "x") == "needs Range 0, not 3"


@pytest.mark.entry("Hit n' Run")
def test_hit_n_run_backs_away_and_keeps_the_advantage_at_long_range_for_one_attack():
    s = knowing("Hit n' Run", "Missile", zone="G2").play("A/Hit n' Run/Gun")
    assert s.why_not("Aim", "Gun", "x", to="A2") == "cannot back away to attack"
    assert s.attack("Gun", "x", 1, 6, to="A2").x.damage == 1 + 3
    assert s.wait().attack("Gun", "x", 1, to="B2").x.damage == 4 + 2
    assert s.wait().why_not("Attack", "Gun", "x", to="A2") == "cannot back away to attack"


@pytest.mark.entry("Hit n' Run")
def test_at_short_range_it_adds_no_second_advantage():
    s = knowing("Hit n' Run", "Missile").play("A/Hit n' Run/Gun")
    assert s.attack("Gun", "x", 1, 6).x.damage == 1 + 3


ONE_SHOT = "A/One Shot, One Kill"


@pytest.mark.entry("One Shot, One Kill")
def test_one_shot_one_kill_makes_the_next_die_a_ten():
    s = knowing("One Shot, One Kill").play(ONE_SHOT).attack("Gun", "x", "legs")
    assert s.x.damage == 10
    assert s.wait().attack("Gun", "x", 1).x.damage == 10 + 2


@pytest.mark.entry("One Shot, One Kill", "Overheating")
def test_its_ten_is_even_so_the_pilot_may_prefer_to_roll():
    def hot():
        return knowing("One Shot, One Kill", gun={"overheating": 1}).play(ONE_SHOT)

    assert hot().attack("Gun", "x", 4).A.damage == 4
    s = hot().attack("Gun", "x", 3, dials={"roll": ON})
    assert (s.x.damage, s.A.damage, s.A.effects) == (3, 0, ())


FURY = "A/Righteous Fury"


@pytest.mark.entry("Righteous Fury")
def test_righteous_fury_adds_a_d10_to_the_penetration_of_one_hit():
    s = knowing("Righteous Fury", x=at("E2", grunt(bonus={"armor": 5})))
    assert s.attack("Gun", "x", 2, FURY, 9).x.damage == 4 + 9 + 2 - 9
    assert s.wait().attack("Gun", "x", 5).x.damage == 6 + 1


@pytest.mark.entry("Righteous Fury")
def test_it_needs_a_hit():
    assert FURY not in knowing("Righteous Fury", gun={"accurate": 0}).attack("Gun", "x", 5).offered


@pytest.mark.entry("Righteous Fury", "Blast")
def test_it_is_once_an_action_and_one_die_serves_every_target():
    s = knowing("Righteous Fury", gun={"blast": 1}, y=at("F2", grunt()))
    s.attack("Gun", "x", 2, FURY, 3)
    offers = [option.id for prompt in s.prompts for option in prompt.legal]
    assert (s.x.damage, s.y.damage, offers.count(FURY)) == (5, 5, 1)


BOTH = {"second target": "y"}


def more_gun(zone="E5"):
    return knowing("Use More Gun", "Ballistic", y=at(zone, grunt(bonus={"evasion": 2})))


@pytest.mark.entry("Use More Gun")
def test_use_more_gun_gives_one_attack_a_second_target():
    s = more_gun().play("A/Use More Gun/Gun").attack("Gun", "x", 2, 8, dials=BOTH)
    assert (s.x.damage, s.y.damage) == (4, 3)
    assert s.wait(2).why_not("Attack", "Gun", "x", dials=BOTH) == "cannot set second target to y"


@pytest.mark.entry("Use More Gun")
@pytest.mark.parametrize(
    ("action", "zone"), [("Attack", "J5"), ("Attack", "G2"), ("Suppress", "E5")]
)
def test_the_second_target_needs_a_clear_shot_in_range_and_a_plain_attack(action, zone):
    s = more_gun(zone).play("A/Use More Gun/Gun")
    assert s.why_not(action, "Gun", "x", dials=BOTH) == "cannot set second target to y"


@pytest.mark.entry("Use More Gun")
def test_a_second_target_outside_a_duel_gives_the_opponent_its_free_action():
    s = Skirmish(
        A=at("B2", gunner("Ballistic", powers=["Use More Gun"]), duel="x"),
        y=at("E5", grunt()),
        x=at("B2", grunt(), duel="A"),
    )
    s.play("A/Use More Gun/Gun").attack("Gun", "x", 4, dials=BOTH)
    assert (s.y.damage, s.turn.unit.id) == (2, "x")
