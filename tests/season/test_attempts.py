from fractions import Fraction

import pytest

from ggg_tui.season.on_foot.attempts import Advantage
from ggg_tui.season.on_foot.test_options import explain, plain_attempt
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.spans import Span
from tests.season.on_foot import Playing, attempt, methods, net, pilot, roll, scene_of, task, words


@pytest.mark.parametrize(("die", "expected"), [(6, (10, True, 0)), (5, (9, False, 1))])
def test_a_skill_test_passes_on_meeting_the_dn(die, expected):
    assert roll(attempt(pilot(), "Climbing", 10), die)[:3] == expected


def test_a_specialty_sets_the_attribute():
    ace = pilot(nature="Ace")
    assert [roll(attempt(ace, name), 1).result for name in ("Brawling", "Strategy")] == [5, 7]


@pytest.mark.parametrize(
    ("level", "within", "outside"),
    [("Amateur: Climbing", 1, 0), ("Adept", 1, 1), ("Expert: Climbing", 2, 1), ("Master", 2, 2)],
)
def test_each_level_of_a_skill(level, within, outside):
    rei = pilot(f"Athletics ({level})")
    found = [net(rei, name) for name in ("Climbing", "Running", "Athletics", "Fitness")]
    assert found == [within, outside, outside, 0]


@pytest.mark.parametrize(
    ("amounts", "dice", "kept"),
    [([1], [3, 8], 8), ([-1], [3, 8], 3), ([1, -1], [3], 3), ([1, -3], [9, 2, 5], 2)],
)
def test_advantages_keep_the_best_die_and_cancel_disadvantages(amounts, dice, kept):
    tried = attempt(pilot(), "Fitness").plus(*(Advantage("it", amount) for amount in amounts))
    assert roll(tried, *dice).result == kept + 4


@pytest.mark.parametrize(
    ("advantages", "dn", "dice", "result"),
    [
        (2, 15, [6, 7], 17),
        (4, 15, [6, 7, 1], 18),
        (3, 15, [6, 7], 17),  # The odd one is left unused.
        (2, 8, [6, 7, 1], 11),  # The best of three misses a 4 in 2.7% of rolls, and 2d10 in 3%.
    ],
)
def test_advantages_are_traded_when_that_is_better(advantages, dn, dice, result):
    tried = attempt(pilot(), "Fitness", dn).plus(Advantage("it", advantages))
    assert roll(tried, *dice).result == result


@pytest.mark.parametrize(
    ("dice", "passed"), [([6, 4], True), ([4, 4], False), ([5, 4, 9, 1], True)]
)
def test_a_contested_test_goes_to_the_higher_and_a_tie_is_rolled_again(dice, passed):
    assert roll(attempt(pilot(), "Running", 0, against=5), *dice).passed is passed


def test_an_extended_test_stops_at_a_success_and_halves_each_miss_downwards():
    tried = attempt(pilot(), "Repairs", 12, tries=3)
    assert roll(tried, 3, 8)[:3] == (12, True, 2)
    assert roll(tried, 1, 7, 4)[1:3] == (False, 3 + 0 + 2)


@pytest.mark.parametrize(
    ("die", "clear", "hindered"),
    [(1, -1, -2), (2, 0, 0), (6, 0, 0), (7, 1, 0), (11, 1, 0), (12, 2, 1)],
)
def test_the_table_of_help(die, clear, hindered):
    helper = pilot("Athletics (Master)", name="Kai")
    for tags, expected in ((), clear), (("dark",), hindered):
        helped = methods(attempt(pilot(), "Climbing", 10, "together", *tags), helper)
        assert helped["with Kai's Help"].with_pre_roll(die + 4).dice.net == expected


def test_the_helper_rolls_first_and_only_where_there_is_room_to_help():
    helper = pilot(name="Kai", fitness=2)
    picked = methods(attempt(pilot(), "Fitness", 10, "together"), helper)["with Kai's Help"]
    assert roll(picked, 5, 2, 7).result == 11
    assert list(methods(attempt(pilot(), "Fitness"), helper)) == [""]


def test_a_mixed_test_gives_one_advantage_a_step_and_ends_at_a_failure():
    tried = plain_attempt(pilot(), [task("Stealth"), task("Brawling"), task("Running")])
    assert roll(tried, 6, 1, 6, 9, 2)[:2] == (13, True)
    assert roll(tried, 6, 1, 2)[:3] == (6, False, 4)


def test_a_mixed_test_adds_up_the_misses_of_its_extended_steps():
    tried = plain_attempt(pilot(), [task("Stealth", tries=2), task("Brawling", tries=2)])
    assert roll(tried, 2, 6, 1, 9)[1:3] == (True, 2)


def test_resources_stand_in_for_a_skill_and_only_a_success_strains_them():
    rei = pilot(resources=2)
    picked = methods(attempt(rei, "Hacking"))["by Resources"]
    assert (roll(picked, 3).result, net(rei, "Resources")) == (9, 0)
    assert (roll(picked, 4).passed, net(rei, "Resources"), net(rei, "Hacking")) == (True, -1, 0)
    rei.rest(Span.EPISODE)
    assert net(rei, "Resources") == 0


@pytest.mark.parametrize(
    "tried",
    [
        attempt(pilot(resources=5), "Hacking", 10, "urgent"),
        attempt(pilot("Electronics (Adept)", resources=5), "Hacking"),
        attempt(pilot(resources=5), "Intellect"),
    ],
)
def test_resources_need_time_and_a_skill_that_the_pilot_lacks(tried):
    assert list(methods(tried)) == [""]


@pytest.mark.parametrize(("damage", "advantages"), [(4, 0), (7, 0), (8, -1), (12, -2)])
def test_a_broken_second_or_third_layer_is_a_disadvantage(damage, advantages):
    rei = pilot()
    rei.wound(damage)
    assert net(rei, "Hacking") == advantages


def test_the_sum_is_explained():
    tried = attempt(pilot("Electronics (Master)"), "Hacking", 12, "dark")
    assert [said.words for said in explain(tried)] == [
        "best of 2d10 + 4 Intellect, DN 12",
        "  +2 Electronics",
        "  -1 the dark",
    ]


def test_unscripted_dice_go_by_the_seed_and_the_count():
    run = scene_of(pilot()).run
    first = [Scene(run).d10() for _ in range(100)]
    run.dice = 40
    assert ([Scene(run).d10() for _ in range(60)], set(first)) == (first[40:], set(range(1, 11)))


class OutOfDiceError(Exception):
    pass


def and_no_more(dice):
    yield from dice
    raise OutOfDiceError


def counted(tried, crew, dice=()):
    """The shares of all falls that pass and that fail. A tie is neither: it starts again."""
    for member in crew:
        member.uses, member.wounds = {}, {}
    scene = scene_of(*crew, dice=and_no_more(dice))
    try:
        passed = Playing(scene.test(tried)).result.passed
    except OutOfDiceError:
        if "a tie" in words(scene):
            return 0, 0
        falls = [counted(tried, crew, (*dice, face)) for face in range(1, 11)]
        return tuple(Fraction(sum(shares), 10) for shares in zip(*falls, strict=True))
    return int(passed), int(not passed)


@pytest.mark.parametrize(
    ("own", "other", "tests", "method"),
    [
        ([], [], [task("Climbing", 11)], ""),
        ([], [], [task("Climbing", 15)], ""),
        (["Athletics (Adept)"], [], [task("Climbing", 11)], ""),
        (["Athletics (Master)"], [], [task("Climbing", 8)], ""),
        (["Athletics (Master)"], [], [task("Climbing", 17)], ""),
        ([], [], [task("Climbing", 9, "dark", "improvised")], ""),
        ([], [], [task("Repairs", 12, tries=3)], ""),
        ([], [], [task("Stealth", 9), task("Brawling", 12)], ""),
        ([], [], [task("Resources", 9), task("Resources", 12)], ""),
        ([], [], [task("Running", 0, against=6)], ""),
        (["Athletics (Adept)"], [], [task("Running", 0, against=3)], ""),
        (["Athletics (Master)"], [], [task("Running", 0, against=9)], ""),
        ([], [], [task("Climbing", 11, "together")], "with Kai's Help"),
        ([], [], [task("Climbing", 11, "together", "dark")], "with Kai's Help"),
        ([], ["Leadership"], [task("Climbing", 13)], "with Kai's Leadership"),
        ([], ["I was Here all Along"], [task("Climbing", 13)], "with Kai there all along"),
        (["Polyglot"], [], [task("Law", 10, "language")], "by Polyglot"),
        (["Omni-Counter"], [], [task("Puzzles", 12, "unseen")], "by Omni-Counter"),
        (["Speed (Adept)"], [], [task("Running", 12)], "by Speed"),
        (["Somatics (Amateur: Healing)"], [], [task("Running", 12)], "with Rei's Somatics"),
    ],
)
def test_the_odds_shown_are_those_of_every_fall_of_the_dice(own, other, tests, method):
    crew = [pilot(*own), pilot(*other, name="Kai")]
    picked = methods(plain_attempt(crew[0], tests), crew[1])[method]
    shown = picked.chance
    passes, failures = counted(picked, crew)
    assert shown == passes / (passes + failures)
