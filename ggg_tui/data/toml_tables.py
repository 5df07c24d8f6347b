"""Changes one place in a TOML text that has `[[tables]]`, and leaves the rest as it was typed.

`toml_editor` edits the keys under one heading. This finds the heading, or adds or removes one.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import tomli
import tomlkit
from tomlkit.items import String, StringType, Trivia

from ggg_tui.common.names import fold
from ggg_tui.data.toml_editor import Statement, edited, in_same_form, key_line, statements

Place = tuple[str | int, ...]  # Keys, and indices into lists. A lone table counts as a list of one.
NEW = -1  # The index at which a value is added to a list.


class _Section(NamedTuple):
    """A heading and its keys, as a range of statements. The file's top has no heading."""

    place: Place
    start: int
    end: int


def value_with(old: Any, place: Place, new: Any) -> Any:
    """A copy of `old` with `new` at that place, or with nothing there if `new` is None."""
    if not place:
        return new
    step, rest = place[0], place[1:]
    if isinstance(step, str):
        table = dict(old or {})
        key = next((key for key in table if fold(key) == fold(step)), step)
        table[key] = value_with(table.get(key), rest, new)
        return {key: each for key, each in table.items() if each is not None}
    if step == 0 and not isinstance(old, list):
        return value_with(old, rest, new)
    items = [*old] if isinstance(old, list) else [old]
    items += [None] * (step == NEW)
    items[step] = value_with(items[step], rest, new)
    return [each for each in items if each is not None]


def text_with(text: str, place: Place, new: Any) -> str:
    """The text with the change of `value_with`. Lines with comments are commented out, not cut."""
    lines = list(statements(text))
    sections, wanted = list(_sections(lines)), _folded(place)
    within = [each for each in sections if each.place[: len(wanted)] == wanted]
    peers = [each for each in sections if each.place[: len(wanted) - 1] == wanted[:-1]]
    above = max(
        (each for each in sections if wanted[: len(each.place)] == each.place),
        key=lambda each: len(each.place),
    )
    keys = (_folded(line.key[:1]) for line in lines[above.start : above.end])
    is_first = len(above.place) == len(place) - 2 and wanted[-2:-1] not in keys
    if within and new is None:
        for each in reversed(within):
            _remove(lines, each.start, each.end)
    elif place[-1] == NEW and isinstance(new, dict) and (peers or is_first):
        siblings = [each for each in sections if each.place[: len(above.place)] == above.place]
        _add_table(lines, peers, place, new, siblings[-1].end if above.place else len(lines))
    else:
        _edit_keys(lines, above, place[len(above.place) :], new)
    return in_same_form(text, lines)


def _folded(place: Place) -> Place:
    return tuple(fold(step) if isinstance(step, str) else step for step in place)


def _sections(lines: list[Statement]) -> Iterator[_Section]:
    counts: Counter[Place] = Counter()
    section = _Section((), 0, 0)
    for number, line in enumerate(lines):
        if line.key:
            section = section._replace(end=number + 1)
        elif line.table:
            yield section
            place: Place = ()
            for key in line.table[:-1]:
                place = (*place, fold(key))
                place = (*place, max(0, counts[place] - 1))
            place = (*place, fold(line.table[-1]))
            section = _Section((*place, counts[place]), number, number + 1)
            counts[place] += 1
    yield section


def _remove(lines: list[Statement], start: int, end: int) -> None:
    before = lines[start - 1].text if start else ""
    cut = "".join(each.text for each in lines[start:end])
    if "#" in cut or before.lstrip().startswith("#"):
        commented = (f"# {line}".rstrip() for line in cut.removesuffix("\n").split("\n"))
        lines[start:end] = [Statement("\n".join(commented) + "\n")]
    else:
        is_spaced = before == "\n" and not lines[start].key
        del lines[start - is_spaced : end]


def _add_table(
    lines: list[Statement], peers: list[_Section], place: Place, new: dict[str, Any], end: int
) -> None:
    """Add a table after its peers or, if it is the first of its kind, at `end`."""
    name = ".".join(step for step in place if isinstance(step, str))
    if peers:
        first = lines[peers[0].start]
        name = ".".join(f'"{key}"' if not key.isidentifier() else key for key in first.table)
        if not first.text.lstrip().startswith("[["):
            doubled = first.text.replace("[", "[[", 1).replace("]", "]]", 1)
            lines[peers[0].start] = first._replace(text=doubled)
    keys = "".join(key_line((key,), value) for key, value in new.items())
    lines.insert(peers[-1].end if peers else end, Statement(f"\n[[{name}]]\n{keys}"))


def _edit_keys(lines: list[Statement], section: _Section, place: Place, new: Any) -> None:
    start, end = section.start + bool(section.place), section.end
    text = "".join(each.text for each in lines[start:end])
    old = tomli.loads(text)
    if isinstance(new, str) and "\n" in new:
        quoted = tomlkit.string(f".{new}", multiline=True).as_string()
        inner = quoted.removeprefix('""".').removesuffix('"""')
        new = String(StringType.MLB, new, f"\n{inner}", Trivia())  # TOML ignores that line break.
    changed = value_with(old, place, new)
    if not old:
        lines[end:end] = [Statement(key_line((key,), each)) for key, each in changed.items()]
    elif removed := old.keys() - changed.keys():
        for number in reversed(range(start, end)):
            if removed.intersection(lines[number].key[:1]):
                _remove(lines, number, number + 1)
    else:
        lines[start:end] = [Statement(edited(text, old, changed, {}))]
