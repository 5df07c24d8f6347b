"""Mods, tags and weapon sets. A "Gun" deals its die in Damage, and 1 more with each Round."""

import pytest
from attrs import evolve

from ggg_tui.abilities.statuses import shields
from ggg_tui.rules.orders import ON
from ggg_tui.rules.state import Effect
from ggg_tui.rulesets.gunbare.weapon_sets import weapons_in
from tests.content import CONTENT
from tests.rulesets.test_gunbare_systems import calm, clad, foe, has, hurt
from tests.skirmish import at, gunner, mecha


def modded(*mods, zones="E2", start="B2", gun=None, tags=(), **units):
    """A is a Grunt, so it is lent no Clad."""
    sheet = gunner(gun=gun, tier="grunt", gunbare={"mods": [f"{mod} (Gun)" for mod in mods]})
    gear = (
        evolve(g, weapon=evolve(g.weapon, keywords=tuple(tags))) if g.name == "Gun" else g
        for g in sheet.gear
    )
    foes = dict(zip("xyzw", map(foe, zones.split()), strict=False))
    return calm(A=at(start, evolve(sheet, gear=tuple(gear))), **foes | units)


def shot(s, *dice, target="x", **parts):
    """The Damage of one shot. Tension is put back, and the enemies let their Turns go by."""
    s.state.tension, before = 1, s[target].damage
    s.attack("Gun", target, *dice, **parts)
    dealt = s[target].damage - before
    while s.turn.unit.id != "A":
        s.wait()
    return dealt


@pytest.mark.entry("Area Mod", "Flak", "Fallout", "Piercing", "Ricochet")
@pytest.mark.parametrize(
    ("mod", "zones", "damage"),
    [
        ("Area", "E2 F3 E1 G2", [4, 4, 4, 0]),
        ("Flak", "E2 G2", [6, 0]),
        ("Flak", "E2 F3 G2", [3, 3, 0]),
        ("Fallout", "E2 F3 G2", [4, 4, 0]),
        ("Piercing", "C2 B3 E2 H2", [6, 0, 6, 0]),
        ("Piercing", "E2 F2 I2 J2", [6, 0, 6, 0]),
        ("Ricochet", "E2 B3 F3 G7", [6, 0, 6, 0]),
    ],
)
def test_area_of_effect(mod, zones, damage):
    assert hurt(modded(mod, zones=zones).attack("Gun", "x", 4)) == damage


@pytest.mark.entry("Area Mod")
def test_only_a_plain_attack_spreads():
    assert hurt(modded("Area", zones="E2 F2").attack("Gun", "x", 4, action="Suppress")) == [2, 0]


@pytest.mark.entry("Destabilizing")
def test_destabilizing_chains_through_the_fallen():
    dying = {"x": foe("E2", damage=31), "y": foe("F2", damage=24)}
    s = modded("Destabilizing", zones="E2 F2 G2 H2", **dying).attack("Gun", "x", 4)
    assert (s.y.fate is not None, s.z.damage, s.w.damage) == (True, 8, 0)
    assert hurt(modded("Destabilizing", zones="E2 F2").attack("Gun", "x", 4)) == [4, 0]


@pytest.mark.entry("Charge Mod")
def test_a_charge_takes_a_whole_round_without_firing():
    s = modded("Charge", gun={"penetrating": 2})
    assert [shot(s, 1), shot(s, 1), shot(s.wait(2), 1), shot(s, 1)] == [1, 1, 9, 1]


@pytest.mark.entry("Crit")
@pytest.mark.parametrize(("penetrating", "d6", "damage"), [(2, 5, 3), (2, 6, 11), (0, 1, 3)])
def test_crit_adds_eight_on_a_six_and_harm_is_never_negative(penetrating, d6, damage):
    assert shot(modded("Crit", gun={"penetrating": penetrating}), 3, d6) == damage


@pytest.mark.entry("Two Stage", "Locked On")
def test_two_stage_needs_an_aim_or_a_lock():
    s = modded("Two Stage")
    assert s.why_not("Attack", "Gun", "x") == "Aim or Lock On first"
    assert shot(s.attack("Gun", "x", action="Aim").wait(), 1, 1, 1) == 7
    assert shot(modded("Two Stage", x=foe("E2", effects=(Effect("Locked On"),))), 1) == 7


@pytest.mark.entry("Recoil")
@pytest.mark.parametrize(("start", "end"), [("D2", "B2"), ("B2", "A2"), ("E2", "G2")])
def test_recoil_throws_its_user_back_even_from_range_zero(start, end):
    s = modded("Recoil", start=start)
    assert (shot(s, 1), str(s.A.zone)) == (5, end)


@pytest.mark.entry("Reload Mod")
def test_reload_sits_out_a_turn():
    s = modded("Reload")
    assert shot(s, 1) == 5
    assert s.why_not("Attack", "Gun", "x")
    assert s.wait(2).why_not("Attack", "Gun", "x") is None


@pytest.mark.entry("Unstable")
@pytest.mark.parametrize(("d6", "left"), [(5, set()), (6, {"Exposed"})])
def test_unstable_leaves_an_opening_on_a_six(d6, left):
    s = modded("Unstable")
    assert (shot(s, 1, d6), has(s.A)) == (5, left)


@pytest.mark.entry("Hydra")
def test_a_hydra_grows_a_head_with_each_shot_until_it_moves():
    s = modded("Hydra", zones="E2 E3 E5 E7")
    for _ in range(3):
        shot(s, 1)
    assert hurt(s) == [3, 2, 1, 0]
    shot(s, 1, to="C2")
    assert hurt(s) == [4, 2, 1, 0]


@pytest.mark.entry("Spin-Up")
def test_spin_up_grows_twice_on_one_target():
    s = modded("Spin-Up", zones="E2 B5")
    assert [shot(s, 1, target=each) for each in "xxxxyx"] == [1, 5, 9, 9, 1, 1]


@pytest.mark.entry("Stabilizing")
def test_stabilizing_grows_three_times_until_it_moves():
    s = modded("Stabilizing")
    assert [*(shot(s, 1) for _ in range(5)), shot(s, 1, to="C2")] == [1, 3, 5, 7, 7, 1]


@pytest.mark.entry("Twin Linked")
@pytest.mark.parametrize(
    ("zone", "effects", "damage"),
    [("E2", (), 7), ("B2", (), 4), ("E2", (Effect("Cycling", subject="Twin"),), 4)],
)
def test_twin_linked_adds_a_twin_that_could_fire(zone, effects, damage):
    custom = {"Gun": {"type": "Beam", "accurate": 6}, "Twin": {"type": "Beam", "penetrating": 3}}
    mods = {"mods": ["Twin Linked (Gun)", "Twin Linked (Twin)"]}
    sheet = mecha(tier="grunt", arms=list(custom), custom=custom, gunbare=mods)
    gear = (
        evolve(g, weapon=evolve(g.weapon, min_range=int(g.name == "Twin"))) if g.weapon else g
        for g in sheet.gear
    )
    s = calm(A=at("B2", evolve(sheet, gear=tuple(gear)), effects=effects), x=foe(zone))
    assert shot(s, 1, 4) == damage


@pytest.mark.entry("Knockback", "Hook")
@pytest.mark.parametrize(
    ("tag", "zone", "dials", "end"),
    [
        ("Knockback", "D4", {}, "F6"),
        ("Knockback", "B2", {}, "D2"),
        ("Hook", "F2", {}, "D2"),
        ("Hook", "D2", {}, "C2"),
        ("Hook", "D2", {"push": ON}, "F2"),
    ],
)
def test_a_hit_throws_its_target(tag, zone, dials, end):
    s = modded(tags=[tag], zones=zone)
    assert str(s.attack("Gun", "x", 1, dials=dials).x.zone) == end


@pytest.mark.entry("Binding", "Crippling", "Scramble", "Jam", "Mangling", "Shredding")
@pytest.mark.entry("Lock On", "Exposing", "Incendiary", "Viral")
@pytest.mark.parametrize(
    ("tag", "statuses"),
    [
        ("Binding", {"Bound"}),
        ("Crippling", {"Crippled"}),
        ("Scramble", {"Scrambled"}),
        ("Jam", {"Systems Jammed"}),
        ("Mangling", {"Mangled"}),
        ("Shredding", {"Shredded"}),
        ("Lock On", {"Locked On"}),
        ("Exposing", {"Exposed"}),
        ("Incendiary", {"Burning"}),
        ("Viral", {"Burning", "Mangled"}),
    ],
)
def test_a_hit_inflicts_a_status_and_a_miss_does_not(tag, statuses):
    for die, left in (1, set()), (5, statuses):
        s = modded(tags=[tag], x=at("E2", mecha("Eagle", tier="grunt")))
        assert has(s.attack("Gun", "x", die).x) == left


@pytest.mark.entry("Danmaku")
def test_danmaku_keeps_its_target_off():
    s = modded("Danmaku").attack("Gun", "x", 1)
    assert s.why_not("Micromanage", to="D2") == "Danmaku: no closer to A"
    assert s.why_not("Micromanage", to="E3") is None
    assert s.attack("Gun", "A", 5).A.damage == 3


@pytest.mark.entry("Armor Piercing")
def test_armor_piercing():
    assert shot(modded("Armor Piercing"), 3) == 7


def guarded(amount):
    sheet = gunner(tier="grunt", legs=["Gravagne Field"])
    return at("E2", sheet, effects=(Effect("Shields", amount=amount),))


@pytest.mark.entry("Electromagnetic")
@pytest.mark.parametrize(("amount", "after"), [(4, (3, 0)), (8, (1, 0)), (12, (0, 3))])
def test_electromagnetic_strips_six_shields_first(amount, after):
    s = modded("Electromagnetic", x=guarded(amount)).attack("Gun", "x", 3)
    assert ((s.x.damage, shields(s.x)), s.offered) == (after, set())


@pytest.mark.entry("Disruptive")
def test_disruptive_takes_shields_and_barriers_away():
    s = modded(tags=["Disruptive"], x=guarded(9)).attack("Gun", "x", 1)
    assert shields(s.x) == 0
    assert not s.wait().attack("Gun", "x", 3).offered
    s = modded(tags=["Disruptive"], x=at("E2", clad("Carbon"))).attack("Gun", "x", 1)
    assert shields(s.x) == 0


@pytest.mark.entry("Sticky Bomb")
def test_a_sticky_bomb_goes_off_once():
    s = modded(tags=["Sticky Bomb"]).attack("Gun", "x", 1)
    assert [s.x.damage, s.wait().x.damage, s.wait(2).x.damage] == [1, 3, 3]


@pytest.mark.entry("Momentum")
def test_momentum():
    s = modded(tags=["Momentum"])
    assert [shot(s, 1), shot(s, 1, to="C2")] == [1, 5]


@pytest.mark.entry("Engage Tag", "Fortifying")
def test_engage_closes_in_and_fortifying_shields():
    s = modded(tags=["Engage Tag", "Fortifying"], zones="G2").attack("Gun", "x", 1)
    assert (str(s.A.zone), shields(s.A)) == ("F2", 4)


# From the source: each Weapon's bands, Harm and tags.
SETS = {
    "Gunboat": ["CM 2 Spin-Up", "MF 3 Reload Mod, Piercing"],
    "CQC": ["C 4 Destabilizing, Shredding", "M 2 Area Mod", "CM 3 Piercing"],
    "Missileboat": ["CF 6 Flak, Two Stage", "CM 1 Lock On, Unmoddable"],
    "Support": ["CM 1 Lock On, Unmoddable", "CF 1 Jam"],
    "All In": ["C 5 Unstable, Recoil, Armor Piercing, Reload Mod", "CM 0 Disruptive, Unmoddable"],
    "Sniper": ["MF 1 Stabilizing", "C 1 Knockback, Binding"],
    "Soldier": ["CF 1 Twin Linked", "C 1 Twin Linked"],
    "Blader": ["C 3 Area Mod", "CF 0 Binding, Hook, Unmoddable"],
    "Banshee": ["CM 2 Mangling", "C 4 Area Mod, Sticky Bomb"],
    "Flashlight": ["M 1 Exposing", "C 1 Armor Piercing, Momentum"],
    "Disco": ["C 2 Area Mod, Incendiary", "M 3 Shredding, Incendiary, Unmoddable"],
    "Raiden": ["F 3 Reload Mod", "C 1 Scramble"],
    "Klendathu": ["CF 1 Spin-Up", "M 3 Area Mod, Reload Mod"],
    "Yamato": ["M 2 Hydra", "F 5 Recoil, Charge Mod"],
    "Minovsky": ["C 2 Crit", "M 1 Engage Tag, Fortifying, Unmoddable"],
    "Impassable": ["CM 1 Binding, Piercing", "M 0 Crippling"],
    "Inexcusable": ["M 2 Fallout, Sticky Bomb", "C 1 Knockback"],
    "Incurable": ["M 1 Area Mod, Shredding, Incendiary", "C 1 Viral"],
    "Unrivaled": ["C 1 Twin Linked", "C 1 Twin Linked"],
    "Unstoppable": ["C 2 Mangling, Twin Linked", "M 3 Reload Mod, Unmoddable, Twin Linked"],
    "Unshackled": ["C 1 Stabilizing", "M 0 Hook, Binding"],
}
RANGES = {"C": (0, 1), "M": (2, 5), "F": (6, 10)}


@pytest.mark.entry("Gunboat", "CQC", "Missileboat", "Support", "All In", "Sniper", "Soldier")
@pytest.mark.entry("Blader", "Banshee", "Flashlight", "Disco", "Raiden", "Klendathu", "Yamato")
@pytest.mark.entry("Minovsky", "Impassable", "Inexcusable", "Incurable", "Unrivaled")
@pytest.mark.entry("Unstoppable", "Unshackled")
@pytest.mark.parametrize("name", SETS)
def test_a_weapon_set_has_the_sources_numbers_and_reaches_the_battle(name):
    wanted = [
        (RANGES[bands[0]][0], RANGES[bands[-1]][1], 2 * int(harm), sorted(tags.split(", ")))
        for bands, harm, tags in (line.split(" ", 2) for line in SETS[name])
    ]
    place = list(SETS).index(name)
    generation = "Alloy" if place < 8 else "Carbon" if place < 15 else "Xeno"
    s = calm(A=at("B2", clad(generation, sets=[name])), x=foe("E2"))
    held = [s.battle.kit(s.A).weapons[each].weapon for each in weapons_in(CONTENT, name)]
    found = [(w.min_range, w.max_range, w.penetration, sorted(w.keywords)) for w in held]
    assert sorted(found) == sorted(wanted)
