"""One extreme file for each guard."""

import os

import pytest

from ggg_tui.data.reading import FileError
from tests.fuzz.kinds import KINDS
from tests.fuzz.trials import LOADED, verdict, written

FIFO = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")


def extreme(kind, label, folder):
    return written(kind, KINDS[kind].extremes[label], folder)


@pytest.mark.parametrize(
    ("kind", "label", "cause"),
    [
        *(pytest.param(kind, "a FIFO", "a pipe or device", marks=FIFO) for kind in KINDS),
        pytest.param("operation", "names a FIFO", "unit.toml: a pipe", marks=FIFO),
        ("operation", "names a folder", "unit.toml: a folder, not a file"),
        ("operation", "names itself", "an operation, not a unit"),
        ("operation", "empty", "the file is empty"),
        ("operation", "many strangers", "more mistakes than these 100"),
        ("unit", "a dotted key", "limit of 20,000 dots"),
        ("unit", "a key of accents", "no key is called"),
        ("unit", "a long number", "too many digits"),
        ("unit", "sets within sets", "8 deep"),
        ("unit", "much gear", "400 entries"),
        ("unit", "many Archetypes", "an Attribute past the limit"),
        ("unit", "many ranks", "adds up to more"),
        ("save", "bare gear, Limited Openings", "damaged"),
        ("save", "bare gear, Overcharger", "damaged"),
        ("run", "a large crew", "damaged"),
    ],
)
def test_it_is_refused_with_its_cause(kind, label, cause, tmp_path):
    with pytest.raises(FileError, match=cause) as error:
        KINDS[kind].load(extreme(kind, label, tmp_path))
    assert max(map(len, error.value.problems)) <= 600


def test_the_largest_battle_can_be_saved_and_resumed(tmp_path):
    assert verdict("operation", extreme("operation", "full sides", tmp_path)) == LOADED
