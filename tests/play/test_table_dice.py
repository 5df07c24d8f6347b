"""Real dice in a match: which rolls are asked for, the save, undo, secrets and results."""

import pytest
from attrs import evolve

from ggg_tui.data.library import first_operation
from ggg_tui.play.lobby import Lobby, Mode
from ggg_tui.play.match import Match, solo_seats
from ggg_tui.play.results import orders_to_spare
from ggg_tui.play.review import review
from ggg_tui.play.spectator import Spectator
from ggg_tui.play.table_dice import TableRoll, table_roll
from ggg_tui.play.undo import take_back, undo, undo_points
from ggg_tui.play.verification import first_difference
from ggg_tui.records.record import GAME_ROLLS, Throw
from ggg_tui.records.replay import Replay
from ggg_tui.records.report import report
from ggg_tui.rules.edits.course import CallTest
from ggg_tui.rules.edits.field import MoveUnit
from ggg_tui.rules.events import AccuracyTested, DiceTyped
from ggg_tui.rules.grid import Zone
from ggg_tui.rules.orders import PASS
from ggg_tui.rules.requests import Dice, IllegalAnswerError
from ggg_tui.rules.roll_terms import ForOther, ForTest
from ggg_tui.rules.stakes import no_stakes
from ggg_tui.ui.battle import dice_text
from tests.content import CONTENT
from tests.edit_soak import AT_THE_TABLE, play_edited
from tests.skirmish import order
from tests.staging import staged
from tests.sweeps import sampled

SHORE = first_operation(CONTENT).to_setup()


def attacking(folder=None):
    """A match that awaits the die of Kagutsuchi's attack on a Rotarum."""
    match = staged(SHORE, 1, seats=AT_THE_TABLE, folder=folder, KA="F4", r1="J4")
    match.answer(order("Attack", "Beam Rifle", "r1"))
    while not match.roll:
        match.answer(PASS, by_hand=False)
    return match


def last_test(match):
    return [event for event in match.record.events() if isinstance(event, AccuracyTested)][-1]


def play_on(match, answer, answers=60):
    for _ in range(answers):
        while match.roll:
            match.answer(answer(match.roll))
        if match.decision and not match.advance():
            match.answer(match.hint().answer)
    return match


def tens(roll):
    is_tie = getattr(roll.dice.terms, "is_tie", False)
    return GAME_ROLLS if is_tie else Throw((roll.dice.sides,) * roll.count)


def test_initiative_takes_a_line_for_each_seat_and_another_for_a_tie():
    match = Match.begin(CONTENT, SHORE, AT_THE_TABLE, 1)
    assert (match.decision, match.roll.seat, match.roll.units) == (
        None,
        "player",
        ("KA", "QM", "PA"),
    )
    match.answer(Throw((9, 10, 10)))  # They have the same Systems.
    assert (match.roll.seat, match.roll.count) == ("gm", 3)
    match.answer(Throw((1, 1, 1)))
    assert match.roll.units == ("QM", "PA")
    for _ in range(1100):  # More than Python could recurse.
        match.answer(Throw((5, 5)))
    match.answer(Throw((2, 3)))
    while match.roll:
        match.answer(GAME_ROLLS)
    assert match.battle.state.initiative[:3] == ("PA", "QM", "KA")


def test_a_large_squad_rolls_initiative_six_at_a_time():
    operation = first_operation(CONTENT)
    setup = operation.basic_setup((operation.squad * 3)[:8])
    match = Match.begin(CONTENT, setup, AT_THE_TABLE, 1)
    match.answer(Throw((1, 2, 3, 4, 5, 6)))
    assert (match.roll.seat, match.roll.count) == ("player", 2)


@pytest.mark.parametrize("faces", [(0,), (11,), (3, 4)])
def test_faces_that_the_dice_cannot_show_change_nothing(faces):
    match = attacking()
    steps = list(match.record.steps)
    with pytest.raises(IllegalAnswerError, match="needs 1d10"):
        match.answer(Throw(faces))
    match.answer(Throw((7,)))
    assert (match.record.steps[:-1], last_test(match).roll.die) == (steps, 7)
    with pytest.raises(IllegalAnswerError, match="no dice"):
        match.answer(Throw((7,)))


def test_the_prompt_names_the_lowest_face_that_hits():
    match = attacking()
    words = str(next(dice_text.needs(match.roll, match.battle, [], 40)))
    hits = []
    for face in range(1, 11):
        trial = attacking()
        trial.answer(Throw((face,)))
        hits += [face] if last_test(trial).result.hit else []
    assert 1 < hits[0] < 10
    assert words.endswith(f". {hits[0]} or more hits.")


def test_leaving_every_roll_to_the_game_plays_the_same_battle():
    plain = play_on(Match.begin(CONTENT, SHORE, solo_seats(), 4), None)
    seats = solo_seats(table_dice=True)
    asked = play_on(Match.begin(CONTENT, SHORE, seats, 4), lambda _: GAME_ROLLS)
    while asked.roll:
        asked.answer(GAME_ROLLS)
    assert {step.seat for step in asked.record.steps if step.answer == GAME_ROLLS} == {"player"}
    assert list(asked.record.events()) == list(plain.record.events())
    assert orders_to_spare(asked) == orders_to_spare(plain) is not None


def test_a_battle_with_typed_dice_verifies_is_reviewed_and_is_no_best_result():
    match = play_on(Match.begin(CONTENT, SHORE, solo_seats(table_dice=True), 4), tens, 30)
    assert first_difference(CONTENT, match.record) is None
    assert orders_to_spare(match) is None
    assert "Player rolls 3d10 at the table: 10 10 10." in report(CONTENT, Replay(match.record))
    assert review(CONTENT, match.record).luck > 0
    at = next(n for n, step in enumerate(match.record.steps) if step.is_typed)
    match.record.steps[at] = evolve(match.record.steps[at], answer=Throw((1, 1, 1)))
    assert f"step {at}" in first_difference(CONTENT, match.record)


def test_a_battle_resumes_at_its_roll_and_a_seat_can_give_its_dice_up_there(tmp_path):
    first = attacking(tmp_path)
    match = Match.resume(CONTENT, first.save.path)
    assert (match.notices, match.roll, match.advance()) == ([], first.roll, False)
    match.reseat(evolve(match.seats["player"], table_dice=False))
    match = Match.resume(CONTENT, match.save.path)
    assert (match.notices, match.advance(), match.roll) == ([], True, None)
    assert first_difference(CONTENT, match.record) is None


def test_only_the_gm_takes_a_roll_back_and_it_is_asked_for_again():
    match = attacking()
    roll = match.roll
    match.answer(Throw((1,)))
    assert undo(match, "player") == "dice have been rolled"
    take_back(match, undo_points(match)[0])
    assert match.roll == roll
    match.answer(Throw((10,)))
    assert [e.faces for e in match.record.events() if isinstance(e, DiceTyped)] == [(10,)]
    assert first_difference(CONTENT, match.record) is None


def test_an_edit_at_the_roll_of_a_gms_test_is_made_when_that_is_over():
    match = staged(SHORE, 2, seats=AT_THE_TABLE, KA="F4")
    match.answer(CallTest("QM", modifier=2, dn=10, advantages=1))
    assert (match.roll.seat, match.roll.count) == ("player", 2)
    assert "8 or more passes" in str(next(dice_text.needs(match.roll, match.battle, [], 40)))
    match.answer(MoveUnit("KA", Zone.parse("A1")))
    match.answer(Throw((3, 8)))
    assert any("passes with 10" in line for line in report(CONTENT, Replay(match.record)))
    assert match.record.latest.units["KA"].zone == Zone.parse("A1")


def test_the_players_screen_waits_at_a_roll():
    match = attacking()
    spectator = Spectator(CONTENT, match.record)
    assert spectator.asked == match.roll
    match.answer(Throw((7,)))
    assert spectator.catch_up()
    assert DiceTyped("Aki", 10, (7,)) in spectator.events


def test_a_roll_gives_no_secret_away():
    match = staged("Glory at the Gate", seats=AT_THE_TABLE, KA="F4", po="J4")
    roll = TableRoll("player", Dice(1, 10, "Spiked Claws", "KA", no_stakes, ForTest(1, 9)), ("KA",))
    assert dice_text.is_unseen(roll, match.battle, match.view_of("player"))
    assert not dice_text.is_unseen(roll, match.battle, match.view_of("gm"))
    assert "Claws" not in dice_text.purpose(roll, match.view_of("player"), unseen=True)
    silent = Dice(1, 4, "Random Element", "", no_stakes, ForOther(roller="po", is_secret=True))
    assert table_roll(match.battle, silent, {"player", "gm"}) is None


@pytest.mark.parametrize(("roller", "unseen"), [("po", True), ("KA", False)])
def test_a_secret_cause_stays_secret_when_a_player_has_the_same_entry(roller, unseen):
    match = staged("Glory at the Gate", seats=AT_THE_TABLE, KA="F4", po="J4")
    player, claws = match.battle["KA"], match.battle["po"].sheet.find("Spiked Claws")
    player.sheet = evolve(player.sheet, gear=(*player.sheet.gear, claws))
    roll = TableRoll("gm", Dice(1, 10, claws.name, roller, no_stakes, ForTest(1, 9)), (roller,))
    assert dice_text.is_unseen(roll, match.battle, match.view_of("player")) is unseen


def test_the_lobby_sets_dice_for_all_or_seat_by_seat_and_keeps_them_in_another_mode():
    lobby = Lobby(Mode.COOP, first_operation(CONTENT), table_dice=True)
    lobby.players[1].table_dice = False
    lobby.add()
    seats = lobby.in_mode(Mode.GM).to_setup()[1]
    assert [seat.table_dice for seat in seats] == [True, False, True, True]


@pytest.mark.parametrize("seed", sampled(range(40), 2))
def test_random_edits_and_real_dice(seed):
    record, _ = play_edited(seed, 60, AT_THE_TABLE)
    assert record.typed_rolls
