"""Checks one of the game's own data files against a description of its keys and values.

Unlike `reading.Table`, it wants exact spelling, sets no limits, and is quick enough for start-up.
A schema is one of these:

- `str`, `int`, `float`, `bool` or `dict`: a value of that type. `object` is any value.
- `[schema]`: a list.
- `{"key": schema, "optional key?": schema, "*": schema}`: a table. `*` is any other key.
- `(schema, "what")`, where the schema is a collection of names: one of those names.
"""

from pathlib import Path
from typing import Any

from ggg_tui.common.names import unknown_name
from ggg_tui.data.reading import TYPE_NAMES, FileError, parse_toml, read_text


def read_checked(path: Path, schema: dict[str, Any]) -> dict[str, Any]:
    """The values in a TOML file. Raises `FileError` with each way in which they miss the schema."""
    values, problems = parse_toml(read_text(path), path), list[str]()
    _check_table(values, schema, "", problems)
    if problems:
        raise FileError(path, *problems)
    return values


def _check(value: Any, schema: Any, where: str, problems: list[str]) -> None:
    kind = schema if isinstance(schema, type) else type(schema)
    kind = str if kind is tuple else kind
    if kind not in (type(value), object) and (kind, type(value)) != (float, int):
        problems.append(f"{where}: must be {TYPE_NAMES[kind]}")
    elif isinstance(schema, dict):
        _check_table(value, schema, f"{where}.", problems)
    elif isinstance(schema, list):
        for item in value:
            _check(item, schema[0], where, problems)
    elif isinstance(schema, tuple) and value not in schema[0]:
        problems.append(f"{where}: {unknown_name(value, *schema)}")


def _check_table(
    values: dict[str, Any], schema: dict[str, Any], where: str, problems: list[str]
) -> None:
    for key, value in values.items():
        inner = schema.get(key) or schema.get(f"{key}?") or schema.get("*")
        if inner is None:
            known = (each.removesuffix("?") for each in schema)
            problems.append(f"{where}{key}: {unknown_name(key, known, 'key')}")
        elif inner is not type(value):
            _check(value, inner, where + key, problems)
    for key in schema:
        if key[-1] not in "?*" and key not in values:
            problems.append(f"{where}{key}: is required")
