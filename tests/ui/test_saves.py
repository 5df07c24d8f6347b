import re

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.records import manage_saves
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_index import find_save, list_saves
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.saves import Saves
from tests.staging import staged, under_fire
from tests.ui.player import Player


@pytest.fixture
def save():
    return staged("Mitsurugi Shore", folder=saves_folder(), KA="C4").save.path


def test_a_save_is_resumed_or_watched(save):
    with Player(Saves) as player:
        assert isinstance(player.press("w").screen, ReplayScreen)
        assert isinstance(player.press("escape enter").screen, BattleScreen)


def test_the_showcases_are_there_to_watch_and_cannot_be_deleted():
    with Player() as player:
        player.choose("Saves and replays")
        assert isinstance(player.press("d r").screen, Saves)
        assert isinstance(player.choose("Maxwell Falls").screen, ReplayScreen)


def test_a_new_name_shows_as_typed_and_stays_in_the_folder(save):
    content = save.read_bytes()
    with Player(Saves) as player:
        assert "../[/] 100% 勝利" in player.press("r").type("../[/] 100% 勝利").lines[3]
    (renamed,) = list_saves()
    assert (renamed.path.parent, renamed.path.read_bytes()) == (saves_folder(), content)


@pytest.mark.parametrize(("name", "file"), [("CON", "%43ON"), ("nul.old", "%6Eul.old")])
def test_a_save_is_not_named_for_a_windows_device(save, tmp_path, name, file):
    assert manage_saves.rename(save, name).name == f"{file}.jsonl"
    (renamed,) = list_saves()
    assert (renamed.title, find_save(name)) == (name, renamed.path)
    with pytest.raises(InputError, match="device"):
        manage_saves.export(renamed.path, tmp_path / f"{name}.jsonl")
    foreign = renamed.path.rename(tmp_path / f"{name}.jsonl")
    assert manage_saves.import_save(foreign) == renamed.path


@pytest.mark.parametrize("time", ["9999-12-31T23:59:59.999999", "0001-01-01", "soon"])
def test_a_save_with_an_impossible_time_is_dated_by_its_start(save, time):
    save.write_text(
        re.sub('"played":".*?"', f'"played":"{time}"', save.read_text("utf-8")), "utf-8"
    )
    with Player(Saves) as player:
        assert "2030-01-01" in player.lines[3]


def test_a_dropped_path_imports(save, tmp_path):
    save.rename(tmp_path / "from a friend.jsonl")
    with Player(Saves) as player:
        player.press("i").type(rf"{tmp_path}/from\ a\ friend.jsonl ")
    assert [each.name for each in list_saves()] == ["from a friend"]


def test_a_name_that_is_taken_is_refused(save):
    other = saves_folder() / "taken.jsonl"
    other.write_text("mine")
    with Player(Saves) as player:
        player.choose("Mitsurugi Shore").press("q").choose("Saves")
        while "Mitsurugi" not in next(line for line in player.lines if line.startswith(" ▸")):
            player.press("down")
        assert "already a file" in player.press("r").type("taken").lines[-1]
    assert (other.read_text(), save.exists()) == ("mine", True)


def test_export_and_import(save, tmp_path):
    copy = tmp_path / "for a friend.jsonl"
    with Player(Saves) as player:
        assert "Exported to" in player.press("e").type(str(copy)).text
        assert "already a file" in player.press("e").type(str(copy)).lines[-1]
        assert "for a friend" in player.press("escape i").type(f"'{copy}'").text
    assert [each.path.read_bytes() for each in list_saves()] == [save.read_bytes()] * 2


def test_what_is_no_save_is_not_imported(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with Player(Saves) as player:
        player.press("i").type(str(tmp_path / "notes.txt"))
        assert player.lines[-1] == " notes.txt: not a saved battle"
    assert list_saves() == []


def test_deleting_asks_first(save):
    with Player(Saves) as player:
        player.press("d escape")
        assert save.exists()
        assert "Mitsurugi" not in player.press("d enter").text
    assert not save.exists()


def test_continue_passes_over_a_later_save_that_will_not_open_and_says_so():
    good = under_fire(saves_folder()).save.path
    later = under_fire(saves_folder()).save.path.rename(saves_folder() / "later.jsonl")
    later.write_bytes(later.read_bytes().replace(b'"version":', b'"version":9', 1))
    with Player() as player:
        assert "Passed over later.jsonl: saved by a newer version" in player.press("enter").text
        assert player.screen.match.save.path == good
