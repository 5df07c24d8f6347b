"""A mecha's layout: how its Areas share ten locations, and the Damage on each."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ggg_tui.common.caches import battle_cache
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Kind, Sheet

LAYOUT = "Layout"
LOCATIONS, USUAL_SIZE = 10, 2
# Where Damage goes on to from an Area that can take no more.
NEIGHBOURS = {
    Area.HEAD: (Area.TORSO, Area.ARMS, Area.LEGS),
    Area.TORSO: (Area.ARMS, Area.LEGS, Area.HEAD),
    Area.ARMS: (Area.TORSO, Area.HEAD, Area.LEGS),
    Area.LEGS: (Area.TORSO, Area.ARMS, Area.HEAD),
}
Wounds = dict[Area, int]


class Quality(StrEnum):
    ATTACK = "Attack"
    DEFEND = "Defend"
    USEFUL = "Useful"


class Extra(StrEnum):
    """The Extras, each with the name of its rules entry as its value."""

    AREA = "Area Extra"
    ADVANCED = "Advanced"
    BURN = "Burn"
    STRONG = "Strong"
    SPRAY = "Spray"
    TOUGH = "Tough"
    FAST = "Fast"
    REFLECT = "Reflect"
    SPLASH = "Splash"
    AIM = "Aim Extra"
    SIZE = "Size"


class Part(NamedTuple):
    """One Area's locations, Qualities and ranks of Extras."""

    locations: int
    qualities: tuple[Quality, ...]
    extras: Mapping[Extra, int]

    def rank(self, extra: Extra) -> int:
        return self.extras.get(extra, 0)


class Layout(dict[Area, Part]):
    """The `Part` of each Area."""

    def gear(self) -> Gear:
        """The layout as gear, which is how a sheet stores it. `laid_out` reads it back."""
        numbers = [(str(area), part.locations) for area, part in self.items()]
        for area, part in self.items():
            numbers += ((f"{area} {quality}", 1) for quality in part.qualities)
            numbers += ((f"{area} {extra}", rank) for extra, rank in part.extras.items())
        return Gear(LAYOUT, Kind.OPTIONAL, public=True, numbers=tuple(numbers))

    @cached_property
    def size(self) -> int:
        return USUAL_SIZE + min(part.rank(Extra.SIZE) for part in self.values())

    @cached_property
    def die(self) -> list[Area]:
        """The Area that each face of the location die hits."""
        return [area for area, part in self.items() for _ in range(part.locations)]

    def having(self, quality: Quality) -> list[Area]:
        return [area for area, part in self.items() if quality in part.qualities]

    def pools(self, capacity: int) -> Wounds:
        """Each Area's share of the unit's whole Threshold."""
        shares = _shares(capacity, *(part.locations for part in self.values()))
        return dict(zip(self, shares, strict=True))

    def lines(self) -> Iterator[str]:
        """The layout in words, one line for each Area and one for its Size."""
        first = 1
        for area, part in self.items():
            last = first + part.locations - 1
            extras = (f"{extra.name.title()} {rank}" for extra, rank in part.extras.items())
            faces = f"{first}-{last}" if last > first else first
            yield f"{faces} {area.title()}: {', '.join((*part.qualities, *extras))}"
            first = last + 1
        yield f"Size {self.size}"


@battle_cache(256)
def _shares(total: int, *weights: int) -> list[int]:
    """`total` split in proportion to the weights, with at least 1 each."""
    shares = [1] * len(weights)
    for _ in range(total - len(weights)):
        shares[max(range(len(weights)), key=lambda n: weights[n] / (shares[n] + 0.5))] += 1
    return shares


@battle_cache(256)
def laid_out(gear: Gear) -> Layout:
    """The layout that `Layout.gear` stored."""

    def part(area: Area) -> Part:
        ranks = {extra: gear.number(f"{area} {extra}") for extra in Extra}
        return Part(
            max(1, min(LOCATIONS, gear.number(area))),
            tuple(quality for quality in Quality if gear.number(f"{area} {quality}")),
            {extra: rank for extra, rank in ranks.items() if rank},
        )

    return Layout({area: part(area) for area in MAIMABLE})


@battle_cache(256)
def layout_of(sheet: Sheet) -> Layout | None:
    """A sheet's layout. A Remote or a Sidekick has none."""
    gear = sheet.find(LAYOUT)
    return laid_out(gear) if gear and gear.kind is Kind.OPTIONAL else None


def seat_of(gear: Gear) -> Area:
    """The Area that holds this gear. Gear in no Area counts as in the Torso."""
    return gear.area if gear.area in MAIMABLE else Area.TORSO


def after_hit(wounds: Wounds, pools: Wounds, area: Area, damage: int, splash: int = 0) -> Wounds:
    """The wounds after a hit. `splash` is the part of its Damage that hits a neighbour."""
    after, splash = dict(wounds), min(splash, max(0, damage - 1))
    for start, amount in (area, damage - splash), (NEIGHBOURS[area][0], splash):
        for each in (start, *NEIGHBOURS[start]):
            taken = min(amount, pools[each] - after[each])
            after[each], amount = after[each] + taken, amount - taken
    return after


def adjusted(wounds: Wounds, pools: Wounds, total: int) -> Wounds:
    """The wounds, reduced or increased to this total. A Burned Out Area is mended last."""
    after = {area: max(0, min(pools[area], taken)) for area, taken in wounds.items()}
    for _ in range(sum(after.values()) - total):
        hurt = (area for area in after if after[area])
        after[max(hurt, key=lambda area: (after[area] < pools[area], after[area]))] -= 1
    for _ in range(total - sum(after.values())):
        after[max(after, key=lambda area: pools[area] - after[area])] += 1
    return after


def burned_out(wounds: Wounds, pools: Wounds) -> list[Area]:
    """The Areas whose wounds fill their pools."""
    return [area for area, taken in wounds.items() if taken >= pools[area]]
