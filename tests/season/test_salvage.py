"""Salvage, parts, the hold and captured Gears."""

import json

import pytest
from attrs import evolve

from ggg_tui.builder.draft import Draft
from ggg_tui.data.library import shipped_units
from ggg_tui.data.reading import FileError
from ggg_tui.rules.events import Maimed
from ggg_tui.rules.setup import Side
from ggg_tui.rules.sheet import MAIMABLE, Area, Tier, is_reserve
from ggg_tui.rules.state import Fate
from ggg_tui.season import effects
from ggg_tui.season.battles import rivals
from ggg_tui.season.loot import appraisal, capture, fitting, salvage
from ggg_tui.season.loot.catalogue import catalogue
from ggg_tui.season.map.errands import HOLD
from ggg_tui.season.refit import unspent
from ggg_tui.season.run import REWARD, Reward
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import RUN_FILE, seasons_folder
from tests.content import CONTENT
from tests.season.campaigning import at_episode, begun, decide, start_battle

UNITS = shipped_units(CONTENT)
# A Bravery has ECS, a Beam Carbine and a Heat Sabre.
CARBINE, SABRE = "Bravery Beam Carbine", "Bravery Heat Sabre"


def part(run, name, area=None, **changes):
    found = evolve(catalogue(CONTENT, run.setting)[name][0], origin="a test", **changes)
    return found.at(area) if area else found


def won_against(name, fate, maimed=(), **keys):
    """A Season after a win over one enemy, which lost these Areas before its finishing blow."""
    season = begun("wagner", **keys)
    match = start_battle(season)

    def amend(state):
        first, *others = (unit for unit in state.units.values() if unit.side is Side.ENEMY)
        first.sheet, first.fate, first.maimed = UNITS[name], fate, MAIMABLE
        for unit in others:
            unit.fate = Fate.AWAITED
        return tuple(Maimed(first.id, area, "") for area in maimed)

    decide(season, match, amend=amend)
    return season


def offered(run):
    return [each.gear.name for each in salvage.on_offer(run, run.rewards[0])]


def area_of(name, gear):
    return UNITS[name].find(gear).area


def test_a_wreck_leaves_all_that_only_its_finishing_blow_took():
    run = won_against("Bravery", Fate.DESTROYED).run
    reward = run.rewards[0]
    assert set(offered(run)) == {"ECS", CARBINE, SABRE}
    assert not any(each.tuned for each in reward.parts)
    assert not reward.captured


def test_gear_in_a_maimed_area_is_ruined_and_the_enemys_stores_make_up_the_three():
    season = won_against("Bravery", Fate.DESTROYED, [area_of("Bravery", "ECS")])
    names = offered(season.run)
    assert len(set(names)) == 3
    assert "ECS" not in names
    season.open(REWARD)
    assert any("Ruined" in words and "ECS" in words for words, _ in season.scene.told)


@pytest.mark.parametrize("fate", [Fate.DISABLED, Fate.STOOD_DOWN])
def test_a_spared_enemy_gives_a_whole_part_tuned_or_its_gear(fate):
    maimed = [area for area in MAIMABLE if area is not area_of("Bravery", "ECS")]
    reward = won_against("Bravery", fate, maimed).run.rewards[0]
    assert (reward.parts[0].label, reward.promised) == ("Tuned ECS", 1)
    assert [each["name"] for each in reward.captured] == ["Captured Bravery"]


def test_a_boss_leaves_its_weapon_without_its_rule():
    found = won_against("Avis", Fate.DESTROYED).run.rewards[0].parts[0]
    assert (found.label, found.gear.weapon.custom) == ("Avis Needle Storm", True)


def test_there_is_no_salvage_after_a_defeat_or_the_last_battle():
    assert not decide(begun(), winner=Side.ENEMY).rewards
    season = at_episode(6)
    season.run.rewards = []
    assert not decide(season).rewards


def test_a_part_is_fitted_at_once_for_no_up_and_goes_into_battle():
    season = won_against("Bravery", Fate.DESTROYED, folder=seasons_folder())
    before = unspent(season.run.crew[0])
    season.open(REWARD)
    season.answer((CARBINE,))
    season = Season.resume(CONTENT, season.file.folder)
    season.answer(("Fit to Kagutsuchi", "Legs"))
    season = Season.resume(CONTENT, season.file.folder)
    assert (unspent(season.run.crew[0]), season.run.hold) == (before, [])
    sheet = start_battle(season).record.setup.starters[0].sheet
    assert sheet.find(CARBINE).area is Area.LEGS


@pytest.mark.parametrize(
    ("fitted", "new", "reason"),
    [
        ("ECS", "ECS", "it has one"),
        ("Power Module", "Speed Module", "it has its limit of Modules"),
        ("Armor Breaker", "Micro Missiles", "it has its limit of Slow Weapons"),
    ],
)
def test_parts_obey_the_build_rules(fitted, new, reason):
    run = begun().run
    member = run.crew[0]
    member.parts = (part(run, fitted, Area.HEAD),)
    beside = fitting.Fitting(member, part(run, new, Area.LEGS), None)
    assert beside.refusal(run) == reason
    swap = fitting.Fitting(member, part(run, new, Area.HEAD, tuned=True), member.parts[0])
    assert swap.refusal(run) is None


def test_neither_the_hangar_nor_a_mid_scene_upgrade_can_clash_with_a_part():
    season = at_episode(3, squad=("Paladin", "Pollux"))
    member = season.run.crew[0]
    bought = ("areas", "legs"), "Radiant Fist"
    assert season.refit(member).why_not(member.draft.adding(*bought)) is None
    assert is_reserve(member.sheet.find("Radiant Fist").lock)
    member.parts = (part(season.run, "Gallant Kick", Area.HEAD),)
    assert "Technique" in season.refit(member).why_not(member.draft.adding(*bought))
    assert member.sheet.find("Radiant Fist") is None


def test_tuning_improves_a_weapon_or_else_the_gears_threshold():
    run = begun().run
    member, plain = run.crew[0], CONTENT.entries["Riot Weapon"].weapon
    threshold = member.sheet.attributes.threshold
    member.parts = tuple(
        part(run, name, area, tuned=True)
        for name, area in (("Riot Weapon", Area.HEAD), ("ECS", Area.LEGS))
    )
    weapon = member.sheet.find("Riot Weapon").weapon
    assert (weapon.accuracy, weapon.penetration) == (plain.accuracy + 1, plain.penetration + 2)
    assert member.sheet.attributes.threshold == threshold + 1


def test_the_model_fight_sees_what_each_kind_of_part_is_for():
    run = begun("wagner", squad=("Castor", "Pollux")).run
    member = run.crew[0]
    bare, gun, shield = (
        appraisal.with_these(run, member, [part(run, name) for name in names])
        for names in ([], ["Armor Breaker"], ["Gravagne Field"])
    )
    assert (gun.dealt > bare.dealt, gun.taken) == (True, bare.taken)
    assert (shield.taken < bare.taken, shield.dealt) == (True, bare.dealt)


def said_of(run, name):
    """What a part's details say for the first Gear."""
    lines = (line.words for line in fitting.part_details(run, part(run, name)))
    return next(words for words in lines if words.startswith(run.crew[0].sheet.name))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Victory Funnels", "deals"),
        ("Victory Funnels", "gains a Remote"),
        ("Bombardment", "→ 10, gains an area attack"),
        ("Finger Net", "can weaken what it hits"),
        ("Jury Rig", "gains a Support Action"),
        ("Stealth Field", "gains a Special Mode"),
        ("Reload", "no use"),  # Neither Gear has a One-Shot Weapon or a Remote.
    ],
)
def test_details_say_what_a_part_adds_beyond_one_plain_shot(name, words):
    assert words in said_of(begun("wagner", squad=("Kagutsuchi", "Castor")).run, name)


def test_an_upgrade_that_helps_allies_is_no_gain_to_a_lone_survivor():
    run = begun(squad=("Kagutsuchi", "Castor")).run
    assert fitting.is_gain(run, part(run, "Sacrifice"))
    run.crew[1].death = "lost"
    assert not fitting.is_gain(run, part(run, "Sacrifice"))


def test_the_model_fight_counts_the_squads_prototypes():
    run = begun().run
    before = appraisal.appraise(run, run.crew[0].sheet)
    run.prototypes = ["Burning Glass"]
    assert appraisal.appraise(run, run.crew[0].sheet).dealt > before.dealt


DUDS = "Reload", "Over-Booster", "Guardian Maneuver"  # At 3 UP, none is a clear gain.


@pytest.mark.parametrize(
    ("wrecks", "expected"),
    [
        (
            (*DUDS, "Gravagne Field", "Power Module", "Armor Breaker", "Stealth Field"),
            ["Gravagne Field", "Armor Breaker", "Stealth Field"],
        ),
        ((*DUDS, "Gravagne Field"), ["Gravagne Field", *DUDS[:2]]),
        (DUDS, ["Speed Module", *DUDS[:2]]),
    ],
)
def test_salvage_prefers_gains_of_different_kinds_and_takes_the_stores_last(wrecks, expected):
    run = begun("wagner", squad=("Castor", "Pollux")).run
    stored = evolve(part(run, "Speed Module"), origin=salvage.STORES)
    run.rewards = [Reward("salvage", parts=(*(part(run, name) for name in wrecks), stored))]
    assert offered(run) == expected


def test_a_tuning_that_is_won_is_free_and_the_player_chooses_it():
    season = begun()
    effects.apply(Scene(season.run), {"tuning": 1}, season.run.crew[0])
    season.open(REWARD)
    for gear in season.prompt.options:  # A Gear's line says which Weapon it describes.
        assert gear.details[0][0].startswith(gear.under[0].label)
    season.answer(("Kagutsuchi", "Beam Rifle"))
    assert (season.run.crew[0].tuned, season.run.scrap, season.due) == (("Beam Rifle",), 10, "")


def test_the_hold_swaps_moves_takes_off_and_scraps():
    season = begun()
    run, (first, second, _) = season.run, season.run.crew
    run.hold = [part(run, "Jury Rig"), part(run, "Reload"), part(run, "Reload")]
    season.open(HOLD.name)
    season.answer(("Jury Rig", "Fit to Kagutsuchi", "Head"))
    season.answer(("Reload #2", "Fit to Kagutsuchi", "Head"))
    assert [each.label for each in run.hold] == ["Reload", "Jury Rig"]
    season.answer(("Reload", "Scrap it"))
    assert run.scrap == 10 + 18 // 4
    season.answer(("Reload", "Fit to Queen Minerva", "Legs"))
    assert (first.parts, second.sheet.find("Reload").area) == ((), Area.LEGS)
    season.answer(("Reload", "Take it off"))
    assert (second.parts, len(run.hold)) == ((), 2)


def test_a_scenes_part_is_of_the_named_sort():
    season = begun()
    effects.apply(Scene(season.run, "A Find"), {"part": "Missile"}, season.run.crew[0])
    season.open(REWARD)
    season.answer((fitting.KEEP,))
    (found,) = season.run.hold
    assert (found.gear.weapon.type, found.origin) == ("Missile", "A Find")


def test_a_captured_gear_is_legal_and_keeps_its_own_weapons():
    machines = [
        sheet
        for sheet in UNITS.values()
        if sheet.tier is not Tier.PC and capture.can_be_captured(CONTENT, sheet)
    ]
    assert {"Bravery", "Victory"} <= {sheet.name for sheet in machines}
    assert not capture.can_be_captured(CONTENT, UNITS["Wigner"])
    for sheet in machines:
        build = Draft(CONTENT, capture.captured_gear(CONTENT, sheet)).build
        weapons = [gear for gear in build.sheet.gear if gear.weapon and gear.weapon.custom]
        assert not build.problems
        assert all(gear.weapon == sheet.find(gear.name).weapon for gear in weapons)
        assert weapons or sheet.name != "Bravery"


def test_a_pilot_boards_a_captured_gear_with_their_xp():
    season = won_against("Bravery", Fate.DISABLED, folder=seasons_folder())
    member = season.run.crew[0]
    member.parts = (part(season.run, "Reload", Area.HEAD),)
    pilot, xp = member.pilot, member.draft.build.xp
    season.open(REWARD)
    season.answer(("Captured Bravery",))
    season.answer((f"Board it: {pilot.name}",))
    run = Season.resume(CONTENT, season.file.folder).run
    build = run.crew[0].draft.build
    assert (build.sheet.chassis, build.sheet.tier) == (UNITS["Bravery"].chassis, Tier.PC)
    assert (build.pilot, build.xp, build.problems) == (pilot, xp, ())
    assert [each.origin for each in run.hold] == ["a test", "Kagutsuchi"]
    assert not run.captured


@pytest.mark.parametrize(
    "change",
    [
        lambda run: run["hold"][0]["gear"].update(name="Wings"),
        lambda run: run["hold"][0]["gear"].update(kind="weapon"),
        lambda run: run["crew"][0].update(parts=run["hold"] * 2),
        lambda run: run.update(captured=[{"name": "Stolen", "chassis": "Eagle", "xp": 90}]),
    ],
)
def test_a_run_with_impossible_parts_is_refused(change):
    season = begun(folder=seasons_folder())
    season.run.hold = [part(season.run, "Reload", Area.HEAD)]
    season.save()
    path = season.file.folder / RUN_FILE
    values = json.loads(path.read_text())
    change(values["run"])
    path.write_text(json.dumps(values))
    with pytest.raises(FileError, match="damaged"):
        Season.resume(CONTENT, season.file.folder)


def test_a_rivals_answer_as_a_part_takes_the_place_of_the_same_reserve():
    """With both, a Mid-Scene Upgrade would leave two copies, and the run could not be read."""
    season = begun()
    run, member = season.run, season.run.crew[0]
    rival = next(each for each in run.rivals if each.name == "Obsidian")
    rival.lessons, rival.escapes = ["area attacks"], 2
    unit = start_battle(season).battle.state.units["KA"].copy()
    unit.sheet = rivals.rival_now(run, rival)
    assert unit.sheet.find("Gravagne Field").public
    assert is_reserve(member.sheet.find("Gravagne Field").lock)
    (field,) = (p for p in salvage.carried(CONTENT, unit) if p.gear.name == "Gravagne Field")
    member.parts = (field.at(Area.TORSO),)
    assert [gear.lock for gear in member.sheet.gear if gear.name == "Gravagne Field"] == [""]


def test_gear_that_was_just_bought_is_not_both_refunded_and_kept_on_boarding():
    season = won_against("Bravery", Fate.DISABLED, squad=("Castor", "Pollux"))
    member = season.run.crew[1]
    member.draft = member.draft.adding(("areas", "arms"), "Gravagne Field")
    assert capture.best_part(CONTENT, member.sheet).label == "Gravagne Field"
    season.open(REWARD)
    season.answer(("Captured Bravery",))
    season.answer((f"Board it: {member.name}",))
    assert [each.label for each in season.run.hold] == ["Lux Cannon"]


@pytest.mark.parametrize(("partner", "warns"), [("Pollux", True), ("Paladin", False)])
def test_boarding_warns_of_a_combination_that_it_would_end(partner, warns):
    season = won_against("Bravery", Fate.DISABLED, squad=("Castor", partner))
    season.open(REWARD)
    season.answer(("Captured Bravery",))
    details = season.prompt.options[1].details
    assert any("God Combination needs" in line.words for line in details) == warns
