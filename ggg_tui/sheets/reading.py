"""Reading a hand-written TOML file, and gathering all of its mistakes in one go."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ggg_tui.errors import InputError
from ggg_tui.names import UnknownNameError, fold, is_control, match, printable

MAX_FILE_BYTES = 256 * 1024
MAX_NAME = 60
MAX_PROSE = 4000
MAX_LIST = 200


class FileError(InputError):
    """A file that cannot be used. Each line of the message names the file and one cause."""

    def __init__(self, path: Path | str, *problems: str) -> None:
        super().__init__("\n".join(printable(f"{path}: {problem}") for problem in problems))
        self.path = path
        self.problems = problems


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
        if len(raw) > MAX_FILE_BYTES:
            raise FileError(path, f"larger than the limit of {MAX_FILE_BYTES // 1024} KB")
        return raw.decode("utf-8-sig")
    except OSError as error:
        raise FileError(path, error.strerror or "cannot be read") from error
    except UnicodeDecodeError as error:
        raise FileError(path, "not UTF-8 text; save it again as UTF-8") from error


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise FileError(path, "nested too deeply") from error
    except ValueError as error:
        raise FileError(path, f"not valid TOML: {error}") from error


class Table:
    """One TOML table. A bad value is noted in `problems` and read as its default."""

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
        for key, value in values.items():
            with self.noting(key):
                name = " ".join(key.split()) if known is None else match(key, known, "key")
                if any(fold(name) == fold(earlier) for earlier in self.values):
                    self.note(key, "given twice")
                self.values[name] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def note(self, key: str, problem: str) -> None:
        self.problems.append(f"{self.where}{key}: {problem}")

    @contextmanager
    def noting(self, key: str) -> Iterator[None]:
        """Turn a failed look-up into a problem with this key, and carry on."""
        try:
            yield
        except (UnknownNameError, ValueError) as error:
            self.note(key, str(error))

    def _typed(self, key: str, kind: type, wanted: str) -> Any:
        value = self.values.get(key)
        if value is None or type(value) is kind:
            return value
        self.note(key, f"must be {wanted}")
        return None

    def require(self, *keys: str) -> None:
        for key in keys:
            value = self.values.get(key)
            if value is None or value == [] or (isinstance(value, str) and not value.strip()):
                self.note(key, "is required")

    def tidy(self, key: str, text: str, limit: int = MAX_NAME) -> str:
        if any(is_control(character) for character in text if character not in "\t\r\n"):
            self.note(key, "holds a control character")
        elif len(text) > limit:
            self.note(key, f"is longer than the limit of {limit} characters")
        else:
            return text.strip().expandtabs() if limit > MAX_NAME else " ".join(text.split())
        return ""

    def name(self, key: str, default: str = "") -> str:
        return self.tidy(key, self._typed(key, str, "text in quotes") or "") or default

    def prose(self, key: str, limit: int = MAX_PROSE) -> str:
        text = self._typed(key, str, "text in quotes") or ""
        return self.tidy(key, text.replace("\r", ""), limit)

    def one_of(self, key: str, known: Iterable[str], what: str, default: str = "") -> str:
        if written := self.name(key):
            with self.noting(key):
                return match(written, known, what)
        return default

    def number(self, key: str, least: int, most: int, default: int = 0) -> int:
        value: int | None = self._typed(key, int, "a whole number")
        if value is not None and not least <= value <= most:
            self.note(key, f"must be from {least} to {most}")
            return default
        return default if value is None else value

    def count(self, key: str, most: int) -> int:
        """A number, or `true` for one."""
        value = self.values.get(key)
        return int(value) if isinstance(value, bool) else self.number(key, 0, most)

    def flag(self, key: str) -> bool:
        return bool(self._typed(key, bool, "true or false"))

    def _list(self, key: str, kind: type, wanted: str) -> list[Any]:
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if len(items) > MAX_LIST:
            self.note(key, f"has more than the limit of {MAX_LIST} entries")
        elif any(type(item) is not kind for item in items):
            self.note(key, f"must be {wanted}")
        else:
            return items
        return []

    def names(self, key: str) -> list[str]:
        written = self._list(key, str, "a list of names in quotes")
        return [name for text in written if (name := " ".join(self.tidy(key, text, 200).split()))]

    def table(self, key: str, keys: Iterable[str] | None) -> Table:
        """A table within this one. With no `keys`, its keys are the user's own names."""
        values = self._typed(key, dict, "a table") or {}
        return Table(values, keys, self.problems, f"{self.where}{key}.")

    def tables(self, key: str, keys: Iterable[str]) -> list[Table]:
        return [
            Table(values, keys, self.problems, f"{self.where}{key} {place}, ")
            for place, values in enumerate(self._list(key, dict, f"[[{key}]] tables"), 1)
        ]
