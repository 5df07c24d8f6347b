"""Sensible builds for any Tier, and their growth, from the roles in `content/recipes.toml`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ggg_tui.builder.draft import Draft, Slot
from ggg_tui.common.rng import Rng
from ggg_tui.data.build_rules import BOSS_ENHANCEMENT, CHEAP, EXPENSIVE, allowed_areas
from ggg_tui.data.content import Content, per_content
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Kind, Label, Tier

Role = dict[str, Any]
XP_PER_ARC = 15


@per_content
def recipes(content: Content) -> dict[str, Any]:
    lists = {key: [str] for key in ("archetypes", "powers", "enhancements")}
    common = lists | {"chassis": [(content.named(Kind.CHASSIS), "Chassis")]}
    role = common | {"main": dict, "second": [str], "upgrades": [str], "extras": [str]}
    schema = {"names": [str], "role": {"*": role}, "boss": [common | {"weapons": [str]}]}
    return content.read("recipes.toml", schema)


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
        draft = _fit_boss(rng, draft.with_value(("enhancements",), raised), recipe)
        for other in recipes(content)["boss"]:  # For the picks that its own recipe has run out of.
            draft = _take(draft, ("powers",), other["powers"])
        return draft
    role = rng.one_of(list(recipes(content)["role"].values()))
    draft = Draft(
        content, values | {"chassis": rng.one_of(role["chassis"])} | ({"xp": xp} if xp else {})
    )
    design = dict(role["main"])
    main = design.pop("name")
    draft = draft.with_value(("custom", main), design).adding(("areas", Area.ARMS.value), main)
    draft = _buy(_buy(draft, rng.shuffled(role["second"])), rng.shuffled(role["upgrades"]))
    if tier is not Tier.GRUNT:
        draft = _take(draft, ("archetypes",), rng.shuffled(role["archetypes"]))
    return _use_the_rest(_spend(rng, draft, role), role)


def grown(rng: Rng, draft: Draft, arc: int, xp: int, *, new_gear: bool = True) -> Draft:
    """The same unit at a later point in a Season, with what it has earned spent."""
    tier = draft.sheet.tier
    draft = draft.with_value(("arc",), arc)
    if tier is Tier.BOSS:
        return _fit_boss(rng, draft, rng.one_of(recipes(draft.content)["boss"]))
    if tier is not Tier.GRUNT:
        draft = draft.with_value(("xp",), xp or None)
    known = recipes(draft.content)["role"].values()
    roles = [role for role in known if draft.sheet.chassis in role["chassis"]]
    return _spend(rng, draft, rng.one_of(roles), new_gear=new_gear)


def _allows(draft: Draft, changed: Draft) -> bool:
    """A unit that has `fiat` for its printed sheet still grows only by the rules."""
    if changed.read_error:
        return False
    return all(each in draft.build.problems for each in changed.build.problems)


def _take(draft: Draft, slot: Slot, wanted: Iterable[str]) -> Draft:
    """The first of these that the rules allow, if any does."""
    return next((new for each in wanted if _allows(draft, new := draft.adding(slot, each))), draft)


def _buy(draft: Draft, wanted: Iterable[str]) -> Draft:
    """Each goes in the Area that holds least, so that no one Maim takes everything."""
    for written in wanted:
        entry = draft.content.entries[Label.parse(written).name]
        areas = allowed_areas(
            draft.content, Gear(entry.name, entry.kind, weapon=entry.weapon), draft.sheet.tier
        )
        areas = tuple(area for area in areas if area in MAIMABLE) or areas
        area = min(areas, key=lambda each: len(draft.get(("areas", each.value), [])))
        if (new := _take(draft, ("areas", area.value), [written])) is not draft:
            return new
    return draft


def _enhance(draft: Draft, names: Sequence[str]) -> Draft:
    """One more to whichever of these is lowest."""
    for name in sorted(names, key=lambda each: draft.get(("enhancements", each), 0)):
        slot = ("enhancements", name)
        if _allows(draft, new := draft.with_value(slot, draft.get(slot, 0) + 1)):
            return new
    return draft


def _spend(rng: Rng, draft: Draft, role: Role, *, new_gear: bool = True) -> Draft:
    grunt, favoured = draft.sheet.tier is Tier.GRUNT, role["enhancements"]
    if grunt and draft.sheet.arc == 1:
        return _buy(draft, rng.shuffled(role["extras"]))
    if grunt:
        raised = (*draft.get(("enhancements",), {}), *favoured)
        pair = (next(name for name in raised if name in group) for group in (CHEAP, EXPENSIVE))
        return draft.with_value(("enhancements",), dict.fromkeys(pair, draft.sheet.arc - 1))
    while new_gear and (new := _take(draft, ("powers",), role["powers"])) is not draft:
        draft = new
    while (new := _enhance(draft, favoured)) is not draft:
        draft = new
    wishes = [*rng.shuffled(role["upgrades"])[:2], *rng.shuffled(role["extras"])]
    while new_gear and (new := _buy(draft, wishes)) is not draft:
        draft = new
    return draft


def _use_the_rest(draft: Draft, role: Role) -> Draft:
    """A late Arc outgrows one role's lists, and goes on to the other roles'."""
    roles = [role, *recipes(draft.content)["role"].values()]

    def listed(*keys: str) -> list[str]:
        return list(dict.fromkeys(name for key in keys for each in roles for name in each[key]))

    while True:
        new = _buy(draft, listed("extras", "upgrades"))
        if draft.sheet.tier is not Tier.GRUNT:
            new = _take(_enhance(new, listed("enhancements")), ("powers",), listed("powers"))
        if new is draft:
            return draft
        draft = new


def _fit_boss(rng: Rng, draft: Draft, recipe: Role) -> Draft:
    lists = {
        Kind.BOSS_WEAPON: (("areas", Area.OTHER.value), recipe["weapons"]),
        Kind.BOSS_POWER: (("powers",), recipe["powers"]),
        Kind.BOSS_ARCHETYPE: (("archetypes",), recipe["archetypes"]),
    }
    for kind, (slot, wanted) in lists.items():
        if all(gear.kind is not kind for gear in draft.sheet.gear):
            draft = _take(draft, slot, rng.shuffled(wanted))
    for slot, wanted in rng.shuffled(list(lists.values())):
        draft = _take(draft, slot, wanted)
    return draft
