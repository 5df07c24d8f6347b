"""Tables, JSON, progress bars and the files that commands write."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ggg_tui.data import files

T = TypeVar("T")
BAR_STEPS = 500  # The bar is drawn again only when it has moved by one.


def print_json(value: object) -> None:
    import json  # Here, since most runs print none.

    print(json.dumps(value, indent=2))


def write_file(
    path: Path, make: Callable[[], str | bytes], sources: Mapping[Path, str], *, force: bool
) -> None:
    """Write a command's result. That may take seconds to make, so the path is checked first.

    `sources` are files that not even `--force` replaces, each with the reason.
    """
    files.check_name(path)
    if path.is_fifo() or path.is_char_device():  # A stream has nothing to lose.
        made = make()
        path.write_bytes(made.encode() if isinstance(made, str) else made)
        return
    if path.is_dir():
        raise files.WriteError(path, "a folder, not a file")
    for source, reason in sources.items():
        if path.exists() and path.samefile(source):
            raise files.WriteError(path, reason)
    if path.exists() and not force:
        raise files.WriteError(path, "there is already a file of that name; --force replaces it")
    write = files.replace if force else files.create
    write(path, make())
    print(f"Wrote {path}")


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


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """A function that shows the share of the work that is done, if there is a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread, since the workers are forked while the bar is shown.
    with Progress(console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("", total=BAR_STEPS)

        def show(share: float) -> None:
            if (done := int(share * BAR_STEPS)) != bar.tasks[0].completed:
                bar.update(task, completed=done, refresh=True)

        yield show


def collect(results: Iterable[T], wanted: int) -> list[T]:
    """List the results, with a progress bar on a terminal. Ctrl+C keeps those so far."""
    kept: list[T] = []
    with progress_bar() as show, suppress(KeyboardInterrupt):
        for result in results:
            kept.append(result)
            show(len(kept) / wanted)
    if len(kept) < wanted:
        print(f"Stopped after {len(kept)} of {wanted}.", file=sys.stderr)
    return kept


def intents_lines(kept: int, foiled: int) -> Iterator[str]:
    """The line that counts the declared attacks, if there were any."""
    if total := kept + foiled:
        yield f"\nDeclared attacks: {kept} kept, {foiled} foiled ({foiled / total:.0%})"
