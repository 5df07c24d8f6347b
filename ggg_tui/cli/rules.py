"""`ggg rules`: lists the rules entries, or explains one."""

from argparse import ArgumentParser, Namespace
from itertools import groupby
from textwrap import fill

from ggg_tui.cli import options, output
from ggg_tui.data import codex
from ggg_tui.data.content import Content

WIDTH = 78


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="One entry.")
    options.packs(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    entries = codex.listed(content) if args.name is None else codex.look_up(content, args.name)
    if args.json:
        texts = ((entry, "\n".join(codex.explanation(content, entry))) for entry in entries)
        output.print_json(
            [{"kind": e.kind, "name": e.name, "text": text, "page": e.page} for e, text in texts]
        )
    elif args.name is None:
        for category, group in groupby(content.every_entry, codex.category):
            print(category)
            print(_paragraph(", ".join(entry.name for entry in group)))
    else:
        for entry in entries:
            print(f"{entry.name} ({codex.heading(entry)})")
            print(*map(_paragraph, codex.explanation(content, entry)), sep="\n")
    return 0


def _paragraph(text: str) -> str:
    return fill(text, WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
