"""The operation editor's model: its edits, its file and its draft."""

import shutil
from pathlib import Path

import pytest

from ggg_tui.builder.editor import drafts, forms, map_edits, table_edits
from ggg_tui.builder.editor.session import EditingSession, InvalidTomlError
from ggg_tui.builder.operation_document import Edit
from ggg_tui.common.errors import InputError
from ggg_tui.data import library
from ggg_tui.data.files import NameTakenError, WriteError
from ggg_tui.data.operation_file import ALLY_KEYS, ENEMY_KEYS
from ggg_tui.rules.grid import Field, Terrain, Zone
from tests.content import CONTENT

FORD = '''\
# For Friday.
name = "The Ford"
squad = ["Kagutsuchi"]  # Ann's.
deploy = "A1-B3"
map = """
..~..#
..~...
..~..^
"""

[[ally]]
unit = "Convoy"
zone = "A3"

# The boss.
[[enemy]]
unit = "Power"
zone = "F2"  # On the ridge.

[[objective]]
task = "escort"
units = "Convoy"
zones = "E1-F3"

[[trigger]]
when = "falls"
units = "Power"
speaker = "Power"
say = "Not yet!"
drop = "escort"

[[hazard]]
zones = "C1-C3"
round = 4
'''
POWER, ESCORT, TRIGGER = ("enemy", 0), ("objective", 0), ("trigger", 0)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    return tmp_path / "ford.toml"


@pytest.fixture
def ford(path):
    session = EditingSession.open(CONTENT, str(path))
    yield session
    session.close()


def paint(session, zone="A1"):
    session.apply(map_edits.painted(session.layout, [Zone.parse(zone)], Terrain.BASE))


def put(session, place, value):
    session.apply(table_edits.with_value(session.layout, place, value))


def add(session, tables, values):
    edits, place = table_edits.added(session.layout, tables, values)
    session.apply(edits)
    return place


@pytest.mark.parametrize("form", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_only_what_was_changed_is_rewritten(path, form):
    path.write_bytes(form(FORD).encode())
    session = EditingSession.open(CONTENT, str(path))
    paint(session, "B2")
    session.apply(table_edits.moved(session.layout, POWER, Zone.parse("E1")))
    session.save(path)
    wanted = FORD.replace("..~...", ".+~...").replace('"F2"', '"E1"')
    assert path.read_bytes() == form(wanted).encode()


def test_undo_and_redo_walk_the_history_and_a_new_edit_ends_the_redo(ford):
    paint(ford)
    painted = ford.document.text
    ford.undo()
    assert (ford.document.text, ford.unsaved) == (FORD, False)
    ford.redo()
    assert ford.document.text == painted
    ford.undo()
    paint(ford, "B1")
    with pytest.raises(InputError, match="nothing to redo"):
        ford.redo()


def test_a_smaller_map_moves_everything_in_to_its_edge(ford):
    ford.apply(map_edits.resized(ford.layout, 4, 2))
    operation = ford.document.operation()
    assert operation.field.rows == ("..~.", "..~.")
    assert [str(each.zone) for each in (*operation.enemies, *operation.allies)] == ["D2", "A2"]
    assert ford.layout.get((*ESCORT, "zones")) == "D1-D2"
    ford.apply(map_edits.resized(ford.layout, 5, 3))
    assert ford.layout.field.rows == ("..~..", "..~..", ".....")


def test_marking_starts_or_stops_by_the_first_zone(ford):
    a3, c3 = Zone.parse("A3"), Zone.parse("C3")
    ford.apply(map_edits.toggled(ford.layout, ("deploy",), map_edits.box(c3, a3)))
    assert ford.layout.get(("deploy",)) == ["A1-B3", "C3"]
    ford.apply(map_edits.toggled(ford.layout, ("deploy",), map_edits.box(a3, c3)))
    assert ford.layout.get(("deploy",)) == "A1-B2"


def test_a_versus_map_is_painted_and_rolled_on_both_halves():
    session = EditingSession(CONTENT)
    put(session, ("versus",), True)
    paint(session, "B1")
    assert session.layout.field.rows[0] == ".+........+."
    session.apply(map_edits.stretched(session.layout, Field(("^#..",))))
    rows = session.layout.field.rows
    assert (rows[0], rows[2]) == ("^^^######^^^", "..^######^..")  # The squad starts in A3-B6.


def test_whatever_names_a_unit_or_a_goal_follows_its_new_name(ford):
    put(ford, (*POWER, "name"), "Julia")
    put(ford, ("ally", 0, "unit"), "Transport")
    put(ford, (*ESCORT, "name"), "Buses")
    trigger = ford.layout.get(TRIGGER)
    assert (trigger["units"], trigger["speaker"], trigger["drop"]) == ("Julia", "Julia", "Buses")
    assert ford.document.operation().objectives[0].units == ("Transport",)


def test_a_name_that_another_unit_still_has_is_left_alone(ford):
    add(ford, ("enemy",), {"unit": "Power", "zone": "F1"})
    put(ford, (*POWER, "name"), "Julia")
    assert ford.layout.get((*TRIGGER, "units")) == "Power"


def test_keys_that_depend_on_each_other_change_together(ford):
    second = add(ford, ("enemy",), {"unit": "Bravery", "zone": "F1"})
    steps = (
        ("hidden", True, {"zone": "F1", "hidden": True, "round": 3}),
        ("round", None, {"zone": "F1"}),
        ("after", "Power", {"after": "Power"}),
        ("after", None, {"zone": "F2"}),
    )
    for key, value, wanted in steps:
        put(ford, (*second, key), value)
        assert ford.layout.get(second) == {"unit": "Bravery"} | wanted
    put(ford, (*ESCORT, "task"), "draw fire")
    assert ford.layout.get(ESCORT) == {"task": "draw fire", "rounds": 5, "damage": 20}
    put(ford, (*TRIGGER, "when"), "round")
    assert ford.document.operation().triggers[0].cause.number == 3


def test_a_triggers_table_is_written_under_it_and_leaves_no_trace(ford):
    place = add(ford, (*TRIGGER, "enemy"), {"unit": "Drone", "zone": "F1"})
    assert 'drop = "escort"\n\n[[trigger.enemy]]\nunit = "Drone"' in ford.document.text
    ford.apply([Edit(place)])
    assert ford.document.text == FORD


def test_the_forms_offer_every_key_of_a_unit(ford):
    drone = add(ford, ("enemy",), {"unit": "Drone", "zone": "F1"})
    for table, keys in (drone, ENEMY_KEYS), (("ally", 0), ALLY_KEYS):
        assert {each.key for each in forms.settings_for(ford.layout, table)} == set(keys)


def test_no_shipped_operation_has_a_key_that_the_forms_lack():
    for name in library.shipped_operations(CONTENT):
        layout = EditingSession.open(CONTENT, name).layout
        kinds = "enemy", "ally", "objective", "hazard", "trigger", "terrain"
        for table in (), *(table for kind in kinds for table in layout.everywhere(kind)):
            assert forms.other_keys(layout, table) == [], (name, table)


def test_a_file_with_mistakes_opens_and_can_be_mended(path):
    path.write_text(FORD.replace("..~...", "..X").replace('"F2"', '"Z9"'))
    session = EditingSession.open(CONTENT, str(path))
    assert (session.layout.field.rows[1], session.layout.piece(POWER).zone) == ("......", None)
    paint(session)
    session.apply(table_edits.moved(session.layout, POWER, Zone.parse("F2")))
    assert session.document.operation().field.width == 6


def test_a_file_that_is_not_toml_or_is_a_unit_is_told_apart(path):
    path.write_text(FORD + "[[")
    with pytest.raises(InvalidTomlError):
        EditingSession.open(CONTENT, str(path))
    with pytest.raises(InputError, match="not an operation"):
        EditingSession.open(CONTENT, str(library.find_unit_file(CONTENT, "Power")))


def test_a_table_past_the_limit_is_refused(path):
    path.write_text(FORD + "".join(f"key{n} = 1\n" for n in range(199)))
    with pytest.raises(InputError, match="limit of 200 keys"):
        EditingSession.open(CONTENT, str(path))


def test_a_shipped_operation_opens_as_a_copy_and_is_never_written(home, monkeypatch):
    shipped = library.find_operation_file(CONTENT, "Glory at the Gate")
    session = EditingSession.open(CONTENT, "Glory at the Gate")
    assert session.usual_path.parent == home / "operations"
    assert (session.is_name_taken(session.name), session.free_name()) == (True, f"{session.name} 2")
    monkeypatch.setattr("ggg_tui.data.files.replace", None)
    with pytest.raises(WriteError, match="the game's own"):
        session.save(shipped, agreed=True)


def test_another_file_is_replaced_only_when_that_is_agreed(ford, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text("# Mine.")
    with pytest.raises(NameTakenError):
        ford.save(other)
    assert other.read_text() == "# Mine."
    ford.save(other, agreed=True)
    assert other.read_text() == FORD


def test_saving_elsewhere_keeps_a_unit_that_is_named_by_its_path(path, tmp_path):
    shutil.copy(library.find_unit_file(CONTENT, "Kagutsuchi"), tmp_path / "ann.toml")
    path.write_text(FORD.replace('"Kagutsuchi"', '"ann.toml", "Nobody"'))
    EditingSession.open(CONTENT, str(path)).save(tmp_path / "deep" / "ford.toml")
    assert '["../ann.toml", "Nobody"]' in (tmp_path / "deep" / "ford.toml").read_text()


def test_a_file_changed_on_disk_is_loaded_unless_there_is_unsaved_work(ford, path):
    assert not ford.notice_changes()
    path.write_text(FORD + "# Later.\n")
    assert (ford.notice_changes(), ford.document.text) == (True, FORD + "# Later.\n")
    paint(ford)
    mine = ford.document.text
    path.write_text(FORD + "# Later still.\n")
    assert (ford.notice_changes(), ford.has_conflict, ford.document.text) == (True, True, mine)
    with pytest.raises(NameTakenError):
        ford.save(path)
    ford.reload()
    assert (ford.has_conflict, ford.unsaved) == (False, False)
    ford.undo()
    assert ford.document.text == mine


def test_a_draft_is_offered_once_its_editor_has_gone_and_until_it_is_saved(ford, path):
    paint(ford)
    second = EditingSession.open(CONTENT, str(path))
    assert second.drafts_to_offer() == []
    ford.close()
    assert EditingSession.open(CONTENT, "Glory at the Gate").drafts_to_offer() == []
    (draft,) = second.drafts_to_offer()
    second.recover(draft.file)
    assert second.document.text == ford.document.text
    second.undo()
    assert second.document.text == FORD
    second.redo()
    second.save(path)
    assert list(drafts.folder().iterdir()) == []


def test_a_draft_that_was_put_off_is_written_on_closing_unless_it_was_discarded(ford, path):
    other = EditingSession.open(CONTENT, str(path))
    for session, zone in (ford, "A1"), (other, "B1"):
        session.on_draft_due = lambda: None
        paint(session, zone)
    other.discard_draft()
    other.close()
    ford.close()
    assert [each.fields.text for each in other.drafts_to_offer()] == [ford.document.text]


def test_a_draft_finds_its_units_after_an_undo_past_a_save_elsewhere(path, tmp_path):
    shutil.copy(library.find_unit_file(CONTENT, "Power"), tmp_path / "mine.toml")
    path.write_text(FORD.replace('unit = "Power"', 'unit = "mine.toml"'))
    session = EditingSession.open(CONTENT, str(path))
    paint(session)
    session.save(tmp_path / "elsewhere" / "ford.toml")
    session.undo()
    session.close()
    (draft,) = session.drafts_to_offer()
    assert draft.document.operation() == session.document.operation()


def test_the_first_format_of_a_draft_opens(tmp_path):
    stored = Path(__file__).parents[1] / "stored" / "operation-draft-1.json"
    session = EditingSession(CONTENT)
    session.recover(Path(shutil.copy(stored, tmp_path)))
    session.close()
    assert (session.unsaved, session.document.operation().enemies[2].hidden) == (True, True)
