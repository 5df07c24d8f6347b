"""The written Scenes: their shape, what they cover, and that nothing on sale is idle in them."""

import re
from collections import Counter
from functools import cache
from itertools import cycle
from string import Formatter

import pytest

from ggg_tui.data.pack import SCENES, base_pack, shipped_files
from ggg_tui.data.pilot import ATTRIBUTES, specialties
from ggg_tui.rules.sheet import Kind
from ggg_tui.season import intermission, new_run
from ggg_tui.season.campaign import campaigns
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS, worth
from ggg_tui.season.on_foot import healing
from ggg_tui.season.on_foot.abilities.bases import SituationalAdvantage
from ggg_tui.season.on_foot.pilot_ability import MIRACLE, PilotAbility
from ggg_tui.season.run import Run
from ggg_tui.season.scene import Scene
from ggg_tui.season.scene_draw import next_scene
from ggg_tui.season.scripts import TAGS, read_scripts, scripts
from tests.content import CONTENT
from tests.season.on_foot import ScriptedScene

SCRIPTS = list(scripts(CONTENT).values())
GENERAL = [script for script in SCRIPTS if not script.campaign]
CHOICES = [choice for script in GENERAL for choice in script.choices]
TESTED = [choice for choice in CHOICES if choice.tests]
MATCHES = [choice for choice in CHOICES if choice.foes]
each_script = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)


def member(name, **pilot):
    return Member.of(
        CONTENT, {"name": name, "chassis": "Dynamic", "pilot": {"name": name, **pilot}}
    )


def fresh(model):
    """An unhurt pilot like `model`. They share a draft, which is slow to read."""
    twin = Member.of(CONTENT, model.values)
    twin.draft = model.draft
    return twin


PARTNER = member("Partner")


def run_of(*crew, campaign="hiryu"):
    run = Run(campaign, 12, list(crew), 1.0, len(crew))
    run.content = CONTENT
    return run


def played(flow, choose):
    """Every Ask on the way to the end. `choose` gives the path to answer each with."""
    asks, option = [], None
    while len(asks) < 300:
        try:
            asks.append(flow.send(option))
        except StopIteration:
            return asks
        option = dict(asks[-1].answers())[choose(asks[-1])]
    raise AssertionError("the Scene does not end")


def best_under(label, asked):
    """The autopilot's answer, except that it must take this choice when it is offered."""
    under = {path: option.worth for path, option in asked.answers() if path[0] == label}
    return max(under, key=under.get) if under else asked.best


# The writing.


def test_there_are_enough_scenes_and_no_title_hides_another():
    base, files = base_pack(CONTENT), shipped_files(CONTENT, SCENES)
    titles = [script.title for file in files for script in read_scripts(base, file)]
    assert len(titles) == len(set(titles)) >= 60


def placeholders(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name is not None}


@each_script
def test_a_scene_fits_the_screen(script):
    labels = [choice.label for choice in script.choices]
    assert len(script.words) <= 300
    assert placeholders(script.words) <= {"base"}
    assert 3 <= len(labels) == len(set(labels)) <= 4
    assert sum(not choice.only for choice in script.choices) >= 2
    for choice in script.choices:
        assert len(choice.label) <= 26
        assert not placeholders(choice.label)
        for words in choice.won, choice.lost:
            assert len(words) <= 190
            assert placeholders(words) <= {"base", "pilot", "other"}
    # The Base's name starts with a small letter, which only the first word is cured of.
    outcomes = (words for choice in script.choices for words in (choice.won, choice.lost))
    assert not any(re.search(r"[.?!] \{base", words) for words in (f". {script.words}", *outcomes))


@each_script
def test_the_choices_have_stakes_of_their_own(script):
    for choice in script.choices:
        assert choice.themes or not choice.only
        assert len(choice.foes) <= 3
        if choice.tests or choice.foes:
            assert 0.5 <= worth(choice.gain) <= 2.2, choice.label
            assert -1.5 <= worth(choice.loss) <= -0.29, choice.label
        else:
            assert abs(worth(choice.gain)) <= 0.6, choice.label
    risky = [choice for choice in script.choices if choice.tests or choice.foes]
    gains = [frozenset(choice.gain.items()) for choice in risky]
    assert len(set(gains)) == len(gains)


@pytest.mark.parametrize("effect", ["standing", "disgrace", "ally", "morale"])
def test_the_strong_effects_are_rare(effect):
    having = [s for s in SCRIPTS if any(effect in {*c.gain, *c.loss} for c in s.choices)]
    assert len(having) <= len(SCRIPTS) / 7


# What the general Scenes cover, and so what every campaign meets.


def test_every_specialty_and_bare_attribute_is_tested():
    tested = {
        test.specialty or test.skill or test.attribute for each in TESTED for test in each.tests
    }
    wanted = {name for skill in CONTENT.of_kind(Kind.SKILL) for name in specialties(CONTENT, skill)}
    assert not {*wanted, *ATTRIBUTES} - tested


def test_every_theme_can_be_played_in_three_scenes():
    seen = Counter(theme for s in GENERAL for theme in {t for c in s.choices for t in c.themes})
    assert [theme for theme in CONTENT.of_kind(Kind.THEME) if seen[theme] < 3] == []


def meeting(*tags):
    return [
        choice
        for choice in TESTED
        if any(t.tags.union([t.attribute, t.skill, t.specialty]) >= {*tags} for t in choice.tests)
    ]


def test_every_tag_that_a_trait_or_miracle_waits_for_is_met_twice():
    situational = (
        each for each in PilotAbility.registry.values() if issubclass(each, SituationalAdvantage)
    )
    uses = (
        use for name in CONTENT.of_kind(Kind.MIRACLE) for use in specialties(CONTENT, name).values()
    )
    wanted = {tags for ability in situational for tags in ability.on}
    wanted |= {(tag,) for use in uses for tag in use["on"]} | {(tag,) for tag in TAGS}
    elsewhere = {"attack", "disruption", "armed", "help", "help with fitness", "dark"}
    assert [t for t in sorted(wanted) if elsewhere.isdisjoint(t) and len(meeting(*t)) < 2] == []


@pytest.mark.parametrize("hazard", ["vacuum", "heat", "cold", "hunger", "poison"])
def test_each_hazard_can_hurt(hazard):
    assert sum("dangerous" in c.tags or "injury" in c.loss for c in meeting(hazard)) >= 2


def test_every_kind_of_test_is_there():
    assert sum(choice.tests[0].against is not None for choice in TESTED) >= 8
    assert sum(choice.tests[0].tries > 1 for choice in TESTED) >= 6
    assert sum(len(choice.tests) > 1 for choice in TESTED) >= 6
    assert len(meeting("together")) >= 20


def test_every_kind_of_match_is_there():
    assert len(MATCHES) >= 8
    assert sum(choice.alone for choice in MATCHES) >= 2
    assert sum("armed" in choice.tags for choice in MATCHES) >= 2
    assert sum("outdoors" in choice.tags for choice in MATCHES) >= 3
    assert {choice.surprise for choice in MATCHES} == {-1, 0, 1}


def test_every_effect_but_recruit_is_used():
    assert {name for c in CHOICES for name in (*c.gain, *c.loss)} == set(EFFECTS) - {"recruit"}
    assert not any("recruit" in {*c.gain, *c.loss} for s in SCRIPTS for c in s.choices)


# Playing them.


@pytest.mark.parametrize("campaign", campaigns(CONTENT))
def test_twelve_episodes_never_repeat_a_scene(campaign):
    squad = next(iter(campaigns(CONTENT)[campaign].squads.values()))
    run = new_run.create(
        CONTENT, campaign, [new_run.load_unit(CONTENT, name) for name in squad], 1, 12
    )
    for _ in range(24):
        run.seen.append(next_scene(run))
    assert len(set(run.seen)) == 24
    assert {scripts(CONTENT)[title].campaign for title in run.seen} == {"", campaign}


@cache
def veterans():
    return [new_run.load_unit(CONTENT, name) for name in ("Kagutsuchi", "Penderecki")]


@each_script
@pytest.mark.parametrize("size", [1, 2])
def test_every_choice_plays_to_its_end(script, size):
    for seed, choice in enumerate(script.choices):
        crew = [Member.of(CONTENT, draft.values) for draft in veterans()[:size]]
        if choice.only:
            theme = CONTENT.of_kind(Kind.THEME)[choice.themes[0]]
            crew[0].draft = crew[0].draft.with_value(("pilot", theme.group), theme.name)
        run = run_of(*crew, campaign=script.campaign or "wagner")
        run.seed = seed
        scene = Scene(run, script.title)
        flow = intermission.play(scene, script)
        asks = played(flow, lambda asked, label=choice.label: best_under(label, asked))
        scene.close()
        assert choice.label in [option.label for option in asks[0].options]
        assert len(run.story) == 1 or run.setbacks  # Common Sense backs out, and tells no story.
        assert not any("{" in said.words for said in scene.told)


# Everything on sale does something. Each probe plays the real rules for a pilot, beside a
# plain partner, and gives what came of it in numbers: wording alone is no difference.


def odds(asked):
    """Attacks give their mean Damage in the note."""
    return [(path, option.chance, option.note) for path, option in asked.answers()]


def loaded(face):
    """Mostly one face. Dice that were all alike would tie for Initiative for ever."""
    return cycle([face] * 6 + [face + 1])


def opened(pilot, script, face=5):
    scene = ScriptedScene(run_of(pilot, fresh(PARTNER)), script.title, loaded(face))
    return scene, intermission.play(scene, script)


def choices_offered(pilot, script):
    return odds(next(opened(pilot(), script)[1]))


def a_test_failed(pilot, script, choice):
    """Any second chances, and the harm."""
    scene, flow = opened(pilot(), script, face=1)
    mine = (choice.label, "Pilot")
    asks = played(flow, lambda asked: mine if mine in dict(asked.answers()) else asked.best)
    return len(asks), scene.run.crew[0].wounds


def a_match_fought(pilot, script, choice):
    """The moves on offer, and the harm on both sides."""
    scene, flow = opened(pilot(), script, face=7)

    def choose(asked):
        special = (path for path, _ in asked.answers() if path[0] == "Special attacks")
        return next(special, None) or best_under(choice.label, asked)

    asks = played(flow, choose)
    return list(map(odds, asks)), [each.member.wounds for each in scene.match.fighters]


def a_miracle_worked(pilot, script):
    scene, flow = opened(pilot(), script, face=9)

    def choose(asked):
        return next((path for path, _ in asked.answers() if "by Sight" in path[-1]), asked.best)

    played(flow, choose)
    return scene.run.crew[0].wounds


def wounds_tended(pilot):
    """The infirmary's cures, and what heals as the Scene ends."""
    scene = Scene(run_of(hurt := pilot(), fresh(PARTNER)))
    hurt.wound(hurt.layer_size + 1)
    cures = [(option.label, len(option.under)) for option in healing.treatments(scene)]
    scene.close()
    return cures, hurt.wounds


def probes():
    pairs = [(script, choice) for script in GENERAL for choice in script.choices]
    yield (wounds_tended,)
    yield from ((choices_offered, script) for script in GENERAL)
    yield from ((a_match_fought, *pair) for pair in pairs if pair[1].foes and not pair[1].alone)
    # With loaded dice a Contested Test could tie for ever.
    fixed = [(s, c) for s, c in pairs if c.tests and c.tests[0].against is None]
    yield from ((a_test_failed, *pair) for pair in fixed)
    seers = (s for s, c in fixed if c.tests[0].attribute == "awareness")
    yield from ((a_miracle_worked, script) for script in seers)


PROBES = list(probes())


@cache
def pilot_with(skills, traits):
    uneven = {"intellect": 1, "willpower": 1}  # Or one Attribute for another would be no change.
    return member("Pilot", enhancements=uneven, skills=[*skills], traits=[*traits])


def observed(place, skills, traits):
    probe, *args = PROBES[place]
    return probe(lambda: fresh(pilot_with(skills, traits)), *args)


without = cache(observed)


def tags_of(place):
    """The specialties and tags of the Tests in a probe's Scene."""
    choices = (choice for script in PROBES[place][1:2] for choice in script.choices)
    return {word for each in choices for t in each.tests for word in (t.specialty, *t.tags)}


def matters(skills=(), traits=(), beside=()):
    """`beside` are the Skills that both pilots have."""
    return any(
        observed(place, (*beside, *skills), traits) != without(place, beside, ())
        for place in range(len(PROBES))
    )


TAUGHT = [*CONTENT.of_kind(Kind.SKILL), *CONTENT.of_kind(Kind.MIRACLE)]
IN_BRACKETS = {
    "rank": "2",
    "focus": "Anything",
    "skill": "Medicine",
    "skills": "Medicine, Sciences",
    "miracle": "Force: Levitation",
}


def trait_matters(name):
    kind = CONTENT.of_kind(Kind.TRAIT)[name].choice
    beside = ("Sight (Adept)",) if name == "Psychic Power" else ()
    return matters(traits=(f"{name} ({IN_BRACKETS[kind]})" if kind else name,), beside=beside)


@pytest.mark.parametrize("name", TAUGHT)
def test_every_skill_and_miracle_matters(name):
    assert matters(skills=(f"{name} (Adept)",))


@pytest.mark.parametrize(
    ("name", "specialty"), [(n, s) for n in TAUGHT for s in specialties(CONTENT, n)]
)
def test_every_specialty_and_use_matters(name, specialty):
    """An Expert is an Adept in all but this, so that no other use can answer for it."""
    expert, adept = (f"{name} (Expert: {specialty})",), (f"{name} (Adept)",)
    is_miracle = name in CONTENT.of_kind(Kind.MIRACLE)
    tags = {*specialties(CONTENT, name)[specialty]["on"]} if is_miracle else {specialty}
    likeliest_first = sorted(range(len(PROBES)), key=lambda n: tags.isdisjoint(tags_of(n)))
    assert any(observed(n, expert, ()) != without(n, adept, ()) for n in likeliest_first)


@pytest.mark.parametrize("name", CONTENT.of_kind(Kind.TRAIT))
def test_every_trait_matters(name):
    assert trait_matters(name)


@pytest.mark.parametrize("name", ["Gamer", "Finisher", "Psychic Power"])
def test_a_trait_that_does_nothing_is_caught(name, monkeypatch):
    monkeypatch.setitem(PilotAbility.registry, name, PilotAbility)
    assert not trait_matters(name)


def test_a_miracle_that_does_nothing_is_caught(monkeypatch):
    monkeypatch.setitem(PilotAbility.registry, MIRACLE, PilotAbility)
    assert not matters(skills=("Speed (Adept)",))
