"""Reads a pack's `rules/`: its copies of entries, and its house rules."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from attrs import evolve, fields_dict

from ggg_tui.common.names import UnknownNameError, fold, match
from ggg_tui.data import weapon_file
from ggg_tui.data.content import Content
from ggg_tui.data.entry_copies import as_gear, changes
from ggg_tui.data.entry_limits import (
    CHANGEABLE,
    WEAPON,
    cost_limits,
    faults,
    has_cost,
    limits_of,
    why_not_copy,
)
from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.reading import EMPTY, MAX_LINE, FileError, Table
from ggg_tui.rules.entry import ATTRIBUTES, LINE_COUNTS, PLACEHOLDER, Entry
from ggg_tui.rules.sheet import ON_FOOT, Attributes, Gear, Kind, Weapon

FORMAT = 1
MAX_ENTRIES, MAX_COPY_NAME, MAX_LEVEL_TEXT = 200, 30, 120
COPY_OF = "copy_of"
# A table that is pasted from content/rules/ has these too. They may stay, but not change.
_FIXED: tuple[str, ...] = (
    "group",
    "area",
    "preset",
    "choice",
    "implied",
    "needs",
    "needs_intents",
    "worth",
)
_FIXED += ("section", "excludes", "span")
_UNREAD = ("page", "limits")
_KEYS = (COPY_OF, "cost", "numbers", "weapon", "attributes", *LINE_COUNTS, *_UNREAD, *_FIXED)
_WEAPON_KEYS = ("type", *WEAPON, *weapon_file.OUTRIGHT)
_RESERVED = "(),:"  # They mark choices in a unit's file, and the parts of a count's key.


class PackEntry(NamedTuple):
    """A copy or a house rule, with the file that gives it and its table there."""

    gear: Gear
    file: NamedFile
    values: dict[str, Any]


class PackRules(NamedTuple):
    """What a pack's `rules/` holds. Entries with mistakes are left out."""

    copies: tuple[PackEntry, ...] = ()
    house_rules: tuple[PackEntry, ...] = ()
    errors: tuple[FileError, ...] = ()


def is_rules(values: dict[str, Any], folder: str) -> bool:
    """Whether a file in a folder of this name is meant as a pack's rules."""
    tables = [value for key, value in values.items() if key != "format"]
    if not all(isinstance(each, dict) for each in tables):
        return False
    return folder == "rules" or any(COPY_OF in each for each in tables)


def read_rules(content: Content, files: Iterable[NamedFile]) -> PackRules:
    """The entries in these files, which follow the rulebook's own whatever `content` has on."""
    reader, errors, tops = _Reader(content.book), list[FileError](), {}
    for file in files:
        try:
            tops[file] = _top(file)
        except FileError as error:
            errors.append(error)
    tables = [(file, top, name) for file, top in tops.items() for name in top.values]
    if len(tables) > MAX_ENTRIES:
        file, top, name = tables[MAX_ENTRIES]
        top.note(name, f"is past the limit of {MAX_ENTRIES} entries in a pack")
    # Keywords come first, since a Weapon in any file may have one.
    for file, top, name in sorted(
        tables[:MAX_ENTRIES], key=lambda t: not reader.is_keyword(*t[1:])
    ):
        reader.read(file, top, name)
    errors += (FileError(file.path, *top.problems) for file, top in tops.items() if top.problems)
    return PackRules(tuple(reader.copies), tuple(reader.house_rules), tuple(errors))


def _top(file: NamedFile) -> Table:
    """A file's table of entries."""
    if not file.values():
        raise FileError(file.path, EMPTY)
    top = Table(file.values(), None, [])
    if "format" in top and not isinstance(top.values["format"], dict):
        top.number("format", 1, FORMAT)
        del top.values["format"]
    return top


class _Reader:
    """Reads one pack's entries, and notes each mistake in the table of its file."""

    def __init__(self, book: Content) -> None:
        self.book = book
        self.copies: list[PackEntry] = []
        self.house_rules: list[PackEntry] = []
        self._keywords = weapon_file.keywords_among(book.entries)
        self._taken = {fold(entry.name) for entry in book.every_entry}
        self._seen: set[tuple[Kind | None, str]] = set()  # A copy has no kind here.

    def is_keyword(self, top: Table, name: str) -> bool:
        values = top.values[name]
        given = values.items() if isinstance(values, dict) else ()
        originals = {fold(str(value)) for key, value in given if fold(key) == fold(COPY_OF)}
        return not originals.isdisjoint(map(fold, self._keywords))

    def read(self, file: NamedFile, top: Table, name: str) -> None:
        if not isinstance(top.values[name], dict):
            top.note(name, 'each entry is a table, under a heading such as ["Radiant Fist"]')
            return
        mistakes, table = len(top.problems), top.table(name, _KEYS)
        with top.noting(name):
            if COPY_OF in table:
                self._see(None, name)
                entry = self._original(top, name, table)
                gear = evolve(self._gear(table, entry), name=name, copy_of=entry.name)
            else:
                entry = self._changed_entry(file, name, table)
                self._see(entry.kind, name)
                gear = self._gear(table, entry)
            for fault in faults(self.book, gear) if len(top.problems) == mistakes else ():
                top.note(name, fault)
            if len(top.problems) == mistakes:
                self._keep(PackEntry(gear, file, top.values[name]), entry)

    def _see(self, kind: Kind | None, name: str) -> None:
        if (kind, fold(name)) in self._seen:
            raise ValueError("another of the pack's files has this entry too")
        self._seen.add((kind, fold(name)))

    def _keep(self, found: PackEntry, entry: Entry) -> None:
        if found.gear.copy_of:
            self.copies.append(found)
            if entry.kind is Kind.KEYWORD:
                self._keywords[found.gear.name] = entry.name
        elif changes(entry, found.gear):
            self.house_rules.append(found)

    def _original(self, top: Table, name: str, table: Table) -> Entry:
        """The entry that a copy follows. Raises if it has none, or if its own name is unfit."""
        if fold(name) in self._taken:
            raise ValueError(f"a copy needs a new name; to change this entry, leave {COPY_OF} out")
        if top.clean_text(name, name, MAX_COPY_NAME) == name and (
            not any(map(str.isalnum, name)) or any(mark in name for mark in _RESERVED)
        ):
            raise ValueError(f"a name needs a letter or a digit, and none of {' '.join(_RESERVED)}")
        table.require(COPY_OF)
        entries = {each.name: each for each in self.book.every_entry} | self.book.entries
        entry = entries[match(table.name(COPY_OF), entries, "entry of the rulebook")]
        if reason := why_not_copy(entry):
            raise ValueError(reason)
        return entry

    def _changed_entry(self, file: NamedFile, name: str, table: Table) -> Entry:
        """The entry that a house rule is for."""
        every = self.book.every_entry
        try:
            name = match(name, [each.name for each in every], "entry")
        except UnknownNameError as error:
            raise ValueError(f"{error}. A new entry needs {COPY_OF}".replace("?.", "?")) from None
        given = table.values.get("numbers")
        numbers = set(map(fold, given)) if isinstance(given, dict) else set()

        def fit(entry: Entry) -> tuple[bool, ...]:
            """A Trait and a Terrain share a name, so the numbers tell which, or else the file."""
            has_them = not numbers.isdisjoint(map(fold, entry.numbers))
            is_its_file = entry.kind == file.path.stem.lower().partition("-")[0]
            return has_them, is_its_file, entry.kind not in ON_FOOT

        entry = max((each for each in every if each.name == name), key=fit)
        if entry.kind not in CHANGEABLE:
            raise ValueError(
                f"a house rule cannot change a {entry.kind.title()}: it has no numbers"
            )
        return entry

    def _gear(self, table: Table, entry: Entry) -> Gear:
        for key in _FIXED:
            usual = getattr(entry, key)
            if table.values.get(key, usual) not in (
                usual,
                list(usual) if type(usual) is tuple else usual,
            ):
                table.note(key, f"cannot differ from that of {entry.name}")
        owns: dict[str, object] = {
            "cost": has_cost(entry) or table.values.get("cost") == 0,
            "weapon": entry.weapon,
            "attributes": entry.attributes,
        }
        owns |= {"numbers": entry.numbers} | {key: key in entry.templates for key in LINE_COUNTS}
        for key in (key for key, has in owns.items() if key in table and not has):
            table.note(key, f"{entry.name} has no {key} of its own")
            del table.values[key]
        return evolve(
            as_gear(entry),
            cost=table.number("cost", *cost_limits(entry), entry.cost),
            weapon=entry.weapon and self._weapon(table.table("weapon", _WEAPON_KEYS), entry.weapon),
            numbers=tuple((entry.flat_numbers | dict(_numbers(table, entry))).items()),
            terms=tuple(_words(table, entry)),
        )

    def _weapon(self, table: Table, weapon: Weapon) -> Weapon:
        kind = table.one_of("type", self.book.weapon_types, "type", weapon.type)
        weapon = weapon_file.with_numbers(table, evolve(weapon, type=kind))
        if weapon_file.KEYWORDS not in table:
            return weapon
        return weapon_file.with_keywords(table, evolve(weapon, keywords=()), self._keywords)


def _numbers(table: Table, entry: Entry) -> Iterator[tuple[str, int]]:
    """The numbers and Attributes that a table gives, by their keys in `Entry.flat_numbers`."""
    numbers = table.table("numbers", entry.numbers)
    for name, value in list(numbers.values.items()):
        if isinstance(usual := entry.numbers[name], tuple):
            del numbers.values[name]
            if isinstance(value, list) and len(value) == len(usual):
                numbers.values |= {f"{name}[{place}]": each for place, each in enumerate(value)}
            else:
                numbers.note(name, f"must be a list of {len(usual)} whole numbers")
    attributes = table.table("attributes", fields_dict(Attributes))
    for prefix, given in ("", numbers), (ATTRIBUTES, attributes):
        for name in given.values:
            key = prefix + name
            (least, most), usual = limits_of(entry, key), entry.flat_numbers[key]
            if least == most and given.values[name] != usual:
                given.note(
                    name, f"must stay {usual}, since the rule of {entry.name} is built on it"
                )
            else:
                yield key, given.number(name, least, most, usual)


def _words(table: Table, entry: Entry) -> Iterator[tuple[str, str]]:
    """The lines of text that a table gives in place of the entry's, as `Gear.terms`."""
    for key, count in LINE_COUNTS.items():
        if count == 1:
            lines = [table.line(key, MAX_LINE)]
        else:
            texts = (table.clean_text(key, each, MAX_LEVEL_TEXT) for each in table.texts(key))
            lines = [" ".join(each.split()) for each in texts]
        if any(lines) and tuple(lines) != entry.templates[key]:
            yield from ((key, line) for line in lines)
        # Any other words in braces are the author's own text.
        for word in (word for line in lines for word, _ in PLACEHOLDER.findall(line)):
            near = get_close_matches(word.lower(), entry.flat_numbers, 1, 0.8)
            if near and word not in entry.flat_numbers:
                table.note(key, f'no number is called "{word}"; did you mean "{near[0]}"?')


def write_changes(table: dict[str, Any], entry: Entry, gear: Gear) -> None:
    """Add to a table of `rules/` what a house rule changes in an entry, and nothing else."""
    for key, (_, value) in changes(entry, gear).items():
        group, _, name = key.rpartition(".")
        if key in LINE_COUNTS:
            table[key] = value[0] if LINE_COUNTS[key] == 1 else value
        elif key == "cost":
            table[key] = value
        elif name == weapon_file.KEYWORDS and gear.weapon:
            table.setdefault(group, {})[name] = gear.weapon.shown_keywords
        elif group:
            table.setdefault(group, {})[name] = value
        else:
            name, _, place = name.rstrip("]").partition("[")
            numbers, usual = table.setdefault("numbers", {}), entry.numbers[name]
            if isinstance(usual, tuple):
                numbers.setdefault(name, list(usual))[int(place)] = value
            else:
                numbers[name] = value
