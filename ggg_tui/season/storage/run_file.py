"""A run on disk: one folder, with `run.json` and a folder for each Episode's battle."""

from __future__ import annotations

import json
import os
import shutil
from contextlib import suppress
from itertools import count
from operator import index
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.content import Content
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.data.rule_sets import NOT_INSTALLED, installed
from ggg_tui.records import codec, save_format
from ggg_tui.records.folder import continued, now, save_paths, saves_in
from ggg_tui.records.save_file import OVERTAKEN
from ggg_tui.season import prompts
from ggg_tui.season.map.errands import FIRST_AID
from ggg_tui.season.map.route import (
    STOPS_AN_EPISODE,
)
from ggg_tui.season.map.route_maker import make_route
from ggg_tui.season.run import MOST_RANKS, Run, Stage
from ggg_tui.season.season_rules import season_rules
from ggg_tui.season.storage import run_checks
from ggg_tui.season.storage.folders import (
    MAX_BYTES,
    RUN_FILE,
    battle_folder,
    is_locked,
    seasons_folder,
)

FORMAT = 5  # docs/save-format.md says what the earlier formats lack.
FORMAT_WITH_MAP = 5


class OvertakenError(InputError):
    """Another copy of the game has saved a different run in this one's file."""

    def __init__(self) -> None:
        super().__init__(f"{OVERTAKEN} Leave, and Continue.")


class SavedRun(NamedTuple):
    """A saved run as its open Scene or errand began, with the answers given since."""

    run: Run
    activity: str = ""
    answers: tuple[prompts.AnswerPath, ...] = ()


def run_values(run: Run) -> dict[str, Any]:
    """The run as values for JSON, which later changes to the run do not touch."""
    values = codec.write(run) | {key: count for key, count in run.counters.items() if count}
    copy = dict(json.loads(json.dumps({"seed": run.seed, "run": values})))
    return copy | {"packs": dict(run.held)} if run.held else copy


class RunFile:
    """A run's folder, with the text that this copy of the game last read or wrote there."""

    def __init__(self, content: Content, folder: Path, text: str = "") -> None:
        self.content = content
        self.folder = folder
        self.text = text

    @classmethod
    def create(cls, parent: Path, run: Run) -> RunFile:
        stem = files.stem_for(f"{run.campaign} {run.started[:16].replace(':', '')}")
        return cls(run.content, _new_folder(parent, stem))

    @classmethod
    def open(
        cls, content: Content, folder: Path, *, checked: bool = True
    ) -> tuple[RunFile, SavedRun]:
        """Read a run. One that is not `checked` is good only for a list."""
        text = read_text(path := folder / RUN_FILE, MAX_BYTES)
        try:
            values = json.loads(text)
            if values["format"] > FORMAT:
                raise FileError(path, "it was saved by a later version of the game")
            for name in codec.read(values["run"].get("variants", []), list[str]):
                if name not in installed():
                    raise FileError(path, NOT_INSTALLED.format(name))
            return cls(content, folder, text), _read(content, values, checked=checked)
        except FileError as error:
            raise FileError(path, *error.problems) from error
        except Exception as error:  # The player's remedy is the same for any other fault.
            raise FileError(path, "damaged, or not a Season") from error

    @property
    def _changed(self) -> bool:
        """Whether something else has written the file since this copy of the game did."""
        try:
            return read_text(self.folder / RUN_FILE, MAX_BYTES) != self.text
        except FileError:
            return os.path.lexists(self.folder / RUN_FILE)

    @property
    def overtaken(self) -> bool:
        """Whether another copy of the game has left a different run in the file."""
        if self._changed:
            with suppress(FileError):
                return bool(self.open(self.content, self.folder))
        return False

    def write(self, values: dict[str, Any]) -> None:
        """Save the run. If its file is read-only or has been damaged, it moves to a new folder."""
        if self.overtaken:
            raise OvertakenError
        text = json.dumps({"format": FORMAT, "played": now(), **values})
        if is_locked(self.folder) or self._changed:
            self._move(text)
        else:
            files.replace(self.folder / RUN_FILE, text)
        self.text = text

    def _move(self, text: str) -> None:
        """Go on in a new folder, with copies of the battles."""
        parent = self.folder.parent
        parent = seasons_folder() if files.is_read_only(parent) else parent
        moved = _new_folder(parent, files.stem_for(self.folder.resolve().name))
        try:
            for episode in self.folder.glob("episode-*"):
                for save in save_paths(episode):
                    files.create(moved / episode.name / save.name, save.read_bytes())
            files.create(moved / RUN_FILE, text)
        except BaseException:
            shutil.rmtree(moved, ignore_errors=True)
            raise
        self.folder = moved

    def battle_folder(self, episode: int) -> Path:
        return battle_folder(self.folder, episode)

    def battle(self, episode: int, operation: str) -> Path | None:
        """The save that has come furthest in the last battle begun for this operation.

        Only the files' contents count, so a copy of the run makes the same choice.
        """
        saves = [save for save in saves_in(self.battle_folder(episode)) if save.path.stat().st_size]
        superseded = continued(saves)
        paths = sorted(save.path for save in saves if save.path not in superseded)
        if len(paths) == 1:
            return paths[0]
        return max(paths, key=lambda path: _progress(path, operation), default=None)


def _progress(path: Path, operation: str) -> tuple[object, ...]:
    """A sort key for an Episode's saves: the right operation, then the latest and furthest."""
    try:
        record = save_format.load(path).record
    except FileError:
        return ()
    state = record.latest
    battle = record.setup.name == operation, record.started
    return *battle, state.outcome is not None, state.round, len(record.steps)


def _new_folder(parent: Path, stem: str) -> Path:
    try:
        parent.mkdir(parents=True, exist_ok=True)
        for copy in count(1):
            with suppress(FileExistsError):
                (folder := parent / (stem if copy == 1 else f"{stem}-{copy}")).mkdir()
                break
    except OSError as error:
        raise FileError(parent, error.strerror or "cannot be written") from error
    return folder


def _read(content: Content, values: dict[str, Any], *, checked: bool) -> SavedRun:
    fields = dict(values["run"])
    keys = (key for each in season_rules(fields.get("variants", ())) for key in each.counters)
    counters = {key: codec.read(fields.pop(key, 0), int) for key in keys}
    run = codec.read(fields, Run)
    run.counters.update(counters)
    content = content.under(run.homebrew)
    run.seed, run.content = index(values["seed"]), content
    run.held = tuple(values.get("packs", {}).items())
    for member in run.crew:
        member.content = content
    answers = codec.read(values["answers"], tuple[prompts.AnswerPath, ...])
    activity = codec.read(values["doing"], str)
    if not (
        all(isinstance(text, str) for _, text in run.held)
        and not content.unsound
        and run.setting
        and 0 <= run.rank <= MOST_RANKS
    ):
        raise ValueError
    if not checked:
        return SavedRun(run)
    if values["format"] < FORMAT_WITH_MAP:
        _add_map(run)
        activity = FIRST_AID.name if activity == "Infirmary" else activity
    if not run_checks.is_valid(run, activity):
        raise ValueError
    return SavedRun(run, activity, answers)


def _add_map(run: Run) -> None:
    """Give a map to a run that was saved with none. Its Episode's own Scenes come first."""
    run.route = make_route(run)
    if run.stage is Stage.INTERMISSION:
        run.agenda = run.agenda[:STOPS_AN_EPISODE]
        run.stops_made = STOPS_AN_EPISODE - len(run.agenda)
        run.stage = run.stage if run.agenda else Stage.CHOICE
    if run.terms and any(each.title == run.terms.name for each in run.setting.finales):
        run.route.finale = run.terms.name
