"""What can be bought for one slot of a draft, with each choice that it takes."""

from collections.abc import Iterator
from typing import NamedTuple

from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.data.build_rules import BOSS_KINDS, BOSS_SWAP_POWERS, BOSS_SWAP_UP
from ggg_tui.data.entry_file import ACTIVE_DEFENSES
from ggg_tui.data.gear_file import BUILDS, UNIT_CHOICES, fixed_choices
from ggg_tui.data.library import units
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Kind, Tier

_KINDS = {
    "archetypes": (Kind.BOSS_ARCHETYPE, Kind.ARCHETYPE),
    "features": (Kind.FEATURE,),
    "powers": (Kind.BOSS_POWER, Kind.POWER),
}
_EQUIPMENT = (Kind.BOSS_WEAPON, Kind.WEAPON, Kind.UPGRADE)

# The cheapest design that is legal, for the designer to start from.
PLAIN_DESIGN = {"type": "Melee", "penetrating": 5}


class Offer(NamedTuple):
    """One choice for an entry, and the draft with it bought."""

    choice: str
    draft: Draft


def stock(draft: Draft, slot: Slot) -> list[Entry]:
    """The entries that a unit of the draft's Tier could put in a slot."""
    tier = draft.sheet.tier
    kinds = [kind for kind in _KINDS.get(slot[-1], _EQUIPMENT) if kind not in BOSS_KINDS]
    for_bosses = [kind for kind in _KINDS.get(slot[-1], _EQUIPMENT) if kind in BOSS_KINDS]
    if tier is Tier.BOSS:
        kinds = for_bosses + kinds
    elif tier is Tier.RIVAL:
        kinds += for_bosses
    found = (entry for entry in draft.content.entries.values() if entry.kind in kinds)
    return sorted((e for e in found if tier not in e.implied), key=lambda e: kinds.index(e.kind))


def price_tag(entry: Entry, tier: Tier) -> str:
    """What an entry costs, or a Power's Package."""
    if tier is Tier.RIVAL and entry.kind is Kind.BOSS_POWER:
        return f"Boss, {BOSS_SWAP_POWERS} Powers"
    if tier is Tier.RIVAL and entry.kind in BOSS_KINDS:
        return f"Boss, {BOSS_SWAP_UP} UP"
    if entry.kind is Kind.POWER:
        return entry.group.title()
    return f"{entry.cost} UP" if entry.cost else ""


def offers(draft: Draft, slot: Slot, entry: Entry) -> Iterator[Offer]:
    """The draft with this entry bought, once for each choice. Sets and designs start plain."""
    kind = "" if entry.preset else entry.choice
    if kind in ("set", "sets"):
        yield from _with_sets(draft, slot, entry)
    elif kind == "custom weapon":
        name = draft.unused_name("custom", "Berserk Claws")
        armed = draft.with_value(("custom", name), dict(PLAIN_DESIGN))
        yield Offer("", armed.adding(slot, f"{entry.name} ({name})"))
    elif kind in ("", "name"):
        yield Offer("", draft.adding(slot, entry.name))
    else:
        for choice in _choices(draft, entry):
            yield Offer(choice, draft.adding(slot, f"{entry.name} ({choice})"))


def _with_sets(draft: Draft, slot: Slot, entry: Entry) -> Iterator[Offer]:
    is_piece = entry.original == "Sidekick" or "weapon_up" in entry.numbers
    stems = ["Form A", "Form B"] if entry.choice == "sets" else ["Drone" if is_piece else "Pack"]
    for build in BUILDS if is_piece else [""]:
        made, names = draft, []
        for stem in stems:
            names.append(made.unused_name("set", stem))
            made = made.with_value(("set", names[-1]), {"build": build} if build else {})
        yield Offer(build, made.adding(slot, f"{entry.name} ({', '.join(names)})"))


def _choices(draft: Draft, entry: Entry) -> list[str]:
    sheet = draft.sheet
    if entry.choice == "active defense":
        return [
            f"{each.name} ({choice})".removesuffix(" ()")
            for each in draft.content.entries.values()
            if each.group in ACTIVE_DEFENSES
            for choice in (draft.content.weapon_types if each.choice else [""])
        ]
    if entry.choice in UNIT_CHOICES:
        # Commas separate the names here, and a name still matches without its own commas.
        own = sheet.name.replace(",", "")
        others = [each.name.replace(",", "") for each in units(draft.content).values()]
        others = [name for name in dict.fromkeys(others) if name != own]
        teams = (team for name in others for team in (f"{own}, {name}", f"{name}, {own}"))
        return list(teams) if "each" in entry.numbers else others
    if entry.choice == "weapon":
        return list(dict.fromkeys(g.name for g in sheet.gear if g.weapon and not g.lock))
    return list(fixed_choices(draft.content, entry.choice))
