import json

import pytest

from ggg_tui.records.save_format import TORN
from ggg_tui.records.save_index import find_save

SHOWCASE = "a rival at the gate"


@pytest.fixture
def copy(tmp_path):
    def copy(change):
        path = tmp_path / "copy.jsonl"
        path.write_bytes(change(find_save(SHOWCASE).read_bytes()))
        return path

    return copy


def test_the_report_tells_the_battle_with_odds_beside_the_dice(ggg):
    status, out, _ = ggg("replay", SHOWCASE, "--text")
    assert (status, out.splitlines()[0]) == (0, "Glory at the Gate")
    for words in ("The squad wins.", "── Round 2, Tension +2 ──", "% to hit, and ", "Dealt"):
        assert words in out


def test_verify_passes_a_true_save_and_fails_an_edited_one(ggg, copy):
    assert ggg("replay", SHOWCASE, "--verify").status == 0
    edited = copy(lambda whole: whole.replace(b'"amount":', b'"amount":1', 1))
    status, _, err = ggg("replay", edited, "--verify")
    assert status == 1
    assert "copy.jsonl: step" in err


def test_a_torn_save_says_so(ggg, copy):
    status, out, err = ggg("replay", copy(lambda whole: whole[:30_000]), "--text")
    assert (status, "Unfinished" in out, TORN in err) == (0, True, True)
    assert ggg("replay", copy(lambda whole: whole[:30_000]), "--verify").status == 1


def test_the_cast_is_an_asciicast(ggg, copy, tmp_path):
    short = copy(lambda whole: b"".join(whole.splitlines(keepends=True)[:30]))
    assert ggg("replay", short, "--cast", tmp_path / "out.cast").status == 0
    header, *frames = map(json.loads, (tmp_path / "out.cast").read_bytes().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 100, 32)
    times = [time for time, _, _ in frames]
    assert times == sorted(set(times))
    assert {kind for _, kind, _ in frames} == {"o"}
    assert "Kagutsuchi" in frames[0][2]
    assert any("Round 2" in picture for _, _, picture in frames)


def test_a_cast_never_replaces_a_save(ggg, copy):
    short = copy(lambda whole: b"".join(whole.splitlines(keepends=True)[:3]))
    before = short.read_bytes()
    assert ggg("replay", short, "--cast", short).status == 2
    assert ggg("replay", short, "--cast", short, "--force").status == 2
    assert short.read_bytes() == before


@pytest.mark.parametrize("before", ["", '{"version": 2, "mine": true}'])
def test_a_cast_replaces_a_file_only_when_forced(ggg, copy, tmp_path, before):
    short = copy(lambda whole: b"".join(whole.splitlines(keepends=True)[:3]))
    (cast := tmp_path / "out.cast").write_text(before)
    status, _, err = ggg("replay", short, "--cast", cast)
    assert (status, "--force" in err, cast.read_text()) == (2, True, before)
    assert ggg("replay", short, "--cast", cast, "--force").status == 0
    assert json.loads(cast.read_bytes().splitlines()[0])["width"] == 100


def test_a_cast_that_cannot_be_written_leaves_no_file(ggg, copy, tmp_path, disk):
    short = copy(lambda whole: b"".join(whole.splitlines(keepends=True)[:3]))
    disk.full = True
    status, _, err = ggg("replay", short, "--cast", tmp_path / "out.cast")
    assert (status, "No space left" in err, list(tmp_path.iterdir())) == (2, True, [short])


@pytest.mark.parametrize("option", ["--text", "--verify"])
def test_a_file_that_is_no_save_exits_2_with_one_line(ggg, copy, option):
    path = copy(lambda whole: b"[" * 9999)
    assert ggg("replay", path, option) == (2, "", f"{path}: not a saved battle\n")
