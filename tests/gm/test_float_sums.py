"""A seeded battle is the same on every version of Python."""

import builtins
import sys

from ggg_tui.common.floats import float_sum
from ggg_tui.data.library import shipped_operations
from ggg_tui.play.difficulty import usual_encounter
from ggg_tui.play.simulation import Trial
from tests.content import CONTENT


def test_floats_are_added_from_left_to_right():
    assert float_sum([0.1, 0.2, 0.3]) == (0.1 + 0.2) + 0.3 != 0.6


def test_a_battle_leaves_no_floats_to_the_built_in_sum(monkeypatch):
    setup = usual_encounter(shipped_operations(CONTENT)["Six Wings"]).setup
    built_in, callers = sum, set()

    def noting_floats(*args):
        total = built_in(*args)
        if isinstance(total, float):
            callers.add(sys._getframe(1).f_code.co_qualname)
        return total

    monkeypatch.setattr(builtins, "sum", noting_floats)
    assert not Trial(CONTENT, setup, "veteran", "veteran").play(1).error
    assert not callers
