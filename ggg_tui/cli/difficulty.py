"""An operation's difficulty, for the commands that print it."""

import sys

from ggg_tui.data.operation import Operation


def grade_of(operation: Operation, *, rate: bool) -> str:
    """An operation's grade with its own squad. With `rate`, an unrated one is measured first."""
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
