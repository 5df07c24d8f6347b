"""Designing Supermoves: what a unit file may hold, and what it costs."""

import re
import tomllib
from pathlib import Path

import pytest

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import find_unit
from ggg_tui.data.reading import FileError
from ggg_tui.data.unit_file import read_build
from ggg_tui.rulesets.supermoves import move_designs
from ggg_tui.rulesets.supermoves.designs import moves_of
from tests.content import CONTENT
from tests.skirmish import Skirmish, armed, at, grunt

NATURAL = "Supermove Natural"


def build(move=None, naturals=0, name="Nova", **keys):
    unit = {
        "name": "Test",
        "chassis": "Dynamic",
        "areas": {"head": ["ECS"], "arms": ["Long Rifle"]},
    }
    unit |= {"powers": [NATURAL] * naturals} | ({"supermove": {name: move}} if move else {})
    return read_build(CONTENT, unit | keys, "test")


def design(benefits="", limitations="", kind="Beam", **keys):
    lists = {"benefits": benefits, "limitations": limitations}
    return {"type": kind, **{key: v.split(", ") for key, v in lists.items() if v}, **keys}


def aid(benefits="", limitations="", **keys):
    return design(benefits, limitations, "Support", **keys)


def points(move):
    return move_designs.points(CONTENT, *moves_of(build(move).sheet))


@pytest.mark.entry("Supermove", "Supermove Natural")
@pytest.mark.parametrize(
    ("arc", "caps"),
    [(1, (1, 2, 3)), (2, (2, 3, 4)), (3, (3, 4, 5)), (4, (4, 5, 6)), (6, (4, 5, 6))],
)
def test_the_highest_level_follows_the_table(arc, caps):
    for naturals, cap in enumerate(caps):
        assert build(design(level=cap), naturals, arc=arc).problems == ()
        over = build(design(level=cap + 1), naturals, arc=arc).problems
        assert over == (f"Nova: Level: {cap + 1}, and the limit is {cap}",)


@pytest.mark.entry("Supermove", "Supermove Natural", "Combo")
@pytest.mark.parametrize(("naturals", "each"), [(0, 3), (1, 2), (2, 1)])
def test_a_level_costs_three_up_or_less_for_a_natural(naturals, each):
    def cost(*move, **keys):
        return (
            BuildRules(CONTENT, build(*move, naturals=naturals, **keys).sheet).up_spent()
            - BuildRules(CONTENT, build().sheet).up_spent()
        )

    assert cost(design(level=3)) == 3 * each
    assert cost(design(level=3, partners=["Wing"])) == 2 * each
    assert cost(combos=["Nova"]) == each


@pytest.mark.entry("Supermove Natural")
def test_a_natural_takes_a_power_pick_and_twice_at_most():
    assert (
        "Powers: 4, and the limit is 3"
        in build(powers=[NATURAL, NATURAL, "Pierce", "Target Lock"]).problems
    )
    assert f"Copies of {NATURAL}: 3, and the limit is 2" in build(naturals=3).problems


@pytest.mark.entry("Combo")
def test_each_partner_adds_a_level_and_a_design_point():
    assert build(design(level=3, power=8, partners=["Wing", "Tail"])).problems == ()
    assert build(design(level=3, power=8, partners=["Wing"])).problems == (
        "Nova: Level: 3, and the limit is 2",
        "Nova: design points: 8, and the limit is 7",
    )


ATTACKS = {
    0: "Random Element, Death",
    1: "Line Area, Weapon-Based (Long Rifle), Accurate, Element Select, Random Status, Provoke, "
    "Off-Balance",
    2: "Holistic, Global Area, Ideal Target (Boss), Flawless, Pure, Add Status (Bound), "
    "Always Add Random",
    3: "Party Area, Shatter, Always Add Status (Arms), Drain, Also Damage MP",
    4: "Final, Dispel",
    5: "MP Nuke",
}
SUPPORTS = {
    1: "Cure, Revive, HitUp, EvadeUp",
    2: "Uncripple, AttackUp, WisdomUp, Protect, Shield (Beam), Machine Soul, Organic Soul, "
    "Held Reply",
    3: "Temper",
    4: "Unity, Forcefield, LifeUp",
    7: "Lasting Reply",
    8: "Repair",
    14: "Repair Plus, Restore MP",
    18: "Also Restore MP",
}
LIMITATIONS = {
    -1: "Enabler Part (ECS), One Shot, At Full HP, Break Self, Close, Mech Only, Bio Only",
    -2: "At Zero HP, System Crash, Overload, Side Effects Only, Self Only",
    -4: "Critical Overload, Exhaustion",
    -8: "Ultimate",
}


@pytest.mark.parametrize(
    ("prices", "make"),
    [(ATTACKS, design), (SUPPORTS, aid), (LIMITATIONS, lambda name: design("", name))],
)
def test_each_clause_has_its_price(prices, make):
    wanted = {name: cost for cost, names in prices.items() for name in names.split(", ")}
    assert {name: points(make(name))[0] for name in wanted} == wanted


@pytest.mark.parametrize(
    ("move", "spent"),
    [
        (design("Accurate", level=2), 0),
        (design("Flawless", level=3), 2),
        (design("Flawless", level=4), 0),
        (design("Final, Shatter", level=6), 7),
        (design("Final, Shatter", level=7), 3),
        (design("Final, Shatter", level=8), 0),
        (design("Drain", partners=["Wing", "Tail"]), 5),
        (design("Line Area", "Close"), 0),
        (design("Party Area", "Close"), 3),
        (aid("Revive", level=4), 0),
        (aid("Revive", "Side Effects Only", level=4), -1),
        (aid("Revive, Restore MP", level=4), 15),
        (aid("Global Area", "Mech Only"), 2),
        (aid("LifeUp", "Bio Only"), 1),
        (aid("LifeUp", "Mech Only"), 2),
        (aid("Machine Soul, Organic Soul"), 3),
        (aid("Line Area", "Exclude Self"), 1),
        (aid("Party Area", "Exclude Self"), 2),
    ],
)
def test_a_price_may_depend_on_the_rest_of_the_move(move, spent):
    assert points(move)[0] == spent


CLASHES = {
    "Side Effects Only": "Accurate, Flawless, Shatter, Death, MP Nuke, Also Damage MP, "
    "Restore MP, Also Restore MP",
    "Death": "MP Nuke, Also Damage MP",
    "MP Nuke": "Also Damage MP",
    "At Full HP": "At Zero HP",
    "Exhaustion": "At Zero HP, Break Self, System Crash, Ultimate",
    "Break Self": "Holistic, System Crash",
    "Ultimate": "Overload, Critical Overload",
    "Self Only": "Revive, Mech Only, Bio Only, Exclude Self",
    "Mech Only": "Revive, Bio Only",
    "Party Area": "Line Area, Global Area",
}


@pytest.mark.parametrize(("one", "others"), CLASHES.items())
def test_some_clauses_cannot_go_together(one, others):
    limitations = ", ".join([*LIMITATIONS.values(), "Exclude Self"]).split(", ")
    for other in others.split(", "):
        move = {"type": "Beam", "benefits": [], "limitations": []}
        for name in one, other:
            move["limitations" if name in limitations else "benefits"].append(name)
        either = {f"Nova: {one} cannot go with {other}", f"Nova: {other} cannot go with {one}"}
        assert either & set(build(move).problems), other


@pytest.mark.parametrize(
    ("move", "problem"),
    [
        (design(power=3), "design points: 3, and the limit is 2"),
        (design("Cure"), "Cure is only for support moves"),
        (aid("Pure"), "Pure is only for attack moves"),
        (design("Accurate, Accurate"), "Accurate is taken twice"),
        (design("", "Ultimate"), "Ultimate needs Level 5"),
        (design("Weapon-Based (Sword)"), "Weapon-Based needs Sword"),
        (design("Provoke", level=2, partners=["Wing"]), "Provoke is not for a combo"),
        (design(partners=["Wing"]), "it needs a Level for each who takes part"),
    ],
)
def test_a_design_that_breaks_a_rule_says_which(move, problem):
    assert build(move).problems == (f"Nova: {problem}",)


def test_a_grunt_has_no_moves_and_a_boss_as_many_levels_as_its_arc():
    assert "a Grunt cannot have Supermoves" in build(design(), tier="grunt").problems
    boss = build(tier="boss", supermove={"One": design(), "Two": design()})
    assert "Levels of Supermoves: 2, and the limit is 1" in boss.problems


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"level": 1}, "type"),
        (design(kind="Psychic"), "Psychic"),
        (design(level=11), "level"),
        (design(power="lots"), "power"),
        (design(area="core"), "core"),
        (design(colour="red"), "colour"),
        (design("Acurate"), "Accurate"),
        (design("Add Status"), "needs its status in brackets"),
        (design("Add Status (Sleepy)"), "Sleepy"),
        (design("Shatter (Arms)"), "takes no choice"),
        (design("Close"), "Close"),
        ("Beam", "Nova"),
    ],
)
def test_a_mistake_in_the_file_is_named(move, words):
    with pytest.raises(FileError, match=re.escape(words)):
        build(move)


@pytest.mark.parametrize("name", ["Attack", "will", "Long Rifle"])
def test_a_move_cannot_take_a_name_that_is_in_use(name):
    with pytest.raises(FileError, match="choose another"):
        build(design(), name=name)


def stock(sheet):
    unit = Skirmish(variants=["supermoves"], A=at("B2", sheet), x=at("E2", grunt())).A
    return [gear for gear in unit.sheet.gear if gear.number("level")]


@pytest.mark.entry("Supermoves")
@pytest.mark.parametrize(
    ("kind", "keys", "moves"),
    [
        ("Beam", {}, {"Daybreak Lance": 1}),
        ("Melee", {"arc": 3}, {"Mountain Splitter": 1, "Mountain Splitter III": 3}),
        ("Missile", {"arc": 6}, {"Thousand Comets": 1, "Thousand Comets IV": 4}),
        ("Ballistic", {"legs": ["Jury Rig"]}, {"Iron Monsoon": 1, "Second Wind": 1}),
        ("Beam", {"tier": "grunt"}, {}),
    ],
)
def test_every_unit_but_a_grunt_gets_stock_moves(kind, keys, moves):
    found = stock(armed(kind, sheet=keys, accurate=4, penetrating=2))
    assert {move.name: move.number("level") for move in found} == moves


@pytest.mark.parametrize("kind", ["Melee", "Beam"])
@pytest.mark.parametrize("arc", [2, 3, 4])
def test_a_stock_move_is_legal_and_spends_all_its_points(kind, arc):
    sheet = armed(kind, sheet={"arc": arc, "legs": ["Jury Rig"]}, accurate=4, penetrating=2)
    for move in stock(sheet):
        assert list(move_designs.problems(CONTENT, move, sheet)) == []
        assert move_designs.points(CONTENT, move) == (2 * move.number("level"),) * 2


def test_the_showcase_sisters_share_their_combo():
    lead, partner = find_unit(CONTENT, "Dawn Hammer"), find_unit(CONTENT, "Dusk Needle")
    (combo,) = (move for move in moves_of(lead) if partner.name in move.terms_of("partner"))
    assert combo.name in [gear.choice for gear in partner.dormant]


def test_the_manuals_example_is_legal():
    page = (Path(__file__).parents[2] / "docs" / "supermoves.md").read_text("utf-8")
    (example,) = re.findall("```toml\n(.*?)```", page, re.DOTALL)
    assert read_build(CONTENT, tomllib.loads(example), "supermoves.md").problems == ()
