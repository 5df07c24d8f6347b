"""`ggg replay`: watches, reports on, verifies or records a saved battle."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ggg_tui.cli import options, output
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.data.content import Content
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format, save_index
from ggg_tui.records.record import Record
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules import RULES_VERSION

if TYPE_CHECKING:
    from ggg_tui.cli import ScreenFactory


def add_arguments(parser: ArgumentParser) -> None:
    options.save(parser)
    options.flag(parser, "--text", "Print a battle report.")
    options.flag(parser, "--verify", "Play its answers again, and compare.")
    parser.add_argument("--cast", metavar="FILE", type=Path, help="Write an asciicast recording.")
    options.flag(parser, "--force", "Let --cast replace a file.")


def run(content: Content, args: Namespace) -> int | ScreenFactory:
    if sum(bool(option) for option in (args.text, args.verify, args.cast)) > 1:
        raise InputError("give only one of --text, --verify and --cast")
    if args.force and args.cast is None:
        raise InputError("--force goes with --cast")
    path = save_index.find_save(args.save)
    loaded = save_format.load(path)
    notice = loaded.notice
    if notice:
        print(f"{path}: {notice}", file=sys.stderr)
    if args.text:
        print(*report(content, Replay(loaded.record)), sep="\n")
        return 0
    if args.verify:
        whole = not loaded.torn and bool(loaded.record.steps)
        return _verify(content, loaded.record, path, whole=whole)
    if args.cast:
        _write_cast(loaded.record, path, args.cast, force=args.force)
        return 0
    from ggg_tui.ui.battle.replay import ReplayScreen

    return lambda: ReplayScreen(loaded.record, notice)


def _write_cast(record: Record, save: Path, cast: Path, *, force: bool) -> None:
    """Write a recording."""
    from ggg_tui.ui.cast import asciicast

    output.write_file(
        cast, lambda: asciicast(record), {save: "that is the save itself"}, force=force
    )


def _verify(content: Content, record: Record, path: Path, *, whole: bool) -> int:
    difference = first_difference(content, record)
    if difference is None and not whole:
        difference = f"only its first {len(record.steps)} steps could be read and verified"
    if difference is None:
        print(f"Verified: all {len(record.steps)} steps play out as they were saved.")
        return 0
    print(f"{path}: {difference}", file=sys.stderr)
    if record.rules != RULES_VERSION:
        print(f"It was played under rules {record.rules}, not {RULES_VERSION}.", file=sys.stderr)
    return FAILED
