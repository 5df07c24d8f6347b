"""What a review says of the orders that are no key moments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ggg_tui.play.review.mistakes import Case
from ggg_tui.play.review.suspects import Suspect
from ggg_tui.play.review.words import joined
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.actions.other import BOOST, MANEUVER, MICROMANAGE
from ggg_tui.rules.orders import AIM, Order

MIN_SCORE_GAP = 0.1  # By which the veteran prefers an order that counts as passed up.
MIN_HABIT_COST = 0.05  # The chance that a habit must have cost, over all its Turns.
PASSED_UP = "passed up a good attack"
MOST_HABITS = MOST_LISTED = 3


def remarks(suspects: Sequence[Suspect], named: Sequence[Case]) -> Iterator[str]:
    if not any(case.is_mistake for case in named):
        yield "No single order had a clear, large cost."
    told = {case.suspect for case in named}
    rounds: dict[str, set[int]] = defaultdict(set)
    costs: dict[str, float] = defaultdict(float)
    for suspect in suspects:
        name = UnitNames(suspect.turn.battle.state.units).plain(suspect.turn.unit.id)
        found = [] if suspect in told else list(_shortfall(suspect))
        if suspect.unused:
            gain = suspect.span.cost - suspect.cost
            found.append((f"could have used {suspect.unused.name}", gain))
        for words, cost in found:
            rounds[f"{name} {words}"].add(suspect.span.round)
            costs[f"{name} {words}"] += cost
    # One Turn's rough cost proves nothing, but a wasted Turn is a fact.
    habits = (h for h in costs if len(rounds[h]) > 1 or h.endswith(PASSED_UP))
    worst = sorted((h for h in habits if costs[h] >= MIN_HABIT_COST), key=lambda h: -costs[h])
    if clauses := [f"{habit} in {_rounds(rounds[habit])}" for habit in worst[:MOST_HABITS]]:
        yield f"Smaller things add up: {'; '.join(clauses)}."


def _shortfall(suspect: Suspect) -> Iterator[tuple[str, float]]:
    """How an order fell short of the other, with a rough cost. A wasted Turn always counts."""
    if _passed_up_attack(suspect) and suspect.cost > -MIN_HABIT_COST:
        yield PASSED_UP, max(MIN_HABIT_COST, suspect.cost)
    elif suspect.is_plain:
        is_gain = max(suspect.reasons).is_gain
        yield "could have hit harder" if is_gain else "took a needless risk", suspect.cost
    elif _passed_up_action(suspect):
        yield f"could have used {suspect.other.action}", suspect.cost


def _passed_up_attack(suspect: Suspect) -> bool:
    given, other = suspect.given, suspect.other
    is_idle = isinstance(given, Order) and given.action in (BOOST, MANEUVER, MICROMANAGE)
    attacks = suspect.turn.plan(other).action.offensive and other.action != AIM
    return is_idle and attacks and suspect.score_gap >= MIN_SCORE_GAP


def _passed_up_action(suspect: Suspect) -> bool:
    """Whether the veteran much preferred another Action, which is no attack."""
    given, other = suspect.given, suspect.other
    differs = isinstance(given, Order) and given.action != other.action
    attacks = suspect.turn.plan(other).action.offensive
    return differs and not attacks and suspect.score_gap >= MIN_SCORE_GAP


def _rounds(rounds: set[int]) -> str:
    if len(rounds) > MOST_LISTED:
        return f"{len(rounds)} Rounds, from Round {min(rounds)}"
    return f"Round{'s' if len(rounds) > 1 else ''} {joined([str(n) for n in sorted(rounds)])}"
