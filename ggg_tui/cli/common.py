"""The options and output that several commands share."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ggg_tui.errors import InputError

if TYPE_CHECKING:
    from ggg_tui.rules.sheet import Sheet
    from ggg_tui.sheets.operation import Operation

T = TypeVar("T")
FAILED = 1
LEVEL_HELP = "random, recruit, veteran or ace."

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
OperationName = Annotated[
    str | None,
    typer.Argument(
        metavar="[OPERATION]", help="A name, a .toml file, or `skirmish` for a generated one."
    ),
]
Squad = Annotated[str | None, typer.Option(metavar="U,U", help="The squad's units.")]
Against = Annotated[
    str | None, typer.Option(metavar="U,U", help="Fight these units on an open field.")
]
Difficulty = Annotated[str, typer.Option(metavar="easy|fair|hard|brutal", help="Of a skirmish.")]
Episodes = Annotated[int, typer.Option(metavar="6|12", help="The length of a Season.")]
Variants = Annotated[
    list[str] | None,
    typer.Option(
        "--variant", metavar="NAME", help="Optional rules: supermoves, hit-locations or gunbare."
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)


def level(name: str) -> str:
    from ggg_tui.gm import LEVELS
    from ggg_tui.names import match

    return match(name, LEVELS, "AI level")


def variants(names: list[str] | None) -> tuple[str, ...]:
    from ggg_tui.sheets.variants.rule_sets import chosen

    return chosen(*(part for name in names or () for part in name.split(",")))


def operation(
    name: str | None, squad: str | None, against: str | None, seed: int, difficulty: str
) -> Operation:
    """With the chosen squad as its own."""
    from attrs import evolve

    from ggg_tui.names import fold, match
    from ggg_tui.sheets import library
    from ggg_tui.sheets.operation import open_field

    ours, theirs = units("--squad", squad), units("--against", against)
    if name is not None and theirs:
        raise InputError("give an operation or --against, not both")
    if name is not None and fold(name) == "skirmish" and not library.is_path(name):
        from ggg_tui.play.generator import DIFFICULTIES, skirmish

        hard = match(difficulty, DIFFICULTIES, "difficulty")
        return skirmish(seed, ours or library.first_operation().squad, hard)
    chosen = library.first_operation() if name is None else library.find_operation(name)
    fielded = tuple(ours) or chosen.squad
    return open_field(fielded, theirs) if theirs else evolve(chosen, squad=fielded)


def _names(option: str, listed: str | None) -> list[str]:
    from ggg_tui.sheets.operation import MAX_SIDE

    names = [name.strip() for name in (listed or "").split(",") if name.strip()]
    if listed is not None and not 1 <= len(names) <= MAX_SIDE:
        raise InputError(f"{option} takes from 1 to {MAX_SIDE} units, separated by commas")
    return names


def units(option: str, listed: str | None) -> list[Sheet]:
    from ggg_tui.sheets.library import find_unit

    return [find_unit(name) for name in _names(option, listed)]


def campaign(name: str) -> str:
    from ggg_tui.names import match
    from ggg_tui.season.campaign import campaigns

    return match(name, campaigns(), "campaign")


def length(episodes: int) -> int:
    from ggg_tui.season.run import LENGTHS

    if episodes not in LENGTHS:
        raise InputError("--episodes is 6 or 12")
    return episodes


def crew(listed: str | None) -> tuple[str, ...]:
    """A Season's squad, as the lists name them, or by their paths."""
    from ggg_tui.names import match
    from ggg_tui.season import founding
    from ggg_tui.sheets import library

    names = _names("--squad", listed)
    if names:
        founding.check([founding.enlist(name) for name in names])
    return tuple(n if library.is_path(n) else match(n, library.units(), "unit") for n in names)


def gathered(results: Iterable[T], wanted: int) -> list[T]:
    """With a progress bar. Ctrl+C keeps what there is."""
    kept: list[T] = []
    hidden = not sys.stderr.isatty()
    with (
        suppress(KeyboardInterrupt),
        typer.progressbar(results, wanted, file=sys.stderr, hidden=hidden, show_pos=True) as bar,
    ):
        for result in bar:
            kept.append(result)
    if len(kept) < wanted:
        print(f"Stopped after {len(kept)} of {wanted}.", file=sys.stderr)
    return kept


def shares(first: str, counts: Iterable[tuple[str, int, int]]) -> list[list[str]]:
    """A table of wins out of totals, each with its 95% interval."""
    from ggg_tui.play.simulation import interval

    rows = [[first, "Won", "Of", "Share", "95% interval"]]
    for name, won, total in counts:
        low, high = interval(won, total)
        rows.append(
            [name, str(won), str(total), f"{won / max(1, total):.0%}", f"{low:.0%} to {high:.0%}"]
        )
    return rows
