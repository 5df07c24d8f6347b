"""Finds the games that Continue can resume. The title screen uses it, so it loads no engine."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from pathlib import Path
from typing import NamedTuple, TypeVar

from ggg_tui.common.names import printable
from ggg_tui.records.folder import SaveSummary, continued, saves_folder, saves_in
from ggg_tui.season.storage.folders import (
    MORGUE,
    RunSummary,
    is_continued,
    read_summary,
    run_folders,
)

T = TypeVar("T")


class Bookmark(NamedTuple):
    """An unfinished battle or Season: when it was last played, and how far it has got."""

    played: float
    path: Path  # Of a battle's file, or of a run's folder.
    where: str


def _battle_bookmark(save: SaveSummary) -> Bookmark | None:
    progress = save.progress or {}
    where = f"{printable(save.battle[0])}, Round {max(1, progress.get('round', 1))}"
    return None if "outcome" in progress else Bookmark(save.played, save.path, where)


def _run_bookmark(found: RunSummary) -> Bookmark | None:
    run = found.run
    if run.get("stage") == "over" or is_continued(found):
        return None
    key = run["campaign"]  # `hiryu`, or `folder/Name` for a pack's.
    name = key.partition("/")[2] or key.title()
    episode = f"Episode {run.get('episode', 1):d} of {run['episodes']:d}"
    return Bookmark(found.played, found.folder, f"{printable(name)}, {episode}")


def _readable(summaries: Iterable[T], read: Callable[[T], Bookmark | None]) -> Iterator[Bookmark]:
    """The bookmarks that `read` makes of these summaries, skipping any that it fails on."""
    for each in summaries:
        try:
            found = read(each)
        except Exception:  # The lists of saves and of Seasons say what is wrong with it.
            continue
        if found:
            yield found


def bookmarks() -> Iterator[Bookmark]:
    """The Seasons and battles that look unfinished, the last to be played first."""
    unfinished = (
        read_summary(folder) for folder in run_folders() if not (folder / MORGUE).exists()
    )
    runs = _readable(sorted(unfinished, key=lambda run: -run.played), _run_bookmark)
    saves = saves_in(saves_folder())
    superseded = continued(saves)
    battles = _readable((save for save in saves if save.path not in superseded), _battle_bookmark)
    return merge(runs, battles, key=lambda each: -each.played)
