"""Ranks, locked squads and the Records, through the real screens."""

import shutil
from pathlib import Path

from ggg_tui.ui.season.menu import SeasonMenu
from ggg_tui.ui.season.new_season import NewSeason, SeasonOptions
from tests.homebrew_pack import install
from tests.ui.player import Player

PROFILE = Path(__file__).parents[1] / "stored" / "profile-1.json"


def mustering(**options):
    return Player(lambda: NewSeason("hiryu", SeasonOptions(**options)))


def with_profile(home):
    home.mkdir()
    shutil.copy(PROFILE, home / "profile.json")


def test_a_rank_and_a_squad_stay_locked_until_the_setting_opens_everything():
    with mustering(ready="The Twins") as player:
        assert "Locked. Win 1 Season of Hiryu" in player.choose("Begin").text
        assert "to open rank 1" in player.choose("Rank").text
        assert "Kodiak" not in [str(item.label)[2:] for item in player.screen.menu.items]
        player.press(",").choose("Open every rank").press("escape")
        assert "Kodiak" in [str(item.label)[2:] for item in player.screen.menu.items]
        run = player.point_at("Rank").press("left").choose("Begin").screen.run
    assert (run.rank, run.squad, run.hardships["victory_xp"]) == (10, "The Twins", 1)


def test_the_daily_run_refuses_a_packs_rank_and_its_squad_with_a_quirk():
    added = (PROFILE.parent / "addition-1.toml").read_text("utf-8").replace("Wagner", "Hiryu")
    install({"pack.toml": 'name = "Tides"', "additions/more.toml": added})
    with mustering(ready="The Mudlarks", daily=True, rank=11) as player:
        player.press(",").choose("Open every rank").press("escape")
        assert "daily ranks end at 10" in player.text
        assert "not a daily squad" in player.point_at("Rank").press("left").text
        assert player.choose("The daily run").choose("Begin").screen.run.squad == "The Mudlarks"


def test_only_a_run_with_no_chosen_seed_depends_on_the_profile(home):
    with_profile(home)
    for options in {"seed": 1}, {"daily": True}, {}:
        with mustering(**options) as player:
            run = player.choose("Begin").screen.run
        assert (run.rank, "The Catch" in run.stale) == (0, not options)


def test_the_records_show_what_has_been_met_and_what_has_not(home):
    with_profile(home)
    with Player(SeasonMenu) as player:
        assert "Rank 1 of 10 is open" in player.choose("Records").text
        lines = player.choose("Bosses").lines
    assert any(line.split()[:3] == ["Avis", "1", "won,"] for line in lines)
    assert any("? ? ?" in line for line in lines)
    assert not any("Maxwell" in line for line in lines)
