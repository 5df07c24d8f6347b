import pytest
from attrs import evolve

from ggg_tui.data.library import find_operation, find_unit
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.records.folder import saves_folder
from ggg_tui.records.record import Seat
from ggg_tui.rules.events import InitiativeTraded
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.handover import Handover
from ggg_tui.ui.battle.screen import BattleScreen
from ggg_tui.ui.menus.hot_seat import HotSeat
from tests.content import CONTENT
from tests.skirmish import order
from tests.staging import staged
from tests.sweeps import in_soak
from tests.ui.keyed_answers import give, play_out
from tests.ui.player import Player

PEOPLE = (Seat("player", "Aki"), Seat("gm", "Ben"))
SECRETS = ("Limiter Release", "All-Out Attack", "Spiked Claws", "Target Lock")


def lobby(mode, **units):
    sheets = {key: [find_unit(CONTENT, name)] for key, name in units.items()}
    return lambda: HotSeat(
        Lobby(mode, find_operation(CONTENT, "Glory at the Gate"), **sheets), seed=1
    )


def co_op(**units):
    setup, seats = Lobby(Mode.COOP, find_operation(CONTENT, "Glory at the Gate")).to_setup()
    return staged(setup, seats=seats, **units)


def test_a_versus_battle_is_drafted_and_played_to_its_end_with_no_handover(monkeypatch):
    monkeypatch.delattr(Handover, "__init__")
    with Player(lobby(Mode.VERSUS, squad="Kagutsuchi", against="Paladin")) as player:
        player.choose("Player 2").choose("Name").type("[/]Ben")
        assert "over budget" in player.choose("Power").lines[-1]
        player.choose("Paladin").choose("Power").press("escape").choose("Start").press("enter")
        winner = play_out(player, "recruit").winner
        assert {"squad": " Player 1", "enemy": " [/]Ben"}[winner] in player.text
        assert " po  Power" in player.text


@pytest.mark.parametrize("units", [{"squad": "Kagutsuchi"}, in_soak({})], ids=["alone", "whole"])
def test_a_human_gm_battle_is_played_to_its_end(units):
    with Player(lobby(Mode.GM, **units)) as player:
        player.press("enter enter")
        assert play_out(player, "recruit").winner
        by_hand = {step.seat for step in player.screen.match.record.steps if step.by_hand}
        assert by_hand == {"seat1", "gm"}


def test_the_screen_is_hidden_each_time_the_keyboard_changes_sides():
    match = staged("Glory at the Gate", seats=PEOPLE, KA="C4", po="J4", PE="C6")
    with Player(lambda: BattleScreen(match)) as player:
        hidden = player.choose("Boost").press("enter").text
        assert "Pass the keyboard to  Ben" in hidden
        assert "Power" not in hidden
        assert "Spiked Claws" in player.press("enter").text
        assert "Pass the keyboard to  Aki" in player.choose("Boost").press("enter").text
        seen = player.press("enter").text + player.press("v").text + player.press("escape z").text
        assert "Penderecki" in seen
        assert not [secret for secret in SECRETS if secret in seen]


def test_a_battle_resumed_on_the_gms_turn_opens_hidden():
    staged("Glory at the Gate", seats=PEOPLE, folder=saves_folder(), po="J4")
    with Player() as player:
        assert isinstance(player.press("enter").screen, Handover)


def test_a_choice_during_anothers_turn_is_asked_of_its_owner_by_name_and_colour():
    hurt = {"zone": "I4", "damage": 7, "energy": 0, "genre": 0}
    seats = (evolve(PEOPLE[0], reflexes={"Not so Fast": "ask"}), PEOPLE[1])
    match = staged("Mitsurugi Shore", 9, seats=seats, r1="K4", KA=hurt, m1="L8")
    with Player(lambda: BattleScreen(match)) as player:
        attacker = player.screen.current_badge()
        give(player, order("Suppress", "Arm Guns", "KA"))
        assert "─  Aki  React?" in player.text
        assert player.screen.current_badge().spans[0].style != attacker.spans[0].style
        while "React?" in player.text:
            player.press("escape")
        assert "─  Ben  Maim which Area" in player.text


def test_an_ally_is_asked_before_a_trade():
    match = co_op(KA="F4", b1="H5", PE="E6")
    with Player(lambda: BattleScreen(match)) as player:
        player.choose("More").choose("Trade Initiative")
        assert "Player 2  Trade Initiative with" in player.text
        assert player.press("enter").lines[0].endswith("Player 1")
        assert match.battle.state.trades == (("KA", "PE"),)


def test_initiative_can_be_traded_before_the_first_round():
    with Player() as player:
        player.press("enter enter 4 enter enter")
        assert any(isinstance(e, InitiativeTraded) for e in player.screen.match.record.events())


def test_reaction_settings_belong_to_one_seat():
    match = co_op(KA="F4")
    with Player(lambda: BattleScreen(match)) as player:
        player.press("s").choose("Try Again")
    assert [dict(seat.reflexes) for seat in match.record.seats] == [
        {"Try Again": "automatic"},
        {},
        {},
    ]


def test_a_seat_is_given_to_the_ai_and_taken_back():
    match = co_op(KA="C4", PE="C6")
    with Player(lambda: BattleScreen(match)) as player:
        assert "veteran AI" in player.press("o enter").lines[3]
        assert player.press("escape").lines[0].endswith("Player 2")
        assert not [step for step in match.record.steps if step.by_hand]
        player.press("o")
        while "a person" not in player.lines[3]:
            player.press("enter")
    assert [seat.name for seat in match.people] == ["Player 1", "Player 2"]


def test_nobody_can_sit_down_behind_an_ai_gms_secrets():
    match = co_op(KA="C4")
    with Player(lambda: BattleScreen(match)) as player:
        player.press("o")
        assert all(match.seats["gm"].ai for _ in range(6) if player.press("3"))


def test_a_player_concedes_after_being_asked():
    match = staged("Mitsurugi Shore", KA="C4")
    with Player(lambda: BattleScreen(match)) as player:
        player.press("o").choose("Concede").press("escape")
        assert match.outcome is None
        assert isinstance(player.press("enter enter").screen, Debrief)
        assert "The squad has conceded" in player.text


def test_undo_by_key():
    match = staged("Mitsurugi Shore", KA="C4", QM="C2", PA="C6")
    with Player(lambda: BattleScreen(match)) as player:
        before = player.text
        assert player.choose("Boost").press("enter z").text == before
        assert "dice have been rolled" in player.choose("Maneuver").press("enter z").lines[-1]


def test_a_unit_is_given_to_another_seat():
    with Player(lobby(Mode.COOP)) as player:
        assert "from Player 1" in player.choose("Player 2").text
        player.choose("Kagutsuchi").press("escape")
        assert "Player 1: no unit" in player.text
