"""An operation's difficulty, for the commands that print it."""

import sys

from ggg_tui.data.operation import Operation

VERSUS = "Versus"  # In place of a grade, for a map whose sides are yet to be chosen.


def grade_of(operation: Operation, *, rate: bool) -> str:
    """An operation's grade with its own squad and open intents. `rate` measures an unrated one."""
    # Imported here, since checking a unit needs none of the AI.
    from ggg_tui.play.difficulty import difficulty, measure, remember, usual_encounter

    if operation.versus:
        return VERSUS
    encounter = usual_encounter(operation)
    if rate and not difficulty(encounter).rated:
        print(f"Rating {operation.name}...", file=sys.stderr)
        for total in measure(encounter, difficulty(encounter), jobs=None):
            remember(encounter, total)
    return difficulty(encounter).grade
