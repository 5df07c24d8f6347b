"""`ggg review`: says why a saved battle went as it did."""

import sys
from argparse import ArgumentParser, Namespace

from attrs import asdict

from ggg_tui.cli import options
from ggg_tui.cli.output import print_json
from ggg_tui.data.content import Content
from ggg_tui.play.review import review
from ggg_tui.play.review.report import report
from ggg_tui.records import save_format, save_index


def add_arguments(parser: ArgumentParser) -> None:
    options.save(parser)
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    path = save_index.find_save(args.save)
    loaded = save_format.load(path)
    if loaded.notice:
        print(f"{path}: {loaded.notice}", file=sys.stderr)
    found = review(content, loaded.record)
    if args.json:
        values = asdict(found, filter=lambda field, _: field.name != "complete")
        # So that `luck` and `play` add up to the whole change.
        print_json(values | {"play": found.play + found.unexplained + found.edits})
    else:
        print(*report(loaded.record, found), sep="\n")
    return 0
