"""Leaving with work that the disk has refused, or that another copy has moved past."""

import pytest

from ggg_tui.data import unsaved
from ggg_tui.records import save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.rules.orders import Order
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.leaving import NotSaved
from ggg_tui.ui.menus.title import Title
from ggg_tui.ui.season.hub import SeasonHub
from ggg_tui.ui.season.operations import SeasonBattle
from ggg_tui.ui.season.route_map import RouteMap
from tests.content import CONTENT
from tests.season.campaigning import begun, start_battle
from tests.staging import staged
from tests.ui.player import Player


@pytest.fixture
def match():
    return staged("Mitsurugi Shore", folder=saves_folder(), KA="B4", QM="B5")


def is_saved(match):
    return save_format.load(match.save.path).record == match.record


def test_a_finished_battle_is_not_left_unsaved(match, disk):
    with Player(lambda: BattleScreen(match)) as player:
        disk.full = True
        player.press("o").choose("Concede").press("enter")
        assert "NOT SAVED. No space left" in player.text
        for key in "escape", "q", "r":
            assert isinstance(player.press(key).screen, NotSaved)
            assert isinstance(player.press("escape").screen, Debrief)
        assert "failed again" in player.press("enter enter enter").text
        assert "or lose what is not saved." in player.text
        disk.full = False
        assert isinstance(player.press("enter").screen, Title)
    assert is_saved(match)


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
def test_leaving_a_battle_tries_again(match, disk, key):
    disk.full = True
    match.answer(Order("Maneuver"))
    with Player(lambda: BattleScreen(match)) as player:
        assert "Leave without saving?" in player.press(key).text
        assert "NOT SAVED" in player.press("escape").text
        disk.full = False
        player.press(key)
        assert player.app.return_code == (None if key == "q" else 0)
    assert is_saved(match)


def test_work_is_discarded_only_by_its_own_key(match, disk):
    disk.full = True
    match.answer(Order("Maneuver"))
    with Player(lambda: BattleScreen(match)) as player:
        assert isinstance(player.press("q d").screen, Title)
        assert player.press("q").app.return_code == 0
    assert not is_saved(match)


def test_the_games_end_tries_once_more_and_names_what_is_lost(match, disk, capsys):
    disk.full = True
    match.answer(Order("Maneuver"))
    unsaved.retry_at_exit()
    assert "The battle is NOT SAVED. No space left" in capsys.readouterr().err
    disk.full = False
    unsaved.retry_at_exit()
    assert (is_saved(match), capsys.readouterr().err) == (True, "")


def test_a_season_plays_on_and_never_says_that_it_is_saved(disk):
    season = begun(folder=seasons_folder())
    with Player(lambda: SeasonHub(season)) as player:
        assert "it is saved" in player.text
        disk.full = True
        assert isinstance(player.press("enter").screen, RouteMap)
        assert "NOT SAVED. No space left" in player.text
        assert "it is saved" not in player.press("q").text
        assert "The Season is NOT SAVED" in player.press("escape").text
        disk.full = False
        assert isinstance(player.press("enter").screen, Title)
    assert Season.resume(CONTENT, season.file.folder).run.stage is Stage.INTERMISSION


def test_settings_that_could_not_be_written_are_written_on_quitting(disk):
    with Player() as player:
        disk.full = True
        assert "NOT SAVED" in player.press(", 2 3").text
        chosen = player.app.settings
        assert "A setting is NOT SAVED" in player.press("escape q").text
        disk.full = False
        assert player.press("enter").app.return_code == 0
    assert settings.load()[0] == chosen
    assert (chosen.colour_blind, chosen.ascii) == (True, True)


def test_a_battle_that_another_copy_has_played_on_catches_up():
    season = begun(folder=seasons_folder())
    start_battle(season)
    with Player(lambda: SeasonHub(season)) as player:
        other = Season.resume(CONTENT, season.file.folder).battle()
        other.answer(other.hint().answer)
        other.run()
        before = other.save.path.read_bytes()
        assert "Another copy of the game has played on" in player.press("enter").text
        assert isinstance(player.press("enter").screen, SeasonBattle)
        assert player.screen.match.record.steps == other.record.steps
    assert [path.read_bytes() for path in other.save.folder.iterdir()] == [before]


def test_a_hub_that_another_copy_has_left_catches_up():
    season = begun(folder=seasons_folder())
    with Player(lambda: SeasonHub(season)) as player:
        Season.resume(CONTENT, season.file.folder).begin_episode()
        assert "Another copy" in player.press("enter").text
        assert "Choose the next stop" in player.press("enter").text
        assert isinstance(player.press("enter").screen, RouteMap)
