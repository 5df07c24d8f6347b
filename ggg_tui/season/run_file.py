"""A run on disk: one folder, with `run.json` and a folder for each Episode's battle."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui import files
from ggg_tui.errors import InputError
from ggg_tui.records import codec
from ggg_tui.records.shelf import Shelved, latest_unfinished, shelf
from ggg_tui.rules.sheet import LAYERS
from ggg_tui.season import asking
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.effects import EFFECTS
from ggg_tui.season.run import LENGTHS, MOST_STANDING, Run, Stage
from ggg_tui.season.scripts import cast
from ggg_tui.sheets.draft import Draft
from ggg_tui.sheets.places import home, typed_path
from ggg_tui.sheets.reading import FileError, read_text
from ggg_tui.sheets.variants.rule_sets import RULE_SETS

FORMAT = 2  # Format 1 is the same, without optional rules.
NAME, MORGUE = "run.json", "morgue.txt"


class Moment(NamedTuple):
    """The run as a Scene began, and the answers since."""

    run: Run
    doing: str = ""
    answers: tuple[asking.Path, ...] = ()


def seasons_folder() -> Path:
    return home() / "seasons"


def written(run: Run) -> dict[str, Any]:
    """A copy that later changes to the run do not touch."""
    return dict(json.loads(json.dumps({"seed": run.seed, "run": codec.write(run)})))


class RunFile:
    def __init__(self, folder: Path, text: str = "") -> None:
        self.folder = folder
        self._text = text

    @classmethod
    def create(cls, parent: Path, run: Run) -> RunFile:
        stem = files.stem_for(f"{run.campaign} {run.started[:16].replace(':', '')}")
        try:
            parent.mkdir(parents=True, exist_ok=True)
            for copy in count(1):
                with suppress(FileExistsError):
                    (folder := parent / (stem + f"-{copy}" * (copy > 1))).mkdir()
                    break
        except OSError as error:
            raise FileError(parent, error.strerror or "cannot be written") from error
        return cls(folder)

    @classmethod
    def open(cls, folder: Path) -> tuple[RunFile, Moment]:
        text = read_text(path := folder / NAME)
        try:
            values = json.loads(text)
            if values["format"] > FORMAT:
                raise FileError(path, "it was saved by a later version of the game")
            return cls(folder, text), _read(values)
        except FileError as error:
            raise FileError(path, *error.problems) from error
        except (
            Exception
        ) as error:  # Whatever is wrong with it, the player can do the same about it.
            raise FileError(path, "damaged, or not a Season") from error

    def write(self, checkpoint: dict[str, Any], doing: str, answers: list[asking.Path]) -> None:
        path = self.folder / NAME
        if path.exists() and read_text(path) != self._text:
            raise InputError("Another copy of the game has played on. Leave, and Continue.")
        text = json.dumps({"format": FORMAT, **checkpoint, "doing": doing, "answers": answers})
        files.replace(path, text)
        self._text = text

    def battle_folder(self, episode: int) -> Path:
        return self.folder / f"episode-{episode}"

    def battle(self, episode: int) -> Path | None:
        return next((save.path for save in shelf(self.battle_folder(episode))), None)


def _read(values: dict[str, Any]) -> Moment:
    run = codec.read(values["run"], Run)
    run.seed = int(values["seed"])
    answers = codec.read(values["answers"], tuple[asking.Path, ...])
    if not all(_sound(run)):
        raise ValueError
    return Moment(run, codec.read(values["doing"], str), answers)


def _sound(run: Run) -> list[object]:
    """Reading each sheet raises, if it has a mistake."""
    rewards = run.terms.reward if run.terms else {}
    return [
        run.campaign in campaigns() and run.episodes in LENGTHS,
        1 <= run.episode <= run.episodes and 0 <= run.standing <= MOST_STANDING,
        run.founding > 0 and run.founders > 0 and (run.living or run.stage is Stage.OVER),
        all(name in RULE_SETS for name in run.variants) and 0 <= run.research <= run.episodes,
        run.terms or run.stage is not Stage.BATTLE,
        all(name in EFFECTS and 0 <= n <= 50 for name, n in (run.boons | rewards).items()),
        *(Draft(rival.values).sheet for rival in run.rivals),
        *(member.talents is not None and member.rating > 0 for member in run.crew),
        *(Draft(member.owned).build.pilot for member in run.crew if member.owned),
        *(len(layers) == LAYERS for member in run.crew for layers in member.wounds.values()),
        *(name in cast()["favour"] and n > 0 for m in run.crew for name, n in m.debts.items()),
    ]


class Listed(NamedTuple):
    folder: Path
    changed: float
    run: Run | None
    problem: str = ""

    @property
    def unfinished(self) -> bool:
        return self.run is not None and self.run.stage is not Stage.OVER


def _changed(folder: Path) -> float:
    return max(
        (path.stat().st_mtime for path in folder.rglob("*.json*") if path.is_file()), default=0
    )


def _folders() -> list[Path]:
    """The latest to be played is first."""
    found = (path.parent for path in seasons_folder().glob(f"*/{NAME}"))
    return sorted(found, key=lambda folder: (-_changed(folder), folder))


def _describe(folder: Path) -> Listed:
    try:
        return Listed(folder, _changed(folder), RunFile.open(folder)[1].run)
    except FileError as error:
        return Listed(folder, 0, None, error.problems[0])


def listed_runs() -> list[Listed]:
    return list(map(_describe, _folders()))


def find_run(name: str) -> Path | None:
    """By its folder's name, or the path of the folder or of its file."""
    path = typed_path(name)
    places = (path.parent if path.name == NAME else path, seasons_folder() / path)
    return next((each for each in places if os.path.isfile(each / NAME)), None)  # noqa: PTH113


def latest_unfinished_run() -> Listed | None:
    """Finished runs are not read, since the title screen waits for this."""
    folders = (folder for folder in _folders() if not (folder / MORGUE).exists())
    return next((each for each in map(_describe, folders) if each.unfinished), None)


def latest_of_all() -> Listed | Shelved | None:
    """What Continue goes back to: a Season, or a battle of its own."""
    found: list[Listed | Shelved | None] = [latest_unfinished_run(), latest_unfinished()]
    return max(filter(None, found), key=lambda each: each.changed, default=None)
