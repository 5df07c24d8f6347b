"""Writes Markdown in which users' words stay text."""

import re
from collections.abc import Iterable, Sequence

# What Markdown, or GitHub's additions to it, would take for markup.
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<|~$]          # Anywhere.
    | &(?=\#?\w+;)           # An entity.
    | ^[-+>\#] | \#$         # A list, a quotation or a heading.
    | :(?=//|[\w+-]+:)       # A link or an emoji.
    | (?<=www)\. | @(?=\w)   # A link or an address.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")


def escaped(words: str) -> str:
    """A user's words, escaped so that they show as typed and end neither a cell nor a line."""
    marked = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return _LIST_NUMBER.sub(r"\g<0>\\", marked)


def table(heads: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def bullets(lines: Iterable[str]) -> str:
    """A list of users' words."""
    return "\n".join(f"- {escaped(line)}" for line in lines)


def document(blocks: Iterable[str]) -> str:
    """Headings, paragraphs and tables as one text, without those that are empty."""
    return "\n\n".join(filter(None, blocks)) + "\n"
