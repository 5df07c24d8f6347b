"""Follows the battle that another process is playing, from file to file. It writes nothing."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ggg_tui.data.reading import FileError, open_ordinary_file
from ggg_tui.records.folder import SaveSummary, save_paths, summarise
from ggg_tui.records.growing_save import GrowingSave
from ggg_tui.records.record import Record

DAMAGED = "The save is damaged from here on. Waiting for the battle to go on."
GONE = "The save is gone. Waiting for the battle to go on."
# A new file is seen at the next poll. A write to another old one needs a scan of them all, which
# comes after so many polls, or later if there are many.
LEAST_POLLS_TO_SCAN, PATHS_PER_POLL = 3, 5
Stamp = tuple[int, int, int]  # It changes when its file or folder does.


class _Found(NamedTuple):
    stamp: Stamp
    summary: SaveSummary
    played: float


def _stamp(path: Path) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class Follower:
    """The battle that was played last in some folders, as of the latest `poll`.

    `folders` lists those that may hold a save, and `roots` are where new folders and saves appear.
    Given a `save`, it keeps to that battle, and raises `FileError` if that cannot be read now.
    """

    def __init__(
        self,
        folders: Callable[[], Iterable[Path]],
        roots: Iterable[Path] = (),
        save: Path | None = None,
    ) -> None:
        self._folders, self._roots = folders, [*roots]
        self._keeps_to_one_battle = save is not None
        self.path: Path | None = None
        self.problem = ""  # Why the record may be behind the battle.
        self._save: GrowingSave | None = None
        self._followed: _Found | None = None  # The file, when it was last read.
        self._found: dict[Path, _Found] = {}
        self._refused: dict[Path, Stamp] = {}
        self._root_stamps: list[Stamp | None] = []
        self._polls_to_scan = 0
        if save:
            self._roots.append(save.parent)
            self._read(self._look_at(save) or _Found((0, 0, 0), SaveSummary(save), 0))

    @property
    def record(self) -> Record | None:
        """It is changed in place, until a file with another beginning is followed."""
        return self._save.record if self._save else None

    def poll(self) -> bool:
        """Read what is new. Returns whether anything may have changed."""
        before = self._followed, self.problem
        current = self._look_at(self.path) if self.path else None
        if self._is_scan_due():
            self._scan()
            for found in self._successors(current):
                if self._try(found):
                    return True
        if current and current != self._followed:
            self._try(current)
        elif self.path and not current:
            self.problem = GONE
        elif self.problem == GONE:
            self.problem = ""
        return (self._followed, self.problem) != before

    def _is_scan_due(self) -> bool:
        # A Season's next Episode has a folder beside this one's.
        nearby = self.path.parents[:2] if self.path else ()
        before, self._root_stamps = self._root_stamps, [*map(_stamp, (*self._roots, *nearby))]
        self._polls_to_scan -= 1
        return self._polls_to_scan < 0 or self._root_stamps != before

    def _scan(self) -> None:
        folders, paths = {*self._roots, *self._folders()}, []
        for folder in folders:
            with suppress(OSError):
                paths += save_paths(folder)
        self._found = {path: found for path in paths if (found := self._look_at(path))}
        self._polls_to_scan = LEAST_POLLS_TO_SCAN + (len(folders) + len(paths)) // PATHS_PER_POLL

    def _look_at(self, path: Path) -> _Found | None:
        if (stamp := _stamp(path)) is None or not path.is_file():
            return None
        if path not in self._found or self._found[path].stamp != stamp:
            summary = summarise(path)
            # A save from a machine whose clock is ahead must not outrank the game in progress.
            self._found[path] = _Found(stamp, summary, min(summary.played, stamp[2] / 1e9 + 1))
        return self._found[path]

    def _successors(self, current: _Found | None) -> list[_Found]:
        """The files to follow in place of the current one, the best first."""
        last = current if current and current.summary.battle else self._followed

        def succeeds(found: _Found) -> bool:
            path, battle = found.summary.path, found.summary.battle
            if not battle or path == self.path or self._refused.get(path) == found.stamp:
                return False
            if last is None:
                return True
            if battle == last.summary.battle:  # If the file is gone, this is its new name.
                return found.played > last.played or (not current and found.played == last.played)
            return found.played > last.played and not self._keeps_to_one_battle

        found = filter(succeeds, self._found.values())
        return sorted(found, key=lambda each: (-each.played, -each.summary.size, each.summary.path))

    def _try(self, found: _Found) -> bool:
        path = found.summary.path
        if self._refused.get(path) == found.stamp:
            return False
        try:
            self._read(found)
        except FileError as error:
            self._refused[path] = found.stamp
            self.problem = f"Cannot read a save: {error.problems[0]}."
            return False
        return True

    def _read(self, found: _Found) -> None:
        path, save = found.summary.path, self._save
        # It is not kept open, since Windows could then neither rename nor delete it.
        with open_ordinary_file(path) as file:
            if not (save and save.catch_up(file, path)):
                file.seek(0)
                save = GrowingSave(file, path)
                save.catch_up(file, path)
        self._save, self._followed, self.path = save, found, path
        self.problem = DAMAGED if save.is_damaged else ""
