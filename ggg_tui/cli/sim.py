"""`ggg sim`: plays many battles with no screen, and reports on them."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from ggg_tui.cli import lookup, options, output
from ggg_tui.common import columns
from ggg_tui.common.errors import FAILED, InputError
from ggg_tui.common.rng import fresh_seed
from ggg_tui.data import rule_sets
from ggg_tui.data.content import Content
from ggg_tui.data.goals import objective_text
from ggg_tui.play import rating, threat
from ggg_tui.play.bots import find_ai
from ggg_tui.play.estimate import interval
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.roster import readied
from ggg_tui.play.simulation import Summary, Trial
from ggg_tui.rules.setup import Setup

BAR_WIDTH = 40


def add_arguments(parser: ArgumentParser) -> None:
    add, games = parser.add_argument, options.between(1, 10**6)
    parser.epilog = "Ctrl+C keeps the results so far."
    options.battle(parser)
    options.party(parser)
    add("--season", metavar="CAMPAIGN", help="Play whole Seasons on the autopilot.")
    options.episodes(parser)
    options.rank(parser)
    choices = "How a Season's autopilot picks stops, answers and loot. Default: best."
    add("--choices", choices=("best", "random"), default="best", help=choices)
    options.intents(parser, "hidden, but open with --season")
    add("-n", dest="runs", metavar="N", type=games, default=100, help="How many. Default: 100.")
    options.level(parser, "--squad-ai")
    options.level(parser, "--enemy-ai")
    options.jobs(parser)
    add("--save-dir", metavar="DIR", type=Path, help="Save every battle here.")
    options.flag(parser, "--rate", "First measure the threat of units that have no rating.")
    options.json(parser)


def run(content: Content, args: Namespace) -> int:
    first = fresh_seed() if args.seed is None else args.seed
    seeds, rules = range(first, first + args.runs), rule_sets.typed(args.variant)
    levels = find_ai(args.squad_ai), find_ai(args.enemy_ai)
    if args.save_dir and args.save_dir.is_file():
        raise InputError(f"{args.save_dir}: --save-dir takes a folder, and this is a file")
    if args.season is not None:
        from ggg_tui.cli.sim_seasons import sim_seasons

        return sim_seasons(content, args, seeds, levels, rules)
    if args.rank:
        raise InputError("--rank needs --season")
    chosen = lookup.operation(content, args, first).with_rule_sets(*rules)
    played = chosen.to_setup().with_intents(open=args.intents == "open")
    if party := lookup.roster(content, args):
        played = readied(content, played, party.entrants)
    trial = Trial(content, played, *levels, args.save_dir)
    setup = chosen.basic_setup()  # For the table of units, whose threat is rated by the book.
    for sheet in dict.fromkeys(starter.sheet for starter in setup.everyone if args.rate):
        if threat.measured_rating(content, sheet) is None:
            print(f"Rating {sheet.name} over {rating.BATTLES} battles...", file=sys.stderr)
            rating.rate(content, sheet, args.jobs)
    summary = Summary(output.collect(in_parallel(trial.play, seeds, args.jobs), args.runs))
    for failure in summary.errors:
        print(f"seed {failure.seed}: {failure.error}", file=sys.stderr)
    if args.json:
        rules_on = {"variants": chosen.variants, "packs": content.homebrew.packs}
        output.print_json(_as_json(content, summary, setup, first) | rules_on)
    else:
        under = f", with {', '.join(chosen.variants)}" if chosen.variants else ""
        battles = "1 battle" if len(summary.runs) == 1 else f"{len(summary.runs)} battles"
        print(
            content.homebrew.heading(f"{setup.name}: {battles} from seed {first}{under}"),
            end="\n\n",
        )
        print(*_report(content, summary, setup), sep="\n")
    return FAILED if summary.errors else 0


def _units(content: Content, summary: Summary, setup: Setup) -> Iterator[dict[str, object]]:
    for starter, result in zip(setup.everyone, summary.units, strict=False):
        yield {
            "id": starter.id,
            "name": starter.name,
            "side": starter.side,
            "dealt": round(result.dealt, 1),
            "taken": round(result.taken, 1),
            "survival": round(result.survived, 3),
            "threat": round(threat.rating(content, starter.sheet), 1),
            "rated": threat.measured_rating(content, starter.sheet) is not None,
        }


def _objectives(summary: Summary, setup: Setup) -> Iterator[dict[str, object]]:
    for index, each in enumerate(setup.all_objectives):
        met = round(summary.share_met(index), 3)
        goal = objective_text(each, setup, counts_from_now=index >= len(setup.objectives))
        yield {"goal": goal, "met": met, "optional": each.optional}


def _losses_by_kind(summary: Summary) -> dict[str, int]:
    kinds: Counter[str] = Counter()
    for loss, count in summary.losses:
        kinds[loss.kind] += count
    return dict(kinds.most_common())


def _as_json(content: Content, summary: Summary, setup: Setup, seed: int) -> dict[str, object]:
    total, estimate = len(summary.finished), summary.estimate
    return {
        "runs": len(summary.runs),
        "seed": seed,
        "wins": summary.wins,
        "intervals": {
            who: [round(end, 3) for end in interval(count, total)]
            for who, count in summary.wins.items()
        },
        "estimate": {"squad": round(estimate.share, 3), "error": round(estimate.error, 3)},
        "losses": _losses_by_kind(summary),
        "objectives": list(_objectives(summary, setup)),
        "errors": len(summary.errors),
        "error_seeds": [run.seed for run in summary.errors],
        "rounds": summary.rounds | {"histogram": summary.histogram},
        "intents": summary.intents,
        "units": list(_units(content, summary, setup)),
    }


def _report(content: Content, summary: Summary, setup: Setup) -> Iterator[str]:
    total = len(summary.finished)
    if not total:
        yield f"None was finished. Errors: {len(summary.errors)}"
        return
    yield from output.win_table("Winner", ((*each, total) for each in summary.wins.items()))
    if summary.errors:
        yield f"errors  {len(summary.errors)}"
    estimate = summary.estimate
    low, high = estimate.interval
    yield f"\nAdjusted for luck, the squad wins {estimate.share:.0%} ({low:.0%} to {high:.0%})."
    if summary.losses:
        yield "\nWhy the squad lost"
        yield from (f"{count:4} {loss.text}" for loss, count in summary.losses)
    if setup.all_objectives:
        yield "\nObjectives met"
        for each in _objectives(summary, setup):
            yield f"{each['met']:4.0%} {each['goal']}{' (optional)' if each['optional'] else ''}"
    yield f"\nRounds: median {summary.rounds['median']}, longest {summary.rounds['max']}"
    for rounds, count in summary.histogram.items():
        bar = "#" * ceil(BAR_WIDTH * count / max(summary.histogram.values()))
        yield f"{rounds:4} {bar} {count or ''}".rstrip()
    yield from output.intents_lines(**summary.intents)
    rows = [["Unit", "Side", "Dealt", "Taken", "Survives", "Threat"]]
    units = list(_units(content, summary, setup))
    for unit in units:
        cells = (unit["side"], unit["dealt"], unit["taken"], f"{unit['survival']:.0%}")
        rating = f"{'' if unit['rated'] else '~'}{unit['threat']}"
        rows.append([f"{unit['name']} ({unit['id']})", *map(str, cells), rating])
    yield ""
    yield from columns.table(rows)
    yield "\nA unit that retreats counts as surviving."
    if not all(unit["rated"] for unit in units):
        yield "~ is a guess from the unit's Tier. Add --rate to measure it."
