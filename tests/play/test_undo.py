from ggg_tui.play.match import Match
from ggg_tui.play.undo import undo
from ggg_tui.records.record import Seat
from tests.content import CONTENT
from tests.skirmish import order
from tests.staging import staged

BOTH_PEOPLE = (Seat("player", "Aki"), Seat("gm", "Ben"))
STEP = order("Boost", to="E4")


def grunts(**keys):
    return staged("Mitsurugi Shore", KA="F4", QM="C2", r1="J3", **keys)


def test_moves_and_powers_are_undone_one_by_one(tmp_path):
    match = grunts(folder=tmp_path)
    before = match.battle.state.copy()
    match.answer("KA/Signature Weapon/Radiant Fist")
    match.answer(STEP)
    assert undo(match, "player") is None
    assert (str(match.battle["KA"].zone), match.battle["KA"].genre) == ("F4", 0)
    assert undo(match, "player") is None
    assert match.battle.state == before == Match.resume(CONTENT, match.save.path).battle.state
    assert undo(match, "player") == "nothing has been done yet"


def test_a_die_cannot_be_taken_back():
    match = grunts()
    match.answer(order("Maneuver"))
    match.answer(order("Boost", to="C3"))
    assert undo(match, "player") is None
    assert undo(match, "player") == "dice have been rolled"


def test_the_gms_dice_stop_it_too():
    match = staged("Mitsurugi Shore", KA="F4", r1="J3", QM="C2")
    match.answer(STEP)
    match.answer(order("Maneuver"), by_hand=False)
    assert undo(match, "player") == "dice have been rolled"


def test_a_reveal_cannot_be_taken_back():
    match = staged("Glory at the Gate", KA="F4")
    match.answer("KA/Data Scanner/Powers")
    assert "shown you something" in undo(match, "player")


def test_a_power_cannot_be_used_to_probe_for_a_hidden_counter():
    match = staged("Glory at the Gate", KA="F4")
    match.answer("KA/Signature Weapon/Radiant Fist")
    assert "shown you something" in undo(match, "player")


def test_a_human_gms_move_is_not_the_players_to_undo():
    match = staged("Glory at the Gate", seats=BOTH_PEOPLE, po="J4", KA="C4")
    match.answer(order("Boost", to="I4"))
    assert undo(match, "player") == "the last move was the other side's"


def test_with_no_secrets_anyone_may_take_back_the_last_move():
    match = staged("Mitsurugi Shore", seats=BOTH_PEOPLE, KA="F4", r1="J3")
    match.answer(STEP)
    assert undo(match, "gm") is None
    assert match.decision.seat == "player"


def test_an_undo_leaves_the_dice_to_come_as_they_were():
    plain, undone = grunts(), grunts()
    undone.answer(STEP)
    undo(undone, "player")
    for match in plain, undone:
        match.answer(order("Maneuver"))
    assert undone.record.steps == plain.record.steps
