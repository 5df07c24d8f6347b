"""What a unit's sheet holds for Gunbare: its Clad, Systems, weapon sets and mods."""

from collections.abc import Iterator

from attrs import evolve

from ggg_tui.data.content import Content, per_content
from ggg_tui.data.schema import read_checked
from ggg_tui.rules.entry import Entry
from ggg_tui.rules.sheet import Area, Gear, Kind, Sheet, is_reserve, set_lock
from ggg_tui.rulesets.gunbare.rules.mothership import WEAPON_SET
from ggg_tui.rulesets.gunbare.weapon_sets import FOLDER, weapons_in

KEY, RESEARCH = "gunbare", "R&D"
CLAD, SYSTEM, MOD = "clad", "system", "mod"  # Groups of entries.
LISTS = {"systems": SYSTEM, "sets": WEAPON_SET, "mods": MOD}
_MOUNTS = (Area.ARMS, Area.TORSO, Area.ARMS)  # For a set's Weapons, in order.


@per_content
def loans(content: Content) -> dict[str, list[str]]:
    """The Clad and the Systems that are lent to a unit with none, by its Chassis."""
    lendable = content.in_group(CLAD) | content.in_group(SYSTEM)
    loan = [([each.name for each in lendable.values()], "Clad or System")]
    schema = {"loans": dict.fromkeys(content.shipped(Kind.CHASSIS), loan)}
    return dict(read_checked(FOLDER / "defaults.toml", schema)["loans"])


def designs_in(content: Content, sheet: Sheet, group: str) -> list[Gear]:
    """The unit's Gunbare designs whose entries are in this group."""
    own = (gear for gear in sheet.dormant if gear.lock == KEY)
    return [gear for gear in own if content.optional[gear.name].group == group]


def clad_of(entry: Entry) -> str:
    """The Clad that a System or a weapon set belongs to."""
    return entry.section.partition(":")[0]


def sections(content: Content, clad: str) -> dict[str, list[Entry]]:
    """A Clad's Systems, by the section that a unit picks one from."""
    found: dict[str, list[Entry]] = {}
    for entry in content.in_group(SYSTEM).values():
        if clad_of(entry) == clad:
            found.setdefault(entry.section.partition(": ")[2], []).append(entry)
    return found


def loadout(content: Content, sheet: Sheet, clad: str) -> dict[str, Entry]:
    """The unit's System in each section: its own choice, or else the section's first."""
    chosen = {gear.name for gear in designs_in(content, sheet, SYSTEM)}
    return {
        section: next((each for each in among if each.name in chosen), among[0])
        for section, among in sections(content, clad).items()
    }


def set_weapons(content: Content, sheet: Sheet) -> Iterator[Gear]:
    """The Weapons of the unit's weapon sets, each locked to its set."""
    for held in designs_in(content, sheet, WEAPON_SET):
        weapons = weapons_in(content, held.name)
        for area, (name, weapon) in zip(_MOUNTS, weapons.items(), strict=False):
            name = f"{held.name} {name}" if sheet.find(name) else name
            yield Gear(name, Kind.OPTIONAL, area, weapon=weapon, lock=set_lock(held.name))


def find_weapon(content: Content, sheet: Sheet, name: str) -> Gear | None:
    """A Weapon by name, from the unit's gear or its weapon sets."""
    in_sets = (gear for gear in set_weapons(content, sheet) if gear.name == name)
    return sheet.find(name) or next(in_sets, None)


def moddable(content: Content, sheet: Sheet) -> dict[str, list[str]]:
    """The unit's Weapons that can take mods, each with the tags and mods that it has."""
    own = (g for g in sheet.gear if not (g.public or is_reserve(g.lock)))
    mods = designs_in(content, sheet, MOD)
    return {
        gear.name: [*gear.weapon.keywords, *(mod.name for mod in mods if mod.choice == gear.name)]
        for gear in (*own, *set_weapons(content, sheet))
        if gear.weapon and "Unmoddable" not in gear.weapon.keywords
    }


def has_room(content: Content, sheet: Sheet, weapon: str) -> bool:
    fitted = sum(mod.choice == weapon for mod in designs_in(content, sheet, MOD))
    return fitted < content.optional[RESEARCH].number("most")


def with_mods(content: Content, gear: Gear, mods: list[Gear]) -> Gear:
    """The gear, with those of the mods that name it applied to its Weapon."""
    fitted = [content.optional[mod.name] for mod in mods if mod.choice == gear.name]
    if not (gear.weapon and fitted):
        return gear
    more = sum(each.number("penetration") for each in fitted if "penetration" in each.numbers)
    keywords = (*gear.weapon.keywords, *(each.name for each in fitted))
    penetration = max(0, gear.weapon.penetration + more)
    return evolve(gear, weapon=evolve(gear.weapon, penetration=penetration, keywords=keywords))
