import pytest

from ggg_tui.rules.orders import Placement
from ggg_tui.rules.requests import IllegalAnswerError
from tests.skirmish import Skirmish, at, grunt, gunner, order

SHOT = order("Attack", "Gun", "x")
# The answers that lead to a Turn, a roll, a reaction and the choice of a Maim.
MOMENTS = [[], [SHOT], [SHOT, (8,)], [SHOT, (8,), "pass"]]


def reach(answers):
    s = Skirmish(A=at("B2", gunner()), x=at("E2", grunt()))
    for answer in answers:
        s.referee.answer(answer)
    return s


def assert_refused(s, answer):
    before = s.state.copy(), list(s.events), s.referee.request
    with pytest.raises(IllegalAnswerError):
        s.referee.answer(answer)
    assert (s.state, s.events, s.referee.request) == before


@pytest.mark.parametrize("answers", MOMENTS)
@pytest.mark.parametrize(
    "answer", ["", "A/Pierce", "core", (), (0,), (11,), (5, 5), ("5",), (2.5,), Placement(())]
)
def test_nonsense_changes_nothing_and_the_battle_goes_on(answers, answer):
    s = reach(answers)
    assert_refused(s, answer)
    for rest in [*MOMENTS[-1], "legs"][len(answers) :]:
        s.referee.answer(rest)
    assert (s.x.damage, s.x.maimed) == (8, ("legs",))


@pytest.mark.parametrize("answers", MOMENTS[1:])
def test_an_order_is_refused_in_the_middle_of_an_attack(answers):
    assert_refused(reach(answers), SHOT)


@pytest.mark.parametrize(
    "answer",
    [
        "pass",
        order("Dance"),
        order("Attack", "Sword", "x"),
        order("Attack", "Slam", "x", to="C2"),
        order("Attack", "Gun", "x", to="Z9"),
        order("Attack", "Gun", zone="Z9"),
        order("Attack", "Gun", "x", dials={"volume": "11"}),
        order("Delay", target="A", dials={"held": "Attack"}),
        order("Delay", target="x", dials={"held": "Delay"}),
        order("Resupply", target="A"),
    ],
)
def test_an_illegal_order_changes_nothing(answer):
    assert_refused(reach([]), answer)


def test_nothing_is_accepted_after_the_end():
    assert_refused(reach(["A/Live Another Day"]), SHOT)
