"""The Clads and their Systems. One Harm of the source is 2 Damage."""

import pytest
from attrs import evolve

from ggg_tui.abilities.statuses import shields
from ggg_tui.data.rule_sets import switch_on
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.gunbare.rules.clads import heat
from tests.content import CONTENT
from tests.gm.choices import choice
from tests.skirmish import Skirmish, at, gunner


def calm(**units):
    """Everyone is equipped, but there is no Mothership and no twist."""

    def equipped(setup):
        on = switch_on(CONTENT, setup, ["gunbare"])
        return evolve(on, rules=(), starters=on.starters[: len(setup.starters)])

    return Skirmish(mission=equipped, **units)


def clad(generation, *systems, sets=(), **keys):
    designs = {"systems": list(systems), "sets": list(sets)}
    return gunner(archetypes=[f"{generation}-Clad"], gunbare=designs, **keys)


def foe(zone, **state):
    return at(zone, gunner(tier="grunt"), **state)


def flying(generation, *systems, zones="E2", hot=0, state=None, **others):
    """A is in B2, and the enemies x, y, z and w are in `zones`."""
    foes = dict(zip("xyzw", map(foe, zones.split()), strict=False))
    own = at("B2", clad(generation, *systems), uses={"Heat": hot}, **state or {})
    return calm(A=own, **others, **foes)


def hurt(s):
    return [unit.damage for unit in s.state.units.values() if unit.side is Side.ENEMY]


def under(*names):
    return tuple(map(Effect, names))


def has(unit):
    return {effect.name for effect in unit.effects}


@pytest.mark.entry("Alloy-Clad", "Carbon-Clad", "Xeno-Clad")
@pytest.mark.parametrize(
    ("generation", "armor", "threshold", "shielded"),
    [("Alloy", 5, 8, 0), ("Carbon", 4, 8, 2), ("Xeno", 4, 9, 0)],
)
def test_what_each_generation_adds_to_a_dynamic(generation, armor, threshold, shielded):
    unit = flying(generation).A
    own = unit.sheet.attributes
    assert (own.armor, own.threshold, shields(unit)) == (armor, threshold, shielded)


@pytest.mark.entry("Carbon-Clad")
def test_carbon_shields_come_back_each_turn_and_do_not_pile_up():
    s = flying("Carbon").wait().attack("Gun", "A", 5)
    assert (s.A.damage, shields(s.A)) == (3, 2)
    assert shields(s.wait(2).A) == 2


@pytest.mark.entry("Clad", "Heat")
def test_one_system_a_turn_takes_no_action_and_heat_stops_at_the_limit():
    s, salvo = flying("Alloy"), "A/Sidewinder Missiles"
    s.play(salvo)
    assert (heat(s.A), s.turn.unit.id, s.turn.why_not("A/OV-K v.1")) == (2, "A", "already used")
    s.wait(2).play(salvo).wait(2)
    assert (heat(s.A), s.turn.why_not(salvo)) == (4, "Overheated")
    assert flying("Alloy", hot=3).turn.why_not(salvo) == "too much Heat"


@pytest.mark.entry("Carbon-Clad", "Heat")
@pytest.mark.parametrize(("hot", "why"), [(3, None), (4, "too much Heat"), (6, "Overheated")])
def test_carbon_holds_six_heat(hot, why):
    assert flying("Carbon", hot=hot).turn.why_not("A/Pinaka Cannon/x") == why


@pytest.mark.entry("Clad")
def test_a_system_is_lost_with_its_area():
    s = flying("Alloy", state={"maimed": ("torso",)})
    assert s.turn.why_not("A/Sidewinder Missiles") == "not on offer"


@pytest.mark.entry("Vent")
def test_venting_is_an_action_for_two_heat():
    s = flying("Alloy", hot=4).act("Vent")
    assert (heat(s.A), s.turn.unit.id) == (2, "x")
    assert flying("Alloy").why_not("Vent") == "no Heat"
    assert flying("Xeno").why_not("Vent") == "no such Action"


@pytest.mark.entry("Sidewinder Missiles", "Macross Salvo Battery", "Pinaka Cannon", "Gandiva Ray")
@pytest.mark.entry("Indra Chakra Defense System", "Laser Khanda", "Astra Blaster")
@pytest.mark.parametrize(
    ("generation", "use", "zones", "damage", "price"),
    [
        ("Alloy", "Sidewinder Missiles/w", "C2 E2 F2 G2", [0, 4, 4, 4], 2),
        ("Alloy", "Sidewinder Missiles", "C2 G2 H2", [4, 4, 0], 2),
        ("Alloy", "Macross Salvo Battery", "B2 D5 G2 H2", [2, 2, 2, 0], 2),
        ("Carbon", "Pinaka Cannon/x", "G2 H3 I2", [4, 2, 0], 3),
        ("Carbon", "Gandiva Ray", "C2 D2 E2 L2", [2, 2, 0, 2], 3),
        ("Carbon", "Indra Chakra Defense System", "B2 C3 D2", [2, 2, 0], 2),
        ("Carbon", "Laser Khanda/x", "C2 C3", [6, 0], 2),
        ("Carbon", "Astra Blaster/x", "D2", [12], 6),
    ],
)
def test_systems_that_deal_damage_with_no_roll(generation, use, zones, damage, price):
    s = flying(generation, use.partition("/")[0], zones=zones).play(f"A/{use}")
    assert (hurt(s), heat(s.A)) == (damage, price)


@pytest.mark.parametrize(
    ("generation", "system", "zones"),
    [
        ("Alloy", "Thumper Missile", "C2 M2"),
        ("Carbon", "Pinaka Cannon", "H2"),
        ("Carbon", "Astra Blaster", "C2 H2"),
        ("Carbon", "Laser Khanda", "D2"),
        ("Xeno", "Extrude Flesh", "H2"),
        ("Xeno", "Fragility Venom", "D2"),
    ],
)
def test_a_system_keeps_to_its_bands(generation, system, zones):
    assert flying(generation, system, zones=zones).turn.why_not(f"A/{system}") == "nobody in Range"


@pytest.mark.entry("Combat Vents")
def test_combat_vents_scald_friend_and_foe():
    assert flying("Alloy", hot=3).turn.why_not("A/Combat Vents") == "not Overheated"
    s = flying("Alloy", zones="C2 D2", hot=4, B=foe("A1")).play("A/Combat Vents")
    assert (hurt(s), s.B.damage, s.A.damage, heat(s.A)) == ([2, 0], 2, 0, 0)


@pytest.mark.entry("Conductive Plating")
@pytest.mark.parametrize(("into", "damage", "passed"), [("x", 6, 0), ("B", 0, 3)])
def test_conductive_plating_overheats_at_three_and_passes_it_on(into, damage, passed):
    s = flying("Alloy", "Conductive Plating", zones="C2", hot=3, B=at("A1", clad("Carbon")))
    s.play(f"A/Conductive Plating/{into}")
    assert (heat(s.A), s.x.damage, heat(s.B)) == (0, damage, passed)


@pytest.mark.entry("Thumper Missile", "Radiation")
def test_a_thumper_leaves_radiation_for_a_round():
    s = flying("Alloy", "Thumper Missile", zones="E2 E2 F2 F3").play("A/Thumper Missile/x")
    assert hurt(s) == [6, 4, 0, 0]
    s.wait(3).act("Micromanage", 1, to="E2").wait(5).act("Micromanage", 1, to="E2")
    assert hurt(s) == [6, 4, 4, 0]


@pytest.mark.entry("OV-K v.1")
def test_overkill_doubles_one_attack():
    s = flying("Alloy").play("A/OV-K v.1").attack("Gun", "x", 3)
    assert s.x.damage == 6
    assert s.wait().attack("Gun", "x", 1).x.damage == 6 + 2  # Tension is 2 by now.


@pytest.mark.entry("G-KATA v.1")
def test_gun_kata_waits_for_a_plain_attack_and_adds_one_target():
    s = flying("Alloy", "G-KATA v.1", zones="E2 E4 B7").play("A/G-KATA v.1")
    assert hurt(s.attack("Gun", "z", 2, action="Suppress")) == [0, 0, 1]
    assert hurt(s.wait(3).attack("Gun", "x", 2))[:2] == [3, 3]  # Tension is 2 by now.


@pytest.mark.entry("IK-KF v.1")
def test_kung_fu_gives_one_more_action_that_is_not_offensive():
    s = flying("Alloy", "IK-KF v.1").play("A/IK-KF v.1")
    assert s.why_not("Attack", "Gun", "x") == "no Offensive Action"
    assert s.act("Boost", to="D2").attack("Gun", "x", 4).x.damage == 4


@pytest.mark.entry("Star-Streak Boosters", "Crippled")
def test_star_streak_crosses_the_map_unless_crippled():
    s = flying("Alloy", zones="N9").play("A/Star-Streak Boosters/x")
    assert (s.A.zone.distance(s.x.zone), heat(s.A), s.turn.unit.id) == (1, 2, "A")
    s = flying("Alloy", zones="N9", state={"effects": under("Crippled")})
    assert s.turn.why_not("A/Star-Streak Boosters") == "it cannot leave"


@pytest.mark.entry("360 Microthrusters")
@pytest.mark.parametrize(("shielded", "damage"), [(0, 6), (4, 2)])
def test_microthrusters_avoid_the_first_damage_only(shielded, damage):
    effects = (Effect("Shields", amount=shielded),) * bool(shielded)
    s = flying("Alloy", "360 Microthrusters", zones="E2 B5 E5", state={"effects": effects})
    s.play("A/360 Microthrusters").wait().attack("Gun", "A", 1).attack("Gun", "A", 4)
    assert (s.A.damage, shields(s.A)) == (0, shielded)  # Against Armor 5, the 1 dealt nothing.
    assert s.attack("Gun", "A", 7).A.damage == damage


@pytest.mark.entry("H2 Nanohive")
@pytest.mark.parametrize(("use", "left", "dealt"), [("mend", 3, 3), ("boost", 5, 5)])
def test_the_nanohive_mends_or_boosts(use, left, dealt):
    s = flying("Alloy", B=foe("B3", damage=5)).play(f"A/H2 Nanohive/{use} B").wait()
    s.attack("Gun", "x", 3)
    assert (heat(s.A), s.B.damage, s.x.damage) == (1, left, dealt)


@pytest.mark.entry("EM Pulse")
def test_an_em_pulse_catches_its_user_too_until_its_next_turn():
    s = flying("Alloy", "EM Pulse", zones="D2 E2").play("A/EM Pulse")
    assert has(s.A) == has(s.x) == {"Scrambled", "Systems Jammed"}
    assert not has(s.y)
    assert not has(s.wait(3).A) | has(s.x)


@pytest.mark.entry("Mantra Cooling", "Systems Jammed")
@pytest.mark.parametrize(
    ("to", "effects", "left"), [(None, (), 3), ("C2", (), 5), (None, under("Systems Jammed"), 5)]
)
def test_mantra_cooling_needs_stillness(to, effects, left):
    s = flying("Carbon", hot=5, state={"effects": effects})
    assert heat(s.act("Micromanage", 1, to=to).A) == left


@pytest.mark.entry("Asana Vents")
def test_asana_vents_work_when_overheated():
    assert heat(flying("Carbon", "Asana Vents", hot=6).play("A/Asana Vents").A) == 0


@pytest.mark.entry("Gandiva Ray")
@pytest.mark.parametrize(("to", "second"), [(None, 5), ("B3", 2)])
def test_the_gandiva_ray_steadies(to, second):
    s = flying("Carbon", "Gandiva Ray").play("A/Gandiva Ray").act("Micromanage", 1, to=to)
    assert s.wait().play("A/Gandiva Ray").x.damage == 2 + second


@pytest.mark.entry("Astra Blaster")
def test_the_astra_blaster_takes_as_much_heat_as_is_chosen():
    s = flying("Carbon", hot=2).play("A/Astra Blaster/x", "3")
    assert (s.prompts[0].choices, heat(s.A), s.x.damage) == (("4", "3", "2", "1"), 5, 6)


@pytest.mark.entry("Pralaya Javelin", "Forged")
def test_a_javelin_is_hurled_on_the_next_turn_or_lost():
    def forged():
        s = flying("Carbon", "Asana Vents", "Pralaya Javelin", zones="L2", hot=3)
        return s.play("A/Pralaya Javelin/forge", "3")

    assert forged().turn.why_not("A/Pralaya Javelin/x") == "already used"
    s = forged().wait(2).play("A/Pralaya Javelin/x")
    assert (s.x.damage, heat(s.A), s.A.effect("Forged")) == (12, 6, None)
    assert forged().wait(3).A.effect("Forged") is None


@pytest.mark.entry("Metabolism", "Systems Jammed")
def test_metabolism_mends_each_turn_unless_jammed():
    s = flying("Xeno")
    s.A.damage = 7
    assert s.wait(2).A.damage == 5
    s.A.effects = under("Systems Jammed")
    assert s.wait(2).A.damage == 5
    assert s.turn.why_not("A/Extrude Flesh/x") == "Systems Jammed"


@pytest.mark.entry("Consumption")
def test_consumption_regains_half_of_one_attack():
    s = flying("Xeno", "Consumption", state={"damage": 7}).play("A/Consumption")
    assert s.attack("Gun", "x", 6).A.damage == 4
    assert s.wait().attack("Gun", "x", 6).A.damage == 4


@pytest.mark.entry("Extrude Flesh")
@pytest.mark.parametrize("status", ["Scrambled", "Crippled", "Systems Jammed"])
def test_extrude_flesh_inflicts_the_chosen_status(status):
    s = flying("Xeno", zones="G2").play("A/Extrude Flesh/x", status)
    assert (has(s.x), s.A.damage) == ({status}, 2)


@pytest.mark.entry("Xeno-Clad")
def test_a_xeno_clad_cannot_spend_its_last_threshold():
    s = flying("Xeno", "Consumption", state={"damage": 34})
    assert s.turn.why_not("A/Extrude Flesh/x") == "too badly hurt"


@pytest.mark.entry("Fragility Venom")
def test_venom_exposes():
    s = flying("Xeno", "Fragility Venom", zones="C2").play("A/Fragility Venom/x")
    assert (s.A.damage, s.attack("Gun", "x", 3).x.damage) == (2, 7)


@pytest.mark.entry("Umbilical Tether")
@pytest.mark.parametrize(("zone", "left"), [("G3", 3), ("H3", 5)])
def test_a_tether_shares_mending_within_range_five(zone, left):
    s = flying("Xeno", B=foe("C3", damage=5)).play("A/Umbilical Tether/B")
    s.B.zone = s.B.zone.parse(zone)
    s.wait(3)
    assert (s.A.damage, s.B.damage) == (2, left)


@pytest.mark.entry("Osteoplastic")
def test_osteoplastic_shields_close_allies():
    s = flying("Xeno", "Osteoplastic", zones="C2", B=foe("C3"), C=foe("D3"))
    s.play("A/Osteoplastic")
    assert (s.A.damage, [shields(s[each]) for each in "ABCx"]) == (4, [4, 4, 0, 0])


@pytest.mark.entry("Unchecked Growth")
@pytest.mark.parametrize(("zone", "dealt"), [("C2", 6), ("D2", 2)])
def test_unchecked_growth_lasts_through_the_next_turn(zone, dealt):
    s = flying("Xeno", "Consumption", zones=zone).play("A/Unchecked Growth")
    s.attack("Gun", "x", 2).attack("Gun", "A", 5)
    assert (s.x.damage, s.A.damage, has(s.A)) == (dealt, 6 + 1, {"Unchecked Growth"})
    assert not has(s.wait().A)


@pytest.mark.entry("Project Fruit")
def test_project_fruit_trades_six_for_eight():
    s = flying("Xeno", "Project Fruit", B=foe("C3", damage=10)).play("A/Project Fruit/B")
    assert (s.A.damage, s.B.damage) == (6, 2)


def test_the_veteran_uses_a_system_before_its_action():
    assert choice(flying("Carbon", "Laser Khanda", zones="C2")) == "A/Laser Khanda/x"
    assert choice(flying("Alloy", zones="E2 E4 E6")) == "A/Sidewinder Missiles"


def test_the_veteran_sheds_heat():
    assert choice(flying("Carbon", "Asana Vents", hot=6)) == "A/Asana Vents"
    assert choice(flying("Alloy", zones="C2", hot=4)) == "A/Combat Vents"


def test_the_veteran_does_not_vent_over_a_dying_ally():
    s = flying("Alloy", hot=4, B=foe("A1", damage=31))
    assert choice(s) != "A/Combat Vents"


@pytest.mark.entry("OV-K v.1", "Shields")
def test_overkill_doubles_the_damage_before_shields_take_their_share():
    s = flying("Alloy", "OV-K v.1").play("A/OV-K v.1")
    s.x.gain(Effect("Shields", amount=4))
    assert (s.attack("Gun", "x", 3).x.damage, shields(s.x)) == (2, 0)


@pytest.mark.entry("Shields", "Suppress")
def test_shields_take_their_share_before_suppress_halves_the_rest():
    s = flying("Alloy")
    s.x.gain(Effect("Shields", amount=4))
    assert (s.attack("Gun", "x", 10, action="Suppress").x.damage, shields(s.x)) == (3, 0)
