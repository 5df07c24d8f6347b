"""A unit's Clad, its Systems, its weapon sets and its mods. Also the GM's reserve."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from attrs import astuple, evolve

from ggg_tui.common.names import fold, match
from ggg_tui.data.build_rules import over
from ggg_tui.data.catalogue import in_group, optional, short_name
from ggg_tui.data.codex import weapon_numbers
from ggg_tui.data.reading import Table, bracketed
from ggg_tui.data.rule_set import RuleSet, plain, with_gear
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.setup import Cue, Readiness, Setup, Side, Starter
from ggg_tui.rules.sheet import RESERVE, SET, Area, Attributes, Gear, Kind, Sheet, Tier
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.gunbare.rules.alloy import Radiation
from ggg_tui.rulesets.gunbare.rules.mods import Curtained, Ticking
from ggg_tui.rulesets.gunbare.rules.mothership import WEAPON_SET, Isolated
from ggg_tui.rulesets.gunbare.rules.twists import has_a_gm
from ggg_tui.rulesets.gunbare.rules.xeno import Tethered
from ggg_tui.rulesets.gunbare.weapon_sets import weapons_in

KEY, RESEARCH = "gunbare", "R&D"
CLAD, SYSTEM, MOD = "clad", "system", "mod"  # Groups of entries.
LISTS = {"systems": SYSTEM, "sets": WEAPON_SET, "mods": MOD}
MOST_RESERVE = 4
_MOUNTS = (Area.ARMS, Area.TORSO, Area.ARMS)  # For a set's Weapons, in order.


def taken(sheet: Sheet, group: str) -> list[Gear]:
    own = (gear for gear in sheet.dormant if gear.lock == KEY)
    return [gear for gear in own if optional()[gear.name].group == group]


def clad_of(entry: Entry) -> str:
    """Whose System or weapon set it is."""
    return entry.section.partition(":")[0]


def sections(clad: str) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = {}
    for entry in in_group(SYSTEM).values():
        if clad_of(entry) == clad:
            found.setdefault(entry.section.partition(": ")[2], []).append(entry)
    return found


def loadout(sheet: Sheet, clad: str) -> dict[str, Entry]:
    """A section that the file leaves out has its first System."""
    chosen = {gear.name for gear in taken(sheet, SYSTEM)}
    return {
        section: next((each for each in among if each.name in chosen), among[0])
        for section, among in sections(clad).items()
    }


def _set_weapons(sheet: Sheet) -> Iterator[Gear]:
    for held in taken(sheet, WEAPON_SET):
        for area, (name, weapon) in zip(_MOUNTS, weapons_in(held.name).items(), strict=False):
            name = f"{held.name} {name}" if sheet.find(name) else name
            yield Gear(name, Kind.OPTIONAL, area, weapon=weapon, lock=SET + held.name)


def find_weapon(sheet: Sheet, name: str) -> Gear | None:
    """Outside a battle, the Weapons of its sets are not among its gear."""
    return sheet.find(name) or next((g for g in _set_weapons(sheet) if g.name == name), None)


def moddable(sheet: Sheet) -> dict[str, list[str]]:
    """Its Weapons that can take mods, each with all the tags and mods that it has."""
    own = (g for g in sheet.gear if not (g.public or g.lock.startswith(RESERVE)))
    mods = taken(sheet, MOD)
    return {
        gear.name: [*gear.weapon.keywords, *(mod.name for mod in mods if mod.choice == gear.name)]
        for gear in (*own, *_set_weapons(sheet))
        if gear.weapon and "Unmoddable" not in gear.weapon.keywords
    }


def has_room(sheet: Sheet, weapon: str) -> bool:
    fitted = sum(mod.choice == weapon for mod in taken(sheet, MOD))
    return fitted < optional()[RESEARCH].number("most")


def _modded(gear: Gear, mods: list[Gear]) -> Gear:
    fitted = [optional()[mod.name] for mod in mods if mod.choice == gear.name]
    if not (gear.weapon and fitted):
        return gear
    more = sum(each.number("penetration") for each in fitted if "penetration" in each.numbers)
    keywords = (*gear.weapon.keywords, *(each.name for each in fitted))
    weapon = evolve(
        gear.weapon, penetration=max(0, gear.weapon.penetration + more), keywords=keywords
    )
    return evolve(gear, weapon=weapon)


class Gunbare(RuleSet):
    name, title = KEY, "Gunbare"
    menu_order, setup_order = 30, 10
    keys, list_keys = (KEY,), tuple(LISTS)
    zone_effects = (Radiation.name,)
    behaviours = f"{__package__}.ai:BEHAVIOURS"
    season_rules = f"{__package__}.research:GunbareSeason"
    hangar_page = f"{__package__}.pages:CladPage"

    def read(self, top: Table, sheet: Sheet) -> Iterator[Gear]:
        table, found = top.table(KEY, LISTS), list[Gear]()
        for key, group in LISTS.items():
            known = in_group(group) | {each.name: each for each in in_group(group).values()}
            for line in table.names(key):
                name, choice = bracketed(line) if group == MOD else (line, "")
                with table.noting(key):
                    entry = known[match(name, known, group)]
                    if group == MOD and not choice:
                        raise ValueError(f"{name} needs its Weapon in brackets")
                    found.append(
                        Gear(entry.name, Kind.OPTIONAL, choice=choice, cost=entry.cost, lock=KEY)
                    )
        weapons = {fold(name): name for name in moddable(evolve(sheet, dormant=tuple(found)))}
        return (evolve(gear, choice=weapons.get(fold(gear.choice), gear.choice)) for gear in found)

    def problems(self, sheet: Sheet, xp: int) -> Iterator[str]:
        clads, mods = [gear.name for gear in taken(sheet, CLAD)], taken(sheet, MOD)
        systems, sets = taken(sheet, SYSTEM), taken(sheet, WEAPON_SET)
        for gear in (*systems, *sets):
            if (owner := clad_of(optional()[gear.name])) not in clads:
                yield f"{gear.name} needs the {owner} Archetype"
        research, weapons = optional()[RESEARCH], moddable(sheet)
        limits = [("Clads", len(clads), 1), ("Mods", len(mods), xp // research.number("xp"))]
        limits += [("Weapon sets", len(sets), optional()["Weapon Set"].number("most"))]
        limits += [(f"Copies of {name}", n, 1) for name, n in Counter(g.name for g in sets).items()]
        by_section = Counter(optional()[gear.name].section for gear in systems)
        limits += [(f"Systems for {section}", n, 1) for section, n in by_section.items()]
        by_weapon = Counter(mod.choice for mod in mods)
        limits += [(f"Mods on {w}", n, research.number("most")) for w, n in by_weapon.items()]
        yield from (problem for limit in limits for problem in over(*limit))
        for mod in mods:
            name = short_name(optional()[mod.name])
            if mod.choice not in weapons:
                yield f"{name} needs {mod.choice}, as a Weapon that takes mods"
            elif weapons[mod.choice].count(mod.name) > 1:
                yield f"{mod.choice} has {name} already"

    def equip(self, starter: Starter, setup: Setup, finale: str) -> Sheet:
        sheet, clads = starter.sheet, taken(starter.sheet, CLAD)
        if clads:
            names = [clads[0].name, *(each.name for each in loadout(sheet, clads[0].name).values())]
        else:
            names = self.defaults["loans"][sheet.chassis] * (sheet.tier in (Tier.PC, Tier.RIVAL))
        sets = [plain(gear.name) for gear in taken(sheet, WEAPON_SET)]
        systems = [plain(name, area=Area(optional()[name].area)) for name in names[1:]]
        sheet = with_gear(sheet, (*map(plain, names[:1]), *systems, *sets, *_set_weapons(sheet)))
        bonus = (optional()[name].attributes or Attributes() for name in names[:1])
        totals = map(sum, zip(*map(astuple, (sheet.attributes, *bonus)), strict=True))
        return evolve(
            sheet,
            attributes=Attributes(*totals),
            gear=tuple(_modded(gear, taken(sheet, MOD)) for gear in sheet.gear),
            opened=(*sheet.opened, *(SET + gear.name for gear in sets[:1])),
        )

    def extend(self, setup: Setup) -> Setup:
        """The reserve is more of the operation's first Grunt that can Move."""
        setup = super().extend(setup)
        squad = sum(each.side is Side.SQUAD and not each.allied for each in setup.starters)
        model = next(filter(_could_be_called, setup.starters), None)
        if model is None or not has_a_gm(setup):
            return setup
        used = {starter.id for starter in setup.starters}
        tags = (f"{letter}{n}" for letter in model.id[0] + ascii_lowercase for n in range(1, 10))
        free = (tag for tag in dict.fromkeys(tags) if tag not in used)
        fresh = evolve(model, name=model.sheet.name, cue=Cue(called=True), readiness=Readiness())
        reserve = (evolve(fresh, id=next(free)) for _ in range(min(MOST_RESERVE, -(-squad // 2))))
        return evolve(setup, starters=(*setup.starters, *reserve))

    def details(self, entry: Entry) -> Iterator[str]:
        return (f"{name}: {weapon_numbers(w)}" for name, w in weapons_in(entry.name).items())

    def is_valid_effect(self, effect: Effect) -> bool:
        about_another = (Curtained.name, Isolated.name, Tethered.name, Ticking.name)
        return effect.name not in about_another or bool(effect.other)


RULE_SET = Gunbare()


def _could_be_called(starter: Starter) -> bool:
    sheet = starter.sheet
    special = (
        g for g in sheet.gear if g.kind is Kind.CIRCUMSTANCE or g.name in ("Base Unit", "Fortress")
    )
    plain_grunt = sheet.tier is Tier.GRUNT and not (
        starter.leader or starter.cue.after or any(special)
    )
    return starter.side is Side.ENEMY and plain_grunt
