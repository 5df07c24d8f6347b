"""Saves and runs that are well formed, and that the rules could not go on from."""

import json

import pytest

from ggg_tui.data.reading import MAX_FILE_BYTES, FileError
from ggg_tui.records import save_format
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.fuzz.samples import duel, texts
from tests.fuzz.syntax import JSON_LINES

MOVE = {"name": "Nova", "kind": "optional", "copy_of": "Support Supermove"}


def load(folder, lines):
    (path := folder / "battle.jsonl").write_text(JSON_LINES.write(lines))
    return save_format.load(path)


@pytest.mark.parametrize(
    ("of_the_state", "of_a_unit"),
    [
        ({"phase": "action"}, {}),
        ({"initiative": ["PA"]}, {}),
        ({"met": [0]}, {}),
        ({"unplaced": ["PA"]}, {}),
        ({"patches": [{"name": "Lava", "zones": ["A1"], "clock": ""}]}, {}),
        ({}, {"owner": "PA", "body": "sidekick"}),
        ({}, {"body": "passenger"}),
        ({}, {"effects": [{"name": "Burning"}]}),
        ({}, {"effects": [{"name": "Keeping Up", "subject": "luck"}]}),
        ({}, {"seen": "ECS"}),
    ],
    ids=str,
)
def test_an_impossible_state_ends_the_save(tmp_path, of_the_state, of_a_unit):
    lines = JSON_LINES.parse(duel())
    assert not load(tmp_path, lines).torn
    lines[2]["state"].update(of_the_state)
    lines[2]["state"]["units"]["PA"].update(of_a_unit)
    assert load(tmp_path, lines).torn


def test_a_guard_that_was_raised_at_a_penalty_is_no_damage(tmp_path):
    lines = JSON_LINES.parse(duel())
    guard = {"name": "Defending", "amount": -2, "subject": "Arms"}
    lines[2]["state"]["units"]["PA"]["effects"] = [guard]
    assert load(tmp_path, lines).record.latest.units["PA"].effect("Defending").amount == -2


def test_a_design_has_only_numbers_that_a_file_could_give(tmp_path):
    lines = JSON_LINES.parse(duel())
    gear = lines[1]["setup"]["starters"][0]["sheet"]["gear"]
    gear.append(MOVE | {"numbers": [["level", 1], ["power", 14]]})
    assert not load(tmp_path, lines).torn
    gear[-1]["numbers"][1][1] = 15
    with pytest.raises(FileError, match="damaged"):
        load(tmp_path, lines)


def test_an_undo_takes_back_a_unit_that_came_after_it(tmp_path):
    lines = JSON_LINES.parse(duel())
    ejected = {"is": "Ejected", "unit": "PA", "core": "PA'"}
    lines += [{"step": 1, "answer": "pass", "events": [ejected]}, {"keep": 1}]
    assert not load(tmp_path, [*lines, {"step": 1, "state": lines[2]["state"]}]).torn
    lines += [{"step": 1, "answer": "pass", "events": [{"is": "TurnBegan", "unit": "PA'"}]}]
    assert load(tmp_path, lines).torn


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [("MAX_LINES", 50, "50 lines"), ("MAX_LINE_BYTES", 999, "line 2 passes the limit")],
)
def test_lines_are_limited_in_number_and_length(tmp_path, monkeypatch, limit, most, cause):
    monkeypatch.setattr(save_format, limit, most)
    with pytest.raises(FileError, match=cause):
        load(tmp_path, JSON_LINES.parse(duel()) + [{"keep": 1}] * 50)


def resumed(folder, change):
    values = json.loads(texts("tests/stored/version-2/season/run.json")[0])
    change(values["run"])
    (folder / "run.json").write_text(json.dumps(values))
    return Season.resume(CONTENT, folder)


def test_a_run_may_be_larger_than_a_unit_file(tmp_path):
    def wordy(run):
        for values in (member[key] for member in run["crew"] for key in ("values", "owned")):
            values["description"] = values["pilot"]["backstory"] = "🤖" * 4000

    season = resumed(tmp_path, wordy)
    season.save()
    assert (tmp_path / "run.json").stat().st_size > MAX_FILE_BYTES


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda run: run["crew"][0]["values"].update(custom=None), "custom: has no value"),
        (lambda run: run["crew"][0]["values"].update(xp=999), "damaged"),
        (lambda run: run["rivals"][0].update(name="Nobody"), "damaged"),
    ],
)
def test_a_run_that_could_not_go_on_is_refused(tmp_path, change, cause):
    with pytest.raises(FileError, match=cause):
        resumed(tmp_path, change)


def test_a_unit_is_checked_again_when_it_changes(tmp_path):
    lines = JSON_LINES.parse(duel())
    state = JSON_LINES.parse(duel())[2]["state"]
    lines.append({"step": 1, "state": state})
    assert not load(tmp_path, lines).torn
    state["units"]["PA"]["energy"] = -1
    loaded = load(tmp_path, lines)
    assert (loaded.torn, len(loaded.record.steps)) == (True, 1)
