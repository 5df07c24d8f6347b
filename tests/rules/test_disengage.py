import pytest

from tests.skirmish import Skirmish, at, grunt


def duel():
    return Skirmish(A=at("C3", grunt(), duel="x"), x=at("C3", grunt(), duel="A"))


@pytest.mark.entry("Disengage")
def test_it_frees_both_with_no_test_and_takes_the_turn():
    s = duel().act("Disengage", to="B4")
    assert (str(s.A.zone), s.A.duel, s.x.duel, s.turn.unit.id) == ("B4", "", "", "x")


@pytest.mark.entry("Disengage")
@pytest.mark.parametrize(
    ("to", "reason"), [(None, "choose where to go"), ("A3", "cannot Move that far")]
)
def test_it_is_exactly_one_step(to, reason):
    assert duel().why_not("Disengage", to=to) == reason


@pytest.mark.entry("Disengage")
def test_it_needs_a_duel():
    s = Skirmish(A=at("C3", grunt()), x=at("C3", grunt()))
    assert s.why_not("Disengage", to="B3") == "not in a Duel"
