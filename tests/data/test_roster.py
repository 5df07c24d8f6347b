import pytest
from attrs import astuple

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import find_unit
from ggg_tui.data.operation import open_field
from ggg_tui.data.paths import shipped
from ggg_tui.data.unit_file import read_build
from ggg_tui.rules.events import Struck
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import LAST_LEVEL, POWERS
from tests.content import CONTENT, read_toml
from tests.invariants import play_checked
from tests.skirmish import Skirmish, at, mecha
from tests.sweeps import sampled_pairs

# The 24 sample units, and Queen Minerva from the example of construction.
# The Tier, the Chassis, then Evasion, Armor, Threshold, Energy, Accuracy and Penetration.
PRINTED = {
    "Kagutsuchi": ("pc", "Dynamic", (10, 5, 8, 8, 4, 5)),
    "Penderecki": ("pc", "Shield", (0, 7, 15, 6, 1, 2)),
    "Paladin": ("pc", "Eagle", (11, 4, 6, 5, 5, 0)),
    "Queen Minerva": ("pc", "Dynamic", (10, 6, 8, 6, 2, 4)),
    "Magister B2": ("grunt", "Shield", (0, 7, 15, 6, 1, 2)),
    "Rotarum X1": ("grunt", "Dynamic", (9, 4, 8, 6, 2, 4)),
    "Bravery": ("grunt", "Dynamic", (9, 4, 8, 6, 2, 4)),
    "Power": ("rival", "Destroyer", (3, 5, 11, 8, 1, 6)),
    "Maxwell": ("boss", "Shield", (0, 7, 20, 11, 1, 2)),
    "Karakuri": ("grunt", "Dynamic", (9, 4, 8, 6, 2, 4)),
    "Landship Williams": ("grunt", "Shield", (0, 7, 15, 6, 4, 2)),
    "Danube": ("grunt", "Eagle", (13, 4, 6, 5, 7, 0)),
    "Soaring Dragon Fortress": ("pc", "Shield", (0, 9, 15, 6, 1, 3)),
    "Wagner": ("pc", "Destroyer", (3, 5, 10, 8, 0, 6)),
    "Nine Billion": ("pc", "Dynamic", (9, 4, 8, 6, 2, 4)),
    "Majesty": ("grunt", "Eagle", (11, 4, 6, 5, 5, 3)),
    "Dominion": ("grunt", "Destroyer", (3, 7, 10, 8, 0, 8)),
    "Lapis": ("rival", "Dynamic", (10, 5, 8, 6, 4, 7)),
    "Victory": ("rival", "Eagle", (11, 4, 6, 6, 8, 0)),
    "Schrodinger": ("rival", "Dynamic", (9, 4, 10, 6, 3, 4)),
    "Wigner": ("rival", "Shield", (0, 7, 15, 6, 1, 2)),
    "Custos": ("boss", "Dynamic", (9, 9, 13, 6, 2, 4)),
    "Avis": ("boss", "Eagle", (11, 9, 6, 5, 5, 5)),
    "Laplace": ("boss", "Eagle", (16, 4, 6, 10, 5, 0)),
    "Gravagne": ("boss", "Dynamic", (14, 9, 8, 6, 2, 4)),
}
# A custom Weapon is its type, Range, Accuracy/Penetration/Energy, cost and keywords.
GEAR = {
    "Kagutsuchi": {
        "core": {"Custom Blueprints"},
        "head": {"Ballistic 0-7 1/1/0 1UP"},
        "torso": {"Anti-Gravity", "Oscillating Armor (Melee)"},
        "arms": {"Beam 0-5 2/1/0 5UP", "Radiant Fist"},
        "legs": {"Over-Booster"},
    },
    "Penderecki": {
        "core": {"Smart Bomber", "Artillery Mode"},
        "torso": {"Bombardment", "Lux Cannon"},
        "arms": {"Long Rifle", "Incinerator"},
        "legs": {"Resupply"},
    },
    "Paladin": {
        "core": {"Experimental Reactor", "Three Times Faster"},
        "torso": {"ECS"},
        "arms": {"Melee 0-1 2/7/1 5UP", "Finger Net"},
    },
    "Queen Minerva": {
        "core": {"Experimental Reactor"},
        "head": {"Beam 0-5 1/1/1 1UP"},
        "torso": {"Incinerator", "Anti-Gravity"},
        "arms": {"Melee 0-1 4/7/1 5UP Technique"},
        "legs": {"Resupply"},
    },
    "Magister B2": {
        "core": {"Sacrifice"},
        "head": {"Divine Wind"},
        "torso": {"Missile 1-7 3/1/0 5UP Slow"},
    },
    "Rotarum X1": {
        "core": {"Three Times Faster"},
        "arms": {"Ballistic 0-7 3/1/0 5UP"},
        "legs": {"Melee 0-1 6/2/0 5UP Technique Unwieldy"},
    },
    "Bravery": {  # The rulebook gives no Areas for it, so these are ours.
        "head": {"ECS"},
        "torso": {"Beam 0-5 2/1/0 5UP"},
        "arms": {"Melee 0-1 5/1/1 5UP"},
    },
    "Power": {
        "core": {"Limiter Release", "Invincible Frame"},
        "head": {"All-Out Attack"},
        "torso": {"Custom Barrier (Beam)"},
        "arms": {"Melee 0-1 3/2/0 5UP"},
    },
    "Maxwell": {"core": {"Bloodlust", "Biological", "Cryptid"}, "other": {"Merge"}},
    "Karakuri": {
        "core": {"Squadron", "Support Fire"},
        "torso": {"Jury Rig"},
        "arms": {"Melee 0-1 2/4/0 5UP"},
        "legs": {"Disruptor Cannon"},
    },
    "Landship Williams": {
        "core": {"Terrain Specialist (Land)"},
        "torso": {"Reload", "Resupply"},
        "arms": {"Lux Cannon", "Bombardment"},
    },
    "Danube": {
        "core": {"Terrain Specialist (Space)"},
        "torso": {"Riot Weapon"},
        "arms": {"Beam 0-5 2/1/0 5UP"},
        "legs": {"Speed Module"},
    },
    "Soaring Dragon Fortress": {
        "core": {"Base Unit", "Fortress", "Artillery Mode", "Invincible Frame"},
        "head": {"Giga Blaster"},
        "torso": {"Friction Field"},
        "arms": {"Superheavy Machinegun"},
        "legs": {"Divine Wind"},
    },
    "Wagner": {
        "core": {"Base Unit", "Tactical UI", "Stealth Field"},
        "head": {"Assistant (Morrigan)"},
        "torso": {"Oscillating Armor (Beam)"},
        "arms": {"Beam 0-5 3/1/4 5UP Reliable"},
        "legs": {"Anti-Gravity"},
    },
    "Nine Billion": {
        "core": {"Regenerative", "Extreme Adaptation"},
        "torso": {"Friction Field", "Anti-Gravity"},
        "arms": {"Lux Cannon", "Resonance Cannon"},
        "legs": {"Jury Rig", "Resupply"},
    },
    "Majesty": {  # Stealth Field is printed outside the Core. A Squadron is never Maimed.
        "core": {"Squadron", "Flyer", "Stealth Field"},
        "torso": {"Missile 1-1 0/8/0 6UP Blast"},
        "arms": {"Ballistic 0-7 3/1/0 5UP"},
        "legs": {"Over-Booster"},
    },
    "Dominion": {
        "core": {"Squadron", "Terrain Specialist (Land)"},
        "head": {"Power Module"},
        "torso": {"Beam 0-5 4/1/2 5UP"},
        "arms": {"Ballistic 0-5 4/0/0 5UP"},
    },
    "Lapis": {
        "core": {"Berserker (Crystal Maw)", "Custom Blueprints", "Terrain Specialist (Underwater)"},
        "head": {"Anti-Air Missiles"},
        "torso": {"Charge Cannon"},
        "arms": {"Gravagne Field"},
    },
    "Victory": {
        "core": {"Mental Link System"},
        "arms": {"Melee 0-1 1/6/0 5UP"},
        "legs": {"Divine Wind", "Anti-Gravity"},
        "other": {"Beam 0-5 1/0/0 3UP Remote"},
    },
    "Schrodinger": {
        "core": {"Biological", "Cryptid", "Regenerative"},
        "head": {"Resonance Cannon", "Tracking System (Beam)"},
        "torso": {"Riot Weapon", "Resupply"},
        "arms": {"Melee 0-1 5/1/1 5UP"},
    },
    "Wigner": {
        "core": {"Biological", "Cryptid", "Invincible Frame", "Sacrifice"},
        "head": {"Support Fire"},
        "torso": {"Jury Rig"},
        "arms": {"Lux Cannon"},
        "legs": {"Disruptor Cannon"},
    },
    "Custos": {"core": {"Juggernaut", "Biological"}, "other": {"3G-Bomb"}},
    "Avis": {"core": {"Hypersonic Striker", "Biological"}, "other": {"Needle Storm"}},
    "Laplace": {
        "core": {"Afterimages", "Biological", "Cryptid"},
        "other": {"Suicide Swarm (Agile)"},
    },
    "Gravagne": {"core": {"Bullet Hell", "Biological", "Cryptid"}, "other": {"Graviton Wave"}},
}
# Where the rulebook's own sheet does not add up. Every other unit needs no excuse.
MISPRINTS = {
    "Landship Williams": ["[bonus]"],
    "Soaring Dragon Fortress": ["Fortress is a Feature for enemies"],
    "Nine Billion": ["UP spent: 32"],
    "Majesty": ["costs 6 UP", "[bonus]"],
    "Lapis": ["UP spent: 35"],
    "Victory": ["[bonus]"],
    "Wigner": ["Support Fire goes in core"],
}
# Printed Powers, and the pilot's name, Nature and Willpower.
RIVALS = {
    "Power": (
        {"Signature Weapon (All-Out Attack)", "Target Lock", "Variable Range"},
        ("Julia Campbell", "Prodigy", 6),
    ),
    "Victory": (
        {"Ready for Another Go", "Strength in Union", "Confusion in the Ranks"},
        ("Leon Wakefield", "Coordinator", 2),
    ),
    "Schrodinger": (
        {"Impetuous Style", "Righteous Fury", "Believe in Myself"},
        ("Schrodinger", "Ace", 4),
    ),
    "Wigner": (
        {"Take One for the Team", "Confusion in the Ranks", "Exhaustion"},
        ("Wigner", "Professional", 4),
    ),
}
BOSS_POWERS = {
    "Custos": "Show me your Resolve",
    "Avis": "I Believe This is Yours (Beam)",
    "Maxwell": "That will not Work Again",
    "Laplace": "You are too Slow",
    "Gravagne": "Die for Me!",
}
DEFAULT_POWERS = {
    *("Data Scanner", "Live Another Day", "Mid-Scene Upgrade"),
    *("Not so Fast", "Synchro Attack", "Try Again"),
}


def described(gear):
    w = gear.weapon
    if not (w and w.custom):
        return gear.label
    numbers = f"{w.min_range}-{w.max_range} {w.accuracy}/{w.penetration}/{w.energy}"
    return " ".join((w.type, numbers, f"{gear.cost}UP", *sorted(w.keywords)))


def powers(name):
    return {gear.label for gear in find_unit(CONTENT, name).gear if gear.kind in POWERS}


@pytest.mark.parametrize("name", PRINTED)
def test_a_unit_has_its_printed_attributes(name):
    s = Skirmish(A=at("B2", name), x=at("H2", mecha()))
    attributes = astuple(s.battle.attributes(s.A))  # The printed ones include Modules.
    assert (s.A.sheet.tier, s.A.sheet.chassis, attributes) == PRINTED[name]


@pytest.mark.parametrize("name", PRINTED)
def test_a_unit_has_its_printed_gear_and_slam(name):
    areas = {}
    for gear in find_unit(CONTENT, name).gear:
        if gear.kind not in POWERS and not gear.lock:
            areas.setdefault(gear.area, set()).add(described(gear))
    areas["core"].remove("Slam")
    assert {area: held for area, held in areas.items() if held} == GEAR[name]


def of_tier(tier):
    return [name for name, printed in PRINTED.items() if printed[0] == tier]


def test_lapis_has_its_berserker_weapon():
    locked = [gear for gear in find_unit(CONTENT, "Lapis").gear if gear.lock == LAST_LEVEL]
    assert list(map(described, locked)) == ["Melee 0-1 1/5/0 0UP Reliable"]


@pytest.mark.parametrize("name", PRINTED)
def test_a_unit_breaks_the_build_rules_only_where_its_printed_sheet_does(name):
    path = shipped("content") / "units" / f"{name.lower().replace(' ', '-')}.toml"
    build, expected = read_build(CONTENT, read_toml(path), path), MISPRINTS.get(name, [])
    assert bool(build.fiat) == bool(expected)
    for problem, words in zip(build.problems, expected, strict=True):
        assert words in problem


@pytest.mark.parametrize("name", [*of_tier("pc"), *of_tier("rival")])
def test_a_pc_or_rival_spends_all_its_up_and_power_picks(name):
    assert BuildRules(CONTENT, find_unit(CONTENT, name)).up_spent() == {
        "Nine Billion": 32,
        "Lapis": 35,
    }.get(name, 30)
    assert powers(name) > DEFAULT_POWERS
    assert len(powers(name)) == 9


@pytest.mark.parametrize("name", RIVALS)
def test_a_rival_has_its_printed_powers_and_pilot(name):
    assert (powers(name) - DEFAULT_POWERS, astuple(find_unit(CONTENT, name).pilot)[:3]) == RIVALS[
        name
    ]


@pytest.mark.parametrize("name", [*of_tier("boss"), *of_tier("grunt")])
def test_a_boss_has_its_one_power_a_grunt_none_and_neither_a_pilot(name):
    printed = {BOSS_POWERS[name]} if name in BOSS_POWERS else set()
    assert (powers(name), find_unit(CONTENT, name).pilot) == (printed, None)


@pytest.mark.parametrize(("name", "side"), sampled_pairs(PRINTED, Side))
def test_a_unit_fights_to_the_end_on_either_side(name, side):
    teams = [find_unit(CONTENT, name)], [find_unit(CONTENT, "Bravery")]
    setup = open_field(CONTENT, *(teams if side is Side.SQUAD else teams[::-1])).to_setup()

    def uses_a_weapon(seed, level):
        match = play_checked(setup, seed, level)
        strikes = (e for step in match.record.steps for e in step.events if isinstance(e, Struck))
        return any(match.battle[e.unit].side is side and e.weapon != "Slam" for e in strikes)

    # The veteran may judge a Weapon not worth firing in this fight.
    assert uses_a_weapon(1, "veteran") or any(uses_a_weapon(n, "random") for n in range(20))
