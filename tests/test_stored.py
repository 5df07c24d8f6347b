"""Files as each released format wrote them. They are never regenerated."""

import json
import shutil
from pathlib import Path

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.data.missions import missions
from ggg_tui.data.unit_file import read_build
from ggg_tui.party.party_file import PartyFile
from ggg_tui.play.match import Match
from ggg_tui.play.results import best_results
from ggg_tui.play.tutorial import is_done
from ggg_tui.records import codec, save_format
from ggg_tui.records.record import Throw
from ggg_tui.records.save_index import list_saves
from ggg_tui.rules.events import Foiled, Kept
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.setup import Side
from ggg_tui.season import autopilot
from ggg_tui.season.battles.battle_setup import build_setup
from ggg_tui.season.battles.offers import offers
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.progress import profile
from ggg_tui.season.progress.unlocks import open_rank
from ggg_tui.season.run import Result, Stage
from ggg_tui.season.season import Season
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_file import RunFile, run_values
from ggg_tui.season.storage.run_list import caught_up_profile, listed_runs
from ggg_tui.ui.kit.settings import Settings, read_file
from tests.content import CONTENT, read_toml

FIRST = Path(__file__).parent / "stored" / "version-1"
SECOND = FIRST.with_name("version-2")
THIRD = FIRST.with_name("version-3")
FOURTH = FIRST.with_name("version-4")
FIFTH = FIRST.with_name("version-5")


def test_a_unit_opens_whole():
    build = read_build(CONTENT, read_toml(FIRST / "unit.toml"), "unit.toml")
    assert (build.problems, len(build.pilot.skills)) == ((), 3)
    assert [gear.name for gear in build.sheet.set_named("Knight")] == ["Power Module", "Sabre"]


def test_a_battle_opens_whole():
    path = FIRST / "season" / "episode-1" / "battle.jsonl"
    assert not save_format.load(path).torn
    match = Match.resume(CONTENT, path)
    assert (match.outcome.winner, match.battle.state.round) == (Side.SQUAD, 7)


def test_a_season_opens_whole_and_goes_on(tmp_path):
    season = Season.resume(CONTENT, shutil.copytree(FIRST / "season", tmp_path / "season"))
    run = season.run
    assert (run.episode, run.battles[0].result) == (2, Result.VICTORY)
    assert [member.draft.build.xp for member in run.crew] == [4, 4]
    while run.stage is not Stage.CHOICE:
        autopilot.step(season)
    match = season.accept(season.offers()[0])
    assert (bool(match.decision), match.record.setup.open_intents) == (True, True)


def test_a_season_with_every_optional_rule_opens_whole_and_goes_on(tmp_path):
    assert not save_format.load(SECOND / "season" / "episode-1" / "battle.jsonl").torn
    season = Season.resume(CONTENT, shutil.copytree(SECOND / "season", tmp_path / "season"))
    assert season.run.variants == ("supermoves", "hit-locations", "gunbare")
    assert (season.run.episode, season.run.counters["research"]) == (2, 1)
    while season.run.stage is not Stage.CHOICE:
        autopilot.step(season)
    assert season.accept(season.offers()[0]).decision


def test_a_season_whose_battle_has_gone_on_in_a_second_file_opens_whole(tmp_path):
    folder = shutil.copytree(THIRD / "season", tmp_path / "season")
    saves = list_saves(folder / "episode-1")
    assert [(s.name, s.status) for s in saves] == [("second", "unfinished"), ("first", "continued")]
    assert all(save_format.is_intact(save.path.read_bytes()) for save in saves)
    assert not save_format.load(saves[0].path).torn
    match = Season.resume(CONTENT, folder).battle()
    assert (match.save.path, match.battle.state.round) == (saves[0].path, 1)
    match.answer(match.hint().answer)
    assert save_format.load(saves[0].path).record == match.record


def test_a_unit_with_every_optional_rule_opens_whole():
    build = read_build(CONTENT, read_toml(SECOND / "unit.toml"), "unit.toml")
    assert build.problems == ()
    assert [gear.name for gear in build.sheet.dormant] == [
        *("Alloy-Clad", "Supermove Natural", "Nova", "Combo", "Layout", "Finishing Move"),
        *("Relationships", "Thumper Missile", "Gunboat", "Crit"),
    ]


def test_settings_of_the_first_format_are_read_whole():
    reactions = {"Active Defenses": "ask", "Try Again": "never"}
    chosen = Settings("void", True, True, "fast", reactions, {"examine": "p"})
    assert read_file(Path(__file__).parent / "stored/settings-1.toml") == (chosen, [])


def test_a_battle_with_a_talk_down_and_a_free_upgrade_opens_whole():
    loaded = save_format.load(THIRD / "parley.jsonl")
    envoy, bravery = (loaded.record.latest.units[key] for key in ("EN", "b1"))
    assert [appeal.name for appeal in envoy.sheet.pilot.appeals] == ["Diplomacy", "Lucky"]
    assert (loaded.torn, envoy.unlocked, bravery.fate) == (False, ("reserve:ECS",), "stood down")


def test_a_season_that_holds_its_pack_opens_whole_and_goes_on(tmp_path):
    season = Season.resume(CONTENT, shutil.copytree(THIRD / "pack-season", tmp_path / "season"))
    assert (season.run.setting.name, season.scene.title) == ("Breakwater", "The Loose Buoy")
    assert {path[0] for path, _ in season.prompt.answers()} == {"Read its log"}
    while season.run.stage is not Stage.CHOICE:
        autopilot.step(season)
    enemies = {each.sheet.name for offer in season.offers() for each in offer.operation.enemies}
    assert "Crab" in enemies


def test_a_battle_with_intents_opens_whole_between_a_turn_and_its_declaration(tmp_path):
    path = Path(shutil.copy(FOURTH / "intents.jsonl", tmp_path))
    match = Match.resume(CONTENT, path)
    assert match.notices == []
    assert (type(match.decision), match.decision.unit.id) == (Declaration, "l1")
    assert len(match.battle["m1"].intent.zones) == 9
    assert {Kept, Foiled} <= set(map(type, match.record.events()))
    reaction, _, maim = (step.ahead for step in match.record.steps if step.ahead)
    assert (reaction.use, maim.maims) == (("BI:BI/Impregnable Defense",), (("BI", "head"),))
    assert match.advance()
    assert match.battle["l1"].intent


def test_a_battle_with_a_gms_edits_opens_whole_with_one_still_waiting(tmp_path):
    match = Match.resume(CONTENT, Path(shutil.copy(FOURTH / "edits.jsonl", tmp_path)))
    assert (match.notices, match.record.edit_count, match.hands_over) == ([], 15, False)
    assert (match.battle.setup.starter("b1").name, match.battle["b1"].maimed) == (
        "Bravery",
        ("legs",),
    )
    assert (match.battle.state.tension, match.battle.field.rows[0][:2]) == (6, "^^")
    while not match.referee.at_checkpoint:
        match.answer(match.hint().answer)
    assert str(match.battle["KA"].zone) == "A5"


def test_a_battle_that_the_gm_reopened_holds_its_duel_conditions_and_surprise(tmp_path):
    match = Match.resume(CONTENT, Path(shutil.copy(FOURTH / "reopened.jsonl", tmp_path)))
    battle = match.battle
    assert (match.notices, match.outcome, len(battle.state.fired)) == ([], None, 1)
    assert (battle["PE"].duel, battle["KA"].effect("Aiming").other) == ("b2", "po")
    assert battle["b1"].effect("Ruptured").amount == 4


def test_a_battle_with_real_dice_opens_whole_at_a_roll(tmp_path):
    match = Match.resume(CONTENT, Path(shutil.copy(FOURTH / "table-dice.jsonl", tmp_path)))
    typed = [step.answer.faces for step in match.record.steps if step.is_typed]
    assert (match.notices, typed[:2], match.roll.units) == ([], [(9, 6, 3), (2,)], ("KA",))
    match.answer(Throw((10,) * match.roll.count))
    assert match.record.steps[-1].dice[0] == 10


def test_a_season_opens_whole_with_its_intents_open_or_hidden(tmp_path):
    folder = shutil.copytree(FOURTH, tmp_path / "stored")
    match = Season.resume(CONTENT, folder / "season").battle()
    assert match.notices == []
    assert match.battle["p1"].intent.order.weapon == "Bombardment"
    hidden = Season.resume(CONTENT, folder / "hidden-season")
    assert not hidden.setup_for(hidden.offers()[0]).open_intents


def test_a_season_with_a_map_opens_whole_in_a_market_and_goes_on(tmp_path):
    folder = shutil.copytree(FIFTH / "season", tmp_path / "season")
    file, saved = RunFile.open(CONTENT, folder)
    assert run_values(saved.run).items() <= json.loads(file.text).items()
    season = Season.resume(CONTENT, folder)
    run = season.run
    assert (season.scene.title, run.episode, run.rank) == ("Market", 2, 2)
    assert all((run.hold, run.captured, run.flags, run.friends))
    while season.prompt or season.due or run.stage is not Stage.CHOICE:
        autopilot.step(season)
    setup = season.accept(season.offers()[0]).record.setup
    gear = {each.name for starter in setup.starters for each in starter.sheet.gear}
    assert {"Lighthouse Lens", "Squad Link", "Bond"} <= gear


def test_a_stored_scar_part_and_tuning_reach_the_battle():
    run = RunFile.open(CONTENT, FIFTH / "season")[1].run
    first, second = (each.sheet for each in build_setup(run, offers(run)[0].operation).starters[:2])
    assert first.find(run.crew[0].scars[0])
    assert second.find(run.crew[1].parts[0].gear.name)
    (tuned,) = run.crew[1].tuned
    assert second.find(tuned).weapon.accuracy > run.crew[1].draft.sheet.find(tuned).weapon.accuracy


def test_a_battle_with_prototypes_opens_whole():
    loaded = save_format.load(FIFTH / "season" / "episode-1" / "battle.jsonl")
    assert (loaded.torn, loaded.record.latest.outcome.winner) == (False, Side.SQUAD)
    assert loaded.record.setup.starters[0].sheet.find("Lighthouse Lens").copy_of == "Burning Glass"


def test_best_results_open_with_the_missions_that_are_done(home):
    home.mkdir()
    shutil.copy(FIRST.with_name("results-1.json"), home / "results.json")
    assert best_results.get("Mitsurugi Shore").rounds == 6
    assert [each.topic for each in missions(CONTENT) if is_done(each)] == ["Move and fire", "Maims"]


def test_a_season_that_was_won_before_there_was_a_profile_counts():
    shutil.copytree(SECOND / "won-season", seasons_folder() / "won")
    (past,) = caught_up_profile(listed_runs(CONTENT)).past
    assert (past.score, len(past.scenes), open_rank([past], campaigns(CONTENT)["hiryu"])) == (
        1325,
        12,
        1,
    )
    assert past.beat == ("Lapis", "Avis", "Lapis", "Obsidian", "Ultimus")


def test_a_profile_of_the_first_format_opens_whole():
    path = FIRST.with_name("profile-1.json")
    runs = profile.read(path)
    assert [(each.campaign, each.won) for each in runs.values()].count(("hiryu", True)) == 1
    assert codec.write(runs) == json.loads(path.read_text("utf-8"))["runs"]


def test_an_operation_opens_with_the_arc_of_each_enemy():
    operation = find_operation(CONTENT, str(FIRST.with_name("operation-arc-1.toml")))
    grunt, boss = (each.sheet for each in operation.enemies)
    assert (grunt.arc, boss.arc, operation.triggers[0].enemies[0].sheet.arc) == (3, 2, 4)
    assert boss.attributes.threshold == find_unit(CONTENT, "Maxwell").attributes.threshold + 1


def test_a_party_opens_whole():
    party = PartyFile(CONTENT, FIRST.with_name("party-1.toml")).read()
    halcyon, paladin, kagutsuchi = party.members
    assert (party.when, party.method, party.problems) == ("Arc 1, Episode 2", "planned", [])
    assert (paladin.player, paladin.xp, paladin.layers()) == ("Ana", 2, [0, 0, 2])
    assert (paladin.damage, paladin.maims, paladin.debts) == (7, ("legs",), {"Fame": 1})
    assert (kagutsuchi.genre, kagutsuchi.estranged, halcyon.absent) == (2, ["Wealth"], True)
    assert len(party.battles) == 1


def test_a_party_remembers_its_last_battle():
    party = PartyFile(CONTENT, FIRST.with_name("party-1-last-battle.toml")).read()
    last = party.correctable(*party.battles)
    paladin, other = last.member.values()
    assert (last.when, last.ends, last.keeps_damage) == ("Arc 1, Episode 1", "episode", True)
    assert (paladin.xp, paladin.wounds, paladin.damage, len(paladin.gear)) == (3, [4, 4, 1], 7, 1)
    assert (other.xp, other.extra_xp) == (4, 1)
