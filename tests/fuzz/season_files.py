"""Loading and using a pack's Scenes, campaigns and additions."""

import shutil

from ggg_tui.data.named_file import NamedFile
from ggg_tui.data.pack import base_pack, broken_packs
from ggg_tui.data.reading import read_text
from ggg_tui.season import autopilot, bonds
from ggg_tui.season.progress.ranks import ladder
from ggg_tui.season.progress.squads import all_squads, check_addition, check_campaign
from ggg_tui.season.run import STORY, Stage
from ggg_tui.season.scenes.flag_check import check_scenes
from ggg_tui.season.scenes.scene_types import Script
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from tests.content import CONTENT
from tests.fuzz.samples import examples, texts
from tests.homebrew_pack import install


def scene_samples(more):
    """One Scene in each, so that a change is likely to matter."""
    files = texts("content/scenes/*")
    scenes = [f"[[scene]]{each}" for text in files for each in text.split("[[scene]]")[1:]]
    return scenes + examples("[[scene]]") + texts("tests/stored/scenes-*")


def campaign_samples(more):
    return texts("content/campaigns/*") + examples("collapse =")


def addition_samples(more):
    return texts("tests/stored/addition-*") + examples("[bond]")


def load_scenes(path):
    return check_scenes(base_pack(CONTENT), NamedFile(CONTENT, path, read_text(path)))


def load_campaign(path):
    return check_campaign(base_pack(CONTENT), NamedFile(CONTENT, path, read_text(path)))


def load_addition(path):
    return check_addition(base_pack(CONTENT), NamedFile(CONTENT, path, read_text(path)))


def begin_with(path, kind, campaign):
    """A run that is resumed after the pack with this file has gone."""
    folder = install({"pack.toml": "name = 'Fuzz'", f"{kind}/file.toml": path.read_bytes()}, "fuzz")
    try:
        assert not broken_packs(CONTENT)
        season = SeasonTrial(CONTENT, campaign, 12, folder=path.parent).season(1)
    finally:
        shutil.rmtree(folder)
    return Season.resume(CONTENT, season.file.folder)


def use_scenes(path, scripts):
    script = scripts[0] if scripts else Script("No Scene", "", ())
    season = begin_with(path, "scenes", script.campaign or "hiryu")
    season.run.stage = Stage.INTERMISSION
    season.run.agenda = [f"{script.title} (fuzz)", script.title]
    season.open(STORY)
    while season.run.stage is not Stage.CHOICE:
        autopilot.step(season)
    Season.resume(CONTENT, season.file.folder)


def use_campaign(path, campaign):
    offer_battles(begin_with(path, "campaigns", f"fuzz/{campaign.name}"))


def use_addition(path, addition):
    season = begin_with(path, "additions", addition.campaign or "hiryu")
    run = season.run
    assert all_squads(run.setting)
    assert ladder(run.setting)
    for points in bonds.STEP, bonds.STEP, -3 * bonds.STEP, bonds.STEP:
        assert bonds.change(run, *run.crew[:2], points)
    offer_battles(season)


def offer_battles(season):
    for season.run.episode in 1, 12:
        assert season.setup_for(season.offers()[0])
