"""What Continue goes back to. The title screen waits for this, so it loads none of the engine."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from pathlib import Path
from typing import NamedTuple

from ggg_tui.names import printable
from ggg_tui.records.folder import ends, saves_folder, saves_in
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.folders import MAX_BYTES, MORGUE, NAME, last_played, run_folders
from ggg_tui.sheets.reading import read_text


class Bookmark(NamedTuple):
    changed: float
    path: Path  # Of a battle's file, or of a run's folder.
    where: str


def _battle(path: Path) -> Bookmark | None:
    first, progress = ends(path)
    operation, progress = json.loads(first)["battle"]["operation"], progress or {}
    where = f"{printable(operation)}, Round {max(1, progress.get('round', 1))}"
    return None if "outcome" in progress else Bookmark(path.stat().st_mtime, path, where)


def _run(folder: Path) -> Bookmark | None:
    if (folder / MORGUE).exists():
        return None
    run = json.loads(read_text(folder / NAME, MAX_BYTES))["run"]
    episode = f"Episode {run.get('episode', 1):d} of {run['episodes']:d}"
    where = f"{campaigns()[run['campaign']].name}, {episode}"
    return None if run.get("stage") == "over" else Bookmark(last_played(folder), folder, where)


def _found(paths: Iterable[Path], read: Callable[[Path], Bookmark | None]) -> Iterator[Bookmark]:
    for path in paths:
        try:
            found = read(path)
        except Exception:  # The lists of saves and of Seasons say what is wrong with it.
            continue
        if found:
            yield found


def bookmarks() -> Iterator[Bookmark]:
    """The Seasons and battles that look unfinished, the last to be played first."""
    runs, battles = _found(run_folders(), _run), _found(saves_in(saves_folder()), _battle)
    return merge(runs, battles, reverse=True)
