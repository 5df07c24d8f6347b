"""No result falls outside its forecast. `tests/consequence_soak.py` does the checking."""

import pytest

from ggg_tui.rules import responses
from ggg_tui.rules.hooks import Ability
from tests.consequence_soak import check
from tests.sweeps import in_soak

SEEDS = range(6)


@pytest.mark.parametrize("least", [2, in_soak(len(SEEDS))])
def test_orders_and_options_stay_within_what_was_stated(least):
    wanted = {"Slam", "Extreme Terrain", "Not so Fast", "a granted Action"}
    checked = check(SEEDS[:least])
    for seed in SEEDS[least:]:
        if not checked.keys() >= wanted:
            checked += check([seed])
    assert checked.keys() >= wanted


def test_an_unstated_harm_is_noticed(monkeypatch):
    monkeypatch.setattr(Ability.registry["Slam"], "foresee_attack", lambda *_: ())
    with pytest.raises(AssertionError, match="cause='Slam'"):
        check(SEEDS)


def test_an_unflagged_reaction_is_noticed(monkeypatch):
    monkeypatch.setattr(responses, "_to_attack", lambda *_: ())
    with pytest.raises(AssertionError, match="not flagged"):
        check(SEEDS)
