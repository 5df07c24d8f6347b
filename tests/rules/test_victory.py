import pytest

from ggg_tui.rules.events import Ended
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending, Outcome
from tests.skirmish import Skirmish, at, grunt, gunner, mecha


@pytest.mark.parametrize("sheet", [grunt(), mecha()])
def test_the_last_side_standing_wins_and_a_core_does_not_stand(sheet):
    s = Skirmish(A=at("B2", gunner()), x=at("E2", sheet, damage=31)).attack("Gun", "x", 1)
    assert s.happened(Ended) == [Ended(Outcome(Side.SQUAD, Ending.ROUT))]
    assert s.referee.request is None


def test_a_side_that_retreats_loses():
    s = Skirmish(A=at("B2", mecha()), x=at("E2", grunt())).play("A/Live Another Day")
    assert s.state.outcome == Outcome(Side.ENEMY, Ending.ROUT)


def test_an_empty_mecha_still_holds_the_field():
    s = Skirmish(A=at("B2", mecha()), x=at("E2", grunt())).play("A/Eject/A2")
    assert s.state.outcome is None


@pytest.mark.parametrize(
    ("script", "ending"), [((), Ending.LEADER_FELL), (("x/Live Another Day",), Ending.LEADER_FLED)]
)
def test_a_side_loses_with_its_leader(script, ending):
    s = Skirmish(
        A=at("B2", gunner()), x=at("E2", mecha(), damage=31, leader=True), y=at("H2", grunt())
    )
    assert s.attack("Gun", "x", 1, *script).state.outcome == Outcome(Side.SQUAD, ending)


def test_falling_together_is_a_draw():
    s = Skirmish(A=at("B2", grunt(), damage=31), x=at("C2", grunt(), damage=31))
    assert s.attack("Slam", "x", 10).state.outcome == Outcome(None, Ending.ROUT)


def test_a_battle_undecided_after_round_thirty_is_a_draw():
    s = Skirmish(A=at("B2", grunt()), x=at("H2", grunt())).wait(59)
    assert (s.state.round, s.state.outcome) == (30, None)
    assert s.wait().state.outcome == Outcome(None, Ending.TIME)
