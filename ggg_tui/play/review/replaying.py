"""Plays a span again with its recorded dice, to measure its luck and to ask the veteran."""

from collections import defaultdict, deque
from typing import NamedTuple

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.chance.luck import LuckMeter
from ggg_tui.play.review.spans import Knowledge, Span, seat_answer
from ggg_tui.play.review.work import Work
from ggg_tui.records.record import Step
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.options import Option
from ggg_tui.rules.orders import PASS, Answer
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, IllegalAnswerError, SeatRequest
from ggg_tui.rules.state import State
from ggg_tui.rules.views import view
from ggg_tui.rules.windows import Reaction, find_option


class Departure(NamedTuple):
    """An answer in the middle of a span that is not the one that the veteran would have given."""

    step: Step
    before: tuple[Answer, ...]  # The answers and dice that lead to it from the span's start.
    veterans: Choice
    passed_up: Option | None  # The veteran's reaction, if the seat used none.


class Replayed(NamedTuple):
    luck: dict[str, float]  # By the seat that rolled.
    departures: list[Departure]


def replay(span: Span, knowledge: Knowledge, measured: set[str], work: Work) -> Replayed | None:
    """A span's luck and departures, or None if it plays out differently under today's rules."""
    battle, meter = knowledge.whole(span.start.state.copy()), LuckMeter(rounds=1)
    referee = Referee(battle, lambda _, *roll: meter(knowledge.known(battle.state), *roll))
    given, departures = list[Answer](), list[Departure]()
    dice = deque(span.dice)
    work.spend_on_chance(battle)
    try:
        for step in span.answers:
            if (request := referee.decision) and given and step.seat in measured:
                departures += _departure(battle, request, step, given, work)
            given.append(seat_answer(step))
            referee.answer(given[-1])
            while isinstance(roll := referee.request, Dice):
                faces = tuple(dice.popleft() for _ in range(min(roll.count, len(dice))))
                referee.answer(faces)
                given.append(faces)
    except IllegalAnswerError:
        return None
    if dice or not referee.at_checkpoint or _outline(battle.state) != _outline(span.end.state):
        return None
    luck: dict[str, float] = defaultdict(float)
    for each in meter.rolls:  # A roll that no unit makes is the GM's.
        luck[battle[each.unit].seat if each.unit else battle.setup.starters[-1].seat] += each.luck
    return Replayed(luck, departures)


def _departure(
    battle: Battle, request: SeatRequest, step: Step, given: list[Answer], work: Work
) -> list[Departure]:
    veterans = work.veteran.decide(request, view(battle, battle.setup.side_of(request.seat)), 0)
    if veterans.answer == step.answer:
        return []
    options = request.options if isinstance(request, Reaction) and step.answer == PASS else []
    option = find_option(options, veterans.answer)
    return [Departure(step, tuple(given), veterans, option)]


def _outline(state: State) -> list[object]:
    units = [(u.id, u.zone, u.damage, u.maimed, u.fate) for u in state.units.values()]
    return [state.round, state.turn, state.outcome, *units]
