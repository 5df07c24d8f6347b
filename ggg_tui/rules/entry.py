"""A rules entry as data."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import asdict, evolve, field, fields_dict

from ggg_tui.common.classes import frozen
from ggg_tui.rules.sheet import LEVELS, Attributes, Gear, Kind, Tier, Weapon

TEXT, PRICE, PACK = "text", "price", "pack"  # Keys in `Gear.terms`.
LINE_COUNTS = {TEXT: 1, PRICE: 1, "advice": 1, "levels": LEVELS - 1, "tactics": LEVELS}
ATTRIBUTES = "attributes."  # Begins the key of an Attribute among an entry's numbers.
PLACEHOLDER = re.compile(r"{([^{}]*?)(?::(\+))?}")  # A name, and a + if its sign is shown.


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
    span: str = ""  # What renews a Trait's limited uses: a "scene", an "episode" or an "arc".
    limits: tuple[tuple[str, int, int], ...] = ()  # A number's least and most in a house rule.
    # Its lines under each key of `LINE_COUNTS`, before their numbers are filled in.
    templates: Mapping[str, tuple[str, ...]] = field(factory=dict)
    copy_of: str = ""  # The entry whose rule it follows, if it is a copy.
    packs: tuple[str, ...] = ()  # The pack that adds this copy, or those that change the entry.

    @property
    def original(self) -> str:
        """The name of the entry that it is a copy of, or else its own."""
        return self.copy_of or self.name

    def number(self, name: str) -> int:
        value = self.numbers[name]
        assert isinstance(value, int)
        return value

    @property
    def flat_numbers(self) -> dict[str, int]:
        """Its numbers and Attributes one by one, as `armor`, `dn[0]` or `attributes.evasion`."""
        flat: dict[str, int] = {}
        for name, value in self.numbers.items():
            if isinstance(value, tuple):
                flat |= {f"{name}[{place}]": each for place, each in enumerate(value)}
            else:
                flat[name] = value
        raised = asdict(self.attributes) if self.attributes else {}
        return flat | {ATTRIBUTES + name: value for name, value in raised.items()}

    def copied(self, gear: Gear) -> "Entry":
        """The entry with the numbers that this gear holds, and a copy's own name and words."""
        flat = self.flat_numbers | dict(gear.numbers)
        numbers: dict[str, int | tuple[int, ...]] = {
            name: tuple(flat[f"{name}[{place}]"] for place in range(len(value)))
            if isinstance(value, tuple)
            else flat[name]
            for name, value in self.numbers.items()
        }
        raised = (flat[ATTRIBUTES + name] for name in fields_dict(Attributes))
        templates = {key: (*gear.terms_of(key),) or old for key, old in self.templates.items()}
        entry = evolve(
            self,
            numbers=numbers,
            attributes=self.attributes and Attributes(*raised),
            cost=gear.cost,
            weapon=gear.weapon,
            templates=templates,
            packs=(*gear.terms_of(PACK),),
            **_filled(templates, flat),
        )
        if gear.name == self.name:
            return entry
        # No unit has a copy for free, so a default Power's is one that any pilot may take.
        group = "common" if self.group == "default" else self.group
        return evolve(entry, name=gear.name, copy_of=self.name, page=0, implied=(), group=group)


def _filled(templates: Mapping[str, tuple[str, ...]], numbers: Mapping[str, int]) -> dict[str, Any]:
    """An entry's fields of text, with each {number} filled in. Any other braces stay."""

    def number(found: re.Match[str]) -> str:
        return format(numbers[found[1]], found[2] or "") if found[1] in numbers else found[0]

    def fill(line: str) -> str:  # `str.format` would let a pack read attributes.
        return PLACEHOLDER.sub(number, line)

    return {
        key: fill(lines[0]) if LINE_COUNTS[key] == 1 else tuple(map(fill, lines))
        for key, lines in templates.items()
    }
