from pathlib import Path

import pytest

from ggg_tui.builder.unit_writer import UnitDocument
from ggg_tui.data import reading
from ggg_tui.data.library import find_operation
from ggg_tui.data.operation_file import is_operation
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import MAX_FILE_BYTES, MAX_PROBLEMS, FileError, Table
from ggg_tui.data.toml_editor import edited
from ggg_tui.ui.kit import settings
from tests.content import CONTENT, read_toml

STATEMENTS = [
    'a = "[\\"#" # ["\n',
    "b = '\\' # '''\n",
    'c = """\n[ "" \\""" \\\n  #""""\n',
    "d = '''\n]'' \\'''''\n",
    'e = [ # ]\n  ["]"],\n\n  { f = [\n1] },\n]\n',
    "\n",
    '[ "g]" . h ]\n',
    'i = ""\n',
]


def test_statements_are_told_apart_whatever_their_strings_and_comments_hold():
    text = "".join(STATEMENTS)
    old = reading.parse_toml(text, Path())
    assert list(old) == [*"abcde", "g]"]
    for key, statement in zip("abcde", STATEMENTS, strict=False):
        new = {name: value for name, value in old.items() if name != key}
        assert edited(text, old, new, {}) == text.replace(statement, "")


def test_toml_1_1_is_read():
    text = 'a = {\n  b = "\\x41", # One.\n}\n'
    assert reading.parse_toml(text, Path()) == {"a": {"b": "A"}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("b = “Eagle”", "line 2 has curly quotes.*: b = “Eagle”"),
        ('b = "Eagle”', "line 2 has curly quotes"),
        ("b = [‘Eagle’]\nc = “Two”", "line 2 has curly quotes"),
        ('b =\u00a0"Eagle"', "line 2 has a no-break"),
        ('b = "Rei’s" Eagle', r"Expected newline.*line 2.*: b = .Rei’s. Eagle"),
        ("b = 2\rc = 3", "line 2 has an old Mac line ending"),
        ("b." * 2000 + "c = 1", "nested too deeply"),
    ],
    ids=["both", "closing", "two lines", "space", "harmless quote", "CR", "deep"],
)
def test_a_mistake_in_the_syntax_is_given_with_its_cause(line, cause):
    with pytest.raises(FileError, match=cause):
        reading.parse_toml(f"a = 1\n{line}\n", Path())


def test_near_names_are_sought_only_for_the_mistakes_that_are_shown(monkeypatch):
    sought, match = [], reading.match
    monkeypatch.setattr(reading, "match", lambda *given: sought.append(given) or match(*given))
    Table({f"key{n}": 1 for n in range(30_000)}, ["name"], [])
    assert len(sought) == MAX_PROBLEMS + 1


def test_a_table_of_the_users_own_names_has_a_limit():
    table = Table({f"key{n}": 1 for n in range(30_000)}, None, [])
    assert table.problems == ["key200: is past the limit of 200 keys in a table"]


def test_a_path_with_a_nul_is_refused():
    with pytest.raises(FileError, match="not a possible name"):
        read_toml(Path("a\0.toml"))


def test_a_half_written_file_is_taken_for_what_it_most_looks_like():
    assert is_operation({"name": "Ford", "Briefing": ""})
    assert not is_operation({"name": "Lancer", "chassis": "Eagle", "squad": ""})
    with pytest.raises(FileError, match="a unit, not an operation"):
        find_operation(CONTENT, str(shipped("content") / "units" / "paladin.toml"))


def operation(folder, more, deploy='"A1"'):
    rows = ("." * 52 + "\n") * 52
    (path := folder / "ford.toml").write_text(
        f'name = "Ford"\nsquad = "Paladin"\ndeploy = {deploy}\nmap = """\n{rows}"""\n'
        f'[[enemy]]\nunit = "Drone"\nzone = "H1"\n{more}'
    )
    return find_operation(CONTENT, str(path))


def test_boxes_that_overlap_give_each_zone_once_in_the_order_written(tmp_path):
    deploy = operation(tmp_path, "", '["B2", "C2-A1", "B1-B3"]').deploy
    assert " ".join(map(str, deploy)) == "B2 A1 B1 C1 A2 C2 B3"


def test_hazards_may_cover_the_largest_map_four_times(tmp_path):
    hazard = '[[hazard]]\nround = 1\nzones = "A1-AZ52"\n'
    assert len(operation(tmp_path, hazard * 4).hazards) == 4
    with pytest.raises(FileError, match="10,816 Zones"):
        operation(tmp_path, hazard * 5)


def test_a_unit_is_not_saved_as_a_file_too_large_to_open(tmp_path):
    full = 'name = "Lancer"\nchassis = "Eagle"\n'.ljust(MAX_FILE_BYTES, "#").encode()
    (path := tmp_path / "unit.toml").write_bytes(full)
    document = UnitDocument.open(CONTENT, path)
    with pytest.raises(FileError, match="256 KB"):
        document.save(document.draft.with_value(("xp",), 1), path)
    assert path.read_bytes() == full


def test_settings_in_toml_1_1_are_read_and_changed(home):
    home.mkdir()
    text = 'format = 1\nkeys = {\n  examine = "p", # Mine.\n}\n'
    (home / "settings.toml").write_text(text)
    before, mistake = settings.load()
    assert (dict(before.keys), mistake) == ({"examine": "p"}, "")
    settings.save({"keys": {"examine": "P"}}, before)
    assert (home / "settings.toml").read_text() == text.replace('"p"', '"P"')
