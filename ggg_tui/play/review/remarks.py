"""What a review says of the orders that it does not call mistakes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ggg_tui.play.review.mistakes import MIN_COST, Case
from ggg_tui.play.review.suspects import Suspect
from ggg_tui.play.review.words import joined, sentence
from ggg_tui.records.unit_names import UnitNames
from ggg_tui.rules.actions.other import BOOST, MANEUVER, MICROMANAGE
from ggg_tui.rules.orders import AIM, Order

MIN_SCORE_GAP = 0.1  # By which the veteran prefers an attack that counts as a good one.
MOST_UNITS = 3


def remarks(suspects: Sequence[Suspect], mistakes: Sequence[Case]) -> Iterator[str]:
    if not mistakes:
        yield f"No order clearly cost {round(100 * MIN_COST)} points or more."
    named = {case.suspect for case in mistakes}
    idle = [each for each in suspects if each not in named and _passed_up_attack(each)]
    by_unit: dict[str, set[int]] = defaultdict(set)
    for each in sorted(idle, key=lambda each: each.span.start.step):
        names = UnitNames(each.turn.battle.state.units)
        by_unit[names.plain(each.turn.unit.id)].add(each.span.round)
    worst = sorted(by_unit, key=lambda name: -len(by_unit[name]))[:MOST_UNITS]
    if clauses := [f"by {name} in {_rounds(by_unit[name])}" for name in worst]:
        yield sentence(f"lesser slips: good attacks were passed up {'; '.join(clauses)}")


def _passed_up_attack(suspect: Suspect) -> bool:
    given, other = suspect.given, suspect.other
    is_idle = isinstance(given, Order) and given.action in (BOOST, MANEUVER, MICROMANAGE)
    attacks = suspect.turn.plan(other).action.offensive and other.action != AIM
    return is_idle and attacks and suspect.score_gap >= MIN_SCORE_GAP


def _rounds(rounds: set[int]) -> str:
    return f"Round{'s' if len(rounds) > 1 else ''} {joined([str(n) for n in sorted(rounds)])}"
