"""Which rules entries a pack may copy or change, and the limits on their numbers."""

from collections.abc import Iterator, Mapping

from ggg_tui.data.content import Content
from ggg_tui.rules.entry import ATTRIBUTES, LINE_COUNTS, PRICE, Entry
from ggg_tui.rules.sheet import ARCHETYPES, EQUIPMENT, ON_FOOT, POWERS, Gear, Kind, Weapon

Limits = tuple[int, int]  # The least and the most.
BLAST, REMOTE = "Blast", "Remote"
COST, ATTRIBUTE, NATURE = (0, 30), (0, 30), (1, 10)
WEAPON = {
    "min_range": (0, 20),
    "max_range": (0, 20),
    "accuracy": (-10, 30),
    "penetration": (-10, 30),
    "energy": (0, 20),
}
# By a number's name. Those that divide, or count the faces of a die, cannot be 0.
NUMBERS: dict[Limits, tuple[str, ...]] = {
    (-3, 3): ("advantage",),
    (0, 5): ("advantages", "bonus", "dice", "genre", "halvings", "radius", "zones"),
    (1, 5): ("factor",),
    (0, 10): ("halves",),
    (1, 10): ("most", "refunded_on", "uses"),
    (0, 20): ("energy", "longest", "range", "replacement"),
    (1, 20): ("step",),
    (2, 20): ("sides",),
    (0, 30): (
        *("accuracy", "armor", "buffers", "dn", "each", "evasion", "penetration", "reduction"),
        *("surcharge", "threshold", "up", "weapon_up"),
    ),
}
_BY_NAME = {name: limits for limits, names in NUMBERS.items() for name in names}
_PAID_AGAIN = ("Telekinetic Strike", "Wormhole Assault")  # They buy as much as Energy allows.
_NO_MODULE = (f"{ATTRIBUTES}threshold", f"{ATTRIBUTES}energy")  # A Maim could not take these.

IN_SEASONS = (Kind.PROTOTYPE, Kind.SCAR)  # A pack's copies of these have folders of their own.
COPYABLE = (Kind.CHASSIS, *ARCHETYPES, Kind.FEATURE, *EQUIPMENT, Kind.KEYWORD, *POWERS)
# The numbers of these have too many meanings for limits by name.
_NEAR_THE_BOOK = (*IN_SEASONS, Kind.TRAIT, Kind.OPTIONAL)
CHANGEABLE = (
    *COPYABLE,
    *_NEAR_THE_BOOK,
    Kind.NATURE,
    *(Kind.ACTION, Kind.TERRAIN, Kind.CONDITION, Kind.CIRCUMSTANCE, Kind.TERM),
)
_PART_OF_THE_GAME = ("Mid-Scene Upgrade", "Synchro Attack")


def why_not_copy(entry: Entry) -> str | None:
    if entry.kind in IN_SEASONS:
        return f"a copy of {entry.name} goes in the pack's {entry.kind}s/ folder"
    if entry.group == "weapon_type" or entry.name in _PART_OF_THE_GAME:
        return f"{entry.name} cannot be copied, since other rules are built on it"
    if entry.kind in (*ON_FOOT, Kind.NATURE, Kind.OPTIONAL):
        return f"{entry.name} cannot be copied, since it belongs to pilots or to an optional rule"
    return None if entry.kind in COPYABLE else f"{entry.name} is nothing that a unit can take"


def has_cost(entry: Entry) -> bool:
    """Whether the entry's own `cost` is what a unit pays for it."""
    return bool(entry.cost) or entry.kind is Kind.WEAPON


def cost_limits(entry: Entry) -> Limits:
    return _near(entry.cost) if entry.cost and entry.kind in _NEAR_THE_BOOK else COST


def _near(usual: int) -> Limits:
    """The limits around one of the book's numbers. They keep its sign, and leave out 0."""
    return (2 * usual - 3, -1) if usual < 0 else (1, 2 * usual + 3)


def limits_of(entry: Entry, key: str) -> Limits:
    """The limits on one of `Entry.flat_numbers`."""
    name, usual = key.partition("[")[0], entry.flat_numbers[key]
    if key.startswith(ATTRIBUTES):
        return (0, 0) if entry.group == "module" and key in _NO_MODULE else ATTRIBUTE
    if own := next((each for each in entry.limits if each[0] == name), None):
        _, least, most = own
    elif entry.kind is Kind.NATURE:
        least, most = NATURE
    elif entry.kind in _NEAR_THE_BOOK or name not in _BY_NAME:
        least, most = _near(usual)
    else:
        least, most = _BY_NAME[name]
    if entry.name in _PAID_AGAIN:
        least = 1
    return min(least, usual), max(most, usual)


def faults(content: Content, gear: Gear) -> Iterator[str]:
    """The ways in which a copy or a house rule passes the limits."""
    book, entry = content.book.entries, content.book.of_kind(gear.kind).get(gear.original)
    if entry is None or entry.kind not in CHANGEABLE:
        yield "it follows no entry that it could"
        return
    if gear.copy_of and (
        reason := "its name is taken" if gear.name in book else why_not_copy(entry)
    ):
        yield reason
    numbers = dict(gear.numbers)
    for key in numbers.keys() & entry.flat_numbers.keys():
        yield from _outside(key, numbers[key], limits_of(entry, key))
    yield from _outside("cost", gear.cost, cost_limits(entry))
    if numbers.get("range[0]", 0) > numbers.get("range[1]", 0):
        yield "its least Range is more than its greatest"
    for key, count in LINE_COUNTS.items():
        if len(gear.terms_of(key)) not in (0, count if key in entry.templates else 0):
            yield f"{entry.name} has no {key}" if key == PRICE else f"{key} needs {count} lines"
    if gear.weapon and entry.weapon:
        yield from _weapon_faults(book, gear.weapon, entry.weapon)
    elif gear.weapon or entry.weapon:
        yield "only a Weapon has a Weapon's numbers"


def _weapon_faults(book: Mapping[str, Entry], weapon: Weapon, usual: Weapon) -> Iterator[str]:
    for key, limits in WEAPON.items():
        yield from _outside(key, getattr(weapon, key), limits)
    if weapon.min_range > weapon.max_range:
        yield "its least Range is more than its greatest"
    if weapon.custom or weapon.type not in book or book[weapon.type].group != "weapon_type":
        yield "it has no type"
    for word in {*weapon.keywords} - {*usual.keywords}:
        if word not in book or book[word].kind is not Kind.KEYWORD or word == REMOTE:
            yield f"it cannot gain the keyword {word}"
    for word in (BLAST, REMOTE):
        if word in usual.keywords and word not in weapon.keywords:
            yield f"its own rule needs the keyword {word}"


def _outside(key: str, number: int, limits: Limits) -> Iterator[str]:
    if not limits[0] <= number <= limits[1]:
        yield f"{key} must be from {limits[0]} to {limits[1]}"
