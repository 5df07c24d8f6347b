"""Unless a test says otherwise, every mecha is a Dynamic whose Gun deals its die.

Its locations are 1-2 Head, 3-5 Torso, 6-8 Arms and 9-10 Legs, with pools of 6, 10, 10 and 6.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from ggg_tui.data.library import find_operation, shipped_units
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.events import Maimed, Told
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Tier
from ggg_tui.rules.state import Ending, Fate, Outcome
from ggg_tui.rulesets.hit_locations.designs import layout_for, part_values
from ggg_tui.ui.art.areas import area_picture
from ggg_tui.ui.battle.draw_cache import DrawCache
from ggg_tui.ui.battle.prompts.plans import plan_view
from ggg_tui.ui.battle.side_panel import SidePanel
from tests.content import CONTENT
from tests.gm.choices import choice, next_order
from tests.missions import mission, task
from tests.skirmish import Skirmish, at, gunner, mecha, order

HEAD, TORSO, ARMS, LEGS = 1, 3, 6, 9  # A face of the location die for each.
SHARES = {"head": 2, "torso": 3, "arms": 3, "legs": 2}
POOLS = {"head": 6, "torso": 10, "arms": 10, "legs": 6}
QUALITIES = ("Attack", "Defend", "Useful")
PISTOL = {
    "head": ["Pistol"],
    "custom": {name: {"type": "Beam", "accurate": 6} for name in ("Gun", "Pistol")},
}


def layout(shares=SHARES, **areas):
    """Each Area takes one list of Qualities and Extras, and otherwise has only Attack."""

    def part(area):
        names = areas.pop(area, ())
        qualities = [name for name in names if name in QUALITIES] or ["Attack"]
        extras = [name for name in names if name not in QUALITIES]
        return {"locations": shares[area], "qualities": qualities, "extras": extras}

    return {area: part(area) for area in shares} | areas


def built(sheet=None, **areas):
    keys = {"arms": ["Gun"], "custom": {"Gun": {"type": "Beam", "accurate": 6}}} | (sheet or {})
    return mecha(**keys, hit_locations=layout(**areas))


def foe(sheet=None, **areas):
    return built({"tier": "grunt"} | (sheet or {}), **areas)


def hurt(**wounds):
    return {
        "damage": sum(wounds.values()),
        "uses": {f"Layout:{area}": taken for area, taken in wounds.items()},
        "maimed": tuple(Area(area) for area, taken in wounds.items() if taken == POOLS[area]),
    }


def field(**keys):
    return Skirmish(variants=["hit-locations"], **keys)


def facing(ours=None, theirs=None, a=None, x=None, zone="E2", **more):
    """A, with Systems 1, acts before x, a Grunt with Systems 0."""
    return field(
        A=at("B2", ours or built(), **a or {}), x=at(zone, theirs or foe(), **x or {}), **more
    ).play()


def panel(s, unit="x"):
    abilities = s.battle.kit(s[unit])[Ability.status_text]
    return next(
        line for a in abilities if a.name == "Layout" for line in a.status_text(s.battle, s[unit])
    )


def shoot(s, *script, target="x", **dials):
    return s.attack(
        "Gun", target, *script, dials={k.replace("_", " "): v for k, v in dials.items()}
    )


def rounds(s, count):
    """Let whole Rounds go by, and put the Tension back so that the Gun still deals its die."""
    s.wait(count * len(s.state.initiative)).state.tension = 1
    return s


@pytest.mark.entry("Hit Locations", "Layout")
@pytest.mark.parametrize(
    ("faces", "left"),
    [
        ((1, 2), "Head 2 Tor 10 Arm 10 Leg 6"),
        ((3, 4, 5), "Head 6 Tor 6 Arm 10 Leg 6"),
        ((6, 7, 8), "Head 6 Tor 10 Arm 6 Leg 6"),
        ((9, 10), "Head 6 Tor 10 Arm 10 Leg 2"),
    ],
)
def test_a_d10_places_a_hit(faces, left):
    assert {panel(shoot(facing(), 4, face)) for face in faces} == {left}


@pytest.mark.entry("Layout")
def test_the_threshold_is_shared_in_proportion():
    shield = foe({"chassis": "Shield"}, shares={"head": 1, "torso": 4, "arms": 3, "legs": 2})
    assert panel(facing(theirs=shield)) == "Head 6 Tor 24 Arm 18 Leg 12"


@pytest.mark.entry("Layout")
def test_a_miss_rolls_no_location_and_suppress_chooses_one():
    assert shoot(facing(theirs=foe({"chassis": "Eagle"})), 1).x.damage == 0
    s = facing().attack("Gun", "x", 8, action="Suppress", dials={"called shot": "Legs"})
    assert panel(s) == "Head 6 Tor 10 Arm 10 Leg 2"


@pytest.mark.entry("Burned Out")
def test_an_empty_area_is_lost_and_a_lost_level_maims_nothing():
    s = shoot(facing(), 9, ARMS)
    assert (s.x.levels_lost, s.x.maimed) == (1, ())
    s = shoot(facing(), 10, ARMS)
    assert [event.words for event in s.happened(Maimed)] == ["Arms Burned Out"]
    assert s.why_not("Attack", "Gun", "A")


@pytest.mark.entry("Burned Out")
@pytest.mark.parametrize(
    ("before", "face", "left"),
    [
        ({}, HEAD, "Head ✗ Tor 8 Arm 10 Leg 6"),
        ({"legs": 6}, LEGS, "Head 6 Tor 2 Arm 10 Leg ✗"),
        ({"torso": 7}, TORSO, "Head 6 Tor ✗ Arm 5 Leg 6"),
        ({"torso": 10}, LEGS, "Head 6 Tor ✗ Arm 8 Leg ✗"),
    ],
)
def test_further_damage_goes_next_door(before, face, left):
    assert panel(shoot(facing(x=hurt(**before)), 8, face)) == left


@pytest.mark.entry("Burned Out")
def test_repairs_mend_a_burned_out_area_last():
    s = facing(a=hurt(head=6, arms=1) | {"genre": 0}).act("Micromanage", 5)
    assert (panel(s, "A"), s.A.maimed) == ("Head 4 Tor 10 Arm 10 Leg 6", ())
    s = facing(a=hurt(head=6, arms=9) | {"genre": 0}).act("Micromanage", 5)
    assert (panel(s, "A"), s.A.maimed) == ("Head ✗ Tor 10 Arm 6 Leg 6", ("head",))


@pytest.mark.entry("Burned Out", "Tough")
def test_a_boss_never_burns_out_though_its_tough_areas_count():
    s = shoot(facing(theirs=built({"tier": "boss"})), 10)
    assert (s.x.damage, s.x.maimed) == (10, ())
    s = facing(theirs=built({"tier": "boss"}, head=["Tough (2)"]))
    assert (s.forecast("Gun", "x").maim, s.forecast("Gun", "x").rout) == (0, 0)
    assert (shoot(s, 10, HEAD).x.damage, s.x.maimed) == (8, ())


@pytest.mark.entry("Layout")
def test_a_third_burned_out_area_routs_and_a_routed_leader_loses_the_battle():
    def ending(die):
        x, y = hurt(head=6, legs=6, arms=5) | {"leader": True}, at("H8", foe())
        s = shoot(facing(x=x, y=y), die, ARMS)
        return s.x.fate, s.state.outcome

    assert ending(4) == (None, None)
    assert ending(5) == (Fate.ROUTED, Outcome(Side.SQUAD, Ending.LEADER_FELL))


@pytest.mark.entry("Layout")
def test_a_unit_with_a_last_stand_is_never_routed():
    frame = built({"archetypes": ["Invincible Frame"]})
    s = facing(theirs=frame, x=hurt(head=6, legs=6, arms=9))
    assert s.forecast("Gun", "x").rout == 0
    assert (len(shoot(s, 8, ARMS).x.maimed), s.x.fate) == (3, None)
    assert (
        facing(theirs=frame, x=hurt(head=6, legs=6, arms=10, torso=8)).forecast("Gun", "x").maim
        == 0
    )


@pytest.mark.entry("Burned Out")
def test_burning_out_the_wanted_area_meets_a_maim_objective_and_a_rout_elsewhere_fails_it():
    wanted = mission(task("maim", "x", area=Area.HEAD))
    assert shoot(facing(mission=wanted), 6, HEAD).state.outcome.ending is Ending.OBJECTIVE_MET
    s = shoot(facing(x=hurt(torso=10, legs=6, arms=9), mission=wanted), 1, ARMS)
    assert s.state.outcome.ending is Ending.OBJECTIVE_FAILED


@pytest.mark.entry("Layout")
def test_the_forecast_worked_by_hand():
    # Head or Legs (4 faces) need 6 or more, and Torso or Arms (6 faces) need 10.
    assert facing().forecast("Gun", "x").maim == pytest.approx(0.4 * 0.5 + 0.6 * 0.1)
    # The Arms (3 faces) need 3. All else ends up on the Torso, which needs 10.
    found = facing(x=hurt(head=6, legs=6, arms=7)).forecast("Gun", "x")
    assert (found.maim, found.rout) == pytest.approx((0.3 * 0.8 + 0.7 * 0.1,) * 2)


@pytest.mark.entry("Layout", "Spray", "Splash", "Tough")
def test_the_forecast_agrees_with_playing_every_die():
    ours, theirs = built(arms=["Spray (2)", "Splash"]), foe(head=["Tough"], arms=["Tough (2)"])
    before = hurt(legs=6, head=2, torso=4)
    damage, burned, routed = Counter(), 0, 0
    sprays, places = {1: 8, 10: 2}, {HEAD: 2, TORSO: 3, ARMS: 3, LEGS: 2}
    for die, spray, place in product(range(1, 11), sprays, places):
        x = shoot(facing(ours, theirs, x=before), die, spray, place).x
        chance = Fraction(sprays[spray] * places[place], 1000)
        damage[x.damage - 12] += chance
        burned += chance * (len(x.maimed) > 1 or x.fate is not None)
        routed += chance * (x.fate is not None)
    found, capped = facing(ours, theirs, x=before).forecast("Gun", "x"), Counter()
    for amount, chance in found.odds.damage.chances().items():
        capped[min(20, amount)] += chance
    assert capped == damage
    assert (found.maim, found.rout) == pytest.approx((float(burned), float(routed)))


def joined(upgrades, alpha=None, beta=None):
    """Alpha and Beta start Combined, and the order is Alpha, x, Beta, y."""
    one = built({"name": "Alpha", "other": [upgrades[0]]}, **alpha or {})
    two = built({"name": "Beta", "other": [upgrades[1]]} | PISTOL, **beta or {})
    units = {"A": at("B2", one), "x": at("E2", foe()), "B": at("B8", two), "y": at("E3", foe())}
    return field(formation=True, **units).play(f"A/{upgrades[0].split(' (')[0]}/with Beta")


@pytest.mark.entry("Layout", "Burned Out")
def test_a_unison_keeps_its_wounds_from_form_to_form_and_takes_each_forms_die():
    beta = {"shares": {"head": 4, "torso": 2, "arms": 2, "legs": 2}}
    s = joined(["Unison Combination (Beta)", "Unison Combination (Alpha)"], beta=beta)
    shoot(s.wait(), 7, HEAD, target="A")
    assert panel(s, "B") == "Head ✗ Tor 9 Arm 10 Leg 6"
    shoot(s.wait(), 3, 5, target="B")  # Beta's Torso is 5-6.
    assert (panel(s, "A"), s.A.maimed) == ("Head ✗ Tor 6 Arm 10 Leg 6", ("head",))


@pytest.mark.entry("Qualities")
def test_a_combined_unit_fires_a_partners_weapon_from_any_area():
    s = joined(["God Combination (Alpha, Beta)"] * 2, alpha={"head": ["Useful"]})
    assert s.attack("Pistol", "x", 4, TORSO).x.damage == 4


@pytest.mark.entry("Qualities", "Extras")
def test_without_attack_a_weapon_has_a_disadvantage_and_no_extras():
    assert shoot(facing(built(arms=["Defend", "Strong"])), 8, 3, TORSO).x.damage == 3


@pytest.mark.entry("Extras", "Strong")
def test_an_extra_serves_its_own_area_and_the_torsos_serve_the_core():
    assert shoot(facing(built(arms=["Strong (2)"], head=["Strong"])), 3, TORSO).x.damage == 5
    cored = built({"arms": [], "core": ["Gun"]}, torso=["Strong"], arms=["Strong (3)"])
    assert shoot(facing(cored), 3, TORSO).x.damage == 4


@pytest.mark.entry("Area Extra")
def test_area_strikes_one_more_enemy_a_rank():
    others = {"y": at("E3", foe()), "z": at("F2", foe()), "B": at("E1", built())}
    s = shoot(facing(built(arms=["Area"]), **others), 4, HEAD, LEGS)
    assert (s.x.damage, s.y.damage + s.z.damage, s.B.damage) == (4, 4, 0)
    assert shoot(facing(built(arms=["Area (2)"]), y=at("E4", foe())), 4, HEAD).y.damage == 0


@pytest.mark.entry("Advanced")
def test_advanced_calls_shots_and_at_rank_two_cannot_miss():
    assert facing().why_not("Attack", "Gun", "x", dials={"called shot": "Head"})
    assert shoot(facing(built(arms=["Advanced"])), 6, called_shot="Head").x.maimed == ("head",)
    eagle = foe({"chassis": "Eagle"})  # A 1 makes 10 against Evasion 11.
    assert shoot(facing(built(arms=["Advanced", "Strong"]), eagle), 1).x.damage == 0
    assert shoot(facing(built(arms=["Advanced (2)", "Strong"]), eagle), 1, TORSO).x.damage == 1


@pytest.mark.entry("Advanced")
def test_a_useful_action_prefers_the_area_that_cannot_fail():
    s = facing(built(head=["Useful", "Fast"], legs=["Useful", "Advanced (2)"]))
    assert s.act("Restrict", 1, target="x").x.effect("Restricted").left == 1


@pytest.mark.entry("Burn")
def test_burn_deals_its_rank_at_a_rolled_location_as_the_targets_turn_ends():
    s = shoot(facing(built(arms=["Burn (2)"])), 3, TORSO).act("Micromanage", 1, LEGS)
    assert panel(s) == "Head 6 Tor 7 Arm 10 Leg 4"
    s = shoot(facing(built(arms=["Burn"]), foe(torso=["Tough"])), 1, TORSO)
    assert not s.x.effect("Burning")


@pytest.mark.entry("Spray")
@pytest.mark.parametrize(("rank", "die", "damage"), [(1, 9, 3), (1, 10, 6), (2, 8, 3), (2, 9, 6)])
def test_spray_may_double(rank, die, damage):
    assert shoot(facing(built(arms=[f"Spray ({rank})"])), 3, die, TORSO).x.damage == damage


@pytest.mark.entry("Tough")
@pytest.mark.parametrize(("before", "face", "dealt"), [(0, HEAD, 3), (0, TORSO, 5), (6, HEAD, 5)])
def test_tough_guards_its_own_area_until_it_burns_out(before, face, dealt):
    s = facing(theirs=foe(head=["Tough (2)"]), x=hurt(head=before))
    assert shoot(s, 5, face).x.damage == before + dealt


@pytest.mark.entry("Fast")
def test_fast_helps_attacks_useful_tests_and_defence():
    fast = built(arms=[*QUALITIES, "Fast (2)"])
    assert shoot(facing(fast), 3, TORSO).x.damage == 5
    assert facing(fast).act("Restrict", 2, target="x").x.effect("Restricted")  # 2 + 1 + 2 is 5.
    s = facing(fast).act("Defend", dials={"area": "Arms"})
    assert shoot(s, 9, target="A").A.damage == 4


@pytest.mark.entry("Reflect")
@pytest.mark.parametrize(("dice", "back"), [((2, 7), 0), ((2, 8, HEAD), 4), ((4,), 0)])
def test_reflect_may_return_the_penetration_of_an_attack_that_deals_nothing(dice, back):
    s = facing(built(legs=["Defend", "Reflect"])).act("Defend", dials={"area": "Legs"})
    assert shoot(s, *dice, target="A").x.damage == back


@pytest.mark.entry("Splash")
def test_splash_adds_damage_next_door():
    assert panel(shoot(facing(built(arms=["Splash (2)"])), 3, LEGS)) == "Head 6 Tor 8 Arm 10 Leg 3"


@pytest.mark.entry("Aim Extra")
@pytest.mark.parametrize(("idle", "bonus"), [(0, 0), (2, 2), (4, 3)])
def test_aim_builds_up_and_is_spent(idle, bonus):
    s = shoot(rounds(facing(built(arms=["Aim"])), idle), 2, TORSO)
    assert s.x.damage == 2 + bonus
    s.wait().state.tension = 1
    assert shoot(s, 2, ARMS).x.damage == 4 + bonus


@pytest.mark.entry("Size")
def test_size_counts_only_the_ranks_that_every_area_has():
    huge = {area: ["Size (2)"] for area in SHARES}
    assert shoot(facing(built(**huge)), 3, TORSO).x.damage == 5
    assert shoot(facing(built(**huge | {"legs": []})), 3, TORSO).x.damage == 3
    # The smaller one's +2 Accuracy turns a miss into a hit, which is then 2 weaker.
    eagle = foe({"chassis": "Eagle"}, **huge)
    assert facing(theirs=eagle).forecast("Gun", "x").odds.hit == 1
    assert shoot(facing(theirs=eagle), 6, TORSO).x.damage == 4


@pytest.mark.entry("Defend", "Defending")
def test_defend_adds_evasion_and_takes_even_a_called_shot_until_the_next_turn():
    assert facing().why_not("Defend") == "no Area can Defend"
    s = facing(built(legs=["Defend"]), foe(arms=["Advanced"])).act("Defend", dials={"area": "Legs"})
    shoot(s, 7, target="A", called_shot="Head")
    assert (panel(s, "A"), s.A.effect("Defending")) == ("Head 6 Tor 10 Arm 10 Leg 2", None)


def useful(zone="E2", theirs=None, **more):
    return facing(built(head=["Useful"]), theirs, zone=zone, **more)


@pytest.mark.entry("Qualities", "Restrict", "Restricted")
@pytest.mark.parametrize(("die", "turns"), [(3, 0), (4, 1), (8, 1), (9, 2)])
def test_a_useful_test_lasts_a_turn_for_each_degree(die, turns):
    s = useful().act("Restrict", die, target="x")
    for turn in range(3):
        assert s.forecast("Gun", "A").numbers.advantage == -(turn < turns)
        s.wait(2)


@pytest.mark.entry("Qualities", "Restrict", "Hold")
def test_a_useful_action_needs_the_quality_the_range_and_to_match_the_targets_systems():
    assert facing().why_not("Restrict", target="x") == "no Area is Useful"
    assert useful(a=hurt(head=6)).why_not("Restrict", target="x") == "no Area is Useful"
    assert useful("F2").why_not("Restrict", target="x") == "no enemy in Range"
    assert useful("D2").why_not("Hold", target="x") == "no enemy in Range"
    assert not useful(theirs=built()).act("Restrict", 4, target="x").x.effect("Restricted")


@pytest.mark.entry("Stun", "Stunned")
def test_stun_stops_an_areas_weapons_and_extras():
    s = useful().act("Stun", 4, target="x", dials={"area": "Arms"})
    assert s.why_not("Attack", "Gun", "A")
    assert s.wait(2).why_not("Attack", "Gun", "A") is None
    s = useful(theirs=foe({"arms": [], "core": ["Gun"]}, torso=["Strong (2)"]))
    s.act("Stun", 4, target="x", dials={"area": "Torso"})
    assert shoot(s, 3, TORSO, target="A").A.damage == 3


@pytest.mark.entry("Distract", "Distracted")
def test_distract_ends_a_duel_and_bars_the_next_engage():
    assert useful().why_not("Distract", target="x") == "not in a Duel"
    s = useful("B2", gunner("Melee", tier="grunt"), a={"duel": "x"}, x={"duel": "A"})
    s.act("Distract", 10, target="x")
    assert (s.A.duel, s.why_not("Engage", "Gun", "A")) == ("", "Distracted")
    assert s.wait(2).why_not("Engage", "Gun", "A") is None


@pytest.mark.entry("Hold", "Held")
def test_hold_stops_moving_and_disengaging():
    assert useful("C2").act("Hold", 4, target="x").why_not("Boost", to="D2") == "cannot Move"
    s = useful("B2", a={"duel": "x"}, x={"duel": "A"}).act("Hold", 4, target="x")
    assert s.why_not("Disengage", to="C2") == "held fast"


@pytest.mark.entry("Extra Actions", "Overreaching")
def test_an_extra_action_needs_another_area_has_no_move_and_hinders_both():
    s = shoot(facing(built(PISTOL)).play("A/Extra Actions/1 more"), 9, 2, TORSO)
    assert s.why_not("Attack", "Gun", "x") == "Arms already used"
    assert s.why_not("Attack", "Pistol", "x", to="C2") == "cannot Move"
    s.attack("Pistol", "x", 3, 9, TORSO)
    assert (s.x.damage, s.turn.unit.id, s.A.effect("Overreaching")) == (5, "x", None)


@pytest.mark.entry("Extra Actions")
def test_extra_actions_are_limited_by_the_areas_left_and_one_pass_ends_them():
    s = facing(a=hurt(legs=6))
    assert [s.turn.why_not(f"A/Extra Actions/{n} more") is None for n in (2, 3)] == [True, False]
    s.play("A/Extra Actions/2 more").act("Micromanage", 1)
    assert s.why_not("Micromanage") == "Head already used"
    assert s.play("pass").turn.unit.id == "x"
    assert s.turn.why_not("x/Extra Actions/1 more")


@pytest.mark.entry("Overreaching")
def test_extra_actions_weaken_useful_tests_and_defend():
    s = facing(built(head=["Useful"], legs=["Defend"])).play("A/Extra Actions/1 more")
    s.act("Restrict", 5, target="x").act("Defend", dials={"area": "Legs"})  # 5 + 1 - 2 fails.
    assert shoot(s, 7, target="A").A.damage == 5


@pytest.mark.entry("Extra Actions", "Aim Extra")
def test_a_useful_action_takes_up_the_area_whose_aim_it_spent():
    s = rounds(facing(built(head=["Useful", "Aim"], legs=["Useful", "Fast"])), 2)
    s.play("A/Extra Actions/1 more").act("Restrict", 1, target="x")
    assert (s.why_not("Micromanage"), s.why_not("Maneuver")) == ("Head already used", None)


@pytest.mark.entry("Pilot Action")
def test_a_pilot_acts_once_a_round_within_range():
    s = facing(y=at("I2", foe()))
    assert s.turn.why_not("A/Face/y")
    assert s.play("A/Face/x").turn.why_not("A/Guts/A") == "already used"
    assert s.wait().turn.why_not("x/Guts/x")
    assert (s.wait(2).turn.why_not("A/Guts/A"), s.x.effect("Face")) == (None, None)


@pytest.mark.entry("Face", "Guts")
@pytest.mark.parametrize(("option", "damage"), [("A/Face/x", 5), ("A/Guts/A", 6)])
def test_face_and_guts_help_an_attack(option, damage):
    assert shoot(facing().play(option), 4, TORSO).x.damage == damage


@pytest.mark.entry("Hands", "Feet")
@pytest.mark.parametrize(("option", "damage"), [("A/Hands/x", 2), ("A/Feet/A", 3)])
def test_hands_and_feet_blunt_one(option, damage):
    assert shoot(facing().play(option).wait(), 4, TORSO, target="A").A.damage == damage


@pytest.mark.entry("Brains")
def test_brains_shows_an_entry_and_calls_shots_on_that_enemy_alone():
    s = facing(built(arms=["Area"]), x={"secret": True}, y=at("E3", foe())).play("A/Brains/x")
    assert s.x.seen == ("Gun",)
    assert s.why_not("Attack", "Gun", "y", dials={"called shot": "Head"})
    shoot(s, 6, LEGS, called_shot="Head")
    assert (s.x.maimed, s.y.maimed) == (("head",), ("legs",))


@pytest.mark.entry("Relationships")
def test_a_relationship_adds_to_an_attack_and_wears_down_with_each_miss():
    ours, rival = built(relationships=["Nemesis (2)"]), foe({"name": "Nemesis"})
    assert shoot(facing(ours, rival), 3, TORSO, **{"for": "Nemesis"}).x.damage == 5
    s = facing(ours, foe({"name": "Nemesis", "chassis": "Eagle", "enhancements": {"evasion": 4}}))
    for _ in range(2):
        shoot(s, 1, **{"for": "Nemesis"}).wait()
    assert s.why_not("Attack", "Gun", "x", dials={"for": "Nemesis"})


@pytest.mark.entry("Relationships")
@pytest.mark.parametrize(("die", "fell"), [(1, True), (2, False)])
def test_a_relationship_adds_to_a_useful_test(die, fell):
    s = facing(built(head=["Useful"], relationships=["Nemesis (2)"]), foe({"name": "Nemesis"}))
    s.act("Restrict", die, target="x", dials={"for": "Nemesis"})
    assert bool(s.x.effect("Restricted")) != fell
    assert any("falls to 1" in event.words for event in s.happened(Told)) == fell


@pytest.mark.entry("Relationships")
@pytest.mark.parametrize(
    ("own", "friends", "at_stake"), [(15, 15, ""), (16, 0, "Home"), (0, 16, "Pal")]
)
def test_home_and_friends_are_at_stake_two_levels_down(own, friends, at_stake):
    pal = at("B8", built({"name": "Pal"}), damage=friends)
    s = facing(built(relationships=["Home", "Pal"]), a={"damage": own}, B=pal)
    allowed = (n for n in ("Home", "Pal") if not s.why_not("Attack", "Gun", "x", dials={"for": n}))
    assert "".join(allowed) == at_stake


def finisher(s):
    dials = s.turn.dials(order("Attack", "Gun", "x"))
    return next(({dial.key: dial.values[-1]} for dial in dials if dial.key == "finisher"), None)


@pytest.mark.entry("Finishing Move")
def test_the_finishing_move_comes_once_from_round_three_and_needs_the_attack_quality():
    s = rounds(facing(built(finishing_move="Big Bang")), 1)
    assert finisher(s) is None
    shoot(rounds(s, 1), 1, 3, TORSO, **finisher(s))
    assert s.x.damage == 3 + 2 * 3
    assert "BIG BANG!" in [event.words for event in s.happened(Told)]
    assert finisher(s.wait()) is None
    assert finisher(rounds(facing(built(arms=["Defend"])), 2)) is None


def problems(table):
    keys = {"name": "Test", "chassis": "Dynamic", "tier": "grunt", "hit_locations": table}
    return read_build(CONTENT, keys, "test").problems


@pytest.mark.entry("Layout")
def test_every_sample_units_layout_is_legal():
    for name, sheet in shipped_units(CONTENT).items():
        made = layout_for(CONTENT, sheet)
        assert problems({str(area): part_values(made[area]) for area in MAIMABLE}) == (), name
        assert made.size == 3 or sheet.tier is not Tier.BOSS


@pytest.mark.entry("Hit Locations")
def test_the_levee_is_fought_under_these_rules():
    assert all(
        each.sheet.find("Layout")
        for each in find_operation(CONTENT, "The Levee").to_setup().starters
    )


@pytest.mark.entry("Layout", "Qualities", "Extras", "Reflect", "Relationships")
@pytest.mark.parametrize(
    ("table", "problem"),
    [
        (layout(SHARES | {"head": 1}), "the Areas have 9 locations, and need 10"),
        (layout(SHARES | {"torso": 5, "arms": 1}), "Torso locations: 5, and the limit is 4"),
        (layout(head=[*QUALITIES, "Tough (3)"]), "Head points: 5, and the limit is 4"),
        (layout(arms=["Advanced (2)", "Advanced"]), "Arms Advanced: 3, and the limit is 2"),
        (layout(legs=["Reflect"]), "Legs: Reflect needs the Defend Quality"),
        ({"relationships": ["Home (4)"]}, "Points in Home: 4, and the limit is 3"),
        (
            {"relationships": ["A (3)", "B (3)", "C"]},
            "Points of Relationships: 7, and the limit is 6",
        ),
    ],
)
def test_build_rules(table, problem):
    assert problems(table) == (problem,)


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ({"head": {"locations": 2}}, "torso"),
        (layout(arms=["Stronk"]), "Stronk"),
        (layout() | {"legs": {"locations": 2, "qualities": ["Dance"]}}, "Dance"),
        (layout() | {"legs": {"locations": 0}}, "locations"),
        (layout() | {"legs": {"extras": ["Fast"]}}, "locations"),
        (layout() | {"legs": 2}, "legs"),
        (layout(tail={"locations": 1}), "tail"),
    ],
)
def test_a_mistake_in_the_file_is_named(table, named):
    with pytest.raises(FileError, match=named):
        problems(table)


def test_the_veteran_calls_its_shot_on_the_area_that_would_rout():
    s = facing(built(arms=["Advanced"]), x=hurt(head=6, legs=6, arms=9))
    assert next_order(s).dial("called shot") == "Arms"


def test_the_veteran_uses_brains_to_go_for_the_wanted_area():
    s = facing(mission=mission(task("maim", "x", area=Area.LEGS)))
    assert next_order(s).dial("called shot") == "Legs"


def test_the_veteran_takes_guts_before_a_lone_attack():
    assert choice(facing(a={"genre": 0})) == "A/Guts/A"


def test_the_veteran_uses_its_finishing_move_when_hurt():
    s = rounds(facing(a=hurt(torso=9, legs=5, head=5) | {"genre": 0}), 2)
    assert next_order(s).dial("finisher")


def test_the_veteran_hinders_an_enemy_that_it_cannot_hurt():
    wall = foe({"enhancements": {"armor": 20}})
    s = facing(built(head=["Useful", "Fast (3)"]), wall, a={"genre": 0})
    assert next_order(s).action in ("Stun", "Restrict")


@pytest.mark.entry("Tough")
def test_tough_reduces_a_shot_that_strays_onto_an_ally():
    ally = at("E2", foe(torso=["Tough (2)"]), duel="x")
    s = facing(x={"duel": "B"}, B=ally)
    # The five even dice stray, and three faces of the location die take 2 from each.
    assert s.forecast("Gun", "x").odds.stray_damage.mean == pytest.approx((30 - 5 * 2 * 0.3) / 10)
    assert shoot(s, 6, TORSO).B.damage == 4


def test_the_picture_shows_what_is_left_of_each_area():
    s = facing(x=hurt(head=6, arms=3))
    lines = [line.plain[17:] for line in area_picture(CONTENT, s.battle, s["x"], 60, 7)]
    assert lines[::2] == ["Head ✗ 0/6", "Torso 10/10", "Arms  7/10, Gun", "Legs  6/6"]


def test_a_called_shot_marks_its_area_on_the_targets_picture():
    turn, cache = facing().turn, DrawCache()

    def panel(dials):
        view = plan_view(turn, order("Suppress", "Gun", "x", dials=dials))
        return "".join(
            line.plain for line in SidePanel(CONTENT, view, cache, 45).lines(40, has_log=False)
        )

    assert "▒" not in panel(None)
    called = panel({"called shot": "Legs"})
    assert ("▒" in called, called.count("Legs ▸")) == (True, 1)
