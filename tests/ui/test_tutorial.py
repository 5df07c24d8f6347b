"""The tutorial's missions, played through the real screens."""

from textwrap import wrap

import pytest

from ggg_tui.data.missions import missions
from ggg_tui.play.tutorial import is_done
from ggg_tui.ui.battle.tutorial import MissionScreen
from ggg_tui.ui.kit.keymap import Keymap
from ggg_tui.ui.menus.briefing import Briefing
from tests.content import CONTENT
from tests.ui.player import Player

MISSIONS = missions(CONTENT)
MOST_KEYS = 30
# The keys of each decision, as a player would find them with no hint.
SOLUTIONS = [
    ["enter right enter", "enter tab enter", "enter enter"],
    ["2 left left enter", "2 up up left enter", "2 right enter"],
    ["enter 2 enter", "3 enter", "enter 2 enter", "2 enter", "enter 2 enter", "4 enter"],
    ["2 enter", "enter", "2 enter", "2 enter", "2 enter", "enter enter"],
    ["1 3 enter", "1 3 6 enter", "1 enter", "1 tab 4 enter", "1 4 enter", "3 enter"],
    ["3 enter", "2 enter", "enter", "enter enter"],
]


def words(player):
    return " ".join(player.text.split())


def begun(number, **options):
    return Player(lambda: MissionScreen(MISSIONS[number - 1], briefed=True), **options)


def test_each_mission_is_solved_by_keys_and_leads_to_the_next_and_then_to_an_operation():
    with Player() as player:
        player.choose("Tutorial").press("enter")
        for mission, solution in zip(MISSIONS, SOLUTIONS, strict=True):
            assert mission.setup.briefing in words(player)
            assert not is_done(mission)
            player.press("enter")
            for keys in solution:
                assert "Coach:" in player.text
                player.press(keys)
            assert f"Mission complete. {mission.success}" in words(player), player.text
            assert is_done(mission)
            player.press("enter")
        assert isinstance(player.screen, Briefing)
        assert player.press("escape").choose("Tutorial").text.count("✓ done") == len(MISSIONS)


@pytest.mark.parametrize("number", range(2, len(MISSIONS) + 1))
def test_enter_alone_fails_a_later_mission_and_then_tries_it_again(number):
    with begun(number) as player:
        opening, match = player.text, player.screen.match
        for _ in range(MOST_KEYS):
            if not match.outcome:
                player.press("enter")
        assert match.verdict in match.mission.failures.values()
        assert f"Mission failed. {match.verdict}" in words(player)
        assert not is_done(match.mission)
        assert player.press("enter").text == opening


def test_a_newcomer_wins_the_first_mission_by_doing_as_the_text_says():
    with Player() as player:
        player.choose("Tutorial").press("enter").choose("Begin")
        assert "Boost covers more ground: choose it with Enter" in words(player)
        player.choose("Boost").press("right enter")
        assert "Choose the Rifle" in words(player)
        assert "Tab changes your target, and Enter fires" in words(player)
        assert "s1 Boost" in words(player)
        player.choose("Rifle")
        if "Attack Scout" not in player.text:
            player.press("tab")
        assert "Finish the job" in words(player.press("enter"))
        assert "Mission complete" in player.choose("Rifle").press("enter").text


def test_the_hint_sets_up_the_answer_and_says_why_or_says_that_it_is_too_late():
    with begun(6) as player:
        assert "Hint: Attack with Rifle on Ogre. The Rifle and the" in words(player.press("g"))
        assert "out of reach from here" in words(player.press("escape 1 enter g"))
        assert "Round 1" in player.press("r").lines[0]


def test_the_coaching_names_the_players_own_keys_and_restarting_gives_way_to_them():
    with begun(1) as player:
        keys = {"next": "p", "hint": "r"}
        player.run(lambda: player.app.apply_settings(player.app.settings._replace(keys=keys)))
        assert "p changes your target" in words(player.press("enter right enter"))
        assert "Hint: Attack with Rifle on Scout" in words(player.press("r"))


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.topic)
def test_all_that_a_mission_says_fits_its_rows_at_80_columns(mission):
    said = [f"{mission.topic}. {mission.setup.briefing}", f"Mission complete. {mission.success}"]
    said += (f"Mission failed. {each}" for each in mission.failures.values())
    for step in mission.steps.values():
        hint = "Hint: Suppress with Lux Cannon on Jackal from E4."
        said += f"Coach: {step.coach}", f"Coach: {step.maim_coach}", f"{hint} {step.why}"
    rows = {each: len(wrap(Keymap({}).fill_in(each), 78)) for each in said}
    assert [each for each in rows if rows[each] > MissionScreen.extra_rows] == []


def test_the_screens(looks_like):
    with Player() as player:
        looks_like(player.choose("Tutorial").press("down"), "tutorial-missions.txt")
        looks_like(player.press("enter"), "tutorial-briefing.txt")
        looks_like(player.press("enter g enter g enter"), "tutorial-coaching.txt")
        looks_like(player.press("enter enter"), "tutorial-failed.txt")
    with begun(6, size=(140, 45)) as player:
        looks_like(player.press("g enter g"), "tutorial-hint-wide.txt")
