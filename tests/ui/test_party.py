"""A party's game nights, through the real screens."""

import os
import re

import pytest

from ggg_tui.cli import run_command
from ggg_tui.data.library import own_folder
from ggg_tui.data.pack import OPERATIONS
from ggg_tui.party.party_file import PartyFile
from ggg_tui.ui.battle.award import AwardScreen
from ggg_tui.ui.party.screen import PartyScreen
from tests.content import CONTENT
from tests.data.test_editing import FORD
from tests.party.parties import begun, conceded, ended, night_shift, written
from tests.ui.player import Player

HURT = "xp = 6\nwounds = [0, 0, 2]\ndamage = 9\ndebts = { Fame = 1 }"


def command(*words):
    return run_command(words, lambda: CONTENT)


def test_a_party_is_made_from_the_title_and_goes_to_battle(looks_like):
    with Player() as player:
        player.choose("GM's table")
        looks_like(player, "gm-table.txt")
        player.choose("A new party").type("Night Shift").choose("Add a member")
        player.choose("Paladin").choose("Build a new one").press("r s escape escape")
        player.choose("Paladin").choose("Seat").type("Ana")
        player.point_at("Genre Points").press("right").choose("Gear's Damage").type("2")
        player.press("escape").choose("Start a battle").press("enter enter")
        match = player.screen.match
        paladin = match.battle["PA"]
        assert [seat.name for seat in match.people] == ["Ana", "Player 2", "GM"]
        assert (paladin.genre, paladin.damage, match.record.setup.party.name) == (
            2,
            2,
            "Night Shift",
        )


def test_a_battle_that_was_left_is_recorded_once_and_its_xp_is_spent():
    file = night_shift()
    save = conceded(file).save.path
    with Player(command("party", "night shift")) as player:
        player.choose("Record Open Field")
        assert "award XP" in player.lines[-1]
        player.press("enter").point_at("Intermission").press("right right")
        assert "0 → 5 XP" in player.text  # Hot, and Spicy for the retreat.
        player.choose("Record it")
        assert ("Arc 1, Episode 2" in player.lines[0], "Record" in player.text) == (True, False)
        player.choose("Paladin").choose("Spend XP").choose("Enhancements")
        player.point_at("Armor").press("right")
    paladin = PartyFile(CONTENT, file.path).read().members[0]
    assert (paladin.xp, paladin.sheet.enhancements.armor) == (5, 1)
    before = file.text()
    with Player(command("resume", str(save))) as player:
        assert "recorded already" in player.press("enter").text
        assert isinstance(player.press("enter").screen, PartyScreen)
    assert (file.text(), "# Thursdays" in before) == (before, True)


def test_an_award_waits_for_a_file_that_has_moved_or_is_read_only(tmp_path):
    file = night_shift()
    record = ended(begun(file))
    moved = file.path.rename(tmp_path / "moved.toml")
    moved.chmod(0o444)
    with Player(lambda: AwardScreen(record)) as player:
        player.choose("Find the party's file").type(str(moved)).choose("Record it")
        assert "moved.toml: it is read-only" in player.lines[-1]
        moved.chmod(0o644)
        player.press("enter")
    assert PartyFile(CONTENT, moved).read().members[0].xp == 2


def test_a_file_that_is_broken_by_hand_is_shown_and_left_alone():
    file = night_shift()
    good = file.text()
    with Player(lambda: PartyScreen(file)) as player:
        player.choose("End the Arc")
        written(good + "xp = lots\n")
        assert "not valid TOML" in player.press("enter").text
        assert file.text() == good + "xp = lots\n"
        written(good + "xp = 4\n")
        player.press("enter").choose("End the Arc").press("enter")
    assert (file.read().arc, file.read().members[1].xp) == (2, 4)


def test_the_lobby_and_a_new_season_can_choose_a_party():
    file = night_shift(paladin="xp = 6")
    written('name = "Empty"', "empty.toml")
    before = file.text()
    with Player() as player:
        player.choose("Hot-seat").choose("Party").choose("Empty")
        assert "nobody to send" in player.lines[-1]
        assert "Ben" in player.choose("Night Shift").text
        player.press("escape").choose("Season").press("enter").choose("Party")
        player.choose("Night Shift").choose("Begin")
        assert [m.draft.build.xp for m in player.screen.season.run.crew] == [6, 0]
    assert file.text() == before


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
def test_how_the_screens_look(size, looks_like):
    file, suffix = night_shift("episode = 2", HURT), f"-{size[0]}.txt"
    record = ended(begun(file))
    with Player(lambda: PartyScreen(file), size) as player:
        looks_like(player, f"party{suffix}")
        looks_like(player.choose("Paladin"), f"party-member{suffix}")
        player.run(lambda: player.app.push_screen(AwardScreen(record)))
        looks_like(player.settle(), f"party-award{suffix}")


def test_the_partys_screen_prints_the_party_as_it_now_stands(tmp_path):
    night_shift()
    with Player(command("party", "night shift")) as player:
        player.choose("Give XP").type("4")
        assert "Exported to" in player.press("e").type(str(tmp_path / "night")).text
        player.press("e").type(str(tmp_path / "night.md"))
    assert "<h1>Night Shift</h1>" in (tmp_path / "night.html").read_text("utf-8")
    assert "| XP: 4 |" in (tmp_path / "night.md").read_text("utf-8")


def test_a_battle_starts_from_the_gms_latest_operation_and_enter_lists_the_others(looks_like):
    night_shift()
    for changed, name in (2, "New Ford"), (1, "Old Ford"):
        named = re.sub(r'(?m)^name = ".*?"', f'name = "{name}"', FORD, count=1)
        path = written(named, f"{name}.toml", own_folder(OPERATIONS)).path
        os.utime(path, (changed, changed))
    with Player(command("party", "night shift")) as player:
        lobby = player.choose("Start a battle").screen.lobby
        assert lobby.operation.name == "New Ford"
        labels = [str(item.label) for item in player.choose("Operation").screen.menu.items]
        assert labels[:3] == ["New Ford", "Old Ford", "Mitsurugi Shore"]
        looks_like(player, "lobby-operations.txt")
        assert player.choose("Old Ford").screen.lobby.operation.name == "Old Ford"
