"""A run's battle, among two copies of the game, copied files and read-only ones."""

import os
import shutil

import pytest
from attrs import evolve

from ggg_tui.data.reading import FileError
from ggg_tui.play.match import Match
from ggg_tui.records.record import Step, Throw
from ggg_tui.records.save_format import all_lines
from ggg_tui.rules.edits.numbers import SetTension
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from ggg_tui.season.storage.bookmark import bookmarks
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_list import listed_runs
from tests.content import CONTENT
from tests.season.campaigning import begun, start_battle


def play(match, answers):
    for _ in range(answers):
        match.answer(match.hint().answer)
    return match


def resumed_steps(folder):
    return Season.resume(CONTENT, folder).battle().record.steps


def test_a_copy_that_has_fallen_behind_writes_nothing(tmp_path):
    season = begun(folder=tmp_path)
    behind = start_battle(season)
    ahead = play(Season.resume(CONTENT, season.file.folder).battle(), 5)
    play(behind, 1)
    assert (behind.save.overtaken, ahead.save.overtaken) == (True, False)
    assert "Another copy" in behind.save.error
    assert list(ahead.save.folder.iterdir()) == [ahead.save.path]
    assert resumed_steps(season.file.folder) == ahead.record.steps


def test_two_copies_do_not_both_go_on_from_a_read_only_battle(tmp_path):
    season = begun(folder=tmp_path)
    start_battle(season).save.path.chmod(0o444)
    ahead, behind = (Season.resume(CONTENT, season.file.folder).battle() for _ in range(2))
    play(ahead, 2), play(behind, 3)
    assert (ahead.save.error, behind.save.overtaken) == (None, True)
    assert resumed_steps(season.file.folder) == ahead.record.steps


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_files_of_one_battle_the_furthest_is_the_runs(tmp_path, order):
    season = begun(folder=tmp_path)
    path = start_battle(season).save.path
    ahead, behind = Match.resume(CONTENT, path), Match.resume(CONTENT, path)
    for match in (ahead, behind)[::order]:
        play(match, 5 if match is ahead else 1)
    (path.parent / f"._{path.name}").write_bytes(b"\0\5\26\7")
    (path.parent / "empty.jsonl").touch()
    os.utime(ahead.save.path, (0, 0))
    assert resumed_steps(season.file.folder) == ahead.record.steps


def test_a_battle_for_another_operation_is_not_taken_for_the_runs(tmp_path):
    season = begun(folder=tmp_path)
    play(start_battle(season, 0), 3)  # As if run.json had then been put back from a backup.
    chosen = start_battle(season, 1)
    assert Season.resume(CONTENT, season.file.folder).battle().record.setup == chosen.record.setup


@pytest.mark.parametrize("folders_too", [False, True])
def test_a_read_only_run_goes_on_in_a_new_folder(folders_too):
    season = begun(folder=seasons_folder())
    play(start_battle(season), 1)
    old = season.file.folder
    before = {path: path.read_bytes() for path in old.rglob("*.*")}
    for path in (old, *old.rglob("*")) if folders_too else before:
        path.chmod(0o555)
    season = Season.resume(CONTENT, old)
    match = play(season.battle(), 1)
    assert (season.error, match.save.error) == (None, None)
    assert [each.path for each in bookmarks()] == [season.file.folder]
    assert resumed_steps(season.file.folder) == match.record.steps
    season.abandon()
    assert [each.status for each in listed_runs(CONTENT)] == ["lost in Episode 1", "continued"]
    assert list(bookmarks()) == []
    assert {path: path.read_bytes() for path in old.rglob("*.*")} == before


@pytest.mark.parametrize("spoil", [shutil.rmtree, lambda run: (run / "run.json").write_text("{")])
def test_a_run_whose_file_is_spoilt_while_it_is_open_is_not_lost(tmp_path, spoil):
    season = begun(folder=tmp_path)
    spoil(season.file.folder)
    season.begin_episode()
    assert Season.resume(CONTENT, season.file.folder).run.stage is Stage.INTERMISSION


@pytest.mark.parametrize(
    ("seats", "answer", "cause"),
    [
        ({}, Throw((10,)), "real dice"),
        ({"table_dice": True}, None, "real dice"),
        ({}, SetTension(9), "edits"),
        ({"ai": ""}, None, "edits"),
    ],
)
def test_a_battle_with_real_dice_or_a_gms_hand_is_refused(tmp_path, seats, answer, cause):
    season = begun(folder=tmp_path)
    match = start_battle(season)
    record, opening = match.record, match.battle.state.copy()
    record.first_seats = tuple(evolve(seat, **seats) for seat in record.first_seats)
    record.steps += [Step("gm", answer, state=record.latest)] if answer else []
    match.save.path.write_bytes(all_lines(record))
    with pytest.raises(FileError, match=f"a Season takes no {cause}"):
        resumed_steps(season.file.folder)
    match.save.path.unlink()
    assert Season.resume(CONTENT, season.file.folder).battle().battle.state == opening
