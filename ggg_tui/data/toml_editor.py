"""Changes the values of a TOML text, and leaves every other line as it was typed.

It works a statement at a time, because tomlkit, given a whole document with dotted keys or
scattered tables, puts new keys under the wrong heading.
"""

from collections.abc import Container, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.items import Array, InlineTable, Table, Trivia

from ggg_tui.common.names import fold
from ggg_tui.data.reading import BOM

Keys = tuple[str, ...]


class Statement(NamedTuple):
    """A heading, a key with its value, or else a blank line or a comment."""

    text: str
    table: Keys = ()
    key: Keys = ()

    @property
    def path(self) -> Keys:
        return self.table + self.key


def edited(
    text: str,
    old: Mapping[str, Any],
    new: Mapping[str, Any],
    renamed: Mapping[Keys, str],
    inline: Container[Keys] = (),
) -> str:
    """The text with its values changed from `old` to `new`, and some tables `renamed`.

    A new table gets a heading, unless it is among those to write `inline`.
    """
    kept = []
    for statement in statements(text):
        before = value_at(old, statement.path)
        statement = _renamed(statement, renamed)
        if (value := value_at(new, statement.path)) is not None:
            changed = statement.key and value != before
            kept.append(_with_value(statement, value) if changed else statement)
    given = {_folded(each.path) for each in kept if each.key}
    for path, value in _leaves(new, inline):
        if not any(_folded(path[: end + 1]) in given for end in range(len(path))):
            _add(kept, path, value)
    return in_same_form(text, kept)


def in_same_form(text: str, kept: list[Statement]) -> str:
    """The statements as one text, with the line endings and any byte order mark of `text`."""
    lines = "".join(each.text for each in kept)
    if "\r\n" in text:
        lines = lines.replace("\n", "\r\n")
    return BOM + lines if text.startswith(BOM) else lines


def statements(text: str) -> Iterator[Statement]:
    """Split a valid text. A statement is the fewest whole lines that the parser accepts."""
    table: Keys = ()
    held = ""
    for line in text.removeprefix(BOM).replace("\r\n", "\n").removesuffix("\n").split("\n"):
        unfinished = bool(held)
        held += line + "\n"
        if unfinished and not any(closer in line for closer in "]}\"'"):
            continue  # It cannot end a value, and each try parses the value from its start.
        try:
            values = tomli.loads(held)
        except tomli.TOMLDecodeError:
            continue
        if not values:
            yield Statement(held)
        elif held.lstrip().startswith("["):
            table, _ = next(_leaves(values))
            yield Statement(held, table)
        elif not any(isinstance(each, dict) for each in values.values()):
            # Its key has no dots, so tomlkit, which is slow, need not read it.
            yield Statement(held, table, tuple(values))
        else:
            key, _ = tomlkit.key_value(held)
            yield Statement(held, table, tuple(part.key for part in key))
        held = ""


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def _folded(keys: Keys) -> Keys:
    return tuple(map(fold, keys))


def _leaves(
    table: Mapping[str, Any], whole: Container[Keys] = (), above: Keys = ()
) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value and (*above, key) not in whole:
            yield from _leaves(value, whole, (*above, key))
        else:
            yield (*above, key), value


def value_at(value: Any, path: Keys) -> Any:
    """The value under these keys, however they are spelt, or None."""
    for key in path:
        table = value if isinstance(value, Mapping) else {}
        value = next((v for k, v in table.items() if fold(k) == fold(key)), None)
    return value


def _renamed(statement: Statement, renamed: Mapping[Keys, str]) -> Statement:
    path, cut = statement.path, len(statement.table)
    for old, name in renamed.items():
        if _folded(path[: len(old)]) == _folded(old):
            path = (*path[: len(old) - 1], name, *path[len(old) :])
            break
    if path == statement.path:
        return statement
    table, key = path[:cut], path[cut:]
    if not key:
        heading: Any = tomlkit.parse(statement.text)
        for part in statement.table:
            heading = heading[part]
        return Statement(_line(f"[{_dotted(table)}]", heading.trivia), table)
    if key == statement.key:
        return statement._replace(table=table)
    _, held = tomlkit.key_value(statement.text)
    return Statement(_line(f"{_dotted(key)} = {held.as_string()}", held.trivia), table, key)


def _line(words: str, trivia: Trivia) -> str:
    """A statement's text, with the indent and the comment that it had."""
    return trivia.indent + words + trivia.comment_ws + trivia.comment + trivia.trail


def _with_value(statement: Statement, value: Any) -> Statement:
    key, held = tomlkit.key_value(statement.text)
    written = held.as_string() if _edit_in_place(held, value) else _inline(value)
    return statement._replace(text=_line(key.as_string() + key.sep + written, held.trivia))


def _edit_in_place(held: Any, new: Any) -> bool:
    """Edit a value of several lines, which may hold comments. Returns False for any other."""
    if not isinstance(held, Array | InlineTable) or "\n" not in held.as_string():
        return False
    if isinstance(held, Array) and isinstance(new, list):
        _edit_list(held, new)
    elif isinstance(held, InlineTable) and isinstance(new, Mapping):
        _edit_table(held, new)
    else:
        return False
    return True


def _edit_table(held: InlineTable, new: Mapping[str, Any]) -> None:
    typed = {fold(key): key for key in held}
    for name, value in new.items():
        key = typed.pop(fold(name), name)
        if key in held and isinstance(held[key], Table) and held[key] != value:
            del held[key]  # Dotted keys, which are written again as one table.
        if key not in held:
            added = tomlkit.value(_inline(value))
            added.trivia.indent = "  "
            held.append(key, added).append(None, tomlkit.ws(",\n"))
        elif held[key] != value and not _edit_in_place(held[key], value):
            held[key] = tomlkit.value(_inline(value))
    for key in typed.values():
        del held[key]


def _edit_list(held: Array, new: list[Any]) -> None:
    """Edit a list entry by entry, since each entry may have a comment."""
    before, after = list(map(_inline, held.unwrap())), list(map(_inline, new))
    changes = SequenceMatcher(a=before, b=after, autojunk=False).get_opcodes()
    for change, start, end, first, last in reversed(changes):
        is_one_for_one = change == "replace" and end - start == last - first == 1
        if is_one_for_one and isinstance(new[first], dict):  # The same table, so the same comment.
            if not _edit_in_place(held[start], new[first]):
                held[start] = tomlkit.value(after[first])
        elif change != "equal":
            for written in reversed(after[first:last]):
                held.insert(end, tomlkit.value(written))
            for place in reversed(range(start, end)):
                del held[place]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())


def key_line(key: Keys, value: Any) -> str:
    return f"{_dotted(key)} = {_inline(value)}\n"


def _add(kept: list[Statement], path: Keys, value: Any) -> None:
    """Add a key after the last of its table. An empty table gets only a heading, if it has none."""
    paths = [_folded(each.path) for each in kept]
    if _folded(path) in paths:
        return
    table = path if value == {} else path[:-1]
    siblings = [
        place
        for place, (each, held) in enumerate(zip(kept, paths, strict=True))
        if held and (held[:-1] if each.key else held) == _folded(table)
    ]
    if not siblings:
        if kept[-1].text != "\n":
            kept.append(Statement("\n"))
        kept.append(Statement(f"[{_dotted(table)}]\n", table))
    if value != {}:
        place = siblings[-1] if siblings else len(kept) - 1
        last = kept[place]
        key = (*last.key[:-1], path[-1])
        kept.insert(place + 1, Statement(key_line(key, value), last.table, key))
