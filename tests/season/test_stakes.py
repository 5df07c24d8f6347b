"""What a choice says of its stakes."""

import pytest

from ggg_tui.season.scenes import story
from ggg_tui.ui.season.holdings import coming_battle
from tests.season.campaigning import begun, in_a_scene


@pytest.mark.parametrize(("standing", "is_full"), [(4, False), (5, True)])
def test_a_scene_says_when_standing_can_rise_no_further(standing, is_full):
    season = begun()
    season.run.standing = standing
    visit = in_a_scene(season, "Visiting Hours").prompt.options[1]
    assert visit.label == "Visit the other nineteen"
    assert any("No room for more Defenses" in line.words for line in visit.details) == is_full


def test_what_a_scene_promises_for_the_next_battle_is_listed_for_the_coming_one():
    season = in_a_scene(begun(), "A Thing on a String")
    season.answer(next(path for path, _ in season.prompt.answers() if "priestess" in path[0]))
    while season.prompt:
        season.answer(season.prompt.best)
    assert any("Defensive Terrain" in str(line) for line in coming_battle(season.run))
    assert not any("Defensive" in line.words for line in story.awaited(season.run, now=False))
