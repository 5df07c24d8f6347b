"""The numbers that a rule keeps on a unit, such as its uses so far or a buffer.

An ability declares them in its class body, and mypy checks each use:

    class Grudge(Ability, name="Grudge"):
        anger = Count()  # self.anger.add(unit)
        hits = Counts[Unit]()  # self.hits.of(attacker).get(unit)

They are stored in `Unit.uses` under keys such as `Grudge:hits:r1`. Saves hold those keys, and only
this module builds or reads them. The first part is the owner: an enemy sees a count only once it
has seen the entry of that name. A Season keeps counts on its pilots in the same way.
"""

from collections.abc import Container, Mapping
from typing import Generic, Protocol, Self, TypeVarTuple

from ggg_tui.common.caches import process_cache
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.sheet import Gear
from ggg_tui.rules.state import Unit

Parts = TypeVarTuple("Parts")
Part = Unit | Gear | Zone | str | int


class Holder(Protocol):
    """What counts are kept on: a unit, or a pilot in a Season."""

    uses: Mapping[str, int]


class Declared:
    """The base of `Count` and `Counts`.

    In an ability's class body it needs no arguments: its owner is the ability, and its label is
    the attribute's name. `label=""` leaves the label out, for keys that saves hold without one.
    Anywhere else it needs an owner, which also lets several abilities share it.
    """

    def __init__(self, owner: str = "", label: str | None = None) -> None:
        self._owner, self._label = owner, label
        if owner:
            self._key = f"{owner}:{label}" if label else owner

    def owned_by(self, ability: str, attribute: str) -> Self:
        """The count to put in this attribute of the ability with this name."""
        if self._owner:
            return self
        owned = type(self)(ability, attribute if self._label is None else self._label)
        owned._owner = ""  # So that a subclass of another name gets a count of its own.
        return owned

    def clear(self, unit: Holder, *first_parts: Part) -> None:
        """Forget a unit's counts: all of these, or those whose parts begin with `first_parts`."""
        start = _joined(self._key, first_parts) + ":"
        unit.uses = {key: n for key, n in unit.uses.items() if not f"{key}:".startswith(start)}


class Count(Declared):
    """One number on each unit, which starts at 0."""

    def get(self, unit: Holder) -> int:
        return unit.uses.get(self._key, 0)

    def set(self, unit: Holder, number: int) -> None:
        unit.uses = {**unit.uses, self._key: number}

    def add(self, unit: Holder, change: int = 1) -> None:
        self.set(unit, self.get(unit) + change)


class Counts(Declared, Generic[*Parts]):
    """A `Count` for each value of its parts. `Counts[Gear, Unit]` has one a Weapon and target."""

    def of(self, *parts: *Parts) -> Count:
        return _count(_joined(self._key, parts))

    def names(self, unit: Holder) -> list[str]:
        """For counts of one part: the names or ids whose count on this unit is not 0."""
        start = self._key + ":"
        found = []
        for key in unit.uses:
            if key.startswith(start) and unit.uses[key]:
                found.append(key.removeprefix(start))
        return found


_count = process_cache(1 << 10)(Count)


def _joined(key: str, parts: tuple[object, ...]) -> str:
    for part in parts:
        name = part.id if isinstance(part, Unit) else part.name if isinstance(part, Gear) else part
        key = f"{key}:{name}"
    return key


def counted_names(unit: Unit, owners: Container[str]) -> set[str]:
    """The names or ids with an unlabelled count on this unit, under any of these entries."""
    split = [key.partition(":") for key, count in unit.uses.items() if count]
    return {name for owner, _, name in split if owner in owners}


def nonzero_counts(holder: Holder) -> dict[str, int]:
    """The counts that are not 0, by their stored keys."""
    return {key: count for key, count in holder.uses.items() if count}


def counted_subjects(holder: Holder) -> list[str]:
    """What each count that is not 0 is a count of, without the owner that its key begins with."""
    return [key.partition(":")[2] for key in nonzero_counts(holder)]


def counts_owned_by(unit: Unit, owners: Container[str]) -> dict[str, int]:
    """The part of `unit.uses` that belongs to the entries with these names."""
    return {key: n for key, n in unit.uses.items() if key.partition(":")[0] in owners}


def counts_not_owned_by(unit: Unit, owners: Container[str]) -> dict[str, int]:
    """The part of `unit.uses` that belongs to none of the entries with these names."""
    return {key: n for key, n in unit.uses.items() if key.partition(":")[0] not in owners}
