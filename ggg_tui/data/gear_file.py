"""Reads the gear of a unit file: its lists of entries, their choices, its sets and its Weapons."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from ggg_tui.common.names import UnknownNameError, fold, match
from ggg_tui.data.build_rules import cost_of, gear_by_unit
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.custom_weapons import MAX_UP, Design, cheap_weapon_problems, read_design
from ggg_tui.data.entry_file import ACTIVE_DEFENSES
from ggg_tui.data.reading import Table, split_choice
from ggg_tui.rules.entry import TEXT, Entry
from ggg_tui.rules.grid import Environment
from ggg_tui.rules.sheet import (
    ARCHETYPES,
    EQUIPMENT,
    LAST_LEVEL,
    POWERS,
    Area,
    Gear,
    Kind,
    Sheet,
    Tier,
    set_lock,
)

DEFAULT_RESERVE = ("Gravagne Field", "Radiant Fist", "Resupply")
RESERVE_SIZE, RESERVE_UP = 3, 10
BERSERK_UP = 10
MAX_ENTRIES = 400
MAX_DEPTH = 8  # How deep sets may nest.
ATTRIBUTE_CHOICES = ("Evasion", "Armor", "Accuracy", "Penetration")
UNIT_CHOICES = "unit", "units"  # The kinds of choice that name other units.
BUILDS = ("Agile", "Tough")
DEFAULT_MINION = ("Minion", "Nega-G Rounds")
_EQUIPMENT = "Upgrade or Weapon"
_ALIASES = {"water": Environment.UNDERWATER.value}
_WANTED = {
    "set": "the name of a [set]",
    "sets": "the names of two or more [set] tables",
    "units": "the names of the units",
    "unit": "the name of a unit",
}


def fixed_choices(content: Content, kind: str) -> tuple[str, ...]:
    """The names that an entry's brackets may hold, for a kind of choice that no unit changes."""
    return {
        "weapon type": content.weapon_types,
        "attribute": ATTRIBUTE_CHOICES,
        "environment": tuple(each.value for each in Environment),
    }[kind]


@per_content
def _entry_names(content: Content) -> set[str]:
    """The folded names that a custom Weapon may not have."""
    return {fold(name) for name, each in content.entries.items() if each.kind is not Kind.TERM}


class GearReader:
    """Reads all of a unit's gear as it is made, and notes any mistakes in `top`."""

    def __init__(self, content: Content, top: Table, tier: Tier) -> None:
        self.content = content
        self.top = top
        self.tier = tier
        self.designs = dict(self._designs())
        self.builds: dict[str, str] = {}
        self._berserk: set[str] = set()
        self._tables = self._set_tables()
        self._sets: dict[str, list[Gear]] = {}
        self._weapons = ["Slam"]
        self._unnamed = self._entry_count = self._depth = 0
        self.dormant: list[Gear] = []  # What is listed here for an optional rule set.
        self.gear = self._all_gear()

    def weapon_problems(self, sheet: Sheet) -> Iterator[str]:
        """The build rules that the custom Weapons break, alone or together."""
        for name, design in self.designs.items():
            most = BERSERK_UP if name in self._berserk else MAX_UP
            yield from (f"custom.{name}: {problem}" for problem in design.problems(most))
        for gear in gear_by_unit(sheet):
            bought = (g.name for g in gear if g.name in self.designs and g.lock != LAST_LEVEL)
            yield from cheap_weapon_problems({name: self.designs[name] for name in bought})

    def _designs(self) -> Iterator[tuple[str, Design]]:
        custom = self.top.table("custom", None)
        for name in custom.values:
            if design := read_design(self.content, custom, name):
                if fold(name) in _entry_names(self.content.book):
                    custom.note(name, "is the name of a rules entry; choose another")
                yield custom.clean_text(name, name), design

    def _set_tables(self) -> dict[str, Table]:
        sets = self.top.table("set", None)
        keys = ("gear", "features", "build", *Area)
        for name in sets.values:
            if "," in name:
                sets.note(name, "cannot have a comma in its name")
        return {sets.clean_text(name, name): sets.table(name, keys) for name in sets.values}

    def _all_gear(self) -> list[Gear]:
        top = self.top
        gear = self._listed(top, "archetypes", "Archetype", ARCHETYPES)
        gear += [
            evolve(self._custom(item.choice), cost=0, lock=LAST_LEVEL)
            for item in gear
            if item.choice in self._berserk
        ]
        gear += self._features_and_areas(top, top.table("areas", Area))
        gear += self._listed(top, "powers", "Power", POWERS)
        owned = {item.name for item in gear}
        gear += [
            Gear(entry.name, entry.kind, weapon=entry.weapon, public=True)
            for entry in self.content.entries.values()
            if self.tier in entry.implied and entry.name not in owned
        ]
        for name in (name for name in self._tables if name not in self._sets):
            top.note(f"set.{name}", "nothing uses it; name it in brackets after an entry")
        gear += [item for held in self._sets.values() for item in held]
        return gear + self._reserve(gear)

    def _features_and_areas(self, table: Table, areas: Table) -> list[Gear]:
        features = self._listed(table, "features", "Feature", (Kind.FEATURE,))
        return [evolve(feature, public=True) for feature in features] + [
            evolve(item, area=area)
            for area in Area
            for item in self._listed(areas, area, _EQUIPMENT, EQUIPMENT)
        ]

    def _reserve(self, owned: list[Gear]) -> list[Gear]:
        """The gear that a Mid-Scene Upgrade may bring."""
        names = [item.name for item in owned]
        if "Mid-Scene Upgrade" not in names:
            return []
        if "reserve" in self.top:
            spare = self._listed(self.top, "reserve", _EQUIPMENT, EQUIPMENT)
        else:
            spare = [self._gear(name, _EQUIPMENT, EQUIPMENT) for name in DEFAULT_RESERVE]
        # A house rule that raises a price must not make every unit's file unreadable.
        repriced = self.content.homebrew.house_rules
        if len(spare) > RESERVE_SIZE or any(g.cost > RESERVE_UP and not repriced for g in spare):
            self.top.note("reserve", f"holds at most {RESERVE_SIZE} entries of {RESERVE_UP} UP")
        for item in spare:
            if self.content.rulebook.entry_of(item).choice in ("set", "sets"):
                self.top.note("reserve", f"cannot hold {item.name}")
        return [
            evolve(item, area=Area.OTHER, lock=item.reserve_lock)
            for item in spare
            if item.name not in names
        ]

    def _listed(self, table: Table, key: str, what: str, kinds: tuple[Kind, ...]) -> list[Gear]:
        found = []
        for written in table.names(key):
            self._entry_count += 1
            if self._entry_count > MAX_ENTRIES:
                table.note(key, f"passes the limit of {MAX_ENTRIES} entries in a unit")
                break
            optional = self.content.listed_under(key).values()
            own = (each for each in optional if fold(each.name) == fold(written))
            if entry := next(own, None):
                # Copies are told apart, since their own rule set says how many there may be.
                copies = sum(gear.name == entry.name for gear in self.dormant)
                choice = str(copies + 1) if copies else ""
                self.dormant.append(Gear(entry.name, kinds[0], choice=choice, lock=entry.variant))
                continue
            with table.noting(key):
                found.append(self._gear(written, what, kinds))
        return found

    def _custom(self, name: str) -> Gear:
        design = self.designs[name]
        self._weapons.append(name)
        gear = Gear(
            name, Kind.WEAPON, choice=design.remote, cost=design.cost, weapon=design.weapon()
        )
        return evolve(gear, terms=((TEXT, design.text),)) if design.text else gear

    def _gear(self, written: str, what: str, kinds: tuple[Kind, ...]) -> Gear:
        own = self.designs if Kind.WEAPON in kinds else {}
        name, choice = (written, "") if fold(written) in map(fold, own) else split_choice(written)
        # The unit's own Weapon comes before a pack's entry of the same name.
        is_own = fold(name) in map(fold, own)
        name = match(name, own if is_own else [*self.content.named(*kinds), *own], what)
        if name in own:
            return self._custom(name)
        entry = self.content.entries[name]
        if entry.weapon:
            self._weapons.append(name)
        choice = entry.preset or self._choice(entry, choice)
        public = entry.group == "module"  # A Module shows in the Attributes, which are no secret.
        gear = Gear(name, entry.kind, choice=choice, weapon=entry.weapon, public=public)
        sets = {name: sum(item.cost for item in held) for name, held in self._sets.items()}
        return evolve(gear, cost=cost_of(self.content, gear, sets), copy_of=entry.copy_of)

    def _choice(self, entry: Entry, written: str) -> str:
        """The checked choice in an entry's brackets. Raises `ValueError` or `UnknownNameError`."""
        kind, listed = entry.choice, [part.strip() for part in written.split(",") if part.strip()]
        if not written and "weapon_up" in entry.numbers:
            return self._set(entry, DEFAULT_MINION[0], DEFAULT_MINION[1:])
        if kind == "name" and not written:
            self._unnamed += 1  # Each acts once a Turn, so they must be told apart.
            return str(self._unnamed) if self._unnamed > 1 else ""
        if kind == "name" or not (kind or written):
            return written
        if not kind:
            raise ValueError(f"{entry.name} takes no choice")
        least = 2 if kind == "sets" or "each" in entry.numbers else 1
        if len(listed) < least or (kind == "unit" and len(listed) > 1):
            raise ValueError(f"{entry.name} needs {_WANTED.get(kind, f'its {kind}')} in brackets")
        if kind in UNIT_CHOICES:
            return ", ".join(listed)
        if kind == "sets":
            return ", ".join(self._set(entry, match(name, self._tables, "set")) for name in listed)
        if kind == "set":
            return self._one_set(entry, written, listed)
        if kind == "active defense":
            defense = self._gear(written, "Active Defense", (Kind.UPGRADE,))
            if self.content.entries[defense.name].group not in ACTIVE_DEFENSES:
                raise ValueError(f"{defense.name} is not an Active Defense")
            return defense.label
        chosen = match(_ALIASES.get(fold(written), written), self._known(kind), kind)
        if kind == "custom weapon":
            self._berserk.add(chosen)
        return chosen

    def _known(self, kind: str) -> Iterable[str]:
        if kind == "weapon":
            return self._weapons
        return self.designs if kind == "custom weapon" else fixed_choices(self.content, kind)

    def _one_set(self, entry: Entry, written: str, listed: list[str]) -> str:
        """Read the set in an entry's brackets, which hold its name or else its gear."""
        try:
            return self._set(entry, match(written, self._tables, "set"))
        except UnknownNameError:
            known = set(map(fold, (*self.content.entries, *self.designs)))
            if any(fold(each.partition("(")[0]) not in known for each in listed):
                raise
        return self._set(entry, " + ".join(listed), tuple(listed))

    def _set(self, holder: Entry, name: str, inline: tuple[str, ...] = ()) -> str:
        """Read a set into `_sets`, and return its name. `inline` is its gear if it has no table."""
        if name in self._sets:
            raise ValueError(f"the set {name} is used twice")
        if self._depth == MAX_DEPTH:
            raise ValueError(f"sets lie within sets past the limit of {MAX_DEPTH} deep")
        self._sets[name] = []
        self._depth += 1
        table = self._tables.get(name) or Table({"gear": list(inline)}, ["gear"], self.top.problems)
        loose = self._listed(table, "gear", _EQUIPMENT, EQUIPMENT)
        held = [evolve(item, area=Area.OTHER) for item in loose] + self._features_and_areas(
            table, table
        )
        self._depth -= 1
        is_form = holder.choice == "sets"
        self._sets[name] = [
            evolve(g, lock=set_lock(name), area=g.area if is_form else Area.OTHER) for g in held
        ]
        if holder.original == "Sidekick" or "weapon_up" in holder.numbers:
            self.builds[name] = table.one_of("build", BUILDS, "build", BUILDS[0])
        return name
