"""Matching names as people type them."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from ggg_tui.common.caches import process_cache
from ggg_tui.common.errors import InputError

MAX_COMPARED = 400  # Longer than any name. Normalising takes quadratic time on a run of accents.
MAX_SHOWN = 200


class UnknownNameError(InputError):
    """A name that matches nothing. The message suggests the nearest known name."""


@process_cache(1 << 12)
def fold(name: str) -> str:
    """A name without its letter case, spacing and punctuation."""
    if name.isascii():  # The usual case, and several times faster.
        plain = name[:MAX_COMPARED].lower()
        return "".join(filter(str.isalnum, plain)) or plain.strip()
    plain = unicodedata.normalize("NFKC", name[:MAX_COMPARED]).casefold()
    kept = (c for c in plain if unicodedata.category(c)[0] in "LMN" and c != "ʼ")
    return "".join(kept) or plain.strip()


def match(name: str, known: Iterable[str], what: str) -> str:
    """The known name that `name` means."""
    if isinstance(known, dict | tuple | list) and name in known:
        return name
    folded = {fold(each): each for each in known}
    if fold(name) in folded:
        return folded[fold(name)]
    raise unknown_name(name, folded.values(), what)


def unknown_name(name: str, known: Iterable[str], what: str) -> UnknownNameError:
    """The error for a name that is none of `known`."""
    key, folded = fold(name), {fold(each): each for each in known}
    near = [each for each in folded if key and key in each] or get_close_matches(key, folded, 1)
    if near:
        hint = f'; did you mean "{folded[near[0]]}"?'
    else:
        hint = f"; choose from {', '.join(folded.values())}" if 0 < len(folded) <= 9 else ""
    return UnknownNameError(f'no {what} is called "{printable(clipped(name))}"{hint}')


def clipped(text: str, most: int = MAX_SHOWN) -> str:
    """`text` with its middle cut out, if it is too long to quote in a message."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def is_control(character: str) -> bool:
    """Whether a character could control a terminal, or reorder the text around it."""
    bidirectional = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return bidirectional or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")


def printable(text: str) -> str:
    return "".join("\ufffd" if is_control(character) else character for character in text)
