import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ggg_tui.data.library import find_operation
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.records import save_format
from ggg_tui.rules.orders import PASS, Order
from ggg_tui.rules.requests import IllegalAnswerError
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT
from tests.invariants import machines
from tests.staging import under_fire


def begin(folder, seats=None, seed=3):
    return Match.begin(
        CONTENT,
        find_operation(CONTENT, "Glory at the Gate").to_setup(),
        seats or machines(),
        seed,
        folder,
    )


def test_a_save_holds_the_whole_record(tmp_path):
    match = begin(tmp_path)
    match.run()
    loaded = save_format.load(match.save.path)
    assert (loaded.record, loaded.torn) == (match.record, False)


def test_every_answer_is_on_disk_as_soon_as_it_is_made(tmp_path):
    match = begin(tmp_path)
    for _ in range(12):
        match.advance()
        assert save_format.load(match.save.path).record.steps == match.record.steps


def test_a_reaction_prompt_comes_back_with_the_same_dice_to_come(tmp_path):
    match = under_fire(tmp_path)
    match.run()
    assert isinstance(match.decision, Reaction)
    resumed = Match.resume(CONTENT, match.save.path)
    assert resumed.decision.moment == match.decision.moment
    assert [o.id for o in resumed.decision.options] == [o.id for o in match.decision.options]
    for each in match, resumed:
        each.answer(PASS)
        for _ in range(10):
            each.run()
            if each.decision:
                each.answer(Veteran().decide(each.decision, each.view_of("player"), 0).answer)
    assert resumed.record.steps == match.record.steps


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
def test_a_killed_process_loses_nothing(tmp_path):
    script = (
        "import os, pathlib, sys; from tests.staging import under_fire;"
        "under_fire(pathlib.Path(sys.argv[1])).run(); os.kill(os.getpid(), 9)"
    )
    died = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=Path(__file__).parents[2])
    assert died.returncode == -signal.SIGKILL
    alive = under_fire()
    alive.run()
    resumed = Match.resume(CONTENT, next(tmp_path.glob("*.jsonl")))
    assert resumed.decision.moment == alive.decision.moment
    assert resumed.notices == []


def test_an_illegal_answer_is_not_saved(tmp_path):
    match = begin(tmp_path, solo_seats())
    match.run()
    before = match.save.path.read_bytes()
    with pytest.raises(IllegalAnswerError):
        match.answer(Order("Attack", weapon="Slam", target="po"))
    assert match.save.path.read_bytes() == before


def test_a_failed_write_is_reported_and_made_good_later(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    match = begin(tmp_path)
    whole = match.save.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        match.answer(match.automatic().answer)
    assert "No space left" in match.save.error
    assert match.save.path.read_bytes() == whole
    match.advance()
    assert match.save.error is None
    assert save_format.load(match.save.path).record == match.record


def test_a_folder_that_cannot_be_made_is_reported(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in begin(tmp_path / "file" / "saves").save.error


def test_a_deleted_save_is_written_again_whole(tmp_path):
    match = begin(tmp_path)
    match.save.path.unlink()
    match.advance()
    assert save_format.load(match.save.path).record == match.record
