"""`ggg edit`: opens an operation in the editor."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from ggg_tui.builder.editor.session import EditingSession
from ggg_tui.cli import options
from ggg_tui.data.content import Content
from ggg_tui.ui.editor.menu import editor_for
from ggg_tui.ui.editor.screen import Editor
from ggg_tui.ui.kit.screen import GameScreen


def add_arguments(parser: ArgumentParser) -> None:
    help = "An operation's name or .toml file. It may be a new file."
    parser.add_argument("operation", metavar="OPERATION", nargs="?", help=help)
    options.packs(parser)


def run(content: Content, args: Namespace) -> Callable[[], GameScreen]:
    if args.operation is None:
        return partial(Editor, EditingSession(content))
    return editor_for(content, args.operation)
