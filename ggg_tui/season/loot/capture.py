"""Captured Gears, and a pilot's move into one (Switching Gears, p. 103)."""

from ggg_tui.builder.draft import Draft, Values
from ggg_tui.data import rule_sets
from ggg_tui.data.build_rules import allowed_areas
from ggg_tui.data.content import Content
from ggg_tui.data.custom_weapons import weapon_tables
from ggg_tui.data.reading import MAX_NAME
from ggg_tui.rules.sheet import Gear, Kind, Sheet, Tier
from ggg_tui.season.crew import Member
from ggg_tui.season.loot.parts import Part, allowance, can_be_part, part_of

PILOTS_KEYS = ("pilot", "xp", "arc", "temperament", "voice")  # What a pilot takes along.
_NUMBERS = ("min_range", "max_range", "accuracy", "penetration", "energy")


def can_be_captured(content: Content, sheet: Sheet) -> bool:
    """Whether a unit is a machine that one pilot could fly. A beast or a Fortress is not."""
    features = (content.entries[gear.name] for gear in sheet.gear if gear.kind is Kind.FEATURE)
    fit = not any(each.group == "enemy" or each.original == "Base Unit" for each in features)
    return fit and sheet.tier is not Tier.BOSS


def _design(content: Content, gear: Gear) -> Values:
    """The purchases that make a custom Weapon."""
    assert gear.weapon
    table = weapon_tables(content)[gear.weapon.type]
    design: Values = {"type": gear.weapon.type}
    for name, purchase in table.purchases.items():
        count = gear.weapon.keywords.count(purchase.keyword)
        for key in (key for key in _NUMBERS if getattr(purchase, key)):
            count = (getattr(gear.weapon, key) - getattr(table.template, key)) // getattr(
                purchase, key
            )
        if count > 0:
            design[name] = gear.choice if name == "remote" else count
    return design


def _added(draft: Draft, changed: Draft) -> Draft:
    """The changed draft if it breaks no rule, or else the draft as it was."""
    return draft if draft.why_not(changed) else changed


def captured_gear(content: Content, sheet: Sheet) -> Values:
    """The file of as much of an enemy's Gear as a PC with no XP may have."""
    name = f"Captured {sheet.name}"[: MAX_NAME - 3].strip()  # That leaves room for a number.
    draft = Draft(content, {"name": name, "chassis": sheet.chassis})
    draft = _added(draft, draft.with_value(("description",), sheet.description or None))
    like = sheet.art.like if sheet.art and sheet.art.like else sheet.name
    draft = _added(draft, draft.with_value(("art", "like"), like))
    for gear in sheet.gear:
        if gear.kind in (Kind.FEATURE, Kind.ARCHETYPE) and not gear.lock:
            slot = "features" if gear.kind is Kind.FEATURE else "archetypes"
            draft = _added(draft, draft.adding((slot,), gear.label))
        elif can_be_part(content, gear):
            areas = allowed_areas(content, gear, Tier.PC)
            area = gear.area if gear.area in areas else areas[0]
            if gear.weapon and gear.weapon.custom:
                changed = draft.with_value(("custom", gear.name), _design(content, gear))
                changed = changed.adding(("areas", area.value), gear.name)
            else:
                changed = draft.adding(
                    ("areas", area.value), gear.name if gear.weapon else gear.label
                )
            draft = _added(draft, changed)
    return draft.values


def emblem(captured: Values) -> str:
    """The name of the figure that a captured Gear has, or else of a stand-in."""
    return str(captured.get("art", {}).get("like", "Upgrade"))


def boarded(member: Member, captured: Values, taken: list[str]) -> Draft:
    """The member's unit file in a captured Gear, with its spare UP unspent.

    The pilot keeps their XP, and the Powers and designs that suit it. It gets no `taken` name.
    """
    old = member.draft
    kept = {key: old.values[key] for key in PILOTS_KEYS if key in old.values}
    draft = Draft(member.content, captured | kept, allowance(()))
    names = (f"{captured['name']} {n}" for n in range(2, len(taken) + 3))
    draft = draft.with_name(next(name for name in (captured["name"], *names) if name not in taken))
    for slot in ("powers",), *([] if draft.get(("archetypes",)) else [("archetypes",)]):
        for line in old.get(slot, []):
            draft = _added(draft, draft.adding(slot, line))
    for key in (key for each in rule_sets.every() for key in each.keys if key in old.values):
        draft = _added(draft, draft.with_value((key,), old.values[key]))
    return draft


def best_part(content: Content, sheet: Sheet) -> Part | None:
    """The costliest piece of a Gear that is being broken up."""
    pieces = (gear for gear in sheet.gear if can_be_part(content, gear))
    best = max(pieces, key=lambda gear: gear.cost, default=None)
    return part_of(best, sheet.name) if best else None


def is_valid(content: Content, captured: Values) -> bool:
    """Whether a captured Gear that was read from a file is a legal PC with no pilot or XP."""
    is_bare = captured.keys().isdisjoint((*PILOTS_KEYS, "tier", "fiat"))
    return is_bare and not Draft(content, captured).build.problems
