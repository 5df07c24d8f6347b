"""Random but sensible builds for any Tier, and their growth, from `content/recipes.toml`."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.common.names import match
from ggg_tui.common.rng import Rng
from ggg_tui.data.build_rules import (
    BOSS_ENHANCEMENT,
    CHEAP,
    EXPENSIVE,
    BuildRules,
    allowed_areas,
    enhancement_price,
)
from ggg_tui.data.content import Content, per_content
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import ATTRIBUTES
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Kind, Label, Tier

Role = dict[str, Any]
XP_PER_ARC = 15
_FILE = "recipes.toml"


@per_content
def recipes(content: Content) -> dict[str, Any]:
    common: dict[str, Any] = {
        "chassis": [(content.named(Kind.CHASSIS), "Chassis")],
        "enhancements": [(ATTRIBUTES, "Attribute")],
        "archetypes": [str],
        "powers": [str],
    }
    role = common | {key: [str] for key in ("second", "upgrades", "extras")}
    role |= {"main": {"name": str, "*": object}}
    schema = {"names": [str], "role": {"*": role}, "boss": [common | {"weapons": [str]}]}
    return content.read(_FILE, schema)


def check_recipes(content: Content) -> None:
    """Raise `FileError` for each line of the recipes that a unit file could not hold."""
    blank, problems = Draft.blank(content), []
    for recipe in (*recipes(content)["role"].values(), *recipes(content)["boss"]):
        draft = _with_main_weapon(blank, recipe) if "main" in recipe else blank
        for key in "archetypes", "powers", "weapons", "second", "upgrades", "extras":
            slot = (key,) if key in ("archetypes", "powers") else ("areas", Area.OTHER.value)
            problems += [draft.adding(slot, line).read_error for line in recipe.get(key, ())]
    if any(problems):
        raise FileError(content.base / _FILE, *dict.fromkeys(filter(None, problems)))


def _with_main_weapon(draft: Draft, role: Role) -> Draft:
    design = dict(role["main"])
    name = design.pop("name")
    return draft.with_value(("custom", name), design).adding(("areas", Area.ARMS.value), name)


def random_build(
    content: Content,
    rng: Rng,
    tier: Tier,
    arc: int = 1,
    xp: int = 0,
    name: str = "",
    features: Sequence[str] = (),
) -> Draft:
    values = {"name": name or rng.one_of(recipes(content)["names"]), "tier": tier.value}
    values |= {"arc": arc} if arc > 1 else {}
    values |= {"features": list(features)} if features else {}
    if tier is Tier.BOSS:
        recipe = rng.one_of(recipes(content)["boss"])
        draft = Draft(content, values | {"chassis": rng.one_of(recipe["chassis"])})
        raised = dict.fromkeys(recipe["enhancements"], BOSS_ENHANCEMENT)
        draft = _equip_boss(rng, draft.with_value(("enhancements",), raised), recipe)
        for other in recipes(content)["boss"]:  # For the picks that its own recipe has run out of.
            draft = _add_one(draft, ("powers",), other["powers"])
        return draft
    role = rng.one_of(list(recipes(content)["role"].values()))
    draft = Draft(content, values | {"chassis": rng.one_of(role["chassis"])})
    draft = _with_main_weapon(draft.with_value(("xp",), xp or None), role)
    draft = buy_one(buy_one(draft, rng.shuffled(role["second"])), rng.shuffled(role["upgrades"]))
    if tier is not Tier.GRUNT:
        draft = _add_one(draft, ("archetypes",), rng.shuffled(role["archetypes"]))
    return _spend_on_other_roles(_spend(rng, draft, role), role)


def grown(rng: Rng, draft: Draft, arc: int, xp: int, *, new_gear: bool = True) -> Draft:
    """The same unit at a later point in a Season, with what it has earned spent."""
    tier = draft.sheet.tier
    draft = draft.with_value(("arc",), arc)
    if tier is Tier.BOSS:
        return _equip_boss(rng, draft, rng.one_of(recipes(draft.content)["boss"]))
    if tier is not Tier.GRUNT:
        draft = draft.with_value(("xp",), xp or None)
    known = recipes(draft.content)["role"].values()
    chassis = draft.content.rulebook.original(draft.sheet.chassis)
    roles = [role for role in known if chassis in role["chassis"]]
    return _spend(rng, draft, rng.one_of(roles), new_gear=new_gear)


def _allows(draft: Draft, changed: Draft) -> bool:
    """Whether a change adds no problem. A unit with `fiat` still grows only by the rules."""
    if changed.read_error:
        return False
    return all(each in draft.build.problems for each in changed.build.problems)


def _room(draft: Draft) -> dict[str, int]:
    """What is left of each of a draft's budgets, so that a purchase past one need not be tried."""
    limits = BuildRules(draft.content, draft.sheet, draft.allowance).budget(draft.build.xp)
    return {limit.short: max(0, limit.most - limit.used) for limit in limits}


def _add_one(draft: Draft, slot: Slot, wanted: Iterable[str]) -> Draft:
    """The draft with the first of these lines that the rules allow, if they allow any."""
    return next((new for each in wanted if _allows(draft, new := draft.adding(slot, each))), draft)


def buy_one(draft: Draft, wanted: Iterable[str]) -> Draft:
    """Buy the first legal one, for the emptiest Area, so that no one Maim takes everything."""
    entries, up = draft.content.entries, _room(draft).get("UP", inf)
    for written in wanted:
        entry = entries[match(Label.parse(written).name, entries, "Upgrade or Weapon")]
        if entry.cost > up:
            continue
        gear = Gear(entry.name, entry.kind, weapon=entry.weapon)
        areas = allowed_areas(draft.content, gear, draft.sheet.tier)
        areas = tuple(area for area in areas if area in MAIMABLE) or areas
        area = min(areas, key=lambda each: len(draft.get(("areas", each.value), [])))
        if (new := _add_one(draft, ("areas", area.value), [written])) is not draft:
            return new
    return draft


def _enhance(draft: Draft, names: Sequence[str]) -> Draft:
    """The draft with one more Enhancement, to the lowest of these Attributes that may have it."""
    room = _room(draft)
    for name in sorted(names, key=lambda each: draft.get(("enhancements", each), 0)):
        slot = ("enhancements", name)
        count = draft.get(slot, 0) + 1
        affordable = room["Enhancements"] and enhancement_price(name, count) <= room["UP"]
        if affordable and _allows(draft, new := draft.with_value(slot, count)):
            return new
    return draft


def _spend(rng: Rng, draft: Draft, role: Role, *, new_gear: bool = True) -> Draft:
    grunt, favoured = draft.sheet.tier is Tier.GRUNT, role["enhancements"]
    if grunt and draft.sheet.arc == 1:
        return buy_one(draft, rng.shuffled(role["extras"]))
    if grunt:
        raised = (*draft.get(("enhancements",), {}), *favoured)
        pair = (next(name for name in raised if name in group) for group in (CHEAP, EXPENSIVE))
        return draft.with_value(("enhancements",), dict.fromkeys(pair, draft.sheet.arc - 1))
    while (
        _room(draft)["Powers"]
        and (new := _add_one(draft, ("powers",), role["powers"])) is not draft
    ):
        draft = new
    while (new := _enhance(draft, favoured)) is not draft:
        draft = new
    wishes = [*rng.shuffled(role["upgrades"])[:2], *rng.shuffled(role["extras"])]
    while new_gear and (new := buy_one(draft, wishes)) is not draft:
        draft = new
    return draft


def _spend_on_other_roles(draft: Draft, role: Role) -> Draft:
    """Spend what is left on all the roles' lists, since a late Arc outgrows one role's."""
    roles = [role, *recipes(draft.content)["role"].values()]

    def listed(*keys: str) -> list[str]:
        return list(dict.fromkeys(name for key in keys for each in roles for name in each[key]))

    while True:
        new = buy_one(draft, listed("extras", "upgrades"))
        if draft.sheet.tier is not Tier.GRUNT:
            new = _add_one(_enhance(new, listed("enhancements")), ("powers",), listed("powers"))
        if new is draft:
            return draft
        draft = new


def _equip_boss(rng: Rng, draft: Draft, recipe: Role) -> Draft:
    lists = {
        Kind.BOSS_WEAPON: (("areas", Area.OTHER.value), recipe["weapons"]),
        Kind.BOSS_POWER: (("powers",), recipe["powers"]),
        Kind.BOSS_ARCHETYPE: (("archetypes",), recipe["archetypes"]),
    }
    for kind, (slot, wanted) in lists.items():
        if all(gear.kind is not kind for gear in draft.sheet.gear):
            draft = _add_one(draft, slot, rng.shuffled(wanted))
    for slot, wanted in rng.shuffled(list(lists.values())):
        draft = _add_one(draft, slot, wanted)
    return draft
