"""The profile's file: what goes in it, and what it survives."""

import json
import multiprocessing
import os
import shutil
import signal
from copy import copy
from itertools import count

import pytest
from attrs import evolve
from filelock import FileLock

from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import Tier
from ggg_tui.season.progress import profile
from ggg_tui.season.simulation import SeasonTrial
from ggg_tui.season.storage import run_checks, run_list
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_list import caught_up_profile, listed_runs
from tests.content import CONTENT
from tests.season.campaigning import begun, decide, start_battle

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="A new interpreter takes too long.")


@pytest.fixture
def path(home):
    return home / "profile.json"


def ended(seeds):
    """Finished runs that differ in their seeds."""
    run = begun().run
    run.end("Over.")
    for seed in seeds:
        run.seed = seed
        yield copy(run)


def on_disk():
    return caught_up_profile(listed_runs(CONTENT))


def in_another_process(work):
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    return process


def test_a_run_is_recorded_as_it_ends_and_outlives_its_folder(path):
    season = begun(folder=seasons_folder())
    season.run.seen = ["The Catch"]
    first = decide(season).battles[0].enemies
    second = decide(season, winner=Side.ENEMY).battles[1].enemies
    assert not path.exists()
    season.abandon()
    shutil.rmtree(seasons_folder())
    (past,) = on_disk().past
    assert (past.over, past.won, past.episode, past.scenes) == (True, False, 3, ("The Catch",))
    assert (past.beat, past.lost_to) == (first, second)
    assert first


def test_a_promoted_grunt_is_recorded_as_its_kind():
    season = begun()
    match, kind = start_battle(season), season.run.setting.grunts[0]
    setup = match.record.setup
    elite = evolve(setup.starters[-1].sheet, name=f"{kind} Elite", tier=Tier.GRUNT)
    starters = (evolve(s, sheet=elite) if s.side is Side.ENEMY else s for s in setup.starters)
    match.record.setup = evolve(setup, starters=tuple(starters))
    assert decide(season, match).battles[0].enemies == (kind,)


def test_a_run_whose_ending_has_paragraphs_is_read_back():
    season = begun(folder=seasons_folder())
    season.run.end("It is over.\n\n" + "And then. " * 200, won=True)
    season.save()
    assert listed_runs(CONTENT)[0].run.ending == season.run.ending


def test_recording_a_run_twice_or_an_earlier_copy_of_it_changes_nothing(path):
    earlier = begun().run
    later = copy(earlier)
    later.end("Won.", won=True)
    profile.update([earlier])
    assert [each.won for each in profile.update([later]).past] == [True]
    before = path.stat().st_ino, path.read_bytes()
    profile.update([later, earlier, later])
    assert (path.stat().st_ino, path.read_bytes()) == before


def test_a_simulated_run_never_counts_even_in_the_folder_of_seasons(path):
    SeasonTrial(CONTENT, "hiryu", folder=seasons_folder()).season(1).abandon()
    assert (len(listed_runs(CONTENT)), on_disk().runs, path.exists()) == (1, {}, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 1, "runs": {"a": {"campaign": "hir', "damaged"),
        ('{"format": 1, "runs": {"a": {"campaign": 5}}}', "damaged"),
        ("", "damaged"),
        ('{"format": 2, "runs": []}', "later version"),
    ],
)
def test_a_file_that_cannot_be_read_is_kept_and_the_runs_on_disk_still_count(path, text, cause):
    season = begun(folder=seasons_folder())
    path.write_text(text, "utf-8")
    season.abandon()
    found = on_disk()
    assert (len(found.runs), cause in found.problem, season.error) == (1, True, None)
    assert path.read_text("utf-8") == text


def test_what_a_full_disk_or_a_held_lock_keeps_out_is_recorded_later(path, disk, monkeypatch):
    monkeypatch.setattr(profile, "LOCK_SECONDS", 0)
    season = begun(folder=seasons_folder())
    with FileLock(path.with_suffix(".lock")):
        season.abandon()
        assert "another copy" in on_disk().problem
    disk.full = True
    assert "No space" in on_disk().problem
    disk.full = False
    assert (on_disk().problem, len(profile.read(path))) == ("", 1)


def test_an_edited_run_cannot_make_the_profile_unreadable(path):
    good, bad = ended([1, 10**2000])
    profile.update([good, bad])
    assert list(profile.read(path)) == [profile.run_key(good)]


@forks
def test_copies_of_the_game_that_write_at_once_lose_nothing(path, monkeypatch):
    monkeypatch.setattr(profile, "LOCK_SECONDS", 60)
    runs, start = list(ended(range(30))), multiprocessing.get_context("fork").Barrier(3)

    def record(share):
        start.wait()
        for run in share:
            profile.update([run])

    for process in [in_another_process(lambda n=n: record(runs[n::3])) for n in range(3)]:
        process.join()
    assert set(profile.read(path)) == set(map(profile.run_key, runs))


@forks
@pytest.mark.parametrize("call", ["fsync", "replace", "unlink"])
def test_kill_9_at_each_step_of_a_write_leaves_a_whole_file_and_a_free_lock(path, call):
    first, second, third = ended(range(3))
    profile.update([first])

    def die_while_writing():
        setattr(os, call, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        profile.update([second])

    (process := in_another_process(die_while_writing)).join()
    assert process.exitcode == -signal.SIGKILL
    kept = [first, second, third] if call == "unlink" else [first, third]
    assert profile.update([third]) == profile.Profile(profile.read(path))
    assert list(profile.read(path)) == list(map(profile.run_key, kept))


def test_the_stale_scenes_are_those_of_the_last_four_runs_with_the_latest_last():
    scenes = ["too old"], ["a", "b"], ["c"], [], ["d"], ["a"]
    runs = list(ended(range(len(scenes))))
    for day, run, seen in zip(count(1), runs, scenes):
        run.started, run.seen = f"2100-01-0{day}", seen
    assert profile.update(runs[::-1]).stale == ["b", "c", "d", "a"]


def test_the_list_checks_the_units_of_only_the_latest_runs(monkeypatch):
    file = begun(folder=seasons_folder()).file
    for seed in range(2, 9):
        (folder := seasons_folder() / str(seed)).mkdir()
        (folder / "run.json").write_text(json.dumps(json.loads(file.text) | {"seed": seed}))
    checked = []
    monkeypatch.setattr(run_checks, "is_valid", lambda run, _: checked.append(run.seed) is None)
    assert [each.status for each in listed_runs(CONTENT)] == ["Episode 1 of 6"] * 8
    assert len(checked) == run_list.CHECKED
