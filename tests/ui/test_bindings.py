"""Keys reach their commands through Textual's bindings, with a player's own keymap too."""

import pytest
from textual import events
from textual.widgets import Input

from ggg_tui.records.crash_report import input_log
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit.keymap import KEYS
from ggg_tui.ui.kit.screen import Command, GameScreen
from ggg_tui.ui.menus.title import Title
from ggg_tui.ui.routes import ROUTES
from tests.staging import staged
from tests.ui.player import Player


@pytest.fixture
def choose_keys(home):
    def write(**keys):
        home.mkdir()
        lines = (f'{name} = "{key}"' for name, key in keys.items())
        (home / "settings.toml").write_text("\n".join(["[keys]", *lines]), "utf-8")

    return write


class Recorder(GameScreen):
    def __init__(self, names):
        super().__init__()
        self.names, self.ran = names, []

    def body(self):
        return ()

    def commands(self):
        assert {*self.names} <= {*KEYS}
        return {name: Command(lambda name=name: self.ran.append(name)) for name in self.names}


@pytest.mark.parametrize(
    ("chosen", "keys", "commands"),
    [
        ({"north": "w"}, "k w up", ["turn_back", "watch", "turn_back"]),
        ({"north": "w"}, "w k up", ["north", "north"]),
        ({"examine": "t", "threats": "x"}, "x t", ["threats", "examine"]),
        ({"undo": ",", "settings": "é"}, ", é z", ["undo", "settings"]),
        ({"first": "[", "round_back": "p"}, "[ home p", ["first", "first", "round_back"]),
    ],
)
def test_a_moved_key_leaves_the_commands_that_shared_it_alone(choose_keys, chosen, keys, commands):
    choose_keys(**chosen)
    with Player(lambda: Recorder(commands)) as player:
        assert player.press(keys).screen.ran == commands


def test_a_text_box_gets_every_sign_and_a_moved_command_still_works(choose_keys):
    choose_keys(confirm="c", next="e", south="ctrl+n")
    with Player() as player:
        player.press("/ e c q 1 backspace backspace ctrl+n")
        assert (player.screen.query_one(Input).value, player.screen.menu.cursor) == ("ec", 1)


def test_a_sign_is_known_by_its_character_whatever_its_key_is_called():
    with Player() as player:
        assert "Your Turn" in player.give("key", "shift+slash", "?").text


def test_a_key_that_only_hurries_the_gm_stays_out_of_a_crash_report():
    with Player(lambda: BattleScreen(staged("Mitsurugi Shore", KA="G4", r1="J4"))) as player:
        player.screen.prompts.clear()  # As while the GM plays.
        player.press("enter 1 x o")
        assert [given[1] for given in input_log.inputs if given[0] == "key"] == ["o"]


def test_keys_that_arrive_together_go_to_the_screens_that_the_earlier_ones_open():
    with Player() as player:
        for key in ("/", "e", "c", "escape", ",", "3", "q"):
            player.app.post_message(events.Key(key, None))
        for _ in range(7):
            player.settle()
        assert (type(player.screen), player.app.settings.ascii) == (Title, True)


def test_every_route_opens():
    with Player() as player:
        for name in ROUTES:
            player.run(lambda name=name: player.app.open_route(name))
            assert not isinstance(player.settle().screen, Title), name
            player.run(player.app.back_to_base)
            assert isinstance(player.settle().screen, Title), name
