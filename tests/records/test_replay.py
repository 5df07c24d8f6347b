from ggg_tui.records import save_format
from ggg_tui.records.recap import recap
from ggg_tui.records.replay import HighlightKind, Replay
from ggg_tui.records.save_index import find_save
from ggg_tui.rules.events import Maimed
from tests.skirmish import order
from tests.staging import staged


def test_rounds_and_turns_are_stepped_through_in_both_directions(played):
    replay = Replay(played.record)
    place, rounds = 0, []
    while place < replay.last:
        place = replay.next_stop(place, replay.rounds, 1)
        rounds.append(replay.moments[place].state.round)
    assert sorted(set(rounds)) == list(range(1, replay.final.round + 1))
    second, third = replay.rounds[2:4]
    assert replay.next_stop(third, replay.rounds, -1) == second
    assert replay.next_stop(second + 1, replay.rounds, -1) == second
    assert replay.next_stop(0, replay.turns, -1) == 0
    assert set(replay.rounds) < set(replay.turns)


def test_the_timeline_marks_maims_kills_and_boss_levels():
    replay = Replay(save_format.load(find_save("Maxwell Falls")).record)
    marks = [(each.kind, each.unit, each.words) for each in replay.highlights]
    assert (HighlightKind.BOSS_LEVEL, "ma", "Level 4") in marks
    assert marks[-1] == (HighlightKind.KILL, "ma", "destroyed")
    maims = sum(isinstance(event, Maimed) for event in replay.events)
    assert sum(kind is HighlightKind.MAIM for kind, _, _ in marks) == maims > 0


def test_unfolding_a_moment_leaves_each_unit_where_the_moment_has_it(played):
    replay = Replay(played.record)
    for place, moment in list(enumerate(replay.moments))[1:]:
        for _, state in list(replay.events_leading_to(place))[-1:]:
            for key in replay.moments[place - 1].state.units:
                shown, real = state.units[key], moment.state.units[key]
                assert (shown.zone, shown.fate) == (real.zone, real.fate)


def test_a_recap_tells_only_of_a_seats_own_units_since_its_last_answer():
    match = staged("Mitsurugi Shore", 9, KA="H4", r1="J4", QM="C2")
    match.answer(order("Boost", to="I4"))
    match.answer(order("Attack", "Arm Guns", "KA"), by_hand=False)
    while not match.referee.at_checkpoint:
        match.answer(getattr(match.decision, "choices", ["pass"])[0], by_hand=False)
    state, taken = match.battle.state, match.battle["KA"].damage
    (line,) = recap(match.record, state, "player")
    assert line.plain.startswith(f"Kagutsuchi took {taken} Damage from Rotarum X1 #1")
    match.answer(order("Boost", to="C3"))
    assert recap(match.record, state, "player") == []
