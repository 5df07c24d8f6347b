"""The point-buy design of one Supermove."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from ggg_tui.abilities.statuses import STATUSES
from ggg_tui.abilities.weapon_types import WEAPON_TYPES
from ggg_tui.common.names import fold, match
from ggg_tui.data.build_rules import over_limit
from ggg_tui.data.content import Content
from ggg_tui.data.entry_file import short_name
from ggg_tui.data.reading import Table, split_choice
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Kind, Sheet, Weapon
from ggg_tui.rulesets.supermoves.rules.moves import LEVEL, PARTNER, POWER, power
from ggg_tui.rulesets.supermoves.rules.offense import FLYING, Supermove
from ggg_tui.rulesets.supermoves.rules.support import SupportSupermove

SUPPORT = "Support"
TYPES = (*WEAPON_TYPES, SUPPORT)
LISTS = {"benefits": "benefit", "limitations": "limitation"}  # Each with its group of entries.
KEYS = ("type", LEVEL, POWER, "area", "partners", *LISTS)
MOST_LEVEL, MOST_POWER = 10, 14
_WIDE = {"Party Area", "Global Area"}


def choices_for(entry: Entry, sheet: Sheet) -> list[str]:
    """What may go in brackets after a benefit or a limitation."""
    own = [gear for gear in sheet.gear if not gear.lock]
    return {
        "status": [*STATUSES, *(area.title() for area in MAIMABLE)],
        "weapon type": list(WEAPON_TYPES),
        "kind of unit": ["Grunt", "Rival", "Boss", "PC", FLYING],
        "weapon": [gear.name for gear in own if gear.weapon],
        "upgrade": [gear.name for gear in own if gear.kind is Kind.UPGRADE],
    }.get(entry.choice, [])


def read_move(content: Content, name: str, table: Table, sheet: Sheet) -> Gear:
    """One Supermove from its table in a unit file. Mistakes are noted on the table."""
    table.require("type")
    kind = table.one_of("type", TYPES, "type", TYPES[0])
    level, strength = table.number(LEVEL, 1, MOST_LEVEL, 1), table.number(POWER, 0, MOST_POWER)
    terms = [term for key in LISTS for term in _terms(content, table, key, sheet)]
    taken = dict(terms)
    area = Area(table.one_of("area", MAIMABLE, "Area", Area.TORSO))
    most = 1 if "Close" in taken else content.optional[Supermove.name].number("range")
    weapon = Weapon(kind, 0, most, 0, power(strength), 0, (Supermove.name, *taken), custom=True)
    return Gear(
        name,
        Kind.OPTIONAL,
        Area.CORE if "Holistic" in taken else area,
        weapon=None if kind == SUPPORT else weapon,
        copy_of=SupportSupermove.name if kind == SUPPORT else "",
        numbers=((LEVEL, level), (POWER, strength)),
        terms=(*terms, *((PARTNER, each) for each in table.names("partners"))),
    )


def _terms(content: Content, table: Table, key: str, sheet: Sheet) -> Iterator[tuple[str, str]]:
    known = content.in_group(LISTS[key])
    known |= {entry.name: entry for entry in known.values()}
    for name, choice in map(split_choice, table.names(key)):
        with table.noting(key):
            entry = known[match(name, known, LISTS[key])]
            if entry.choice and not choice:
                raise ValueError(f"{name} needs its {entry.choice} in brackets")
            if choice and not entry.choice:
                raise ValueError(f"{name} takes no choice")
            if entry.choice in ("weapon", "upgrade"):  # Losing it breaks only a build rule.
                fitting = (each for each in choices_for(entry, sheet) if fold(each) == fold(choice))
                choice = next(fitting, choice)
            elif choice:
                choice = match(choice, choices_for(entry, sheet), entry.choice)
            yield entry.name, choice


def clauses_of(content: Content, move: Gear) -> list[tuple[Entry, str]]:
    """A move's benefits and limitations, each with its choice."""
    return [(content.optional[name], choice) for name, choice in move.terms if name != PARTNER]


def cost_of(entry: Entry, move: Gear) -> int:
    """A clause's cost on this move, in design points. A limitation's is negative."""
    taken, partners = set(dict(move.terms)), len(move.terms_of(PARTNER))
    free = "free_from" in entry.numbers and move.number(LEVEL) >= entry.number("free_from")
    if free and not (entry.name == "Revive" and taken & {"Side Effects Only", "Restore MP"}):
        return 0
    changes = {
        "Global Area": 1 if taken & {"Bio Only", "Mech Only"} else 0,
        "Drain": partners,
        "Close": 1 if taken & _WIDE else 0,
        "Exclude Self": 0 if taken & _WIDE else 1,
        "LifeUp": (-2 if "Bio Only" in taken else 0) + (-1 if "Mech Only" in taken else 0),
        "Organic Soul": -1 if "Machine Soul" in taken else 0,
    }
    return entry.cost + changes.get(entry.name, 0)


def points(content: Content, move: Gear) -> tuple[int, int]:
    """The design points that a move spends, and those that it has."""
    each = content.optional[Supermove.name].number("points")
    spent = move.number(POWER) + sum(cost_of(entry, move) for entry, _ in clauses_of(content, move))
    return spent, each * move.number(LEVEL) + len(move.terms_of(PARTNER))


def suits(entry: Entry, move: Gear) -> bool:
    """Whether a clause is allowed on this kind of move, attack or support."""
    return entry.section in ("", "attack" if move.weapon else "support")


def problems(content: Content, move: Gear, sheet: Sheet) -> Iterator[str]:
    """The ways in which a move breaks the design rules."""
    held, (spent, most) = clauses_of(content, move), points(content, move)
    for entry, choice in held:
        name = short_name(entry)
        if not suits(entry, move):
            yield f"{name} is only for {entry.section} moves"
        if choice and choice not in choices_for(entry, sheet):
            yield f"{name} needs {choice}"
        if "least_level" in entry.numbers and move.number(LEVEL) < entry.number("least_level"):
            yield f"{name} needs Level {entry.number('least_level')}"
        if entry.name == "Provoke" and move.terms_of(PARTNER):
            yield f"{name} is not for a combo"
    for (one, _), (other, _) in combinations(held, 2):
        if other.name in one.excludes or one.name in other.excludes:
            yield f"{short_name(one)} cannot go with {short_name(other)}"
    repeatable = ("status", "weapon type")
    lines = Counter((e.name, choice if e.choice in repeatable else "") for e, choice in held)
    yield from (f"{name} is taken twice" for (name, _), count in lines.items() if count > 1)
    yield from over_limit("design points", spent, most)
