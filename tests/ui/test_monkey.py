import pytest

from ggg_tui.ui.kit.menu import Menu
from tests.monkey import OPENINGS, sitting

REPLAY = 10  # The seed whose opening is a replay.


@pytest.mark.parametrize("seed", range(len(OPENINGS)))
def test_a_slice_of_the_monkeys_soak(seed):
    tally = sitting(seed, keys=30)
    assert (tally.failures, tally.inputs["keys"]) == ([], 30)
    assert "ReviewPage" in tally.screens or seed != REPLAY


def test_the_monkey_notices_a_crash(monkeypatch):
    monkeypatch.setattr(Menu, "choose", lambda *_: 1 / 0)
    (failure,) = sitting(len(OPENINGS) - 1).failures
    assert "ZeroDivisionError" in failure
