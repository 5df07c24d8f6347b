from __future__ import annotations

from itertools import groupby
from textwrap import fill
from typing import Annotated

import typer

from ggg_tui.cli import common

WIDTH = 78


def rules(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="One entry.")] = None,
    json: common.Json = False,
) -> None:
    """List the rules entries, or explain one."""
    from ggg_tui.sheets import catalogue, codex

    entries = codex.listed() if name is None else codex.look_up(name)
    if json:
        texts = ((entry, "\n".join(codex.explanation(entry))) for entry in entries)
        common.print_json(
            [{"kind": e.kind, "name": e.name, "text": text, "page": e.page} for e, text in texts]
        )
    elif name is None:
        for sort, group in groupby(catalogue.every_entry(), codex.sort_of):
            print(sort)
            print(_paragraph(", ".join(entry.name for entry in group)))
    else:
        for entry in entries:
            print(f"{entry.name} ({codex.heading(entry)})")
            print(*map(_paragraph, codex.explanation(entry)), sep="\n")


def _paragraph(text: str) -> str:
    return fill(text, WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
