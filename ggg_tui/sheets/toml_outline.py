"""The shape of a TOML text, found in one pass and without parsing it."""

from __future__ import annotations

import re
from collections.abc import Iterator

# Every closing quote is optional, so that no match fails and has to be tried again further on.
_QUOTED = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#.*"
)


def _bare(text: str) -> str:
    """With strings and comments blanked out, and all else where it was."""
    return _QUOTED.sub(lambda quoted: " " * len(quoted[0]), text)


def deepest_key(text: str) -> int:
    """The most dots in any one key."""
    return max(part.count(".") for part in re.split(r"[=,\n]", _bare(text)))


def statements(text: str) -> Iterator[str]:
    """The lines of a valid text that ends in a newline, with each long value kept whole."""
    start = depth = 0
    for sign in re.finditer(r"[][\n]", _bare(text)):
        depth += {"[": 1, "]": -1}.get(sign[0], 0)
        if sign[0] == "\n" and not depth:
            yield text[start : sign.end()]
            start = sign.end()
