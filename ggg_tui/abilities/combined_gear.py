"""The gear that the lead of a Combination gains from its partners (p. 72)."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from ggg_tui.abilities.pieces import retune
from ggg_tui.abilities.sub_units import Assistant
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import counts_owned_by
from ggg_tui.rules.hooks import Condition
from ggg_tui.rules.sheet import (
    ARCHETYPES,
    EQUIPMENT,
    LAST_LEVEL,
    POWERS,
    Gear,
    Kind,
    Sheet,
    set_lock,
    set_name,
)
from ggg_tui.rules.state import Body, Effect, Fate, Unit


def absorb(
    battle: Battle, lead: Unit, others: list[Unit], barred: frozenset[str] = frozenset()
) -> None:
    """The lead gains the others' Upgrades and Weapons in the same Areas, and their Powers.

    A Weapon with a `barred` keyword stays behind.
    """
    for member in others:
        _rename_clashes(battle, member, lead)
        gear, locks = list(lead.sheet.gear), _own_sets(battle, member.sheet)
        sidekicks = member.sheet.sidekick_locks
        for held in member.sheet.gear:
            if held.lock in sidekicks:
                gear.append(held)
            elif _comes_along(battle, held, member, locks) and not barred & keywords_of([held]):
                lock = held.lock if held.lock in (*locks, LAST_LEVEL) else ""
                item = evolve(held, lock=lock, public=held.public or not member.secret)
                _add(gear, item, member, lead)
        builds = lead.sheet.builds + member.sheet.builds
        lead.sheet = evolve(lead.sheet, gear=tuple(gear), builds=builds)
        lead.unlocked += tuple(lock for lock in member.unlocked if lock in locks)
        member.effects = ()
        for piece in battle.pieces(member):
            if piece.body is Body.SIDEKICK:
                piece.owner = lead.id
            elif piece.fate is None:
                leave(battle, piece, Fate.STOWED)
    retune(battle, lead)


def _set_names(battle: Battle, gear: Gear) -> list[str]:
    """The sets of gear that an entry holds: its forms, its Pack, its Sidekick and so on."""
    entry = battle.armoury.entries.get(gear.name)
    choice = entry.choice if entry and not gear.weapon else ""
    return {"sets": gear.choices, "set": [gear.choice]}.get(choice, [])


def _own_sets(battle: Battle, sheet: Sheet) -> set[str]:
    return {set_lock(name) for gear in sheet.gear for name in _set_names(battle, gear)}


def _rename_clashes(battle: Battle, member: Unit, lead: Unit) -> None:
    """Tell a partner's sets and Assistants from those of the lead that have the same names."""
    taken = _own_sets(battle, lead.sheet) & _own_sets(battle, member.sheet)
    labels = {gear.label for gear in lead.sheet.gear}

    def name(old: str) -> str:
        return f"{member.id}'s {old}" if set_lock(old) in taken else old

    def lock(old: str) -> str:
        return set_lock(name(set_name(old))) if old in taken else old

    def renamed(gear: Gear) -> Gear:
        choice = ", ".join(map(name, _set_names(battle, gear))) or gear.choice
        if gear.name == Assistant.name and gear.label in labels:
            choice = f"{member.id}'s {gear.choice}".strip()
        return evolve(gear, choice=choice, lock=lock(gear.lock))

    origins = {gear.label: renamed(gear).label for gear in member.sheet.gear}
    for piece in battle.pieces(member):
        piece.origin = origins.get(piece.origin, piece.origin)
    builds = tuple((name(old), build) for old, build in member.sheet.builds)
    member.sheet = evolve(member.sheet, gear=tuple(map(renamed, member.sheet.gear)), builds=builds)
    member.unlocked = tuple(map(lock, member.unlocked))


def _comes_along(battle: Battle, gear: Gear, member: Unit, locks: set[str]) -> bool:
    """Archetypes and Sub Units are Upgrades (pp. 63, 71). Features are not."""
    entry = battle.armoury.entries.get(gear.name)
    if gear.lock not in ("", LAST_LEVEL, *locks, *member.unlocked):
        return False
    if gear.kind in ARCHETYPES:
        return entry is not None and not entry.variant
    return gear.kind in (*EQUIPMENT, *POWERS) and not (entry and entry.group == "combination")


def _add(gear: list[Gear], item: Gear, member: Unit, lead: Unit) -> None:
    """A second copy of a Weapon can be fired too. A second copy of anything else is a spare."""
    twin = next((each for each in gear if each.label == item.label and not each.lock), None)
    if twin and item.weapon and item.cost:
        gear.append(evolve(item, name=f"{member.id}'s {item.name}", copy_of=item.name))
    elif not twin or item.area is not twin.area:
        gear.append(item)
    if not twin and not item.weapon:
        _hand_over(item, member, lead)


def _hand_over(gear: Gear, member: Unit, lead: Unit) -> None:
    """Combining renews only Weapons. Anything else comes as it is: used, or still running."""
    theirs = counts_owned_by(member, {gear.name})
    lead.uses = {**lead.uses, **{key: lead.uses.get(key) or n for key, n in theirs.items()}}
    running = member.effect(gear.name)
    if running and gear.kind is Kind.UPGRADE and is_personal(running):
        lead.gain(running)


def keywords_of(gear: Iterable[Gear]) -> set[str]:
    return {keyword for item in gear if item.weapon for keyword in item.weapon.keywords}


def is_personal(effect: Effect) -> bool:
    return getattr(Condition.registry.get(effect.name), "personal", False)
