from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable

from ggg_tui.records.save_index import find_save
from ggg_tui.season.folders import find_run
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.routes import continued, resumed


def declare(parser: ArgumentParser) -> None:
    help = "A name or a path. Default: the latest."
    parser.add_argument("save", metavar="SAVE", nargs="?", help=help)


def run(save: str | None) -> Callable[[], GameScreen]:
    return continued() if save is None else resumed(find_run(save) or find_save(save))
