"""Generated skirmishes for random squads: each must be legal and fair, and end without error.

python -m tests.benchmarks.skirmishes [BATTLES]
"""

import sys
from collections import defaultdict
from statistics import fmean, median

from ggg_tui.common.rng import Rng
from ggg_tui.data.build_rules import BuildRules
from ggg_tui.data.library import shipped_units
from ggg_tui.play.generator import DIFFICULTIES, skirmish
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import Trial
from ggg_tui.rules.sheet import Tier
from tests.content import CONTENT


def generated(seed):
    rng, difficulty = Rng(seed), list(DIFFICULTIES)[seed % len(DIFFICULTIES)]
    heroes = [sheet for sheet in shipped_units(CONTENT).values() if sheet.tier is Tier.PC]
    return skirmish(
        CONTENT, seed, rng.shuffled(heroes)[: rng.between(1, 4)], difficulty
    ), difficulty


def play(seed):
    operation, difficulty = generated(seed)
    for posting in operation.enemies:
        assert not list(BuildRules(CONTENT, posting.sheet).problems()), (seed, posting.sheet.name)
    main = next((each.task for each in operation.objectives if not each.optional), "")
    mission = main or ("leader" if operation.enemies[0].leader else "rout")
    return (
        difficulty,
        str(mission),
        Trial(CONTENT, operation.to_setup(), "veteran", "veteran").play(seed),
    )


if __name__ == "__main__":
    results = list(in_parallel(play, range(int(sys.argv[1]) if sys.argv[1:] else 1000)))
    errors = [run for _, _, run in results if run.error]
    print(f"{len(results)} skirmishes, {len(errors)} errors", *errors[:5], sep="\n")
    groups = defaultdict(list)
    for difficulty, mission, run in results:
        groups[0, difficulty].append(run)
        groups[1, mission].append(run)
    for (_, name), runs in sorted(groups.items(), key=lambda group: group[0][0]):
        won, rounds = fmean(r.winner == "squad" for r in runs), median(r.rounds for r in runs)
        print(f"{name:10} {len(runs):4} battles, {won:4.0%} won, {rounds:g} Rounds")
    sys.exit(bool(errors))
