import pytest
from attrs import evolve

from ggg_tui.play.match import solo_seats
from ggg_tui.play.verification import first_difference
from ggg_tui.records import save_format
from ggg_tui.records.save_index import find_save, list_saves
from ggg_tui.rules.orders import CONCEDE, Order
from ggg_tui.ui.battle.debrief import Debrief
from ggg_tui.ui.battle.replay import ReplayScreen
from ggg_tui.ui.battle.screen import BattleScreen
from tests.content import CONTENT
from tests.staging import staged
from tests.ui.player import Player


@pytest.fixture
def record():
    return save_format.load(find_save("A Rival at the Gate")).record


def test_stepping_by_action_turn_round_and_highlight(record):
    with Player(lambda: ReplayScreen(record)) as player:
        screen = player.screen
        replay = screen.replay
        start = player.text
        assert player.press("right").text != start
        assert player.press("left").text == start
        assert "Round 2" in player.press("pagedown pagedown").lines[0]
        player.press("down")
        assert screen.position == replay.turns[replay.turns.index(replay.rounds[2]) + 1]
        player.press("up")
        assert screen.position == replay.rounds[2]
        player.press("home tab")
        assert screen.position == replay.highlights[0].moment
        assert "The squad wins" in player.press("end").text


def test_a_click_on_the_timeline_jumps_there(record):
    with Player(lambda: ReplayScreen(record)) as player:
        screen = player.screen
        player.click_at(42, 20)
        assert abs(screen.position - screen.replay.last / 2) <= 2
        assert abs(player.lines[22].index("◆") - 42) <= 3


def test_it_plays_to_the_end_and_can_be_paused(record):
    short = evolve(record, steps=record.steps[:9])
    with Player(lambda: ReplayScreen(short), tempo=0.001) as player:
        assert "×2" in player.press("plus").text
        assert player.press("space").screen.position == player.screen.replay.last
    with Player(lambda: ReplayScreen(record), tempo=1000) as player:
        assert player.press("space", settle=False).screen.playing
        assert not player.press("space", settle=False).screen.playing
        assert player.screen.position <= 1


def test_an_attack_shows_the_odds_it_had_beside_the_dice_it_got(record):
    with Player(lambda: ReplayScreen(record)) as player:
        assert " had " in player.press("tab").text
        assert " Rolled " in player.text


def rivals_sheet(player):
    seen = player.click_at(player.lines[1].index(" po") + 1, 1).text + player.press("pagedown").text
    player.press("escape")
    return seen


def test_a_finished_battle_shows_everything_or_one_seats_view(record):
    with Player(lambda: ReplayScreen(record)) as player:
        assert "Limiter Release" in rivals_sheet(player)
        assert "Limiter Release" not in rivals_sheet(player.press("3 2"))


def test_an_unfinished_battle_keeps_the_gms_secrets(record):
    unfinished = evolve(record, steps=record.steps[:4], first_seats=solo_seats())
    with Player(lambda: ReplayScreen(unfinished)) as player:
        assert "the rest is secret" in player.press("3").lines[-1]
        assert "Limiter Release" not in rivals_sheet(player)


def test_taking_over_starts_a_new_battle_and_leaves_the_original(record):
    before = find_save("A Rival at the Gate").read_bytes()
    with Player(lambda: ReplayScreen(record)) as player:
        screen = player.screen
        player.press("pagedown pagedown pagedown")
        moment = screen.replay.moments[screen.position].state.copy()
        assert isinstance(player.press("6 enter").screen, BattleScreen)
        match = player.screen.match
    assert (match.record.start, [seat.id for seat in match.people]) == (moment, ["player"])
    assert match.record.seed != record.seed
    assert [save.path for save in list_saves()] == [match.save.path]
    assert first_difference(CONTENT, save_format.load(match.save.path).record) is None
    assert find_save("A Rival at the Gate").read_bytes() == before


@pytest.mark.parametrize(
    ("handed_over", "position", "expected"),
    [(["KA"], 0, ()), (["KA"], -1, ("KA",)), (["KA", "QM", "PA"], -1, ())],
    ids=["set later", "set by then", "nothing left to play"],
)
def test_taking_over_has_the_autopilots_of_that_moment(handed_over, position, expected):
    match = staged("Mitsurugi Shore", KA="B4", QM="B5", PA="B6")
    match.answer(Order("Maneuver"))
    for key in handed_over:
        match.toggle_autopilot(key)
    match.answer(Order("Maneuver"))
    with Player(lambda: ReplayScreen(match.record)) as player:
        player.press("end" if position else "home").press("6 enter")
        assert player.screen.match.record.first_seats[0].autopilot == expected


def test_a_rematch_is_played_by_those_who_began():
    match = staged("Mitsurugi Shore", KA="B4")
    match.toggle_autopilot("QM")
    match.reseat(evolve(match.seats["player"], reflexes={"Try Again": "never"}))
    match.answer(CONCEDE)
    with Player(lambda: Debrief(match, "player")) as player:
        seat = player.press("r").screen.match.seats["player"]
    assert (seat.autopilot, seat.reflexes) == ((), {"Try Again": "never"})
