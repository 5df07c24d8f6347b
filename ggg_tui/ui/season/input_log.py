"""Restarting a crash report's input log from the present state of a Season."""

from collections.abc import Callable

from ggg_tui.records.crash_report import Files, Input, texts
from ggg_tui.records.folder import SUFFIX
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import RUN_FILE
from ggg_tui.ui.kit.app import BaseApp

COPY = f"season/{RUN_FILE}"


def restart_season_log(
    game: BaseApp, season: Season, save: Callable[[], str] | None = None, *inputs: Input
) -> None:
    """Log inputs afresh, from a copy of the run. `save` gives the save of its battle, if any."""
    if (file := season.file) is None:
        return
    run, episode = file.text, season.run.episode

    def files() -> Files:
        past = (f"{file.battle_folder(each).name}/*{SUFFIX}" for each in range(1, episode))
        found = texts(file.folder, *past) | {RUN_FILE: run}
        found |= {f"{file.battle_folder(episode).name}/battle.jsonl": save()} if save else {}
        return {f"season/{name}": words for name, words in found.items()}

    game.restart_input_log(["resume", COPY], files, *inputs)
