"""A human GM's dice and handovers, from one battle to the next."""

from argparse import ArgumentParser
from pathlib import Path

import pytest

from ggg_tui.cli import play
from ggg_tui.common.errors import InputError
from ggg_tui.data.paths import home
from ggg_tui.play.lobby import GmChoices
from ggg_tui.ui.battle.gm_choices import HandoversOff
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.settings import Settings
from tests.content import CONTENT
from tests.ui.player import Player
from tests.ui.test_edits import GM, SECRET, at_the_gate

STORED = Path(__file__).parents[1] / "stored/settings-1-gm.toml"
GATE, SHOWN = "Glory at the Gate", "Secrets shown"


def lobby(options, *operation):
    play.add_arguments(parser := ArgumentParser())
    return play.run(CONTENT, parser.parse_args([*operation, *options.split()]))


def remember(text):
    home().mkdir(parents=True, exist_ok=True)
    (home() / settings.NAME).write_text(text)


def test_the_stored_choices_are_read_whole():
    chosen = Settings(handovers_off=True, real_dice={"Player 1": False, "GM": True})
    assert settings.read_file(STORED) == (chosen, [])


def test_the_next_battle_has_the_same_dice_and_asks_before_it_shows_secrets():
    with Player(lobby("--hotseat gm --dice table", GATE)) as player:
        assert SHOWN not in player.press("enter enter").text
        assert SHOWN in player.press(f"{GM} F enter").lines[0]
        player.press("o").choose("Dice: Player 1")
    assert settings.read_file(home() / settings.NAME) == settings.read_file(STORED)
    with Player(lobby("--hotseat gm", GATE)) as player:
        assert isinstance(player.press("enter enter").screen, HandoversOff)
        assert SHOWN in player.press("enter").lines[0]
        assert [seat.table_dice for seat in player.screen.match.people] == [False, True]


@pytest.mark.parametrize(("key", "shows"), [("enter", True), ("escape", False)])
def test_a_resumed_battle_shows_no_secret_until_the_gm_says_so(key, shows, looks_like):
    match = at_the_gate()
    match.toggle_handovers()
    remember("handovers_off = true")
    with Player(lambda: BattleScreen(match)) as player:
        looks_like(player, "handovers-off.txt")
        assert player.app.screen_stack[-2].board_view.battle["po"].sheet.unseen
        if shows:
            looks_like(player.press(key), "secrets-shown.txt")
        else:
            player.press(key)
        assert (SECRET in player.resize(140, 45).text, SHOWN in player.text) == (shows, shows)
    assert (match.hands_over, settings.load()[0].handovers_off) == (not shows, shows)


@pytest.mark.parametrize(
    ("options", "real", "handovers"),
    [
        ("--hotseat gm", True, False),
        ("--hotseat gm --dice game", False, False),
        ("--hotseat gm --handovers on", True, True),
        ("--hotseat coop", False, True),
        ("--hotseat versus", False, True),
    ],
)
def test_options_win_and_only_a_human_gm_starts_from_the_last_choices(options, real, handovers):
    remember("handovers_off = true\nreal_dice = { GM = true }")
    with Player(lobby(options)) as player:
        _, seats = player.screen.lobby.to_setup()
    assert {seat.table_dice for seat in seats} == {real}
    assert all(seat.handovers for seat in seats) is handovers


def test_handovers_off_needs_a_human_gm():
    with pytest.raises(InputError, match="--hotseat gm"):
        lobby("--handovers off")


def test_a_new_seat_rolls_real_dice_only_if_all_the_others_did():
    mixed = GmChoices({"Aki": True, "GM": False})
    assert [mixed.rolled(name) for name in ("aki", "GM", "Ben")] == [True, False, False]
    assert (GmChoices({"GM": True}).rolled("Ben"), GmChoices().rolled("Ben")) == (True, False)


def test_settings_with_a_mistake_are_left_alone_and_the_battle_starts():
    remember("handovers_off = 'yes'")
    with Player(lobby("--hotseat gm --dice table", GATE)) as player:
        assert player.press("enter enter").screen.match.hands_over
    assert (home() / settings.NAME).read_text() == "handovers_off = 'yes'"
