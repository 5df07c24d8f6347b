"""`ace`: the veteran's best few orders, each played out for a while with imagined dice."""

from __future__ import annotations

from collections import Counter
from itertools import count
from statistics import fmean

from ggg_tui.gm.bot import Choice
from ggg_tui.gm.ideas import Idea
from ggg_tui.gm.orders import ranked_ideas
from ggg_tui.gm.survey import Figure, Survey
from ggg_tui.gm.veteran import Veteran, explain
from ggg_tui.gm.worth import standing
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.dice import hashed_number
from ggg_tui.rules.events import AccuracyTested, Event
from ggg_tui.rules.orders import Faces, Order
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, SeatRequest
from ggg_tui.rules.turn import Turn

NODES = 200  # The answers that it may imagine for one order. A count, so that it never varies.
WIDTH = 4
DEPTH = 2  # In its own Turns.
LONGEST = 40  # Answers in one line of play.
CONTENDING = 0.25  # An order this far behind the veteran's choice is not played out.
TRUST = 0.5  # In the veteran's own score, beside what the look-ahead finds.
WIN = 1.0
SPREAD = 7  # Steps through the faces of a d10 so that a few samples cover it evenly.


class Line:
    """One imagined future. Each unit has dice of its own, the same in every line of a sample."""

    def __init__(self, turn: Turn, seed: int, sample: int) -> None:
        self.unit, self.seed, self.sample = turn.unit, seed, sample
        self.battle = Battle(
            turn.battle.setup, turn.battle.armoury, turn.battle.state.copy(), self._note
        )
        self.nodes = 0
        self._fortune = 0.0
        self._thrown: Counter[str] = Counter()

    def _note(self, event: Event) -> None:
        """What the dice gave beyond their odds is taken back out of the result."""
        if isinstance(event, AccuracyTested):
            target = self.battle[event.target]
            windfall = min(target.left, event.result.damage) - min(target.left, event.mean)
            sign = -1 if target.side is self.unit.side else 1
            self._fortune += sign * 0.8 * windfall * Figure.of(self.battle, target).sting

    def _throw(self, dice: Dice) -> Faces:
        state = self.battle.state
        stream = f"{state.round}/{state.turn}"
        first, self._thrown[stream] = self._thrown[stream], self._thrown[stream] + 1
        starts = (hashed_number(self.seed, f"{stream}/{first}", n) for n in range(dice.count))
        return tuple((start + SPREAD * self.sample) % dice.sides + 1 for start in starts)

    def worth_of(self, order: Order, mind: Veteran) -> float:
        referee, state = Referee(self.battle), self.battle.state
        horizon = state.round + DEPTH, state.turn
        referee.answer(order)
        while (request := referee.request) is not None:
            if isinstance(request, Dice):
                referee.answer(self._throw(request))
                continue
            assert isinstance(request, SeatRequest)
            if (state.round, state.turn) >= horizon or (
                self.nodes >= LONGEST and request.checkpoint
            ):
                break
            referee.answer(mind.decide(request, self.battle, 0).answer)
            self.nodes += 1
        winner = state.outcome.winner if state.outcome else None
        ending = 0 if winner is None else WIN if winner is self.unit.side else -WIN
        return standing(self.battle, self.unit.side) - self._fortune + ending


class Ace(Veteran):
    blurb = "A veteran that plays out its best orders in its head before it gives one."

    def give_order(self, turn: Turn, survey: Survey, idea: Idea, seed: int) -> Choice:
        ideas = ranked_ideas(turn, survey, WIDTH) if turn.checkpoint else []
        ideas = [each for each in ideas if each.score > idea.score - CONTENDING]
        best = self._look_ahead(turn, ideas, seed) if len(ideas) > 1 else idea
        why = explain(survey, best)
        return Choice(best.order, why if best.order == idea.order else f"looking ahead: {why}")

    def _look_ahead(self, turn: Turn, ideas: list[Idea], seed: int) -> Idea:
        """After the second sample, the worst order drops out at each, down to two."""
        found: dict[Order, list[float]] = {idea.order: [] for idea in ideas}
        model, spent = Veteran(self.behaviours), 0
        for sample in count():
            before = spent
            for idea in ideas:
                line = Line(turn, seed, sample)
                found[idea.order].append(line.worth_of(idea.order, model))
                spent += line.nodes + 1
            ideas.sort(key=lambda each: -fmean(found[each.order]) - TRUST * each.score)
            each_line = (spent - before) / len(ideas)
            ideas = ideas[: max(2, len(ideas) - bool(sample))]
            if spent + each_line * len(ideas) > NODES or sample == 9:
                break
        return ideas[0]
