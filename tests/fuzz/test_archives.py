"""A pack's zip, whole and damaged."""

from pathlib import Path
from random import Random

import pytest

from ggg_tui.data.pack import TAKEN_NAMES, read_pack
from ggg_tui.data.reading import FileError
from ggg_tui.packs import install
from ggg_tui.packs.archive import read_contents
from ggg_tui.packs.check import pack_counts
from tests.content import CONTENT
from tests.fuzz.mutations import damaged

STORED = Path(__file__).parents[1] / "stored" / "pack-1.zip"
TAKEN = STORED.with_name("taken-names-1")


def test_a_zip_of_the_first_format_is_added_whole():
    counts = pack_counts(install.add(CONTENT, STORED).pack)
    wanted = {"units": 2, "operations": 1, "parties": 1, "rules": 2, "art": 1, "voices": 1}
    assert {kind: count for kind, count in counts.items() if count} == wanted


def test_a_damaged_list_of_taken_names_is_read_or_sets_the_pack_aside():
    folder = install.add(CONTENT, STORED).pack.folder
    (path := folder / TAKEN_NAMES).write_bytes(TAKEN.read_bytes())
    assert read_pack(CONTENT, folder).taken == {"tug", "thehunt"}
    for rng in map(Random, range(8)):
        path.write_bytes(damaged(rng, TAKEN.read_bytes()))
        assert [each.path for each in read_pack(CONTENT, folder).errors] in ([], [path])


@pytest.mark.parametrize("tries", [300, pytest.param(10_000, marks=pytest.mark.soak)])
def test_a_damaged_zip_is_refused_or_gives_no_changed_file(tries, tmp_path):
    whole, path, refused = read_contents(STORED).files, tmp_path / "pack.zip", 0
    for rng in map(Random, range(tries)):
        raw = bytearray(STORED.read_bytes())
        raw[rng.randrange(len(raw))] = rng.randrange(256)
        path.write_bytes(damaged(rng, bytes(raw)) if rng.random() < 0.2 else raw)
        try:
            assert set(read_contents(path).files.values()) <= set(whole.values())
        except FileError:
            refused += 1
    assert 0 < refused < tries
