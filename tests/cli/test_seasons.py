import pytest

from ggg_tui.season.new_run import daily_seed
from ggg_tui.season.storage.folders import seasons_folder
from ggg_tui.ui.app import Game
from tests.season.campaigning import begun
from tests.ui.player import Player


@pytest.fixture
def opened(monkeypatch):
    screens = []

    def launch(game):
        with Player(game.first_screen) as player:
            screens.append(player.screen)
        return 0

    monkeypatch.setattr(Game, "launch", launch)
    return screens


def test_season_takes_its_settings(ggg, opened):
    ggg("season", "CLARKE", "--seed", 7, "--episodes", 12, "--squad", "paladin, queen-minerva")
    ggg("season", "hiryu", "--daily")
    own, daily = opened
    assert (own.campaign, own.seed, own.episodes) == ("clarke", 7, 12)
    assert own.squad == ["Paladin", "Queen Minerva"]
    assert daily._seed == daily_seed()


def test_season_takes_a_rank_that_is_not_open_and_a_ready_squad_by_name(ggg, opened):
    ggg("season", "hiryu", "--rank", 7, "--squad", "fire and steel")
    assert (opened[0].rank, opened[0].squad) == (7, ["Kagutsuchi", "Queen Minerva"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["season", "hyriu"], 'did you mean "Hiryu"'),
        (["season", "--episodes", 7], "6 or 12"),
        (["season", "--daily", "--seed", 1], "not both"),
        (["season", "hiryu", "--rank", 11], "11 is not from 0 to 10"),
        (["sim", "skirmish", "--rank", 1], "--rank needs --season"),
        (["season", "--squad", "Paladin,Bravery"], "Bravery cannot start a Season"),
        (["sim", "--season", "hiryu", "--against", "Bravery"], "its own operations"),
    ],
)
def test_bad_usage_names_its_cause(ggg, arguments, cause):
    ran = ggg(*arguments)
    assert ran.status == 2
    assert cause in ran.err


def test_a_run_is_listed_and_resumed(ggg, opened):
    begun(seed=12, folder=seasons_folder())
    (row,) = ggg("list", "seasons", "--json").json
    assert (row["seed"], row["status"]) == (12, "Episode 1 of 6")
    for name in [], [row["name"]], [row["path"]], [row["path"] + "/run.json"]:
        ggg("resume", *name)
    assert [screen.run.seed for screen in opened] == [12] * 4


@pytest.mark.soak
def test_sim_plays_seasons_the_same_on_any_number_of_cores(ggg, tmp_path):
    quick = ("--squad-ai", "random", "--enemy-ai", "recruit")
    arguments = ("sim", "--season", "clarke", "-n", 2, "--seed", 1, *quick)
    alone = ggg(*arguments, "--json", "--jobs", 1, "--save-dir", tmp_path / "runs").json
    assert alone == ggg(*arguments, "--json", "--jobs", 2).json
    assert (alone["runs"], alone["errors"], sum(alone["wins"].values())) == (2, 0, 2)
    assert len([*tmp_path.glob("runs/*/morgue.txt")]) == 2
    assert alone["intents"]["kept"]
    hidden = ggg(*arguments, "--intents", "hidden").out
    assert ("Episode 1" in hidden, "Declared attacks" in hidden) == (True, False)
