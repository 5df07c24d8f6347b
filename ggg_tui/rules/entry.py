"""A rules entry as data."""

from collections.abc import Mapping

from attrs import evolve, field

from ggg_tui.common.classes import frozen
from ggg_tui.rules.sheet import Attributes, Gear, Kind, Tier, Weapon

TEXT, PRICE = "text", "price"  # The keys of a copy's own words, in `Gear.terms`.


@frozen
class Entry:
    """A rule's name, text and numbers, as `content/` gives them."""

    name: str
    kind: Kind
    page: int
    text: str
    numbers: Mapping[str, int | tuple[int, ...]] = field(factory=dict)
    group: str = ""
    cost: int = 0
    area: str = ""  # Where an Upgrade goes: "core", "limb" for any other Area, or "other".
    preset: str = ""  # A choice that the entry makes for itself.
    choice: str = ""  # What goes in brackets after its name on a sheet.
    implied: tuple[Tier, ...] = ()  # Units of these Tiers have it without listing it.
    weapon: Weapon | None = None
    attributes: Attributes | None = None
    levels: tuple[str, ...] = ()  # What a Boss Archetype does at Levels 2, 3 and 4.
    tactics: tuple[str, ...] = ()  # How the AI plays such a Boss at Levels 1 to 4.
    advice: str = ""  # What a player can do about it.
    variant: str = ""  # The optional rule set that it belongs to.
    section: str = ""  # Its heading there, within its group.
    excludes: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # A Prototype is offered only to a squad that has one of these.
    needs_intents: bool = False  # A Prototype that does nothing unless intents are open.
    price: str = ""  # The drawback of a great Prototype.
    worth: float = 1.0  # A Prototype's strength, where a usual one's is 1.
    templates: tuple[str, str] = ("", "")  # `text` and `price`, before their numbers are filled in.

    def number(self, name: str) -> int:
        value = self.numbers[name]
        assert isinstance(value, int)
        return value

    def copied(self, gear: Gear) -> "Entry":
        """The entry with the numbers that this gear holds, and a copy's own name and words."""
        own = {name: n for name, n in gear.numbers if isinstance(self.numbers.get(name), int)}
        numbers = {**self.numbers, **own}
        text, price = (template.format_map(numbers) for template in self.templates)
        text, price = (*gear.terms_of(TEXT), text)[0], (*gear.terms_of(PRICE), price)[0]
        return evolve(self, name=gear.name, numbers=numbers, text=text, price=price)
