"""What a unit costs, and what makes it legal (pp. 44, 62-74, 115, 116)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, product
from math import ceil
from typing import NamedTuple

from attrs import asdict, evolve

from ggg_tui.common.names import fold
from ggg_tui.data.content import Content
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import (
    EQUIPMENT,
    LAST_LEVEL,
    MAIMABLE,
    MOST_ARCHETYPES,
    POWERS,
    Area,
    Gear,
    Kind,
    Label,
    Sheet,
    Tier,
    is_reserve,
)

STARTING_UP = 30
ARCHETYPE_UP = 10
ENHANCEMENTS_PER_ARC, MAX_ENHANCEMENTS = 3, 5
STARTING_POWERS, MAX_PACKAGES = 3, 2
GRUNT_UP, GRUNT_WEAPONS = 10, 2
BOSS_ENHANCEMENT = 5
# What a Boss may take in place of one of its own entries, and what a Rival gives up for one.
BOSS_SWAP_POWERS, BOSS_SWAP_UP, BOSS_SWAP_WEAPONS = 3, 15, 3
CHEAP, EXPENSIVE = ("evasion", "threshold", "penetration"), ("accuracy", "armor", "energy")
LIMITED = ("Slow", "Technique", "One-Shot", "Remote")  # A unit may have one Weapon with each.
_REPEATABLE = ("sub_unit", "combination")
CONTAINERS = ("alternate_form", *_REPEATABLE)  # The groups of entries that no set may hold.
BOSS_KINDS = (Kind.BOSS_POWER, Kind.BOSS_ARCHETYPE, Kind.BOSS_WEAPON)


class Limit(NamedTuple):
    """How much of one budget is used. `short` names it in the hangar, and `what` in a problem."""

    short: str
    what: str
    used: int
    most: int


class Allowance(NamedTuple):
    """What a Season allows a unit beyond its file."""

    enhancements: int = 0  # Added to the limit for its Arc.
    gear: tuple[Gear, ...] = ()  # It costs no UP, and obeys every other build rule.


NO_ALLOWANCE = Allowance()


def over_limit(what: str, count: int, most: int) -> Iterator[str]:
    """One problem if `count` is more than `most`, or else none."""
    if count > most:
        yield f"{what}: {count}, and the limit is {most}"


def enhancement_price(attribute: str, purchase: int) -> int:
    """The UP for the `purchase`th Enhancement to an Attribute."""
    return purchase * (2 if attribute in EXPENSIVE else 1)


def cost_of(content: Content, gear: Gear, sets: dict[str, int]) -> int:
    """The UP that gear costs with its choice. `sets` gives the UP in each of the unit's sets."""
    entry = content.entries[gear.name]
    if entry.kind is not Kind.UPGRADE:
        return entry.cost
    if entry.choice == "sets":
        costliest = max(sets[name] for name in gear.choices)
        surcharge = entry.number("surcharge") * max(1, ceil(costliest / 10))
        return costliest * (len(gear.choices) - 1) + surcharge
    if entry.choice == "active defense":
        return content.entries[Label.parse(gear.choice).name].cost
    if "each" in entry.numbers:
        return entry.number("each") * (len(gear.choices) - 1)
    return entry.cost + (sets[gear.choice] if entry.choice == "set" else 0)


def allowed_areas(
    content: Content, gear: Gear, tier: Tier, *, in_a_form: bool = False
) -> tuple[Area, ...]:
    entry = _entry(content, gear)
    if entry.area == "other" or _is_remote(gear) or gear.kind is Kind.BOSS_WEAPON:
        return (Area.OTHER,)
    if entry.area == "core" or (in_a_form and entry.group == "module"):
        return (Area.CORE,)
    return (*MAIMABLE, Area.OTHER) if tier is Tier.BOSS else MAIMABLE


def gear_by_unit(sheet: Sheet) -> list[list[Gear]]:
    """The mecha's own gear, with all its forms and Packs, and then each Sidekick's."""
    apart = sheet.sidekick_locks
    own = [g for g in sheet.gear if g.lock not in apart and not is_reserve(g.lock)]
    return [own, *([g for g in sheet.gear if g.lock == lock] for lock in apart)]


class BuildRules:
    """The build rules applied to one sheet: what it has spent, and what is illegal about it."""

    def __init__(self, content: Content, sheet: Sheet, allowance: Allowance = NO_ALLOWANCE) -> None:
        if allowance.gear:
            sheet = evolve(sheet, gear=(*sheet.gear, *(evolve(g, cost=0) for g in allowance.gear)))
        self._most_enhancements = ENHANCEMENTS_PER_ARC * sheet.arc + allowance.enhancements
        self._content, self._entry = content, partial(_entry, content)
        self._sheet, self._tier = sheet, sheet.tier
        self._enhancements = asdict(sheet.enhancements)
        # What the unit bought for itself: nothing implied by its Tier, and nothing inside a set.
        self._own = [g for g in sheet.gear if not (g.lock or sheet.tier in self._entry(g).implied)]
        self._own += _of(sheet.dormant, Kind.ARCHETYPE, Kind.POWER)

    def up_spent(self) -> int:
        spent, archetypes = _up(self._own, *EQUIPMENT), self._count(Kind.ARCHETYPE)
        if self._tier in (Tier.GRUNT, Tier.BOSS):
            return spent + ARCHETYPE_UP * archetypes
        spent += sum(gear.cost for gear in self._sheet.dormant)
        if self._tier is Tier.RIVAL:
            spent += BOSS_SWAP_UP * self._count(Kind.BOSS_ARCHETYPE, Kind.BOSS_WEAPON)
        for name, count in self._enhancements.items():
            spent += sum(range(count + 1)) * (2 if name in EXPENSIVE else 1)
        return spent + ARCHETYPE_UP * max(0, archetypes - 1)

    def budget(self, xp: int = 0) -> list[Limit]:
        """The limits of the unit's Tier, with how much of each it has used."""
        arc = self._sheet.arc
        if self._tier is Tier.GRUNT:
            return [
                Limit("Upgrade UP", "UP in Upgrades", _up(self._own, Kind.UPGRADE), GRUNT_UP),
                Limit("Weapons", "Weapons", self._count(Kind.WEAPON), GRUNT_WEAPONS),
            ]
        if self._tier is Tier.BOSS:
            slots = self._boss_slots()
            firsts = zip(("Power", "Archetype", "Weapon"), slots, strict=True)
            what = "Boss Powers, Archetypes and Weapons past one of each"
            extra = Limit("More", what, sum(max(0, count - 1) for count in slots), arc - 1)
            return [*(Limit(name, name, min(1, count), 1) for name, count in firsts), extra]
        bought, powers = sum(self._enhancements.values()), self._count(Kind.POWER)
        if self._tier is Tier.RIVAL:
            powers += BOSS_SWAP_POWERS * self._count(Kind.BOSS_POWER)
        return [
            Limit("UP", "UP spent", self.up_spent(), STARTING_UP + xp),
            Limit("Enhancements", "Enhancements", bought, self._most_enhancements),
            Limit("Powers", "Powers", powers, STARTING_POWERS + arc - 1),
        ]

    def problems(self, xp: int = 0) -> Iterator[str]:
        for limit in self.budget(xp):
            yield from over_limit(limit.what, limit.used, limit.most)
        if self._tier is Tier.GRUNT:
            yield from self._two_attributes(self._sheet.arc - 1)
            for gear in _of(self._own, Kind.POWER, Kind.ARCHETYPE):
                yield f"a Grunt cannot have {gear.name}"
        elif self._tier is Tier.BOSS:
            yield from self._two_attributes(BOSS_ENHANCEMENT)
        else:
            yield from self._pc_or_rival()
        for check in self._enemy_gear, self._areas, self._multiples, self._combinations, self._sets:
            yield from check()

    def _count(self, *kinds: Kind) -> int:
        return len(_of(self._own, *kinds))

    def _held_sets(self) -> Iterator[tuple[Gear, Entry, tuple[Gear, ...]]]:
        """Each set of gear, after the gear that holds it and that gear's entry."""
        for gear in self._own:
            entry = self._entry(gear)
            names = {"sets": gear.choices, "set": [gear.choice]}.get(entry.choice, ())
            yield from ((gear, entry, self._sheet.set_named(name)) for name in names)

    def _boss_slots(self) -> list[int]:
        """The Powers, Archetypes and Weapons that a Boss has taken, or swapped for plain ones."""
        upgrades = _up(self._own, Kind.UPGRADE) + ARCHETYPE_UP * self._count(Kind.ARCHETYPE)
        return [
            self._count(Kind.BOSS_POWER) + ceil(self._count(Kind.POWER) / BOSS_SWAP_POWERS),
            self._count(Kind.BOSS_ARCHETYPE) + ceil(upgrades / BOSS_SWAP_UP),
            self._count(Kind.BOSS_WEAPON) + ceil(self._count(Kind.WEAPON) / BOSS_SWAP_WEAPONS),
        ]

    # Each method below yields the problems of one kind.

    def _pc_or_rival(self) -> Iterator[str]:
        for name, count in self._enhancements.items():
            yield from over_limit(f"Enhancements to {name.title()}", count, MAX_ENHANCEMENTS)
        sub_units = sum(self._entry(gear).group == "sub_unit" for gear in self._own)
        slots = max(1, self._count(Kind.ARCHETYPE)) + max(0, sub_units - 1)
        what = "Archetypes, counting each Sub Unit after the first"
        yield from over_limit(what, slots, MOST_ARCHETYPES)
        packages = {self._entry(power).group for power in _of(self._own, Kind.POWER)} - {"common"}
        yield from over_limit("Packages of Powers", len(packages), MAX_PACKAGES)

    def _two_attributes(self, most: int) -> Iterator[str]:
        for group in CHEAP, EXPENSIVE:
            raised = {name: count for name in group if (count := self._enhancements[name])}
            if len(raised) > 1:
                yield f"a {self._tier.title()} raises only one of {', '.join(group).title()}"
            for name, count in raised.items():
                yield from over_limit(f"Enhancements to {name.title()}", count, most)

    def _enemy_gear(self) -> Iterator[str]:
        if self._tier in (Tier.BOSS, Tier.RIVAL):
            most = min(MOST_ARCHETYPES, (self._sheet.arc + 1) // 2)
            yield from over_limit("Boss Archetypes", self._count(Kind.BOSS_ARCHETYPE), most)
            return
        for gear in _of(self._sheet.gear, *BOSS_KINDS):
            yield f"{gear.name} is for Bosses and Rivals"
        for gear in self._sheet.gear:
            if self._tier is Tier.PC and self._entry(gear).group == "enemy":
                yield f"{gear.name} is a Feature for enemies"

    def _areas(self) -> Iterator[str]:
        forms = [held for _, entry, held in self._held_sets() if entry.choice == "sets"]
        for placed, in_a_form in (self._own, False), (chain(*forms), True):
            for gear in _of(placed, *EQUIPMENT):
                allowed = allowed_areas(self._content, gear, self._tier, in_a_form=in_a_form)
                if gear.area not in allowed:
                    yield f"{gear.name} goes in {' or '.join(allowed)}, not {gear.area}"

    def _multiples(self) -> Iterator[str]:
        sheet = self._sheet
        # Of one entry's forms, and of all Hidden Powers, only one is ever worn. Packs always are.
        choices: dict[str, list[tuple[Gear, ...]]] = {}
        packs: list[Gear] = []
        for holder, entry, held in self._held_sets():
            yield from self._copies(held)
            if entry.choice == "sets" or holder.kind is Kind.POWER:
                choices.setdefault(entry.name, []).append(held)
            elif holder.choice not in dict(sheet.builds):
                packs += held
        for sets in product(*choices.values()):
            worn = [*self._own, *chain(*sets)]
            yield from self._copies(worn)
            yield from self._modules(worn + packs)
        mecha, *sidekicks = gear_by_unit(sheet)
        yield from _limited_weapons(mecha)
        for gear in sidekicks:
            yield from self._modules(gear)
            yield from _limited_weapons(gear)
        for berserk in (gear for gear in sheet.gear if gear.lock == LAST_LEVEL):
            if any(g.name == berserk.name and g.lock != LAST_LEVEL for g in sheet.gear):
                yield f"{berserk.name} is the Berserker Weapon, and cannot be bought as well"

    def _copies(self, gear: Iterable[Gear]) -> Iterator[str]:
        # Only Powers and Combinations may be taken again with another choice (pp. 44, 72).
        names = Counter(
            g.label if g.kind in POWERS or self._entry(g).group in _REPEATABLE else g.name
            for g in gear
        )
        for name, count in names.items():
            yield from over_limit(f"Copies of {name}", count, 1)

    def _modules(self, gear: Iterable[Gear]) -> Iterator[str]:
        modules = {each.name for each in gear if self._entry(each).group == "module"}
        return over_limit("Modules", len(modules), 1)

    def _combinations(self) -> Iterator[str]:
        components = sum(self._entry(gear).choice == "unit" for gear in self._own)
        yield from over_limit("Component Units", components, 1)
        name = self._sheet.name
        for gear in self._own:
            # Its cost counts every name but one, so leaving this unit out would make it cheaper.
            if "each" in self._entry(gear).numbers and fold(name) not in map(fold, gear.choices):
                yield f"{gear.name} names the whole team, so it must name {name} too"

    def _sets(self) -> Iterator[str]:
        for gear in _of(self._sheet.gear, Kind.BOSS_WEAPON):
            if gear.lock:  # It has no cost in UP, so there it would be free.
                yield f"{gear.name} cannot go in a set or in the reserve"
        for holder, entry, held in self._held_sets():
            for gear in held:
                if (
                    self._entry(gear).group in CONTAINERS
                    or (_is_remote(gear) and holder.kind is not Kind.POWER)
                    or (gear.kind is Kind.FEATURE and entry.choice != "sets")
                ):
                    yield f"{holder.name} cannot hold {gear.name}"
            label, limit = holder.label, entry.number
            weapons, upgrades = _up(held, Kind.WEAPON), _up(held, Kind.UPGRADE)
            if "weapon_up" in entry.numbers:
                yield from over_limit(f"UP in Weapons of {label}", weapons, limit("weapon_up"))
                yield from over_limit(f"UP in Upgrades of {label}", upgrades, limit("up"))
            elif "up" in entry.numbers:
                yield from over_limit(f"UP in {label}", sum(g.cost for g in held), limit("up"))


def _entry(content: Content, gear: Gear) -> Entry:
    """The gear's rules entry, or a blank one for a custom Weapon."""
    return content.rulebook.entry_of(gear)


def _of(gear: Iterable[Gear], *kinds: Kind) -> list[Gear]:
    return [item for item in gear if item.kind in kinds]


def _up(gear: Iterable[Gear], *kinds: Kind) -> int:
    return sum(item.cost for item in _of(gear, *kinds))


def _is_remote(gear: Gear) -> bool:
    return gear.weapon is not None and "Remote" in gear.weapon.keywords


def _limited_weapons(gear: Iterable[Gear]) -> Iterator[str]:
    weapons = {item.name: item.weapon for item in gear if item.weapon}
    for keyword in LIMITED:
        count = sum(keyword in weapon.keywords for weapon in weapons.values())
        yield from over_limit(f"{keyword} Weapons", count, 1)
