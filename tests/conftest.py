import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
pytest.register_assert_rewrite(
    "tests.skirmish", "tests.invariants", "tests.ui.player", "tests.ui.hands"
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder, and a terminal that the snapshots were made for."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GGG_HOME", str(folder))
    for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder
