"""What Continue goes back to. The title screen waits for this, so it loads none of the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from pathlib import Path
from typing import NamedTuple, TypeVar

from ggg_tui.common.names import printable
from ggg_tui.records.folder import SaveSummary, continued, saves_folder, saves_in
from ggg_tui.season.folders import MORGUE, RunGlance, glance, is_continued, run_folders

T = TypeVar("T")


class Bookmark(NamedTuple):
    played: float
    path: Path  # Of a battle's file, or of a run's folder.
    where: str


def _battle(save: SaveSummary) -> Bookmark | None:
    progress = save.progress or {}
    where = f"{printable(save.battle[0])}, Round {max(1, progress.get('round', 1))}"
    return None if "outcome" in progress else Bookmark(save.played, save.path, where)


def _run(found: RunGlance) -> Bookmark | None:
    run = found.run
    if run.get("stage") == "over" or is_continued(found):
        return None
    key = run["campaign"]  # `hiryu`, or `folder/Name` for a pack's.
    name = key.partition("/")[2] or key.title()
    episode = f"Episode {run.get('episode', 1):d} of {run['episodes']:d}"
    return Bookmark(found.played, found.folder, f"{printable(name)}, {episode}")


def _found(glances: Iterable[T], read: Callable[[T], Bookmark | None]) -> Iterator[Bookmark]:
    for each in glances:
        try:
            found = read(each)
        except Exception:  # The lists of saves and of Seasons say what is wrong with it.
            continue
        if found:
            yield found


def bookmarks() -> Iterator[Bookmark]:
    """The Seasons and battles that look unfinished, the last to be played first."""
    going = (glance(folder) for folder in run_folders() if not (folder / MORGUE).exists())
    runs = _found(sorted(going, key=lambda run: -run.played), _run)
    saves = saves_in(saves_folder())
    moved_on = continued(saves)
    battles = _found((save for save in saves if save.path not in moved_on), _battle)
    return merge(runs, battles, key=lambda each: -each.played)
