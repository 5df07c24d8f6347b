"""`ggg sim --season`: plays whole Seasons on the autopilot, and reports on them."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from ggg_tui.cli import output, season_lookup
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.data.content import Content
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.simulation import median_and_max
from ggg_tui.season.campaign_list import find_campaign
from ggg_tui.season.simulation import SeasonResult, SeasonTrial


def sim_seasons(
    content: Content, args: Namespace, seeds: range, levels: tuple[str, str], rules: tuple[str, ...]
) -> int:
    if args.operation is not None or args.against is not None:
        raise InputError("--season makes its own operations and enemies")
    campaign = find_campaign(content, args.season)
    season_lookup.check_rank(content, campaign, args.rank)
    length, ready = (
        season_lookup.length(args.episodes),
        season_lookup.ready_squad(campaign, args.squad),
    )
    crew = () if ready else season_lookup.crew(content, args.squad)
    open_intents = args.intents != "hidden"
    trial = SeasonTrial(
        content,
        campaign.key,
        length,
        crew,
        *levels,
        args.save_dir,
        rules,
        open_intents,
        args.choices,
        args.rank,
        ready,
        season_lookup.veterans(content, args),
    )
    runs = output.collect(in_parallel(trial.play, seeds, args.jobs), len(seeds))
    errors, ended = [run for run in runs if run.error], [run for run in runs if not run.error]
    for run in errors:
        print(f"seed {run.seed}: {run.error}", file=sys.stderr)
    if args.json:
        failures = {"errors": len(errors), "error_seeds": [run.seed for run in errors]}
        asked = {
            "runs": len(runs),
            "seed": seeds[0],
            "rank": args.rank,
            "packs": content.homebrew.packs,
        }
        output.print_json({**asked, **_as_json(ended), **failures})
    else:
        rank = f", at rank {args.rank}" if args.rank else ""
        print(
            content.homebrew.heading(
                f"{campaign.name}: {len(runs)} Seasons from seed {seeds[0]}{rank}"
            ),
            end="\n\n",
        )
        print(*_report(ended), f"Errors: {len(errors)}", sep="\n")
    return FAILED if errors else 0


def _mean_deaths(runs: list[SeasonResult]) -> float:
    return round(fmean([run.deaths for run in runs] or [0]), 2)


def _intents(runs: list[SeasonResult]) -> dict[str, int]:
    return {"kept": sum(run.kept for run in runs), "foiled": sum(run.foiled for run in runs)}


def _gains(runs: list[SeasonResult]) -> dict[str, float]:
    """The mean number of parts and of Prototypes that a run gained."""
    return {
        "salvage": round(fmean([run.parts for run in runs] or [0]), 2),
        "prototypes": round(fmean([len(run.prototypes) for run in runs] or [0]), 2),
    }


def _seen(runs: list[SeasonResult]) -> dict[str, int]:
    """How many different Scenes, enemies and Prototypes all the runs had."""
    return {
        "scenes": len({title for run in runs for title in run.scenes}),
        "enemies": len({name for run in runs for each in run.battles for name in each.enemies}),
        "prototypes": len({name for run in runs for name in run.prototypes}),
    }


def _as_json(runs: list[SeasonResult]) -> dict[str, object]:
    won = sum(run.won for run in runs)
    return {
        "wins": {"squad": won, "enemy": len(runs) - won, "draw": 0},
        "rounds": median_and_max([each.rounds for run in runs for each in run.battles]),
        "lost_in": dict(sorted(Counter(run.last_episode for run in runs if not run.won).items())),
        "deaths": _mean_deaths(runs),
        "intents": _intents(runs),
        "gains": _gains(runs),
        "seen": _seen(runs),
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
        totals = Counter(name for name, _ in results)
        wins = Counter(name for name, won in results if won)
        yield from output.win_table(title, ((n, wins[n], totals[n]) for n in totals))
        yield ""
    yield f"Pilots lost: {_mean_deaths(runs)} a Season"
    yield "Gained: {salvage} parts and {prototypes} Prototypes a Season".format(**_gains(runs))
    yield "Seen: {scenes} Scenes, {enemies} enemies and {prototypes} Prototypes".format(
        **_seen(runs)
    )
    yield from output.intents_lines(**_intents(runs))
