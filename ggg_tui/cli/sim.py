from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ggg_tui.cli import common

Level = Annotated[str, typer.Option(metavar="LEVEL", help=common.LEVEL_HELP)]


def sim(
    operation: common.OperationName = None,
    squad: common.Squad = None,
    against: common.Against = None,
    runs: Annotated[int, typer.Option("-n", min=1, max=10**6, help="How many battles.")] = 100,
    seed: common.Seed = None,
    squad_ai: Level = "veteran",
    enemy_ai: Level = "veteran",
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes. Default: one for each core.")
    ] = None,
    save_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="Save every battle here.")
    ] = None,
    json: common.Json = False,
) -> None:
    """Play many battles with no screen, and report who wins."""
    from ggg_tui.play.match import fresh_seed
    from ggg_tui.play.simulation import Summary, Trial, simulate

    setup = common.operation(operation, squad, against).muster()
    trial = Trial(setup, common.level(squad_ai), common.level(enemy_ai), save_dir)
    first = fresh_seed() if seed is None else seed
    played = simulate(trial, range(first, first + runs), min(runs, jobs or os.cpu_count() or 1))
    with typer.progressbar(played, runs, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        summary = Summary(list(bar))

    for run in summary.errors:
        print(f"seed {run.seed}: {run.error}", file=sys.stderr)
    if json:
        figures = {"wins": summary.wins, "errors": len(summary.errors), "rounds": summary.rounds}
        common.print_json({"runs": runs, "seed": first, **figures})
    else:
        print(f"{setup.name}: {runs} battles from seed {first}")
        for winner, count in summary.wins.items():
            print(f"  {winner:6} {count:6} {count / runs:5.0%}")
        print(f"Rounds: median {summary.rounds['median']}, longest {summary.rounds['max']}")
    if summary.errors:
        raise typer.Exit(common.FAILED)
