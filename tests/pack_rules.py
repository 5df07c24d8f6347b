"""Packs with a `rules/` folder: the manual's, one that copies every entry, and extreme ones."""

import re
from random import Random

from attrs import evolve

from ggg_tui.data.entry_limits import (
    CHANGEABLE,
    WEAPON,
    cost_limits,
    has_cost,
    limits_of,
    why_not_copy,
)
from ggg_tui.data.homebrew import with_packs
from ggg_tui.data.operation import open_field
from ggg_tui.rules.entry import ATTRIBUTES
from ggg_tui.rules.grid import Field, Zone
from ggg_tui.rules.setup import Readiness
from ggg_tui.rules.sheet import ARCHETYPES, POWERS, Kind, Tier
from tests.content import CONTENT, read_unit
from tests.fuzz.syntax import TOML
from tests.homebrew_pack import DOCS, install
from tests.random_build import random_build

MANUAL = (DOCS / "homebrew.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL))
WHALING = {
    name.removeprefix("whaling/"): text for name, text in EXAMPLES.items() if "whaling/" in name
}
HARPOONER = EXAMPLES["units/harpooner.toml"]
COPYABLE = [name for name, entry in CONTENT.entries.items() if not why_not_copy(entry)]
COPY_NAMES = {name: f"{name.replace(',', '')} Mk" for name in COPYABLE}


def install_rules(rules, name="Tides", folder=None):
    """Install a pack with one file of rules, given as text or as values."""
    text = rules if isinstance(rules, str) else TOML.write(rules)
    files = {"pack.toml": f'name = "{name}"', "rules/changes.toml": text}
    return install(files, folder or name.lower())


def under(rules):
    """The content with a pack of these rules installed, and switched on."""
    install_rules(rules)
    return with_packs(CONTENT, ["Tides"])


def copy_of_everything():
    tables = {copy: {"copy_of": name} for name, copy in COPY_NAMES.items()}
    for name, copy in COPY_NAMES.items():
        if weapon := CONTENT.entries[name].weapon:
            tables[copy]["weapon"] = {"keywords": [COPY_NAMES[word] for word in weapon.keywords]}
    return tables


def extreme_rules(pick, entries=None):
    """A house rule for every number. `pick` takes a number's two limits, and gives its value."""
    tables = {}
    for entry in (
        each for each in (entries or CONTENT.entries).values() if each.kind in CHANGEABLE
    ):
        table = {"cost": pick(cost_limits(entry))} if has_cost(entry) else {}
        for key in entry.flat_numbers:
            name, value = key.partition("[")[0], pick(limits_of(entry, key))
            if key.startswith(ATTRIBUTES):
                table.setdefault("attributes", {})[key.removeprefix(ATTRIBUTES)] = value
            elif name == key:
                table.setdefault("numbers", {})[name] = value
            else:
                listed = table.setdefault("numbers", {}).setdefault(name, [])
                listed[:] = sorted([*listed, value])
        if entry.weapon:
            weapon = table["weapon"] = {key: pick(limits) for key, limits in WEAPON.items()}
            ends = sorted((weapon["min_range"], weapon["max_range"]))
            weapon["min_range"], weapon["max_range"] = ends
        tables |= {entry.name: table} if table else {}
    return tables


def _line(entry):
    choice = {
        "weapon type": "Beam",
        "weapon": "Gun",
        "custom weapon": "Claws",
        "attribute": "Armor",
        "environment": "space",
        "active defense": "Custom Barrier (Beam)",
        "set": "Micro Missiles",
        "sets": "Jet, Knight",
        "unit": "Birch",
        "units": "Alder, Birch",
    }.get(entry.choice)
    return f"{entry.name} ({choice})" if choice else entry.name


def _holder(name, entry):
    """The file of a unit that has this entry, a Gun, and what other entries work on."""
    is_boss = entry.kind.startswith("boss")
    values = {"name": name, "tier": "boss" if is_boss else "pc", "arc": 3, "chassis": "Dynamic"}
    areas = {"head": ["Gun"], "arms": ["Bombardment"], "legs": ["Jury Rig"]}
    custom = {"Gun": {"type": "Ballistic", "penetrating": 5}}
    values |= {"fiat": "A test.", "reserve": [], "areas": areas, "custom": custom}
    if entry.kind is Kind.CHASSIS:
        return values | {"chassis": entry.name}
    if entry.kind is Kind.KEYWORD:
        custom["Gun"]["keywords"] = [entry.name]
    elif entry.kind in (*ARCHETYPES, *POWERS, Kind.FEATURE):
        values[f"{entry.kind.removeprefix('boss_')}s"] = [_line(entry)]
    elif entry.weapon or entry.kind is Kind.UPGRADE:
        areas |= {"head": [], "arms": []} if entry.weapon else {}
        areas["torso"] = [] if entry.name in areas["legs"] else [_line(entry)]
    if entry.choice == "custom weapon":
        custom["Claws"] = {"type": "Melee", "penetrating": 9}
    if entry.choice == "sets":
        values["set"] = {"Jet": {"torso": ["ECS"]}, "Knight": {"torso": ["Radiant Fist"]}}
    return values


def renamed(value, names):
    """A unit file's values, or any text, with each of these names replaced by its pair."""
    if isinstance(value, dict):
        return {key: each if key == "type" else renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [renamed(each, names) for each in value]
    if not isinstance(value, str):
        return value
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({pattern})(?!\w)", lambda found: names[found[0]], value)


def close_fight(content, name, seed, names=None):
    """Two holders of an entry, already hurt, against two random builds. `names` renames entries."""
    rng, entry = Random(f"{name} {seed}"), CONTENT.entries[name]
    holders = [_holder(each, entry) for each in ("Alder", "Birch")]
    others = [random_build(rng, each, Tier.PC, 2) | {"reserve": []} for each in ("Xenon", "Yarrow")]
    names = {n: c for n, c in (names or {}).items() if n == name or not CONTENT.entries[n].implied}
    files = [each | {"fiat": "A test."} for each in (*holders, *others)]
    sheets = [read_unit(content, renamed(each, names) if names else each, "") for each in files]
    # The list of Mid-Scene Upgrades differs with what a unit owns. A copy replaces a free entry.
    for place, sheet in enumerate(sheets):
        gone = ("Mid-Scene Upgrade", name if names and place < len(holders) else "")
        sheets[place] = evolve(sheet, gear=tuple(g for g in sheet.gear if g.name not in gone))
    sides = (sheets[2:], sheets[:2]) if entry.kind.startswith("boss") else (sheets[:2], sheets[2:])
    operation = evolve(open_field(content, *sides), field=Field(("..^....", "...~...", "......#")))
    setup = operation.to_setup().with_intents(open=bool(seed % 2))
    zones = Zone(1, 1), Zone(1, 2), Zone(4, 1), Zone(3, 2)
    starters = (
        evolve(each, zone=zone, readiness=Readiness(damage=each.sheet.attributes.threshold))
        for each, zone in zip(setup.starters, zones, strict=True)
    )
    return evolve(setup, starters=tuple(starters))
