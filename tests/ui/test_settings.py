import os

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.records.record import Seat
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.kit import settings
from ggg_tui.ui.kit.keymap import KEYS, Keymap
from ggg_tui.ui.kit.settings import Settings
from tests.staging import staged, under_fire
from tests.ui.player import Player


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def at_a_turn():
    return Player(lambda: BattleScreen(staged("Mitsurugi Shore", KA="G4", r1="J4")))


def test_each_setting_is_kept_for_the_next_game(looks_like):
    with Player() as player:
        looks_like(player.choose("Settings"), "settings.txt")
        player.press("1 1 2 3 4 5 2")
        looks_like(player, "settings-reactions.txt")
        player.press("escape 6 3 w")
        looks_like(player, "settings-keys.txt")
    reactions, keys = {"Powers and the rest": "automatic"}, {"north": "w", "watch": "k"}
    assert settings.load() == (Settings("daylight", True, True, "fast", reactions, keys), "")
    with Player(tempo=None) as player:
        assert (player.app.tempo, player.app.current_theme.dark) == (0.4, False)
        assert ">B Quit" in player.press("w").text
        player.press(", 8 enter")
    assert settings.load() == (Settings(), "")


@pytest.mark.parametrize(("keys", "squad"), [("1 1", "#07579e"), ("2", "#56b4e9")])
def test_a_change_of_theme_or_palette_reaches_the_battle_behind_it(keys, squad):
    with at_a_turn() as player:
        assert "#5cc8ff" in player.svg
        after = player.press(f", {keys} escape").svg
        assert ("#5cc8ff" in after, squad in after) == (False, True)


def test_a_new_key_works_and_is_the_one_that_is_named(file):
    file.write_text('[keys]\nexamine = "p"\nconfirm = "f5"\n', encoding="utf-8")
    with at_a_turn() as player:
        assert "p examine" in player.text
        assert "Zone" not in player.press("x").text
        assert "Zone J4" in player.press("p").text
        assert "Enter confirm" in player.press("p f5").text


def test_a_key_that_cannot_be_had_is_refused_with_the_reason():
    with Player() as player:
        assert "5 has a use that cannot be changed" in player.press(", 6 3 5").text
        assert "x is in use" in player.press("escape 1 x").text
    assert settings.load() == (Settings(), "")


def test_the_usual_keys_never_clash_and_wasd_can_be_had():
    keymap = Keymap({})
    for name, key in zip(("north", "west", "south", "east"), "wasd", strict=True):
        keymap = Keymap(keymap.with_key(name, key))
    assert [name for name in KEYS if Keymap({}).conflicts(name) or keymap.conflicts(name)] == []
    assert keymap.labels("north") == "↑ w"
    assert keymap.fill_in("{autopilot} {save}") == "h j"


def test_a_default_for_reactions_holds_in_a_new_battle(file):
    with Player(lambda: BattleScreen(under_fire())) as player:
        assert "React?" in player.text
    file.write_text('[reactions]\n"powers and the rest" = "Never"\n', encoding="utf-8")
    with Player(lambda: BattleScreen(under_fire())) as player:
        assert "React?" not in player.text


def test_a_battles_reactions_can_be_made_the_defaults():
    with at_a_turn() as player:
        player.press("s").choose("Try Again").choose("Make these my defaults")
    assert settings.load()[0].reactions == {"Try Again": "automatic"}


def test_a_file_typed_by_hand_is_read_and_keeps_its_comments(file):
    typed = (
        '# Mine\r\nTheme = "Void"  # at night\r\n"colour-blind" = true\r\n[Keys]\r\nundo = "Ctrl+U"'
    )
    file.write_bytes(typed.encode("utf-8-sig"))
    settings.save({"theme": "daylight", "ascii": True}, Settings())
    assert settings.load() == (Settings("daylight", True, True, keys={"undo": "ctrl+u"}), "")
    assert 'Theme = "daylight"  # at night' in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('theme = "daylite"', 'did you mean "daylight"'),
        ("ascii = 1", "ascii: must be true or false"),
        ('[keys]\nnorth = "x"', "x is also the key for examine"),
        ('[keys]\nnorth = "Enter"', "Enter has a use that cannot be changed"),
        ('[keys]\nnorth = "hyper+k"', "is not a key"),
        ('[reactions]\n"Choice of die" = "never"', "choose from automatic, ask"),
        ('[reactions]\n"Active Defences" = "ask"', 'did you mean "Active Defenses"'),
        ("format = 2\nglow = true", "newer version"),
        ("theme = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_and_its_file_is_never_written_over(file, typed, cause):
    file.write_text(typed, encoding="utf-8")
    found, mistake = settings.load()
    assert found == Settings()
    assert cause in mistake
    with pytest.raises(InputError, match="holds only until you quit"):
        settings.save({"animation": "off"}, Settings())
    assert file.read_text(encoding="utf-8") == typed


def test_the_title_tells_of_a_mistake_and_the_rest_of_the_file_holds(file):
    file.write_text('ascii = true\ntheme = "neon"', encoding="utf-8")
    with Player() as player:
        assert 'settings.toml: theme: no theme is called "neon"' in player.text
        assert player.text.isascii()


def test_a_setting_that_cannot_be_kept_still_holds(monkeypatch):
    monkeypatch.setenv("GGG_HOME", os.devnull)
    with Player() as player:
        assert "holds only until you quit" in player.press(", 3").text
        assert player.text.isascii()


def test_what_is_typed_in_the_file_while_the_game_is_open_survives_a_change(file):
    with Player() as player:
        file.write_bytes('[keys]\r\nundo = "p"\r\n'.encode("utf-8-sig"))
        player.press(", 6 4 c")
    assert file.read_bytes() == 'format = 1\r\n[keys]\r\nundo = "p"\r\nsouth = "c"\r\n'.encode(
        "utf-8-sig"
    )


def test_a_gm_with_secrets_cannot_put_their_names_among_the_defaults():
    seats = Seat("player", "Aki"), Seat("gm", "Ben")
    with Player(lambda: BattleScreen(staged("Glory at the Gate", seats=seats, po="J4"))) as player:
        assert "my defaults" not in player.press("enter s enter").text
        assert player.screen.match.seats["gm"].reflexes
