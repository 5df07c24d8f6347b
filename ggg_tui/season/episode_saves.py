"""Which of the files in an Episode's folder is its battle."""

from __future__ import annotations

from pathlib import Path

from ggg_tui.data.reading import FileError
from ggg_tui.records import save_format
from ggg_tui.records.folder import continued, saves_in


def furthest_save(folder: Path, operation: str) -> Path | None:
    """The save that has come furthest in the last battle begun for this operation.

    Only the files' contents count, so a copy of the run makes the same choice.
    """
    saves = [save for save in saves_in(folder) if save.path.stat().st_size]
    moved_on = continued(saves)
    paths = sorted(save.path for save in saves if save.path not in moved_on)
    if len(paths) == 1:
        return paths[0]
    return max(paths, key=lambda path: _rank(path, operation), default=None)


def _rank(path: Path, operation: str) -> tuple[object, ...]:
    try:
        record = save_format.load(path).record
    except FileError:
        return ()
    state = record.latest
    battle = record.setup.name == operation, record.started
    return *battle, state.outcome is not None, state.round, len(record.steps)
