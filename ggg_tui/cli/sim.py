from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ggg_tui.cli import common
from ggg_tui.cli.sim_seasons import sim_seasons
from ggg_tui.errors import InputError

if TYPE_CHECKING:
    from ggg_tui.play.simulation import Summary
    from ggg_tui.rules.setup import Setup

Level = Annotated[str, typer.Option(metavar="LEVEL", help=common.LEVEL_HELP)]
BAR = 40


def sim(
    operation: common.OperationName = None,
    squad: common.Squad = None,
    against: common.Against = None,
    season: Annotated[
        str | None, typer.Option(metavar="CAMPAIGN", help="Play whole Seasons on the autopilot.")
    ] = None,
    episodes: common.Episodes = 6,
    runs: Annotated[int, typer.Option("-n", min=1, max=10**6, help="How many games.")] = 100,
    seed: common.Seed = None,
    difficulty: common.Difficulty = "fair",
    squad_ai: Level = "veteran",
    enemy_ai: Level = "veteran",
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes. Default: one for each core.")
    ] = None,
    variant: common.Variants = None,
    save_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="Save every battle here.")
    ] = None,
    rate: Annotated[
        bool, typer.Option("--rate", help="First measure the threat of units that have no rating.")
    ] = False,
    json: common.Json = False,
) -> None:
    """Play many battles with no screen, and report who wins. Ctrl+C keeps the results so far."""
    from ggg_tui.play import threat
    from ggg_tui.play.match import fresh_seed
    from ggg_tui.play.parallel import in_parallel
    from ggg_tui.play.simulation import Summary, Trial

    first, rules = fresh_seed() if seed is None else seed, common.variants(variant)
    if season is not None:
        from ggg_tui.season.autopilot import SeasonTrial

        if operation is not None or against is not None:
            raise InputError("--season makes its own operations and enemies")
        terms = common.campaign(season), common.length(episodes), common.crew(squad)
        levels = common.level(squad_ai), common.level(enemy_ai)
        seeds = range(first, first + runs)
        sim_seasons(SeasonTrial(*terms, *levels, save_dir, rules), seeds, jobs, json=json)
        return
    chosen = common.operation(operation, squad, against, first, difficulty).under_rules(*rules)
    trial = Trial(chosen.muster(), common.level(squad_ai), common.level(enemy_ai), save_dir)
    setup = chosen.by_the_book()  # For the table of units, whose threat is rated by the book.
    for sheet in dict.fromkeys(starter.sheet for starter in setup.starters if rate):
        if threat.measured(sheet) is None:
            print(f"Rating {sheet.name} over {threat.BATTLES} battles...", file=sys.stderr)
            threat.rate(sheet, jobs)
    summary = Summary(
        common.gathered(in_parallel(trial.play, range(first, first + runs), jobs), runs)
    )
    for run in summary.errors:
        print(f"seed {run.seed}: {run.error}", file=sys.stderr)
    if json:
        common.print_json(_as_json(summary, setup, first) | {"variants": chosen.variants})
    else:
        under = f", with {', '.join(chosen.variants)}" * bool(chosen.variants)
        print(f"{setup.name}: {len(summary.runs)} battles from seed {first}{under}\n")
        print(*_report(summary, setup), sep="\n")
    if summary.errors:
        raise typer.Exit(common.FAILED)


def _units(summary: Summary, setup: Setup) -> Iterator[dict[str, object]]:
    from ggg_tui.play import threat

    for starter, showing in zip(setup.starters, summary.units, strict=False):
        yield {
            "id": starter.id,
            "name": starter.name,
            "side": starter.side,
            "dealt": round(showing.dealt, 1),
            "taken": round(showing.taken, 1),
            "survival": round(showing.survived, 3),
            "threat": round(threat.rating(starter.sheet), 1),
            "rated": threat.measured(starter.sheet) is not None,
        }


def _as_json(summary: Summary, setup: Setup, seed: int) -> dict[str, object]:
    from ggg_tui.play.simulation import interval

    total = len(summary.finished)
    return {
        "runs": len(summary.runs),
        "seed": seed,
        "wins": summary.wins,
        "intervals": {
            who: [round(end, 3) for end in interval(count, total)]
            for who, count in summary.wins.items()
        },
        "errors": len(summary.errors),
        "error_seeds": [run.seed for run in summary.errors],
        "rounds": summary.rounds | {"histogram": summary.histogram},
        "units": list(_units(summary, setup)),
    }


def _report(summary: Summary, setup: Setup) -> Iterator[str]:
    total = len(summary.finished)
    yield from common.table(
        common.shares("Winner", ((*each, total) for each in summary.wins.items()))
    )
    yield from [f"errors  {len(summary.errors)}"] * bool(summary.errors)
    yield f"\nRounds: median {summary.rounds['median']}, longest {summary.rounds['max']}"
    for rounds, count in summary.histogram.items():
        bar = "#" * -(-BAR * count // max(summary.histogram.values()))
        yield f"{rounds:4} {bar} {count or ''}".rstrip()
    rows = [["Unit", "Side", "Dealt", "Taken", "Survives", "Threat"]]
    units = list(_units(summary, setup))
    for unit in units:
        figures = (unit["side"], unit["dealt"], unit["taken"], f"{unit['survival']:.0%}")
        rating = f"{'' if unit['rated'] else '~'}{unit['threat']}"
        rows.append([f"{unit['name']} ({unit['id']})", *map(str, figures), rating])
    yield ""
    yield from common.table(rows)
    yield "\nA unit that retreats counts as surviving."
    if not all(unit["rated"] for unit in units):
        yield "~ is a guess from the unit's Tier. Add --rate to measure it."
