"""Plain text in columns, whatever the width of its characters."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
