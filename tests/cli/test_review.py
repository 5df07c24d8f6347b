import pytest

from ggg_tui.records.save_format import TORN
from ggg_tui.records.save_index import find_save
from ggg_tui.rules.edits.field import RemoveUnit
from ggg_tui.rules.state import Fate
from tests.edit_soak import PEOPLE
from tests.staging import staged


@pytest.fixture
def torn(tmp_path):
    path = tmp_path / "torn.jsonl"
    lines = find_save("a rival at the gate").read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:16])[:-9])
    return path


def test_the_json_adds_up(ggg, torn):
    found = ggg("review", torn, "--json").json
    first, *_, last = found["chance"]
    assert set(first) == {"step", "round", "squad"}
    assert first["squad"] + found["luck"] + found["play"] == pytest.approx(last["squad"])
    by_seats = sum(seat["play"] for seat in found["seats"])
    assert by_seats + found["unexplained"] == pytest.approx(found["play"])
    assert [seat["side"] for seat in found["seats"]] == ["squad", "enemy"]
    assert all({"step", "kind", "swing", "text", "better"} <= set(m) for m in found["moments"])


def test_the_json_adds_up_with_a_gms_edits_as_a_part_of_the_play(ggg, tmp_path):
    match = staged("Mitsurugi Shore", 2, seats=PEOPLE, folder=tmp_path, KA="F4")
    match.answer(RemoveUnit("QM", Fate.DISABLED))
    found = ggg("review", match.save.path, "--json").json
    first, *_, last = found["chance"]
    assert first["squad"] + found["luck"] + found["play"] == pytest.approx(last["squad"])
    assert found["edits"] == pytest.approx(found["play"])
    assert found["edits"] < 0
    assert [seat["play"] for seat in found["seats"]] == [0, 0]


def test_a_torn_save_is_reviewed_as_far_as_it_goes(ggg, torn):
    status, out, err = ggg("review", torn)
    assert (status, out.splitlines()[0], TORN in err) == (0, "Glory at the Gate", True)
    for words in "Unfinished, in Round", " 50% ", "Luck  Play", "The enemy still has secrets":
        assert words in out


def test_an_unknown_save_is_refused(ggg):
    status, out, err = ggg("review", "no such battle")
    assert (status, out, "no such battle" in err) == (2, "", True)
