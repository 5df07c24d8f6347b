from functools import partial

import pytest

from ggg_tui.season.on_foot import match_actions
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.on_foot.match_chance import chance_before, chance_now
from ggg_tui.season.scenes.scene import Scene
from tests.season.on_foot import Fight, Playing, pilot, scene_of
from tests.season.test_intermission import choice, play


def even_match(run=None):
    """Two like fighters. The foe adds nothing to its Initiative, and nor does this pilot."""
    rei = pilot()
    rei.boons["genre"] = -1
    return FootMatch(Scene(run or scene_of(rei).run), [rei], [pilot(name="Lout")], frozenset())


def test_an_even_match_is_about_even_and_surprise_tips_it():
    theirs, even, ours = (chance_before(even_match(), surprise) for surprise in (-1, 0, 1))
    assert theirs < even < ours
    assert 0.45 <= even <= 0.55


@pytest.mark.parametrize("surprise", [-1, 1])
def test_it_is_near_the_share_of_real_matches_that_are_won(surprise):
    run, plays = scene_of().run, 120
    matches = (even_match(run) for _ in range(plays))
    flows = (each.play(partial(match_actions.turn, each), surprise) for each in matches)
    won = sum(Playing(flow).on_autopilot().result for flow in flows)
    assert chance_before(even_match(run), surprise) == pytest.approx(won / plays, abs=0.1)


def test_it_follows_the_match():
    fight = Fight(pilot())
    before = chance_now(fight.match, fight.match.waiting)
    fight.foe.member.wound(11)
    winning = chance_now(fight.match, fight.us)
    fight.foe.member.wounds = {}
    fight.us.member.wound(11)
    assert chance_now(fight.match, fight.us) < before < winning


def test_the_choice_shows_it_as_an_estimate_and_rolls_none_of_the_runs_dice():
    scene, playing = play(choice(foes=("Agent", "Agent"), surprise=-1), pilot())
    option = playing.options["Try"]
    assert (option.estimated, scene.run.dice) == (True, 0)
    assert option.chance < 0.25
    assert "That counts the 50% chance that they strike first." in dict(option.details)
