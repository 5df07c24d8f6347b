from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable

from ggg_tui.records.shelf import find_save
from ggg_tui.season.folders import find_run
from ggg_tui.ui.doors import continued, resumed
from ggg_tui.ui.screens.base import GameScreen


def declare(parser: ArgumentParser) -> None:
    help = "A name or a path. Default: the latest."
    parser.add_argument("save", metavar="SAVE", nargs="?", help=help)


def run(save: str | None) -> Callable[[], GameScreen]:
    return continued() if save is None else resumed(find_run(save) or find_save(save))
