"""Supermoves in battle.

Between two Dynamics at Tension 1, a Beam move totals the die + 3 against Evasion 9, or 5 when it
is halved. The user's Penetration cancels the Armor, so Damage is the power plus the surplus.
Power Levels 0 to 6 are worth 3, 4, 6, 8, 12, 17 and 24.
"""

import pytest

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.events import Struck
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Area
from ggg_tui.rules.state import Effect, Fate, Until
from ggg_tui.rules.views import view
from ggg_tui.rulesets.supermoves.rules.moves import why_not
from ggg_tui.rulesets.supermoves.rules.will import escalation, price, will
from tests.gm.choices import next_order, range_from
from tests.skirmish import Skirmish, at, grunt, gunner, mecha, order


def design(*benefits, limits=(), kind="Beam", **keys):
    return {"type": kind, "benefits": list(benefits), "limitations": list(limits), **keys}


def aid(*benefits, **keys):
    return design(*benefits, kind="Support", **keys)


def hero(move=None, zone="B2", will=10, sheet=None, **state):
    """A gunner with a move called "Nova"."""
    made = gunner(supermove={"Nova": move or design()}, **(sheet or {}))
    return at(zone, made, uses={"Will": will}, **state)


def wing(zone="B3", will=10, combos=("Nova",), **state):
    return at(zone, gunner(name="Wing", combos=list(combos)), uses={"Will": will}, **state)


def foe(zone="E2", **state):
    return at(zone, gunner(tier="grunt"), **state)


def battle(**keys):
    return Skirmish(variants=["supermoves"], **keys)


def duel(*benefits, x=None, **keys):
    return battle(A=hero(design(*benefits, **keys)), x=x or foe())


def served(*benefits, **keys):
    """B has had A's move, and is about to act. It is at Range 3 from x."""
    s = battle(A=hero(aid(*benefits, **keys)), B=at("B3", gunner(), genre=0), x=foe("E3"))
    return s.act("Nova", target="B")


def effects(unit):
    return {effect.name for effect in unit.effects}


# Will and Escalation.


@pytest.mark.entry("Supermoves")
def test_a_move_lies_dormant_until_the_rules_are_switched_on():
    s = Skirmish(A=hero(will=0), x=foe())
    assert s.why_not("Attack", "Nova", "x") == "no such Weapon"
    assert will(s.wait().A) == 0


@pytest.mark.entry("Will")
@pytest.mark.parametrize(("before", "after"), [(0, 1), (9, 10), (10, 10)])
def test_an_action_gives_a_point_of_will_up_to_ten(before, after):
    s = battle(A=hero(will=before), x=foe()).wait(2)
    assert (will(s.A), will(s.x)) == (after, 0)


@pytest.mark.entry("Will")
def test_a_delayed_action_gives_its_will_once():
    s = battle(A=hero(will=0), x=foe())
    s.referee.answer(next(s.turn.actions["Delay"].drafts(s.battle, s.A)))
    s.play(order("Micromanage"), order("Attack", "Gun", "x"), 2, 1)
    assert (s.x.damage, will(s.A)) == (2, 1)


@pytest.mark.entry("Will")
def test_a_move_costs_twice_its_level_and_is_an_action_itself():
    poor = battle(A=hero(design(level=3), will=5), x=foe())
    assert poor.why_not("Attack", "Nova", "x") == "needs 6 Will"
    s = battle(A=hero(design(level=3), will=6), x=foe()).attack("Nova", "x", 1)
    assert (will(s.A), s.A.energy) == (1, 6)


@pytest.mark.entry("Escalation")
def test_after_a_move_only_its_level_or_higher_may_be_used():
    moves = {"Low": design(), "Mid": design(level=2), "High": design(level=3), "Aid": aid()}
    s = battle(A=at("B2", mecha(supermove=moves), uses={"Will": 10}), x=foe())
    s.attack("Mid", "x", 1).wait()
    reasons = [s.why_not("Attack", name, "x") for name in ("Low", "Mid", "High")]
    assert reasons == ["Escalation is 2", None, None]
    assert s.why_not("Aid", target="A") == "Escalation is 2"


@pytest.mark.entry("Boss Battle", "Pivotal Boss", "Ultimate Boss")
@pytest.mark.parametrize(("finale", "cost"), [("", 5), ("arc", 4), ("season", 3)])
def test_a_boss_makes_moves_cheaper_while_it_stands(finale, cost):
    s = battle(finale=finale, A=hero(), x=at("E2", mecha(tier="boss")))
    assert (price(s.battle, s.A, 3), price(s.battle, s.x, 3)) == (cost, 6)
    s.x.fate = Fate.DESTROYED
    assert price(s.battle, s.A, 3) == 6


@pytest.mark.entry("Spotlight", "Thousand Year Bloom")
@pytest.mark.parametrize(("finale", "cost"), [("", 4), ("arc", 2)])
def test_a_rival_and_its_nemesis_pay_less(finale, cost):
    rival = mecha(tier="rival", temperament={"nemesis": "Wing"})
    s = battle(finale=finale, A=hero(), B=wing(), x=at("E2", rival), y=foe("E5"))
    assert [price(s.battle, s[each], 3) for each in "ABx"] == [6, cost, cost]


@pytest.mark.entry("Grief")
@pytest.mark.parametrize(("ally", "cost"), [(mecha(), 5), (grunt(), 6)])
def test_a_fallen_pilot_is_mourned_for_a_turn(ally, cost):
    s = battle(x=foe(), A=hero(), B=at("E4", ally, damage=31))
    s.attack("Gun", "B", 1)
    while s.turn.unit is not s.A:
        s.play(PASS)
    assert price(s.battle, s.A, 3) == cost
    assert price(s.wait().battle, s.A, 3) == 6


@pytest.mark.entry("Impossible Odds")
@pytest.mark.parametrize(("damage", "cost"), [(15, 6), (16, 5)])
def test_half_the_enemys_threshold_is_impossible_odds(damage, cost):
    s = battle(A=hero(damage=damage), x=foe())
    assert price(s.battle, s.A, 3) == cost


@pytest.mark.entry("Will", "Ultimate Boss", "Impossible Odds")
def test_reductions_add_up_and_can_make_a_move_free():
    s = battle(finale="season", A=hero(will=0), x=at("E2", mecha(tier="boss")), y=foe("E5"))
    assert [price(s.battle, s.A, level) for level in (1, 2, 3)] == [0, 0, 2]
    assert will(s.attack("Nova", "x", 1).A) == 1


# Attacks.


@pytest.mark.entry("Supermove")
@pytest.mark.parametrize(("power", "damage"), [(0, 3), (1, 4), (2, 6), (4, 12), (5, 17), (6, 24)])
def test_power_doubles_every_two_levels(power, damage):
    assert duel(power=power).attack("Nova", "x", 6).x.damage == damage


@pytest.mark.entry("Supermove", "Close")
@pytest.mark.parametrize(("limits", "near", "far"), [((), "H2", "I3"), (["Close"], "C2", "D3")])
def test_a_move_reaches_range_six_or_if_close_one(limits, near, far):
    s = battle(A=hero(design(limits=limits)), x=foe(near), y=foe(far))
    assert s.why_not("Attack", "Nova", "x") is None
    assert s.why_not("Attack", "Nova", "y").startswith("too far")


@pytest.mark.entry("Supermove")
def test_a_move_may_be_aimed_but_not_used_to_suppress():
    s = duel()
    assert s.why_not("Suppress", "Nova", "x") == "a Supermove cannot"
    assert will(s.attack("Nova", "x", action="Aim").A) == 10


@pytest.mark.entry("Supermove", "Holistic")
@pytest.mark.parametrize(("benefits", "reason"), [((), "Legs Maimed"), (["Holistic"], None)])
def test_a_move_is_lost_with_its_area_unless_holistic(benefits, reason):
    s = battle(A=hero(design(*benefits, area="legs"), maimed=(Area.LEGS,)), x=foe())
    assert s.why_not("Attack", "Nova", "x") == reason


@pytest.mark.entry("Accurate", "Flawless", "Shatter", "Weapon-Based", "Ideal Target")
@pytest.mark.parametrize(
    ("benefits", "die", "damage"),
    [
        ((), 5, 0),
        (["Accurate"], 1, 0),
        (["Accurate"], 5, 6),
        (["Accurate", "Line Area"], 5, 6),  # Evasion is halved only once.
        (["Flawless"], 1, 3),
        (["Flawless"], 5, 6),
        (["Shatter"], 6, 7),
        (["Weapon-Based (Gun)"], 2, 5),  # The Gun's +6 Accuracy.
        (["Ideal Target (Grunt)"], 6, 8),
        (["Ideal Target (Boss)"], 6, 3),
        (["Ideal Target (Flying)"], 6, 3),
    ],
)
def test_a_benefit_changes_the_sum(benefits, die, damage):
    assert duel(*benefits).attack("Nova", "x", die).x.damage == damage


@pytest.mark.parametrize(
    "move",
    [
        design("Accurate", "Ideal Target (Grunt)", power=1),
        design("Death", "Accurate", power=2),
        design("Flawless", "Shatter", "Weapon-Based (Gun)", partners=["Wing"], level=2),
    ],
)
def test_the_forecast_is_what_the_ten_faces_give(move):
    def fresh():
        return battle(A=hero(move), B=wing(), x=foe(damage=0 if "partners" in move else 18))

    outcomes = (fresh().attack("Nova", "x", die) for die in range(1, 11))
    losses = [s.happened(Struck)[0].result.damage for s in outcomes]
    assert any(losses)
    assert fresh().forecast("Nova", "x").odds.damage.mean == pytest.approx(sum(losses) / 10)


@pytest.mark.entry("Line Area")
def test_a_line_catches_friend_and_foe_along_it():
    s = battle(A=hero(design("Line Area")), B=foe("C2"), x=foe(), y=foe("H2"), z=foe("E3"))
    assert s.why_not("Attack", "Nova", "z") == "not in a straight line"
    s.attack("Nova", "x", 2)
    assert [unit.damage for unit in s.battle.present] == [0, 3, 3, 3, 0]


@pytest.mark.entry("Party Area", "Global Area")
@pytest.mark.parametrize(
    ("area", "damages"), [("Party Area", [0, 0, 3, 3, 0]), ("Global Area", [0, 3, 3, 3, 3])]
)
def test_a_party_is_the_enemies_nearby_and_global_is_everyone_else(area, damages):
    s = battle(A=hero(design(area)), B=foe("E3"), x=foe(), y=foe("G4"), z=foe("H2"))
    assert [unit.damage for unit in s.attack("Nova", "x", 2).battle.present] == damages


@pytest.mark.entry("Final", "Pure")
@pytest.mark.parametrize(
    ("benefits", "offered"),
    [((), {"x/ECS", "x/Gravagne Field"}), (["Pure"], {"x/ECS"}), (["Final"], set())],
)
def test_pure_passes_a_barrier_and_final_every_reaction(benefits, offered):
    guarded = grunt(head=["ECS"], torso=["Gravagne Field"])
    s = duel(*benefits, power=2, x=at("E2", guarded)).attack("Nova", "x", 6)
    assert {each for each in s.offered if each.startswith("x/")} == offered


@pytest.mark.entry("Element Select")
def test_element_select_takes_the_type_that_the_order_gives():
    missile = {"element": "Missile"}  # An Advantage at Range 3, and half of the surplus of 4.
    assert duel().why_not("Attack", "Nova", "x", dials=missile)
    assert duel("Element Select").attack("Nova", "x", 1, 10, dials=missile).x.damage == 5
    assert duel("Element Select").attack("Nova", "x", 10).x.damage == 7


@pytest.mark.entry("Random Element")
@pytest.mark.parametrize(("d4", "dice", "damage"), [(1, [10], 5), (3, [10], 7), (4, [1, 10], 5)])
def test_random_element_is_rolled_as_the_turn_begins(d4, dice, damage):
    s = duel("Random Element", kind="Ballistic").play(d4)
    assert s.attack("Nova", "x", *dice).x.damage == damage


@pytest.mark.entry("Death")
@pytest.mark.parametrize(("before", "after"), [(24, 24), (25, 32)])
def test_death_is_all_or_nothing_and_ignores_armor(before, after):
    s = duel("Death", x=foe(damage=before)).attack("Nova", "x", 6)  # 3 + 4 Penetration.
    assert s.x.damage == after


@pytest.mark.entry("Add Status", "Ideal Target")
@pytest.mark.parametrize(
    ("more", "die", "stuck"),
    [
        ((), 7, True),
        ((), 8, False),
        (["Ideal Target (Grunt)"], 10, True),  # The DN is 7 + 1 + 3.
    ],
)
def test_added_statuses_share_one_test_against_seven_plus_the_power_level(more, die, stuck):
    s = duel("Add Status (Bound)", "Add Status (Shredded)", *more, power=1)
    assert effects(s.attack("Nova", "x", 6, die).x) == ({"Bound", "Shredded"} if stuck else set())


@pytest.mark.entry("Always Add Status")
@pytest.mark.parametrize(("die", "found"), [(5, set()), (6, {"Bound"})])
def test_a_sure_status_needs_only_a_hit(die, found):
    assert effects(duel("Always Add Status (Bound)").attack("Nova", "x", die).x) == found


@pytest.mark.entry("Always Add Status")
def test_an_area_is_broken_for_two_turns():
    s = duel("Always Add Status (Arms)").attack("Nova", "x", 6)
    for _ in range(2):
        assert s.why_not("Attack", "Gun", "A").startswith("Arms ")
        s.wait(2)
    assert s.why_not("Attack", "Gun", "A") is None


@pytest.mark.entry("Random Status", "Always Add Random")
@pytest.mark.parametrize(
    ("benefit", "dice", "found"),
    [
        ("Random Status", (1, 6), {"Bound"}),
        ("Random Status", (1, 7), set()),
        ("Always Add Random", (8,), {"Burning"}),
    ],
)
def test_a_d8_picks_a_random_status(benefit, dice, found):
    assert effects(duel(benefit).attack("Nova", "x", 6, *dice).x) == found


@pytest.mark.entry("Provoke", "Provoked")
def test_the_provoked_must_attack_the_user_for_one_action():
    s = battle(A=hero(design("Provoke")), x=foe(), B=wing("E5")).attack("Nova", "x", 6)
    assert [s.why_not("Attack", "Gun", each) for each in "AB"] == [None, "Provoked by A"]
    assert effects(s.wait().x) == set()


@pytest.mark.entry("Provoked")
def test_an_area_must_catch_the_provoker():
    bomber = at("E2", gunner(gun={"blast": 1}, tier="grunt"))
    s = battle(A=hero(design("Provoke")), x=bomber, B=wing("E6")).attack("Nova", "x", 6)
    assert s.why_not("Attack", "Gun", "A", zone="E6") == "Provoked by A"
    assert s.why_not("Attack", "Gun", zone="B3") is None


@pytest.mark.entry("Provoke")
def test_an_ally_caught_in_the_area_is_not_provoked():
    s = battle(A=hero(design("Provoke", "Line Area")), x=foe(), B=foe("C2")).attack("Nova", "x", 2)
    assert (effects(s.x), effects(s.B)) == ({"Provoked"}, set())


@pytest.mark.entry("Off-Balance Benefit")
def test_off_balance_spoils_an_aim_and_ends_a_duel():
    aim = Effect("Aiming", Until.ACTED, other="B", subject="Gun")
    s = battle(
        A=hero(design("Off-Balance", "Flawless")),
        x=foe(duel="B", effects=(aim,)),
        B=wing("E2", duel="x"),
    ).attack("Nova", "x", 1)
    assert (effects(s.x), s.x.duel, s.B.duel) == (set(), "", "")


@pytest.mark.entry("Dispel")
def test_dispel_takes_what_helps_and_leaves_what_harms():
    held = (Effect("HitUp"), Effect("Shields", amount=9), Effect("Assisted"), Effect("Bound"))
    assert effects(duel("Dispel", x=foe(effects=held)).attack("Nova", "x", 6).x) == {"Bound"}


@pytest.mark.entry("Drain")
def test_drain_heals_what_the_target_lost():
    s = battle(A=hero(design("Drain", power=2), damage=7), x=foe(damage=28), y=foe("H8"))
    assert s.attack("Nova", "x", 6).A.damage == 3


@pytest.mark.entry("Drain", "Exhaustion Limitation")
def test_exhaustion_leaves_one_threshold_whatever_was_drained():
    assert duel("Drain", limits=["Exhaustion"]).attack("Nova", "x", 6).A.left == 1


@pytest.mark.entry("Also Damage MP", "MP Nuke")
@pytest.mark.parametrize(
    ("benefit", "power", "damage", "energy"), [("Also Damage MP", 3, 9, 4), ("MP Nuke", 0, 0, 2)]
)
def test_a_move_can_burn_energy(benefit, power, damage, energy):
    s = battle(A=hero(design(benefit, power=power)), B=wing(), x=foe()).attack("Nova", "x", 7)
    assert (s.x.damage, s.x.energy) == (damage, energy)


@pytest.mark.entry("Side Effects Only")
def test_side_effects_only_always_connects_and_never_hurts():
    s = duel("Always Add Status (Bound)", limits=["Side Effects Only"], power=4)
    assert (s.attack("Nova", "x", 1).x.damage, effects(s.x)) == (0, {"Bound"})


# Limitations.


@pytest.mark.entry("Enabler Part", "Weapon-Based", "At Full HP", "At Zero HP")
@pytest.mark.parametrize(
    ("move", "fit", "unfit", "reason"),
    [
        (design(limits=["Enabler Part (ECS)"]), {}, {"maimed": (Area.HEAD,)}, "needs ECS"),
        (design("Weapon-Based (Gun)"), {}, {"maimed": (Area.ARMS,)}, "needs Gun"),
        (design(limits=["At Full HP"]), {}, {"damage": 1}, "only while unhurt"),
        (design(limits=["At Zero HP"]), {"damage": 24}, {"damage": 23}, "only in the last Level"),
    ],
)
def test_a_move_may_have_a_condition(move, fit, unfit, reason):
    for state, expected in (fit, None), (unfit, reason):
        s = battle(A=hero(move, sheet={"head": ["ECS"]}, **state), x=foe())
        assert s.why_not("Attack", "Nova", "x") == expected


@pytest.mark.entry("One Shot Limitation")
def test_one_shot_is_spent_even_by_a_miss():
    s = duel(limits=["One Shot"]).attack("Nova", "x", 1).wait()
    assert s.why_not("Attack", "Nova", "x") == "spent"


@pytest.mark.entry("Break Self", "System Crash")
@pytest.mark.parametrize(
    ("limit", "lost"),
    [("Break Self", {"legs"}), ("System Crash", {"head", "torso", "arms", "legs"})],
)
def test_a_move_may_break_the_areas_of_all_who_take_part(limit, lost):
    move = design(limits=[limit], area="legs", level=2, partners=["Wing"])
    s = battle(A=hero(move), B=wing(), x=foe()).attack("Nova", "x", 1)
    assert [set(s.battle.kit(unit).lost) for unit in (s.A, s.B)] == [lost, lost]


@pytest.mark.entry("Overload", "Critical Overload", "Exhaustion Limitation")
@pytest.mark.parametrize(
    ("limit", "damage"), [("Overload", 10), ("Critical Overload", 18), ("Exhaustion", 31)]
)
def test_a_move_may_cost_threshold(limit, damage):
    s = battle(A=hero(design(limits=[limit]), damage=2), x=foe())
    assert s.attack("Nova", "x", 1).A.damage == damage


@pytest.mark.entry("Ultimate")
def test_an_ultimate_lands_and_then_disables_all_who_took_part():
    move = design(limits=["Ultimate"], level=5, partners=["Wing"])
    s = battle(A=hero(move), B=wing(), C=wing("A8", combos=()), x=foe()).attack("Nova", "x", 4)
    assert (s.x.damage, s.A.fate, s.B.fate, s.C.fate) == (7, Fate.DISABLED, Fate.DISABLED, None)


# Combos.

PAIR = {"level": 2, "partners": ["Wing"]}


@pytest.mark.entry("Combo", "Escalation")
def test_a_partner_adds_its_attributes_and_pays_will_and_an_action():
    s = battle(A=hero(design(**PAIR)), B=wing("B5", will=4), x=foe()).attack("Nova", "x", 5)
    assert s.x.damage == 8  # 5 + 2 + 2 + 1 passes by 1, then 3 + 4 + 4 less 4 Armor.
    assert [(will(unit), escalation(unit)) for unit in (s.A, s.B)] == [(7, 2), (0, 2)]
    assert s.why_not("Attack", "Gun", "x") == "its Action is spent"
    assert s.play(PASS).wait(2).why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("Combo")
@pytest.mark.parametrize(
    ("partner", "reason"),
    [
        (wing("B6"), "B is too far"),
        (wing(will=3), "B: needs 4 Will"),
        (wing(combos=()), "needs Wing"),
        (wing(fate=Fate.DESTROYED), "needs Wing"),
        (wing(damage=1), "B: only while unhurt"),
        (wing(effects=(Effect("Committed", Until.ACTED),)), "B's Action is spent"),
    ],
)
def test_a_combo_needs_its_partner_to_be_ready(partner, reason):
    s = battle(A=hero(design(limits=["At Full HP"], **PAIR)), B=partner, x=foe())
    assert s.why_not("Attack", "Nova", "x") == reason


@pytest.mark.entry("Combo")
@pytest.mark.parametrize("secret", [True, False])
def test_a_combo_does_not_name_a_move_that_is_still_hidden(secret):
    s = battle(x=hero(design(**PAIR), secret=True), y=wing(secret=secret), A=foe())

    def label(side):
        return view(s.battle, side)["y"].sheet.find("Combo").label

    assert (label(Side.SQUAD), label(Side.ENEMY)) == ("Combo", "Combo (Nova)")
    assert "Nova" not in repr(
        [each.sheet.gear for each in view(s.battle, Side.SQUAD).setup.starters]
    )
    s.attack("Nova", "A", 5)
    assert label(Side.SQUAD) == "Combo (Nova)"


@pytest.mark.entry("Combo")
def test_a_partner_who_may_not_attack_cannot_join_an_attack():
    s = battle(A=hero(design(**PAIR)), B=wing(effects=(Effect("Pinned Down"),)), x=foe())
    assert s.why_not("Attack", "Nova", "x") == "B is pinned down"


@pytest.mark.entry("Combo")
def test_of_two_units_with_the_partners_name_the_nearer_takes_part():
    s = battle(A=hero(design(**PAIR)), B=wing("B8"), C=wing(), x=foe()).attack("Nova", "x", 1)
    assert (will(s.B), will(s.C)) == (10, 6)


@pytest.mark.entry("Combo")
def test_a_partner_named_twice_must_be_two_units():
    lead = hero(design(level=3, partners=["Wing", "Wing"]))
    assert battle(A=lead, B=wing(), x=foe()).why_not("Attack", "Nova", "x") == "needs Wing"
    s = battle(A=lead, B=wing(), C=wing("A2"), x=foe()).attack("Nova", "x", 2)
    assert s.x.damage == 11  # 2 + 6 + 1 just hits, then 3 + 12 less 4 Armor.


@pytest.mark.entry("Combo", "Drain")
def test_a_combo_shares_what_it_drains():
    s = battle(A=hero(design("Drain", **PAIR), damage=5), B=wing(damage=5), x=foe())
    s.attack("Nova", "x", 4)
    assert [unit.damage for unit in s.battle.present] == [2, 2, 7]


@pytest.mark.entry("Combo", "Self Only")
def test_a_partner_doubles_the_healing():
    move = aid(limits=["Self Only"], **PAIR)
    s = battle(A=hero(move, damage=7), B=wing(damage=7), C=foe("A2", damage=7), x=foe())
    assert [unit.damage for unit in s.act("Nova").battle.present] == [1, 1, 7, 0]
    assert (will(s.A), will(s.B)) == (7, 6)


# Support.


@pytest.mark.entry("Support Supermove")
def test_a_support_move_heals_its_user_or_an_ally_within_range_two():
    s = battle(A=hero(aid(power=2)), B=wing("B4", damage=7), C=wing("B5"), x=foe())
    reasons = [s.why_not("Nova", target=each) for each in "ACx"]
    assert reasons == [None, "too far: Range 3", "choose an Ally"]
    assert (s.act("Nova", target="B").B.damage, will(s.A)) == (1, 9)


@pytest.mark.entry(
    "Line Area", "Party Area", "Global Area", "Self Only", "Exclude Self", "Mech Only", "Bio Only"
)
@pytest.mark.parametrize(
    ("move", "target", "healed"),
    [
        (aid(), "B", "B"),
        (aid("Line Area"), "B", "BC"),
        (aid("Party Area"), "", "ABCD"),
        (aid("Global Area"), "", "ABCDx"),
        (aid(limits=["Self Only"]), "", "A"),
        (aid("Party Area", limits=["Exclude Self"]), "", "BCD"),
        (aid("Party Area", limits=["Mech Only"]), "", "ABC"),
        (aid("Party Area", limits=["Bio Only"]), "", "D"),
    ],
)
def test_whom_a_support_move_serves(move, target, healed):
    s = battle(
        A=hero(move, damage=4),
        B=wing("B4", damage=4),
        C=wing("B5", damage=4),
        D=at("M8", grunt(features=["Biological"]), damage=4),
        x=foe(damage=4),
    ).act("Nova", target=target)
    assert "".join(unit.id for unit in s.battle.present if unit.damage == 1) == healed


@pytest.mark.entry(
    "Repair Benefit", "Repair Plus", "Restore MP", "Also Restore MP", "Side Effects Only"
)
@pytest.mark.parametrize(
    ("move", "damage", "energy"),
    [
        (aid("Repair"), 9, 0),
        (aid("Repair Plus"), 1, 0),
        (aid("Restore MP"), 20, 3),
        (aid("Also Restore MP"), 17, 3),
        (aid(limits=["Side Effects Only"]), 20, 0),
    ],
)
def test_what_a_support_move_restores(move, damage, energy):
    s = battle(A=hero(move), x=foe(), B=wing(damage=20, energy=0)).act("Nova", target="B")
    assert (s.B.damage, s.B.energy) == (damage, energy)


@pytest.mark.entry("Cure", "Repair Benefit")
def test_cure_lifts_statuses_before_anything_is_healed():
    ills = tuple(map(Effect, ("Mangled", "Bound", "Shaken", "HitUp")))
    s = battle(A=hero(aid("Repair", "Cure")), x=foe(), B=wing(damage=12, effects=ills))
    assert (s.act("Nova", target="B").B.damage, effects(s.B)) == (1, {"HitUp"})


@pytest.mark.entry("Uncripple")
def test_uncripple_mends_maimed_and_broken_areas():
    hurt = wing(damage=15, maimed=(Area.ARMS,), effects=(Effect("Broken", subject="Legs"),))
    s = battle(A=hero(aid("Uncripple")), B=hurt, x=foe()).act("Nova", target="B")
    assert (s.B.damage, s.battle.kit(s.B).lost) == (12, ())


@pytest.mark.entry("Revive")
@pytest.mark.parametrize(
    ("move", "left"),
    [
        (aid("Revive", power=2), 6),
        (aid("Revive", power=2, limits=["Side Effects Only"]), 1),
        (aid("Revive", "Restore MP", power=2), 1),
    ],
)
def test_revive_turns_one_fatal_blow(move, left):
    s = battle(A=hero(move, damage=31), x=foe(), y=foe("E4")).act("Nova", target="A")
    assert s.attack("Gun", "A", 9).A.left == left
    assert s.attack("Gun", "A", left).A.fate is not None


@pytest.mark.entry("AttackUp", "Temper", "HitUp", "Unity")
@pytest.mark.parametrize(
    ("boons", "dice", "damage"),
    [
        (["AttackUp"], [2], 4),
        (["Temper"], [2], 5),
        (["AttackUp", "Temper"], [2], 7),
        (["HitUp"], [2], 4),
        (["Unity"], [2, 6], 6),
    ],
)
def test_a_boon_for_attacking(boons, dice, damage):
    assert served(*boons).attack("Gun", "x", *dice).x.damage == damage


@pytest.mark.entry(
    "EvadeUp", "Protect", "Shield Benefit", "Forcefield", "Held Reply", "Lasting Reply", "LifeUp"
)
@pytest.mark.parametrize(
    ("boon", "first", "second"),
    [
        ("EvadeUp", 3, 3),
        ("Protect", 3, 3),
        ("Shield (Beam)", 3, 3),
        ("Shield (Melee)", 5, 5),
        ("Forcefield", 2, 2),
        ("Held Reply", 3, 5),
        ("Lasting Reply", 3, 3),
        ("LifeUp", 0, 2),
    ],
)
def test_a_boon_against_two_hits_of_five(boon, first, second):
    s = battle(A=hero(aid(boon)), x=foe(), y=foe("E4")).act("Nova", target="A")
    assert s.attack("Gun", "A", 5).A.damage == first
    assert s.attack("Gun", "A", 5).A.damage == first + second


@pytest.mark.entry("WisdomUp", "LifeUp")
def test_wisdom_is_systems_and_life_is_shields():
    s = served("WisdomUp", "LifeUp")
    assert (s.battle.systems(s.B), shields(s.B)) == (3, 8)


@pytest.mark.entry("Machine Soul", "Organic Soul")
@pytest.mark.parametrize(
    ("soul", "damage", "more"), [("Machine Soul", 4, 1), ("Organic Soul", 2, 0)]
)
def test_a_soul_restores_as_each_turn_begins(soul, damage, more):
    def after(*benefits):
        s = battle(A=hero(aid(*benefits)), B=wing(damage=7, energy=0), x=foe())
        return s.act("Nova", target="B").B

    assert (after(soul).damage, after(soul).energy - after().energy) == (damage, more)


@pytest.mark.entry("Support Supermove")
def test_a_boon_lasts_three_rounds():
    s = battle(A=hero(aid("HitUp")), x=foe()).act("Nova", target="A").wait(4)
    assert effects(s.A) == {"HitUp"}
    assert effects(s.wait().A) == set()


@pytest.mark.entry("Support Supermove")
def test_the_same_boon_from_two_users_does_not_stack():
    s = battle(A=hero(aid("Protect")), B=hero(aid("Protect"), "B3"), x=foe())
    s.act("Nova", target="A").act("Nova", target="A")
    assert s.battle.attributes(s.A).armor == 6


# The veteran.

STRONG = design("Accurate", level=2, power=4)


def test_the_veteran_uses_a_strong_move_that_it_can_pay_for():
    assert next_order(battle(A=hero(STRONG, will=4), x=foe())).weapon == "Nova"


def test_the_veteran_saves_its_will_for_a_greater_move_that_is_near():
    sheet = gunner(supermove={"Jab": design("Accurate", power=2), "Nova": STRONG})
    assert next_order(battle(A=at("B2", sheet, uses={"Will": 3}), x=foe())).weapon == "Gun"


def test_the_veteran_does_not_cripple_itself_for_a_little_more_damage():
    move = design("Accurate", power=2, limits=["Exhaustion"])
    assert next_order(battle(A=hero(move), x=foe(), y=foe("E4"))).weapon != "Nova"


def test_the_veteran_calls_its_partner_for_a_combo():
    move = design("Party Area", power=4, **PAIR)
    assert next_order(battle(A=hero(move), B=wing(), x=foe(), y=foe("E4"))).weapon == "Nova"


@pytest.mark.parametrize(("damage", "heals"), [(0, False), (23, True)])
def test_the_veteran_heals_only_the_hurt(damage, heals):
    s = battle(A=hero(aid(power=5, level=3)), B=wing(damage=damage), x=foe())
    assert (next_order(s).action == "Nova") is heals


@pytest.mark.parametrize(("points", "near"), [(0, False), (3, True)])
def test_the_veteran_stays_by_its_leader_when_their_combo_is_nearly_ready(points, near):
    lead = hero(design("Accurate", power=5, **PAIR), will=points)
    s = battle(B=wing("E2", will=points), A=lead, x=foe("N2"))
    assert (range_from(s, "B2") <= 3) is near


# Names that look like labels.


@pytest.mark.parametrize("name", ["Nova", "Nova (EX)", "Gun (Mk II)"])
def test_holding_a_move_reveals_that_move_whatever_its_name(name):
    sheet = gunner(tier="rival", supermove={name: aid()})
    s = battle(x=at("E2", sheet, uses={"Will": 10}, secret=True), A=foe("B2"))
    assert s.act("Delay", target="A", dials={"held": name}).x.seen == (name,)


@pytest.mark.parametrize("name", ["Wing", "Iron Will"])
def test_a_missing_partner_is_never_taken_for_a_lack_of_will(name):
    s = battle(A=hero(design(level=2, partners=[name])), x=foe())
    assert why_not(s.battle, s.A, s.A.sheet.find("Nova"), ignore_will=True) == f"needs {name}"


def test_a_partners_lack_of_will_is_the_moves():
    s = battle(A=hero(design(level=2, partners=["Wing"])), B=wing(will=0), x=foe())
    move = s.A.sheet.find("Nova")
    assert why_not(s.battle, s.A, move).startswith("B: needs ")
    assert why_not(s.battle, s.A, move, ignore_will=True) is None
