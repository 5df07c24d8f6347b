"""Checks the review's mistakes by playing out both the order given and the better one.

    python -m tests.benchmarks.review [BATTLES] [--seed SEED] [--bots BOT,BOT] [--plays N]

The bots take turns to fly the squad against the veteran. Each order is played to the end by
veterans, on the whole battle with its secrets, with common dice and with the luck taken out.
"""

from argparse import ArgumentParser
from functools import partial
from math import inf
from statistics import fmean
from time import process_time
from typing import NamedTuple

from ggg_tui.common.memory import UNWATCHED, tune_gc
from ggg_tui.data.operation import GM, PLAYER
from ggg_tui.gm import LEVELS
from ggg_tui.gm.chance.orders import Estimate, Rollout
from ggg_tui.gm.veteran import Veteran
from ggg_tui.play.match import Match
from ggg_tui.play.parallel import in_parallel
from ggg_tui.play.review.reviewer import Reviewer
from ggg_tui.records.record import Seat
from ggg_tui.rules.arithmetic import D10
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.turn import Turn
from ggg_tui.rules.views import view
from tests.benchmarks.varied_battles import shipped, skirmish, teams
from tests.content import CONTENT

FIRST_SEED = 6000  # The review's thresholds were chosen on lower ones.
BOTS = "recruit", "sloppy", "veteran"  # The sloppy bot is a veteran that is sometimes random.
SLOPPINESS = 4  # It gives a random answer on one Turn in so many.
FEWEST_PLAYS, SETTLED = 10, 2.5  # Play-outs stop once the gap is so many standard errors from 0.


class Checked(NamedTuple):
    bot: str
    rounds: int
    seconds: float
    luck: float
    unexplained: float
    slips: int
    mistakes: list[tuple[float, Estimate]]  # The cost that was claimed, and the one found.


def played(bot, seed):
    make = (shipped, skirmish, teams)[seed // len(BOTS) % 3]
    setup = make(seed).with_intents(open=seed % 4 > 0)
    player = Seat(PLAYER, "Squad", "" if bot == "sloppy" else bot)
    match = Match.begin(CONTENT, setup, (player, Seat(GM, "GM", "veteran")), seed)
    while decision := match.decision:
        if decision.seat != PLAYER or player.ai:
            match.advance()
            continue
        noise = hashed_number(seed, "sloppy", len(match.record.steps))
        level = "random" if isinstance(decision, Turn) and noise % SLOPPINESS == 0 else "veteran"
        match.answer(LEVELS[level].decide(decision, match.view_of(PLAYER), noise).answer)
    return match.record


class FairVeteran(Veteran):
    """A veteran that is handed the whole battle, and looks only at its seat's view."""

    def decide(self, request, battle, seed):
        return super().decide(request, view(battle, battle.setup.side_of(request.seat)), seed)


def result(suspect, answer, sample):
    """The side's result after this answer, less its luck. The dice are not the review's."""
    lap, place = divmod(sample, D10)
    rollout = Rollout(suspect.span.start.battle, -1 - lap, place)
    rollout.play([answer], FairVeteran(), turns=10**6, most_answers=inf)
    return rollout.chance(suspect.turn.unit.side)


def true_cost(suspect, plays):
    gaps = []
    for sample in range(plays):
        gaps.append(result(suspect, suspect.other, sample) - result(suspect, suspect.given, sample))
        cost = Estimate.of(gaps)
        if len(gaps) >= FEWEST_PLAYS and abs(cost.mean) > SETTLED * cost.error:
            break
    return cost


def check(bots, plays, seed):
    bot = bots[seed % len(bots)]
    record = played(bot, seed)
    reviewer, began = Reviewer(CONTENT, record), process_time()
    list(reviewer.steps())
    seconds = process_time() - began
    named = [case for case in reviewer.named if case.is_mistake]
    mistakes = [(case.cost.mean, true_cost(case.suspect, plays)) for case in named]
    slips = len(reviewer.named) - len(named)
    luck, unexplained = reviewer.review.luck, reviewer.review.unexplained
    return Checked(bot, record.latest.round, seconds, luck, unexplained, slips, mistakes)


def summary(title, battles):
    mistakes = [each for battle in battles for each in battle.mistakes]
    unexplained = 100 * fmean(abs(each.unexplained) for each in battles)
    line = f"{title}: {len(battles)} battles, each with {unexplained:.0f} points unexplained"
    line += f", {fmean(each.slips for each in battles):.2f} slips"
    line += f" and {len(mistakes) / len(battles):.2f} mistakes"
    if mistakes:
        right = sum(found.mean > 0 for _, found in mistakes)
        claimed, found = fmean(c for c, _ in mistakes), fmean(f.mean for _, f in mistakes)
        line += f"; the better order won more in {right} of {len(mistakes)}"
        line += f", by {100 * found:.1f} points against {100 * claimed:.1f} claimed"
    luck = Estimate.of([100 * each.luck for each in battles])
    line += f"; mean luck {luck.mean:+.1f} ± {luck.error:.1f}"
    slowest = max(battles, key=lambda each: each.seconds)
    return f"{line}; slowest review {slowest.seconds:.1f} s ({slowest.rounds} Rounds)"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="?", type=int, default=60)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--bots", default=",".join(BOTS))
    parser.add_argument("--plays", type=int, default=40, help="the most play-outs of an order")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    bots, seeds = args.bots.split(","), range(args.seed, args.seed + args.battles)
    checked = []
    tune_gc(UNWATCHED)  # As `ggg review` does.
    for seed, each in zip(
        seeds, in_parallel(partial(check, bots, args.plays), seeds, args.jobs), strict=True
    ):
        checked.append(each)
        costs = (f"{c:.2f} is {f.mean:.2f} ± {f.error:.2f}" for c, f in each.mistakes)
        print(
            seed,
            each.bot,
            f"{each.rounds} Rounds, {each.seconds:.1f} s",
            *costs,
            sep="; ",
            flush=True,
        )
    for bot in bots:
        print(summary(bot, [each for each in checked if each.bot == bot]))
    print(summary("All", checked))
