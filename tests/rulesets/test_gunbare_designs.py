"""Unit files, loans and R&D."""

import json

import pytest

from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import find_unit
from ggg_tui.data.reading import FileError
from ggg_tui.rulesets.gunbare.designs import MOD, designs_in
from ggg_tui.rulesets.gunbare.rule_set import RULE_SET as GUNBARE
from ggg_tui.season.season import Season
from tests.content import CONTENT
from tests.rulesets.test_gunbare_systems import calm, foe
from tests.season.campaigning import begun, decide
from tests.skirmish import Skirmish, at, grunt, mecha

TABLES = {
    "Area of Effect": "d6",
    "Power at a Cost": "d6",
    "Scaling": "d4",
    "Crowd Control": "d6",
    "Anti-Defence": "d4",
}


def built(clads=("Alloy-Clad",), **designs):
    return mecha(archetypes=list(clads), gunbare=designs)


@pytest.mark.entry("Clad", "Weapon Set", "R&D", "Unmoddable")
@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"systems": ["Metabolism"]}, "Metabolism needs the Xeno-Clad Archetype"),
        ({"sets": ["Disco"]}, "Disco needs the Carbon-Clad Archetype"),
        ({"clads": ["Alloy-Clad", "Xeno-Clad"]}, "Clads: 2, and the limit is 1"),
        ({"sets": ["CQC", "Sniper", "Blader"]}, "Weapon sets: 3, and the limit is 2"),
        ({"sets": ["CQC", "CQC"]}, "Copies of CQC: 2, and the limit is 1"),
        (
            {"systems": ["EM Pulse", "H2 Nanohive"]},
            "Systems for Alloy-Clad: Auxiliary: 2, and the limit is 1",
        ),
        (
            {"sets": ["Soldier"], "mods": ["Jam (Rifle)", "Crit (Rifle)", "Flak (Rifle)"]},
            "Mods on Rifle: 3, and the limit is 2",
        ),
        (
            {"sets": ["Blader"], "mods": ["Jam (Grav-Hook)"]},
            "Jam needs Grav-Hook, as a Weapon that takes mods",
        ),
        ({"sets": ["Gunboat"], "mods": ["Reload (railgun)"]}, "Railgun has Reload already"),
    ],
)
def test_build_rules(keys, problem):
    assert list(GUNBARE.problems(CONTENT, built(**keys), 20)) == [problem]


@pytest.mark.entry("R&D", "Weapon Set")
def test_a_set_costs_eight_up_and_a_mod_needs_two_xp():
    sheet = built(sets=["Soldier"], mods=["Jam (Rifle)"])
    assert BuildRules(CONTENT, sheet).up_spent() - BuildRules(CONTENT, built()).up_spent() == 8
    assert list(GUNBARE.problems(CONTENT, sheet, 1)) == ["Mods: 1, and the limit is 0"]
    assert not list(GUNBARE.problems(CONTENT, sheet, 2))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"systems": ["EM Plse"]}, "EM Pulse"),
        ({"sets": ["Gunbot"]}, "Gunboat"),
        ({"mods": ["Jam"]}, "Jam needs its Weapon in brackets"),
        ({"system": []}, "systems"),
    ],
)
def test_a_mistake_in_a_file_is_explained(keys, words):
    with pytest.raises(FileError, match=words):
        built(**keys)


@pytest.mark.entry("Clad")
@pytest.mark.parametrize(
    ("chassis", "lent"),
    [
        ("Eagle", "Carbon-Clad"),
        ("Dynamic", "Alloy-Clad"),
        ("Destroyer", "Carbon-Clad"),
        ("Shield", "Xeno-Clad"),
    ],
)
def test_pcs_and_rivals_are_lent_a_clad_with_two_systems(chassis, lent):
    sheets = {"A": mecha(chassis), "x": mecha(chassis, tier="rival"), "y": grunt(chassis)}
    s = calm(**{key: at("B2", sheet) for key, sheet in sheets.items()})
    gained = {k: [g.name for g in s[k].sheet.gear if g not in v.gear] for k, v in sheets.items()}
    assert (gained["A"][0], len(gained["A"]), gained["x"], gained["y"]) == (
        lent,
        3,
        gained["A"],
        [],
    )


@pytest.mark.entry("Gunbare")
def test_a_design_lies_dormant_with_the_rule_set_off():
    s = Skirmish(A=at("B2", "Iron Vesper"), x=foe("E2"))
    assert s.why_not("Attack", "Chaingun", "x") == "no such Weapon"
    assert s.turn.why_not("A/Sidewinder Missiles") == "not on offer"


def researching(folder=None, **keys):
    season = begun(folder=folder, variants=("gunbare",), **keys)
    decide(season)
    season.open("R&D")
    return season


def mods(season):
    return [
        (g.name, g.choice)
        for m in season.run.living
        for g in designs_in(CONTENT, m.draft.sheet, MOD)
    ]


@pytest.mark.entry("R&D")
def test_an_operation_earns_one_mod_which_is_kept_through_saves(tmp_path):
    season = researching(tmp_path)
    assert {o.label: o.note for o in season.prompt.options[:-1]} == TABLES
    season.answer(("Scaling",))
    resumed = Season.resume(CONTENT, season.file.folder)
    assert resumed.scene.told == season.scene.told  # The roll is the same.
    resumed.answer((resumed.prompt.options[0].key,))
    assert [option.label for option in resumed.prompt.options] == ["Leave"]
    resumed.answer(("Leave",))
    ((mod, weapon),) = mods(resumed)
    assert mod in ("Hydra", "Spin-Up", "Stabilizing", "Twin Linked")
    later = Season.resume(CONTENT, season.file.folder)
    assert (mods(later), later.run.counters["research"]) == ([(mod, weapon)], 0)
    starter = later.setup_for(later.offers()[0]).starters[0]
    assert mod in starter.sheet.find(weapon).weapon.keywords


@pytest.mark.entry("R&D", "Unmoddable")
@pytest.mark.parametrize("ready", [-1, 7, "1"])
def test_a_run_with_an_impossible_number_of_mods_ready_is_refused(ready, tmp_path):
    path = researching(tmp_path).file.folder / "run.json"
    values = json.loads(path.read_text("utf-8"))
    assert values["run"]["research"] == 1
    values["run"]["research"] = ready
    path.write_text(json.dumps(values), "utf-8")
    with pytest.raises(FileError, match="damaged"):
        Season.resume(CONTENT, path.parent)


def test_research_stops_when_every_weapon_is_full():
    season = begun(squad=("Glass Aubade", "Iron Vesper", "Quiet Hunger"), variants=("gunbare",))
    season.run.counters["research"] = 20
    for member, xp in zip(season.run.living, (20, 2, 0), strict=True):
        member.draft = member.draft.with_value(("xp",), xp)
    season.open("R&D")
    while season.prompt.best != ("Leave",):
        if season.prompt.title == "Fit it to":
            assert all(option.details for option in season.prompt.options)
        season.answer(season.prompt.best)
    weapons = [weapon for _, weapon in mods(season)]
    assert (weapons[:2], len(set(mods(season))), season.run.counters["research"]) == (
        ["Photon Blade"] * 2,
        3,
        17,
    )


def test_there_is_no_research_without_the_rule_set():
    season = begun()
    assert (decide(season).counters["research"], "R&D" in season.errands) == (0, False)


@pytest.mark.parametrize("name", ["Iron Vesper", "Glass Aubade", "Quiet Hunger"])
def test_the_sample_clads_are_legal(name):
    assert not [
        *list(BuildRules(CONTENT, find_unit(CONTENT, name)).problems()),
        *GUNBARE.problems(CONTENT, find_unit(CONTENT, name), 0),
    ]
