"""Sweeps that the suite only samples. `pytest -m soak` runs the rest."""

import pytest


def in_soak(*values):
    """One case of a parametrized test, left to the soak."""
    return pytest.param(*values, marks=pytest.mark.soak)


def sampled(cases, kept):
    """The cases of a test with one parameter. All but the first `kept` are left to the soak."""
    return [case if place < kept else in_soak(case) for place, case in enumerate(cases)]
