"""What packs add to the rules entries, and what they change in them."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from ggg_tui.common.classes import frozen
from ggg_tui.rules.sheet import Gear, Label, Sheet


@frozen(cache_hash=True)
class Homebrew:
    """Copies and house rules, as a save holds them. Each is gear that `Entry.copied` applies."""

    copies: tuple[Gear, ...] = ()
    house_rules: tuple[Gear, ...] = ()  # One for each entry that is changed.
    packs: tuple[str, ...] = ()  # The names of the packs that those come from.

    @property
    def label(self) -> str:
        """The words that say which house rules are on, or "" if none is."""
        return f"House rules: {', '.join(self.packs)}" if self.house_rules else ""

    def heading(self, title: str) -> str:
        """A report's title, with the label under it if there is one."""
        return f"{title}\n{self.label}" if self.label else title

    def original(self, name: str) -> str:
        """The name of the entry that this one is a copy of, or else its own."""
        return next((copy.copy_of for copy in self.copies if copy.name == name), name)

    def used_by(self, sheets: Iterable[Sheet]) -> "Homebrew":
        """The house rules, with only those copies that they or these units use."""
        names = {name for sheet in sheets for name in (sheet.chassis, *_names_in(sheet.gear))}
        names.update(_names_in(self.house_rules))
        return evolve(self, copies=tuple(copy for copy in self.copies if copy.name in names))


NO_HOMEBREW = Homebrew()


def _names_in(gear: Iterable[Gear]) -> Iterator[str]:
    """The names of the entries that this gear may depend on."""
    for item in gear:
        yield from item.weapon.shown_keywords if item.weapon else ()
        yield from (item.name,) if item.copy_of else ()
        yield from () if item.weapon else (Label.parse(item.choice).name,)  # An Active Defense.
