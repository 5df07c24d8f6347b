import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation
from ggg_tui.play.match import Match
from ggg_tui.play.spectator import Spectator
from ggg_tui.records.record import Seat
from ggg_tui.rules.events import AccuracyTested
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.setup import Side
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import Reaction
from tests.content import CONTENT
from tests.skirmish import Skirmish, at, gunner, mecha, order
from tests.staging import from_skirmish, under_fire

ASKS = {"Active Defenses": "ask", "Powers and the rest": "ask"}
TABLE = Seat("player", "Aki"), Seat("gm", "Ben", reflexes=ASKS)


def shot_at(upgrade, secret=True):
    """A match whose first unit is about to shoot at an enemy with this Upgrade."""
    foe = at("D2", mecha(tier="grunt", torso=[upgrade]), secret=secret)
    return from_skirmish(Skirmish(A=at("B2", gunner()), x=foe), TABLE)


def shown_during_the_shot(match):
    """All that a spectator is shown if the GM passes, and the number of times the GM did."""
    spectator, shown, passes = Spectator(CONTENT, match.record), [], 0
    match.answer(order("Attack", "Gun", "x"))
    while True:
        if spectator.catch_up():
            shown.append((spectator.battle.state, spectator.asked, [*spectator.events]))
        if match.advance():
            continue
        if not isinstance(match.decision, Reaction):
            return shown, passes
        passes += match.decision.seat == "gm"
        match.answer(PASS)


def test_an_attack_looks_the_same_whether_or_not_the_gm_is_asked_about_a_secret():
    (one, asked), (other, not_asked) = map(shown_during_the_shot, map(shot_at, ("ECS", "Reload")))
    assert (asked > 0, not_asked) == (True, 0)
    assert [(state.units["x"].damage, events) for state, _, events in one] == [
        (state.units["x"].damage, events) for state, _, events in other
    ]
    assert not any(isinstance(decision, Reaction) for _, decision, _ in one)


def test_a_spectator_who_comes_in_while_the_gm_is_asked_sees_no_attack_yet():
    match = shot_at("ECS")
    before = Spectator(CONTENT, match.record)
    match.answer(order("Attack", "Gun", "x"))
    match.run()
    assert (match.decision.seat, type(match.decision)) == ("gm", Reaction)
    during = Spectator(CONTENT, match.record)
    assert (during.battle.state, during.events) == (before.battle.state, before.events)


def test_a_gm_with_no_secrets_is_seen_to_react():
    shown, _ = shown_during_the_shot(shot_at("ECS", secret=False))
    assert "gm" in [decision.seat for _, decision, _ in shown if isinstance(decision, Reaction)]


def test_a_players_reaction_is_shown_with_the_true_state():
    match = under_fire()
    spectator = Spectator(CONTENT, match.record)
    match.run()
    assert (spectator.catch_up(), spectator.is_at_checkpoint) == (True, False)
    assert (type(spectator.asked), spectator.asked.seat) == (Reaction, "player")
    assert spectator.battle.state == match.battle.state != match.record.latest
    assert any(isinstance(event, AccuracyTested) for event in spectator.moment.events)


def test_an_attack_under_other_rules_is_shown_once_it_is_over():
    match = under_fire()
    match.run()
    first = match.record.last_checkpoint + 1
    match.record.steps[first] = evolve(match.record.steps[first], events=())
    assert Spectator(CONTENT, match.record).battle.state == match.record.latest


@pytest.mark.parametrize("intents", [False, True])
def test_at_each_of_the_squads_decisions_it_shows_just_what_they_know(intents):
    setup = find_operation(CONTENT, "Glory at the Gate").to_setup().with_intents(open=intents)
    match = Match.begin(CONTENT, setup, TABLE, 3)
    spectator = Spectator(CONTENT, match.record)
    while match.decision and match.battle.state.round < 3:
        if not match.advance():
            match.answer(match.hint().answer)
        spectator.catch_up()
        if match.decision and match.decision.seat == "player" and match.automatic() is None:
            assert spectator.battle.state == view(match.battle, Side.SQUAD).state
            assert spectator.events == [*match.record.events()]
    match.rewind(4)
    assert (spectator.catch_up(), spectator.was_undone) == (True, True)
    assert spectator.events == Spectator(CONTENT, match.record).events
