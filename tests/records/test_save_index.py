"""What the list of saves and Continue make of the files, whatever their modification times."""

import os
from pathlib import Path

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.play.match import Match
from ggg_tui.records import folder, save_format
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.save_index import find_save, list_saves
from ggg_tui.rules.orders import CONCEDE, Order
from ggg_tui.season.storage.bookmark import bookmarks
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_list import listed_runs
from tests.content import CONTENT
from tests.season.campaigning import begun, start_battle
from tests.staging import staged

OLD = Path(__file__).parents[1] / "stored/version-1/season/episode-1/battle.jsonl"
WAIT = Order("Maneuver")


def a_battle(where=None):
    return staged("Mitsurugi Shore", folder=where or saves_folder(), KA="B4", QM="B5", PA="B6")


def test_continue_goes_by_the_last_answer_and_not_by_the_files_times(home):
    first, run, second = a_battle(), begun(folder=seasons_folder()), a_battle()
    in_battle = begun("wagner", folder=seasons_folder())
    match = start_battle(in_battle)
    first.answer(WAIT)
    match.answer(match.hint().answer)
    expected = [in_battle.file.folder, first.save.path, second.save.path, run.file.folder]
    for order in 1, -1:
        for time, path in enumerate(sorted(home.rglob("*"))[::order]):
            os.utime(path, (time, time))
        assert [each.path for each in bookmarks()] == expected
        assert [each.path for each in list_saves()] == expected[1:3]
        assert [each.folder for each in listed_runs(CONTENT)] == expected[::3]


DAMAGE = {
    "garbage": lambda line: b"\0" * 50 + b"\n",
    "a lost line": lambda line: b"",
    "one letter": lambda line: line.replace(b'"step"', b'"stop"'),
}


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize("old", [True, False])
def test_a_save_damaged_midway_is_listed_as_far_as_it_opens(played, tmp_path, kind, old):
    lines = (OLD if old else played.save.path).read_bytes().splitlines(keepends=True)
    (path := tmp_path / "battle.jsonl").write_bytes(b"".join(lines))
    assert list_saves(tmp_path)[0].progress.outcome
    lines[9] = DAMAGE[kind](lines[9])
    path.write_bytes(b"".join(lines))
    for _ in "afresh", "from the cache":
        (save,) = list_saves(tmp_path)
        assert (save.status, save.resumable) == ("damaged", True)
        assert save.progress.round == Match.resume(CONTENT, path).battle.state.round


def test_a_whole_save_is_listed_without_being_read_in_full(monkeypatch):
    match = Match.resume(CONTENT, a_battle().save.path)
    match.answer(WAIT)
    match.rewind(1)
    match.answer(CONCEDE)
    (saves_folder() / "old.jsonl").write_bytes(OLD.read_bytes())
    list_saves()
    Match.resume(CONTENT, a_battle().save.path).answer(WAIT)
    monkeypatch.delattr(save_format, "load")
    assert sorted(save.status for save in list_saves()) == ["enemy won", "squad won", "unfinished"]


def make_read_only(path):
    path.chmod(0o444)


def tear(path):
    path.write_bytes(path.read_bytes() + b'{"step":1,"se')


@pytest.mark.parametrize("spoil", [make_read_only, tear])
def test_a_battle_goes_on_in_a_new_file_and_continue_forgets_the_old(spoil):
    spoil(path := a_battle().save.path)
    before, match = path.read_bytes(), Match.resume(CONTENT, path)
    match.answer(CONCEDE)
    assert (path.read_bytes(), match.save.error) == (before, None)
    assert save_format.load(match.save.path).record == match.record
    assert [save.status for save in list_saves()] == ["enemy won", "continued"]
    assert list(bookmarks()) == []
    match.save.path.unlink()
    assert [each.path for each in bookmarks()] == [path]


def test_a_save_in_a_read_only_folder_goes_on_among_the_players_own(tmp_path):
    make_read_only(path := a_battle(tmp_path).save.path)
    tmp_path.chmod(0o555)
    Match.resume(CONTENT, path).answer(CONCEDE)
    assert [save.status for save in list_saves()] == ["enemy won"]


def test_a_battle_that_two_copies_have_played_is_unfinished_in_both_files():
    first = a_battle()
    second = Match.resume(CONTENT, first.save.path)
    for match in second, first:
        match.answer(WAIT)
    assert [save.status for save in list_saves()] == ["unfinished"] * 2


def test_the_first_part_of_an_old_long_battle_is_continued(monkeypatch, tmp_path):
    lines = OLD.read_bytes().splitlines(keepends=True)
    (tmp_path / "first.jsonl").write_bytes(full := b"".join(lines[:20]))
    (tmp_path / "second.jsonl").write_bytes(b"".join([*lines[:2], lines[-1]]))
    monkeypatch.setattr(folder, "_OLD_ROLLOVER", len(full) - 1)
    assert folder.continued(folder.saves_in(tmp_path)) == {tmp_path / "first.jsonl"}


def test_a_name_that_fits_two_saves_names_both():
    for name in "Gate!", "gate":
        a_battle().save.path.rename(saves_folder() / f"{name}.jsonl")
    assert find_save("gate").name == "gate.jsonl"
    with pytest.raises(InputError, match=r"Gate!\.jsonl or gate\.jsonl"):
        find_save("GATE")
