"""Pilots and Scenes with scripted dice. A plain pilot has 4 in everything, and Defense 9."""

from functools import partial

from attrs import evolve

from ggg_tui.data.pilot import skills_and_miracles
from ggg_tui.season.crew import Member
from ggg_tui.season.on_foot import attempts, match_actions
from ggg_tui.season.on_foot.attempts import Attempt
from ggg_tui.season.on_foot.foot_match import FootMatch
from ggg_tui.season.on_foot.test_options import all_attempts
from ggg_tui.season.run import Run
from ggg_tui.season.scenes.scene import Scene
from tests.content import CONTENT

DEATHBLOWS = ("Defensive", "Multitargeting", "Precise", "Stunning", "Tearing", "Finisher")


def pilot(*bought, name="Rei", nature="Professional", themes=None, **enhancements):
    skills = [each for each in bought if each.partition(" (")[0] in skills_and_miracles(CONTENT)]
    sheet = {
        "name": name,
        "nature": nature,
        "enhancements": enhancements,
        "skills": skills,
        "traits": [each for each in bought if each not in skills],
    }
    return Member.of(
        CONTENT, {"name": "Gear", "chassis": "Dynamic", "pilot": sheet | (themes or {})}
    )


class ScriptedScene(Scene):
    """A Scene whose dice are given."""

    def __init__(self, run, title="", dice=()):
        super().__init__(run, title)
        self.dice = iter(dice)

    def d10(self):
        return next(self.dice)


def scene_of(*crew, dice=()):
    run = Run("clarke", 6, list(crew), 1.0, len(crew))
    run.content = CONTENT
    return ScriptedScene(run, "A Scene", dice)


def dice_left(scene):
    return list(scene.dice)


def task(name, dn=10, *tags, **terms):
    return evolve(attempts.Test.of(CONTENT, name, dn, *tags), **terms)


def attempt(member, *test, **terms):
    return Attempt(member, task(*test, **terms))


def net(member, *test):
    return attempt(member, *test).dice.net


def methods(tried, *others):
    return {picked.method: picked for picked in all_attempts(tried, [tried.member, *others])}


def words(scene):
    return "\n".join(said.words for said in scene.told)


class Playing:
    """A Flow, run as far as its next question."""

    def __init__(self, flow):
        self.flow, self.result = flow, None
        self._send(None)

    def _send(self, option):
        try:
            self.prompt = self.flow.send(option)
        except StopIteration as ended:
            self.prompt, self.result = None, ended.value
        else:
            assert_distinct(self.prompt.options)

    @property
    def options(self):
        return {" > ".join(path): option for path, option in self.prompt.answers()}

    def choose(self, *paths):
        for path in paths:
            self._send(self.options[path])
        return self

    def on_autopilot(self, most=500):
        for _ in range(most):
            if not self.prompt:
                return self
            self.choose(" > ".join(self.prompt.best))
        raise AssertionError("it never ends")


def assert_distinct(options):
    keys = [option.key for option in options]
    assert len(keys) == len(set(keys)), keys
    for option in options:
        assert_distinct(option.under)


def roll(tried, *dice, answers=()):
    """Every die must be used."""
    scene = scene_of(*filter(None, (tried.member, tried.helper)), dice=dice)
    playing = Playing(scene.test(tried)).choose(*answers)
    assert (playing.prompt, dice_left(scene)) == (None, [])
    return playing.result


class Fight(Playing):
    """Unless there is Surprise, the dice begin after an Initiative in the order given."""

    def __init__(self, ours, theirs=None, dice=(), tags=(), surprise=0):
        ours, theirs = _listed(ours), _listed(theirs or pilot(name="Lout"))
        order = [] if surprise else [10 - 2 * place for place in range(len(ours + theirs))]
        self.scene = scene_of(*ours, dice=[*order, *dice])
        self.match = FootMatch(self.scene, ours, theirs, frozenset(tags))
        self.us, self.foe = self.match.fighters[0], self.match.fighters[len(ours)]
        super().__init__(self.match.play(partial(match_actions.turn, self.match), surprise))


def _listed(members):
    return members if isinstance(members, list) else [members]


def tough(name="Lout", *bought):
    """With Layers of 24, so that no Willpower Test gets in the way."""
    return pilot(*bought, name=name, willpower=20)


def taken(member):
    return sum(member.layers())
