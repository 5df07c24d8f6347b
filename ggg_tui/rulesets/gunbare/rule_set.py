"""The `RuleSet` for Gunbare: its file keys, its build rules, and setting up a battle."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from string import ascii_lowercase

from attrs import astuple, evolve

from ggg_tui.common.names import fold, match
from ggg_tui.data.build_rules import over_limit
from ggg_tui.data.codex import weapon_numbers
from ggg_tui.data.content import Content
from ggg_tui.data.entry_file import short_name
from ggg_tui.data.reading import Table, split_choice
from ggg_tui.data.rule_set import RuleSet, optional_gear, with_gear
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.setup import Cue, Readiness, Setup, Side, Starter
from ggg_tui.rules.sheet import Area, Attributes, Gear, Kind, Sheet, Tier, set_lock
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.gunbare.designs import (
    CLAD,
    KEY,
    LISTS,
    MOD,
    RESEARCH,
    SYSTEM,
    clad_of,
    designs_in,
    loadout,
    loans,
    moddable,
    set_weapons,
    with_mods,
)
from ggg_tui.rulesets.gunbare.rules.alloy import Radiation
from ggg_tui.rulesets.gunbare.rules.mods import Curtained, Ticking
from ggg_tui.rulesets.gunbare.rules.mothership import WEAPON_SET, Isolated
from ggg_tui.rulesets.gunbare.rules.twists import has_a_gm
from ggg_tui.rulesets.gunbare.rules.xeno import Tethered
from ggg_tui.rulesets.gunbare.weapon_sets import FOLDER, weapon_sets, weapons_in

MOST_RESERVE = 4


class Gunbare(RuleSet):
    name, title = KEY, "Gunbare"
    folder, readers = FOLDER, (loans, weapon_sets)
    menu_order, setup_order = 30, 10
    keys, list_keys = (KEY,), tuple(LISTS)
    zone_effects = (Radiation.name,)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    season_rules = f"{__package__}.season:GunbareSeason"
    hangar_page = f"{__package__}.pages:CladPage"

    def read(self, content: Content, top: Table, sheet: Sheet) -> Iterator[Gear]:
        table, found = top.table(KEY, LISTS), list[Gear]()
        for key, group in LISTS.items():
            entries = content.in_group(group)
            known = entries | {each.name: each for each in entries.values()}
            for line in table.names(key):
                name, choice = split_choice(line) if group == MOD else (line, "")
                with table.noting(key):
                    entry = known[match(name, known, group)]
                    if group == MOD and not choice:
                        raise ValueError(f"{name} needs its Weapon in brackets")
                    gear = Gear(entry.name, Kind.OPTIONAL, choice=choice, cost=entry.cost, lock=KEY)
                    found.append(gear)
        names = moddable(content, evolve(sheet, dormant=tuple(found)))
        weapons = {fold(name): name for name in names}
        return (evolve(gear, choice=weapons.get(fold(gear.choice), gear.choice)) for gear in found)

    def problems(self, content: Content, sheet: Sheet, xp: int) -> Iterator[str]:
        clads = [gear.name for gear in designs_in(content, sheet, CLAD)]
        mods = designs_in(content, sheet, MOD)
        systems, sets = designs_in(content, sheet, SYSTEM), designs_in(content, sheet, WEAPON_SET)
        for gear in (*systems, *sets):
            if (owner := clad_of(content.optional[gear.name])) not in clads:
                yield f"{gear.name} needs the {owner} Archetype"
        research, weapons = content.optional[RESEARCH], moddable(content, sheet)
        limits = [("Clads", len(clads), 1), ("Mods", len(mods), xp // research.number("xp"))]
        limits += [("Weapon sets", len(sets), content.optional["Weapon Set"].number("most"))]
        limits += [(f"Copies of {name}", n, 1) for name, n in Counter(g.name for g in sets).items()]
        by_section = Counter(content.optional[gear.name].section for gear in systems)
        limits += [(f"Systems for {section}", n, 1) for section, n in by_section.items()]
        by_weapon = Counter(mod.choice for mod in mods)
        limits += [(f"Mods on {w}", n, research.number("most")) for w, n in by_weapon.items()]
        yield from (problem for limit in limits for problem in over_limit(*limit))
        for mod in mods:
            name = short_name(content.optional[mod.name])
            if mod.choice not in weapons:
                yield f"{name} needs {mod.choice}, as a Weapon that takes mods"
            elif weapons[mod.choice].count(mod.name) > 1:
                yield f"{mod.choice} has {name} already"

    def equip(self, content: Content, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet, clads = starter.sheet, designs_in(content, starter.sheet, CLAD)
        if clads:
            chosen = loadout(content, sheet, clads[0].name).values()
            names = [clads[0].name, *(each.name for each in chosen)]
        elif sheet.tier in (Tier.PC, Tier.RIVAL):
            names = loans(content)[content.rulebook.original(sheet.chassis)]
        else:
            names = []
        sets = [optional_gear(gear.name) for gear in designs_in(content, sheet, WEAPON_SET)]
        clad = map(optional_gear, names[:1])
        systems = [optional_gear(n, area=Area(content.optional[n].area)) for n in names[1:]]
        sheet = with_gear(sheet, (*clad, *systems, *sets, *set_weapons(content, sheet)))
        mods = designs_in(content, sheet, MOD)
        bonus = (content.optional[name].attributes or Attributes() for name in names[:1])
        totals = map(sum, zip(*map(astuple, (sheet.attributes, *bonus)), strict=True))
        return evolve(
            sheet,
            attributes=Attributes(*totals),
            gear=tuple(with_mods(content, gear, mods) for gear in sheet.gear),
            opened=(*sheet.opened, *(set_lock(gear.name) for gear in sets[:1])),
        )

    def extend(self, setup: Setup) -> Setup:
        """Add the GM's reserve: copies of the operation's first ordinary Grunt."""
        setup = super().extend(setup)
        squad = sum(each.side is Side.SQUAD and not each.allied for each in setup.starters)
        model = next(filter(_could_be_called, setup.starters), None)
        if model is None or not has_a_gm(setup):
            return setup
        used = {starter.id for starter in setup.starters}
        tags = (f"{letter}{n}" for letter in model.id[0] + ascii_lowercase for n in range(1, 10))
        free = (tag for tag in dict.fromkeys(tags) if tag not in used)
        fresh = evolve(model, name=model.sheet.name, cue=Cue(called=True), readiness=Readiness())
        reserve = (evolve(fresh, id=next(free)) for _ in range(min(MOST_RESERVE, ceil(squad / 2))))
        return evolve(setup, starters=(*setup.starters, *reserve))

    def details(self, content: Content, entry: Entry) -> Iterator[str]:
        for name, weapon in weapons_in(content, entry.name).items():
            yield f"{name}: {weapon_numbers(weapon)}"

    def is_valid_effect(self, effect: Effect) -> bool:
        about_another = (Curtained.name, Isolated.name, Tethered.name, Ticking.name)
        return effect.name not in about_another or bool(effect.other)


def _could_be_called(starter: Starter) -> bool:
    """Whether the reserve may copy this unit: an enemy Grunt with no special part to play."""
    sheet = starter.sheet
    bases = ("Base Unit", "Fortress")
    special_gear = any(g.kind is Kind.CIRCUMSTANCE or g.original in bases for g in sheet.gear)
    special = starter.leader or starter.cue.after or special_gear
    return starter.side is Side.ENEMY and sheet.tier is Tier.GRUNT and not special


RULE_SET = Gunbare()
