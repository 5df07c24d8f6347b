"""Fits the threat ratings to battles between random teams of the shipped units.

python -m tools.threat_ratings [BATTLES] [--write]
"""

import json
import sys
from random import Random
from statistics import fmean, median

from ggg_tui.data.library import shipped_units
from ggg_tui.data.paths import BASE_PACK
from ggg_tui.packs import load_content
from ggg_tui.play import rating
from ggg_tui.play.match import DRAW
from ggg_tui.rules.sheet import Tier

STAGES = (0.1, 0.2, 0.7)  # Teams are matched by what the stages before have shown.
RULEBOOK = {Tier.GRUNT: 1.0, Tier.PC: 2.0, Tier.RIVAL: 2.0, Tier.BOSS: 4.0}


def fit(results, ratings, steepness):
    """The ratings, scaled so that the median Grunt is 1, and the steepness that fit best."""
    own = {s: [r for r in results if s in r[0].ours + r[0].theirs] for s in ratings}
    for _ in range(4):
        for sheet in ratings:
            ratings[sheet] = rating.refit(sheet, own[sheet], ratings, steepness)
        tries = [steepness * factor for factor in (0.7, 0.85, 0.95, 1, 1.05, 1.15, 1.4)]
        steepness = max(tries, key=lambda k: rating.likelihood(results, ratings, k))
    scale = median(value for sheet, value in ratings.items() if sheet.tier is Tier.GRUNT)
    return {sheet: value / scale for sheet, value in ratings.items()}, steepness


def both_sides_did_damage(battle, run):
    sides = run.units[: len(battle.ours)], run.units[len(battle.ours) :]
    return all(sum(unit.dealt for unit in side) for side in sides)


def report(results, ratings, steepness):
    errors = [(battle, run) for battle, run in results if run.error]
    for battle, run in errors[:10]:
        print([s.name for s in battle.ours], [s.name for s in battle.theirs], run.seed, run.error)
    fought = [(battle, run) for battle, run in results if not run.error]
    contested = [(battle, run) for battle, run in fought if both_sides_did_damage(battle, run)]
    draws = sum(run.winner == DRAW for _, run in contested)
    share = draws / len(contested)
    print(f"{len(results)} battles, {len(errors)} errors")
    print(f"Draws: {draws} of {len(contested)} in which both sides did Damage ({share:.2%})")
    print(f"Draws in all: {sum(run.winner == DRAW for _, run in fought)}")
    print(f"Median Rounds: {median(run.rounds for _, run in fought)}; steepness {steepness:.2f}")
    for sheet, value in ratings.items():
        drawn = fmean(r.winner == DRAW for b, r in contested if sheet in b.ours + b.theirs)
        print(f"  {value:5.2f}  {sheet.name} ({sheet.tier}), {drawn:.1%} drawn")


def main(battles, write):
    content = load_content()
    units, rng, results = list(shipped_units(content).values()), Random(1), []
    ratings, steepness = {sheet: RULEBOOK[sheet.tier] for sheet in units}, 4.0
    for share in STAGES:
        seeds = range(len(results), len(results) + round(share * battles))
        batch = [
            rating.random_battle(content, rng, units[n % len(units)], ratings, n) for n in seeds
        ]
        results += rating.play_all(batch)
        ratings, steepness = fit([r for r in results if not r[1].error], ratings, steepness)
    report(results, ratings, steepness)
    if write:
        lines = ["# Written by `python -m tools.threat_ratings --write`."]
        lines += [f"steepness = {steepness:.2f}", "", "[ratings]"]
        lines += (f"{json.dumps(sheet.name)} = {value:.2f}" for sheet, value in ratings.items())
        (BASE_PACK / "threat.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(next((int(n) for n in sys.argv[1:] if n.isdecimal()), 10_000), "--write" in sys.argv)
