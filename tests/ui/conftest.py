from pathlib import Path

import pytest

from ggg_tui.season.scenes import scene_draw
from ggg_tui.season.scenes.scripts import scripts

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"
SCENE_TITLES = Path(__file__).with_name("scene_titles.txt").read_text("utf-8").splitlines()


@pytest.fixture(autouse=True)
def fixed_scenes(monkeypatch):
    """Draw only the listed Scenes and those of packs, so that a new Scene changes no snapshot."""

    def listed(content, held):
        unlisted = scripts(content).keys() - SCENE_TITLES
        return {key: each for key, each in scripts(content, held).items() if key not in unlisted}

    monkeypatch.setattr(scene_draw, "scripts", listed)


@pytest.fixture
def looks_like(snapshot):
    """Compare a screen with its snapshot. `pytest --snapshot-update` takes new ones."""

    def compare(player, name, folder=SNAPSHOTS):
        snapshot.snapshot_dir = folder
        picture = player.svg if name.endswith(".svg") else player.text
        snapshot.assert_match(picture.encode(), name)

    return compare
