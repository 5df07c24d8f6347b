"""The player's profile: what each of their runs met and did. Ranks and feats follow from it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import field, frozen

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.paths import PROFILE_FILE, home
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.records import codec
from ggg_tui.season.progress import feat_counts
from ggg_tui.season.progress.morgue import score
from ggg_tui.season.run import BattleResult, Result, Run, Stage

FORMAT = 1
MAX_BYTES = 64 * 1024 * 1024
LOCK_SECONDS = 2  # How long to wait for another copy of the game.
RECENT_RUNS = 4  # The runs whose Scenes are stale.


@frozen
class PastRun:
    """What the profile keeps of one run, finished or not."""

    campaign: str
    started: str
    episode: int
    rank: int = 0
    squad: str = ""
    over: bool = False
    won: bool = False
    score: int = 0
    scenes: tuple[str, ...] = ()
    prototypes: tuple[str, ...] = ()
    beat: tuple[str, ...] = ()  # An enemy's name, for each battle won against it.
    lost_to: tuple[str, ...] = ()
    deeds: dict[str, int] = field(factory=dict)

    @property
    def progress(self) -> tuple[int, ...]:
        """A sort key for the records of one run, by how far it has got."""
        counts = map(len, (self.beat, self.lost_to, self.scenes, self.prototypes))
        return self.over, self.won, self.episode, *counts


class Profile(NamedTuple):
    """A player's runs by `run_key`, and why the file could not be read or written, if so."""

    runs: dict[str, PastRun]
    problem: str = ""

    @property
    def past(self) -> list[PastRun]:
        """The runs, the oldest first."""
        return sorted(self.runs.values(), key=lambda each: each.started)

    @property
    def stale(self) -> list[str]:
        """The Scenes that the latest runs showed, the least recent first."""
        recent = [each for each in self.past if each.scenes][-RECENT_RUNS:]
        newest_first = dict.fromkeys(title for run in recent[::-1] for title in run.scenes)
        return list(newest_first)[::-1]


def run_key(run: Run) -> str:
    """A name for a run, which all its copies share."""
    return f"{run.campaign} {run.started} {run.seed}"


def _enemies(run: Run, battle: BattleResult) -> Iterable[str]:
    """The enemies of a battle. Runs before format 5 tell only of the Rival and the Boss."""
    bosses = (each.boss for each in run.setting.finales if each.title == battle.terms.name)
    return battle.enemies or filter(None, (battle.terms.rival, *bosses))


def past_run(run: Run) -> PastRun:
    met = [(name, b.result is Result.VICTORY) for b in run.battles for name in _enemies(run, b)]
    return PastRun(
        campaign=run.campaign,
        started=run.started,
        episode=run.episode,
        rank=run.rank,
        squad=run.squad,
        over=run.stage is Stage.OVER,
        won=run.won,
        score=score(run),
        scenes=tuple(run.seen),
        prototypes=tuple(run.prototypes),
        beat=tuple(name for name, won in met if won),
        lost_to=tuple(name for name, won in met if not won),
        deeds=feat_counts.of_run(run),
    )


def read(path: Path) -> dict[str, PastRun]:
    """The runs in a profile's file, or none if there is no file. Raises `FileError`."""
    if not os.path.lexists(path):
        return {}
    text = read_text(path, MAX_BYTES)
    try:
        values = json.loads(text)
        if codec.read(values["format"], int) <= FORMAT:
            return codec.read(values["runs"], dict[str, PastRun])
    except Exception as error:  # The player's remedy is the same for any fault.
        raise FileError(path, "damaged, or not a profile") from error
    raise FileError(path, "it was saved by a later version of the game")


def _advances(held: dict[str, PastRun], runs: Iterable[Run]) -> dict[str, PastRun]:
    """The records of those runs that have got further than `held` says."""
    found: dict[str, PastRun] = {}
    for run in runs:
        key = run_key(run)
        known = found.get(key) or held.get(key)
        if run.counts and (known is None or past_run(run).progress > known.progress):
            # An edited run may hold what the profile could not read back.
            with suppress(ValueError):
                found |= codec.read({key: codec.write(past_run(run))}, dict[str, PastRun])
    return found


def update(runs: Iterable[Run]) -> Profile:
    """The profile with these runs in it. A file that cannot be read is left as it is.

    A failure loses nothing for good, since the next update is given the runs on disk again.
    """
    path, runs = home() / PROFILE_FILE, list(runs)
    try:
        held = read(path)
    except FileError as error:
        return Profile(_advances({}, runs), f"{PROFILE_FILE}: {error.problems[0]}")
    if not (news := _advances(held, runs)):
        return Profile(held)
    try:
        return Profile(_merge_into(path, runs))
    except InputError as error:
        cause = error.cause if isinstance(error, files.WriteError) else "it cannot be read"
        return Profile(held | news, f"{PROFILE_FILE} is not saved: {cause}")


def _merge_into(path: Path, runs: list[Run]) -> dict[str, PastRun]:
    """Add runs to the file as it is now, with no other copy of the game in between."""
    from filelock import FileLock, Timeout

    with files.as_write_error(path):
        try:
            with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
                held = read(path)
                held |= _advances(held, runs)
                files.replace(path, json.dumps({"format": FORMAT, "runs": codec.write(held)}))
        except Timeout as error:
            raise files.WriteError(path, "another copy of the game is writing it") from error
    return held
