import pytest
from attrs import astuple

from ggg_tui.rules.sheet import POWERS
from ggg_tui.sheets.library import find_unit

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
    return {gear.label for gear in find_unit(name).gear if gear.kind in POWERS}


@pytest.mark.parametrize("name", PRINTED)
def test_a_unit_has_its_printed_attributes(name):
    sheet = find_unit(name)
    assert (sheet.tier, sheet.chassis, astuple(sheet.attributes)) == PRINTED[name]


@pytest.mark.parametrize("name", PRINTED)
def test_a_unit_has_its_printed_gear_and_slam(name):
    areas = {}
    for gear in find_unit(name).gear:
        if gear.kind not in POWERS and not gear.lock:
            areas.setdefault(gear.area, set()).add(described(gear))
    areas["core"].remove("Slam")
    assert {area: held for area, held in areas.items() if held} == GEAR[name]


@pytest.mark.parametrize("name", ["Kagutsuchi", "Penderecki", "Paladin"])
def test_a_playable_sample_spends_thirty_up(name):
    enhancements = 2 + 4 + 2 if name == "Kagutsuchi" else 0  # Two Energy and one Accuracy.
    assert sum(gear.cost for gear in find_unit(name).gear if not gear.lock) + enhancements == 30


@pytest.mark.parametrize("name", ["Kagutsuchi", "Penderecki", "Paladin", "Queen Minerva"])
def test_a_pc_has_the_six_default_powers_and_three_more(name):
    assert powers(name) > DEFAULT_POWERS
    assert len(powers(name)) == 9


def test_the_enemies_have_their_printed_powers_and_pilots():
    picks = {"Signature Weapon (All-Out Attack)", "Target Lock", "Variable Range"}
    assert powers("Power") == DEFAULT_POWERS | picks
    assert astuple(find_unit("Power").pilot) == ("Julia Campbell", "Prodigy", 6)
    assert powers("Maxwell") == {"That will not Work Again"}
    assert (powers("Bravery"), find_unit("Bravery").pilot) == (set(), None)
