import json

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.data.reading import FileError
from ggg_tui.season import autopilot, new_run
from ggg_tui.season.run import Stage
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.season.storage.run_file import run_values
from ggg_tui.season.storage.run_list import listed_runs
from tests.content import CONTENT
from tests.season.campaigning import begun, decide, in_a_scene, start_battle
from tests.sweeps import sampled


def seen(season):
    asked = season.prompt and [(path, each.chance) for path, each in season.prompt.answers()]
    return run_values(season.run), asked, season.scene and season.scene.told


@pytest.mark.parametrize("campaign", sampled(["clarke", "hiryu", "wagner"], 1))
def test_reloading_after_every_answer_changes_nothing(campaign, tmp_path):
    straight, reloaded = begun(campaign, 4), begun(campaign, 4, tmp_path)
    straight.run.started = reloaded.run.started
    while straight.run.stage is not Stage.OVER:
        for season in straight, reloaded:
            decide(season) if season.run.stage is Stage.CHOICE else autopilot.step(season)
        reloaded = Season.resume(CONTENT, reloaded.file.folder)
        assert seen(reloaded) == seen(straight)
    assert len({*straight.run.seen}) == len(straight.run.seen) >= 4
    assert [path.name for path in tmp_path.glob("*/*.json")] == ["run.json"]


def test_a_battle_resumes_where_it_was_and_begins_with_the_same_dice_if_its_file_is_gone(tmp_path):
    season = begun(folder=tmp_path)
    match = start_battle(season)
    opening = match.battle.state.copy()
    match.answer(match.hint().answer)
    assert Season.resume(CONTENT, season.file.folder).battle().battle.state == match.battle.state
    match.save.path.unlink()
    assert Season.resume(CONTENT, season.file.folder).battle().battle.state == opening


def test_a_second_copy_does_not_overwrite_the_first(tmp_path):
    first = begun(folder=tmp_path)
    second = Season.resume(CONTENT, first.file.folder)
    first.begin_episode()
    with pytest.raises(InputError, match="Another copy"):
        second.abandon()
    assert Season.resume(CONTENT, first.file.folder).run.stage is Stage.INTERMISSION


def rewritten(season, change):
    path = season.file.folder / "run.json"
    values = json.loads(path.read_text("utf-8"))
    change(values)
    path.write_text(json.dumps(values), "utf-8")
    return path.parent


def test_a_scene_that_has_changed_or_gone_does_not_lose_the_run(tmp_path):
    season = in_a_scene(begun(folder=tmp_path))
    folder = rewritten(season, lambda values: values.update(answers=[["No such choice"]]))
    assert seen(Season.resume(CONTENT, folder)) == seen(season)
    rewritten(season, lambda values: values["run"].update(agenda=["No such Scene"]))
    resumed = Season.resume(CONTENT, folder)
    autopilot.step(resumed)
    assert (resumed.prompt, resumed.run.stops_made) == (None, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda values: values.update(format=99), "later version"),
        (lambda values: values.pop("seed"), "damaged"),
        (lambda values: values["run"].update(campaign="narnia"), "damaged"),
        (lambda values: values["run"].update(episode=7), "damaged"),
        (lambda values: values["run"].update(boons={"wings": 1}), "damaged"),
        (lambda values: values["run"]["crew"][0].update(wounds={"body": []}), "damaged"),
        (lambda values: values["run"]["crew"][0]["values"].update(chassis="Egg"), "Egg"),
    ],
)
def test_a_bad_run_is_refused_with_its_cause_and_is_still_listed(change, cause):
    folder = rewritten(begun(folder=seasons_folder()), change)
    with pytest.raises(FileError, match=f"run.json: .*{cause}"):
        Season.resume(CONTENT, folder)
    assert cause in listed_runs(CONTENT)[0].problem


@pytest.mark.parametrize(
    ("squad", "cause"),
    [
        (["Paladin"], "2 to 4"),
        (["Paladin", "Halcyon", "Castor", "Pollux", "Falconer"], "2 to 4"),
        (["Paladin", "paladin"], "name of its own"),
        (["Paladin", "Maxwell"], "not a PC"),
        (["Paladin", "Wagner"], "a Base"),
    ],
)
def test_a_squad_is_two_to_four_different_pcs(squad, cause):
    with pytest.raises(InputError, match=cause):
        begun(squad=squad)


def test_fiat_excuses_only_a_sample_unit(tmp_path):
    giant = tmp_path / "giant.toml"
    giant.write_text('name = "G"\nchassis = "Eagle"\nfiat = "mine"\nbonus.armor = 40', "utf-8")
    assert new_run.load_unit(CONTENT, "Nine Billion").build.problems
    with pytest.raises(FileError, match="without paying"):
        new_run.load_unit(CONTENT, str(giant))


def test_pilots_with_no_names_are_told_apart(tmp_path):
    for name in "AB":
        (tmp_path / f"{name}.toml").write_text(f'name = "{name}"\nchassis = "Eagle"', "utf-8")
    run = begun(squad=[str(tmp_path / f"{name}.toml") for name in "AB"]).run
    assert [member.name for member in run.crew] == ["A's pilot", "B's pilot"]


def test_the_daily_seed_is_a_date():
    assert 20_000_000 < new_run.daily_seed() < 30_000_000


@pytest.mark.parametrize("campaign", sampled(["clarke", "hiryu", "wagner"], 1))
def test_the_autopilot_plays_a_season_to_its_end(campaign):
    played = SeasonTrial(CONTENT, campaign).play(1)
    assert played.error == ""
    assert 1 <= len(played.battles) <= 6
