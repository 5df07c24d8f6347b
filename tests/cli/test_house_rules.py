import pytest

import ggg_tui
from ggg_tui.cli import run_command
from tests.homebrew import brew
from tests.homebrew_pack import install
from tests.pack_rules import HARPOONER, WHALING

# Its Accuracy is 1 and Tension 1, against an Eagle's Evasion of 11.
BOXER = 'name = "Boxer"\nchassis = "Shield"\n[areas]\narms = ["Radiant Fist", "Gravagne Field"]'
MARK = 'name = "Mark"\nchassis = "Eagle"'


@pytest.fixture(autouse=True)
def whaling():
    brew("units", "boxer.toml", BOXER)
    brew("units", "mark.toml", MARK)
    return install(WHALING, "whaling")


def test_check_takes_a_pack_its_files_and_a_weapon_of_a_units_own(ggg, whaling, tmp_path):
    assert ggg("check", "Whaling") == (0, "Whaling: legal, 1 unit, 5 rules\n", "")
    assert "legal by fiat" in ggg("check", brew("units", "h.toml", HARPOONER)).out
    moved = whaling.rename(tmp_path / "whaling")
    assert ggg("check", moved / "rules/gear.toml").out == "gear: legal, 2 rules\n"
    assert ggg("check", moved / "units/pequod.toml").out == "Pequod: legal, 17 UP spent\n"


def test_check_counts_the_prices_in_force(ggg):
    assert "15 UP spent" in ggg("check", "Boxer").out
    assert "12 UP spent" in ggg("check", "Boxer", "--pack", "Whaling").out


def test_odds_follow_the_house_rules(ggg):
    asked = "odds", "Boxer", "Mark", "--weapon", "Radiant Fist", "--range", 1
    assert ggg(*asked, "--json").json["hit"] == "7/10"
    assert ggg(*asked, "--json", "--pack", "Whaling").json["hit"] == "1/2"
    assert "\nHouse rules: Whaling\n" in ggg(*asked, "--pack", "Whaling").out
    assert (
        ggg_tui.odds("Boxer", "Mark", weapon="Radiant Fist", range=1, packs=["Whaling"]).hit == 0.5
    )


def test_rules_explains_a_copy_and_a_house_rule(ggg):
    assert (
        "(Upgrade, 10 UP, Whaling's copy of Gravagne Field)" in ggg("rules", "blubber plating").out
    )
    assert "House rule" not in ggg("rules", "Gravagne Field").out
    changed = ggg("rules", "Gravagne Field", "--pack", "Whaling").out
    assert "House rule: cost 7, not 10; armor 4, not 5." in changed


def test_sim_says_which_packs_are_on(ggg):
    asked = "sim", "--squad", "Pequod", "--against", "Bravery", "-n", 1, "--jobs", 1, "--json"
    result = ggg(*asked, "--pack", "Whaling").json
    assert (result["packs"], result["errors"]) == (["Whaling"], 0)


@pytest.mark.parametrize("command", ["play", "season", "hangar"])
def test_a_screen_opens_under_the_house_rules(command):
    assert run_command([command, "--pack", "Whaling"]).content.homebrew.packs == ("Whaling",)


def test_a_pack_that_cannot_be_switched_on_is_named(ggg):
    assert 'did you mean "Whaling"' in ggg("rules", "--pack", "Whalng").err
    install({"rules/house.toml": "[Extreme]\ncost = 1"}, "whaling")
    ran = ggg("rules", "--pack", "Whaling")
    assert (ran.status, "The pack Whaling is set aside" in ran.err) == (2, True)
