"""Checks that a save's sheets and effects hold what their abilities rely on.

A name that this version does not know passes, since such a save can still be watched.
"""

from collections.abc import Callable

from attrs import astuple

from ggg_tui.abilities.active_defenses import ActiveDefense
from ggg_tui.abilities.beam_weapons import Disrupted
from ggg_tui.abilities.circumstances import LimitedOpenings, RecoveringEnemy
from ggg_tui.abilities.melee_weapons import Ruptured
from ggg_tui.abilities.pieces import BUILDS
from ggg_tui.abilities.remotes import Remote
from ggg_tui.abilities.solo_powers import KeepingUp
from ggg_tui.abilities.statuses import Burning
from ggg_tui.abilities.support import OverchargedBarrier, OverchargedEvasion, Overcharger
from ggg_tui.data import rule_sets
from ggg_tui.data.art import is_valid_art
from ggg_tui.data.gear_file import ATTRIBUTE_CHOICES
from ggg_tui.data.growth import MAX_ARC
from ggg_tui.rules.conditions import Aiming, Delaying, Suppressed
from ggg_tui.rules.grid import Terrain
from ggg_tui.rules.homebrew import NO_HOMEBREW, Homebrew
from ggg_tui.rules.hooks import Ability
from ggg_tui.rules.sheet import (
    ARCHETYPES,
    EQUIPMENT,
    MAX_STATISTIC,
    POWERS,
    Gear,
    Kind,
    Label,
    Sheet,
)
from ggg_tui.rules.state import Effect

MAX_GEAR = 2000  # A Combined Unit has that of several.
MAX_WEAPON_NUMBER = 500  # A rule set may design a Weapon with a Penetration of 384.
_CARRIED = (
    *ARCHETYPES,
    *EQUIPMENT,
    *POWERS,
    Kind.FEATURE,
    Kind.CIRCUMSTANCE,
    Kind.OPTIONAL,
    Kind.PROTOTYPE,
    Kind.SCAR,
)


def _is_count(choice: str) -> bool:
    return choice.isdecimal() and 0 < int(choice) <= MAX_STATISTIC


def _is_defense(label: str) -> bool:
    return issubclass(Ability.registry.get(Label.parse(label).name, Ability), ActiveDefense)


_CHOICES: dict[str, Callable[[str], bool]] = {
    RecoveringEnemy.name: _is_count,
    LimitedOpenings.name: _is_count,
    Overcharger.name: _is_defense,
    KeepingUp.name: lambda choice: choice in ATTRIBUTE_CHOICES,
    Remote.name: lambda choice: choice in BUILDS,
}
_SUBJECTS: dict[str, Callable[[str], bool]] = {
    OverchargedBarrier.name: _is_defense,
    OverchargedEvasion.name: _is_defense,
    KeepingUp.name: lambda subject: subject in map(str.lower, ATTRIBUTE_CHOICES),
}
_NEED_ANOTHER_UNIT = {each.name for each in (Aiming, Delaying, Suppressed, Ruptured, Burning)}


def is_zone_effect(name: str) -> bool:
    """Whether a `Patch` may have this name."""
    of_rule_sets = (effect for each in rule_sets.every() for effect in each.zone_effects)
    return name in (*Terrain, Disrupted.name, *of_rule_sets)


def is_valid_sheet(sheet: Sheet, homebrew: Homebrew = NO_HOMEBREW) -> bool:
    numbers = (*astuple(sheet.attributes), *astuple(sheet.enhancements))
    return (
        all(0 <= number <= MAX_STATISTIC for number in numbers)
        and 1 <= sheet.arc <= MAX_ARC
        and (sheet.pilot is None or 0 < sheet.pilot.willpower <= MAX_STATISTIC)
        and all(build in BUILDS for _, build in sheet.builds)
        and (sheet.art is None or is_valid_art(sheet.art))
        and len(sheet.gear) <= MAX_GEAR
        and all(is_valid_gear(gear, homebrew) for gear in sheet.gear)
    )


def _by_the_book(label: str, homebrew: Homebrew) -> str:
    """A choice or a subject, with the original's name if it is the label of a copy."""
    name = Label.parse(label).name
    return homebrew.original(name) if homebrew.original(name) != name else label


def is_valid_gear(gear: Gear, homebrew: Homebrew = NO_HOMEBREW) -> bool:
    names = [homebrew.original(gear.original)]
    choice = _by_the_book(gear.choice, homebrew) if names == [Overcharger.name] else gear.choice
    if weapon := gear.weapon:
        numbers = weapon.min_range, weapon.max_range, weapon.accuracy, weapon.penetration
        if any(abs(number) > MAX_WEAPON_NUMBER for number in (*numbers, weapon.energy)):
            return False
        names = [] if weapon.custom else names
        if any(homebrew.original(copy) not in (word, copy) for word, copy in weapon.renamed):
            return False
        names += (weapon.type, *weapon.keywords)
    return (
        gear.kind in _CARRIED
        and all(_CHOICES[name](choice) for name in names if name in _CHOICES)
        and all(0 <= number <= MAX_STATISTIC for _, number in gear.numbers)
        and (gear.kind is not Kind.PROTOTYPE or all(number for _, number in gear.numbers))
        and all(each.is_valid_gear(gear) for each in rule_sets.every())
    )


def is_valid_effect(effect: Effect, homebrew: Homebrew = NO_HOMEBREW) -> bool:
    if not all(each.is_valid_effect(effect) for each in rule_sets.every()):
        return False
    if effect.name in _NEED_ANOTHER_UNIT:
        return bool(effect.other)
    name = homebrew.original(effect.name)
    subject = effect.subject if name == KeepingUp.name else _by_the_book(effect.subject, homebrew)
    return name not in _SUBJECTS or _SUBJECTS[name](subject)
