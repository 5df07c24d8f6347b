"""What every optional rule set does outside the battle itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from attrs import evolve

from ggg_tui.data.catalogue import optional
from ggg_tui.data.paths import shipped
from ggg_tui.data.reading import MAX_LIST, Table, read_toml
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import RESERVE, Gear, Kind, Sheet


class RuleSet:
    name: str  # As the command line has it.
    title: str  # The name of its entry.
    keys: tuple[str, ...]  # Its own, at the top of a unit file.

    @property
    def entry(self) -> Entry:
        return optional()[self.title]

    @property
    def defaults(self) -> Any:
        return _defaults()[self.name]

    def read(self, top: Table, sheet: Sheet) -> Iterable[Gear]:
        """What the unit file gives for it. `sheet` is all that the rest of the file gives."""
        raise NotImplementedError

    def problems(self, sheet: Sheet, xp: int) -> Iterable[str]:
        raise NotImplementedError

    def equip(self, starter: Starter, setup: Setup, finale: str) -> Sheet:
        """The sheet with its own designs woken, and with defaults for what it lacks."""
        raise NotImplementedError

    def extend(self, setup: Setup) -> Setup:
        """What it adds to the battle itself."""
        return evolve(setup, rules=(*setup.rules, plain(self.title)))

    def own(self, sheet: Sheet) -> list[Gear]:
        return [evolve(gear, lock="") for gear in sheet.dormant if gear.lock == self.name]


@cache
def _defaults() -> dict[str, Any]:
    return read_toml(shipped("content") / "variant-defaults.toml")


def plain(name: str, **more: Any) -> Gear:
    """Gear that everyone knows of."""
    return Gear(name, Kind.OPTIONAL, public=True, **more)


def with_gear(sheet: Sheet, gear: Iterable[Gear]) -> Sheet:
    return evolve(sheet, gear=(*sheet.gear, *gear))


def counted(table: Table, key: str) -> Iterator[tuple[str, int]]:
    """A list such as `["Strong (2)", "Burn"]`, where no number means 1."""
    total = 0
    for written in table.names(key):
        parts = re.fullmatch(r"(.+?) ?\( ?(\d{1,2}) ?\)", written)
        name, count = (parts[1], int(parts[2])) if parts else (written, 1)
        total += count
        yield name, count
    if total > MAX_LIST:
        table.note(key, f"adds up to more than the limit of {MAX_LIST}")


def best_type(gear: Iterable[Gear]) -> str:
    """The Weapon Type of the dearest Weapon among these."""
    own = (each for each in gear if not each.lock.startswith(RESERVE))
    arms = [(each.cost, not each.public, each.weapon) for each in own if each.weapon]
    return max(arms, key=lambda arm: arm[:2])[2].type if arms else ""
