"""The default Genre Powers in an Intermission (p. 102)."""

from fractions import Fraction

import pytest

from ggg_tui.builder.pilot_recipes import pp_left
from ggg_tui.season.spans import KNOCKED_OUT, Span
from tests.season.on_foot import dice_left, pilot, taken, task, words
from tests.season.test_intermission import JUST, choice, play

THEMED = {"themes": ("Justice",)}
POWERS = "Genre Powers > "


def just(*bought, **keys):
    return pilot(*bought, themes=JUST, **keys)


def offered(playing, power):
    return [path for path in playing.options if power in path]


def test_try_again_rerolls_with_an_advantage_for_a_point_and_the_themes_own():
    rei = just()
    scene, playing = play(choice("Law", **THEMED), rei, dice=[1, 2, 6])
    assert playing.choose("Try > Rei").options["Try Again"].chance == Fraction(3, 4)
    playing.choose("Try Again")
    assert (scene.run.boons, rei.genre, dice_left(scene)) == ({"intel": 1}, 0, [])


@pytest.mark.parametrize(("themes", "genre"), [((), 0), (("Justice",), -1)])
def test_a_power_needs_a_theme_that_suits_and_a_genre_point(themes, genre):
    rei = just()
    rei.boons["genre"] = genre
    assert play(choice("Law", themes=themes), rei, dice=[1])[1].choose("Try").prompt is None


def test_each_theme_gives_one_power_an_episode_and_so_three_at_most():
    three = {"reason": "Justice", "typecast": "Greenhorn", "bane": "Pride"}
    rei = pilot(themes=three)
    rei.boons["genre"] = 5
    scene, playing = play(choice("Law", themes=tuple(three.values())), rei, dice=[1] * 7)
    playing.choose("Try > Rei", "Try Again", "Try Again", "Try Again")
    assert (playing.prompt, rei.genre, scene.run.boons) == (None, 3, {"alarm": 1})
    rei.rest(Span.EPISODE)
    assert offered(play(choice("Law", **THEMED), rei, dice=[1])[1].choose("Try > Rei"), "Try Again")


def test_a_theme_that_has_given_its_point_gives_no_power():
    rei = just()
    play(choice(**THEMED), rei)[1].choose("Try")
    assert play(choice("Law", **THEMED), rei, dice=[1])[1].choose("Try").prompt is None


def test_synchro_attack_adds_both_pilots_ranks():
    rei, kai = just("Humanistics (Adept)"), pilot("Humanistics (Master)", name="Kai")
    scene, playing = play(choice("Law", **THEMED), rei, kai, dice=[1, 1, 1, 6])
    path = "Try > Rei, by Synchro Attack with Kai"
    assert (playing.options[path].chance, playing.options[path].priced) == (Fraction(15, 16), True)
    playing.choose(path)
    assert (scene.run.boons, rei.genre, kai.genre) == ({"intel": 1}, 0, 1)


def test_mid_scene_upgrade_gives_a_trait_for_good_and_none_more_until_it_is_paid_for():
    rei = just(fitness=3, empathy=3, awareness=3, willpower=3, resources=3)
    assert pp_left(rei.draft) < 0
    assert not offered(play(choice("Law", tags=["game"], **THEMED), rei)[1], "Mid-Scene")
    rei = just()
    before = pp_left(rei.draft)
    _, playing = play(choice("Law", tags=["game"], **THEMED), rei, dice=[1, 1, 9])
    option = playing.options[path := offered(playing, "Mid-Scene")[0]]
    playing.choose(path)
    (trait,) = rei.pilot.traits
    assert option.chance > Fraction(1, 2)
    assert (pp_left(rei.draft), rei.genre) == (before - trait.cost, 0)


def test_not_so_fast_makes_the_other_side_of_a_contest_roll_again():
    contest = choice(task("Law", against=4), **THEMED)
    scene, playing = play(contest, just(), dice=[5, 9, 5, 8, 9, 4])
    # The worse of two dice is under 5 in 64 rolls of 100, and over 5 in 25. A tie is rolled again.
    assert playing.choose("Try > Rei").options["Not so Fast"].chance == Fraction(64, 89)
    playing.choose("Not so Fast")
    assert (scene.run.boons, dice_left(scene)) == ({"intel": 1}, [])


def test_live_another_day_leaves_a_failed_test_with_no_loss():
    rei = just()
    scene, playing = play(choice("Law", tags=["dangerous"], **THEMED), rei, dice=[1])
    playing.choose("Try > Rei", "Live Another Day")
    assert (scene.run.boons, taken(rei), rei.genre) == ({}, 0, 0)


def test_live_another_day_brings_back_a_pilot_who_was_knocked_out():
    rei, kai = just(), pilot(name="Kai")
    KNOCKED_OUT.add(rei)
    scene, playing = play(choice("Law", **THEMED), rei, kai, dice=[9])
    playing.choose("Try > Rei, by Live Another Day")
    assert (scene.run.boons, scene.able, rei.genre) == ({"intel": 1}, [rei, kai], 0)


def fighting(*crew, dice=(), **keys):
    """A Match against a Lout, who acts last."""
    order = [9, 1] if keys.get("alone") or len(crew) == 1 else [9, 7, 1]
    scene, playing = play(choice(foes=("Lout",), **THEMED, **keys), *crew, dice=[*order, *dice])
    return scene, playing.choose(offered(playing, "Try")[0])


def test_data_analyst_tells_a_foes_numbers_and_takes_no_action():
    scene, playing = fighting(just())
    playing.choose(f"{POWERS}Data Analyst > Lout")
    assert "Lout: Fitness 4, Intellect 4" in words(scene)
    assert (playing.prompt.title, offered(playing, POWERS)) == ("Rei's Turn", [])


def test_the_last_pilot_to_leave_a_match_neither_wins_nor_loses():
    scene, playing = fighting(just())
    playing.choose(f"{POWERS}Live Another Day")
    assert (playing.prompt, scene.run.boons, scene.run.setbacks) == (None, {}, 1)


def test_a_pilot_can_jump_into_anothers_match():
    _, playing = fighting(pilot(name="Kai"), just(), alone=True, dice=[1, 1])
    playing.choose(f"{POWERS}Rei: Live Another Day", "Attack Lout")
    assert playing.prompt.title == "Rei's Turn"


def test_a_synchro_attack_in_a_match_takes_both_turns():
    scene, playing = fighting(just(), pilot("Combat (Adept)", name="Kai"), dice=[1, 1, 1])
    playing.choose(f"{POWERS}Synchro Attack > Lout, with Kai")
    assert (playing.prompt.title, scene.match.tension, dice_left(scene)) == ("Rei's Turn", 2, [])


def test_a_deathblow_can_be_picked_up_in_a_match():
    playing = fighting(just())[1].choose(f"{POWERS}Mid-Scene Upgrade > Finisher")
    assert "Call Finisher" in playing.options


@pytest.mark.parametrize(("themed", "may"), [(0, True), (1, False)])
def test_not_so_fast_stops_an_attack_on_anyone_but_its_user(themed, may):
    crew = [pilot(name=name, themes=JUST if n == themed else None) for n, name in enumerate("AB")]
    scene, playing = fighting(*crew, dice=[1, 1, 6, 1, 9])
    while playing.prompt.title != "It succeeds" and scene.match.tension == 1:
        playing.choose("Let it stand" if playing.prompt.title == "It fails" else "Attack Lout")
    if may:
        playing.choose("A: Not so Fast")
    assert taken(crew[1]) == (0 if may else 2)
