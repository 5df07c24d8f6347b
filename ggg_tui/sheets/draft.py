"""A unit that is being built: the values of its file, and the changes that can be made to them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from typing import Any

from attrs import fields_dict

from ggg_tui.errors import InputError
from ggg_tui.names import fold
from ggg_tui.rules.sheet import Area, Sheet, Temperament
from ggg_tui.sheets.custom_weapons import tables
from ggg_tui.sheets.reading import FileError
from ggg_tui.sheets.unit_file import ATTRIBUTES, KEYS, Build, read_build

Values = dict[str, Any]
Slot = tuple[str, ...]  # The keys that lead to a value, such as ("areas", "arms").
LISTS = ("archetypes", "features", "powers", "reserve", "gear", *Area)
NAMED = ("custom", "set")  # The keys of these tables are the user's own names.


class Draft:
    """It never changes. Each edit gives a new one, so undo is only a list of them."""

    def __init__(self, values: Values) -> None:
        self.values = values

    @classmethod
    def blank(cls, name: str = "New Gear") -> Draft:
        return cls({"name": name, "chassis": "Dynamic"})

    @classmethod
    def tidied(cls, values: Values) -> Draft:
        """From a file as it was typed, with each key in its usual spelling."""
        purchases = (key for table in tables().values() for key in table.purchases)
        known = (*KEYS, *ATTRIBUTES, *LISTS, *fields_dict(Temperament), *purchases, "type", "build")
        usual = {fold(key): str(key) for key in (*known, "nature")}

        def tidy(table: Values, own_names: bool) -> Values:
            keyed = ((k if own_names else usual.get(fold(k), k), v) for k, v in table.items())
            return {key: tidy_value(key, value, own_names) for key, value in keyed}

        def tidy_value(key: str, value: Any, under_a_name: bool) -> Any:
            if isinstance(value, dict):
                return tidy(value, key in NAMED and not under_a_name)
            return [value] if key in LISTS and isinstance(value, str) else value

        return cls(tidy(values, own_names=False))

    @cached_property
    def _read(self) -> Build | FileError:
        try:
            return read_build(self.values, "")
        except FileError as error:
            return error

    @property
    def build(self) -> Build:
        if isinstance(self._read, FileError):
            raise self._read
        return self._read

    @property
    def sheet(self) -> Sheet:
        return self.build.sheet

    @property
    def unreadable(self) -> str | None:
        return (
            self._read.problems[0].partition(": ")[2] if isinstance(self._read, FileError) else None
        )

    def why_not(self, changed: Draft) -> str | None:
        """The first rule that the change would break. With `fiat` there is none."""
        if changed.unreadable or changed.build.fiat:
            return changed.unreadable
        return next(
            (each for each in changed.build.problems if each not in self.build.problems), None
        )

    def get(self, slot: Slot, default: Any = None) -> Any:
        value: Any = self.values
        with suppress(KeyError):
            for key in slot:
                value = value[key]
            return value
        return default

    def with_value(self, slot: Slot, value: Any) -> Draft:
        """None takes the key out, and with it any table of the game's own that is left empty."""
        values = deepcopy(self.values)
        chain = [values]
        for key in slot[:-1]:
            chain.append(chain[-1].setdefault(key, {}))
        chain[-1][slot[-1]] = value
        for depth in reversed(range(len(slot))):
            held, own_name = chain[depth][slot[depth]], depth == 1 and slot[0] in NAMED
            if held is None or (held in ([], {}) and not own_name):
                del chain[depth][slot[depth]]
        return Draft(values)

    def adding(self, slot: Slot, written: str) -> Draft:
        return self.with_value(slot, [*self.get(slot, []), written])

    def removing(self, slot: Slot, place: int) -> Draft:
        """Whatever only that line used goes with it, and so does whatever named it."""
        lines = list(self.get(slot))
        gone = lines.pop(place)
        draft = self.with_value(slot, lines)
        for name in self.get(("set",), {}):
            if fold(name) in _choices(gone):
                while inner := [
                    s for s in draft.slots() if s[:2] == ("set", name) and draft.get(s)
                ]:
                    draft = draft.removing(inner[0], 0)
                draft = draft.with_value(("set", name), None)
        still = {fold(line) for s in draft.slots() for line in draft.get(s, [])}
        still |= {c for line in draft.get(("archetypes",), []) for c in _choices(line)}
        for name in self.get(("custom",), {}):
            if fold(name) in (fold(gone), *_choices(gone)) and fold(name) not in still:
                draft = draft.with_value(("custom", name), None)
        for place, line in reversed(list(enumerate(draft.get(("powers",), [])))):
            if fold(gone) in _choices(line) and draft.unreadable:
                draft = draft.removing(("powers",), place)
        return draft

    def renaming(self, table: str, old: str, new: str) -> Draft:
        """A custom Weapon or a set, wherever it is named."""
        if fold(new) != fold(old) and fold(new) in map(fold, self.get((table,))):
            raise InputError(f"{new} is taken")
        draft = self.with_value((table, new), self.get((table, old)))
        for slot in draft.slots():
            if lines := draft.get(slot):
                draft = draft.with_value(slot, [_renamed(line, old, new) for line in lines])
        return draft.with_value((table, old), None) if new != old else draft

    def slots(self) -> Iterator[Slot]:
        """Every list of entries that it may have."""
        yield from (("archetypes",), ("features",), ("powers",), ("reserve",))
        yield from (("areas", area.value) for area in Area)
        for name in self.get(("set",), {}):
            yield from (("set", name, str(key)) for key in ("gear", "features", *Area))

    def unused_name(self, table: str, stem: str) -> str:
        taken = set(map(fold, self.get((table,), {})))
        names = (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if fold(name) not in taken)


def _choices(line: str) -> list[str]:
    return [fold(part) for part in line.partition("(")[2].split(",") if part.strip()]


def _renamed(line: str, old: str, new: str) -> str:
    name, bracket, rest = line.partition("(")
    if fold(line) == fold(old):
        return new
    if fold(old) not in _choices(line):
        return line
    parts = (
        new if fold(part) == fold(old) else part.strip() for part in rest.rstrip(" )").split(",")
    )
    return f"{name}{bracket}{', '.join(parts)})"
