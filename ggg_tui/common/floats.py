"""Arithmetic on floats that comes out the same on every version of Python."""

from collections.abc import Iterable


def float_sum(values: Iterable[float]) -> float:
    """The values added from left to right.

    From Python 3.12, `sum` rounds floats differently. The last digit settles a tie between two of
    the AI's scores, and so would change a seeded game.
    """
    total = 0.0
    for value in values:
        total += value
    return total
