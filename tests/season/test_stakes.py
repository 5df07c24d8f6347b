"""What a choice says of its stakes."""

import pytest
from attrs import evolve

from ggg_tui.season.scenes import story
from ggg_tui.ui.season.holdings import coming_battle
from tests.season.campaigning import begun, decide, in_a_scene, start_battle


def choices(season, title):
    return {each.label: each for each in in_a_scene(season, title).prompt.options}


def said(option):
    return [line.words for line in option.details]


@pytest.mark.parametrize(
    ("standing", "lines", "after"),
    [
        (4, ["+1 Defenses."], (5, 10)),
        (5, ["+12 Scrap.", "Stakes changed, since more Defenses would be of no use."], (5, 22)),
    ],
)
def test_standing_that_cannot_rise_is_shown_and_paid_as_scrap(standing, lines, after):
    season = begun()
    season.run.standing = standing
    visit = choices(season, "Visiting Hours")["Visit the other nineteen"]
    assert said(visit)[1 : 1 + len(lines)] == lines
    season.answer((visit.label,))
    assert (season.run.standing, season.run.scrap) == after


def test_a_lone_pilot_is_shown_no_bond():
    season = begun()
    for member in season.run.crew[1:]:
        member.death = "lost"
    assert "Bond" not in " ".join(said(choices(season, "The Simulator")["Fly as a pair"]))


def test_what_comes_win_or_lose_is_said_once():
    season = begun()
    season.run.crew[0].wounds = {"body": [0, 2, 0]}
    lines = said(choices(season, "Sick Parade")["Scrub in"])
    assert [each for each in lines if "Rest" in each] == [
        "Either way: Rest: everyone's Damage heals."
    ]


def test_a_way_tells_of_its_bond_once():
    for way in choices(begun(), "The Simulator")["Fly as a pair"].under:
        assert sum("Bond" in each for each in said(way)) == 1


def test_a_victory_pays_scrap_for_standing_that_cannot_rise():
    season = begun()
    run, match = season.run, start_battle(season)
    run.standing, run.terms = 5, evolve(run.terms, reward={"standing": 1, "scrap": 8})
    decide(season, match)
    assert (run.standing, run.scrap) == (5, 10 + 8 + 12)


def test_what_a_scene_promises_for_the_next_battle_is_listed_for_the_coming_one():
    season = in_a_scene(begun(), "A Thing on a String")
    season.answer(next(path for path, _ in season.prompt.answers() if "priestess" in path[0]))
    while season.prompt:
        season.answer(season.prompt.best)
    assert any("Defensive Terrain" in str(line) for line in coming_battle(season.run))
    assert not any("Defensive" in line.words for line in story.awaited(season.run, now=False))
