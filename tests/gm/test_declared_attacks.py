"""The AI's estimate of what declared attacks will cost."""

import pytest

from ggg_tui.gm.declared_attacks import DeclaredAttacks, attackers
from ggg_tui.rules.changes import Change
from ggg_tui.rules.state import Effect
from tests.skirmish import Skirmish, at, grunt, gunner

GUN = gunner(tier="grunt")  # It deals its die.
SHIELDS = Effect("Shields", amount=10)


@pytest.mark.parametrize("are_new", [False, True])
def test_shields_that_stop_either_of_two_attacks_do_not_stop_both(are_new):
    ours = at("B2", grunt(), effects=() if are_new else (SHIELDS,))
    s = Skirmish(A=ours, x=at("E2", GUN), y=at("E4", GUN), intents=True)
    s.declare("Attack", "Gun", "A").declare("Attack", "Gun", "A")
    declared = DeclaredAttacks(s.battle, s.A, attackers(s.battle, s.A))
    changes = {"A": Change(gained=(SHIELDS,))} if are_new else {}
    assert declared.loss([s.x], changes) == declared.loss([s.y], changes) == 0
    assert declared.loss([s.x, s.y], changes) > 0
