"""The gear that the lead of a Combination gains from its partners (p. 72)."""

from collections.abc import Iterable

from attrs import evolve

from ggg_tui.abilities.pieces import update_pieces
from ggg_tui.abilities.sub_units import Assistant
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.cores import leave
from ggg_tui.rules.counts import counts_owned_by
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


def transfer_gear(
    battle: Battle, lead: Unit, others: list[Unit], barred: frozenset[str] = frozenset()
) -> None:
    """Give the lead the others' Powers, and their Upgrades and Weapons in the same Areas.

    A Weapon with a `barred` keyword stays behind.
    """
    for member in others:
        _rename_clashes(battle, member, lead)
        gear, locks = list(lead.sheet.gear), _set_locks(battle, member.sheet)
        sidekicks = member.sheet.sidekick_locks
        for held in member.sheet.gear:
            if held.lock in sidekicks:
                gear.append(held)
            elif _is_transferred(battle, held, member, locks) and not barred & keywords_of([held]):
                lock = held.lock if held.lock in (*locks, LAST_LEVEL) else ""
                item = evolve(held, lock=lock, public=held.public or not member.secret)
                _add(battle, gear, item, member, lead)
        builds = lead.sheet.builds + member.sheet.builds
        lead.sheet = evolve(lead.sheet, gear=tuple(gear), builds=builds)
        lead.unlocked += tuple(lock for lock in member.unlocked if lock in locks)
        member.effects = ()
        for piece in battle.pieces(member):
            if piece.body is Body.SIDEKICK:
                piece.owner = lead.id
            elif piece.fate is None:
                leave(battle, piece, Fate.STOWED)
    update_pieces(battle, lead)


def _set_names(battle: Battle, gear: Gear) -> list[str]:
    """The sets of gear that an entry holds: its forms, its Pack, its Sidekick and so on."""
    entry = battle.rulebook.entries.get(gear.name)
    choice = entry.choice if entry and not gear.weapon else ""
    return {"sets": gear.choices, "set": [gear.choice]}.get(choice, [])


def _set_locks(battle: Battle, sheet: Sheet) -> set[str]:
    return {set_lock(name) for gear in sheet.gear for name in _set_names(battle, gear)}


def _rename_clashes(battle: Battle, member: Unit, lead: Unit) -> None:
    """Rename a partner's sets and Assistants where the lead has some of the same names."""
    taken = _set_locks(battle, lead.sheet) & _set_locks(battle, member.sheet)
    labels = {gear.label for gear in lead.sheet.gear}

    def name(old: str) -> str:
        return f"{member.id}'s {old}" if set_lock(old) in taken else old

    def lock(old: str) -> str:
        return set_lock(name(set_name(old))) if old in taken else old

    def renamed(gear: Gear) -> Gear:
        choice = ", ".join(map(name, _set_names(battle, gear))) or gear.choice
        if gear.original == Assistant.name and gear.label in labels:
            choice = f"{member.id}'s {gear.choice}".strip()
        return evolve(gear, choice=choice, lock=lock(gear.lock))

    origins = {gear.label: renamed(gear).label for gear in member.sheet.gear}
    for piece in battle.pieces(member):
        piece.origin = origins.get(piece.origin, piece.origin)
    builds = tuple((name(old), build) for old, build in member.sheet.builds)
    member.sheet = evolve(member.sheet, gear=tuple(map(renamed, member.sheet.gear)), builds=builds)
    member.unlocked = tuple(map(lock, member.unlocked))


def _is_transferred(battle: Battle, gear: Gear, member: Unit, locks: set[str]) -> bool:
    """Whether the lead gains this gear. Archetypes and Sub Units count as Upgrades (pp. 63, 71)."""
    entry = battle.rulebook.entries.get(gear.name)
    if gear.lock not in ("", LAST_LEVEL, *locks, *member.unlocked):
        return False
    if gear.kind in ARCHETYPES:
        return entry is not None and not entry.variant
    return gear.kind in (*EQUIPMENT, *POWERS) and not (entry and entry.group == "combination")


def _add(battle: Battle, gear: list[Gear], item: Gear, member: Unit, lead: Unit) -> None:
    """Add an item to `gear`. A second Weapon can be fired too, and any other copy is a spare."""
    duplicate = next((each for each in gear if each.label == item.label and not each.lock), None)
    if duplicate and item.weapon and item.cost:
        gear.append(evolve(item, name=f"{member.id}'s {item.name}", copy_of=item.name))
    elif not duplicate or item.area is not duplicate.area:
        gear.append(item)
    if not duplicate and not item.weapon:
        _transfer_state(battle, item, member, lead)


def _transfer_state(battle: Battle, gear: Gear, member: Unit, lead: Unit) -> None:
    """Pass an item's spent uses and running effect to the lead. Combining renews only Weapons."""
    theirs = counts_owned_by(member, {gear.name})
    lead.uses = {**lead.uses, **{key: lead.uses.get(key) or n for key, n in theirs.items()}}
    running = member.effect(gear.name)
    if running and gear.kind is Kind.UPGRADE and is_personal(battle, running):
        lead.gain(running)


def keywords_of(gear: Iterable[Gear]) -> set[str]:
    return {keyword for item in gear if item.weapon for keyword in item.weapon.keywords}


def is_personal(battle: Battle, effect: Effect) -> bool:
    """Whether an effect stays with a pilot, and not with the mecha, in a Combination."""
    return getattr(battle.rulebook.condition_class(effect.name), "personal", False)
