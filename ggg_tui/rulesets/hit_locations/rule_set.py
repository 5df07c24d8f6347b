"""The `RuleSet` for Hit Locations: its file keys, its build rules, and setting up a battle."""

from collections import Counter
from collections.abc import Iterator

from ggg_tui.abilities.weapon_types import Melee
from ggg_tui.data.build_rules import over_limit
from ggg_tui.data.content import Content
from ggg_tui.data.reading import Table
from ggg_tui.data.rule_set import RuleSet, best_weapon_type, counted_names, optional_gear, with_gear
from ggg_tui.rules.setup import Setup, Starter
from ggg_tui.rules.sheet import MAIMABLE, Gear, Sheet, Tier
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.hit_locations.designs import (
    FINISHING_MOVE,
    FOLDER,
    KEY,
    PART_KEYS,
    RELATIONSHIPS,
    defaults,
    layout_for,
    points,
    read_part,
)
from ggg_tui.rulesets.hit_locations.rules.extra_actions import ExtraActions
from ggg_tui.rulesets.hit_locations.rules.extras import Extras
from ggg_tui.rulesets.hit_locations.rules.finishing_move import FinishingMove
from ggg_tui.rulesets.hit_locations.rules.layout import (
    LAYOUT,
    LOCATIONS,
    Extra,
    Layout,
    Quality,
    laid_out,
)
from ggg_tui.rulesets.hit_locations.rules.pilot_actions import PilotAction
from ggg_tui.rulesets.hit_locations.rules.qualities import Defending, Qualities
from ggg_tui.rulesets.hit_locations.rules.relationships import Relationships

HOME = "Home"


class HitLocations(RuleSet):
    name, title = "hit-locations", "Hit Locations"
    folder, readers = FOLDER, (defaults,)
    menu_order = 20
    setup_order = 30  # A default layout goes by where the Weapons are, so they must come first.
    keys, inner_keys = (KEY,), (*PART_KEYS, FINISHING_MOVE)
    list_keys = ("qualities", "extras", RELATIONSHIPS)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    hangar_page = f"{__package__}.pages:LayoutPage"

    def read(self, content: Content, top: Table, sheet: Sheet) -> Iterator[Gear]:
        table = top.table(KEY, (FINISHING_MOVE, RELATIONSHIPS, *MAIMABLE))
        if any(area in table for area in MAIMABLE):
            table.require(*MAIMABLE)
            tables = (table.table(area, PART_KEYS) for area in MAIMABLE if area in table)
            parts = (read_part(content, each) for each in tables)
            yield Layout(zip(MAIMABLE, parts, strict=False)).gear()
        if name := table.name(FINISHING_MOVE):
            yield optional_gear(FinishingMove.name, choice=name)
        ratings = Counter[str]()
        for name, rating in counted_names(table, RELATIONSHIPS):
            ratings[table.clean_text(RELATIONSHIPS, name)] += rating
        if ratings:
            yield optional_gear(Relationships.name, numbers=tuple(ratings.items()))

    def problems(self, content: Content, sheet: Sheet, xp: int) -> Iterator[str]:
        for gear in self.own(sheet):
            if gear.name == LAYOUT:
                yield from _layout_problems(content, laid_out(gear))
            elif gear.name == Relationships.name:
                entry, ratings = content.optional[gear.name], dict(gear.numbers)
                for name, rating in ratings.items():
                    yield from over_limit(f"Points in {name}", rating, entry.number("most"))
                total = sum(ratings.values())
                yield from over_limit("Points of Relationships", total, entry.number("points"))

    def equip(self, content: Content, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet = starter.sheet
        gear = [layout_for(content, sheet).gear()]
        gear += [optional_gear(Extras.name), optional_gear(Qualities.name)]
        if sheet.tier is not Tier.GRUNT:
            name = defaults(content)["finishing-moves"][best_weapon_type(sheet.gear) or Melee.name]
            gear.append(optional_gear(ExtraActions.name))
            gear.append(optional_gear(FinishingMove.name, choice=name))
        if sheet.pilot:
            gear.append(optional_gear(PilotAction.name))
            gear.append(optional_gear(Relationships.name, numbers=_relationships(starter, setup)))
        return with_gear(sheet, {each.name: each for each in (*gear, *self.own(sheet))}.values())

    def is_valid_effect(self, effect: Effect) -> bool:
        return effect.name != Defending.name or effect.subject.lower() in MAIMABLE


def _relationships(starter: Starter, setup: Setup) -> tuple[tuple[str, int], ...]:
    """The default Relationships: two points each for home and for up to two comrades."""
    comrades = (s for s in setup.starters if s.side is starter.side and s.sheet.pilot)
    names = dict.fromkeys(each.sheet.name for each in comrades if each.id != starter.id)
    return tuple((name, 2) for name in (*list(names)[:2], HOME))


def _layout_problems(content: Content, layout: Layout) -> Iterator[str]:
    if (total := len(layout.die)) != LOCATIONS:
        yield f"the Areas have {total} locations, and need {LOCATIONS}"
    for area, part in layout.items():
        limits = [("locations", part.locations, content.optional[LAYOUT].number("most"))]
        limits += [("points", *points(content, part))]
        for extra, rank in part.extras.items():
            limits.append((extra.name.title(), rank, content.optional[extra].number("most")))
        for what, count, most in limits:
            yield from over_limit(f"{area.title()} {what}", count, most)
        if part.rank(Extra.REFLECT) and Quality.DEFEND not in part.qualities:
            yield f"{area.title()}: Reflect needs the Defend Quality"


RULE_SET = HitLocations()
