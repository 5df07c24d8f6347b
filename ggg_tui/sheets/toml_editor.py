"""Changes the values of a TOML text, and leaves every other line as it was typed.

It works a statement at a time, because tomlkit, given a whole document with dotted keys or
scattered tables, puts new keys under the wrong heading.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array

from ggg_tui.names import fold
from ggg_tui.sheets import toml_outline
from ggg_tui.sheets.reading import BOM

Keys = tuple[str, ...]
_PART = r"""[ \t]*(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)[ \t]*"""
_OPENING = re.compile(rf"([ \t]*\[?)({_PART}(?:\.{_PART})*)")


class Statement(NamedTuple):
    """A heading, a key with its value, or else a blank line or a comment."""

    text: str
    table: Keys = ()
    key: Keys = ()

    @property
    def path(self) -> Keys:
        return self.table + self.key


def edited(
    text: str, old: Mapping[str, Any], new: Mapping[str, Any], renamed: Mapping[Keys, str]
) -> str:
    """`old` is what the text says now. `renamed` gives new names to some of its tables."""
    kept = []
    for statement in _statements(text.removeprefix(BOM).replace("\r\n", "\n")):
        before = _at(old, statement.path)
        statement = _respelled(statement, renamed)
        if (value := _at(new, statement.path)) is not None:
            changed = statement.key and value != before
            kept.append(_with_value(statement, value) if changed else statement)
    given = {_folded(each.path) for each in kept if each.key}
    for path, value in _leaves(new):
        if not any(_folded(path[: end + 1]) in given for end in range(len(path))):
            _add(kept, path, value)
    lines = "".join(each.text for each in kept)
    return BOM * text.startswith(BOM) + (lines.replace("\n", "\r\n") if "\r\n" in text else lines)


def _statements(text: str) -> Iterator[Statement]:
    table: Keys = ()
    for held in toml_outline.statements(text.removesuffix("\n") + "\n"):
        if not (opening := _OPENING.match(held)):
            yield Statement(held)
        elif "[" in opening[1]:
            yield Statement(held, table := _keys(opening[2]))
        else:
            yield Statement(held, table, _keys(opening[2]))


def _keys(dotted: str) -> Keys:
    return next(_leaves(tomllib.loads(f"{dotted} = 0")))[0]


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def _folded(keys: Keys) -> Keys:
    return tuple(map(fold, keys))


def _leaves(table: Mapping[str, Any], above: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), value


def _at(value: Any, path: Keys) -> Any:
    for key in path:
        value = next(
            (held for name, held in (value or {}).items() if fold(name) == fold(key)), None
        )
    return value


def _respelled(statement: Statement, renamed: Mapping[Keys, str]) -> Statement:
    path, cut = statement.path, len(statement.table)
    for old, name in renamed.items():
        if _folded(path[: len(old)]) == _folded(old):
            path = (*path[: len(old) - 1], name, *path[len(old) :])
            break
    text, table, key = statement.text, path[:cut], path[cut:]
    if (key or table) != (statement.key or statement.table):
        text = _OPENING.sub(lambda m: m[1] + _dotted(key or table) + " " * bool(key), text, count=1)
    return Statement(text, table, key)


def _with_value(statement: Statement, value: Any) -> Statement:
    opening = _OPENING.match(statement.text)
    assert opening
    line = tomlkit.parse("v" + statement.text[opening.end() :])
    if isinstance(held := line["v"], Array) and "\n" in held.as_string():
        _edit_list(held, value)
    else:
        line["v"] = tomlkit.value(_inline(value))
    return statement._replace(text=opening[0] + tomlkit.dumps(line)[1:])


def _edit_list(held: Array, new: list[Any]) -> None:
    """Entry by entry, since each may have a comment."""
    changes = SequenceMatcher(a=list(held), b=new, autojunk=False).get_opcodes()
    for change, start, end, first, last in reversed(changes):
        if change != "equal":
            for value in reversed(new[first:last]):
                held.insert(end, value)
            for place in reversed(range(start, end)):
                del held[place]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(tomlkit.item(value).as_string())


def _add(statements: list[Statement], path: Keys, value: Any) -> None:
    """After the last key of its table, unless it is an empty table that has a heading already."""
    paths = [_folded(each.path) for each in statements]
    if _folded(path) in paths:
        return
    table = path if value == {} else path[:-1]
    fellows = [
        place
        for place, (each, held) in enumerate(zip(statements, paths, strict=True))
        if held and (held[:-1] if each.key else held) == _folded(table)
    ]
    if not fellows:
        statements += [Statement("\n")] * (statements[-1].text != "\n")
        statements.append(Statement(f"[{_dotted(table)}]\n", table))
    if value != {}:
        place = fellows[-1] if fellows else len(statements) - 1
        last = statements[place]
        key = (*last.key[:-1], path[-1])
        line = f"{_dotted(key)} = {_inline(value)}\n"
        statements.insert(place + 1, Statement(line, last.table, key))
