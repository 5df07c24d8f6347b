from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from ggg_tui.cli import common

Row = dict[str, object]


def list_things(
    what: Annotated[str, typer.Argument(metavar="units|operations|saves|seasons")],
    json: common.Json = False,
) -> None:
    """List what can be played."""
    from ggg_tui.names import match

    listers = {"units": _units, "operations": _operations, "saves": _saves, "seasons": _seasons}
    what = match(what, listers, "list")
    rows = list(listers[what]())
    if json:
        common.print_json(rows)
    elif rows:
        _print_table(rows)
    else:
        print(f"No {what} yet.")
    if what == "saves" and not json:
        from ggg_tui.records.shelf import showcases

        print(f"Showcases for `ggg replay`: {', '.join(save.name for save in showcases())}")


def _print_table(rows: list[Row]) -> None:
    keys = [key for key in rows[0] if key != "path"]
    table = [[key.title() for key in keys], *([str(row[key]) for key in keys] for row in rows)]
    print(*common.table(table), sep="\n")


def _units() -> Iterator[Row]:
    from ggg_tui.play.threat import rating
    from ggg_tui.sheets.library import unit_shelf

    shelf = unit_shelf()
    _complain(shelf.broken)
    for name, sheet in shelf.found.items():
        row: Row = {"name": name, "tier": sheet.tier, "chassis": sheet.chassis}
        yield row | {"threat": round(rating(sheet), 1)}


def _operations() -> Iterator[Row]:
    from ggg_tui.play.results import best_result, difficulty
    from ggg_tui.sheets.library import operation_shelf

    shelf = operation_shelf()
    _complain(shelf.broken)
    for name, each in shelf.found.items():
        best = best_result(each.name)
        yield {
            "name": name,
            "difficulty": "Versus" if each.versus else difficulty(each).grade,
            "goal": each.goal,
            "best": str(best or ""),
        }


def _complain(broken: Sequence[Exception]) -> None:
    for error in broken:
        print(error, file=sys.stderr)


def _saves() -> Iterator[Row]:
    from ggg_tui.records.shelf import shelf

    for save in shelf():
        yield {
            "name": save.name,
            "path": str(save.path),
            "operation": save.header.operation if save.header else "",
            "players": save.players,
            "round": save.progress.round,
            "status": save.status,
        }


def _seasons() -> Iterator[Row]:
    from ggg_tui.names import printable
    from ggg_tui.season.morgue import score, status
    from ggg_tui.season.run_file import listed_runs

    for folder, _, run, problem in listed_runs():
        yield {
            "name": printable(folder.name),
            "path": str(folder),
            "seed": run.seed if run else "",
            "status": status(run) if run else problem,
            "score": score(run) if run else "",
        }
