"""Reads a unit file into the sheet that the engine plays."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import asdict, astuple, evolve, fields_dict

from ggg_tui.rules.hooks import Ability, Flag
from ggg_tui.rules.sheet import (
    ARCHETYPES,
    EQUIPMENT,
    POWERS,
    RESERVE,
    Area,
    Attributes,
    Gear,
    Kind,
    Pilot,
    Sheet,
    Tier,
)
from ggg_tui.sheets.catalogue import entries, named, weapon_types
from ggg_tui.sheets.custom_weapons import Design, tables
from ggg_tui.sheets.names import fold, match
from ggg_tui.sheets.reading import FileError, Table, read_toml

FORMAT = 1
KEYS = (
    *("format", "name", "description", "chassis", "tier", "arc", "xp", "fiat", "pilot"),
    *("archetypes", "features", "powers", "enhancements", "bonus", "areas", "reserve", "custom"),
)
ATTRIBUTES = tuple(fields_dict(Attributes))
DEFAULT_RESERVE = ("Gravagne Field", "Radiant Fist", "Resupply")
RESERVE_SIZE, RESERVE_UP = 3, 10
MAX_ARC = 9


def load_unit(path: Path) -> Sheet:
    return read_unit(read_toml(path), path)


def read_unit(values: dict[str, Any], origin: Path | str) -> Sheet:
    problems: list[str] = []
    sheet = _UnitReader(Table(values, KEYS, problems)).sheet()
    if problems:
        raise FileError(origin, *problems)
    return sheet


class _UnitReader:
    def __init__(self, top: Table) -> None:
        self.top = top
        top.require("name", "chassis")
        top.number("format", 1, FORMAT)
        top.number("xp", 0, 999)
        self.tier = Tier(top.one_of("tier", Tier, "Tier", Tier.PC))
        self.arc = top.number("arc", 1, MAX_ARC, 1)
        self.fiat = top.prose("fiat")
        self.designs = dict(self._designs())

    def sheet(self) -> Sheet:
        top = self.top
        chassis = top.one_of("chassis", named(Kind.CHASSIS), "Chassis", "Dynamic")
        gear = self._all_gear()
        enhancements = self._attributes("enhancements", 0, 20)
        growth = self.arc - 1 if self.tier is Tier.BOSS else 0
        parts = [
            entries()[chassis].attributes,
            enhancements,
            self._attributes("bonus", -20, 50),
            Attributes(*[growth] * len(ATTRIBUTES)),
            *(entries()[g.name].attributes for g in gear if g.kind is Kind.ARCHETYPE),
        ]
        totals = (max(0, sum(c)) for c in zip(*map(astuple, filter(None, parts)), strict=True))
        attributes = Attributes(*totals)
        return Sheet(
            name=top.name("name"),
            chassis=chassis,
            attributes=evolve(attributes, threshold=max(1, attributes.threshold)),
            gear=tuple(gear),
            tier=self.tier,
            arc=self.arc,
            pilot=self._pilot(gear),
            enhancements=enhancements,
            description=top.prose("description"),
        )

    def _attributes(self, key: str, least: int, most: int) -> Attributes:
        table = self.top.table(key, ATTRIBUTES)
        return Attributes(
            **{name: table.number(name, least, most) for name in asdict(Attributes())}
        )

    def _designs(self) -> Iterator[tuple[str, Design]]:
        custom = self.top.table("custom", None)
        for name, values in custom.values.items():
            written = values.items() if isinstance(values, dict) else ()
            header = Table({k: v for k, v in written if fold(k) == "type"}, ["type"], [])
            kind = header.one_of("type", tables(), "type")
            if not kind:
                custom.note(name, f"needs a type: {', '.join(tables())}")
                continue
            if fold(name) in (
                fold(entry.name) for entry in entries().values() if entry.kind is not Kind.TERM
            ):
                custom.note(name, "is the name of a rules entry; choose another")
            table = custom.table(name, ("type", *tables()[kind].purchases))
            remote = table.one_of("remote", ("Agile", "Tough"), "kind of Remote")
            counted = (key for key in table.values if key not in ("type", "remote"))
            bought = {key: table.count(key, 20) for key in counted} | {"remote": bool(remote)}
            design = Design(kind, bought, remote)
            for problem in () if self.fiat else design.problems():
                custom.note(name, problem)
            yield custom.tidy(name, name), design

    def _all_gear(self) -> list[Gear]:
        top, areas = self.top, self.top.table("areas", Area)
        gear = [
            *self._listed(top, "archetypes", "Archetype", ARCHETYPES),
            *(
                evolve(g, public=True)
                for g in self._listed(top, "features", "Feature", (Kind.FEATURE,))
            ),
            *(
                evolve(item, area=area)
                for area in Area
                for item in self._listed(areas, area, "Upgrade or Weapon", EQUIPMENT)
            ),
        ]
        weapons = [item.name for item in gear if item.weapon]
        gear += self._listed(top, "powers", "Power", POWERS, weapons)
        seen: set[str] = set()
        for item in gear:
            if (key := item.name if item.weapon else item.label) in seen:
                top.note(item.name, "is listed twice")
            seen.add(key)
        gear += [
            Gear(entry.name, entry.kind, weapon=entry.weapon, public=True)
            for entry in entries().values()
            if self.tier in entry.implied and entry.name not in seen
        ]
        return gear + self._reserve(gear)

    def _reserve(self, owned: list[Gear]) -> list[Gear]:
        """What a Mid-Scene Upgrade may bring."""
        names = [item.name for item in owned]
        if "Mid-Scene Upgrade" not in names:
            return []
        if "reserve" in self.top:
            spare = list(self._listed(self.top, "reserve", "Upgrade or Weapon", EQUIPMENT))
        else:
            spare = [self._gear(name, "Upgrade or Weapon", EQUIPMENT) for name in DEFAULT_RESERVE]
        if len(spare) > RESERVE_SIZE or any(item.cost > RESERVE_UP for item in spare):
            self.top.note("reserve", f"holds at most {RESERVE_SIZE} entries of {RESERVE_UP} UP")
        return [
            evolve(item, area=Area.OTHER, lock=RESERVE + item.name)
            for item in spare
            if item.name not in names
        ]

    def _listed(
        self,
        table: Table,
        key: str,
        what: str,
        kinds: tuple[Kind, ...],
        weapons: list[str] | None = None,
    ) -> Iterator[Gear]:
        for written in table.names(key):
            with table.noting(key):
                yield self._gear(written, what, kinds, weapons)

    def _gear(
        self, written: str, what: str, kinds: tuple[Kind, ...], weapons: list[str] | None = None
    ) -> Gear:
        own = self.designs if Kind.WEAPON in kinds else {}
        bracketed = re.fullmatch(r"(.+?) ?\((.+)\)", written)
        plain = bracketed is None or fold(written) in map(fold, own)
        name, choice = (written, "") if plain or not bracketed else bracketed.groups()
        name = match(name, [*named(*kinds), *own], what)
        if design := own.get(name):
            return Gear(
                name, Kind.WEAPON, choice=design.remote, cost=design.cost, weapon=design.weapon()
            )
        entry = entries()[name]
        if bool(choice) != bool(entry.choice):
            wanted = f"needs a {entry.choice} in brackets" if entry.choice else "takes no choice"
            raise ValueError(f"{name} {wanted}")
        if choice:
            choices = {"weapon type": weapon_types(), "weapon": [*(weapons or ()), "Slam"]}
            choice = match(choice, choices[entry.choice], entry.choice)
        return Gear(name, entry.kind, choice=choice, cost=entry.cost, weapon=entry.weapon)

    def _pilot(self, gear: list[Gear]) -> Pilot | None:
        behaviours = (Ability.registry.get(item.name, Ability) for item in gear)
        alive = any(Flag.PILOTLESS in behaviour.flags for behaviour in behaviours)
        if "pilot" not in self.top and (alive or self.tier in (Tier.GRUNT, Tier.BOSS)):
            return None
        table = self.top.table("pilot", ("name", "nature"))
        nature = table.one_of("nature", named(Kind.NATURE), "Nature", "Professional")
        willpower = entries()[nature].numbers["willpower"]
        assert isinstance(willpower, int)
        return Pilot(table.name("name", "The pilot"), nature, willpower)
