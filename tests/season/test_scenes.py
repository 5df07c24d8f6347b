"""The written Scenes: their shape, what they cover, and that nothing on sale is idle in them."""

import re
from collections import Counter
from functools import cache
from itertools import cycle, permutations
from string import Formatter

import pytest
from attrs import evolve

from ggg_tui.common.names import fold
from ggg_tui.data.art import shipped_gallery
from ggg_tui.data.pack import SCENES, base_pack, shipped_files
from ggg_tui.data.pilot import ATTRIBUTES, specialties
from ggg_tui.rules.sheet import Kind
from ggg_tui.season import new_run
from ggg_tui.season.campaign_list import campaigns
from ggg_tui.season.crew import Member
from ggg_tui.season.effects import EFFECTS, worth
from ggg_tui.season.on_foot import healing
from ggg_tui.season.on_foot.abilities.bases import SituationalAdvantage
from ggg_tui.season.on_foot.pilot_ability import MIRACLE, PilotAbility
from ggg_tui.season.run import Run
from ggg_tui.season.scenes import intermission, needs
from ggg_tui.season.scenes.scene import Scene
from ggg_tui.season.scenes.scene_draw import next_scene
from ggg_tui.season.scenes.scene_types import ALWAYS, Choice
from ggg_tui.season.scenes.scenes_file import TAGS, read_scripts
from ggg_tui.season.scenes.scripts import scripts
from tests.content import CONTENT
from tests.season.campaigning import begun
from tests.season.on_foot import ScriptedScene
from tests.sweeps import in_soak

SCRIPTS = list(scripts(CONTENT).values())
STANDALONE = [script for script in SCRIPTS if not script.chain and script.stop in ("", "unknown")]
GENERAL = [script for script in SCRIPTS if not script.campaign]
CHOICES = [choice for script in GENERAL for choice in script.choices]
TESTED = [choice for choice in CHOICES if choice.tests]
MATCHES = [choice for choice in CHOICES if choice.foes]
each_script = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)
each_standalone = pytest.mark.parametrize("script", STANDALONE, ids=lambda script: script.title)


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
    assert len(titles) == len(set(titles))
    assert len(STANDALONE) >= 115
    assert sum(script.stop == "unknown" for script in STANDALONE) >= 15


def placeholders(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name is not None}


@each_script
def test_a_scene_fits_the_screen(script):
    assert len(script.words) <= 300
    assert len(script.choices) >= 3
    assert sum(choice.when == ALWAYS for choice in script.choices) <= 5
    for choice in script.choices:
        assert len(choice.label) <= 26
        assert not placeholders(choice.label)
        assert max(len(choice.won), len(choice.lost)) <= 190


def harm(effects):
    """The worth of the bad effects among these, as a positive number."""
    return -worth({name: n for name, n in effects.items() if EFFECTS[name].worth < 0})


def is_risky(choice):
    return bool(choice.tests or choice.foes)


@each_standalone
def test_the_choices_have_stakes_of_their_own(script):
    assert sum(choice.is_always_open for choice in script.choices) >= 2
    for choice in script.choices:
        assert len(choice.foes) <= 3
        price = -worth({"bill": choice.cost})
        if is_risky(choice):
            assert 0.5 <= worth(choice.gain) <= 4.5, choice.label
            assert harm(choice.loss) >= 0.29 or choice.mecha, choice.label
            assert harm(choice.loss) <= 2.5, choice.label
        elif price or harm(choice.gain) or choice.needs:
            assert -0.6 <= worth(choice.gain) - price <= 2, choice.label
        else:
            assert worth(choice.gain) <= 0.75, choice.label
    gains = [frozenset(choice.gain.items()) for choice in script.choices if is_risky(choice)]
    assert len(set(gains)) == len(gains)


@each_standalone
def test_a_prototype_or_a_friend_is_never_had_cheaply(script):
    for choice in script.choices:
        if {"prototype", "friend"} & {*choice.gain}:
            at_stake = harm(choice.gain) + harm(choice.loss) - worth({"bill": choice.cost})
            assert at_stake >= 1, choice.label


def beats(sure, other):
    """Whether any squad may take `sure` with no Test, and get all that `other` could give."""
    if is_risky(sure) or sure.mecha or not sure.is_always_open or {*other.themes} - {*sure.themes}:
        return False

    def amount(choice, name):
        return worth({name: choice.gain.get(name, 0)})

    return all(amount(sure, name) >= amount(other, name) for name in {*sure.gain, *other.gain})


@each_standalone
def test_no_choice_is_beaten_for_every_squad(script):
    assert [(a.label, b.label) for a, b in permutations(script.choices, 2) if beats(a, b)] == []


@pytest.mark.parametrize(
    ("gain", "beaten"),
    [({}, True), ({"scrap": 4, "scar": 1}, True), ({"scrap": 5, "scar": 1}, False)],
)
def test_a_beaten_choice_is_caught(gain, beaten):
    assert beats(Choice("Sure", "", {"scrap": 4}), Choice("Other", "", gain)) is beaten


def effects_of(script):
    return {name for choice in script.choices for name in (*choice.gain, *choice.loss)}


def test_at_least_half_of_the_scenes_can_leave_something_that_lasts():
    """A flag alone does not count: it may change no more than words."""
    lasting = {name for name, effect in EFFECTS.items() if effect.lasts} - {"flag"}
    assert sum(bool(effects_of(script) & lasting) for script in SCRIPTS) >= len(SCRIPTS) / 2


@pytest.mark.parametrize(
    "effect", ["standing", "disgrace", "ally", "morale", "prototype", "friend", "enemy"]
)
def test_the_strong_effects_are_rare(effect):
    """An unknown stop is a gamble, and may hold more of them."""
    ordinary = [script for script in STANDALONE if not script.stop]
    assert sum(effect in effects_of(script) for script in ordinary) <= len(ordinary) / 7


@pytest.mark.parametrize(("key", "least"), [("needs", 27), ("cost", 8), ("mecha", 5)])
def test_enough_scenes_have_a_choice_with_this_key(key, least):
    assert sum(any(getattr(c, key) for c in script.choices) for script in STANDALONE) >= least


def test_each_need_is_met_by_some_ready_squads_and_not_by_all():
    squads = [
        begun(key, squad=squad).run
        for key, campaign in campaigns(CONTENT).items()
        for squad in campaign.squads.values()
    ]
    met = [
        sum(any(needs.opener(run, each, choice.needs) for each in run.crew) for run in squads)
        for script in STANDALONE
        for choice in script.choices
        if choice.needs
    ]
    assert 0 < min(met) <= max(met) < len(squads)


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
    assert {name for script in GENERAL for name in effects_of(script)} == {*EFFECTS} - {"recruit"}
    assert not any("recruit" in effects_of(script) for script in SCRIPTS)


# Playing them.


@pytest.mark.parametrize("campaign", campaigns(CONTENT))
def test_twelve_episodes_never_repeat_a_scene(campaign):
    run = begun(campaign, episodes=12).run
    for stop in range(24):
        run.seen.append(next_scene(run, unknown=stop % 4 == 0))
    assert len(set(run.seen)) == 24
    assert {scripts(CONTENT)[title].campaign for title in run.seen} == {"", campaign}


@cache
def veterans():
    return [new_run.load_unit(CONTENT, name) for name in ("Kagutsuchi", "Penderecki")]


@each_script
@pytest.mark.parametrize("size", [in_soak(1), 2])
def test_every_choice_plays_to_its_end(script, size):
    for seed, choice in enumerate(script.choices):
        crew = [Member.of(CONTENT, draft.values) for draft in veterans()[:size]]
        if choice.only:
            theme = CONTENT.of_kind(Kind.THEME)[choice.themes[0]]
            crew[0].draft = crew[0].draft.with_value(("pilot", theme.group), theme.name)
        run = run_of(*crew, campaign=script.campaign or "wagner")
        run.seed, run.scrap = seed, choice.cost
        unlocked = evolve(script, choices=(evolve(choice, needs=(), when=ALWAYS),))
        scene = Scene(run, script.title)
        flow = intermission.play(scene, unlocked)
        asks = played(flow, lambda asked, label=choice.label: best_under(label, asked))
        scene.close()
        assert choice.label in [option.label for option in asks[0].options]
        told = [line for line in run.story if line.words.startswith(f"{script.title}. ")]
        assert len(told) == 1 or run.setbacks  # Common Sense backs out, and tells no story.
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


def probed_scripts():
    """The general Scenes, cut down to the choices that bring a new Specialty, foe or tag.

    A choice that a Trait merely opens is left out, or a Trait that did nothing else would pass.
    """
    seen = set()
    for script in GENERAL:
        kept = []
        for choice in script.choices:
            words = {test.specialty or test.attribute for test in choice.tests} | {*choice.foes}
            words |= {(test.attribute, tag) for test in choice.tests for tag in test.tags}
            if not (words <= seen or choice.needs or choice.cost or choice.only):
                seen |= words
                kept.append(choice)
        if kept:
            yield evolve(script, choices=tuple(kept))


def probes():
    probed = list(probed_scripts())
    pairs = [(script, choice) for script in probed for choice in script.choices]
    yield (wounds_tended,)
    yield from ((choices_offered, script) for script in probed)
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


def test_nobody_in_a_scene_has_the_surname_of_a_ready_pilot():
    """The pilot may be in the Scene, and would be taken for a relative."""
    pilots = shipped_gallery(CONTENT).faces  # By their folded names.
    assert fold("Mika Tanabe") in pilots
    called = re.findall(r"(?:Mrs?|Miss|Dr) (\w+)", repr(SCRIPTS))
    assert called
    assert not {name for name in called for pilot in pilots if pilot.endswith(fold(name))}
