"""`ggg sim --season`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from ggg_tui.cli import output
from ggg_tui.common.errors import FAILED
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import median_and_max
from ggg_tui.season.autopilot import SeasonResult, SeasonTrial
from ggg_tui.season.campaign import campaign_by_key


def sim_seasons(trial: SeasonTrial, seeds: range, jobs: int | None, *, json: bool) -> int:
    runs = output.gathered(in_parallel(trial.play, seeds, jobs), len(seeds))
    errors, ended = [run for run in runs if run.error], [run for run in runs if not run.error]
    for run in errors:
        print(f"seed {run.seed}: {run.error}", file=sys.stderr)
    if json:
        failures = {"errors": len(errors), "error_seeds": [run.seed for run in errors]}
        output.print_json({"runs": len(runs), "seed": seeds[0], **_as_json(ended), **failures})
    else:
        name = campaign_by_key(trial.content, trial.campaign).name
        print(f"{name}: {len(runs)} Seasons from seed {seeds[0]}\n")
        print(*_report(ended), f"Errors: {len(errors)}", sep="\n")
    return FAILED if errors else 0


def _deaths(runs: list[SeasonResult]) -> float:
    return round(fmean([run.deaths for run in runs] or [0]), 2)


def _as_json(runs: list[SeasonResult]) -> dict[str, object]:
    won = sum(run.won for run in runs)
    return {
        "wins": {"squad": won, "enemy": len(runs) - won, "draw": 0},
        "rounds": median_and_max([each.rounds for run in runs for each in run.battles]),
        "lost_in": dict(sorted(Counter(len(run.battles) for run in runs if not run.won).items())),
        "deaths": _deaths(runs),
    }


def _report(runs: list[SeasonResult]) -> Iterator[str]:
    battles = [each for run in runs for each in run.battles]
    tables = {
        "Seasons": [(name, run.won) for run in runs for name in ("All", run.squad)],
        "Battles": [(f"Episode {each.episode}", each.result == "victory") for each in battles],
    }
    tables["Battles"] += sorted(
        (f"Risk {each.terms.risk.rank}, {each.terms.risk}", each.result == "victory")
        for each in battles
    )
    for title, results in tables.items():
        totals, wins = (
            Counter(name for name, _ in results),
            Counter(name for name, won in results if won),
        )
        yield from output.shares(title, ((n, wins[n], totals[n]) for n in totals))
        yield ""
    yield f"Pilots lost: {_deaths(runs)} a Season"
