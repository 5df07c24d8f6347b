"""An operation's difficulty, for the commands that print it."""

from __future__ import annotations

import sys
from argparse import ArgumentParser

from ggg_tui.cli import options
from ggg_tui.data.operation import Operation


def declare(parser: ArgumentParser) -> None:
    options.flag(parser, "--rate", "First play each unrated operation, to find its difficulty.")


def grade_of(operation: Operation, *, rate: bool) -> str:
    """Its grade with its own squad. With `rate`, one that is unrated is measured now."""
    # Imported here, since checking a unit needs none of the AI.
    from ggg_tui.play.difficulty import Encounter, difficulty, measure, remember

    if operation.versus:
        return "Versus"
    encounter = Encounter(operation.content, operation.to_setup())
    if rate and not difficulty(encounter).rated:
        print(f"Rating {operation.name}...", file=sys.stderr)
        for total in measure(encounter, difficulty(encounter), jobs=None):
            remember(encounter, total)
    return difficulty(encounter).grade
