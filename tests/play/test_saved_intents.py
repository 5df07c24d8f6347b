"""Intents in saves, replays and undo, and for the bots and people who play the GM."""

import pytest
from attrs import evolve

import ggg_tui as ggg
from ggg_tui.data.reading import FileError
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.undo import undo
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.replay import Replay
from ggg_tui.rules.events import Declared, Foiled, Kept
from ggg_tui.rules.intents import Declaration
from ggg_tui.rules.orders import Order
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.fuzz.samples import duel
from tests.fuzz.syntax import JSON_LINES
from tests.skirmish import Skirmish, at, gunner, mecha, order
from tests.staging import from_skirmish
from tests.ui.player import Player

PEOPLE = tuple(evolve(seat, ai="") for seat in solo_seats())


def started(folder=None, enemy_ai="veteran"):
    sides = {"squad": ["Paladin"], "against": ["Bravery", "Rotarum X1"]}
    return ggg.start(**sides, seed=3, intents="open", save_dir=folder, enemy_ai=enemy_ai)


def intents(state):
    return {key: unit.intent for key, unit in state.units.items() if unit.intent}


def aimed_at(zone="E2", **gun):
    """It is A's Turn, and x has declared an attack on it."""
    s = Skirmish(A=at("C2", mecha()), x=at(zone, gunner(tier="grunt", gun=gun)), intents=True)
    return from_skirmish(s.declare("Attack", "Gun", "A"))


@pytest.fixture(scope="module")
def played():
    match = started()
    match.run()
    return match.record


def test_start_hides_intents_unless_asked_and_refuses_another_word():
    assert not ggg.start("Mitsurugi Shore").record.setup.open_intents
    with pytest.raises(ggg.InputError, match='"open" or "hidden"'):
        ggg.start("Mitsurugi Shore", intents=True)


def test_a_battle_resumes_with_its_intents_and_between_a_turn_and_its_declaration(tmp_path, played):
    match, paths = started(tmp_path), []
    while len(paths) < 3 and match.advance():
        if isinstance(match.decision, Declaration) and match.battle.state.actor:
            paths.append(tmp_path / f"copy-{len(paths)}.jsonl")
            paths[-1].write_bytes(match.save.path.read_bytes())
            resumed = Match.resume(CONTENT, paths[-1])
            assert resumed.decision.unit.id == match.decision.unit.id
            assert intents(resumed.battle.state) == intents(match.battle.state)
    assert paths
    resumed.run()
    assert resumed.record.steps == played.steps


def test_verifying_notices_a_changed_intent(played):
    assert first_difference(CONTENT, played) is None
    steps = list(played.steps)
    index = next(n for n, s in enumerate(steps) if any(isinstance(e, Declared) for e in s.events))
    steps[index] = evolve(steps[index], answer=Order("Micromanage"))
    assert first_difference(CONTENT, evolve(played, steps=steps)).startswith(f"step {index},")


def test_a_replay_has_the_intents_of_each_moment(played):
    states = [moment.state for moment in Replay(played).moments]
    shown = {intent for state in states for intent in intents(state).values()}
    assert {each.intent for each in played.events() if isinstance(each, Kept)} <= shown
    assert shown


def test_undo_brings_back_an_intent_that_was_foiled():
    match = aimed_at("H2")  # A Beam reaches 5 Zones, and a step adds 1.
    before = intents(match.battle.state)
    match.answer(order("Boost", to="A2"))
    assert intents(match.battle.state)["x"].foiled
    assert undo(match, "player") is None
    assert intents(match.battle.state) == before


def test_a_rematch_and_a_take_over_keep_the_mode(played):
    modes = []
    with Player(lambda: Debrief(Match(CONTENT, played), "player")) as player:
        player.app.start_battle = lambda setup, *_: modes.append(setup.open_intents)
        player.press("r")
        assert modes == [True]
    with Player(lambda: ReplayScreen(played)) as player:
        match = player.press("down down 6 enter").screen.match
        assert match.record.setup.open_intents
        assert intents(match.record.start)


def test_a_bot_is_asked_for_intents_and_offered_only_orders_that_keep_them():
    asked = []

    class Gunner(ggg.Bot):
        def answer(self, decision):
            answers = list(decision.answers())
            orders = [each for each in answers if isinstance(each, Order)]
            if decision.kind == "intent":
                asked.append("intent")
                assert all(decision.request.why_not(each) is None for each in answers)
                return next((each for each in orders if each.weapon), answers[0])
            if decision.kind == "turn" and (intent := decision.request.intent):
                asked.append("bound")
                assert orders
                assert all(map(intent.allows, orders))
            return answers[0]

    match = started(enemy_ai=Gunner())
    while "bound" not in asked and match.advance():
        pass
    assert {*asked} == {"intent", "bound"}


@pytest.mark.parametrize("gun", [{}, {"blast": True}], ids=["a shot", "an area"])
def test_a_person_in_the_gms_seat_keeps_the_word_and_declares_the_next_with_enter(gun):
    match = aimed_at(**gun)
    match.answer(order("Micromanage"))
    match.reseat(PEOPLE[1])
    with Player(lambda: BattleScreen(match)) as player:
        while not isinstance(match.decision, Declaration):
            player.press("enter")
            assert not player.screen.error
        assert "Declare" in player.text
        player.press("enter enter")
    told = [each for each in match.record.events() if isinstance(each, Kept | Foiled | Declared)]
    assert [type(each) for each in told] == [Kept, Declared]
    assert told[1].intent.order.weapon == "Gun"


def test_in_versus_the_grunts_of_both_sides_declare():
    grunts = {"A": at("B2", gunner(tier="grunt")), "x": at("E2", gunner(tier="grunt"))}
    s = Skirmish(**grunts, intents=True, mission=lambda setup: evolve(setup, versus=True))
    s.play(order("Attack", "Gun", "x"), order("Attack", "Gun", "A"))
    assert intents(s.state).keys() == {"A", "x"}


SHOT = {"action": "Attack", "weapon": "Gun", "target": "PA"}


@pytest.mark.parametrize(
    ("holder", "intent", "cause"),
    [
        ("PA", {"order": SHOT}, "one of the squad"),
        ("b1", {"order": SHOT | {"target": "zz"}}, "not in the battle"),
        ("b1", {"order": SHOT | {"zone": "Z40"}}, "off the map"),
        ("b1", {"order": SHOT | {"zone": "A1"}, "zones": ["Z40"]}, "off the map"),
        ("b1", {"order": SHOT | {"to": "A1"}}, "fixes a Move"),
        ("b1", {"order": SHOT | {"dials": [[str(n), "on"] for n in range(40)]}}, "too many dials"),
        ("b1", {"order": {"action": "Delay", "target": "PA"}}, "no Action that can be declared"),
        ("b1", {"order": SHOT | {"action": "Boost"}}, "do not go together"),
        ("b1", {"order": SHOT | {"weapon": ""}}, "do not go together"),
        ("b1", {"order": SHOT | {"target": "", "zone": "A1"}}, "attacks nothing"),
        ("b1", {"order": {"action": "Boost"}, "zones": ["A1"]}, "without an area attack"),
    ],
)
def test_an_impossible_intent_ends_the_save_with_its_cause(tmp_path, holder, intent, cause):
    lines = JSON_LINES.parse(duel(intents=True))
    lines[-1]["state"]["units"][holder]["intent"] = intent
    (path := tmp_path / "battle.jsonl").write_text(JSON_LINES.write(lines))
    assert cause in Match.resume(CONTENT, path).notices[0]
    path.write_text(JSON_LINES.write([lines[0], lines[1] | {"start": lines[-1]}]))
    with pytest.raises(FileError, match=cause):
        save_format.load(path)


def test_an_intent_in_a_battle_with_hidden_ones_is_damage(tmp_path):
    lines = JSON_LINES.parse(duel(intents=True))
    del lines[1]["setup"]["open_intents"]
    (path := tmp_path / "battle.jsonl").write_text(JSON_LINES.write(lines))
    assert "intents are hidden" in save_format.load(path).notice


@pytest.mark.parametrize("unknown", [{"weapon": "Spoon"}, {"action": "Juggle"}])
def test_an_intent_that_this_version_cannot_keep_is_foiled(tmp_path, unknown):
    lines = JSON_LINES.parse(duel(intents=True))
    lines[-1]["state"]["units"]["b1"]["intent"] = {"order": SHOT | unknown, "foiled": False}
    (path := tmp_path / "battle.jsonl").write_text(JSON_LINES.write(lines))
    match = Match.resume(CONTENT, path)
    while not any(isinstance(each, Foiled | Kept) for each in match.record.events()):
        assert match.advance()
    assert not any(isinstance(each, Kept) for each in match.record.events())


def test_a_line_that_would_cover_no_zone_is_declared_at_its_target_and_can_be_saved(tmp_path):
    riot = mecha(tier="grunt", arms=["Riot Weapon"])
    s = Skirmish(A=at("C2", mecha()), x=at("E3", riot), intents=True)  # Not in a straight line.
    assert s.referee.request.why_not(order("Attack", "Riot Weapon", zone="C2"))
    match = from_skirmish(s.declare("Attack", "Riot Weapon", "A"), folder=tmp_path)
    assert Match.resume(CONTENT, match.save.path).battle["x"].intent.order.target == "A"
