"""What a choice says of its stakes."""

import pytest

from tests.season.campaigning import begun, in_a_scene


@pytest.mark.parametrize(("standing", "is_full"), [(4, False), (5, True)])
def test_a_scene_says_when_standing_can_rise_no_further(standing, is_full):
    season = begun()
    season.run.standing = standing
    visit = in_a_scene(season, "Visiting Hours").prompt.options[1]
    assert visit.label == "Visit the other nineteen"
    assert any("No room for more Defenses" in line.words for line in visit.details) == is_full
