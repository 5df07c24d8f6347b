"""A unit that is being built: the values of its file, and the changes that can be made to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import getitem
from typing import Any

from attrs import field, fields_dict, frozen

from ggg_tui.common.caches import battle_cache
from ggg_tui.common.errors import InputError
from ggg_tui.common.names import fold
from ggg_tui.data import pilot, pilot_file, rule_sets
from ggg_tui.data.build_rules import NO_ALLOWANCE, Allowance
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.custom_weapons import OWN_KEYS, weapon_tables
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import ATTRIBUTES, Build, read_build, top_keys
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Area, Sheet, Temperament

Values = dict[str, Any]
Slot = tuple[str, ...]  # The keys that lead to a value, such as ("areas", "arms").
DEFAULT_NAME = "New Gear"
_LISTS = ("archetypes", "features", "powers", "reserve", "gear", "skills", "traits", *Area)
# The kinds of choice that can name a custom Weapon, a set, or the unit itself.
_NAMING = {
    "custom": ("weapon", "custom weapon", "gear"),
    "set": ("set", "sets"),
    "name": ("units",),
}
OVER_LIMIT = re.compile(r"(.+): (\d+), and the limit is (\d+)")


def named_tables() -> tuple[str, ...]:
    """The tables of a unit file whose keys are the player's own names."""
    return ("custom", "set", *(key for each in rule_sets.every() for key in each.named_tables))


@frozen
class _Reading:
    """Values to be read. Their text stands for them in a cache, since a dict has no hash."""

    content: Content
    text: str
    values: Values = field(eq=False)
    allowance: Allowance


@battle_cache(1 << 9)  # Growing a unit tries the same purchases again and again.
def _read_once(reading: _Reading) -> Build | FileError:
    try:
        return read_build(reading.content, reading.values, "", reading.allowance)
    except FileError as error:
        return error


class Draft:
    """The values of a unit file. It is immutable: each edit returns a new draft."""

    def __init__(
        self, content: Content, values: Values, allowance: Allowance = NO_ALLOWANCE
    ) -> None:
        self.content = content
        self.values = values
        self.allowance = allowance

    @classmethod
    def blank(cls, content: Content, name: str = DEFAULT_NAME) -> Draft:
        return cls(content, {"name": name, "chassis": "Dynamic"})

    @classmethod
    def normalized(cls, content: Content, values: Values) -> Draft:
        """A draft of a hand-written file's values, with each key in its usual spelling."""
        purchases = (key for table in weapon_tables(content).values() for key in table.purchases)
        lists = (*_LISTS, *(key for each in rule_sets.every() for key in each.list_keys))
        known = [*top_keys(), *ATTRIBUTES, *lists, *fields_dict(Temperament), *purchases]
        known += [
            "type",
            "build",
            *OWN_KEYS,
            *(key for each in rule_sets.every() for key in each.inner_keys),
        ]
        usual = {fold(key): str(key) for key in (*known, *pilot_file.KEYS, *pilot.ATTRIBUTES)}

        def normalize(table: Values, own_names: bool) -> Values:
            keyed = ((k if own_names else usual.get(fold(k), k), v) for k, v in table.items())
            return {key: normalize_value(key, value, own_names) for key, value in keyed}

        def normalize_value(key: str, value: Any, under_a_name: bool) -> Any:
            if isinstance(value, dict):
                return normalize(value, key in named_tables() and not under_a_name)
            return [value] if key in lists and isinstance(value, str) else value

        return cls(content, normalize(values, own_names=False))

    @cached_property
    def _read(self) -> Build | FileError:
        return _read_once(_Reading(self.content, repr(self.values), self.values, self.allowance))

    @property
    def build(self) -> Build:
        if isinstance(self._read, FileError):
            raise self._read
        return self._read

    @property
    def sheet(self) -> Sheet:
        return self.build.sheet

    @property
    def read_error(self) -> str | None:
        """The first mistake that keeps the values from being read as a unit, if any."""
        if not isinstance(self._read, FileError):
            return None
        return self._read.problems[0].partition(": ")[2]

    def why_not(self, changed: Draft) -> str | None:
        """The reason to refuse a change, if any. A unit with `fiat` may break the build rules."""
        if changed.read_error or changed.build.fiat:
            return changed.read_error
        return self.newly_broken(changed)

    def newly_broken(self, changed: Draft) -> str | None:
        """The first build rule that a change breaks, or breaks by more than before."""
        new = (
            each for each in changed.build.problems if not _is_no_worse(each, self.build.problems)
        )
        return next(new, None)

    def get(self, slot: Slot, default: Any = None) -> Any:
        try:
            return reduce(getitem, slot, self.values)
        except KeyError:
            return default

    def with_value(self, slot: Slot, value: Any) -> Draft:
        """The draft with one value set. None removes the key, and any built-in table left empty."""
        values = dict(self.values)  # Only the tables on the way to the slot are copied.
        chain = [values]
        for key in slot[:-1]:
            chain[-1][key] = table = dict(chain[-1].get(key, {}))
            chain.append(table)
        chain[-1][slot[-1]] = value
        for depth in reversed(range(len(slot))):
            held, own_name = chain[depth][slot[depth]], depth == 1 and slot[0] in named_tables()
            if held is None or (held in ([], {}) and not own_name):
                del chain[depth][slot[depth]]
        return Draft(self.content, values, self.allowance)

    def adding(self, slot: Slot, written: str) -> Draft:
        return self.with_value(slot, [*self.get(slot, []), written])

    def removing(self, slot: Slot, place: int) -> Draft:
        """The draft without a line, what only that line used, and the lines that named it."""
        lines = list(self.get(slot))
        gone = lines.pop(place)
        draft = self.with_value(slot, lines)
        for name in self.get(("set",), {}):
            if self._mentions(gone, "set", name):
                inner = [each for each in draft.slots() if each[:2] == ("set", name)]
                while filled := next(filter(draft.get, inner), None):
                    draft = draft.removing(filled, 0)
                draft = draft.with_value(("set", name), None)
        for name in self.get(("custom",), {}):
            if self._mentions(gone, "custom", name) and not any(
                self._mentions(line, "custom", name) and self._choice_kind(line) != "weapon"
                for line in draft._lines()
            ):
                draft = draft.with_value(("custom", name), None)
        return draft._without_orphans()

    def _choice_kind(self, line: str) -> str:
        """The kind of thing that a line's brackets name."""
        return entry.choice if (entry := entry_of(self.content, line)) else ""

    def _lines(self) -> Iterator[str]:
        return (line for slot in self.slots() for line in self.get(slot, []))

    def _without_orphans(self) -> Draft:
        """The draft without lines such as a Signature Weapon whose Weapon has gone."""
        held = {fold("Slam"), *map(fold, self._lines())}
        for line in self._lines():
            if self._choice_kind(line) in ("set", "custom weapon"):
                held |= {fold(part) for part in (_choice(line), *_choice(line).split(","))}
        for slot in self.slots():
            for place, line in enumerate(self.get(slot, [])):
                if self._choice_kind(line) == "weapon" and fold(_choice(line)) not in held:
                    return self.removing(slot, place)
        return self

    def _mentions(self, line: str, table: str, name: str) -> bool:
        return self._renamed(line, table, name, "\0") != line

    def _renamed(self, line: str, table: str, old: str, new: str) -> str:
        """The line with a name replaced, if the name there refers to that table."""
        if fold(line) in map(fold, self.get(("custom",), {})):
            return new if table == "custom" and fold(line) == fold(old) else line
        kind, choice = self._choice_kind(line), _choice(line)
        if kind == "set" and fold(choice) not in map(fold, self.get(("set",), {})):
            kind = "gear"  # A small set may be written out in the brackets.
        if kind not in _NAMING.get(table, ()):
            return line
        parts = choice.split(",") if kind in ("sets", "gear", "units") else [choice]
        if fold(old) not in map(fold, parts):
            return line
        renamed = (new if fold(part) == fold(old) else part.strip() for part in parts)
        return f"{line.partition('(')[0]}({', '.join(renamed)})"

    def design_in(self, line: str) -> str | None:
        """The name of the custom Weapon that a line buys, if any."""
        designs = {fold(name): name for name in self.get(("custom",), {})}
        name = _choice(line) if self._choice_kind(line) == "custom weapon" else line
        return designs.get(fold(name))

    def renaming(self, table: str, old: str, new: str) -> Draft:
        """The draft with a custom Weapon or a set renamed, wherever it is named."""
        if fold(new) != fold(old) and fold(new) in map(fold, self.get((table,))):
            raise InputError(f"{new} is taken")
        held = {new if name == old else name: each for name, each in self.get((table,)).items()}
        return self._with_lines_renamed(table, old, new).with_value((table,), held)

    def with_name(self, name: str) -> Draft:
        """The draft with the unit renamed, in the teams of its Combinations too."""
        in_a_list = name.replace(",", "")
        draft = self._with_lines_renamed("name", self.get(("name",)), in_a_list)
        return draft.with_value(("name",), name)

    def _with_lines_renamed(self, table: str, old: str, new: str) -> Draft:
        draft = self
        for slot in self.slots():
            if lines := self.get(slot):
                renamed = [self._renamed(line, table, old, new) for line in lines]
                draft = draft.with_value(slot, renamed)
        return draft

    def slots(self) -> Iterator[Slot]:
        """The slot of every list of entries that the draft may have."""
        yield from (("archetypes",), ("features",), ("powers",), ("reserve",))
        yield from (("areas", area.value) for area in Area)
        for name in self.get(("set",), {}):
            yield from (("set", name, str(key)) for key in ("gear", "features", *Area))

    def unused_name(self, table: str, stem: str) -> str:
        taken = set(map(fold, self.get((table,), {})))
        names = (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if fold(name) not in taken)


def entry_of(content: Content, line: str) -> Entry | None:
    return _entries_by_fold(content).get(fold(line.partition("(")[0]))


@per_content
def _entries_by_fold(content: Content) -> dict[str, Entry]:
    entries = content.entries | content.listed_under("archetypes") | content.listed_under("powers")
    return {fold(name): entry for name, entry in entries.items()}


def _choice(line: str) -> str:
    return line.strip().partition("(")[2].removesuffix(")")


def _is_no_worse(problem: str, earlier: Sequence[str]) -> bool:
    """Whether a problem is among the earlier ones, or passes the same limit by less."""
    now = OVER_LIMIT.fullmatch(problem)
    before = filter(None, map(OVER_LIMIT.fullmatch, earlier))
    return problem in earlier or bool(
        now and any(each[1] == now[1] and int(each[2]) >= int(now[2]) for each in before)
    )
