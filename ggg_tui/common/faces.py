"""Reading the faces of real dice from a typed line."""

import re
import unicodedata
from contextlib import suppress

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import clipped, printable

MAX_LINE = 200
_SEPARATORS = re.compile(r"[\s,;+\N{IDEOGRAPHIC COMMA}]+")
_ALL_ZEROS = {10: "0", 100: "00"}  # How these dice print their highest face.


def dice_words(count: int, sides: int) -> str:
    """Such as `d10` or `3d10`."""
    return f"{count if count > 1 else ''}d{sides}"


def read_faces(line: str, count: int, sides: int) -> tuple[int, ...] | None:
    """The faces in a line such as `7 3 10`, or None if it is blank, which means "roll for me".

    Spaces, commas and plus signs separate the faces. A d10's `0` is 10, and a d100's `00` is 100.
    Anything else raises an `InputError` that says what to type.
    """
    if len(line) > MAX_LINE:
        raise InputError(f"That is over {MAX_LINE} characters. {what_to_type(count)}")
    if not line.strip():
        return None
    words = _words(line)
    if len(words) == 1 < count and words[0].isdecimal() and len(words[0]) > 1:
        raise InputError(f"That is one number. {what_to_type(count)}")
    faces = tuple(_face(word, sides) for word in words)
    if len(faces) != count:
        typed = "1 face" if len(faces) == 1 else f"{len(faces)} faces"
        raise InputError(f"That is {typed}, for {dice_words(count, sides)}. {what_to_type(count)}")
    return faces


def faces_so_far(line: str, sides: int) -> list[int]:
    """The faces in a line that is still being typed, up to its first typo."""
    faces = []
    with suppress(InputError):
        for word in _words(line):
            faces.append(_face(word, sides))
    return faces


def _words(line: str) -> list[str]:
    return [word for word in _SEPARATORS.split(unicodedata.normalize("NFKC", line)) if word]


def _face(word: str, sides: int) -> int:
    if word == _ALL_ZEROS.get(sides):
        return sides
    if word.isdecimal() and 1 <= int(word) <= sides:
        return int(word)
    shown = printable(clipped(word, 12))
    raise InputError(f'A d{sides} has no face "{shown}". It shows 1 to {sides}.')


def what_to_type(count: int) -> str:
    return "Type one face." if count == 1 else f"Type {count} faces, with spaces between."
