"""Edits to an operation's text, in each layout that a person might type."""

import pickle
import re
from pathlib import Path

import pytest

from ggg_tui.builder.operation_document import Edit, OperationDocument
from ggg_tui.data.library import find_operation
from ggg_tui.data.reading import BOM, FileError
from ggg_tui.data.toml_tables import NEW
from tests.content import CONTENT

TOP = """\
# Night four.
name = "Ford"  # Working title.
squad = ["Paladin"]
deploy = "A1"
map = '''
. . # .
. . . .
'''
"""
TABLES = """
# The one that matters.
[[enemy]]
unit = "Power"
zone = "D1"  # On the ridge.

[[enemy]]
unit = "Bravery"
zone = "D2"

# Keep it short.
[[objective]]
task = "destroy"
units = "Power"
"""
INLINE = """\
enemy = [
  { unit = "Power", zone = "D1" },  # On the ridge.
  { unit = "Bravery", zone = "D2" },
]
"""
LAYOUTS = {
    "tables": TOP + TABLES,
    "capitals": TOP + TABLES.replace("enemy", "Enemy").replace("zone", "ZONE"),
    "notepad": BOM + (TOP + TABLES).replace("\n", "\r\n").rstrip(),
    "inline": TOP + INLINE,
    "one line": TOP + 'enemy = [{unit="Power", zone="D1"}, {unit="Bravery", zone="D2"}] # Two.\n',
    "lone": TOP + '[enemy]  # Alone.\nunit = "Power"\nzone = "D1"\n',
    "lone inline": TOP + 'enemy = { unit = "Power", zone = "D1" }  # Alone.\n',
    "dotted": TOP + 'enemy.unit = "Power"\nenemy.zone = "D1"\n',
}
DRONE = Edit(("enemy", NEW), {"unit": "Drone", "zone": "C2"})


def document(text=TOP + TABLES, path=Path("ford.toml")):
    return OperationDocument(CONTENT, text, path)


def comments(text):
    return re.findall(r"# [A-Z][^\r\n]*", text)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_edits_keep_every_comment_in_any_layout(layout):
    text, ally = LAYOUTS[layout], Edit(("ally", NEW), {"unit": "Convoy", "zone": "A2"})
    moved = Edit(("enemy", 0, "zone"), "C1"), Edit(("enemy", 0, "damage"), 2)
    changed = document(text).edited(*moved, DRONE, ally, Edit(("time_limit",), 9))
    operation = changed.operation()
    first, *_, last = operation.enemies
    assert (str(first.zone), first.readiness.damage, last.call_sign) == ("C1", 2, "Drone")
    assert (operation.time_limit, len(operation.allies)) == (9, 1)
    assert comments(changed.text) == comments(text)
    assert changed.text.startswith(BOM) == (layout == "notepad")
    assert changed.text.count("\r\n") == changed.text.count("\n") * (layout == "notepad")


@pytest.mark.parametrize("layout", ["tables", "capitals", "notepad", "inline", "one line"])
def test_places_count_the_tables_as_they_were_before_the_edits(layout):
    edits = Edit(("enemy", 0)), Edit(("enemy", 1, "round"), 2), DRONE
    enemies = document(LAYOUTS[layout]).edited(*edits).values["enemy"]
    assert enemies == [{"unit": "Bravery", "zone": "D2", "round": 2}, DRONE.value]


def test_only_the_changed_lines_differ():
    changed = document().edited(Edit(("enemy", 1)), DRONE, Edit(("enemy", 0, "zone"), "C1"))
    expected = TABLES.replace("Bravery", "Drone").replace("D2", "C2").replace("D1", "C1")
    assert changed.text == TOP + expected


def test_a_removed_table_with_comments_is_commented_out():
    lines = '# The one that matters.\n# [[enemy]]\n# unit = "Power"\n# zone = "D1"  # On the ridge.'
    assert lines in document().edited(Edit(("enemy", 0))).text


def test_a_table_within_a_table_is_found_and_goes_with_its_parent():
    text = TOP + "[[a]]\n[[a.b]]\nn = 1\n[[a]]\n[[a.b]]\nn = 2\n[[a.b]]\nn = 3\n"
    changed = document(text).edited(Edit(("a", 1, "b", 1, "n"), 4), Edit(("a", 0)))
    assert changed.values["a"] == [{"b": [{"n": 2}, {"n": 4}]}]


def test_a_map_stays_a_drawing():
    changed = document().edited(Edit(("map",), "# . . .\n. . . ~\n"))
    assert 'map = """\n# . . .\n. . . ~\n"""\n' in changed.text


def test_a_document_can_be_sent_to_another_process():
    sent = document()
    assert sent.operation() == pickle.loads(pickle.dumps(sent)).operation()


def own_unit(path, name):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = (CONTENT.base / "units" / "dominion.toml").read_text("utf-8")
    path.write_text(text.replace('"Dominion"', f'"{name}"'), "utf-8")


def written(moved):
    moved.path.parent.mkdir(parents=True, exist_ok=True)
    moved.path.write_text(moved.text, "utf-8")
    return find_operation(CONTENT, str(moved.path))


def test_a_moved_operation_finds_the_same_unit_files(tmp_path):
    own_unit(tmp_path / "a" / "crab.toml", "Crab")
    own_unit(tmp_path / "b" / "crab.toml", "Wrong Crab")
    text = (TOP + TABLES).replace("Bravery", "crab.toml").replace("Paladin", "crab.toml")
    first = document(text, tmp_path / "a" / "ford.toml")
    moved = first.moved_to(tmp_path / "b" / "ford.toml")
    assert moved.text == text.replace("crab.toml", "../a/crab.toml")
    assert written(moved) == first.operation()


def test_a_copy_of_a_shipped_operation_does_not_take_the_players_unit_of_the_same_name(home):
    own_unit(home / "units" / "mine.toml", "Bravery")
    shipped = OperationDocument.open(CONTENT, "Glory at the Gate")
    assert written(shipped.moved_to(home / "copy.toml")) == shipped.operation()


def test_an_operation_leaves_a_pack_with_its_units_and_enters_none_without_them(tmp_path):
    for pack in "tides", "dunes":
        (tmp_path / pack).mkdir()
        (tmp_path / pack / "pack.toml").write_text(f'name = "{pack}"')
    own_unit(tmp_path / "tides" / "units" / "crab.toml", "Crab")
    packed = document(TOP + TABLES.replace("Bravery", "Crab"), tmp_path / "tides/operations/f.toml")
    assert written(packed.moved_to(tmp_path / "f.toml")) == packed.operation()
    with pytest.raises(FileError, match="the pack dunes has no unit Crab"):
        packed.moved_to(tmp_path / "dunes" / "operations" / "f.toml")
