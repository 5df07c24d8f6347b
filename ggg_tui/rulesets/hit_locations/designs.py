"""A unit's layout, its Relationships and the name of its Finishing Move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ggg_tui.abilities.features import BaseUnit
from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.common.names import match
from ggg_tui.data.build_rules import over
from ggg_tui.data.catalogue import in_group, optional
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet, best_type, counted, plain, with_gear
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import MAIMABLE, Area, Gear, Sheet, Tier
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.hit_locations.rules.extra_actions import ExtraActions
from ggg_tui.rulesets.hit_locations.rules.extras import Extras
from ggg_tui.rulesets.hit_locations.rules.finishing_move import FinishingMove
from ggg_tui.rulesets.hit_locations.rules.layout import (
    LAYOUT,
    LOCATIONS,
    Extra,
    Layout,
    Part,
    Quality,
    laid_out,
    seat_of,
)
from ggg_tui.rulesets.hit_locations.rules.pilot_actions import PilotAction
from ggg_tui.rulesets.hit_locations.rules.qualities import Defending, Qualities
from ggg_tui.rulesets.hit_locations.rules.relationships import Relationships

KEY, FINISHING_MOVE, RELATIONSHIPS = "hit_locations", "finishing_move", "relationships"
PART_KEYS = ("locations", "qualities", "extras")
HOME = "Home"


def points(part: Part) -> tuple[int, int]:
    """Those spent, and those that it has."""
    spent = max(0, len(part.qualities) - 1) + sum(part.extras.values())
    return spent, optional()[LAYOUT].number("points") * part.locations


def written(part: Part) -> dict[str, Any]:
    """As a unit file has it."""
    extras = [f"{e.name.title()} ({n})".removesuffix(" (1)") for e, n in part.extras.items()]
    values = part.locations, list(map(str, part.qualities)), extras
    return {key: value for key, value in zip(PART_KEYS, values, strict=True) if value}


def _read_part(table: Table) -> Part:
    table.require("locations")
    qualities, ranks, known = [], Counter[Extra](), in_group("extra")
    for name in table.names("qualities"):
        with table.noting("qualities"):
            qualities.append(Quality(match(name, Quality, "Quality")))
    for name, rank in counted(table, "extras"):
        with table.noting("extras"):
            ranks[Extra(known[match(name, known, "Extra")].name)] += rank
    return Part(table.number("locations", 1, LOCATIONS, 1), tuple(dict.fromkeys(qualities)), ranks)


class HitLocations(RuleSet):
    name, title = "hit-locations", "Hit Locations"
    menu_order = 20
    setup_order = 30  # A default layout goes by where the Weapons are, so they must come first.
    keys, inner_keys = (KEY,), (*PART_KEYS, FINISHING_MOVE)
    list_keys = ("qualities", "extras", RELATIONSHIPS)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    hangar_page = f"{__package__}.pages:LayoutPage"

    def read(self, top: Table, sheet: Sheet) -> Iterator[Gear]:
        table = top.table(KEY, (FINISHING_MOVE, RELATIONSHIPS, *MAIMABLE))
        if any(area in table for area in MAIMABLE):
            table.require(*MAIMABLE)
            parts = (table.table(area, PART_KEYS) for area in MAIMABLE if area in table)
            yield Layout(zip(MAIMABLE, map(_read_part, parts), strict=False)).gear()
        if name := table.name(FINISHING_MOVE):
            yield plain(FinishingMove.name, choice=name)
        ties = Counter[str]()
        for name, rating in counted(table, RELATIONSHIPS):
            ties[table.tidy(RELATIONSHIPS, name)] += rating
        yield from [plain(Relationships.name, numbers=tuple(ties.items()))] * bool(ties)

    def problems(self, sheet: Sheet, xp: int) -> Iterator[str]:
        for gear in self.own(sheet):
            if gear.name == LAYOUT:
                yield from _layout_problems(laid_out(gear))
            elif gear.name == Relationships.name:
                entry, ties = optional()[gear.name], dict(gear.numbers)
                limits = [
                    (f"Points in {name}", n, entry.number("most")) for name, n in ties.items()
                ]
                limits += [("Points of Relationships", sum(ties.values()), entry.number("points"))]
                yield from (problem for limit in limits for problem in over(*limit))

    def layout(self, sheet: Sheet) -> Layout:
        """Its own, or else one that suits its Chassis and its Weapons."""
        if own := next((gear for gear in self.own(sheet) if gear.name == LAYOUT), None):
            return laid_out(own)
        shares = zip(MAIMABLE, self.defaults["locations"][sheet.chassis], strict=True)
        return Layout({area: self._part(sheet, area, locations) for area, locations in shares})

    def _part(self, sheet: Sheet, area: Area, locations: int) -> Part:
        armed = best_type(gear for gear in sheet.gear if seat_of(gear) is area)
        qualities = [
            *[Quality.ATTACK] * bool(armed),
            *map(Quality, self.defaults["qualities"][area]),
        ]
        part = Part(locations, tuple(qualities) or (Quality.DEFEND,), ranks := Counter[Extra]())
        large = sheet.tier is Tier.BOSS or sheet.find(BaseUnit.name)
        for name in (*["Size"] * bool(large), *self.defaults["extras"][armed or "unarmed"]):
            spent, most = points(part)
            if spent < (most // 2 if sheet.tier is Tier.GRUNT else most) or name == "Size":
                ranks[Extra(in_group("extra")[name].name)] += 1
        return part

    def equip(self, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet = starter.sheet
        gear = [self.layout(sheet).gear(), plain(Extras.name), plain(Qualities.name)]
        if sheet.tier is not Tier.GRUNT:
            name = self.defaults["finishing-moves"][best_type(sheet.gear) or Melee.name]
            gear += [plain(ExtraActions.name), plain(FinishingMove.name, choice=name)]
        if sheet.pilot:
            gear += [
                plain(PilotAction.name),
                plain(Relationships.name, numbers=_ties(starter, setup)),
            ]
        return with_gear(sheet, {each.name: each for each in (*gear, *self.own(sheet))}.values())

    def is_valid_effect(self, effect: Effect) -> bool:
        return effect.name != Defending.name or effect.subject.lower() in MAIMABLE


RULE_SET = HitLocations()


def _ties(starter: Starter, setup: Setup) -> tuple[tuple[str, int], ...]:
    """Two points each for home and for up to two comrades."""
    comrades = (s for s in setup.starters if s.side is starter.side and s.sheet.pilot)
    names = dict.fromkeys(each.sheet.name for each in comrades if each.id != starter.id)
    return tuple((name, 2) for name in (*list(names)[:2], HOME))


def _layout_problems(layout: Layout) -> Iterator[str]:
    if (total := len(layout.die)) != LOCATIONS:
        yield f"the Areas have {total} locations, and need {LOCATIONS}"
    for area, part in layout.items():
        limits = [("locations", part.locations, optional()[LAYOUT].number("most"))]
        limits += [("points", *points(part))]
        limits += [
            (e.name.title(), n, optional()[e].number("most")) for e, n in part.extras.items()
        ]
        for what, count, most in limits:
            yield from over(f"{area.title()} {what}", count, most)
        if part.rank(Extra.REFLECT) and Quality.DEFEND not in part.qualities:
            yield f"{area.title()}: Reflect needs the Defend Quality"
