from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ggg_tui.cli import common
from ggg_tui.errors import InputError

if TYPE_CHECKING:
    from ggg_tui.records.record import Record


def replay(
    save: Annotated[str, typer.Argument(help="A name from `ggg list saves`, or a path.")],
    text: Annotated[bool, typer.Option("--text", help="Print a battle report.")] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its answers again, and compare.")
    ] = False,
    cast: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an asciicast v2 recording.")
    ] = None,
) -> None:
    """Watch a saved battle, report on it, verify it or record it."""
    from ggg_tui.records import save_format, shelf

    if text + verify + (cast is not None) > 1:
        raise InputError("give only one of --text, --verify and --cast")
    path = shelf.find_save(save)
    loaded = save_format.load(path)
    notice = save_format.TORN * loaded.torn
    if notice:
        print(f"{path}: {notice}", file=sys.stderr)
    if text:
        _report(loaded.record)
    elif verify:
        _verify(loaded.record, path, whole=not loaded.torn and bool(loaded.record.steps))
    elif cast:
        _film(loaded.record, cast)
    else:
        from ggg_tui.ui.app import Game
        from ggg_tui.ui.screens.theatre import Theatre

        Game(lambda: Theatre(loaded.record, notice)).launch()


def _report(record: Record) -> None:
    from ggg_tui.records.replay import Replay
    from ggg_tui.records.report import report

    print(*report(Replay(record)), sep="\n")


def _verify(record: Record, path: Path, *, whole: bool) -> None:
    from ggg_tui.play.verification import first_difference
    from ggg_tui.rules import RULES_VERSION

    difference = first_difference(record)
    if difference is None and not whole:
        difference = f"only its first {len(record.steps)} steps could be read and verified"
    if difference is None:
        print(f"Verified: all {len(record.steps)} steps play out as they were saved.")
        return
    print(f"{path}: {difference}", file=sys.stderr)
    if record.rules != RULES_VERSION:
        print(f"It was played under rules {record.rules}, not {RULES_VERSION}.", file=sys.stderr)
    raise typer.Exit(common.FAILED)


def _film(record: Record, destination: Path) -> None:
    from ggg_tui.records.housekeeping import write_cast
    from ggg_tui.ui.cast import asciicast

    write_cast(destination, asciicast(record))
    print(f"Wrote {destination}")
