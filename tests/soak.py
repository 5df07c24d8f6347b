"""Many battles of random legal play, with the invariants checked after every answer.

python -m tests.soak [BATTLES]
"""

import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from random import Random

from attrs import evolve

from ggg_tui.sheets.library import operations, units
from tests.invariants import play_checked


def random_setup(seed):
    """A shipped map, with any units on either side."""
    luck, sheets = Random(seed), list(units().values())
    operation = luck.choice(list(operations().values()))
    enemies = tuple(evolve(each, sheet=luck.choice(sheets)) for each in operation.enemies)
    return evolve(operation, enemies=enemies).muster(luck.choices(sheets, k=luck.randint(1, 3)))


def _failure(seed):
    try:
        play_checked(random_setup(seed), seed)
    except Exception:
        return f"seed {seed}\n{traceback.format_exc()[-1500:]}"
    return None


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 1000
    with ProcessPoolExecutor() as pool:
        failures = list(filter(None, pool.map(_failure, range(battles), chunksize=10)))
    print(*failures[:5], f"{battles} battles, {len(failures)} failed", sep="\n")
    sys.exit(bool(failures))
