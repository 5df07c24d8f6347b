"""Each rule has a build at its limit, and one just past it that breaks that rule alone."""

from random import Random

import pytest
from attrs import astuple

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import IllegalBuildError, read_build
from ggg_tui.rules.sheet import POWERS, Area, Tier
from tests.content import CONTENT, read_unit
from tests.random_build import random_build

ARCHETYPES = ["Smart Bomber", "Regenerative", "Tactical UI", "Limiter Release", "Invincible Frame"]
COMMON = ["Counterattack", "G-Buster", "Righteous Fury", "Use More Gun", "Hit n' Run"]
PLAIN_WEAPONS = ["Long Rifle", "Lux Cannon", "Incinerator", "Finger Net"]  # 5 UP each.
BOSS = {
    "powers": ["Die for Me!", "You are too Slow", "Your Fate is Sealed"],
    "archetypes": ["Bloodlust", "Payback", "Juggernaut", "Afterimages"],
    "other": ["Merge", "Constrict", "Needle Storm"],
}
SIDEKICKS = ["Sidekick (Reload)", "Sidekick (Jury Rig)", "Sidekick (Resupply)"]


def values(**keys):
    areas = {area.value: keys.pop(area) for area in Area if area in keys}
    return {"name": "Test", "chassis": "Dynamic", "areas": areas} | keys


def build(**keys):
    return read_build(CONTENT, values(**keys), "test")


def rich(**keys):
    """A PC with UP to spare, so that only the rule under test can object."""
    return {"xp": 200} | keys


def grunt(**keys):
    return {"tier": "grunt"} | keys


def boss(counts=(1, 1, 1), **keys):
    """`counts` are its Boss Powers, Boss Archetypes and Boss Weapons."""
    own = {key: BOSS[key][:n] + keys.pop(key, []) for key, n in zip(BOSS, counts, strict=True)}
    return {"tier": "boss"} | own | keys


def beam(cost, **more):
    return {"type": "Beam", "penetrating": cost} | more


def rack(*designs, **keys):
    custom = {f"Gun {n}": design for n, design in enumerate(designs)}
    return rich(arms=list(custom), custom=custom) | keys


def forms(one, two, kind="Transformation", other=(), **keys):
    return rich(other=[f"{kind} (A, B)", *other], set={"A": one, "B": two}, **keys)


def holding(key, entry, held, **keys):
    return rich(**{key: [f"{entry} (A)"]}, set={"A": held}, **keys)


def sidekick(*gear, **keys):
    return holding("other", "Sidekick", {"gear": list(gear)}, **keys)


def pack(*gear, **keys):
    return holding("other", "Expansion Pack", {"gear": list(gear)}, **keys)


def hidden(*gear, **keys):
    return holding("powers", "Hidden Power", {"gear": list(gear)}, **keys)


def minions(*gear):
    return boss((0, 1, 1), powers=["Come Forth, my Minions (A)"], set={"A": {"gear": list(gear)}})


THIRTY = {"head": ["ECS"], "torso": ["Gravagne Field"], "arms": PLAIN_WEAPONS[:2]}
FLIGHT, MEDIC = {"torso": ["Anti-Gravity"]}, {"torso": ["Jury Rig"]}
POWER_FORM, SPEED_FORM = {"core": ["Power Module"]}, {"core": ["Speed Module"]}
DRONE = {"Drone": beam(4, remote="Agile")}
CHEAP_GUN = {"Gun 0": beam(1), "Gun 1": beam(1)}

# The rule: a legal build, an illegal one, and what is said against the second.
LIMITS = {
    "thirty UP": (THIRTY, THIRTY | {"enhancements": {"evasion": 1}}, "UP spent: 31"),
    "a UP for each XP": (
        THIRTY | {"xp": 3, "legs": ["Reload"]},
        THIRTY | {"xp": 2, "legs": ["Reload"]},
        "UP spent: 33, and the limit is 32",
    ),
    "a Rival has a PC's budget": (
        THIRTY | {"tier": "rival"},
        THIRTY | {"tier": "rival", "enhancements": {"evasion": 1}},
        "UP spent: 31",
    ),
    "three Enhancements in the first Arc": (
        {"enhancements": {"evasion": 2, "armor": 1}},
        {"enhancements": {"evasion": 2, "armor": 1, "energy": 1}},
        "Enhancements: 4",
    ),
    "three more in each Arc": (
        rich(arc=2, enhancements={"evasion": 3, "armor": 3}),
        rich(arc=2, enhancements={"evasion": 4, "armor": 3}),
        "Enhancements: 7",
    ),
    "five to an Attribute": (
        rich(arc=3, enhancements={"armor": 5}),
        rich(arc=3, enhancements={"armor": 6}),
        "Enhancements to Armor: 6",
    ),
    "no free Attributes": ({"bonus": {"armor": 0}}, {"bonus": {"armor": 1}}, "[bonus]"),
    "three Archetypes": (
        rich(archetypes=ARCHETYPES[:3]),
        rich(archetypes=ARCHETYPES[:4]),
        "Archetypes",
    ),
    "three Sub Units": (
        rich(other=SIDEKICKS),
        rich(other=SIDEKICKS, head=["Assistant"]),
        "Sub Unit",
    ),
    "three Sub Units leave one Archetype": (
        rich(other=SIDEKICKS, archetypes=ARCHETYPES[:1]),
        rich(other=SIDEKICKS, archetypes=ARCHETYPES[:2]),
        "Sub Unit",
    ),
    "three Archetypes leave one Sub Unit": (
        rich(other=SIDEKICKS[:1], archetypes=ARCHETYPES[:3]),
        rich(other=SIDEKICKS[:2], archetypes=ARCHETYPES[:3]),
        "Sub Unit",
    ),
    "three Powers": ({"powers": COMMON[:3]}, {"powers": COMMON[:4]}, "Powers: 4"),
    "default Powers take no pick": (
        {"powers": [*COMMON[:3], "Try Again"]},
        {"powers": [*COMMON[:3], "Pierce"]},
        "Powers: 4",
    ),
    "a Power for each Arc": (
        {"tier": "rival", "arc": 2, "powers": COMMON[:4]},
        {"tier": "rival", "arc": 2, "powers": COMMON},
        "Powers: 5",
    ),
    "two Packages": (
        {"powers": ["Pierce", "Martyr", "G-Buster"]},
        {"powers": ["Pierce", "Martyr", "Exhaustion"]},
        "Packages",
    ),
    "a Power once": ({"powers": ["Pierce"]}, {"powers": ["Pierce"] * 2}, "Copies of Pierce"),
    "a Power again with another choice": (
        {"powers": ["Keeping Up (Armor)", "Keeping Up (Evasion)"]},
        {"powers": ["Keeping Up (Armor)"] * 2},
        "Copies of Keeping Up",
    ),
    "an Upgrade once": (
        {"head": ["ECS"], "legs": ["Reload"]},
        {"head": ["ECS"], "legs": ["ECS"]},
        "Copies of ECS",
    ),
    "an Upgrade once, whatever its choice": (
        {"head": ["Custom Barrier (Beam)", "Oscillating Armor (Melee)"]},
        {"head": ["Custom Barrier (Beam)", "Custom Barrier (Melee)"]},
        "Copies of Custom Barrier",
    ),
    "a Weapon once": (
        {"arms": PLAIN_WEAPONS[:2]},
        {"arms": ["Long Rifle"], "legs": ["Long Rifle"]},
        "Copies of Long Rifle",
    ),
    "an Archetype once": (
        rich(archetypes=["Berserker (Gun 0)"], custom=CHEAP_GUN),
        rich(archetypes=["Berserker (Gun 0)", "Berserker (Gun 1)"], custom=CHEAP_GUN),
        "Copies of Berserker",
    ),
    "a Feature once": (
        {"features": ["Terrain Specialist (Land)", "Extreme Adaptation"]},
        {"features": ["Terrain Specialist (Land)", "Terrain Specialist (Space)"]},
        "Copies of Terrain Specialist",
    ),
    "Assistants may repeat": (
        {"head": ["Assistant"] * 2},
        {"head": ["Assistant (Ann)"] * 2},
        "Copies of Assistant",
    ),
    "no Weapon in the Core": ({"head": ["Long Rifle"]}, {"core": ["Long Rifle"]}, "not core"),
    "no Weapon outside the body": ({"legs": ["Long Rifle"]}, {"other": ["Long Rifle"]}, "not oth"),
    "a Core Upgrade": ({"core": ["Sacrifice"]}, {"torso": ["Sacrifice"]}, "goes in core"),
    "a non-Core Upgrade": ({"torso": ["ECS"]}, {"core": ["ECS"]}, "not core"),
    "an Assistant takes an Area": ({"head": ["Assistant"]}, {"core": ["Assistant"]}, "not core"),
    "a Sidekick takes none": ({"other": SIDEKICKS[:1]}, {"arms": SIDEKICKS[:1]}, "goes in other"),
    "a Remote takes none": (
        {"other": ["Drone"], "custom": DRONE},
        {"arms": ["Drone"], "custom": DRONE},
        "goes in other",
    ),
    "one Slow Weapon": (
        {"arms": ["Armor Breaker", "Radiant Fist", "Bombardment"], "other": ["Sentry Turret"]},
        {"arms": ["Armor Breaker", "Genius Missile"]},
        "Slow Weapons: 2",
    ),
    "one Technique": (
        rack(beam(9, technique=True)),
        rack(beam(9, technique=True), legs=["Gallant Kick"]),
        "Technique Weapons: 2",
    ),
    "one One-Shot Weapon": (
        {"arms": ["Bombardment"]},
        {"arms": ["Bombardment", "Interference Cloud"]},
        "One-Shot Weapons: 2",
    ),
    "one Remote": (
        {"other": ["Sentry Turret"]},
        {"other": ["Sentry Turret", "Drone"], "custom": DRONE},
        "Remote Weapons: 2",
    ),
    "a custom Weapon costs at most 5": (rack(beam(5)), rack(beam(6)), "costs 6 UP"),
    "and at least 1": (rack(beam(1)), rack(beam(2, hungry=1)), "costs 0 UP"),
    "cheap custom Weapons differ in cost": (
        rack(*map(beam, (1, 2, 3, 4, 5, 5))),
        rack(beam(2), {"type": "Melee", "accurate": 1}),
        "no two may cost the same",
    ),
    "only a lone cheap one has drawbacks": (
        rack(beam(3, hungry=1), beam(7, hungry=1)),
        rack(beam(3, hungry=1), beam(4)),
        "none may have a drawback",
    ),
    "a Berserker Weapon costs up to 10": (
        {"archetypes": ["Berserker (Maw)"], "custom": {"Maw": beam(10)}},
        {"archetypes": ["Berserker (Maw)"], "custom": {"Maw": beam(9, accurate=1)}},
        "costs 11 UP",
    ),
    "and is not for sale": (
        hidden("Reload", archetypes=["Berserker (Maw)"], custom={"Maw": beam(10)}),
        hidden("Maw", archetypes=["Berserker (Maw)"], custom={"Maw": beam(10)}),
        "is the Berserker Weapon",
    ),
    "one Module": (
        {"arms": ["Power Module"]},
        {"arms": ["Power Module"], "legs": ["Speed Module"]},
        "Modules: 2",
    ),
    "a Module in each form": (
        forms(POWER_FORM, SPEED_FORM),
        forms(POWER_FORM, FLIGHT, legs=["Speed Module"]),
        "Modules: 2",
    ),
    "but not from two forms worn at once": (
        forms(POWER_FORM, SPEED_FORM, other=["Frames (C, D)"])
        | {"set": {"A": POWER_FORM, "B": SPEED_FORM, "C": FLIGHT, "D": MEDIC}},
        forms(POWER_FORM, SPEED_FORM, other=["Frames (C, D)"])
        | {"set": {"A": POWER_FORM, "B": FLIGHT, "C": SPEED_FORM, "D": MEDIC}},
        "Modules: 2",
    ),
    "nor from a Pack": (
        pack("Power Module", arms=["Power Module"]),
        pack("Speed Module", arms=["Power Module"]),
        "Modules: 2",
    ),
    "nor from a Hidden Power": (
        hidden("Speed Module"),
        hidden("Speed Module", arms=["Power Module"]),
        "Modules: 2",
    ),
    "a form's Module is in the Core": (
        forms(POWER_FORM, FLIGHT),
        forms({"arms": ["Power Module"]}, FLIGHT),
        "goes in core",
    ),
    "any other Module is not": ({"arms": ["Power Module"]}, POWER_FORM, "not core"),
    "two forms may share an Upgrade": (
        forms(FLIGHT, FLIGHT, "Frames"),
        forms(FLIGHT, MEDIC, "Frames", legs=["Anti-Gravity"]),
        "Copies of Anti-Gravity",
    ),
    "forms count as one unit": (
        forms({"arms": ["Radiant Fist"]}, {"arms": ["Armor Breaker"]}),
        forms({"arms": ["Radiant Fist"]}, {"legs": ["Gallant Kick"]}),
        "Technique Weapons: 2",
    ),
    "for cheap Weapons too": (
        forms({"arms": ["Gun 0"]}, {"legs": ["Gun 0"]}, custom=CHEAP_GUN),
        forms({"arms": ["Gun 0"]}, {"legs": ["Gun 1"]}, custom=CHEAP_GUN),
        "no two may cost the same",
    ),
    "a form holds no Sub Unit": (
        forms({"head": ["ECS"]}, FLIGHT),
        forms({"head": ["Assistant"]}, FLIGHT),
        "cannot hold Assistant",
    ),
    "a form holds no Remote": (
        forms(MEDIC, FLIGHT, other=["Sentry Turret"]),
        forms({"other": ["Sentry Turret"]}, FLIGHT),
        "cannot hold Sentry Turret",
    ),
    "a form holds no Combination": (
        forms(MEDIC, FLIGHT, other=["Component Unit (Ann)"]),
        forms({"other": ["Component Unit (Ann)"]}, FLIGHT),
        "cannot hold Component Unit",
    ),
    "a form holds no form": (
        forms(MEDIC, FLIGHT),
        forms(MEDIC, FLIGHT)
        | {"set": {"A": {"other": ["Frames (C, D)"]}, "B": MEDIC, "C": FLIGHT, "D": FLIGHT}},
        "cannot hold Frames",
    ),
    "only a form holds a Feature": (
        forms({"features": ["Flyer"]}, MEDIC, "Frames"),
        holding("other", "Expansion Pack", {"features": ["Flyer"]}),
        "cannot hold Flyer",
    ),
    "10 UP in a Pack": (pack("Resupply", "Reload"), pack("ECS", "Reload"), "UP in Expansion Pack"),
    "a Pack may back up the mecha, not itself": (
        pack("Jury Rig", legs=["Jury Rig"]),
        pack("Jury Rig", "Jury Rig"),
        "Copies of Jury Rig",
    ),
    "a Pack's Weapons are the mecha's": (
        pack("Armor Breaker", arms=["Radiant Fist"]),
        pack("Gallant Kick", arms=["Radiant Fist"]),
        "Technique Weapons: 2",
    ),
    "a Sidekick's are its own": (
        sidekick("Gallant Kick", arms=["Radiant Fist"]),
        sidekick("Gallant Kick", "Radiant Fist"),
        "Technique Weapons: 2",
    ),
    "and so is its Module": (
        sidekick("Speed Module", arms=["Power Module"]),
        sidekick("Speed Module", "Power Module"),
        "Modules: 2",
    ),
    "a Sub Unit holds no Remote": (
        sidekick("Sacrifice", "ECS", "Long Rifle"),
        sidekick("Sentry Turret"),
        "cannot hold Sentry Turret",
    ),
    "a Sub Unit holds no Combination": (
        pack("ECS"),
        pack("Component Unit (Ann)"),
        "cannot hold Component Unit",
    ),
    "15 UP in a Hidden Power": (
        hidden("ECS", "Sentry Turret"),
        hidden("ECS", "Reload", "Over-Booster"),
        "UP in Hidden Power (A): 16",
    ),
    "a Hidden Power gives no second copy": (
        hidden("ECS"),
        hidden("ECS", head=["ECS"]),
        "Copies of ECS",
    ),
    "nor a second Technique": (
        hidden("Gallant Kick"),
        hidden("Gallant Kick", arms=["Radiant Fist"]),
        "Technique Weapons: 2",
    ),
    "one Component Unit, but many Unisons": (
        {"other": ["Component Unit (Ann)", "Unison Combination (Ann)", "Unison Combination (Bo)"]},
        {"other": ["Component Unit (Ann)", "Component Unit (Bo)"]},
        "Component Units: 2",
    ),
    "a God Combination names its holder": (
        {"other": ["God Combination (Ann, test, Bo)"]},
        {"other": ["God Combination (Ann, Bo)"]},
        "must name Test",
    ),
    "enemy Features": (
        {"tier": "rival", "features": ["Fortress"]},
        {"features": ["Fortress"]},
        "for enemies",
    ),
    "Boss Powers": ({"powers": ["Pierce"]}, {"powers": ["Die for Me!"]}, "is for Bosses"),
    "Boss Archetypes": (
        {"tier": "rival", "archetypes": ["Payback"]},
        {"archetypes": ["Payback"]},
        "is for Bosses and Rivals",
    ),
    "a Rival's Boss Power takes three picks": (
        {"tier": "rival", "powers": ["Die for Me!"]},
        {"tier": "rival", "powers": ["Die for Me!", "Pierce"]},
        "Powers: 4, and the limit is 3",
    ),
    "a Rival's Boss Archetype and Boss Weapon are 15 UP each": (
        {"tier": "rival", "archetypes": ["Payback", "Tactical UI"], "other": ["Merge"]},
        {"tier": "rival", "archetypes": ["Payback"], "other": ["Merge"], "legs": ["Jury Rig"]},
        "UP spent: 35, and the limit is 30",
    ),
    "a Rival's second Boss Archetype waits for Arc 3": (
        {"tier": "rival", "arc": 3, "archetypes": ["Payback", "Bloodlust"]},
        {"tier": "rival", "arc": 2, "archetypes": ["Payback", "Bloodlust"]},
        "Boss Archetypes: 2, and the limit is 1",
    ),
    "Boss Weapons": (grunt(other=["Sentry Turret"]), grunt(other=["Merge"]), "is for Bosses"),
    "a Grunt's 10 UP never grow": (
        grunt(arc=5, xp=60, legs=["Resupply", "Reload"]),
        grunt(arc=5, xp=60, legs=["Jury Rig", "Reload", "Over-Booster"]),
        "UP in Upgrades: 11",
    ),
    "a Grunt's two Weapons": (
        grunt(arms=PLAIN_WEAPONS[:2], head=["ECS"]),
        grunt(arms=PLAIN_WEAPONS[:3]),
        "Weapons: 3",
    ),
    "a Grunt has no Power": (grunt(), grunt(powers=["Try Again"]), "cannot have Try Again"),
    "a Grunt has no Archetype": (
        grunt(features=["Squadron"]),
        grunt(archetypes=["Tactical UI"]),
        "cannot have Tactical UI",
    ),
    "a Grunt grows after its first Arc": (
        grunt(arc=2, enhancements={"evasion": 1, "armor": 1}),
        grunt(enhancements={"evasion": 1}),
        "Enhancements to Evasion: 1",
    ),
    "by one an Arc": (
        grunt(arc=4, enhancements={"threshold": 3, "energy": 3}),
        grunt(arc=4, enhancements={"threshold": 3, "energy": 4}),
        "Enhancements to Energy: 4",
    ),
    "in one Attribute of each three": (
        grunt(arc=2, enhancements={"penetration": 1, "accuracy": 1}),
        grunt(arc=2, enhancements={"armor": 1, "accuracy": 1}),
        "raises only one of",
    ),
    "a Boss's two fives": (
        boss(arc=3, enhancements={"evasion": 5, "armor": 5}),
        boss(arc=3, enhancements={"evasion": 6, "armor": 5}),
        "Enhancements to Evasion: 6",
    ),
    "one from each three": (
        boss(enhancements={"threshold": 5, "energy": 5}),
        boss(enhancements={"threshold": 5, "evasion": 5}),
        "raises only one of",
    ),
    "one Boss Power": (boss(), boss((2, 1, 1)), "past one of each"),
    "one Boss Weapon, even with no Power": (boss((0, 1, 1)), boss((0, 1, 2)), "past one of each"),
    "one more entry in each Arc": (
        boss((2, 1, 2), arc=3),
        boss((2, 2, 2), arc=3),
        "past one of each: 3",
    ),
    "two Boss Archetypes from Arc 3": (
        boss((1, 2, 1), arc=3),
        boss((1, 2, 1), arc=2),
        "Boss Archetypes: 2",
    ),
    "three from Arc 5": (boss((1, 3, 1), arc=5), boss((1, 3, 1), arc=4), "Boss Archetypes: 3"),
    "never four": (boss((1, 3, 1), arc=9), boss((1, 4, 1), arc=9), "Boss Archetypes: 4"),
    "three Powers for a Boss Power, defaults included": (
        boss((0, 1, 1), powers=["Pierce", "Martyr", "Exhaustion"]),
        boss((0, 1, 1), powers=["Pierce", "Martyr", "Exhaustion", "Try Again"]),
        "past one of each",
    ),
    "15 UP for a Boss Archetype": (
        boss((1, 0, 1), archetypes=["Tactical UI"], legs=["Jury Rig"]),
        boss((1, 0, 1), archetypes=["Tactical UI"], legs=["Reload", "Over-Booster"]),
        "past one of each",
    ),
    "a Boss may have more than three plain Archetypes": (
        boss((1, 0, 1), arc=4, archetypes=ARCHETYPES),
        boss((1, 0, 1), arc=3, archetypes=ARCHETYPES),
        "past one of each",
    ),
    "three Weapons for a Boss Weapon": (
        boss((1, 1, 0), other=PLAIN_WEAPONS[:3]),
        boss((1, 1, 0), other=PLAIN_WEAPONS),
        "past one of each",
    ),
    "a Minion's 15 UP of Upgrades": (
        minions("ECS", "Jury Rig", "Long Rifle"),
        minions("ECS", "Reload", "Over-Booster"),
        "UP in Upgrades",
    ),
    "a Minion's 5 UP of Weapons": (
        minions("Long Rifle"),
        minions(*PLAIN_WEAPONS[:2]),
        "UP in Weapons",
    ),
    "a Minion is a Sidekick": (minions("ECS"), minions("Sentry Turret"), "cannot hold Sentry"),
    "a set holds no Boss Weapon": (minions("Lux Cannon"), minions("Constrict"), "in a set"),
}


@pytest.mark.parametrize("rule", LIMITS)
def test_a_build_at_the_limit_is_legal(rule):
    assert build(**LIMITS[rule][0]).problems == ()


@pytest.mark.parametrize("rule", LIMITS)
def test_a_build_past_the_limit_breaks_that_rule_alone(rule):
    _, keys, error = LIMITS[rule]
    (problem,) = build(**keys).problems
    assert error in problem


@pytest.mark.parametrize(
    ("attributes", "totals"),
    [
        (("evasion", "threshold", "penetration"), [1, 3, 6, 10, 15]),
        (("armor", "energy", "accuracy"), [2, 6, 12, 20, 30]),
    ],
)
def test_each_enhancement_costs_more_than_the_last(attributes, totals):
    for name in attributes:
        assert [
            BuildRules(CONTENT, build(enhancements={name: n}).sheet).up_spent() for n in range(1, 6)
        ] == totals


PRICES = {
    3: "Tracking System (Beam), Oscillating Armor (Beam), Guardian Maneuver, Reload, "
    "Over-Booster, Artillery Mode, Overcharger (Tracking System (Beam))",
    5: "Learning Computer, Friction Field, Support Fire, Jury Rig, Beast Mode, Anti-Gravity",
    7: "Reactive Booster (Beam), Custom Barrier (Beam), Battlefield Commander, Resupply, "
    "Stealth Field",
    10: "ECS, Gravagne Field, Sacrifice, Three Times Faster, Power Module, Speed Module, "
    "Assistant, Component Unit (Ann), Unison Combination (Ann), Overcharger (ECS)",
}
TEN, ELEVEN = {"head": ["ECS"]}, {"head": ["Jury Rig", "Reload", "Over-Booster"]}


@pytest.mark.parametrize(
    ("keys", "up"),
    [
        *(({"head": [name]}, up) for up, names in PRICES.items() for name in names.split(", ")),
        ({"archetypes": ARCHETYPES[:1], "features": ["Flyer", "Base Unit"]}, 0),
        ({"archetypes": ARCHETYPES[:3]}, 20),
        ({"archetypes": ["Berserker (Maw)"], "custom": {"Maw": beam(10)}}, 0),
        (forms(TEN, FLIGHT, "Frames"), 10 + 3),
        (forms(FLIGHT, ELEVEN, "Frames"), 11 + 6),
        (forms(TEN, FLIGHT), 10 + 5),
        (forms(ELEVEN, FLIGHT), 11 + 10),
        (forms({"features": ["Flyer"]}, {}, "Frames"), 3),
        ({"other": ["Frames (A, B, C)"], "set": {"A": TEN, "B": TEN, "C": TEN}}, 10 + 3 + 10),
        (pack("Resupply"), 7 + 10),
        (sidekick("ECS", "Long Rifle"), 15 + 10),
        (hidden("ECS"), 0),
        ({"other": ["God Combination (Test, Ann)"]}, 5),
        ({"other": ["God Combination (Test, Ann, Bo)"]}, 10),
    ],
)
def test_what_things_cost(keys, up):
    assert BuildRules(CONTENT, build(**keys).sheet).up_spent() == up


def test_a_boss_gains_one_in_every_attribute_each_arc():
    sheet = build(**boss(arc=3, enhancements={"threshold": 5, "armor": 5})).sheet
    assert astuple(sheet.attributes) == (9 + 2, 4 + 5 + 2, 8 + 5 + 2, 6 + 2, 2 + 2, 4 + 2)


def test_a_grunt_gains_only_what_it_chose():
    sheet = build(**grunt(arc=3, enhancements={"evasion": 2, "energy": 2})).sheet
    assert astuple(sheet.attributes) == (9 + 2, 4, 8, 6 + 2, 2, 4)


@pytest.mark.parametrize(("tier", "count"), [("pc", 6), ("rival", 6), ("grunt", 0), ("boss", 0)])
def test_only_pcs_and_rivals_have_the_default_powers(tier, count):
    assert sum(gear.kind in POWERS for gear in build(tier=tier).sheet.gear) == count


def test_a_signature_weapon_must_be_on_the_sheet():
    assert build(powers=["Signature Weapon (Long Rifle)"], arms=["Long Rifle"]).legal
    with pytest.raises(FileError, match="Long Rifle"):
        build(powers=["Signature Weapon (Long Rifle)"], arms=["Lux Cannon"])


def test_a_reserve_holds_three_entries_of_up_to_ten_up():
    assert build(reserve=["ECS", "Reload", "Long Rifle"]).legal
    for reserve in PLAIN_WEAPONS, ["God Combination (Test, Ann, Bo, Cy)"]:
        with pytest.raises(FileError, match="at most 3 entries of 10 UP"):
            build(reserve=reserve)


def test_fiat_lets_an_illegal_build_play_and_still_lists_its_problems():
    with pytest.raises(IllegalBuildError, match="Copies of ECS"):
        read_unit(CONTENT, values(head=["ECS", "ECS"]), "test")
    excused = build(head=["ECS", "ECS"], fiat="A spare.")
    assert (excused.legal, len(excused.problems)) == (True, 1)


@pytest.mark.parametrize("tier", Tier)
@pytest.mark.parametrize("arc", [1, 3, 5])
def test_a_random_build_is_legal_armed_and_the_same_for_the_same_seed(tier, arc):
    made = random_build(Random(arc), "Test", tier, arc)
    found = read_build(CONTENT, made, "test")
    assert found.problems == ()
    assert any(gear.weapon and gear.name != "Slam" for gear in found.sheet.gear)
    assert made == random_build(Random(arc), "Test", tier, arc)
