"""What a terminal and its environment send, where no real one is needed to show it."""

import pytest

from ggg_tui.ui.app import Game
from ggg_tui.ui.menus.keys import KeyQuestion
from tests.ui.player import Player


@pytest.mark.parametrize(("value", "plain"), [("", False), ("0", True), ("1", True)])
def test_only_a_no_color_that_is_not_empty_removes_colour(monkeypatch, value, plain):
    monkeypatch.setenv("NO_COLOR", value)
    game = Game()
    assert (game.few_colours, bool(game.get_line_filters())) == (plain, plain)


def test_a_modifier_that_goes_down_alone_is_no_key():
    with Player(lambda: KeyQuestion("examine")) as player:
        before = player.text
        assert player.press("left_shift right_control caps_lock shift+num_lock").text == before
        player.press("!")
        assert player.app.keymap.changeable["examine"] == "!"
