"""Checks the names in braces, such as `{pilot}`, in the text of a Season's files."""

import re
from collections.abc import Sequence

from ggg_tui.common.names import match
from ggg_tui.data.reading import MAX_NAME, Table

MAX_PARAGRAPH = 800  # Characters, with the longest names filled in.


def with_placeholders(table: Table, key: str, words: str, names: Sequence[str]) -> str:
    """The words, ready for `str.format`. Only these names may stand in braces, each by itself."""
    with table.noting(key):
        filled = re.sub(
            r"\{([^{}]*)\}", lambda found: f"{{{match(found[1], names, 'placeholder')}}}", words
        )
        rest = re.sub(r"\{\w+\}", " " * MAX_NAME, filled)
        if "{" in rest or "}" in rest:
            raise ValueError("has a brace with no partner")
        if len(rest) > MAX_PARAGRAPH:
            raise ValueError(
                f"could pass the limit of {MAX_PARAGRAPH} characters with long names in it"
            )
        return filled
    return words
