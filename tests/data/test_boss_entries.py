"""The lines that a Boss Archetype's entry has for its Levels."""

import pytest

from ggg_tui.data.entry_file import read_entries
from ggg_tui.data.reading import FileError
from ggg_tui.rules.sheet import Kind


@pytest.mark.parametrize(("key", "count"), [("levels", 3), ("tactics", 4)])
def test_too_few_lines_are_refused(tmp_path, key, count):
    path = tmp_path / "boss_archetype.toml"
    path.write_text(f'[Mirror]\ntext = "It reflects."\n{key} = ["Only one"]\n')
    with pytest.raises(FileError, match=f"Mirror.{key}: needs {count} lines"):
        read_entries(path, Kind.BOSS_ARCHETYPE)
