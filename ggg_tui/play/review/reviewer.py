"""`Reviewer`, which works a review out in short steps, within a budget."""

from collections.abc import Collection, Generator, Iterator
from itertools import pairwise
from math import ceil

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.review.causes import Causes
from ggg_tui.play.review.findings import Point, Review
from ggg_tui.play.review.ledger import Ledger
from ggg_tui.play.review.mistake_text import mistake_moment
from ggg_tui.play.review.mistakes import Case, costliest, examine, likeliest
from ggg_tui.play.review.remarks import remarks
from ggg_tui.play.review.replaying import Departure, replay
from ggg_tui.play.review.shares import Costs, with_shares
from ggg_tui.play.review.spans import Checkpoint, Knowledge, Span, saved_states
from ggg_tui.play.review.suspects import FirstLook, Suspect, departure_cost
from ggg_tui.play.review.turning_point import turning_point
from ggg_tui.play.review.words import sentence
from ggg_tui.play.review.work import Work
from ggg_tui.records.record import Record
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.options import Option
from ggg_tui.rules.setup import Side

GRAPH_BUDGET = 12_000  # Checkpoints that are judged, times the units in each.
# The `Work` by which each stage must end: luck, suspects, their rollouts, and the play-outs.
LUCK_BUDGET, SUSPECTS_BUDGET, CASES_BUDGET, BUDGET = 500, 850, 1400, 1700


class Reviewer:
    """Works out one review. Each item of `steps` may add to what `review` holds so far."""

    def __init__(self, content: Content, record: Record) -> None:
        self.review = Review(())
        self.mistakes: list[Case] = []
        self._content, self._record = content, evolve(record, steps=record.steps[:])
        self._knowledge, self._work = Knowledge(content, record), Work()
        self._side_of = record.setup.side_of
        secret = self._knowledge.secret_sides
        self._open_seats = {s.id for s in record.seats if self._side_of(s.id) not in secret}
        seats = [*record.first_seats, *(seat for step in record.steps for seat in step.seats)]
        # The veteran is the measure of play, so its own is 0.
        self._measured = self._open_seats & {s.id for s in seats if s.ai != DEFAULT_LEVEL}
        self._has_people = any(s.by_hand and s.seat in self._measured for s in record.steps)
        self._spans: list[Span] = []
        self._suspects: list[Suspect] = []  # Those that may be called mistakes.
        self._costs = Costs()
        self._passed_up: list[tuple[Option, float]] = []  # Reactions, each with its worth.

    def steps(self) -> Iterator[None]:
        if unknown := why_unplayable(self._content, self._record):
            self._leave_out(f"the battle cannot be judged, because {unknown}")
        else:
            yield from self._draw_graph()
            yield from self._measure_play((yield from self._measure_luck()))
            self._share_out()
            yield from self._find_causes()
            yield from self._find_mistakes()
        self.review = evolve(self.review, complete=True)
        yield

    def _leave_out(self, words: str) -> None:
        self.review = evolve(self.review, left_out=(*self.review.left_out, sentence(words)))

    def _draw_graph(self) -> Iterator[None]:
        states, found = saved_states(self._record), list[Checkpoint]()
        stride = ceil(len(states) * len(self._record.latest.units) / GRAPH_BUDGET)
        for index, (step, state) in enumerate(states):
            if index % stride == 0 or index == len(states) - 1:
                found.append(self._knowledge.checkpoint(step, state))
            point = Point(step, state.round, found[-1].chance)
            self.review = evolve(self.review, chance=(*self.review.chance, point))
            yield
        if stride > 1:
            self._leave_out(f"the battle is so large that every {stride} Actions are taken as one")
        if self._record.rules != RULES_VERSION:
            self._leave_out("it was played under other rules, and is judged by today's")
        steps = self._record.steps
        spans = (Span(a, b, steps[a.step + 1 : b.step + 1]) for a, b in pairwise(found))
        self._spans = [span for span in spans if span.answers]
        for side in self._knowledge.secret_sides:
            name = self._record.setup.name_of(side)
            self._leave_out(
                f"{name} still has secrets, so its play and all reactions are not judged"
            )

    def _within(self, budget: int, spans: Collection[Span], what: str) -> Iterator[Span]:
        """Spans for as long as the budget lasts, starting where the chance moved most."""
        for done, span in enumerate(sorted(spans, key=lambda span: -abs(span.swing))):
            if self._work.spent > budget:
                which = f"the {done} of {len(spans)} Actions that moved the chance most"
                self._leave_out(f"the battle is long, so {what} is measured only in {which}")
                return
            yield span

    def _measure_luck(self) -> Generator[None, None, dict[Span, list[Departure]]]:
        """Returns the spans that play out as they were saved, each with its departures."""
        departures, differing = {}, 0
        # A reaction is tried on the whole battle, so its cost could betray a secret.
        reacting = set() if self._knowledge.secret_sides else self._measured
        for span in self._within(LUCK_BUDGET, self._spans, "luck"):
            if replayed := replay(span, self._knowledge, reacting, self._work):
                span.luck, departures[span] = replayed
            else:
                differing += 1
            yield
        if differing:
            which = f"{differing} of its {len(self._spans)} Actions"
            self._leave_out(f"luck and play leave out {which}, because the rules have changed")
        return departures

    def _measure_play(self, departures: dict[Span, list[Departure]]) -> Iterator[None]:
        for span in self._within(SUSPECTS_BUDGET, departures, "play"):
            yield from self._look_at_order(span)
            yield
            for each in departures[span]:
                cost = yield from departure_cost(span, each, self._work)
                self._costs.rough[each.step.seat] += cost
                if each.passed_up:
                    self._passed_up.append((each.passed_up, cost))
                yield

    def _look_at_order(self, span: Span) -> Iterator[None]:
        step = span.answers[0]
        # Where people played, the mistakes that matter are theirs.
        matters = step.seat in self._open_seats and (step.by_hand or not self._has_people)
        if not matters and step.seat not in self._measured:
            return
        view = self._knowledge.as_seen_by(self._side_of(step.seat), span.start.state)
        if look := FirstLook.of(span, view, self._work):
            span.cost = (yield from look.cost()) if step.seat in self._measured else 0
            self._costs.rough[step.seat] += span.cost
            if matters and (found := (yield from look.suspect())):
                self._suspects.append(found)

    def _share_out(self) -> None:
        self.review = with_shares(self.review, self._record, self._spans, self._costs)

    def _winner(self) -> Side:
        """The side that won. Failing that, it is the one whose chance rose."""
        outcome, chance = self._record.latest.outcome, self.review.chance
        rose = Side.SQUAD if chance[-1].squad > chance[0].squad else Side.ENEMY
        return outcome.winner if outcome and outcome.winner else rose

    def _find_causes(self) -> Iterator[None]:
        """Find the turning point, and what decided the battle."""
        if not self._spans:
            return
        ledger = Ledger()
        for span in self._spans:
            ledger.add(span)
            yield
        if moment := turning_point(self._spans, ledger, self._winner()):
            self.review = evolve(self.review, moments=(moment,))
        causes = Causes(self._spans, ledger, self._passed_up, self._winner())
        self.review = evolve(self.review, decided_by=causes.sentences())

    def _find_mistakes(self) -> Iterator[None]:
        cases = likeliest(self._suspects, self._work)
        yield from examine(cases, self._work, CASES_BUDGET)
        worst = costliest(cases)
        for case in () if self._knowledge.secret_sides else worst:
            yield from case.play_out(BUDGET)
        self.mistakes = costliest(worst)
        for case in self.mistakes:
            self._costs.rough[case.suspect.turn.seat] -= case.suspect.span.cost
            self._costs.tested[case.suspect.turn.seat] += case.cost.mean
            self.review = evolve(self.review, moments=(*self.review.moments, mistake_moment(case)))
            yield
        self.review = evolve(self.review, remarks=tuple(remarks(self._suspects, self.mistakes)))
        self._share_out()
