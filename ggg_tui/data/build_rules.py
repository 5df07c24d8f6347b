"""What a unit costs, and what makes it legal (pp. 44, 62-74, 115, 116)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product
from typing import NamedTuple

from attrs import asdict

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
LIMITED = ("Slow", "Technique", "One-Shot", "Remote")
CONTAINERS = ("alternate_form", "sub_unit", "combination")
_BOSS_KINDS = (Kind.BOSS_POWER, Kind.BOSS_ARCHETYPE, Kind.BOSS_WEAPON)


def _entry(content: Content, gear: Gear) -> Entry:
    custom = gear.weapon is not None and gear.weapon.custom
    return Entry(gear.name, gear.kind, 0, "") if custom else content.rulebook.entries[gear.name]


def _up(gear: Iterable[Gear]) -> int:
    return sum(item.cost for item in gear)


def _fitted(content: Content, sheet: Sheet) -> list[Gear]:
    """What it bought for itself: nothing implied, and nothing inside a set."""
    own = [g for g in sheet.gear if not g.lock and sheet.tier not in _entry(content, g).implied]
    return own + _of(sheet.dormant, Kind.ARCHETYPE, Kind.POWER)


def _of(gear: Iterable[Gear], *kinds: Kind) -> list[Gear]:
    return [item for item in gear if item.kind in kinds]


def cost_of(content: Content, gear: Gear, sets: dict[str, int]) -> int:
    """An Upgrade whose cost depends on its choice. `sets` gives the UP in each set."""
    entry = content.entries[gear.name]
    if entry.kind is not Kind.UPGRADE:
        return entry.cost
    if entry.choice == "sets":
        dearest = max(sets[name] for name in gear.choices)
        surcharge = entry.number("surcharge") * max(1, -(-dearest // 10))
        return dearest * (len(gear.choices) - 1) + surcharge
    if entry.choice == "active defense":
        return content.entries[Label.parse(gear.choice).name].cost
    if "each" in entry.numbers:
        return entry.number("each") * (len(gear.choices) - 1)
    return entry.cost + (sets[gear.choice] if entry.choice == "set" else 0)


def up_spent(content: Content, sheet: Sheet) -> int:
    own = _fitted(content, sheet)
    spent = _up(_of(own, *EQUIPMENT))
    archetypes = len(_of(own, Kind.ARCHETYPE))
    if sheet.tier in (Tier.GRUNT, Tier.BOSS):
        return spent + ARCHETYPE_UP * archetypes
    bought = asdict(sheet.enhancements).items()
    spent += _up(sheet.dormant)
    if sheet.tier is Tier.RIVAL:
        spent += BOSS_SWAP_UP * len(_of(own, Kind.BOSS_ARCHETYPE, Kind.BOSS_WEAPON))
    spent += sum(n * (n + 1) // 2 * (2 if name in EXPENSIVE else 1) for name, n in bought)
    return spent + ARCHETYPE_UP * max(0, archetypes - 1)


class Limit(NamedTuple):
    short: str
    what: str
    used: int
    most: int


def budget(content: Content, sheet: Sheet, xp: int = 0) -> list[Limit]:
    """The limits that a builder keeps an eye on."""
    own = _fitted(content, sheet)
    if sheet.tier is Tier.GRUNT:
        return [
            Limit("Upgrade UP", "UP in Upgrades", _up(_of(own, Kind.UPGRADE)), GRUNT_UP),
            Limit("Weapons", "Weapons", len(_of(own, Kind.WEAPON)), GRUNT_WEAPONS),
        ]
    if sheet.tier is Tier.BOSS:
        slots = _boss_slots(own)
        firsts = zip(("Power", "Archetype", "Weapon"), slots, strict=True)
        what = "Boss Powers, Archetypes and Weapons past one of each"
        extra = Limit("More", what, sum(max(0, count - 1) for count in slots), sheet.arc - 1)
        return [*(Limit(name, name, min(1, count), 1) for name, count in firsts), extra]
    bought, powers = sum(asdict(sheet.enhancements).values()), len(_of(own, Kind.POWER))
    if sheet.tier is Tier.RIVAL:
        powers += BOSS_SWAP_POWERS * len(_of(own, Kind.BOSS_POWER))
    return [
        Limit("UP", "UP spent", up_spent(content, sheet), STARTING_UP + xp),
        Limit("Enhancements", "Enhancements", bought, ENHANCEMENTS_PER_ARC * sheet.arc),
        Limit("Powers", "Powers", powers, STARTING_POWERS + sheet.arc - 1),
    ]


def problems(content: Content, sheet: Sheet, xp: int = 0) -> list[str]:
    passed = (
        each
        for limit in budget(content, sheet, xp)
        for each in over_limit(limit.what, limit.used, limit.most)
    )
    of_tier = {Tier.GRUNT: _grunt, Tier.BOSS: _boss}.get(sheet.tier, _pilot_led)
    checks = of_tier, _areas, _multiples, _combinations, _sets
    return [*passed, *(problem for check in checks for problem in check(content, sheet))]


def over_limit(what: str, count: int, most: int) -> Iterator[str]:
    if count > most:
        yield f"{what}: {count}, and the limit is {most}"


def _pilot_led(content: Content, sheet: Sheet) -> Iterator[str]:
    own, bought = _fitted(content, sheet), asdict(sheet.enhancements)
    for name, count in bought.items():
        yield from over_limit(f"Enhancements to {name.title()}", count, MAX_ENHANCEMENTS)
    sub_units = sum(_entry(content, gear).group == "sub_unit" for gear in own)
    slots = max(1, len(_of(own, Kind.ARCHETYPE))) + max(0, sub_units - 1)
    yield from over_limit(
        "Archetypes, counting each Sub Unit after the first", slots, MOST_ARCHETYPES
    )
    powers = _of(own, Kind.POWER)
    packages = {_entry(content, power).group for power in powers} - {"common"}
    yield from over_limit("Packages of Powers", len(packages), MAX_PACKAGES)
    yield from (
        _boss_archetypes(content, sheet) if sheet.tier is Tier.RIVAL else _for_bosses_only(sheet)
    )
    for gear in sheet.gear:
        if sheet.tier is Tier.PC and _entry(content, gear).group == "enemy":
            yield f"{gear.name} is a Feature for enemies"


def _for_bosses_only(sheet: Sheet) -> Iterator[str]:
    return (f"{gear.name} is for Bosses and Rivals" for gear in _of(sheet.gear, *_BOSS_KINDS))


def _two_attributes(sheet: Sheet, most: int, what: str) -> Iterator[str]:
    bought = asdict(sheet.enhancements)
    for group in CHEAP, EXPENSIVE:
        raised = [name for name in group if bought[name]]
        if len(raised) > 1:
            yield f"{what} raises only one of {', '.join(name.title() for name in group)}"
        for name in raised:
            yield from over_limit(f"Enhancements to {name.title()}", bought[name], most)


def _grunt(content: Content, sheet: Sheet) -> Iterator[str]:
    own = _fitted(content, sheet)
    yield from _two_attributes(sheet, sheet.arc - 1, "a Grunt")
    yield from (f"a Grunt cannot have {g.name}" for g in _of(own, Kind.POWER, Kind.ARCHETYPE))
    yield from _for_bosses_only(sheet)


def _boss_slots(own: list[Gear]) -> list[int]:
    """The Powers, Archetypes and Weapons that a Boss has taken, or swapped for plain entries."""
    upgrades = _up(_of(own, Kind.UPGRADE)) + ARCHETYPE_UP * len(_of(own, Kind.ARCHETYPE))
    swaps = (
        -(-len(_of(own, Kind.POWER)) // BOSS_SWAP_POWERS),
        -(-upgrades // BOSS_SWAP_UP),
        -(-len(_of(own, Kind.WEAPON)) // BOSS_SWAP_WEAPONS),
    )
    return [len(_of(own, kind)) + swap for kind, swap in zip(_BOSS_KINDS, swaps, strict=True)]


def _boss(content: Content, sheet: Sheet) -> Iterator[str]:
    yield from _two_attributes(sheet, BOSS_ENHANCEMENT, "a Boss")
    yield from _boss_archetypes(content, sheet)


def _boss_archetypes(content: Content, sheet: Sheet) -> Iterator[str]:
    most = min(MOST_ARCHETYPES, (sheet.arc + 1) // 2)
    return over_limit(
        "Boss Archetypes", len(_of(_fitted(content, sheet), Kind.BOSS_ARCHETYPE)), most
    )


def _is_remote(gear: Gear) -> bool:
    return gear.weapon is not None and "Remote" in gear.weapon.keywords


def _holders(content: Content, sheet: Sheet) -> Iterator[tuple[Gear, Entry, tuple[Gear, ...]]]:
    """Each set of gear, with the entry that holds it."""
    for gear in _fitted(content, sheet):
        entry = _entry(content, gear)
        names = {"sets": gear.choices, "set": [gear.choice]}.get(entry.choice, ())
        yield from ((gear, entry, sheet.set_named(name)) for name in names)


def allowed_areas(
    content: Content, gear: Gear, tier: Tier, *, in_a_form: bool = False
) -> tuple[Area, ...]:
    entry = _entry(content, gear)
    if entry.area == "other" or _is_remote(gear) or gear.kind is Kind.BOSS_WEAPON:
        return (Area.OTHER,)
    if entry.area == "core" or (in_a_form and entry.group == "module"):
        return (Area.CORE,)
    return (*MAIMABLE, Area.OTHER) if tier is Tier.BOSS else MAIMABLE


def _areas(content: Content, sheet: Sheet) -> Iterator[str]:
    placed = [(gear, False) for gear in _fitted(content, sheet)]
    placed += [
        (g, True) for _, e, held in _holders(content, sheet) if e.choice == "sets" for g in held
    ]
    for gear, in_a_form in placed:
        allowed = allowed_areas(content, gear, sheet.tier, in_a_form=in_a_form)
        if gear.kind in EQUIPMENT and gear.area not in allowed:
            yield f"{gear.name} goes in {' or '.join(allowed)}, not {gear.area}"


def _copies(content: Content, gear: Iterable[Gear]) -> Iterator[str]:
    """Only Powers and Combinations may be taken again with another choice (pp. 44, 72)."""
    names = (
        g.label
        if g.kind in POWERS or _entry(content, g).group in ("sub_unit", "combination")
        else g.name
        for g in gear
    )
    for name, count in Counter(names).items():
        yield from over_limit(f"Copies of {name}", count, 1)


def _modules(content: Content, gear: Iterable[Gear]) -> Iterator[str]:
    return over_limit(
        "Modules", len({g.name for g in gear if _entry(content, g).group == "module"}), 1
    )


def _limited(gear: Iterable[Gear]) -> Iterator[str]:
    weapons = {item.name: item.weapon for item in gear if item.weapon}
    for keyword in LIMITED:
        count = sum(keyword in weapon.keywords for weapon in weapons.values())
        yield from over_limit(f"{keyword} Weapons", count, 1)


def gear_by_unit(sheet: Sheet) -> list[list[Gear]]:
    """What counts as one unit's: all the mecha's own forms and Packs, then each Sidekick."""
    apart = sheet.sidekick_locks
    own = [g for g in sheet.gear if g.lock not in apart and not is_reserve(g.lock)]
    return [own, *([g for g in sheet.gear if g.lock == lock] for lock in apart)]


def _multiples(content: Content, sheet: Sheet) -> Iterator[str]:
    own, (mecha, *sidekicks) = _fitted(content, sheet), gear_by_unit(sheet)
    # Of one entry's forms, and of all Hidden Powers, only one is ever worn. Packs always are.
    choices: dict[str, list[tuple[Gear, ...]]] = {}
    packs: list[Gear] = []
    for holder, entry, held in _holders(content, sheet):
        yield from _copies(content, held)
        if entry.choice == "sets" or holder.kind is Kind.POWER:
            choices.setdefault(entry.name, []).append(held)
        elif holder.choice not in dict(sheet.builds):
            packs += held
    for sets in product(*choices.values()):
        worn = [*own, *chain(*sets)]
        yield from _copies(content, worn)
        yield from _modules(content, (*worn, *packs))
    yield from _limited(mecha)
    for gear in sidekicks:
        yield from (*_modules(content, gear), *_limited(gear))
    for berserk in (gear for gear in sheet.gear if gear.lock == LAST_LEVEL):
        if any(g.name == berserk.name and g.lock != LAST_LEVEL for g in sheet.gear):
            yield f"{berserk.name} is the Berserker Weapon, and cannot be bought as well"


def _combinations(content: Content, sheet: Sheet) -> Iterator[str]:
    own = _fitted(content, sheet)
    yield from over_limit(
        "Component Units", sum(_entry(content, gear).choice == "unit" for gear in own), 1
    )
    for gear in own:
        # Its cost counts every name but one, so leaving this unit out would make it cheaper.
        if "each" in _entry(content, gear).numbers and fold(sheet.name) not in map(
            fold, gear.choices
        ):
            yield f"{gear.name} names the whole team, so it must name {sheet.name} too"


def _sets(content: Content, sheet: Sheet) -> Iterator[str]:
    for gear in _of(sheet.gear, Kind.BOSS_WEAPON):
        if gear.lock:  # It has no cost in UP, so there it would be free.
            yield f"{gear.name} cannot go in a set or in the reserve"
    for holder, entry, held in _holders(content, sheet):
        for gear in held:
            if (
                _entry(content, gear).group in CONTAINERS
                or (_is_remote(gear) and holder.kind is not Kind.POWER)
                or (gear.kind is Kind.FEATURE and entry.choice != "sets")
            ):
                yield f"{holder.name} cannot hold {gear.name}"
        if "weapon_up" in entry.numbers:
            weapons, upgrades = _up(_of(held, Kind.WEAPON)), _up(_of(held, Kind.UPGRADE))
            yield from over_limit(
                f"UP in Weapons of {holder.label}", weapons, entry.number("weapon_up")
            )
            yield from over_limit(f"UP in Upgrades of {holder.label}", upgrades, entry.number("up"))
        elif "up" in entry.numbers:
            yield from over_limit(f"UP in {holder.label}", _up(held), entry.number("up"))
