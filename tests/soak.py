"""Many battles of random legal play, with the invariants checked after every answer.

python -m tests.soak [BATTLES]
"""

import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from random import Random

from attrs import evolve

from ggg_tui.rules.grid import Environment, Zone
from ggg_tui.rules.sheet import Tier
from ggg_tui.sheets.library import operations
from ggg_tui.sheets.operation import Posting
from ggg_tui.sheets.random_build import random_build
from ggg_tui.sheets.unit_file import read_unit
from tests.invariants import play_checked

TIERS = (Tier.PC, Tier.PC, Tier.RIVAL, Tier.GRUNT, Tier.BOSS)


def _combining(luck, names):
    """For each of a side's units, the Combination that it must have."""
    kind = luck.choice(["God Combination", "Unison Combination", "Component Unit"])
    if kind == "God Combination":
        return [[f"{kind} ({', '.join(names)})"] for _ in names]
    if kind == "Component Unit":
        return [[f"{kind} ({names[1]})"], *([] for _ in names[1:])]
    return [[f"{kind} ({', '.join(n for n in names if n != name)})"] for name in names]


def random_side(luck, names):
    names = names[: luck.randint(1, len(names))]
    if len(names) > 1 and luck.random() < 0.25:
        builds = [(Tier.PC, other) for other in _combining(luck, names)]
    else:
        builds = [(luck.choice(TIERS), ()) for _ in names]
    return [
        read_unit(random_build(luck, name, tier, luck.randint(1, 4), other), name)
        for name, (tier, other) in zip(names, builds, strict=True)
    ]


def random_setup(seed):
    """A shipped map in any environment, with random legal builds on both sides."""
    luck = Random(seed)
    operation = luck.choice(list(operations().values()))
    field = evolve(operation.field, environment=luck.choice([Environment.LAND, *Environment]))
    theirs = random_side(luck, ["Xenon", "Yarrow", "Zephyr"])
    enemies = tuple(Posting(sheet, Zone(8, 2 + n)) for n, sheet in enumerate(theirs))
    ours = random_side(luck, ["Alder", "Birch", "Cedar"])
    return evolve(operation, field=field, enemies=enemies).muster(ours)


def _failure(seed):
    try:
        play_checked(random_setup(seed), seed)
    except Exception:
        return f"seed {seed}\n{traceback.format_exc()[-900:]}"
    return None


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 1000
    with ProcessPoolExecutor() as pool:
        failures = list(filter(None, pool.map(_failure, range(battles), chunksize=10)))
    print(
        *{f.splitlines()[-1][:40]: f for f in failures}.values(),
        f"{battles} battles, {len(failures)} failed",
        sep="\n",
    )
    sys.exit(bool(failures))
