"""Every combination of the optional rule sets, on the shipped operations in turn.

    python -m tests.benchmarks.variants [BATTLES] [--designs]

With `--designs`, the units are random builds with random designs. The random AI and the veteran
take turns at them, the invariants are checked after every answer, and each save is verified.
"""

import sys
import traceback
from functools import partial
from itertools import combinations

from ggg_tui.data.library import shipped_operations
from ggg_tui.data.rule_sets import installed
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import BattleResult, Summary, Trial
from tests.content import CONTENT
from tests.invariants import play_checked
from tests.soak import random_setup, round_trip

MIXES = [mix for size in (1, 2, 3) for mix in combinations(installed(), size)]


def shipped(variants, seed):
    operations = [each for each in shipped_operations(CONTENT).values() if not each.variants]
    operation = operations[seed % len(operations)].with_rule_sets(*variants)
    return Trial(CONTENT, operation.to_setup(), "veteran", "veteran").play(seed)


def designed(variants, seed):
    try:
        match = play_checked(random_setup(seed, variants), seed, ("random", "veteran")[seed % 2])
        round_trip(match.record)
    except Exception:
        return BattleResult(seed, error=traceback.format_exc(-5))
    return BattleResult(seed, match.outcome.winner or "draw", match.battle.state.round)


if __name__ == "__main__":
    battles = next((int(n) for n in sys.argv[1:] if n.isdecimal()), 500)
    play, errors = designed if "--designs" in sys.argv else shipped, 0
    for place, mix in enumerate([(), *MIXES] if play is shipped else MIXES):
        first = place * battles if play is designed else 0
        summary = Summary(list(in_parallel(partial(play, mix), range(first, first + battles))))
        print(" + ".join(mix) or "none", summary.wins, summary.rounds, flush=True)
        print(*(f"seed {run.seed}: {run.error}\n" for run in summary.errors[:4]), end="")
        errors += len(summary.errors)
    print(f"{errors} errors")
    sys.exit(bool(errors))
