"""What a choice says of its stakes."""

import pytest
from attrs import evolve

from ggg_tui.season import effects
from ggg_tui.season.scenes import intermission, story
from ggg_tui.season.scenes.scripts import scripts
from ggg_tui.ui.season.holdings import coming_battle
from tests.content import CONTENT
from tests.season.campaigning import at_episode, begun, decide, in_a_scene, start_battle
from tests.season.on_foot import Playing, ScriptedScene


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


def sit_down(*flags):
    """The stakes of a choice that wins cover and intelligence, in a run with these flags."""
    season = begun()
    season.run.flags = dict.fromkeys(flags, 0)
    return said(choices(season, "Not in Our Street")["Sit down with them"])


def test_a_label_is_written_once_for_all_that_it_covers():
    assert [line[:11] for line in sit_down()[1:]] == ["Win: Cover:", "     Intell", "Lose: Block"]


def test_cover_that_a_story_has_promised_is_not_offered_again():
    lines = sit_down("the shrine has the key")
    assert not any("Cover" in line for line in lines)
    assert "     +4 Scrap." in lines  # Cover is worth 0.5, and 1 Scrap 0.12.
    assert "Stakes changed, since the squad has its cover." in lines


def test_cover_that_is_promised_for_a_later_battle_is_still_offered_for_this_one():
    season = begun("wagner")
    season.run.flags = {"the squad heard the log": 0}  # For the Boss.
    assert "Win: Cover" in said(choices(season, "Not in Our Street")["Sit down with them"])[1]


def test_a_story_does_not_promise_cover_that_the_squad_has():
    season = begun()
    season.run.boons = {"cover": 1}
    offered = choices(season, "A Thing on a String")
    lines = " ".join(said(next(each for key, each in offered.items() if "priestess" in key)))
    assert ("Defensive" in lines, "Extreme Terrain" in lines) == (False, True)
    assert "since the squad has its cover" in lines


def test_three_reasons_for_a_change_make_one_list():
    lines = said(choices(at_episode(6), "Sick Parade")["Scrub in"])
    assert "no use, nobody needs rest and XP can no longer be spent." in lines[-1]


def test_two_genre_points_are_plural():
    words = [each.words for each in effects.described({"genre": 1, "doubt": 2}, begun().run)]
    assert words == ["+1 Genre Point", "-2 Genre Points"]


def test_a_failed_test_says_what_letting_it_stand_would_lose():
    script = scripts(CONTENT)["Not in Our Street"]
    scene = ScriptedScene(begun().run, script.title, [1] * 3)
    playing = Playing(intermission.play(scene, script))
    playing.choose("Sit down with them > Michiko Tendo")
    assert playing.prompt.title == "It fails"
    assert "Lose: Blockade: the next enemy is 15% stronger." in said(playing.prompt.options[-1])


@pytest.mark.parametrize(("episode", "comes"), [(2, False), (3, True)])
def test_a_friend_is_listed_for_the_coming_battle_if_it_has_a_boss(episode, comes):
    run = at_episode(episode).run
    run.friends = ["Silver Mask"]
    assert any("Silver Mask" in str(line) for line in coming_battle(run)) == comes
