import json
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import FileError
from ggg_tui.packs import load_content
from ggg_tui.play.match import Match
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.records.save_index import list_saves, showcases
from ggg_tui.rules.orders import Order
from tests.content import CONTENT
from tests.invariants import machines
from tests.staging import under_fire
from tests.sweeps import sampled

fractions = st.floats(0, 1)


def write(folder, content):
    path = folder / "battle.jsonl"
    path.write_bytes(content)
    return path


@given(share=fractions)
def test_a_save_cut_at_any_byte_opens_at_its_last_whole_step(played, tmp_path_factory, share):
    whole = played.save.path.read_bytes()
    cut = whole[: int(share * len(whole))]
    path = write(tmp_path_factory.mktemp("cut"), cut)
    ends_a_line = cut.endswith(b"\n") or whole[len(cut) :].startswith(b"\n")
    lines = cut.count(b"\n") + (ends_a_line and not cut.endswith(b"\n"))
    assert list_saves(path.parent)[0].status
    if lines < 2:
        with pytest.raises(FileError):
            Match.resume(CONTENT, path)
        return
    loaded = save_format.load(path)
    assert loaded.record.steps == played.record.steps[: lines - 2]
    assert loaded.torn is not ends_a_line
    assert Match.resume(CONTENT, path).notices == [save_format.TORN] * loaded.torn
    assert path.read_bytes().startswith(cut)


@pytest.mark.parametrize("percent", sampled([0, 100, *Random(1).sample(range(1, 100), 38)], 8))
def test_a_battle_resumed_at_any_decision_has_the_same_ending(played, tmp_path, percent):
    lines = played.save.path.read_bytes().splitlines(keepends=True)
    kept = lines[: 3 + percent * (len(lines) - 3) // 100]
    resumed = Match.resume(CONTENT, write(tmp_path, b"".join(kept)))
    resumed.run()
    assert resumed.record.steps == played.record.steps


def test_a_torn_save_is_left_as_it_is_and_the_battle_goes_on_in_a_new_file(played, tmp_path):
    torn = played.save.path.read_bytes()[:20_000]
    match = Match.resume(CONTENT, write(tmp_path, torn))
    match.run()
    assert (tmp_path / "battle.jsonl").read_bytes() == torn
    assert save_format.load(match.save.path).record == played.record


def test_two_running_copies_keep_their_own_battles(tmp_path):
    first = under_fire(tmp_path)
    second = Match.resume(CONTENT, first.save.path)
    first.answer(Order("Maneuver"))
    second.answer(Order("Micromanage"))
    first.run()
    second.run()
    assert first.save.path != second.save.path
    for match in first, second:
        assert save_format.load(match.save.path).record == match.record


def test_a_line_that_a_second_copy_wrote_in_the_same_instant_is_passed_over(played, tmp_path):
    lines = played.save.path.read_bytes().splitlines(keepends=True)
    loaded = save_format.load(write(tmp_path, b"".join(lines[:9] + lines[8:])))
    assert (loaded.record, loaded.torn) == (played.record, False)


def test_a_save_opens_after_its_units_file_is_gone(tmp_path):
    unit = tmp_path / "mine.toml"
    unit.write_bytes((shipped("content") / "units" / "paladin.toml").read_bytes())
    setup = find_operation(CONTENT, "Mitsurugi Shore").to_setup([find_unit(CONTENT, str(unit))])
    match = Match.begin(CONTENT, setup, machines(), 1, tmp_path)
    unit.unlink()
    resumed = Match.resume(CONTENT, match.save.path)
    resumed.run()
    assert resumed.outcome


def changed_rules():
    """Rules in which Invincible Frame and every Barrier stop much more."""
    content = load_content()
    entries = content.entries
    for name, number in ("Invincible Frame", "reduction"), ("Gravagne Field", "armor"):
        entries[name] = evolve(entries[name], numbers={**entries[name].numbers, number: 9})
    return content


def test_under_changed_rules_an_old_save_watches_as_it_was_played(played):
    before = list(report(CONTENT, Replay(played.record)))
    assert first_difference(CONTENT, played.record) is None
    replay = Replay(save_format.load(played.save.path).record)
    assert list(report(CONTENT, replay)) == before
    assert [m.state for m in replay.moments] == [s.state for s in played.record.steps if s.state]
    assert "than the save holds" in first_difference(changed_rules(), replay.record)


def test_an_action_that_no_longer_fits_the_rules_restarts_and_says_so(tmp_path):
    match = under_fire(tmp_path)
    match.run()
    edited = match.save.path.read_bytes().replace(b'"weapon":"', b'"weapon":"Lost ', 1)
    resumed = Match.resume(CONTENT, write(tmp_path, edited))
    assert "restarts" in resumed.notices[0]
    assert resumed.referee.at_checkpoint


def test_a_save_with_an_unknown_entry_can_be_watched_but_not_played(played, tmp_path):
    path = write(tmp_path, played.save.path.read_bytes().replace(b"Limiter Release", b"Warp Core"))
    assert list(report(CONTENT, Replay(save_format.load(path).record)))
    with pytest.raises(FileError, match='has no "Warp Core"'):
        Match.resume(CONTENT, path)


BAD = {
    "empty": (lambda whole: b"", "empty"),
    "foreign": (lambda whole: b'{"version": 2, "width": 80}\n', "not a saved battle"),
    "binary": (lambda whole: bytes(range(256)) * 9, "not a saved battle"),
    "newer": (lambda whole: whole.replace(b'"version":', b'"version":9', 1), "newer version"),
    "oversized": (lambda whole: whole + b" " * save_format.MAX_BYTES, "larger than the limit"),
    "early": (lambda whole: whole[:900], "damaged before its first step"),
    "nested": (lambda whole: b"[" * 100_000, "not a saved battle"),
    "escape": (lambda whole: whole.replace(b'"Squad"', b'"\\u001b[2J"'), "not a saved battle"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_gets_one_line_and_the_rest_are_still_listed(played, tmp_path, kind):
    spoil, cause = BAD[kind]
    whole = played.save.path.read_bytes()
    (tmp_path / "good.jsonl").write_bytes(whole)
    path = write(tmp_path, spoil(whole))
    with pytest.raises(FileError, match=cause) as error:
        Match.resume(CONTENT, path)
    assert str(error.value).splitlines() == [f"{path}: {error.value.problems[0]}"]
    assert path.read_bytes() == spoil(whole)
    listed = {save.name: save for save in list_saves(tmp_path)}
    assert cause in listed["battle"].problem
    assert listed["good"].header


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"name":"Power"', '"name":"\\u001b]0;owned\\u0007"'),
        ('"name":"Power"', '"name":"two\\nlines"'),
        ('"threshold":11', '"threshold":0'),
        ('"threshold":11', '"threshold":"11"'),
        ('"penetration":1', '"penetration":99999999999'),
        ('"leader":true', '"leader":"false"'),
        ('"zone":"J4"', '"zone":"Z40"'),
        ('"seat":"gm"', '"seat":"nobody"'),
        ('"rows":["', '"rows":["?'),
    ],
)
def test_a_setup_that_could_upset_the_screen_is_refused(played, tmp_path, old, new):
    whole = played.save.path.read_text(encoding="utf-8")
    assert old in whole
    with pytest.raises(FileError, match="damaged"):
        save_format.load(write(tmp_path, whole.replace(old, new, 1).encode()))


@pytest.mark.parametrize(
    "event",
    [
        {"is": "TurnBegan", "unit": "ghost"},
        {"is": "Used", "unit": "KA", "name": "\x1b[2J"},
        {"is": "DuelBegan", "unit": "KA", "other": ""},
        {"is": "Deployed", "unit": "zz", "zone": "A1"},
        {"is": "Moved", "unit": "KA", "path": []},
        {"is": "__import__", "unit": "KA"},
    ],
)
def test_a_step_that_could_upset_the_screen_ends_the_save(played, tmp_path, event):
    lines = played.save.path.read_bytes().splitlines()
    lines[7] = json.dumps(json.loads(lines[7]) | {"events": [event]}).encode()
    loaded = save_format.load(write(tmp_path, b"\n".join(lines)))
    assert (len(loaded.record.steps), loaded.torn) == (5, True)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda b: b"\xef\xbb\xbf" + b,
        lambda b: b.replace(b"\n", b"\r\n"),
        lambda b: b.replace(b"\n", b"\n \n"),
    ],
)
def test_a_save_that_has_been_through_an_editor_reads_the_same(played, tmp_path, retyped):
    path = write(tmp_path, retyped(played.save.path.read_bytes()))
    assert save_format.load(path).record == played.record
    assert list_saves(tmp_path)[0].progress.outcome == played.outcome


def test_there_are_three_showcases():
    assert len([save for save in showcases() if save.progress.outcome]) >= 3


@pytest.mark.parametrize(
    "path", [save.path for save in showcases()], ids=lambda path: Path(path).stem
)
def test_a_showcase_plays_out_under_todays_rules(path):
    assert first_difference(CONTENT, save_format.load(path).record) is None
