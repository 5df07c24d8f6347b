from ggg_tui.play.simulation import BattleResult, Trial
from tests.homebrew import brew

LATE = """
name = "Late"
squad = ["Paladin"]
deploy = "A1"
time_limit = 2
map = "......"
enemy = [{ unit = "Danube", zone = "F1", round = 3 }]
"""


def test_an_operation_is_unrated_until_it_has_been_played(ggg, monkeypatch):
    def listed(*options):
        return {row["difficulty"] for row in ggg("list", "operations", "--json", *options).json}

    monkeypatch.setattr("os.cpu_count", lambda: 1)
    monkeypatch.setattr(Trial, "play", lambda trial, seed: BattleResult(seed, "enemy"))
    assert ggg("check", "Six Wings", "--json").json[0]["difficulty"] == "Unrated"
    assert listed() == {"Unrated", "Versus"}
    assert ggg("check", "Six Wings", "--rate").out == "Six Wings: legal, Brutal with open intents\n"
    assert listed() == {"Unrated", "Versus", "Brutal"}
    assert listed("--rate") == {"Versus", "Brutal"}


def test_check_warns_of_a_goal_that_cannot_be_met_in_time(ggg):
    brew("operations", "late.toml", LATE)
    (report,) = ggg("check", "Late", "--json").json
    assert report["legal"]
    assert "Danube does not arrive before Round 3" in report["warnings"][0]
