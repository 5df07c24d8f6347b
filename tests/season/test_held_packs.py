import json
import shutil

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.packs import load_content
from ggg_tui.season import autopilot, new_run
from ggg_tui.season.run import Stage
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.season.season import Season
from ggg_tui.season.simulation import SeasonTrial
from ggg_tui.season.storage import held_packs
from ggg_tui.season.storage.bookmark import bookmarks
from ggg_tui.season.storage.folders import seasons_folder
from tests.content import CONTENT
from tests.homebrew_pack import BUOY, EXAMPLES, edited, install


def begin(campaign):
    return SeasonTrial(CONTENT, campaign, squad_ai="random", folder=seasons_folder()).season(1)


def finished(season):
    season.ai_levels = "random", "recruit"
    while season.run.stage is not Stage.OVER:
        autopilot.step(season)
    return season.run


def test_a_run_plays_out_the_same_when_its_pack_has_changed_or_gone():
    folder = install()
    kept, changed, gone = (begin("tides/Breakwater") for _ in range(3))
    story = finished(kept).story
    assert "The Loose Buoy" in kept.run.seen
    install(edited("units/crab.toml", "Eagle", "Destroyer") | {BUOY: "mistake"})
    assert finished(Season.resume(CONTENT, changed.file.folder)).story == story
    shutil.rmtree(folder)
    assert next(bookmarks()).where == "Breakwater, Episode 1 of 6"
    assert finished(Season.resume(load_content(), gone.file.folder)).story == story


def test_a_run_that_uses_nothing_from_packs_holds_nothing():
    install()  # Its Scene is for its own campaign.
    assert "packs" not in json.loads(begin("hiryu").file.text)


def titles(**terms):
    squad = [new_run.load_unit(CONTENT, name) for name in ("Paladin", "Halcyon")]
    run = new_run.create(CONTENT, "hiryu", squad, 1, **terms)
    return [title for title in scripts(CONTENT, run.held) if title not in scripts(CONTENT)]


def test_a_scene_for_any_campaign_joins_every_run_but_the_daily_one():
    install(EXAMPLES)
    install(EXAMPLES, "waves")
    assert titles() == ["The Loose Buoy", "The Loose Buoy (waves)"]
    assert titles(daily=True) == []


def test_a_run_that_would_be_too_large_to_read_back_is_not_begun(monkeypatch):
    install(EXAMPLES)
    monkeypatch.setattr(held_packs, "MOST_HELD", 100)
    with pytest.raises(InputError, match="the packs have more for this Season than the limit"):
        titles()
