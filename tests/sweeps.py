"""Sweeps that the suite only samples. `pytest -m soak` runs the rest."""

from itertools import cycle, product

import pytest


def in_soak(*values):
    """One case of a parametrized test, left to the soak."""
    return pytest.param(*values, marks=pytest.mark.soak)


def sampled(cases, kept):
    """The cases of a test with one parameter. All but the first `kept` are left to the soak."""
    return [case if place < kept else in_soak(case) for place, case in enumerate(cases)]


def sampled_pairs(longer, shorter):
    """Every pair from two lists. The suite keeps just enough of them to use each value."""
    kept = list(zip(longer, cycle(shorter)))
    return [pair if pair in kept else in_soak(*pair) for pair in product(longer, shorter)]
