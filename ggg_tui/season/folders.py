"""Where runs are kept: a folder for each."""

from __future__ import annotations

import os
from pathlib import Path

from ggg_tui.sheets.places import home, typed_path

NAME, MORGUE = "run.json", "morgue.txt"
MAX_BYTES = 4 * 1024 * 1024


def seasons_folder() -> Path:
    return home() / "seasons"


def last_played(folder: Path) -> float:
    return max(
        (path.stat().st_mtime for path in folder.rglob("*.json*") if path.is_file()), default=0
    )


def run_folders() -> list[Path]:
    """The latest to be played is first."""
    found = (path.parent for path in seasons_folder().glob(f"*/{NAME}"))
    return sorted(found, key=lambda folder: (-last_played(folder), folder))


def find_run(name: str) -> Path | None:
    """By its folder's name, or the path of the folder or of its file."""
    path = typed_path(name)
    places = (path.parent if path.name == NAME else path, seasons_folder() / path)
    return next((each for each in places if os.path.isfile(each / NAME)), None)  # noqa: PTH113
