"""The Traits. Those that work in the infirmary are with the errands."""

import pytest

from ggg_tui.rules.sheet import Kind
from ggg_tui.season.on_foot.pilot_ability import MIRACLE, PilotAbility
from ggg_tui.season.prompts import at_once
from ggg_tui.season.spans import Span
from tests.content import CONTENT
from tests.season.on_foot import (
    Fight,
    Playing,
    attempt,
    dice_left,
    methods,
    net,
    pilot,
    roll,
    scene_of,
    taken,
    tough,
)

ATTACK = "Attack Lout"


def test_all_54_traits_have_behaviour():
    assert pilot("Lucky").abilities
    assert (len(CONTENT.of_kind(Kind.TRAIT)), {*PilotAbility.registry}) == (
        54,
        {*CONTENT.of_kind(Kind.TRAIT), MIRACLE},
    )


@pytest.mark.parametrize(
    ("trait", "amount", "within", "outside"),
    [
        ("Animal Person", 1, "Animal Handling, animal", "Biology, animal"),
        ("Intimidating", 1, "Intimidation", "Haggling"),
        ("Intimidating", 1, "Bluffing, fright", "Bluffing"),
        ("Performer (Opera)", 1, "Music, show", "Balance, show"),
        ("Danger Instinct", 1, "Awareness, ambush", "Running, ambush"),
        ("Gamer (Go)", 1, "Strategy, game", "Strategy"),
        ("Jaded", 1, "Willpower, horror", "Biology, horror"),
        ("Shrewd", 1, "Resources, officials", "Law, officials"),
        ("Streetwise", 1, "Resources, street", "Resources, officials"),
        ("Superior Immune System", 1, "Willpower, poison", "Chemistry, poison"),
        ("Weapon Expertise (Rifles)", 1, "Firearms, armed", "Brawling"),
        ("Weapon Expertise (Rifles)", 1, "History, weapons", "History"),
        ("Alluring", 1, "Bluffing, charm", "Bluffing"),
        ("Living Database", 2, "History, lore", "History"),
        ("Masterwork Tool (Medicine)", 1, "Diagnostics", "Biology"),
        ("Digital Aide", 1, "Hacking", "Physics"),
        ("Personal Facility (Medicine, Sciences)", 1, "Biology, base", "Biology"),
        ("Personal Facility (Medicine, Sciences)", 1, "First Aid, base", "Law, base"),
        ("Icarus-Class Powered Armor", 1, "Climbing", "Balance"),
        ("Armored Land Vehicle", 1, "Driving", "Boats"),
        ("Cyborg", -1, "Haggling", "Forgery"),
        ("Cyborg", -1, "Interrogation, lies", "Interrogation"),
        ("Nightmare", -1, "Haggling", "Intimidation"),
        ("Technobane", -1, "Hacking", "Physics"),
        ("Technobane", -1, "Planes", "Running"),
        ("Wild", 1, "Puzzles", "Running"),
        ("Wild", 1, "Foraging", "Haggling"),
        ("Wild", 1, "Empathy, animal", "Empathy"),
        ("Wild", -1, "Physics", "Willpower"),
        ("Wild", -1, "Resources", "Fitness"),
    ],
)
def test_a_trait_sways_one_test_and_not_another(trait, amount, within, outside):
    tests = (each.split(", ") for each in (within, outside))
    assert [net(pilot(trait), name, 10, *tags) for name, *tags in tests] == [amount, 0]


def test_a_second_focus_does_not_stack():
    assert net(pilot("Gamer (Go)", "Gamer (Chess)"), "Strategy", 10, "game") == 1


def test_make_do_removes_the_disadvantage_and_is_no_advantage():
    rei = pilot("Make Do")
    assert attempt(rei, "Repairs", 10, "improvised").modifiers == []
    assert net(rei, "Repairs", 10, "improvised", "dark") == -1


@pytest.mark.parametrize(("dice", "result"), [([6, 9], 13), ([5, 9, 2], 6)])
def test_polyglot_knows_the_language_on_intellect_10(dice, result):
    picked = methods(attempt(pilot("Polyglot"), "Law", 10, "language"))["by Polyglot"]
    assert roll(picked, *dice).result == result


@pytest.mark.parametrize(("result", "advantages"), [(9, 0), (10, 1), (14, 1), (15, 2)])
def test_an_omni_counter_reads_at_10_and_15(result, advantages):
    picked = methods(attempt(pilot("Omni-Counter"), "Puzzles", 10, "unseen"))["by Omni-Counter"]
    assert (picked.pre_roll.attempt.test.skill, picked.with_pre_roll(result).dice.net) == (
        "Electronics",
        advantages,
    )


@pytest.mark.parametrize(
    ("trait", "test", "dice", "result"),
    [
        ("Ingenious", ("Hacking", 15), [3, 4], 11),
        ("Hard Work and Guts", ("Hacking", 10, "dark", "improvised"), [3], 7),
        ("Jack of all Trades", ("Hacking",), [3, 4], 8),
        ("Invisibility Device", ("Shadowing",), [3, 4], 8),
        ("Technobane", ("Hacking", 20, "machine"), [], 0),
    ],
)
def test_what_works_once_an_episode_is_spent_win_or_lose(trait, test, dice, result):
    rei, method = pilot(trait), f"by {trait}"
    tried = attempt(rei, *test)
    assert roll(methods(tried)[method], *dice)[:2] == (result, trait == "Technobane")
    rei.rest(Span.SCENE)
    assert method not in methods(tried)
    rei.rest(Span.EPISODE)
    assert method in methods(tried)


@pytest.mark.parametrize(
    ("trait", "for_the_scene"),
    [("Hard Work and Guts", "scene:unhindered"), ("Jack of all Trades", "scene:Electronics")],
)
def test_a_pilots_counts_have_the_keys_that_runs_store(trait, for_the_scene):
    rei = pilot(trait)
    roll(methods(attempt(rei, "Hacking", 10, "dark"))[f"by {trait}"], 3)
    assert rei.uses == {f"episode:{trait}": 1, for_the_scene: 1}
    rei.rest(Span.SCENE)
    assert rei.uses == {f"episode:{trait}": 1}


@pytest.mark.parametrize(
    ("trait", "dice", "later"),
    [("Hard Work and Guts", [1], [0, 0]), ("Jack of all Trades", [1], [0, -1])],
)
def test_what_lasts_until_the_scene_ends(trait, dice, later):
    rei = pilot(trait)
    roll(methods(attempt(rei, "Hacking", 10, "dark"))[f"by {trait}"], *dice)
    assert [net(rei, name, 10, "dark") for name in ("Hacking", "Law")] == later
    scene_of(rei).close()
    assert net(rei, "Hacking", 10, "dark") == -1


@pytest.mark.parametrize(("trait", "nature"), [("Genius", "Ace"), ("Spirit of Steel", "Prodigy")])
def test_a_substitute_attribute_is_spent_only_by_a_success(trait, nature):
    tried, method = attempt(pilot(trait, nature=nature), "Haggling"), f"by {trait}"
    assert [roll(methods(tried)[method], die).result for die in (3, 4)] == [9, 10]
    assert method not in methods(tried)


def test_lucky_rolls_again_with_an_advantage_once():
    tried = attempt(pilot("Lucky"), "Hacking")
    assert roll(tried, 1, answers=["Let it stand"]).result == 5
    assert roll(tried, 1, 2, 5, answers=["Lucky"])[:3] == (9, False, 1)
    assert roll(tried, 1).result == 5


def test_lucky_rolls_a_whole_extended_test_again():
    tried = attempt(pilot("Lucky"), "Repairs", tries=2)
    assert roll(tried, 1, 1, 1, 2, 3, 1, answers=["Lucky"])[1:3] == (False, 2 + 1)


def test_gumshoe_passes_one_failed_test_of_awareness():
    rei = pilot("Gumshoe")
    assert not roll(attempt(rei, "Hacking"), 1).passed
    assert roll(attempt(rei, "Puzzles", 20), 1, answers=["Gumshoe"])[1:3] == (True, 0)
    assert not roll(attempt(rei, "Puzzles"), 1).passed


def test_common_sense_backs_out_of_one_test_that_the_player_chose():
    rei = pilot("Common Sense")
    assert not roll(attempt(rei, "Willpower"), 1).withdrawn
    assert roll(attempt(rei, "Law", 10, "chosen"), 1, answers=["Common Sense"]).withdrawn
    assert not roll(attempt(rei, "Law", 10, "chosen"), 1).withdrawn


@pytest.mark.parametrize(("dice", "result"), [([6, 5, 6], 15), ([5, 5], 9)])
def test_i_was_here_all_along_on_a_10(dice, result):
    tried, kai = attempt(pilot(), "Law", 15), pilot("I was Here all Along", name="Kai")
    assert roll(methods(tried, kai)["with Kai there all along"], *dice).result == result
    assert list(methods(tried, kai)) == [""]


def test_leadership_gives_an_advantage_for_each_5():
    tried, kai = attempt(pilot(), "Law", 12), pilot("Leadership", name="Kai")
    picked = methods(tried, kai)["with Kai's Leadership"]
    assert [picked.pre_roll.advantages_for(result) for result in (4, 5, 9, 10, 15)] == [
        0,
        1,
        1,
        2,
        3,
    ]
    roll(picked, 1, 1, 1)
    assert list(methods(tried, kai)) == [""]


def test_leadership_in_a_match_lasts_the_scene():
    rei, kai = pilot("Leadership"), pilot(name="Kai")
    scene = Fight([rei, kai], dice=[6]).choose("Leadership").scene
    assert [net(each, "Law") for each in (rei, kai)] == [0, 2]
    scene.close()
    assert net(kai, "Law") == 0


# Deathblows. A plain attack in Round 1 does its die less 4.


def strike(deathblows, dice, foes):
    rei = tough("Rei", *(f"{deathblow} (2)" for deathblow in deathblows))
    whom = "Attack every foe" if "Multitargeting" in deathblows else ATTACK
    return Fight(rei, foes, dice).choose(*(f"Call {deathblow}" for deathblow in deathblows), whom)


@pytest.mark.parametrize(
    ("deathblows", "dice", "damage"),
    [
        (["Finisher"], [7], 6),
        (["Finisher"], [4], 0),
        (["Precise"], [7], 4),
        (["Finisher", "Precise"], [9, 7], 8),
    ],
)
def test_deathblows_that_add_damage(deathblows, dice, damage):
    fight = strike(deathblows, [*dice, 1], lout := tough())
    assert (taken(lout), dice_left(fight.scene)) == (damage, [])


def test_a_deathblow_has_as_many_uses_an_episode_as_its_cost_hit_or_miss():
    fight = strike(["Finisher"], [1] * 4, tough()).choose("Call Finisher", ATTACK)
    assert "Call Finisher" not in fight.options
    fight.us.member.rest(Span.EPISODE)
    assert Fight(fight.us.member).options["Call Finisher"].note == "2 left"


def test_defensive_hinders_attacks_by_each_5_of_the_result():
    fight = strike(["Defensive"], [5, 10, 10, 6], tough())
    assert (taken(fight.us.member), dice_left(fight.scene), fight.us.conditions) == (2, [], [])


def test_multitargeting_reads_one_roll_against_each_defense():
    foes = [tough("A"), pilot(name="B", nature="Ace")]
    strike(["Multitargeting"], [8, 1, 1], foes)
    assert [*map(taken, foes)] == [4, 2]


def test_multitargeting_cannot_dodge_a_later_foes_cover():
    foes = [tough("A"), tough("B", "Body Suit")]
    strike(["Multitargeting"], [10, 6, 1, 1], foes)
    assert [*map(taken, foes)] == [2, 2]


@pytest.mark.parametrize(("die", "advantages"), [(4, 0), (5, 1), (8, 1), (9, 2)])
def test_stunning_opens_the_foe_to_others(die, advantages):
    fight = Fight([pilot("Stunning (1)"), pilot(name="Kai")], tough(), [die])
    match = fight.choose("Call Stunning", ATTACK).match
    assert match.attack(match.fighters[1], fight.foe).dice.net == advantages


def test_tearing_bleeds_for_d10_turns_and_stacks():
    fight = strike(["Tearing"], [5, 2, 1, 4, 2, 1, 1, 1, 1, 1], lout := tough())
    seen = [taken(lout), fight.choose("Call Tearing", ATTACK) and taken(lout)]
    seen += [taken(lout) for _ in range(2) if fight.choose(ATTACK)]
    assert seen == [1 + 1, 2 + 1 + 2, 5 + 1, 6]


# Assets.


@pytest.mark.parametrize(
    ("asset", "within", "outside"),
    [
        ("Ally", "Strategy", "Law"),
        ("Fame", "Speeches", "Running"),
        ("Organization", "Puzzles", "Speeches"),
        ("Wealth", "Repairs", "Running"),
    ],
)
def test_an_asset_settles_its_own_kind_of_test_if_there_is_time(asset, within, outside):
    rei, method = pilot(f"{asset} (5)"), f"by {asset}"
    assert roll(methods(attempt(rei, within, 20, "chosen"))[method], 1).passed
    rei.debts.clear()
    assert method not in methods(attempt(rei, outside, 20, "chosen"))
    assert method not in methods(attempt(rei, within, 20, "chosen", "urgent"))


@pytest.mark.parametrize(
    ("resources", "die", "debt"),
    [(6, 10, 0), (6, 9, 1), (0, 10, 2), (1, 10, 2), (2, 10, 1), (0, 6, 3), (0, 1, 4)],
)
def test_debt_is_one_and_one_more_for_each_5_short_of_20(resources, die, debt):
    rei = pilot("Fame (3)", resources=resources)
    tried = attempt(rei, "Speeches", 20, "chosen")
    roll(methods(tried)["by Fame"], die)
    assert (rei.debts.get("Fame", 0), net(rei, "Resources")) == (debt, 0)
    assert ("by Fame" in methods(tried)) == (not debt)
    rei.debts.clear()
    assert ("by Fame" in methods(tried)) == (debt < 3)
    rei.rest(Span.ARC)
    assert "by Fame" in methods(tried)


# Anomalies and Equipment.


@pytest.mark.parametrize("trait", ["Aerial", "Body Suit", "Icarus-Class Powered Armor"])
def test_what_hinders_attacks(trait):
    assert Fight(pilot(), pilot(trait, name="Lout")).options[ATTACK].chance * 100 == 49


@pytest.mark.parametrize(
    ("trait", "source", "damage"),
    [
        ("Aerial", "", 6),
        *(("Cyborg", source, 0) for source in ("vacuum", "poison", "hunger")),
        ("Cyborg", "heat", 3),
        *(("Body Suit", source, 0) for source in ("vacuum", "heat", "cold")),
        ("Body Suit", "poison", 3),
    ],
)
def test_what_changes_damage(trait, source, damage):
    rei = pilot(trait)
    at_once(scene_of(rei, dice=[10]).hurt(rei, 3, frozenset({source})))
    assert taken(rei) == damage


def test_aerial_needs_no_test_for_heights():
    assert roll(methods(attempt(pilot("Aerial"), "Climbing", 20, "height"))["by flying"]).passed


def test_nightmare_does_each_foe_the_difference_once():
    foes = [pilot(name="A"), pilot(name="B")]
    fight = Fight(pilot("Nightmare"), foes, [8, 5, 9, 1, 1]).choose("Nightmare")
    assert ([*map(taken, foes)], "Nightmare" in fight.options) == ([3, 0], False)


@pytest.mark.parametrize(("damage", "advantages"), [(4, 0), (5, -1), (9, -2)])
def test_reanimating_heals_all_at_a_disadvantage_a_layer(damage, advantages):
    rei = pilot("Reanimating")
    rei.wound(damage)
    scene_of(rei).close()
    assert (taken(rei), net(rei, "Law")) == (0, advantages)
    rei.rest(Span.EPISODE)
    assert net(rei, "Law") == 0


def test_technobane_spoils_equipment():
    assert net(pilot("Technobane", "Masterwork Tool (Medicine)"), "Diagnostics") == 0


def test_an_energy_shield_covers_the_squad_and_fades_unless_it_is_held():
    fight = Fight([pilot("Energy Shield"), pilot(name="Kai")], tough(), [6, *[1] * 20])

    def cover():
        return fight.match.attack(fight.foe, fight.match.fighters[1]).dice.net

    turns = (["Energy Shield"], [ATTACK, "Hold the shield"], [ATTACK, ATTACK])
    assert [cover() for answers in turns if fight.choose(*answers)] == [-3, -3, -2]
    assert "Energy Shield" not in fight.choose(ATTACK).options


@pytest.mark.parametrize(("search", "dice", "damage"), [(7, [1], 0), (8, [6], 3)])
def test_an_invisible_pilot_must_be_found_first(search, dice, damage):
    rei = pilot("Invisibility Device")
    fight = Fight(rei, dice=[2, 8, search, 1, *dice]).choose("Invisibility Device", ATTACK)
    assert (taken(rei), "Invisibility Device" in fight.options) == (damage, False)


def test_gas_does_the_miss_of_willpower_15_until_its_victim_gets_out():
    rei, lout = pilot("Miniature Chemical Weapon"), pilot(name="Lout", willpower=6)
    dice = [6, *(2, 5), 1, *(3, 6), 1, 1]
    fight = Fight(rei, lout, dice).choose("Miniature Chemical Weapon", ATTACK, ATTACK)
    assert (taken(rei), taken(lout), dice_left(fight.scene)) == (0, 3 + 2, [])
    assert "Miniature Chemical Weapon" not in fight.options


def test_gas_lasts_three_rounds_and_catches_a_slow_thrower():
    rei = pilot("Miniature Chemical Weapon", willpower=9)
    fight = Fight(rei, tough(), [5, *[1] * 30]).choose("Miniature Chemical Weapon")
    assert "Get clear" in fight.options
    fight.choose(ATTACK, ATTACK, ATTACK)
    assert (taken(rei), "Get clear" in fight.options) == (3, False)


def test_a_trait_listed_twice_is_offered_once():
    tried = attempt(pilot("Lucky", "Lucky"), "Law")
    playing = Playing(scene_of(tried.member, dice=[1]).test(tried))
    assert list(playing.options) == ["Lucky", "Let it stand"]
