"""Where a crash report starts from, in a Season."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ggg_tui.records.crash_report import Files, Input, texts
from ggg_tui.records.folder import SUFFIX
from ggg_tui.season.folders import NAME
from ggg_tui.season.season import Season

if TYPE_CHECKING:
    from ggg_tui.ui.app import Game

COPY = f"season/{NAME}"


def mark_run(
    game: Game, season: Season, save: Callable[[], str] | None = None, *inputs: Input
) -> None:
    """`save` gives the battle that is under way."""
    if (file := season.file) is None:
        return
    run, episode = file.text, season.run.episode

    def files() -> Files:
        past = (f"{file.battle_folder(each).name}/*{SUFFIX}" for each in range(1, episode))
        found = texts(file.folder, *past) | {NAME: run}
        found |= {f"{file.battle_folder(episode).name}/battle.jsonl": save()} if save else {}
        return {f"season/{name}": words for name, words in found.items()}

    game.mark(["resume", COPY], files, *inputs)
