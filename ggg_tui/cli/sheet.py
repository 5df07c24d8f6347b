"""`ggg sheet`: prints units, a party or an operation for the table."""

import sys
from argparse import ArgumentParser, Namespace
from io import TextIOWrapper
from pathlib import Path

from ggg_tui.cli import options, output
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data import library
from ggg_tui.data.content import Content
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import OPERATIONS, PARTIES, UNITS, pack_in_folder
from ggg_tui.data.reading import FileError, read_text
from ggg_tui.packs.lookup import find_paths, kind_of_file
from ggg_tui.ui.paper.html import html
from ggg_tui.ui.paper.markdown import markdown
from ggg_tui.ui.paper.pages import Page, operation_pages, unit_page

_NOT_PRINTED = "not a unit, a party or an operation, so it has no sheet"


def add_arguments(parser: ArgumentParser) -> None:
    help = "A unit, a party or an operation: its name or its file."
    parser.add_argument("names", metavar="NAME", nargs="+", help=help)
    help = "Write a page to print from a browser, in place of Markdown."
    parser.add_argument("--html", metavar="FILE", type=Path, help=help)
    options.flag(parser, "--force", "Let --html replace a file.")
    options.flag(parser, "--players", "Leave out the GM's roster, and every other secret.")
    options.packs(parser)


def run(content: Content, args: Namespace) -> int:
    if args.force and args.html is None:
        raise InputError("--force goes with --html")
    paths = [_find(content, name) for name in args.names]
    pages = [page for path in paths for page in _pages(content, path, args.players)]
    if args.html is None:
        if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # A Markdown file's, whatever the locale.
        print(markdown(pages), end="")
    else:
        sources = dict.fromkeys(paths, "that is one of the files to be printed")
        output.write_file(args.html, lambda: html(pages), sources, force=args.force)
    return 0


def _find(content: Content, name: str) -> Path:
    found = find_paths(content, name, packs_last=True)
    files = [path for path in found if library.is_path(str(path))]
    if not files:
        raise FileError(found[0], _NOT_PRINTED)
    if len(files) > 1:
        listed = " or ".join(map(str, files))
        raise InputError(printable(f'"{name}" could mean {listed}; give the path of one'))
    return files[0]


def _pages(content: Content, path: Path, for_players: bool) -> list[Page]:
    home = pack_in_folder(content, path.parent)
    content = home.content if home else content  # A pack that is not installed has its copies too.
    file = NamedFile(content, path, read_text(path))
    kind = kind_of_file(file.values(), path)
    if kind == UNITS:
        return [unit_page(content, file.build, for_players=for_players)]
    if kind == OPERATIONS:
        return operation_pages(library.find_operation(content, str(path)), for_players=for_players)
    if kind == PARTIES:
        from ggg_tui.party.party_file import PartyFile  # It loads the Season's rules.
        from ggg_tui.ui.paper.party_pages import party_pages

        return party_pages(PartyFile(content, path).read())
    raise FileError(path, _NOT_PRINTED)
