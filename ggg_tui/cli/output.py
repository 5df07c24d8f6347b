"""Tables, JSON and progress bars."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def print_json(value: object) -> None:
    import json  # Here, since most runs print none.

    print(json.dumps(value, indent=2))


def win_table(heading: str, counts: Iterable[tuple[str, int, int]]) -> Iterator[str]:
    """A table of wins out of totals, each with its 95% interval."""
    from ggg_tui.common.columns import table
    from ggg_tui.play.estimate import interval

    rows = [[heading, "Won", "Of", "Share", "95% interval"]]
    for name, won, total in counts:
        low, high = interval(won, total)
        share = won / max(1, total)
        rows.append([name, str(won), str(total), f"{share:.0%}", f"{low:.0%} to {high:.0%}"])
    return table(rows)


def collect(results: Iterable[T], wanted: int) -> list[T]:
    """List the results, with a progress bar on a terminal. Ctrl+C keeps those so far."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        # No refresh thread, since the workers are forked while the bar is shown.
        console = Console(stderr=True)
        results = track(results, "", wanted, auto_refresh=False, console=console, transient=True)
    kept: list[T] = []
    with suppress(KeyboardInterrupt):
        kept.extend(results)
    if len(kept) < wanted:
        print(f"Stopped after {len(kept)} of {wanted}.", file=sys.stderr)
    return kept


def intents_lines(kept: int, foiled: int) -> Iterator[str]:
    """The line that counts the declared attacks, if there were any."""
    if total := kept + foiled:
        yield f"\nDeclared attacks: {kept} kept, {foiled} foiled ({foiled / total:.0%})"
