"""The list of the runs on disk."""

from pathlib import Path
from typing import NamedTuple

from ggg_tui.data.content import Content
from ggg_tui.data.reading import FileError
from ggg_tui.season.progress import morgue, profile
from ggg_tui.season.run import Run, Stage
from ggg_tui.season.storage.folders import RunSummary, is_continued, read_summary, run_folders
from ggg_tui.season.storage.run_file import RunFile

CHECKED = 3  # The latest runs, whose units are checked. Checking takes most of a reading's time.


class ListedRun(NamedTuple):
    """One row of the list: a run, or what is wrong with its file. Open it to use its units."""

    folder: Path
    run: Run | None
    problem: str = ""
    continued: bool = False  # It is read-only, and has been played on in a copy.

    @property
    def unfinished(self) -> bool:
        return self.run is not None and self.run.stage is not Stage.OVER and not self.continued

    @property
    def status(self) -> str:
        if self.run is None:
            return self.problem
        return "continued" if self.continued else morgue.status(self.run)


def _describe(content: Content, found: RunSummary, *, checked: bool) -> ListedRun:
    try:
        _, saved = RunFile.open(content, found.folder, checked=checked)
        return ListedRun(found.folder, saved.run, continued=is_continued(found))
    except FileError as error:
        return ListedRun(found.folder, None, error.problems[0])


def listed_runs(content: Content) -> list[ListedRun]:
    """Every run on disk, the last to be played first."""
    runs = sorted(map(read_summary, run_folders()), key=lambda run: -run.played)
    return [_describe(content, run, checked=place < CHECKED) for place, run in enumerate(runs)]


def caught_up_profile(listed: list[ListedRun]) -> profile.Profile:
    """The profile, after it has been given whatever it lacked of the listed runs."""
    return profile.update(each.run for each in listed if each.run)
