"""The hint, the autopilot, the GM's reasons and its level."""

from attrs import evolve

from ggg_tui.rules import events as ev
from ggg_tui.ui.battle.debrief import Debrief
from tests.staging import staged, under_fire
from tests.ui.player import Player
from tests.ui.test_hard_entries import actions, field, fight, happened

OTHER_LEVEL = "ace"


def test_a_hint_sets_up_an_order_and_leaves_it_to_the_player():
    match = staged(field("Maxwell"), MA="H5")
    with fight(match) as player:
        advice = match.hint().answer
        assert f"Hint: {advice.action}" in player.press("g").text
        assert len(match.record.steps) == 1
        assert "Hint:" not in player.press("enter").text
    assert match.record.steps[1].answer == advice


def test_a_hint_goes_into_a_submenu():
    match = staged(field("Falconer"), FA="F5")
    with fight(match) as player:
        advice = match.hint().answer
        assert "Hint: Gun Pod: deploy" in player.press("g g").text
        assert len(match.record.steps) == 1
        player.press("enter")
    assert match.record.steps[1].answer == advice


def test_a_hint_answers_a_reaction():
    match = under_fire()
    with fight(match) as player:
        advice, done = match.hint().answer, len(match.record.steps)
        player.press("g enter")
        if len(match.record.steps) == done:  # Leaving the field is asked about twice.
            player.press("enter")
    assert match.record.steps[done].answer == advice


def test_the_autopilot_takes_one_unit_and_gives_it_back(looks_like):
    match = staged(field("Paladin,Kagutsuchi"), PA="C5", KA="C4")
    with fight(match) as player:
        assert actions(match, "PA") == [] == actions(match, "KA")
        assert "─ Kagutsuchi ─" in player.press("a enter").text
        assert len(actions(match, "PA")) == 1
        looks_like(player.press("o down"), "autopilot.txt")
        player.press("enter escape").choose("Maneuver").press("enter")
    assert not match.people[0].autopilot
    assert len(actions(match, "PA")) == 1


def test_the_last_unit_on_autopilot_is_watched_and_can_be_taken_back():
    match = staged(field("Kagutsuchi"), KA="C5")
    with fight(match, tempo=1000) as player:
        player.press("a").press("enter", settle=False)
        player._runner.run(player.pilot.pause(0.3))  # Settling would wait for the whole battle.
        assert "o takes a unit off the autopilot" in player.text
        assert not player.screen.skipping.is_set()
        player.app.tempo = 0
        screen = player.screen
        player.press("o", settle=False)
        assert screen.skipping.is_set()  # A command's key cuts the animation short, as any does.
        player.settle().press("down enter escape")
        assert player.screen.prompts
    assert (match.outcome, match.people[0].autopilot) == (None, ())


def test_a_passenger_hands_over_the_combined_unit():
    match = staged(field("Castor,Pollux,Paladin"), CA="C5", PO="C6", PA="A1")
    with fight(match) as player:
        player.choose("God Combination").press("enter")
        for _ in ("PA", "CA"):
            player.choose("Maneuver").press("enter")
        assert "aboard" in player.text
        assert "The AI plays Castor" in player.press("a").text
        assert "aboard" not in player.press("enter").text


def test_the_gms_reason_is_in_the_whole_log():
    match = staged(field("Paladin,Kagutsuchi", "Custos"), cu="I5")
    with fight(match) as player:
        why = happened(match, ev.Reasoned)[0].why
        assert "Custos ›" not in player.text
        assert f"Custos › {why[:15]}" in player.press("v").text


def test_a_replay_shows_the_reasons():
    match = staged(field("Kagutsuchi"), KA="F5", b1={"zone": "I5", "damage": 28})
    match.reseat(evolve(match.people[0], ai="veteran"))
    with fight(match) as player:
        assert isinstance(player.screen, Debrief)
        player.press("w")
        player.resize(140, 60)
        why = happened(match, ev.Reasoned)[-1].why
        assert f"› {why[:15]}" in player.press("end v").text


def test_the_gms_level_can_be_changed_in_battle():
    match = staged(field("Paladin"), PA="C5")
    with fight(match) as player:
        assert f"{OTHER_LEVEL} AI" in player.press("o").choose("GM").text
    assert [seat.ai for seat in match.seats.values()] == ["", OTHER_LEVEL]


def test_an_open_field_takes_any_units_and_any_level():
    with Player() as player:
        player.choose("Operations").choose("Open Field").choose("The GM").choose("Avis")
        player.press("tab").choose("Halcyon").choose("Launch").press("enter")
        match = player.screen.match
    sides = {starter.name: starter.side for starter in match.record.setup.starters}
    assert (sides["Avis"], sides["Halcyon"]) == ("squad", "enemy")
    assert [seat.ai for seat in match.seats.values()] == ["", OTHER_LEVEL]
