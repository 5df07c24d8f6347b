"""Random legal units, made by trying purchases against the build rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from ggg_tui.data.build_rules import BOSS_ENHANCEMENT, CHEAP, CONTAINERS, EXPENSIVE
from ggg_tui.data.custom_weapons import MAX_UP, Design, weapon_tables
from ggg_tui.data.entry_file import ACTIVE_DEFENSES
from ggg_tui.data.gear_file import ATTRIBUTE_CHOICES, BUILDS
from ggg_tui.data.reading import FileError
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.sheet import MAIMABLE, Area, Kind, Tier
from tests.content import CONTENT, read_unit

T = TypeVar("T")
Values = dict[str, Any]
TRIES = 14
FEATURE_CHANCE = 0.35
XP_AN_ARC = 15


def random_build(
    rng: Random, name: str, tier: Tier, arc: int = 1, other: Sequence[str] = ()
) -> Values:
    """The values of a unit file. `other` is gear that it must have, such as a Combination."""
    builder = _Builder(rng, name, tier, arc, other)
    builder.equip()
    return builder.values


class _Builder:
    def __init__(self, rng: Random, name: str, tier: Tier, arc: int, other: Sequence[str]) -> None:
        self.rng = rng
        self.tier = tier
        self.arc = arc
        self.values: Values = {"name": name, "tier": tier.value, "arc": arc}
        self.values["chassis"] = self._choose(CONTENT.named(Kind.CHASSIS))
        if tier in (Tier.PC, Tier.RIVAL):
            self.values["xp"] = XP_AN_ARC * (arc - 1)
        if other:
            self.values["areas"] = {Area.OTHER.value: list(other)}

    def _choose(self, items: Sequence[T]) -> T:
        """A random item. It uses only `random()`, the one method that Python keeps stable."""
        return items[int(self.rng.random() * len(items))]

    def _attempt(self, purchase: Callable[[], object]) -> bool:
        """Make a purchase, and undo it if it is illegal. Returns whether it was kept."""
        before = deepcopy(self.values)
        purchase()
        try:
            read_unit(CONTENT, self.values, "")
        except FileError:
            self.values = before
            return False
        return True

    def _retry(self, purchase: Callable[[], object]) -> None:
        any(self._attempt(purchase) for _ in range(TRIES))

    def equip(self) -> None:
        boss = self.tier is Tier.BOSS
        if self.tier in (Tier.GRUNT, Tier.BOSS):
            raised = BOSS_ENHANCEMENT if boss else self.arc - 1
            self.values["enhancements"] = {
                self._choose(group): raised for group in (CHEAP, EXPENSIVE)
            }
        if self.rng.random() < FEATURE_CHANCE:
            self._retry(lambda: self._take("features", Kind.FEATURE))
        weapon, archetype, power = _BOSS_KINDS if boss else _KINDS
        purchases: list[Callable[[], object]] = [lambda: self._fit(self.values, weapon)]
        if self.tier is not Tier.GRUNT:
            purchases += [
                lambda: self._take("archetypes", archetype),
                lambda: self._take("powers", power),
            ]
        for purchase in purchases:
            self._retry(purchase)
        if not boss:
            purchases += [lambda: self._fit(self.values, Kind.UPGRADE)] * 4 + [self._enhance]
            purchases += [
                lambda: self._fit(self.values, weapon),
                lambda: self._take("powers", power),
            ]
        for _ in range(TRIES if not boss or self.arc > 1 else 0):
            self._attempt(self._choose(purchases))

    def _enhance(self) -> None:
        bought, name = self.values.setdefault("enhancements", {}), self._choose(CHEAP + EXPENSIVE)
        bought[name] = bought.get(name, 0) + 1

    def _entry(self, kind: Kind, *without: str) -> Entry:
        fit = (CONTENT.entries[name] for name in CONTENT.named(kind))
        return self._choose(
            [e for e in fit if not e.implied and e.group not in ("combination", *without)]
        )

    def _take(self, key: str, kind: Kind) -> None:
        written = self._as_written(self._entry(kind))
        self.values.setdefault(key, []).append(written)

    def _fit(self, holder: Values, kind: Kind) -> None:
        """Add a random piece of gear to the unit's own Areas, or to a set."""
        in_a_set = holder is not self.values
        areas = holder if in_a_set else holder.setdefault("areas", {})
        if kind is Kind.WEAPON and self.rng.random() < 0.4:
            written = self._design()
            apart = "remote" in self.values["custom"][written]
            area = Area.OTHER if apart else self._choose(MAIMABLE)
        else:
            entry = self._entry(kind, *CONTAINERS * in_a_set)
            written, area = self._as_written(entry), self._choose(MAIMABLE)
            if entry.area == "other" or entry.preset or kind is Kind.BOSS_WEAPON:
                area = Area.OTHER
            elif entry.area == "core" or (in_a_set and entry.group == "module"):
                area = Area.CORE
        areas.setdefault(area.value, []).append(written)

    def _design(self, most_up: int = MAX_UP) -> str:
        kind, bought = self._choose(list(weapon_tables(CONTENT))), dict[str, int]()
        for _ in range(TRIES):
            name = self._choose(list(weapon_tables(CONTENT)[kind].purchases))
            more = bought | {name: bought.get(name, 0) + 1}
            bought = (
                bought
                if any(Design(weapon_tables(CONTENT)[kind], more).problems(most_up))
                else more
            )
        custom = self.values.setdefault("custom", {})
        name = f"{kind} Mk {len(custom) + 1}"
        custom[name] = {"type": kind, **bought} | (
            {"remote": self._choose(BUILDS)} if "remote" in bought else {}
        )
        return name

    def _set(self, holder: Entry) -> str:
        sets = self.values.setdefault("set", {})
        name = f"Type {chr(ord('A') + len(sets))}"
        sets[name] = held = {"build": self._choose(BUILDS)} if holder.name == "Sidekick" else {}
        self._fit(held, Kind.WEAPON)
        if self.rng.random() < 0.5:
            self._fit(held, Kind.UPGRADE)
        return name

    def _as_written(self, entry: Entry) -> str:
        defences = [each for each in CONTENT.entries.values() if each.group in ACTIVE_DEFENSES]
        weapons = [name for held in self.values.get("areas", {}).values() for name in held]
        choices: dict[str, Callable[[], str]] = {
            "weapon type": lambda: self._choose(CONTENT.weapon_types),
            "weapon": lambda: self._choose(weapons or ["Slam"]),
            "custom weapon": lambda: self._design(2 * MAX_UP),
            "attribute": lambda: self._choose(ATTRIBUTE_CHOICES),
            "environment": lambda: self._choose(list(Environment)),
            "active defense": lambda: self._as_written(self._choose(defences)),
            "set": lambda: self._set(entry),
            "sets": lambda: f"{self._set(entry)}, {self._set(entry)}",
        }
        return (
            f"{entry.name} ({choices[entry.choice]()})" if entry.choice in choices else entry.name
        )


_KINDS = (Kind.WEAPON, Kind.ARCHETYPE, Kind.POWER)
_BOSS_KINDS = (Kind.BOSS_WEAPON, Kind.BOSS_ARCHETYPE, Kind.BOSS_POWER)
