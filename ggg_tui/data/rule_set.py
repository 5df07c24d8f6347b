"""`RuleSet`, the description of one optional rule set, and helpers for writing one."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.data.reading import MAX_LIST, Table
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.rulebook import Rulebook
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import Gear, Kind, Sheet, is_reserve
from ggg_tui.rules.state import Effect, Unit


class RuleSet:
    """An optional rule set: all that the rest of the game knows of it.

    A subclass sets `name`, `title` and `folder`, and overrides what it needs. Its battle rules
    are ordinary abilities, which its module imports.
    """

    name: str  # As `--variant` and stored files have it.
    title: str  # The name of its own rules entry.
    folder: Path  # It holds `entries.toml`, and perhaps `operations/` and `extras/`.
    readers: tuple[Callable[[Content], object], ...] = ()  # Of its other files, for `ggg check`.
    menu_order = 100  # Lists show the lowest first.
    setup_order = 100  # When several are on, the lowest equips the units first.

    # Its keys in a unit file.
    keys: tuple[str, ...] = ()  # Those at the top of the file.
    inner_keys: tuple[str, ...] = ()  # Those inside its tables.
    list_keys: tuple[str, ...] = ()  # Those, at any depth, that hold a list of names.
    named_tables: tuple[str, ...] = ()  # Top-level tables whose keys are the player's own names.

    zone_effects: tuple[str, ...] = ()  # The abilities that it can leave lying on a Zone.

    # Its parts for the layers above, each as "module:name". They are imported on first use.
    behaviours = ""  # A dict from the name of a piece of gear to its holder's `Behaviour`.
    season_rules = ""  # A subclass of `SeasonRules`.
    hangar_page = ""  # A subclass of `HangarPage`.

    def read(self, content: Content, top: Table, sheet: Sheet) -> Iterable[Gear]:
        """The designs under its keys of a unit file. `sheet` holds the rest of the file."""
        return ()

    def problems(self, content: Content, sheet: Sheet, xp: int) -> Iterable[str]:
        """The ways in which a unit's designs break its build rules."""
        return ()

    def own(self, sheet: Sheet) -> list[Gear]:
        """The unit's designs for this rule set, unlocked so that they can join its gear."""
        return [evolve(gear, lock="") for gear in sheet.dormant if gear.lock == self.name]

    def extend(self, setup: Setup) -> Setup:
        """The setup with what this rule set adds to the battle itself. It runs before `equip`."""
        return evolve(setup, rules=(*setup.rules, optional_gear(self.title)))

    def equip(self, content: Content, starter: Starter, setup: Setup, finale: str) -> Sheet:
        """The sheet that a unit fights with: its designs as gear, and defaults for any it lacks."""
        return with_gear(starter.sheet, self.own(starter.sheet))

    def ready_for_odds(self, rulebook: Rulebook, attacker: Unit) -> None:
        """Give an attacker what it would build up in battle, so that its odds can be shown."""

    def price(self, entry: Entry) -> str:
        """The cost of one of its entries, in words."""
        return f"{entry.cost} UP" if entry.cost else ""

    def details(self, content: Content, entry: Entry) -> Iterable[str]:
        """The lines that the codex shows after the text of one of its entries."""
        return ()

    def is_valid_gear(self, gear: Gear) -> bool:
        """Whether gear read from a save holds what this rule set's abilities rely on."""
        return True

    def is_valid_effect(self, effect: Effect) -> bool:
        """Whether an effect read from a save holds what this rule set's Conditions rely on."""
        return True


def optional_gear(name: str, **more: Any) -> Gear:
    """A piece of optional gear that both sides can see."""
    return Gear(name, Kind.OPTIONAL, public=True, **more)


def with_gear(sheet: Sheet, gear: Iterable[Gear]) -> Sheet:
    return evolve(sheet, gear=(*sheet.gear, *gear))


def counted_names(table: Table, key: str) -> Iterator[tuple[str, int]]:
    """The names and counts in a list such as `["Strong (2)", "Burn"]`. No number means 1."""
    total = 0
    for written in table.names(key):
        parts = re.fullmatch(r"(.+?) ?\( ?(\d{1,2}) ?\)", written)
        name, count = (parts[1], int(parts[2])) if parts else (written, 1)
        total += count
        yield name, count
    if total > MAX_LIST:
        table.note(key, f"adds up to more than the limit of {MAX_LIST}")


def best_weapon_type(gear: Iterable[Gear]) -> str:
    """The Weapon Type of the most expensive Weapon among these, or "" if there is none."""
    own = (each for each in gear if not is_reserve(each.lock))
    arms = [(each.cost, not each.public, each.weapon) for each in own if each.weapon]
    return max(arms, key=lambda arm: arm[:2])[2].type if arms else ""
