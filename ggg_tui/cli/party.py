"""`ggg party`: opens a party's screen, or the GM's table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ggg_tui.cli import options
from ggg_tui.data.content import Content
from ggg_tui.party.party_file import PartyFile
from ggg_tui.ui.kit.screen import GameScreen
from ggg_tui.ui.party.screen import PartyScreen
from ggg_tui.ui.party.table import GmTable


def add_arguments(parser: ArgumentParser) -> None:
    help = "A name from `ggg list parties`, or a path. Default: list them."
    parser.add_argument("party", metavar="PARTY", nargs="?", help=help)
    options.packs(parser)


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    if args.party is None:
        return GmTable
    file = PartyFile.find(content, args.party)
    file.read()
    return lambda: PartyScreen(file)
