"""Where runs are kept: a folder for each."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ggg_tui.data.files import is_read_only
from ggg_tui.data.paths import home, typed_path
from ggg_tui.data.reading import read_text
from ggg_tui.records.folder import saves_in, timestamp

RUN_FILE, MORGUE = "run.json", "morgue.txt"
MAX_BYTES = 4 * 1024 * 1024


def seasons_folder() -> Path:
    return home() / "seasons"


def battle_folder(run_folder: Path, episode: int) -> Path:
    return run_folder / f"episode-{episode}"


def battle_folders(run_folder: Path) -> list[Path]:
    return [*run_folder.glob("episode-*")]


def is_of_a_run(save: Path) -> bool:
    """Whether a battle's save is in the folder of one of a run's Episodes."""
    folder = save.resolve().parent
    return folder in battle_folders(folder.parent) and (folder.parent / RUN_FILE).is_file()


def run_folders() -> list[Path]:
    return sorted(path.parent for path in seasons_folder().glob(f"*/{RUN_FILE}"))


class RunSummary(NamedTuple):
    """What a run's file says of itself, read without the engine and not checked."""

    folder: Path
    run: Any = None
    key: tuple[str, ...] = ()  # Its campaign, start and seed, which all its copies share.
    played: float = 0


def read_summary(folder: Path) -> RunSummary:
    with suppress(Exception):  # The list of Seasons says what is wrong with it.
        values = json.loads(read_text(folder / RUN_FILE, MAX_BYTES))
        run = values["run"]
        key = str(run["campaign"]), str(run.get("started")), str(values["seed"])
        # Formats 1 and 2 note no time, so the last battle's has to do.
        episode = run.get("episode", 1)
        battles = (s for n in (episode - 1, episode) for s in saves_in(battle_folder(folder, n)))
        played = timestamp(values.get("played"), run.get("started"))
        return RunSummary(folder, run, key, max([played, *(save.played for save in battles)]))
    return RunSummary(folder)


def is_locked(folder: Path) -> bool:
    """Whether a run's file or its folder is read-only, so that it goes on in a copy."""
    return is_read_only(folder / RUN_FILE) or is_read_only(folder)


def is_continued(run: RunSummary) -> bool:
    """Whether a read-only run has been played on in a copy."""
    others = map(read_summary, run_folders()) if is_locked(run.folder) else ()
    return any(other.key == run.key and other.played > run.played for other in others)


def find_run(name: str) -> Path | None:
    """A run's folder, from the folder's name or from the path of the folder or its file."""
    path = typed_path(name)
    places = (path.parent if path.name == RUN_FILE else path, seasons_folder() / path)
    return next((each for each in places if os.path.isfile(each / RUN_FILE)), None)  # noqa: PTH113
