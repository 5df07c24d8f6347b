"""Custom Weapons: a template, and purchases from its table (pp. 79-82) or numbers by fiat."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any, NamedTuple

from attrs import evolve

from ggg_tui.abilities.pieces import BUILDS
from ggg_tui.common.classes import frozen
from ggg_tui.common.names import fold, unknown_name
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.entry_file import WEAPON_SCHEMA
from ggg_tui.data.entry_limits import COST, REMOTE
from ggg_tui.data.reading import FileError, Table
from ggg_tui.data.weapon_file import (
    KEYWORDS,
    OUTRIGHT,
    RANGE,
    keywords_among,
    with_keywords,
    with_numbers,
    written_range,
)
from ggg_tui.rules.entry import TEXT
from ggg_tui.rules.sheet import Kind, Weapon

MAX_UP = 5
BY_FIAT = (*OUTRIGHT, "cost")  # The keys that give a number outright.
OWN_KEYS = (*BY_FIAT, TEXT)
_FILE = "custom-weapons.toml"
_NUMBERS = ("min_range", "max_range", "accuracy", "penetration", "energy")


@frozen
class Purchase:
    """One row of a custom Weapon table: its cost, its limit, and what it adds."""

    cost: int
    most: int = 1
    keyword: str = ""
    excludes: list[str] | tuple[()] = ()
    half_of: str = ""  # It can be bought only half as often as this other purchase.
    min_range: int = 0
    max_range: int = 0
    accuracy: int = 0
    penetration: int = 0
    energy: int = 0


class WeaponTable(NamedTuple):
    template: Weapon
    purchases: dict[str, Purchase]


@per_content
def weapon_tables(content: Content) -> dict[str, WeaponTable]:
    """The table for each Weapon Type."""
    keyword = content.named(Kind.KEYWORD), "keyword"
    purchase = {"cost": int, "keyword?": keyword, "excludes?": [str], "half_of?": str}
    purchase |= {f"{key}?": int for key in ("most", *_NUMBERS)}
    schema = {"*": {"template": WEAPON_SCHEMA, "purchases": {"*": purchase}}}
    tables = {}
    for kind, table in content.read(_FILE, schema).items():
        purchases = {name: Purchase(**values) for name, values in table["purchases"].items()}
        named = {name for each in purchases.values() for name in (*each.excludes, each.half_of)}
        if unknown := named - {"", *purchases}:
            problem = unknown_name(min(unknown), purchases, "purchase")
            raise FileError(content.base / _FILE, f"{kind}.purchases: {problem}")
        tables[kind] = WeaponTable(Weapon(**table["template"], custom=True), purchases)
    return tables


class Design(NamedTuple):
    """A custom Weapon: how many times each purchase of its table is bought."""

    table: WeaponTable
    bought: Mapping[str, int]
    remote: str = ""  # Agile or Tough.
    outright: Weapon | None = None  # The Weapon, if it gives any numbers of its own.
    own_cost: int = MAX_UP  # What it then costs.
    text: str = ""

    @property
    def type(self) -> str:
        return self.table.template.type

    def _purchases(self) -> Iterator[tuple[str, Purchase, int]]:
        for name, purchase in self.table.purchases.items():
            if count := self.bought.get(name, 0):
                yield name, purchase, count

    @property
    def cost(self) -> int:
        if self.outright:
            return self.own_cost
        return sum(purchase.cost * count for _, purchase, count in self._purchases())

    @property
    def has_drawbacks(self) -> bool:
        return any(purchase.cost < 0 for _, purchase, _ in self._purchases())

    def weapon(self) -> Weapon:
        if self.outright:
            return self.outright
        template, lines = self.table.template, list(self._purchases())
        numbers = {
            key: getattr(template, key) + sum(getattr(each, key) * n for _, each, n in lines)
            for key in _NUMBERS
        }
        keywords = tuple(each.keyword for _, each, n in lines if each.keyword for _ in range(n))
        return evolve(template, keywords=keywords, **numbers)

    def bad_purchases(self) -> Iterator[str]:
        for name, purchase, count in self._purchases():
            most = purchase.most
            if purchase.half_of:
                most = min(most, ceil(self.bought.get(purchase.half_of, 0) / 2))
            if count > most:
                yield f"{name} is bought {count} times, and the limit is {most}"
            for other in purchase.excludes:
                if self.bought.get(other):
                    yield f"{name} cannot be combined with {other}"

    def problems(self, most_up: int = MAX_UP) -> Iterator[str]:
        yield from self.bad_purchases()
        if self.outright:
            yield "it gives its own numbers, which needs fiat"
        elif not 1 <= self.cost <= most_up:
            yield f"it costs {self.cost} UP, and must cost from 1 to {most_up}"


def read_design(content: Content, custom: Table, name: str) -> Design | None:
    """The design with this name in a unit's `custom` table, where any mistakes are noted."""
    values, tables = custom.values[name], weapon_tables(content)
    written = values.items() if isinstance(values, dict) else ()
    header = Table({k: v for k, v in written if fold(k) == "type"}, ["type"], [])
    if not (kind := header.one_of("type", tables, "type")):
        custom.note(name, f"needs a type: {', '.join(tables)}")
        return None
    table = custom.table(name, ("type", *tables[kind].purchases, *OWN_KEYS))
    remote = table.one_of("remote", BUILDS, "kind of Remote")
    counted = (key for key in table.values if key not in ("type", "remote", *OWN_KEYS))
    bought = {key: table.count(key, 20) for key in counted} | {"remote": 1 if remote else 0}
    design = Design(tables[kind], bought, remote, text=table.line(TEXT))
    if table.values.keys().isdisjoint(BY_FIAT):
        return design
    weapon = with_keywords(
        table, with_numbers(table, design.weapon()), keywords_among(content.entries)
    )
    remote = remote or (next(iter(BUILDS)) if REMOTE in weapon.keywords else "")
    return design._replace(
        remote=remote, outright=weapon, own_cost=table.number("cost", *COST, MAX_UP)
    )


def outright_values(design: Design) -> dict[str, Any]:
    """A design's table with every number given outright, and no purchases."""
    weapon = design.weapon()
    values: dict[str, Any] = {
        "type": weapon.type,
        RANGE: written_range(weapon.min_range, weapon.max_range),
        "accuracy": weapon.accuracy,
        "penetration": weapon.penetration,
    }
    optional = {
        "energy": weapon.energy or None,
        KEYWORDS: list(dict.fromkeys(weapon.shown_keywords)) or None,
        "remote": design.remote or None if REMOTE in weapon.keywords else None,
        "cost": design.cost if design.outright and design.cost != MAX_UP else None,
        TEXT: design.text or None,
    }
    return values | {key: value for key, value in optional.items() if value is not None}


def cheap_weapon_problems(designs: Mapping[str, Design]) -> Iterator[str]:
    """The ways in which a unit breaks the limits on custom Weapons under 5 UP (p. 80)."""
    cheap = {name: design for name, design in designs.items() if design.cost < MAX_UP}
    if len(cheap) < 2:
        return
    several = f"with several custom Weapons under {MAX_UP} UP ({', '.join(cheap)})"
    if len({design.cost for design in cheap.values()}) < len(cheap):
        yield f"{several}, no two may cost the same"
    if any(design.has_drawbacks for design in cheap.values()):
        yield f"{several}, none may have a drawback"
