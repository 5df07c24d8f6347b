"""Intermissions by hand, for tests. A plain pilot has 4 in everything, and Defense 9.

    python -m tests.party.intermissions [SEEDS]

plays random Intermissions, and checks that the file keeps up and that undoing restores it.
"""

import json
import os
import sys
from random import Random
from tempfile import TemporaryDirectory

from ggg_tui.data.pilot import ATTRIBUTES, skills_and_miracles
from ggg_tui.party.intermission import changes, ideas, opponents, upkeep
from ggg_tui.party.intermission.called_match import CalledMatch
from ggg_tui.party.intermission.called_test import CalledTest, Roller
from ggg_tui.party.intermission.session import Intermission
from ggg_tui.party.party_file import PartyFile
from ggg_tui.rules.sheet import Kind
from ggg_tui.season.on_foot.attempts import named_tests
from ggg_tui.season.on_foot.healing import treatments
from ggg_tui.season.scenes.scenes_file import TAGS
from tests.content import CONTENT
from tests.party.parties import written

SHEET = """
[member.{name}]
[sheet.{name}]
name = "{name}"
chassis = "Dynamic"
fiat = "For a test."
[sheet.{name}.pilot]
name = "{name}"
reason = "Justice"
typecast = "Troll"
bane = "Owes money"
skills = {skills}
traits = {traits}
"""
CHOICES = {"": "", "rank": " (2)", "skill": " (Combat)", "focus": " (Cards)"}
CHOICES |= {"skills": " (Medicine, Sciences)", "miracle": " (Force: Levitation)"}


def table(real_dice=True, **bought):
    """An Intermission for pilots with these names, Skills and Traits."""
    text = '# Thursdays.\nname = "Table"\n'
    for name, own in (bought or {"Rei": (), "Kai": ()}).items():
        skills = [each for each in own if each.partition(" (")[0] in skills_and_miracles(CONTENT)]
        traits = [each for each in own if each not in skills]
        text += SHEET.format(name=name, skills=json.dumps(skills), traits=json.dumps(traits))
    session = Intermission(written(text, "table.toml"), seed=1)
    session.real_dice = real_dice
    return session


def paths(options, above=(), places=()):
    """Each option that can be chosen, as its labels and its places."""
    for place, option in enumerate(options):
        path = (*above, option.label), (*places, place)
        if option.refusal is None:
            yield from paths(option.under, *path) if option.under else [path]


def answer(session, *answers):
    """Type each answer, or choose the option with those labels, such as `Rei > Mark Damage`."""
    for each in answers:
        known = {" > ".join(labels): places for labels, places in paths(session.prompt.options)}
        session.answer(each if session.prompt.line else known[each])


def told(session):
    return [line.words for lines in session.log for line in lines]


def on_disk(session, key="Rei"):
    return PartyFile(CONTENT, session.file.path).read().member(key)


def _random_play(rng, session, keys):
    def roller(who):
        test, attribute = rng.choice([*named_tests(CONTENT)]), rng.choice(("", *ATTRIBUTES))
        return Roller(who, test, attribute, rng.choice((0, 0, 1, 4)), rng.choice((0, 0, 2)))

    first, second, *rest = rng.sample(keys, len(keys))
    tags = frozenset(rng.sample(TAGS, rng.randrange(5))) - {"together"}
    foe = rng.choice(opponents.ready_made(CONTENT))
    armed = rng.choice([each.pilot for each in session.preview().party.present])._replace(name="X")
    test = CalledTest(
        roller(first),
        rng.choice((0, 10, 15)),
        rng.choice((None, None, roller(second), roller(foe))),
        tries=rng.choice((1, 1, 3)),
        first_step=rng.choice(("", "", "Stealth")),
        helpers=tuple(rest[: rng.randrange(3)]),
        tags=tags,
    )
    match = CalledMatch(
        (first,), (second,), (foe, armed)[: rng.randrange(3)], rng.randint(-1, 1), tags
    )
    plays = [test.play, test.play, match.play, ideas.roll_an_idea, upkeep.end_scene]
    plays += [upkeep.plot_armor, upkeep.genre_points, upkeep.equipment_tests]
    return rng.choice(plays + [upkeep.healing_tests] * any(treatments(session.preview())))


def play_at_random(seed, steps=60):
    rng, traits = Random(seed), CONTENT.of_kind(Kind.TRAIT)
    stock = [name + CHOICES[entry.choice] for name, entry in traits.items()]
    skills = [f"{name} (Adept)" for name in skills_and_miracles(CONTENT)]
    keys = ["Rei", "Kai", "Ana", "Ben"]
    bought = {key: rng.sample(stock, rng.choice((0, 9))) + rng.sample(skills, 3) for key in keys}
    session = table(**bought)
    began = changes.states(session.file.read().members)
    for _ in range(steps):
        if session.can_undo and rng.random() < 0.1:
            session.undo()
        elif (prompt := session.prompt) is None:
            session.real_dice = rng.random() < 0.5
            session.start(_random_play(rng, session, keys))
        elif prompt.line:
            session.answer("" if prompt.line.if_blank else "1")
        else:
            offered = [places for _, places in paths(prompt.options)]
            line = rng.choice(sorted({places[0] for places in offered}))
            session.answer(rng.choice([places for places in offered if places[0] == line]))
        if session.playing:
            assert session.playing.states == changes.states(session.file.read().members), seed
    while session.can_undo:
        session.undo()
    assert changes.states(session.file.read().members) == began, seed


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["GGG_HOME"]:
        for number in range(int(sys.argv[1]) if sys.argv[1:] else 100):
            play_at_random(number)
