"""`Reviewer`, which works a review out in short steps, within a budget."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.review.causes import Cause, Causes
from ggg_tui.play.review.findings import Point, Review, Share
from ggg_tui.play.review.mistake_text import mistake_moment
from ggg_tui.play.review.mistakes import Case, costliest, examine, likeliest
from ggg_tui.play.review.replaying import Departure, replay
from ggg_tui.play.review.spans import Knowledge, Span, Work, checkpoints, for_side
from ggg_tui.play.review.suspects import Suspect, departure_cost, suspect
from ggg_tui.play.review.turning_point import turning_point
from ggg_tui.play.review.words import sentence
from ggg_tui.records.record import Record
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.setup import Side

BUDGET = 1500  # In answers, for all but the graph.
FIRST_LOOK = 1000  # The most of it that goes on luck and on finding suspects.


class Reviewer:
    """`review` holds what has been found so far, and each item of `steps` may add to it."""

    def __init__(self, content: Content, record: Record) -> None:
        self.review = Review(())
        self.mistakes: list[Case] = []
        self._content, self._record = content, evolve(record, steps=record.steps[:])
        self._knowledge, self._work = Knowledge(content, record), Work(BUDGET)
        self._seats = {seat.id: seat for seat in record.seats}
        self._side_of = record.setup.side_of
        secret = self._knowledge.secret_sides
        self._judged = {key for key in self._seats if self._side_of(key) not in secret}
        # Where people played, the mistakes that matter are theirs.
        self._only_by_hand = any(
            step.by_hand and step.seat in self._judged for step in record.steps
        )
        self._spans: list[Span] = []
        self._suspects: list[Suspect] = []  # Those that may be called mistakes.
        self._costs: dict[str, float] = defaultdict(float)  # Of each seat's answers, to its side.
        self._passed_up: dict[tuple[str, str], list[float]] = defaultdict(list)

    def steps(self) -> Iterator[None]:
        if unknown := why_unplayable(self._content, self._record):
            self._leave_out(f"the battle cannot be judged, because {unknown}")
        else:
            yield from self._draw_graph()
            yield from self._look_at_spans()
            self._share_out()
            self._find_turning_point()
            yield from self._find_causes()
            yield from self._find_mistakes()
        self.review = evolve(self.review, complete=True)
        yield

    def _leave_out(self, words: str) -> None:
        self.review = evolve(self.review, left_out=(*self.review.left_out, sentence(words)))

    def _draw_graph(self) -> Iterator[None]:
        found = []
        for each in checkpoints(self._record, self._knowledge):
            found.append(each)
            point = Point(each.step, each.state.round, each.chance)
            self.review = evolve(self.review, chance=(*self.review.chance, point))
            yield
        steps = self._record.steps
        self._spans = [Span(a, b, steps[a.step + 1 : b.step + 1]) for a, b in pairwise(found)]
        for side in self._knowledge.secret_sides:
            name = self._record.setup.name_of(side)
            self._leave_out(
                f"the battle is not over and {name} has secrets, so its play is not judged"
            )

    def _look_at_spans(self) -> Iterator[None]:
        """Measure luck and play, starting where the chance moved most in case the work runs out."""
        played = [span for span in self._spans if any(s.answer is not None for s in span.steps)]
        looked = differing = 0
        for span in sorted(played, key=lambda span: -abs(span.swing)):
            if self._work.left < BUDGET - FIRST_LOOK:
                break
            looked += 1
            self._work.spend(span.start.battle, len(span.steps))
            if replayed := replay(span, self._judged):
                span.luck = replayed.luck
                yield
                yield from self._judge(span, replayed.departures)
            else:
                differing += 1
        if looked < len(played):
            which = f"the {looked} of its {len(played)} Actions that moved the chance most"
            self._leave_out(f"the battle is long, so luck and play are measured only in {which}")
        is_old = self._record.rules != RULES_VERSION
        if differing and (is_old or not self._knowledge.secret_sides):
            which = f"{differing} of its {len(played)} Actions"
            self._leave_out(
                f"luck and play leave out {which}, which today's rules play differently"
            )

    def _judge(self, span: Span, departures: list[Departure]) -> Iterator[None]:
        step = next(step for step in span.steps if step.answer is not None)
        if step.seat in self._judged:
            view = self._knowledge.as_seen_by(self._side_of(step.seat), span.start.state)
            matters = step.by_hand or not self._only_by_hand
            if found := suspect(span, step, view, self._work, always=matters):
                self._costs[step.seat] += 0 if found.is_veterans else found.cost
                self._suspects += [found] if matters else []
            yield
        for each in departures:
            cost = departure_cost(span, each, self._work)
            self._costs[each.step.seat] += cost
            if each.passed_up:
                self._passed_up[each.step.seat, each.passed_up].append(cost)
            yield

    def _share_out(self) -> None:
        seats = []
        for key, seat in self._seats.items():
            side, luck = self._side_of(key), sum(span.luck.get(key, 0.0) for span in self._spans)
            seats.append(Share(seat.name, side, luck, for_side(side, -self._costs[key]) + 0.0, key))
        sides = []
        for side in Side:
            own, name = [s for s in seats if s.side is side], self._record.setup.name_of(side)
            sides.append(Share(name, side, sum(s.luck for s in own), sum(s.play for s in own)))
        luck, chance = sum(each.luck for each in sides), self.review.chance
        play = chance[-1].squad - chance[0].squad - luck
        drift = play - sum(each.play for each in sides)
        self.review = evolve(
            self.review, luck=luck, play=play, drift=drift, sides=tuple(sides), seats=tuple(seats)
        )

    def _winner(self) -> Side | None:
        """The side that won, or that an unfinished battle has so far gone to. None for a draw."""
        if outcome := self._record.latest.outcome:
            return outcome.winner
        chance = self.review.chance
        return Side.SQUAD if chance[-1].squad > chance[0].squad else Side.ENEMY

    def _find_turning_point(self) -> None:
        if moment := turning_point(self._spans, self._winner()):
            self.review = evolve(self.review, moments=(moment,))

    def _find_causes(self) -> Iterator[None]:
        if not self._spans or (winner := self._winner()) is None:
            return
        causes = Causes(self._spans, winner)
        for span in self._spans:
            causes.weigh(span)
            yield
        self.review = evolve(self.review, decided_by=causes.sentences(self._habits(winner.other)))

    def _habits(self, side: Side) -> Iterator[Cause]:
        """The reactions that a side kept passing up."""
        for (seat, name), costs in self._passed_up.items():
            if self._side_of(seat) is side and len(costs) > 1:
                who = self._seats[seat].name
                yield Cause(sum(costs), f"{who} passed up {len(costs)} good chances to use {name}")

    def _find_mistakes(self) -> Iterator[None]:
        cases = likeliest(self._suspects)
        yield from examine(cases, self._work)
        self.mistakes = costliest(cases)
        for case in self.mistakes:  # Its rollouts know better than the first look did.
            first = case.suspect
            self._costs[first.turn.seat] += case.cost.mean - (
                0 if first.is_veterans else first.cost
            )
            self.review = evolve(self.review, moments=(*self.review.moments, mistake_moment(case)))
            yield
        self._share_out()
