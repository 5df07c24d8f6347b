from ggg_tui.data.library import first_operation
from ggg_tui.play.match import Match
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.save_index import list_saves
from tests.content import CONTENT
from tests.invariants import machines


def test_a_battle_that_outgrows_its_file_goes_on_in_another(tmp_path, monkeypatch):
    monkeypatch.setattr(save_format, "MAX_BYTES", 100_000)
    match = Match.begin(
        CONTENT, first_operation(CONTENT).to_setup(), machines("recruit", "recruit"), 1, tmp_path
    )
    match.run()
    parts = {path: save_format.load(path) for path in tmp_path.iterdir()}
    assert len(parts) > 1
    assert [first_difference(CONTENT, part.record) for part in parts.values()] == [None] * len(
        parts
    )
    assert sum(len(part.record.steps) for part in parts.values()) == len(match.record.steps)
    assert Match.resume(CONTENT, match.save.path).battle.state == match.battle.state
    last, *earlier = (save.status for save in list_saves(tmp_path))
    assert (last.endswith(("won", "draw")), {*earlier}) == (True, {"continued"})
