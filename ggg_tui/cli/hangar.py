"""`ggg hangar`: opens a unit in the hangar."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from ggg_tui.builder.workbench import Workbench
from ggg_tui.cli import options
from ggg_tui.data.content import Content
from ggg_tui.ui.hangar.screen import Hangar


def add_arguments(parser: ArgumentParser) -> None:
    help = "A unit's name or .toml file. It may be a new file."
    parser.add_argument("file", metavar="FILE", nargs="?", help=help)
    options.packs(parser)


def run(content: Content, args: Namespace) -> Callable[[], Hangar]:
    bench = Workbench(content) if args.file is None else Workbench.open(content, args.file)
    return lambda: Hangar(bench)
