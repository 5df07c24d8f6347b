"""`ggg resume`: continues a saved battle or Season."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ggg_tui.data.content import Content
from ggg_tui.records.save_index import find_save
from ggg_tui.season.storage.folders import find_run
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.resume import load_latest_save, load_save


def add_arguments(parser: ArgumentParser) -> None:
    help = "A name or a path. Default: the latest."
    parser.add_argument("save", metavar="SAVE", nargs="?", help=help)


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    if args.save is None:
        return load_latest_save(content)
    return load_save(content, find_run(args.save) or find_save(args.save))
