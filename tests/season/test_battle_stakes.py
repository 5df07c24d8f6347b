"""In a Season's battle, the veteran counts what outlasts it."""

import pytest

from ggg_tui.rules.setup import Readiness
from ggg_tui.season.refit import unspent
from tests.gm.choices import choice
from tests.missions import mission
from tests.season.campaigning import begun
from tests.skirmish import Skirmish, at, grunt, mecha


def first_starter(season):
    return season.setup_for(season.offers()[0]).starters[0]


def test_a_gear_can_count_on_its_up_and_two_xp_until_the_last_episode():
    season = begun()
    assert first_starter(season).readiness.up == unspent(season.run.crew[0])[0] + 2
    season.run.episode = season.run.episodes
    assert first_starter(season).readiness.up is None


@pytest.mark.parametrize(("up", "buys"), [(None, True), (5, True), (-5, False)])
def test_a_mid_scene_upgrade_for_a_small_gain_is_not_taken_on_credit(up, buys):
    s = Skirmish(
        mission=mission(A={"readiness": Readiness(up=up)}),
        A=at("B5", mecha(reserve=["Radiant Fist"]), genre=1),
        x=at("C5", grunt()),
    )
    assert ("Mid-Scene Upgrade" in str(choice(s))) == buys


@pytest.mark.parametrize(("episode", "standing", "flee"), [(1, 5, 50), (1, 1, 0), (6, 5, 0)])
def test_nobody_flees_a_battle_that_the_run_must_win(episode, standing, flee):
    season = begun()
    season.run.episode, season.run.standing = episode, standing
    member = season.run.crew[0]
    member.draft = member.draft.with_value(("temperament", "flee"), 50)
    assert first_starter(season).sheet.temperament.flee == flee
