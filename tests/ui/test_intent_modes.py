"""Which battles have open intents, from the command line and from the menus."""

import pytest

from ggg_tui.cli import run_command
from ggg_tui.data.library import first_operation
from ggg_tui.play.lobby import Lobby, Mode
from tests.content import CONTENT
from tests.ui.player import Player


def launched(command):
    return Player(run_command(command.split()))


def is_open(player):
    return player.screen.match.record.setup.open_intents


@pytest.mark.parametrize(
    ("options", "opened"),
    [
        ("", True),
        ("--intents hidden", False),
        ("--hotseat coop", True),
        ("--hotseat coop --intents hidden", False),
        ("--hotseat versus", False),
        ("--hotseat gm", False),
        ("--hotseat gm --intents open", True),
    ],
)
def test_play_is_open_against_an_ai_gm_unless_told_otherwise(options, opened):
    with launched(f"play {options}") as player:
        if "hotseat" in options:
            player.choose("Start")
        assert player.screen.setup.open_intents is opened


def test_a_lobby_follows_its_gm_until_somebody_chooses():
    lobby = Lobby(Mode.COOP, first_operation(CONTENT))
    assert [lobby.in_mode(mode).open_intents for mode in Mode] == [True, False, False]
    lobby.gm.ai = ""
    assert not lobby.open_intents
    lobby.open_intents = True
    assert all(lobby.in_mode(mode).open_intents for mode in Mode)


def test_the_briefing_switches_the_battle_that_it_starts():
    with Player() as player:
        assert "open intents" in player.choose("Quick battle").lines[0]
        assert not is_open(player.click("open intents").press("enter"))


def test_the_squad_screen_switches_its_briefing():
    with Player() as player:
        player.choose("Operations").press("enter").choose("Intents").choose("Launch")
        assert "hidden intents" in player.lines[0]


def test_a_fight_by_hand_in_the_hangar_is_open():
    with launched("hangar Kagutsuchi") as player:
        assert is_open(player.press("f"))


@pytest.mark.parametrize(
    ("options", "switched", "opened"),
    [("", False, True), ("--intents hidden", False, False), ("--intents hidden", True, True)],
)
def test_a_season_keeps_its_mode_for_its_battles(options, switched, opened):
    with launched(f"season hiryu --seed 1 {options}") as player:
        if switched:
            player.choose("Intents")
        season = player.choose("Begin").screen.season
        saved = type(season).resume(CONTENT, season.file.folder)
        assert saved.setup_for(saved.offers()[0]).open_intents is opened
