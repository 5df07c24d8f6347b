from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable

from ggg_tui.errors import InputError
from ggg_tui.records.shelf import find_save
from ggg_tui.season.bookmark import bookmark
from ggg_tui.season.folders import find_run
from ggg_tui.sheets.places import home
from ggg_tui.ui.doors import resumed
from ggg_tui.ui.screens.base import GameScreen


def declare(parser: ArgumentParser) -> None:
    help = "A name or a path. Default: the latest."
    parser.add_argument("save", metavar="SAVE", nargs="?", help=help)


def run(save: str | None) -> Callable[[], GameScreen]:
    if save is not None:
        return resumed(find_run(save) or find_save(save))
    if latest := bookmark():
        return resumed(latest.path)
    raise InputError(f"there is no unfinished battle or Season in {home()}")
