import errno
import gc
import os
import sys
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from ggg_tui.common.memory import tune_gc
from ggg_tui.data import unsaved

gc.disable()  # Until the tests are collected, which leaves little garbage.
# Without bytecode files, each worker and each process that a test starts compiles the whole game.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Hypothesis would parse all the source for constants to try, so any edit would change its examples.
providers.is_local_module_file = lambda path: False
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
pytest.register_assert_rewrite(
    "tests.skirmish", "tests.invariants", "tests.ui.player", "tests.ui.keyed_answers"
)

_HOMES = count()


def pytest_collection_finish():
    tune_gc(300_000)
    gc.enable()


@pytest.fixture(autouse=True, scope="module")
def little_garbage():
    """Every debrief collects garbage, and should not have to walk what earlier tests have left."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets an empty data folder, and a terminal that the snapshots were made for."""
    folder = (
        tmp_path_factory.getbasetemp() / f"home-{next(_HOMES)}"
    )  # Not created: few tests need it.
    monkeypatch.setenv("GGG_HOME", str(folder))
    for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    yield folder
    for saver in list(unsaved.pending):
        saver.discard()


@pytest.fixture
def disk(monkeypatch):
    """A disk that can be made full: while `disk.full` is set, every `os.fsync` fails."""
    state = SimpleNamespace(full=False)

    def fsync(_):
        if state.full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    return state


@pytest.fixture(autouse=True, scope="session")
def shared_reading():
    """The commands share one `Content`, and the apps share their parsed styles."""
    from tests.content import CONTENT
    from tests.ui.styles import parse_once

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ggg_tui.cli.load_content", lambda: CONTENT)
        patch.setattr("textual.css.stylesheet.parse", parse_once)
        yield


@pytest.fixture(autouse=True)
def nothing_is_rated(monkeypatch):
    """The shipped difficulties change with the rules, so no test may rest on them."""
    monkeypatch.setattr("ggg_tui.play.difficulty.shipped_results", lambda content: {})
