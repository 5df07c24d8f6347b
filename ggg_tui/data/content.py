"""`Content`: everything that the game reads from the base pack, the player's files and packs.

It is made where the program starts, by `ggg_tui.packs.load_content`, and passed down. The rules
entries are its attributes. Every other kind has a reader marked `@per_content`, in the layer that
uses it, such as `library.shipped_units(content)` and `campaign_list.campaigns(content)`.

Packs' copies and house rules make another `Content`, with caches of its own: see `data.homebrew`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import ggg_tui.abilities
import ggg_tui.rules.phases  # noqa: F401  (Both register behaviours.)
from ggg_tui.data.entry_file import read_entries, short_name
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.data.plugin_entries import plugin_entries
from ggg_tui.data.reading import FileError
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.homebrew import NO_HOMEBREW, Homebrew
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.sheet import ON_FOOT, Gear, Kind

if TYPE_CHECKING:
    from ggg_tui.data.pack import Pack
    from ggg_tui.data.rule_set import RuleSet

Reader = TypeVar("Reader", bound=Callable[..., object])


def per_content(read: Reader) -> Reader:
    """Cache `read(owner, *args)` on its first argument, which is a `Content` or a `Pack`."""

    @wraps(read)
    def cached(owner: Content | Pack, *args: object) -> object:
        try:
            return owner.results[read, args]
        except KeyError:
            pass
        return owner.results.setdefault((read, args), read(owner, *args))

    return cast(Reader, cached)


class Content:
    """One set of rules entries, units, operations, Scenes and campaigns. Each is read on demand."""

    def __init__(
        self,
        check_pack: Callable[[Pack], list[FileError]],
        base: Path = BASE_PACK,
        homebrew: Homebrew = NO_HOMEBREW,
    ) -> None:
        """`check_pack` lists a pack's mistakes. It is passed in, as it needs the higher layers."""
        self.check_pack = check_pack
        self.base = base
        self.homebrew = homebrew
        self.results: dict[object, object] = {}  # The cache of `@per_content`.

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle without the cache. A worker process reads the files again as it needs them."""
        return Content, (self.check_pack, self.base, self.homebrew)

    @cached_property
    def book(self) -> Content:
        """The same content with no pack's copies or house rules."""
        return self if self.homebrew == NO_HOMEBREW else Content(self.check_pack, self.base)

    def under(self, homebrew: Homebrew) -> Content:
        """The same content with exactly these copies and house rules, such as a save's."""
        return self if homebrew == self.homebrew else self.book._with(homebrew)

    @per_content
    def _with(self, homebrew: Homebrew) -> Content:
        if homebrew == NO_HOMEBREW:
            return self
        content = Content(self.check_pack, self.base, homebrew)
        content.book = self
        return content

    @cached_property
    def unsound(self) -> dict[Gear, str]:
        """The copies and house rules that are left out, with why. Only a save can have any."""
        from ggg_tui.data.entry_limits import faults

        given = (*self.homebrew.copies, *self.homebrew.house_rules)
        return {gear: fault for gear in given for fault in faults(self, gear)}

    def read(self, name: str, schema: dict[str, Any]) -> dict[str, Any]:
        """The values in a file of the base pack, checked against a schema of `data.schema`."""
        return read_checked(self.base / name, schema)

    @per_content
    def of_kind(self, kind: Kind) -> dict[str, Entry]:
        """The entries of one kind. A pilot's are found only here, since some share a name."""
        if self.book is not self:
            book, given = (
                self.book.of_kind(kind),
                (*self.homebrew.house_rules, *self.homebrew.copies),
            )
            sound = (gear for gear in given if gear.kind is kind and gear not in self.unsound)
            return book | {gear.name: book[gear.original].copied(gear) for gear in sound}
        added = {name: each for name, each in self._plugin_entries.items() if each.kind is kind}
        return self.shipped(kind) | added

    @cached_property
    def _plugin_entries(self) -> dict[str, Entry]:
        """The entries of the abilities that installed packages add."""
        _ = self.rule_sets  # First, so that a clash of names is blamed on the package.
        return plugin_entries(self.shipped)

    @per_content
    def shipped(self, kind: Kind) -> dict[str, Entry]:
        """The entries of one kind, without what packs and installed packages add or change."""
        if self.book is not self:
            return self.book.shipped(kind)
        found: dict[str, Entry] = {}
        for owner, path in self.entry_files(kind):
            entries = read_entries(path, kind, owner)
            if taken := sorted(entries.keys() & found.keys()):
                first = found[taken[0]].variant or found[taken[0]].group
                raise FileError(path, f"{taken[0]}: {first} has this entry too")
            found |= entries
        return found

    def entry_files(self, kind: Kind) -> list[tuple[str, Path]]:
        """The shipped files of one kind of entry, each after the rule set that owns it, if any."""
        if kind is Kind.PROTOTYPE:
            return [("", path) for path in sorted((self.base / "rules" / kind).glob("*.toml"))]
        path = self.base / "rules" / f"{kind}.toml"
        if kind is not Kind.OPTIONAL:
            return [("", path)]
        paths = {name: each.folder / "entries.toml" for name, each in self.rule_sets.items()}
        return sorted((paths | {"shared": path}).items())

    @cached_property
    def rule_sets(self) -> dict[str, RuleSet]:
        """The optional rule sets, whose folders hold content too."""
        from ggg_tui.data.rule_sets import installed  # They read their own files through `Content`.

        return installed()

    @cached_property
    def shipped_folders(self) -> list[Path]:
        """The base pack's folder, and those of the rule sets."""
        return [self.base, *(each.folder for each in self.rule_sets.values())]

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """The rulebook's entries for mecha and battles."""
        kinds = (kind for kind in Kind if kind not in (*ON_FOOT, Kind.OPTIONAL))
        return {name: entry for kind in kinds for name, entry in self.of_kind(kind).items()}

    @cached_property
    def optional(self) -> dict[str, Entry]:
        """The entries of the optional rule sets."""
        return self.of_kind(Kind.OPTIONAL)

    @cached_property
    def every_entry(self) -> list[Entry]:
        return [entry for kind in Kind for entry in self.of_kind(kind).values()]

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.entries | self.optional)

    @cached_property
    def weapon_types(self) -> tuple[str, ...]:
        return tuple(name for name, each in self.entries.items() if each.group == "weapon_type")

    @per_content
    def named(self, *kinds: Kind) -> tuple[str, ...]:
        """The names of the rulebook's entries of these kinds."""
        return tuple(entry.name for entry in self.entries.values() if entry.kind in kinds)

    @per_content
    def in_group(self, group: str) -> dict[str, Entry]:
        """The optional entries of a group, by their names as a file gives them."""
        return {short_name(each): each for each in self.optional.values() if each.group == group}

    @per_content
    def listed_under(self, key: str) -> dict[str, Entry]:
        """The optional entries that a unit file lists among its `archetypes` or its `powers`."""
        return {name: entry for name, entry in self.optional.items() if entry.area == key}
