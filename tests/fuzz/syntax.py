"""Files to and from plain values. Writing takes any value, however wrong."""

import json
import tomllib
from collections.abc import Callable
from typing import NamedTuple


class Syntax(NamedTuple):
    parse: Callable
    write: Callable


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, float):
        return repr(value)
    return "1979-05-27" if value is None else json.dumps(value, ensure_ascii=False)


def _pairs(table):
    return (f"{_toml(key)} = {_toml(value)}" for key, value in table.items())


def _toml_lines(values):
    lines = list(_pairs({k: v for k, v in values.items() if not isinstance(v, dict)}))
    for key, table in values.items():
        if isinstance(table, dict):
            lines += (f"[{_toml(key)}]", *_pairs(table))
    return "\n".join(lines) + "\n"


TOML = Syntax(tomllib.loads, _toml_lines)
JSON = Syntax(json.loads, json.dumps)
JSON_LINES = Syntax(
    lambda text: [json.loads(line) for line in text.removesuffix("\n").split("\n")],
    lambda lines: "".join(json.dumps(line) + "\n" for line in lines),
)
