import pytest

from ggg_tui.data.pilot import themes_of
from ggg_tui.season.on_foot import favours
from ggg_tui.season.scenes import intermission
from ggg_tui.season.scenes.scene_types import Choice, Script
from ggg_tui.season.spans import Span
from tests.content import CONTENT
from tests.season.on_foot import Playing, attempt, methods, pilot, scene_of, taken, task, words

JUST = {"reason": "Justice"}


def choice(*tests, tags=(), **more):
    usual = {"won": "{pilot} wins.", "gain": {"intel": 1}, "lost": "{other} sighs."}
    tests = tuple(task(name, 10, *tags) if isinstance(name, str) else name for name in tests)
    return Choice("Try", **usual | more, loss={"alarm": 1}, tests=tests, tags=frozenset(tags))


def play(offered, *crew, dice=()):
    scene = scene_of(*crew, dice=dice)
    script = Script("A Scene", "Night falls on {base}.", (offered, Choice("Wait", "Dawn.", {})))
    return scene, Playing(intermission.play(scene, script))


@pytest.mark.parametrize(
    ("die", "boons", "setbacks", "told"),
    [(6, {"intel": 1}, 0, "Kai wins."), (5, {"alarm": 1}, 1, "Rei sighs.")],
)
def test_a_scene_gives_its_gain_or_its_loss(die, boons, setbacks, told):
    scene, playing = play(choice("Law"), pilot(), pilot(name="Kai"), dice=[die])
    assert playing.options["Try > Kai"].chance * 2 == 1
    playing.choose("Try > Kai")
    run = scene.run
    assert (run.boons, run.setbacks, run.story[-1].words) == (boons, setbacks, f"A Scene. {told}")


@pytest.mark.parametrize(("tags", "damage"), [([], 0), (["dangerous"], 4)])
def test_only_a_dangerous_test_does_its_miss_as_damage(tags, damage):
    rei = pilot()
    play(choice("Law", tags=tags), rei, dice=[2, 10])[1].choose("Try")
    assert taken(rei) == damage


def test_common_sense_leaves_no_gain_no_loss_and_no_damage():
    rei = pilot("Common Sense", themes=JUST)
    scene, playing = play(choice("Law", tags=["dangerous"], themes=("Justice",)), rei, dice=[1])
    playing.choose("Try > Rei", "Common Sense")
    assert (scene.run.boons, taken(rei), rei.genre) == ({}, 0, 1)


def test_a_theme_pays_once_an_episode_win_or_lose():
    rei, offered = pilot(themes=JUST), choice("Law", themes=("Justice",))
    play(offered, rei, dice=[1])[1].choose("Try > Rei", "Let it stand")
    assert rei.genre == 2
    play(offered, rei, dice=[9])[1].choose("Try")
    assert rei.genre == 2
    rei.rest(Span.EPISODE)
    assert (rei.genre, play(offered, rei)[1].prompt.options[0].note) == (1, "Humanistics ★")


def test_a_choice_for_one_theme_is_open_to_those_who_have_it_even_once_it_has_paid():
    rei, kai, offered = (
        pilot(themes=JUST),
        pilot(name="Kai"),
        choice(themes=("Justice",), only=True),
    )
    assert list(play(offered, kai)[1].options) == ["Wait"]
    for _ in range(2):
        scene, playing = play(offered, kai, rei)
        playing.choose("Try")
        assert ("Rei wins." in words(scene), rei.genre) == (True, 2)


def test_a_personal_gain_goes_to_the_pilot_chosen():
    rei, kai = pilot(), pilot(name="Kai")
    play(choice(gain={"genre": 1}), rei, kai)[1].choose("Try > Kai")
    assert (rei.genre, kai.genre) == (1, 2)


@pytest.mark.parametrize(("answer", "boon"), [("Attack Lout", "intel"), ("Give in", "alarm")])
def test_a_match_decides_a_scene(answer, boon):
    offered = choice(foes=("Lout",), alone=True)
    scene, playing = play(offered, pilot(), pilot(name="Kai"), dice=[9, 1, 10, 1])
    playing.choose("Try > Kai", answer)
    assert ([each.name for each in scene.match.fighters], *scene.run.boons) == (
        ["Kai", "Lout"],
        boon,
    )


@pytest.mark.parametrize("name", ["{pilot}", "{0} }{", "[b]Rei[/]", "Rei (2)"])
def test_a_name_is_never_read_as_a_pattern(name):
    rei = pilot("Fame (5)", name=name)
    scene, playing = play(choice("Speeches"), rei, dice=[1, 10])
    playing.choose(f"Try > {name}, by Fame")
    Playing(favours.favour(scene, rei, "Fame")).choose("Refuse")
    assert f"{name} wins." in words(scene)
    assert f"{name} is to stand beside" in words(scene)


def test_no_two_ways_share_a_key():
    drives = ("Ether Drive (Force: Levitation)", "Ether Drive (Speed: Haste)")
    bought = ("Force (Master)", *drives, "Ingenious", "Leadership", "Ally (2)")
    crew = [pilot(*bought, name=name) for name in ("Rei", "Kai", "Jun")]
    playing = play(choice("Climbing", tags=["together"]), *crew)[1]
    assert sum(path.startswith("Try > Rei") for path in playing.options) == 9


def test_a_debt_is_called_in_before_the_next_episodes_scenes():
    rei = pilot("Fame (3)")
    run, rei.debts = scene_of(rei).run, {"Fame": 1}
    run.stops_made = 1
    assert favours.debt_due(run) is None
    run.stops_made = 0
    assert favours.debt_due(run) == (rei, "Fame")


@pytest.mark.parametrize(
    ("debt", "answer", "dice", "opens", "damage", "genre"),
    [
        (1, "Do the favour", [1], [True, True], 0, 1),
        (2, "Do the favour", [6], [True, True], 0, 1),
        (2, "Do the favour", [3], [False, True], 3, 1),
        (3, "Do the favour", [8], [True, True], 0, 0),
        (4, "Do the favour", [10], [False, True], 1, 0),
        (1, "Refuse", [], [False, False], 0, 1),
    ],
)
def test_a_favour_clears_the_debt_and_decides_the_asset(debt, answer, dice, opens, damage, genre):
    def is_open():
        return "by Fame" in methods(attempt(rei, "Speeches", 10, "chosen"))

    rei = pilot("Fame (5)")
    rei.debts["Fame"] = debt
    Playing(favours.favour(scene_of(rei, dice=dice), rei, "Fame")).choose(answer)
    assert (rei.debts, is_open(), taken(rei), rei.genre) == ({}, opens[0], damage, genre)
    rei.rest(Span.ARC)
    assert is_open() == opens[1]


def test_an_own_theme_plays_to_the_sample_that_it_names():
    rei = pilot(themes={"reason": "Clear her name (Justice)"})
    scene, playing = play(choice(themes=("Justice",), only=True), rei)
    playing.choose("Try")
    assert "Rei plays to Clear her name (Justice): +1 Genre Point." in words(scene)
    assert rei.genre == 2


def test_an_own_theme_that_names_no_sample_plays_to_one_of_its_kind_in_each_episode():
    def starred(episode, sample, only=False):
        scene = scene_of(pilot(themes={"bane": "Drinks too much"}))
        scene.run.episode = episode
        offered = choice(themes=(sample,), only=only), Choice("Wait", "Dawn.", {})
        options = Playing(intermission.play(scene, Script("A Scene", "", offered))).options
        return any("★" in option.note for option in options.values())

    drawn = [[each for each in themes_of(CONTENT, "bane") if starred(n, each)] for n in range(1, 7)]
    assert [len(each) for each in drawn] == [1] * 6
    assert len({each[0] for each in drawn}) > 1
    assert not starred(1, drawn[0][0], only=True)
