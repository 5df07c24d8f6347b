"""A run on disk: one folder, with `run.json` and a folder for each Episode's battle."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from operator import index
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui import files
from ggg_tui.errors import InputError
from ggg_tui.records import codec
from ggg_tui.records.shelf import shelf
from ggg_tui.rules.sheet import LAYERS, Tier
from ggg_tui.season import asking
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS
from ggg_tui.season.folders import MAX_BYTES, NAME, run_folders
from ggg_tui.season.run import LENGTHS, MOST_STANDING, Run, Stage
from ggg_tui.season.scripts import cast
from ggg_tui.sheets.draft import Draft
from ggg_tui.sheets.reading import FileError, read_text
from ggg_tui.sheets.variants.rule_sets import RULE_SETS

FORMAT = 2  # Format 1 is the same, without optional rules.
MAX_CAST = 20  # Of the crew, the fallen included, and of the Rivals.
MAX_BOON, MAX_RATING, MAX_EARNED = 50, 10, 500


class Moment(NamedTuple):
    """The run as a Scene began, and the answers since."""

    run: Run
    doing: str = ""
    answers: tuple[asking.Path, ...] = ()


def written(run: Run) -> dict[str, Any]:
    """A copy that later changes to the run do not touch."""
    return dict(json.loads(json.dumps({"seed": run.seed, "run": codec.write(run)})))


class RunFile:
    def __init__(self, folder: Path, text: str = "") -> None:
        self.folder = folder
        self.text = text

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
        text = read_text(path := folder / NAME, MAX_BYTES)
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
        if path.exists() and read_text(path, MAX_BYTES) != self.text:
            raise InputError("Another copy of the game has played on. Leave, and Continue.")
        text = json.dumps({"format": FORMAT, **checkpoint, "doing": doing, "answers": answers})
        files.replace(path, text)
        self.text = text

    def battle_folder(self, episode: int) -> Path:
        return self.folder / f"episode-{episode}"

    def battle(self, episode: int) -> Path | None:
        return next((save.path for save in shelf(self.battle_folder(episode))), None)


def _read(values: dict[str, Any]) -> Moment:
    run = codec.read(values["run"], Run)
    run.seed = index(values["seed"])
    answers = codec.read(values["answers"], tuple[asking.Path, ...])
    if not all(_sound(run)):
        raise ValueError
    return Moment(run, codec.read(values["doing"], str), answers)


def _sound(run: Run) -> Iterator[object]:
    """Reading each sheet raises, if it has a mistake."""
    yield run.campaign in campaigns() and run.episodes in LENGTHS
    yield 1 <= run.episode <= run.episodes and 0 <= run.standing <= MOST_STANDING
    yield 0 < run.founders <= MAX_CAST and 0 < run.founding <= MAX_RATING * run.founders
    yield max(len(run.crew), len(run.rivals)) <= MAX_CAST
    yield run.living or run.stage is Stage.OVER
    yield all(name in RULE_SETS for name in run.variants) and 0 <= run.research <= run.episodes
    yield 0 <= run.terms.xp <= MAX_BOON if run.terms else run.stage is not Stage.BATTLE
    for boons in run.boons, run.terms.reward if run.terms else {}:
        yield all(name in EFFECTS and 0 <= n <= MAX_BOON for name, n in boons.items())
    for rival in run.rivals:
        rival.values = (draft := Draft.tidied(rival.values)).values
        yield draft.sheet.name == rival.name and 0 <= rival.escapes <= run.episodes
    for member in run.crew:
        yield from _sound_member(member)


def _sound_member(member: Member) -> Iterator[object]:
    member.draft = Draft.tidied(member.values)
    member.owned = member.owned and Draft.tidied(member.owned).values
    yield member.talents is not None and 0 < member.rating <= MAX_RATING
    yield member.draft.sheet.tier is Tier.PC and member.draft.build.xp <= MAX_EARNED
    yield not member.owned or Draft(member.owned).build.pilot
    yield all(abs(n) <= MAX_BOON for n in member.boons.values())
    yield member.boons.get("dents", 0) >= 0
    for layers in member.wounds.values():
        yield len(layers) == LAYERS and all(abs(n) <= MAX_BOON for n in layers)
    yield all(name in cast()["favour"] and n > 0 for name, n in member.debts.items())


class Listed(NamedTuple):
    folder: Path
    run: Run | None
    problem: str = ""

    @property
    def unfinished(self) -> bool:
        return self.run is not None and self.run.stage is not Stage.OVER


def _describe(folder: Path) -> Listed:
    try:
        return Listed(folder, RunFile.open(folder)[1].run)
    except FileError as error:
        return Listed(folder, None, error.problems[0])


def listed_runs() -> list[Listed]:
    return list(map(_describe, run_folders()))
