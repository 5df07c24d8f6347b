"""A copy that changes only an entry's name plays just as its original does."""

import pytest
from attrs import evolve

from ggg_tui.play.match import Match
from ggg_tui.play.simulation import Trial
from tests import skirmish
from tests.content import CONTENT
from tests.gm import test_armoury
from tests.pack_rules import COPY_NAMES, COPYABLE, close_fight, copy_of_everything, renamed, under
from tests.soak import round_trip
from tests.sweeps import in_soak

BACK = {copy: name for name, copy in COPY_NAMES.items()}
STEPS = 70
# Other rules know these by name, so the suite always plays them.
KNOWN_BY_NAME = (
    "Adaptive Field",
    "Bullet Hell",
    "Payback",
    "Telekinetic Strike",
    "Stealth Field",
    "Unison Combination",
    "Overcharger",
    "One-Shot",
)


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GGG_HOME", str(tmp_path_factory.mktemp("copies")))
        return under(copy_of_everything())


def played(setup, seed, level):
    match = Trial(CONTENT, setup, level, level).match(seed)
    match.keeps_checkpoints = True
    while len(match.record.steps) < STEPS and match.advance():
        pass
    return match.record


def told(record):
    return [
        renamed(repr(event).replace("\\'", "'").replace('"', "'"), BACK)
        for event in record.events()
    ]


def cases():
    for name in COPYABLE:
        yield (name, 0, "veteran") if name in KNOWN_BY_NAME else in_soak(name, 0, "veteran")
        yield in_soak(name, 1, "random")


@pytest.mark.parametrize(("name", "seed", "level"), [*cases()])
def test_a_renamed_copy_plays_the_same_battle(copied, name, seed, level):
    original = played(close_fight(copied, name, seed), seed, level)
    copy = played(close_fight(copied, name, seed, COPY_NAMES), seed, level)
    assert COPY_NAMES[name] in repr(copy.setup.starters)
    assert told(copy) == told(original)


def test_a_battle_of_copies_is_saved_and_resumed_with_no_pack(copied):
    match = Trial(
        CONTENT, close_fight(copied, "Overcharger", 1, COPY_NAMES), "random", "random"
    ).match(1)
    match = Match.begin(CONTENT, match.record.setup, match.record.seats, 1)
    match.run()
    round_trip(match.record)


def _rows():
    for row in test_armoury.ROWS:
        entry, _, calls, _ = row.values
        name = entry.partition(" (")[0]
        # A script, or a partner in a Combination, names the original.
        if name in COPY_NAMES and "script" not in calls and "Combination" not in name:
            yield pytest.param(entry, calls, id=row.id, marks=pytest.mark.soak)


@pytest.mark.parametrize(("entry", "position"), [*_rows()])
def test_the_ai_uses_a_copy_where_it_uses_the_original(copied, monkeypatch, entry, position):
    name, holding = entry.partition(" (")[0], test_armoury.holding

    def holding_a_copy(*args, **keys):
        sheet = holding(*args, **keys)
        gear = (
            evolve(g, name=COPY_NAMES[name], copy_of=name) if g.name == name else g
            for g in sheet.gear
        )
        return evolve(sheet, gear=tuple(gear))

    monkeypatch.setattr(skirmish, "CONTENT", copied)
    said = test_armoury.played(entry, **position)
    monkeypatch.setattr(test_armoury, "holding", holding_a_copy)
    assert renamed(test_armoury.played(entry, **position), BACK) == said
