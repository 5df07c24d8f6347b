from pathlib import Path

import pytest

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"


@pytest.fixture
def looks_like(snapshot):
    """Compare a screen with its snapshot. `pytest --snapshot-update` takes new ones."""

    def compare(player, name, folder=SNAPSHOTS):
        snapshot.snapshot_dir = folder
        picture = player.svg if name.endswith(".svg") else player.text
        snapshot.assert_match(picture.encode(), name)

    return compare
