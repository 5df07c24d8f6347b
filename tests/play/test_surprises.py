"""Surprises stay secret until they fire, and then are saved, replayed and verified."""

import json
from pathlib import Path

import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.data.rule_sets import installed
from ggg_tui.play.difficulty import Encounter
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match
from ggg_tui.play.review import review
from ggg_tui.play.undo import undo
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules.actions.other import BOOST
from ggg_tui.rules.events import SurpriseCame
from ggg_tui.rules.grid import Terrain, Zone
from ggg_tui.rules.orders import Order
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import view
from tests.content import CONTENT
from tests.invariants import machines
from tests.surprises import BRAVERY, POWER, battle, happened, operation

STORED = Path(__file__).parents[1] / "stored"
# Hidden units are listed first, beside the squad and with others' names, to upset what they can.
TWIN = '[[enemy]]\nunit = "{}"\nzone = "C3"\nround = 9\nhidden = true\n'
SECRETS = """[[ally]]
unit = "Paladin"
zone = "A1"
round = 9
hidden = true
[[hazard]]
zones = "A1-L3"
round = 9
hidden = true
[[enemy]]
unit = "Maxwell"
after = "Power"
leader = true
hidden = true
[[trigger]]
round = 8
say = "Surprise."
[[trigger.objective]]
task = "reach"
zones = "L2"
"""


def with_and_without(*variants):
    hidden = operation(TWIN.format("Bravery"), TWIN.format("Power"), BRAVERY, POWER, SECRETS)
    both = hidden, operation(BRAVERY, POWER)
    return [each.with_rule_sets(*variants).to_setup().with_intents(open=True) for each in both]


@pytest.mark.parametrize("variants", [(), tuple(installed())])
def test_the_squad_sees_and_plays_the_same_battle_as_if_nothing_were_hidden(variants):
    ours, plain = (
        Match.begin(CONTENT, s, machines("veteran", "veteran"), 1)
        for s in with_and_without(*variants)
    )
    assert ours.record.setup.without_surprises() == plain.record.setup
    while plain.battle.state.round < 2:
        seen, expected = (view(each.battle, Side.SQUAD) for each in (ours, plain))
        assert (seen.setup, seen.state) == (expected.setup, expected.state)
        assert ours.advance() == plain.advance()
    assert ours.record.steps == plain.record.steps
    assert view(ours.battle, Side.ENEMY).setup.surprises


def test_the_report_and_the_review_of_an_unfinished_battle_tell_nothing():
    told = []
    for setup in with_and_without():
        match = Match.begin(CONTENT, setup.without_secrets(), machines("veteran", "veteran"), 1)
        while len(match.record.steps) < 14:
            match.advance()
        record = evolve(match.record, started="")
        told.append(([*report(CONTENT, Replay(record))], review(CONTENT, record)))
    assert told[0] == told[1]


def test_neither_side_of_a_versus_battle_sees_its_triggers():
    arena = find_operation(CONTENT, "The Caldera")
    lobby = Lobby(Mode.VERSUS, arena, list(arena.squad), list(arena.squad))
    lobby.choose(arena)
    match = Match.begin(CONTENT, *lobby.to_setup(), 1)
    assert match.battle.setup.surprises
    assert not any(view(match.battle, side).setup.surprises for side in Side)


def test_words_do_not_change_an_operations_difficulty_but_hidden_units_do():
    def key(*tables):
        return Encounter(CONTENT, operation(BRAVERY, *tables).to_setup()).key

    assert key() == key('[[trigger]]\nround = 2\nsay = "Hello."') != key(TWIN.format("Power"))


@pytest.mark.parametrize(
    ("seat", "refusal"), [("player", "that has shown you a surprise"), ("gm", None)]
)
def test_only_the_gm_may_undo_past_a_surprise(seat, refusal):
    match = battle(BRAVERY, '[[trigger]]\nwhen = "reach"\nzones = "C1"\nsay = "Halt."', KA="B1")
    match.answer(Order(BOOST, to=Zone.parse("C1")))
    assert happened(match, SurpriseCame)
    assert undo(match, seat) == refusal
    assert bool(match.battle.state.fired) == bool(refusal)


@pytest.fixture
def played(tmp_path):
    """The manual's example, played until its Convoy has met the toll and the next Round is on."""
    setup = find_operation(CONTENT, str(STORED / "operation-1.toml")).to_setup()
    match = Match.begin(CONTENT, setup, machines("veteran", "veteran"), 1, tmp_path)
    while "po" not in match.battle.state.initiative[:-1]:
        assert match.advance()
    return match


def test_a_save_resumes_verifies_and_replays_with_what_has_fired(played):
    resumed = Match.resume(CONTENT, played.save.path)
    assert (resumed.notices, resumed.record) == ([], played.record)
    assert resumed.battle.setup == played.battle.setup != played.record.setup
    resumed.run()
    assert first_difference(CONTENT, save_format.load(resumed.save.path).record) is None
    lines = "\n".join(report(CONTENT, Replay(resumed.record)))
    for told in 'Campbell: "Nobody crosses', "Called off: Escort Convoy", "New goal: Defend Convoy":
        assert told in lines


@pytest.mark.parametrize(
    "change",
    [
        {"fired": []},
        {"fired": [{"place": 9, "rounds": 1}]},
        {"terrain": ["........"]},
        {"terrain": ["???????."] * 4},
        {"met": [2]},
    ],
)
def test_a_save_that_contradicts_its_surprises_is_damaged(played, change):
    played.run()
    *lines, last = played.save.path.read_text("utf-8").splitlines()
    step = json.loads(last)
    step["state"] |= change
    played.save.path.write_text("\n".join([*lines, json.dumps(step), ""]), "utf-8")
    assert save_format.load(played.save.path).torn


def test_a_stored_battle_with_surprises_opens_whole_and_goes_on(tmp_path):
    (path := tmp_path / "toll.jsonl").write_bytes((STORED / "version-4/toll.jsonl").read_bytes())
    assert not save_format.load(path).torn
    match = Match.resume(CONTENT, path)
    assert match.battle.field.terrain(Zone.parse("F1")) is Terrain.DIFFICULT
    assert (match.battle["po"].name, match.battle.setup.objectives[0].dropped) == ("Power", True)
    assert [*match.battle.setup.pending]
    match.answer(match.hint().answer)
