"""The printed line of every named Weapon (pp. 75-78, 120, 121)."""

import pytest

from ggg_tui.builder.what_if import WhatIf
from ggg_tui.rules.modifiers import Stat
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, grunt, mecha

# Type, least and most Range, Accuracy, Penetration, Energy, keywords.
PRINTED = {
    "Slam": ("Melee", 0, 1, 0, 0, 0, ""),
    "All-Out Attack": ("Melee", 0, 1, 4, 1, 2, "Technique"),
    "Divine Wind": ("Melee", 0, 2, 0, 0, 0, ""),
    "Finger Net": ("Melee", 0, 2, 0, 0, 1, "Blast"),
    "Extending Punch": ("Melee", 0, 3, 2, 3, 1, ""),
    "Gallant Kick": ("Melee", 0, 1, 3, 4, 2, "Technique"),
    "Radiant Fist": ("Melee", 0, 1, 5, 0, 2, "Technique"),
    "Armor Breaker": ("Ballistic", 0, 5, 0, 4, 0, "Slow"),
    "Long Rifle": ("Ballistic", 2, 10, 0, 0, 0, ""),
    "Sentry Turret": ("Ballistic", 0, 4, 0, 0, 0, "Remote"),
    "Superheavy Machinegun": ("Ballistic", 0, 5, 1, 2, 0, "Blast Defective"),
    "Resonance Cannon": ("Ballistic", 0, 10, 2, 0, 0, "Technique"),
    "Riot Weapon": ("Ballistic", 3, 3, 0, 4, 0, ""),
    "Disruptor Cannon": ("Beam", 0, 5, 0, 0, 1, "Blast"),
    "Charge Cannon": ("Beam", 0, 5, 0, 0, 1, "Reliable"),
    "Incinerator": ("Beam", 0, 2, 2, 0, 1, "Blast"),
    "Giga Blaster": ("Beam", 1, 10, 7, 7, 5, "Overheating"),
    "Ground Zero": ("Beam", 1, 1, 3, 3, 2, "Technique"),
    "Lux Cannon": ("Beam", 0, 10, 0, 5, 0, ""),
    "Anti-Air Missiles": ("Missile", 1, 7, 1, 1, 0, ""),
    "Bombardment": ("Missile", 1, 10, 0, 0, 0, "Blast One-Shot"),
    "Interference Cloud": ("Missile", 1, 10, 0, 0, 0, "Blast One-Shot"),
    "Genius Missile": ("Missile", 0, 7, 1, 0, 0, "Slow"),
    "Micro Missiles": ("Missile", 0, 7, 1, 0, 0, "Slow"),
    "Nega-G Rounds": ("Missile", 0, 4, 2, 0, 0, ""),
    "3G-Bomb": ("Missile", 0, 10, 0, 10, 0, ""),
    "Constrict": ("Melee", 0, 1, 4, 3, 0, ""),
    "Graviton Wave": ("Beam", 0, 10, 0, 0, 1, "Blast"),
    "G-Leeches": ("Missile", 0, 5, 2, 2, 0, "Blast"),
    "Merge": ("Melee", 0, 1, 4, 4, 1, ""),
    "Needle Storm": ("Ballistic", 0, 5, 1, 8, 0, ""),
    "Overfreeze": ("Beam", 0, 10, 1, 2, 2, "Blast"),
    "Suicide Swarm": ("Melee", 0, 1, 0, 10, 0, "Blast Reliable Remote"),
    "Telekinetic Strike": ("Melee", 0, 5, 4, 0, 0, ""),
    "Wormhole Assault": ("Beam", 0, 10, 0, 0, 2, "Blast"),
}


def each(names):
    return [pytest.param(name, marks=pytest.mark.entry(name)) for name in names]


def holding(name):
    return mecha(tier="boss", arms=[] if name == "Slam" else [name])


@pytest.mark.parametrize("name", each(PRINTED))
def test_a_sheet_gives_it_its_printed_line(name):
    w = holding(name).find(name).weapon
    numbers = w.min_range, w.max_range, w.accuracy, w.penetration, w.energy
    assert (w.type, *numbers, " ".join(w.keywords)) == PRINTED[name]


@pytest.mark.parametrize("name", each(PRINTED))
def test_its_odds_can_be_asked_for_at_its_longest_range(name):
    _, _, most, accuracy, penetration, *_ = PRINTED[name]
    question = WhatIf(
        CONTENT, holding(name), grunt(), name, most, action="Suppress", aimed=name == "Long Rifle"
    )
    modifiers = question.forecast().profile.modifiers
    assert (name, Stat.ACCURACY, accuracy, 0) in modifiers
    assert (name, Stat.PENETRATION, penetration, 0) in modifiers


@pytest.mark.parametrize(
    "name", each(["Long Rifle", "Incinerator", "Lux Cannon", "Bombardment", "Anti-Air Missiles"])
)
def test_it_reaches_from_its_least_range_to_its_most(name):
    least, most = PRINTED[name][1:3]
    fields = (Skirmish(A=at("B2", holding(name)), x=at(f"{c}2", grunt())) for c in "BCDEFGHIJKLMN")
    reached = [not s.why_not("Aim", name, "x") for s in fields]
    assert reached == [least <= distance <= most for distance in range(13)]
