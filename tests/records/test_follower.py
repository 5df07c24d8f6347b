import json
import os

import pytest
from attrs import evolve

from ggg_tui.data.reading import FileError
from ggg_tui.play.match import Match
from ggg_tui.records import codec, manage_saves, save_format
from ggg_tui.records.follower import DAMAGED, GONE, Follower
from tests.content import CONTENT
from tests.staging import staged


def play(match, answers=1):
    for _ in range(answers):
        match.answer(match.hint().answer, by_hand=False)
    return match


def battle(folder, seed=1):
    return play(staged("Mitsurugi Shore", seed=seed, folder=folder), 2)


def follows(follower, match):
    follower.poll()
    return (follower.record, follower.path, follower.problem) == (match.record, match.save.path, "")


@pytest.fixture
def parsed(monkeypatch):
    """The number of each step that is parsed from now on."""
    numbers, read = [], codec.StepReader.read

    def noting(reader, written):
        numbers.append(written.get("step"))
        return read(reader, written)

    monkeypatch.setattr(codec.StepReader, "read", noting)
    return numbers


def test_only_what_is_appended_is_read_and_nothing_is_written(tmp_path, parsed):
    match = battle(tmp_path)
    follower = Follower(list, save=match.save.path)
    play(match, 2)
    parsed.clear()
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()}
    assert follows(follower, match)
    assert (parsed, follower.poll()) == ([3, 4], False)
    assert {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in tmp_path.iterdir()} == before


def test_an_undo_is_followed(tmp_path):
    match = battle(tmp_path)
    follower = Follower(list, save=match.save.path)
    match.rewind(1)
    assert follows(follower, match)
    assert follows(follower, play(match, 3))


def test_half_a_line_waits_for_the_rest(tmp_path):
    whole = save_format.all_lines(battle(None).record)
    (path := tmp_path / "battle.jsonl").write_bytes(whole[:-50])
    follower = Follower(list, save=path)
    for end, steps in (-50, 2), (-20, 2), (-1, 3), (None, 3):
        path.write_bytes(whole[:end])
        follower.poll()
        assert (len(follower.record.steps), follower.problem) == (steps, "")


def test_a_write_that_is_taken_back_and_made_anew_is_followed(tmp_path):
    match = battle(None)
    (path := tmp_path / "battle.jsonl").write_bytes(save_format.all_lines(match.record))
    follower = Follower(list, save=path)
    match.rewind(1)
    match.answer("concede")
    path.write_bytes(save_format.all_lines(match.record))
    follower.poll()
    assert follower.record == match.record


def test_a_renamed_save_is_followed_and_so_is_the_file_that_the_game_then_writes(tmp_path, parsed):
    match = battle(tmp_path)
    follower = Follower(list, save=match.save.path)
    renamed = manage_saves.rename(match.save.path, "Tuesday")
    parsed.clear()
    follower.poll()
    assert (follower.path, follower.problem) == (renamed, "")
    assert follows(follower, play(match))
    assert parsed == [3]


def test_a_damaged_save_is_followed_into_its_new_file(tmp_path):
    match = battle(tmp_path)
    follower, first = Follower(list, save=match.save.path), match.save.path
    with first.open("ab") as file:
        file.write(b"nonsense\n")
    follower.poll()
    assert (follower.record, follower.problem) == (match.record, DAMAGED)
    assert follows(follower, play(match))
    assert follower.path != first
    assert follows(Follower(list, save=first), match)


def test_a_full_save_is_followed_into_its_new_file(tmp_path, monkeypatch):
    match = battle(tmp_path)
    follower, first = Follower(list, save=match.save.path), match.save.path
    monkeypatch.setattr("ggg_tui.records.save_file.FULL", 0)
    while match.save.path == first:
        play(match)
    follower.poll()
    assert (follower.path, follower.record.latest) == (match.save.path, match.battle.state)


def test_a_deleted_save_is_waited_for_and_no_older_battle_takes_its_place(tmp_path):
    battle(tmp_path, seed=2)
    match, follower = battle(tmp_path), Follower(list, [tmp_path])
    assert follows(follower, match)
    match.save.path.unlink()
    follower.poll()
    assert (follower.record, follower.problem) == (match.record, GONE)
    assert follows(follower, play(match))


def test_with_no_save_each_battle_is_followed_as_it_is_begun_or_resumed(tmp_path):
    follower = Follower(list, [folder := tmp_path / "saves"])
    assert (follower.poll(), follower.record) == (False, None)
    first = battle(folder)
    assert follows(follower, first)
    named = Follower(list, save=first.save.path)
    second = battle(folder, seed=2)
    assert follows(follower, second)
    assert follows(named, first)
    manage_saves.export(first.save.path, folder / "Copy.jsonl")
    assert follows(follower, second)
    resumed = play(Match.resume(CONTENT, first.save.path))
    assert any(follows(follower, resumed) for _ in range(5))


def test_a_save_from_the_future_does_not_hide_the_battle_being_played(tmp_path):
    match, other = battle(tmp_path), evolve(battle(None).record, seed=2)
    (path := tmp_path / "gift.jsonl").write_bytes(save_format.all_lines(other, "2999-01-01"))
    os.utime(path, (1e9, 1e9))
    assert follows(Follower(list, [tmp_path]), match)


def test_a_file_that_cannot_be_read_is_refused_if_named_and_otherwise_passed_over(tmp_path):
    match = battle(tmp_path)
    first, *rest = battle(tmp_path / "other", seed=2).save.path.read_text("utf-8").splitlines(True)
    newer = json.dumps(json.loads(first) | {"version": 99}) + "\n"
    (path := tmp_path / "newer.jsonl").write_text("".join([newer, *rest]), "utf-8")
    (tmp_path / "empty.jsonl").touch()
    assert follows(Follower(list, [tmp_path]), match)
    for refused, cause in (path, "newer version"), (tmp_path / "none.jsonl", "No such file"):
        with pytest.raises(FileError, match=cause):
            Follower(list, save=refused)
