"""Reads TOML files. `Table` checks a player's file leniently, and gathers all of its mistakes."""

from __future__ import annotations

import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import tomli

from ggg_tui.common.errors import InputError
from ggg_tui.common.names import clipped, fold, is_control, match, printable

BOM = "\ufeff"
MAX_FILE_BYTES = 256 * 1024
MAX_NAME = 60
MAX_PROSE = 4000
MAX_LINE = 500
MAX_LIST = 200  # Also of the keys in a table.
MAX_DOTS = 20_000  # In a file. Long dotted keys cost the parser quadratic time and memory.
MAX_PROBLEMS = 100
MAX_MESSAGE = 600
EMPTY = "the file is empty, or has only comments"
MAX_QUOTED = 60  # Characters shown of a line with a mistake.
TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
# What word processors, web pages and old editors put in place of TOML's own characters.
_LOOKALIKES = {
    "an old Mac line ending; save the file with Unix or Windows ones": str.maketrans("\r", "\n"),
    'curly quotes; type straight ones (") in their place': str.maketrans(
        "\u201c\u201d\u201e\u00ab\u00bb\u2018\u2019", '"""""\'\''
    ),
    "a no-break or invisible space; type the line again": str.maketrans(
        "\u00a0\u202f\u3000\u200b\ufeff", "     "
    ),
}


class FileError(InputError):
    """A file that cannot be used. Each line of the message names the file and one cause."""

    def __init__(self, path: Path | str, *problems: str) -> None:
        self.path = path
        self.problems = tuple(clipped(each, MAX_MESSAGE) for each in problems[:MAX_PROBLEMS])
        if len(problems) > MAX_PROBLEMS:
            self.problems += (f"there are more mistakes than these {MAX_PROBLEMS}",)
        super().__init__("\n".join(printable(f"{path}: {each}") for each in self.problems))


@contextmanager
def open_ordinary_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file to read. A pipe or a device is refused, since it might never end."""
    if "\0" in str(path):
        raise FileError(path, "not a possible name for a file")
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "folder" if stat.S_ISDIR(mode) else "pipe or device"
            raise FileError(path, f"a {what}, not a file")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise FileError(path, error.strerror or "cannot be read") from error


def read_text(path: Path, limit: int = MAX_FILE_BYTES, encoding: str = "utf-8-sig") -> str:
    with open_ordinary_file(path) as file:
        raw = file.read(limit + 1)
    if len(raw) > limit:
        raise FileError(path, f"larger than the limit of {limit // 1024:,} KB")
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        raise FileError(path, "not UTF-8 text; save it again as UTF-8") from error


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Read TOML 1.1. The standard library's parser is not used, since its version varies."""
    if text.count(".") > MAX_DOTS:
        raise FileError(path, f"has more than the limit of {MAX_DOTS:,} dots")
    try:
        return tomli.loads(text)
    except RecursionError as error:
        raise FileError(path, "nested too deeply") from error
    except tomli.TOMLDecodeError as error:
        raise FileError(path, f"not valid TOML: {_syntax_mistake(error)}") from error
    except ValueError as error:
        raise FileError(path, "a number has too many digits") from error


def _syntax_mistake(error: tomli.TOMLDecodeError) -> str:
    """The parser's message with its line, or the lookalike character that caused it."""
    lines = error.doc.split("\n")
    line = lines[error.lineno - 1]
    quoted = clipped(" ".join(line.split()), MAX_QUOTED)
    for cause, plain in _LOOKALIKES.items():
        lines[error.lineno - 1] = line.translate(plain)
        if _parses_past("\n".join(lines), error.lineno):
            return f"line {error.lineno} has {cause}: {quoted}"
    return f"{error}: {quoted}" if quoted else str(error)


def _parses_past(text: str, line: int) -> bool:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        return error.lineno > line
    except (RecursionError, ValueError):
        return False
    return True


def split_choice(written: str) -> tuple[str, str]:
    """The name and the choice in text such as `Strong (2)`. The choice may be empty."""
    parts = re.fullmatch(r"(.+?) ?\((.+)\)", written)
    return (parts[1], parts[2].strip()) if parts else (written, "")


class Table:
    """One TOML table. A bad value is noted in `problems` and read as its default.

    Past `MAX_PROBLEMS` all is read as missing, since each search for a near name is slow.
    """

    def __init__(
        self,
        values: dict[str, Any],
        keys: Iterable[str] | None,
        problems: list[str],
        where: str = "",
    ) -> None:
        self.problems = problems
        self.where = where
        self.values: dict[str, Any] = {}
        known = None if keys is None else tuple(keys)
        seen: set[str] = set()
        for key, value in values.items():
            if len(self.values) == MAX_LIST:
                self.note(key, f"is past the limit of {MAX_LIST} keys in a table")
                break
            if self.given_up:
                break
            with self.noting(key):
                name = " ".join(key.split()) if known is None else match(key, known, "key")
                if fold(name) in seen:
                    self.note(key, "given twice")
                if value is None:  # A Season stores its units in JSON, which has null.
                    self.note(key, "has no value")
                seen.add(fold(name))
                self.values[name] = value

    @property
    def given_up(self) -> bool:
        return len(self.problems) > MAX_PROBLEMS

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def note(self, key: str, problem: str) -> None:
        if not self.given_up:
            self.problems.append(f"{self.where}{clipped(key)}: {problem}")

    @contextmanager
    def noting(self, key: str) -> Iterator[None]:
        """Note an error that the block raises as a problem with this key, and carry on."""
        try:
            yield
        except (InputError, ValueError) as error:
            self.note(key, str(error))

    def raise_problems(self, path: Path | str) -> None:
        """Raise `FileError` if any problem has been noted."""
        if self.problems:
            raise FileError(path, *self.problems)

    def _typed(self, key: str, kind: type) -> Any:
        value = self.values.get(key)
        if value is None or type(value) is kind:
            return value
        self.note(key, f"must be {TYPE_NAMES[kind]}")
        return None

    def require(self, *keys: str) -> None:
        for key in keys:
            value = self.values.get(key)
            if value is None or value in ([], {}) or (isinstance(value, str) and not value.strip()):
                self.note(key, "is required")

    def clean_text(self, key: str, text: str, limit: int = MAX_NAME) -> str:
        """The text with its spacing tidied, or "" if it is too long or has a control character."""
        if not text.isprintable() and any(is_control(c) for c in text if c not in "\t\r\n"):
            self.note(key, "holds a control character")
        elif len(text) > limit:
            self.note(key, f"is longer than the limit of {limit} characters")
        else:
            return text.strip().expandtabs() if limit > MAX_NAME else " ".join(text.split())
        return ""

    def name(self, key: str, default: str = "") -> str:
        return self.clean_text(key, self._typed(key, str) or "") or default

    def prose(self, key: str, limit: int = MAX_PROSE) -> str:
        text = self._typed(key, str) or ""
        return self.clean_text(key, text.replace("\r", ""), limit)

    def line(self, key: str, limit: int = MAX_LINE) -> str:
        """A paragraph, with any line breaks taken out."""
        return " ".join(self.prose(key, limit).split())

    def some_of(self, key: str, known: Iterable[str], what: str) -> tuple[str, ...]:
        """A list of names, each one of `known`."""
        found = []
        for name in self.nonblank_names(key):
            with self.noting(key):
                found.append(str(match(name, known, what)))
        return tuple(found)

    def one_of(self, key: str, known: Iterable[str], what: str, default: str = "") -> str:
        if written := self.name(key):
            with self.noting(key):
                return match(written, known, what)
        return default

    def number(self, key: str, least: int, most: int, default: int = 0) -> int:
        value: int | None = self._typed(key, int)
        if value is not None and not least <= value <= most:
            self.note(key, f"must be from {least} to {most}")
            return default
        return default if value is None else value

    def decimal(self, key: str, least: float, most: float, default: float) -> float:
        return self._decimal(key, self.values.get(key, default), least, most)

    def decimals(self, key: str, length: int, least: float, most: float) -> list[float]:
        """A list of exactly `length` numbers. By default each is 1."""
        values = self.values.get(key, [1] * length)
        if isinstance(values, list) and len(values) == length:
            return [self._decimal(key, value, least, most) for value in values]
        self.note(key, f"must be a list of {length} numbers")
        return []

    def _decimal(self, key: str, value: Any, least: float, most: float) -> float:
        if type(value) in (int, float) and least <= value <= most:
            return float(value)
        self.note(key, f"must be a number from {least} to {most}")
        return least

    def count(self, key: str, most: int) -> int:
        """A whole number, where `true` counts as 1."""
        value = self.values.get(key)
        return int(value) if isinstance(value, bool) else self.number(key, 0, most)

    def flag(self, key: str) -> bool:
        return bool(self._typed(key, bool))

    def _list(self, key: str, kind: type, wanted: str) -> list[Any]:
        value = [] if self.given_up else self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if len(items) > MAX_LIST:
            self.note(key, f"has more than the limit of {MAX_LIST} entries")
        elif any(type(item) is not kind for item in items):
            self.note(key, f"must be {wanted}")
        else:
            return items
        return []

    def texts(self, key: str) -> list[str]:
        """A list of texts as they were written, for the caller to check."""
        return self._list(key, str, "a list of texts in quotes")

    def names(self, key: str) -> list[str]:
        written = self._list(key, str, "a list of names in quotes")
        return [
            name for text in written if (name := " ".join(self.clean_text(key, text, 200).split()))
        ]

    def nonblank_names(self, key: str) -> list[str]:
        """A list of names in which a blank is a mistake, so that a required list is not empty."""
        names, written = self.names(key), self.values.get(key)
        if isinstance(written, list) and any(isinstance(n, str) and not n.strip() for n in written):
            self.note(key, "has a blank entry")
        return names

    def table(self, key: str, keys: Iterable[str] | None) -> Table:
        """A table within this one. With no `keys`, its keys are the user's own names."""
        values = self._typed(key, dict) or {}
        return Table(values, keys, self.problems, f"{self.where}{clipped(key)}.")

    def tables(self, key: str, keys: Iterable[str]) -> list[Table]:
        return [
            Table(values, keys, self.problems, f"{self.where}{key} {place}, ")
            for place, values in enumerate(self._list(key, dict, f"[[{key}]] tables"), 1)
        ]
