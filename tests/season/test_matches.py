from functools import partial
from itertools import repeat

import pytest

from ggg_tui.season.on_foot import match_actions
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.prompts import at_once
from ggg_tui.season.scenes.scene import Scene
from tests.season.on_foot import (
    DEATHBLOWS,
    Fight,
    Playing,
    dice_left,
    pilot,
    scene_of,
    taken,
    tough,
    words,
)

ATTACK = "Attack Lout"


def test_the_rulebooks_own_brawl():
    jeff = pilot(name="Jeff", nature="Prodigy", fitness=1, awareness=2)
    blade = pilot("Combat (Expert: Firearms)", name="Blade", nature="Ace", fitness=2, awareness=1)
    fight = Fight(jeff, blade, [3, 5, 9, 7]).choose("Attack Blade")
    assert (taken(blade), jeff.layers(), fight.us.out) == (0, [6, 1, 0], False)
    assert "Jeff, Willpower: [7]+6 = 13 v 10, passed" in words(fight.scene)


def test_damage_is_the_surplus_and_tension_rises_each_round():
    lout = tough()
    fight = Fight(pilot(), lout, [4, 1, 4, 1, 4, 1])
    assert [taken(lout) for _ in range(3) if fight.choose(ATTACK)] == [0, 1, 1 + 2]


@pytest.mark.parametrize(
    ("dice", "grazed"), [([4, 3], ["Lout"]), ([3, 4], ["Rei"]), ([5, 5], []), ([3, 3], [])]
)
def test_a_hit_for_no_damage_says_so(dice, grazed):
    told = words(Fight(pilot(), dice=dice).choose(ATTACK).scene)
    assert [name for name in ("Rei", "Lout") if f"{name} is only grazed" in told] == grazed


def test_an_attack_always_trades_its_advantages():
    lout = tough()
    Fight(pilot("Combat (Master)"), lout, [9, 9, 1]).choose(ATTACK)
    assert taken(lout) == 18 + 4 + 1 - 9


def test_an_armed_match_uses_firearms():
    rei = pilot("Combat (Amateur: Firearms)")
    chances = [Fight(rei, tags=tags).options[ATTACK].chance * 100 for tags in ((), ["armed"])]
    assert chances == [70, 91]


@pytest.mark.parametrize(("theirs", "genre", "damage"), [(5, 0, 0), (7, 0, 3), (7, 2, 0)])
def test_initiative_adds_genre_points(theirs, genre, damage):
    rei = pilot()
    rei.boons["genre"] = genre
    match = FootMatch(scene_of(rei, dice=[5, theirs, 7]), [rei], [pilot(name="Lout")], frozenset())
    Playing(match.play(partial(match_actions.turn, match)))
    assert taken(rei) == damage


def test_surprise_is_one_action_at_an_advantage_before_initiative():
    lout = tough()
    fight = Fight(pilot(), lout, [2, 8, 10, 1], surprise=1).choose(ATTACK)
    assert (taken(lout), fight.options[ATTACK].chance * 10, dice_left(fight.scene)) == (4, 7, [])


@pytest.mark.parametrize(("dice", "damage"), [([6], 0), ([5, 2, 7], 3)])
def test_an_ambush_is_seen_coming_on_awareness(dice, damage):
    rei = pilot()
    fight = Fight(rei, dice=[*dice, 10, 1], surprise=-1)
    assert (taken(rei), dice_left(fight.scene)) == (damage, [])


@pytest.mark.parametrize(
    ("die", "damage", "foes_dice"), [(3, 0, 1), (4, 0, 2), (7, 1, 2), (8, 2, 2), (9, 2, 3)]
)
def test_disruption_halves_downwards_and_hinders_for_a_round(die, damage, foes_dice):
    lout = tough()
    fight = Fight(pilot(), lout, [die, *[1] * foes_dice]).choose("Disrupt > Lout")
    assert (taken(lout), dice_left(fight.scene), fight.foe.conditions) == (damage, [], [])


@pytest.mark.parametrize(
    ("before", "damage", "dice", "dns", "out"),
    [
        (0, 3, [], [], False),
        (0, 4, [6], [10], False),
        (0, 4, [5], [10], True),
        (4, 1, [], [], False),
        (4, 4, [10, 10], [15], True),
        (3, 5, [1, 1], [10], True),
        (3, 5, [9, 9, 9, 9], [10, 15], True),
        (8, 4, [9, 9, 9], [20], True),
        (12, 1, [9, 9, 9], [20], True),
        (12, 0, [], [], False),
    ],
)
def test_each_layer_lost_is_a_willpower_test(before, damage, dice, dns, out):
    fight = Fight(pilot(), dice=dice)
    fight.foe.member.wound(before)
    Playing(fight.match.damage(fight.foe, damage))
    tested = [int(said.words.split(" v ")[1][:2]) for said in fight.scene.told if " v " in said[0]]
    assert (tested, fight.foe.out, dice_left(fight.scene)) == (dns, out, [])


def test_passing_the_last_test_keeps_a_pilot_up_until_the_next_damage():
    fight = Fight(pilot(willpower=7), dice=[9, 9, 9, 9, 9, 8])
    fight.us.member.wound(32)
    assert [fight.us.out for _ in "12" if Playing(fight.match.damage(fight.us, 1))] == [False, True]


def test_the_dark_hinders_attacks_and_not_willpower():
    fight = Fight(pilot(), dice=[10, 9, 5], tags=["dark"]).choose(ATTACK)
    assert (fight.result, dice_left(fight.scene)) == (True, [])


def test_a_match_is_lost_by_falling_or_by_giving_in():
    assert Fight(pilot(), dice=[1, 10, 1]).choose(ATTACK).result is False
    assert Fight(pilot()).choose("Give in").result is False


def test_a_match_in_which_nobody_falls_ends_after_twenty_rounds():
    rei, lout = pilot(awareness=20), pilot(name="Lout", awareness=20)
    match = FootMatch(scene_of(rei, dice=repeat(1)), [rei], [lout], frozenset())
    assert (
        Playing(match.play(partial(match_actions.turn, match))).choose(*[ATTACK] * 20).result
        is False
    )
    assert "breaks off" in words(match.scene)


def test_a_proxy_takes_the_damage_and_never_tests_willpower():
    rei = pilot("Armored Land Vehicle")
    fight = Fight(rei, dice=[1, 10, 9], tags=["outdoors"]).choose(ATTACK)
    assert (taken(rei), fight.us.left, fight.us.out) == (0, 12 - 5, False)
    Playing(fight.match.damage(fight.us, 7))
    assert (taken(rei), fight.us.out) == (0, True)
    assert Fight(rei, tags=["outdoors"]).us.left == 12  # On foot, now that it is wrecked.


def test_a_vehicle_stays_outside():
    rei = pilot("Armored Land Vehicle")
    Fight(rei, dice=[1, 7]).choose(ATTACK)
    assert taken(rei) == 3


def test_what_needs_no_roll_is_no_attack():
    rei = pilot("Technobane", "Polyglot")
    fight = Fight(rei, tags=["machine", "language"])
    assert list(fight.options) == [
        ATTACK,
        "Disrupt > Lout",
        "Delay Initiative > After Lout",
        "Give in",
    ]


def armed_to_the_teeth():
    deathblows = (f"{name} (5)" for name in DEATHBLOWS)
    others = ("Ingenious", "Genius", "Force (Master)", "Ether Drive (Force: Telekinetic Strikes)")
    return pilot(*deathblows, *others, intellect=3, willpower=20)


def test_the_menu_stays_small_with_every_deathblow_and_a_miracle():
    fight = Fight(armed_to_the_teeth(), [tough(name) for name in "ABC"])
    sizes = [len(fight.options) for name in DEATHBLOWS if fight.choose(f"Call {name}")]
    assert max(sizes) <= 3 + 3 * 4 + 6
    assert "Special attacks > Force > every foe" in fight.options


def test_the_autopilot_finishes_a_match_with_all_that():
    rei = armed_to_the_teeth()
    match = FootMatch(Scene(scene_of(rei).run), [rei], [pilot(name=n) for n in "AB"], frozenset())
    assert Playing(match.play(partial(match_actions.turn, match))).on_autopilot(60).result is True


def test_calling_a_deathblow_and_taking_it_back_costs_nothing():
    rei = pilot("Finisher (1)")
    fight = Fight(rei)
    before = list(fight.options)
    fight.choose(*["Call Finisher", "Take back Finisher"] * 3)
    assert (list(fight.options), rei.uses, fight.match.tension) == (before, {}, 1)


def test_a_tie_in_initiative_is_rolled_again():
    ours, theirs = pilot(), tough()
    scene = scene_of(ours, dice=[5, 5 + ours.genre, 2, 9, 1])  # The foe wins, and misses.
    match = FootMatch(scene, [ours], [theirs], frozenset())
    Playing(match.play(partial(match_actions.turn, match)))
    assert [fighter.member for fighter in match.order] == [theirs, ours]


def test_a_pilot_may_delay_their_initiative_once_a_round():
    fight = Fight([pilot(), pilot(name="Kai")], tough(), dice=[1, 1])
    fight.choose("Delay Initiative > After Lout")
    assert fight.prompt.title == "Kai's Turn"
    fight.choose("Attack Lout")
    assert (fight.prompt.title, fight.match.tension) == ("Rei's Turn", 1)
    assert not any("Delay" in path for path in fight.options)


@pytest.mark.parametrize(("die", "able"), [(5, ["Kai"]), (6, ["Rei", "Kai"])])
def test_a_layer_lost_outside_a_match_is_a_willpower_test_too(die, able):
    scene = scene_of(pilot(), pilot(name="Kai"), dice=[die])
    at_once(scene.hurt(scene.run.crew[0], 3))
    at_once(scene.hurt(scene.run.crew[0], 1))
    assert [member.name for member in scene.able] == able
