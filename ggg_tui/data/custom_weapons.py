"""Custom Weapons: a template, and purchases from its table (pp. 79-82)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.entry_file import WEAPON_SCHEMA
from ggg_tui.rules.sheet import Weapon

MAX_UP = 5
_NUMBERS = ("min_range", "max_range", "accuracy", "penetration", "energy")
_PURCHASE = {"cost": int, "most?": int, "keyword?": str, "excludes?": [str], "half_of?": str}
_PURCHASE |= {f"{key}?": int for key in _NUMBERS}
_SCHEMA = {"*": {"template": WEAPON_SCHEMA, "purchases": {"*": _PURCHASE}}}


@frozen
class Purchase:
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


@frozen
class WeaponTable:
    template: Weapon
    purchases: dict[str, Purchase]


@per_content
def weapon_tables(content: Content) -> dict[str, WeaponTable]:
    return {
        kind: WeaponTable(
            Weapon(**table["template"], custom=True),
            {name: Purchase(**values) for name, values in table["purchases"].items()},
        )
        for kind, table in content.read("custom-weapons.toml", _SCHEMA).items()
    }


@frozen
class Design:
    table: WeaponTable
    bought: Mapping[str, int]
    remote: str = ""  # Agile or Tough.

    @property
    def type(self) -> str:
        return self.table.template.type

    def _lines(self) -> Iterator[tuple[str, Purchase, int]]:
        for name, purchase in self.table.purchases.items():
            if count := self.bought.get(name, 0):
                yield name, purchase, count

    @property
    def cost(self) -> int:
        return sum(purchase.cost * count for _, purchase, count in self._lines())

    @property
    def has_drawbacks(self) -> bool:
        return any(purchase.cost < 0 for _, purchase, _ in self._lines())

    def weapon(self) -> Weapon:
        template, lines = self.table.template, list(self._lines())
        numbers = {
            key: getattr(template, key) + sum(getattr(each, key) * n for _, each, n in lines)
            for key in _NUMBERS
        }
        keywords = tuple(each.keyword for _, each, n in lines if each.keyword for _ in range(n))
        return evolve(template, keywords=keywords, **numbers)

    def bad_purchases(self) -> Iterator[str]:
        for name, purchase, count in self._lines():
            most = purchase.most
            if purchase.half_of:
                most = min(most, -(-self.bought.get(purchase.half_of, 0) // 2))
            if count > most:
                yield f"{name} is bought {count} times, and the limit is {most}"
            for other in purchase.excludes:
                if self.bought.get(other):
                    yield f"{name} cannot be combined with {other}"

    def problems(self, most_up: int = MAX_UP) -> Iterator[str]:
        yield from self.bad_purchases()
        if not 1 <= self.cost <= most_up:
            yield f"it costs {self.cost} UP, and must cost from 1 to {most_up}"


def cheap_weapon_problems(designs: Mapping[str, Design]) -> Iterator[str]:
    """One unit's custom Weapons. Only one may be cheap, except on the terms of p. 80."""
    cheap = {name: design for name, design in designs.items() if design.cost < MAX_UP}
    if len(cheap) < 2:
        return
    several = f"with several custom Weapons under {MAX_UP} UP ({', '.join(cheap)})"
    if len({design.cost for design in cheap.values()}) < len(cheap):
        yield f"{several}, no two may cost the same"
    if any(design.has_drawbacks for design in cheap.values()):
        yield f"{several}, none may have a drawback"
