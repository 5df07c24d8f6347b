"""Laying out lines of text in a fixed number of cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style, StyleType
from rich.text import Span, Text

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import printable
from ggg_tui.data.files import WriteError
from ggg_tui.data.reading import FileError

Line = Text | str
Snapshot = tuple[str, StyleType, tuple[Span, ...]]
GUTTER = 3  # The cells between two `columns`.
_CONSOLE = Console()
_MARGIN = re.compile(r" *(?:\S.{0,9}?  +)?")  # An indent, or a short label in a column of its own.


def text(line: Line, style: str = "") -> Text:
    """A line as a new `Text`. It reads no markup, so a name such as `[/]` shows as typed."""
    if isinstance(line, str):
        return Text(line, style)
    own = [Span(0, len(line), line.style)] if line.style and line else []
    return Text(line.plain, style, spans=own + line.spans)


def snapshot(line: Line) -> Snapshot:
    """A line in a form that can be the key of a cache. `restored` gives the line back."""
    return (line, "", ()) if isinstance(line, str) else (line.plain, line.style, tuple(line.spans))


def restored(line: Snapshot) -> Text:
    plain, style, spans = line
    return Text(plain, style, spans=list(spans))


def fit(line: Line, width: int) -> Text:
    """A line padded, or cut with an ellipsis, to exactly this width."""
    fitted = text(line)
    fitted.truncate(max(0, width), overflow="ellipsis", pad=True)
    return fitted


def row(left: Line, right: Line, width: int) -> Text:
    """A line with something at each end. The left part is cut if both do not fit."""
    if not right:
        return fit(left, width)
    return Text.assemble(fit(left, width - cell_len(str(right)) - 1), " ", right)


def centred(line: Line, width: int) -> Text:
    return Text.assemble(" " * max(0, (width - cell_len(str(line))) // 2), line)


def ruled(title: Line, width: int, style: str = "heading") -> Text:
    """A heading, with a line to the panel's edge. One that is too long is left to be wrapped."""
    if not title:
        return text("─" * width, "line")
    title = text(title, style)
    rest = (" " + "─" * width)[: max(0, width - title.cell_len - 2)]
    return Text.assemble(("─ ", "line"), title, (rest, "line"))


def joined(parts: Iterable[Line], between: str = " ") -> Text:
    return Text.assemble(*[each for part in parts for each in (between, part)][1:])


def wrapped(lines: Iterable[Line], width: int, hang: int = 0) -> Iterator[Text]:
    """Wrap lines. A line goes on under its indent or after its label, `hang` cells further in."""
    for line in lines:
        plain = str(line)
        if "\n" not in plain and cell_len(plain) <= width:
            yield text(line)
        else:
            yield from map(text, _wrap(snapshot(line), width, hang))


@process_cache(512)
def _wrap(line: Snapshot, width: int, hang: int) -> list[Text]:
    rows = []
    for paragraph in text(restored(line)).split(allow_blank=True):
        if paragraph.cell_len <= width:
            rows.append(paragraph)
            continue
        margin = paragraph[: len(_MARGIN.findall(paragraph.plain)[0])]
        pieces = paragraph[len(margin) :].wrap(_CONSOLE, max(8, width - margin.cell_len - hang))
        for place, piece in enumerate(pieces):
            rows.append(Text.assemble(" " * (margin.cell_len + hang) if place else margin, piece))
    return rows


def packed(
    parts: Iterable[Line], width: int, between: str = " ", hang: str = " "
) -> Iterator[Text]:
    """Join parts into lines of a width, never breaking inside a part."""
    line: list[Line] = []
    used = 0
    for part in parts:
        size = cell_len(str(part))
        if used and used + len(between) + size > width:
            yield Text.assemble(*line)
            line, used = [hang], len(hang)
        elif used:
            line.append(between)
            used += len(between)
        line.append(part)
        used += size
    yield Text.assemble(*line)


def padded(lines: Iterable[Text], height: int) -> list[Text]:
    """Lines cut, or followed by blank ones, to exactly this height."""
    return list(islice(chain(lines, repeat(Text())), max(0, height)))


def columns(*parts: tuple[Iterable[Text], int]) -> Iterator[Text]:
    """Lines side by side. Each part is a column's lines and its width."""
    for cells in zip_longest(*(lines for lines, _ in parts), fillvalue=Text()):
        fitted = (fit(cell, width) for cell, (_, width) in zip(cells, parts, strict=True))
        yield joined(fitted, " " * GUTTER)


def clickable(line: Line, **meta: str | int) -> Text:
    """A line that carries `meta`, which `GameScreen.clicked` reads from a click on it."""
    marked = text(line)
    marked.stylize(_meta_style(*meta.items()))
    return marked


@process_cache(1024)
def _meta_style(*meta: tuple[str, str | int]) -> Style:
    return Style(meta=dict(meta))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def brief(error: InputError) -> str:
    """An error on one line, with no long path to push its cause out of sight."""
    if isinstance(error, FileError):
        return printable(f"{Path(error.path).name}: {error.problems[0]}")
    if isinstance(error, WriteError):
        return printable(f"{error.path.name}: {error.cause}")
    return printable(str(error))
