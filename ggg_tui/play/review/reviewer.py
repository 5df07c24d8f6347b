"""`Reviewer`, which works a review out in short steps, within a budget."""

from collections.abc import Collection, Generator, Iterator, Mapping
from itertools import pairwise
from math import ceil

from attrs import evolve

from ggg_tui.data.content import Content
from ggg_tui.gm import DEFAULT_LEVEL
from ggg_tui.gm.chance import change_for
from ggg_tui.play.playable import why_unplayable
from ggg_tui.play.review.causes import Causes
from ggg_tui.play.review.findings import Point, Review
from ggg_tui.play.review.ledger import Ledger
from ggg_tui.play.review.mistake_text import mistake_moment
from ggg_tui.play.review.mistakes import (
    Case,
    costliest,
    examine,
    examine_each,
    likeliest,
    play_out_clear,
    short_cases,
)
from ggg_tui.play.review.remarks import remarks
from ggg_tui.play.review.replaying import Departure, replay
from ggg_tui.play.review.rerolls import at_stake, unstated_luck
from ggg_tui.play.review.shares import Costs, with_shares
from ggg_tui.play.review.spans import Checkpoint, Knowledge, Span, saved_states
from ggg_tui.play.review.suspects import Suspect, departure_cost
from ggg_tui.play.review.turning_point import turning_point
from ggg_tui.play.review.words import points, sentence
from ggg_tui.play.review.work import Work
from ggg_tui.records.record import Record
from ggg_tui.rules import RULES_VERSION
from ggg_tui.rules.options import Option
from ggg_tui.rules.setup import Side
from ggg_tui.rules.state import Ending

GRAPH_BUDGET = 12_000  # Checkpoints that are judged, times the units in each.
# The `Work` by which each stage must end, in their order.
LUCK_BUDGET, SUSPECTS_BUDGET, PLAY_BUDGET = 400, 550, 800
SHORT_BUDGET, CASES_BUDGET, BUDGET = 1250, 1400, 1700
REROLLS_WORK = 300  # Spent between the play and the short cases.
DECISIVE_EDITS = 0.1  # The change from which a GM's edits are named as a cause.


class Reviewer:
    """Works out one review. Each item of `steps` may add to what `review` holds so far."""

    def __init__(self, content: Content, record: Record) -> None:
        self.review = Review(())
        self.named: list[Case] = []  # The mistakes and the slips.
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
            replayed = yield from self._measure_luck()
            yield from self._measure_play(replayed)
            yield from self._reroll(replayed)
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
        spans = [Span(a, b, steps[a.step + 1 : b.step + 1]) for a, b in pairwise(found)]
        self._spans = [span for span in spans if span.answers and not span.is_edited]
        if edited := [span.swing for span in spans if span.is_edited]:
            self.review = evolve(self.review, edits=sum(edited))
            self._leave_out(
                "the GM's edits, and Actions that they broke into, are not luck or play"
            )
        for side in self._knowledge.secret_sides:
            name = self._record.setup.name_of(side)
            self._leave_out(
                f"{name} still has secrets, so its play and all reactions are not judged"
            )

    def _within(
        self, budget: float, weights: Mapping[Span, float], what: str = ""
    ) -> Iterator[Span]:
        """Spans for as long as the budget lasts, the weightiest first. `what` is then left out."""
        for done, span in enumerate(sorted(weights, key=lambda span: -weights[span])):
            if self._work.spent > budget:
                if what:
                    which = f"the {done} of {len(weights)} Actions that seem to matter most"
                    self._leave_out(f"the battle is long, so {what} is measured only in {which}")
                return
            yield span

    def _measure_luck(self) -> Generator[None, None, dict[Span, list[Departure]]]:
        """Returns the spans that play out as they were saved, each with its departures."""
        departures, differing = {}, 0
        # A reaction is tried on the whole battle, so its cost could betray a secret.
        reacting = set() if self._knowledge.secret_sides else self._measured
        for span in self._within(LUCK_BUDGET, {s: abs(s.swing) for s in self._spans}, "luck"):
            if replayed := replay(span, self._knowledge, reacting, self._work):
                span.luck, departures[span] = replayed
            else:
                differing += 1
            yield
        if differing:
            which = f"{differing} of its {len(self._spans)} Actions"
            self._leave_out(f"luck and play leave out {which}, because the rules have changed")
        return departures

    def _reroll(self, spans: Collection[Span]) -> Iterator[None]:
        """Add the luck that stakes miss. To average zero, it picks no span by how its dice fell."""
        if not self._knowledge.secret_sides:
            weights = {span: at_stake(span) for span in spans if span.dice}
            for span in self._within(self._work.spent + REROLLS_WORK, weights):
                span.luck[span.answers[0].seat] += yield from unstated_luck(span, self._work)

    def _measure_play(self, departures: dict[Span, list[Departure]]) -> Iterator[None]:
        suspects = yield from self._rank_orders(departures)
        # A wasted Turn leaves the chance where it was, so the swing alone would miss it.
        weights = {span: abs(span.swing) for span, found in departures.items() if found}
        for span, each in suspects.items():
            if each.turn.seat in self._measured:
                weights[span] = abs(span.swing) + max(0, each.cost_by_score)
        for span in self._within(PLAY_BUDGET, weights, "play"):
            if span in suspects and suspects[span].turn.seat in self._measured:
                yield from self._measure_order(suspects[span])
            for departure in departures[span]:
                cost = yield from departure_cost(span, departure, self._work)
                self._costs.rough[departure.step.seat] += cost
                if departure.passed_up:
                    self._passed_up.append((departure.passed_up, cost))
                yield
        self._suspects = [each for span, each in suspects.items() if self._may_be_named(span)]
        doubts = {s.span: abs(s.span.swing) + s.cost_by_score for s in self._suspects}
        for span in self._within(PLAY_BUDGET, doubts):
            yield from suspects[span].try_other()

    def _may_be_named(self, span: Span) -> bool:
        """Where people played, the mistakes that matter are theirs."""
        step = span.answers[0]
        return step.seat in self._open_seats and (step.by_hand or not self._has_people)

    def _rank_orders(self, spans: Collection[Span]) -> Generator[None, None, dict[Span, Suspect]]:
        """Set each answer on a Turn beside the veteran's best other order."""
        judged = (s for s in spans if self._may_be_named(s) or s.answers[0].seat in self._measured)
        suspects = {}
        weights = {span: span.openness + abs(span.swing) for span in judged}
        for span in self._within(SUSPECTS_BUDGET, weights, "the worth of an order"):
            side = self._side_of(span.answers[0].seat)
            view = self._knowledge.as_seen_by(side, span.start.state)
            if suspect := Suspect.of(span, view, self._work):
                suspects[span] = suspect
            yield
        return suspects

    def _measure_order(self, suspect: Suspect) -> Iterator[None]:
        suspect.span.cost = yield from suspect.cost_against_veteran()
        self._costs.rough[suspect.turn.seat] += suspect.span.cost
        if suspect.span.cost:
            yield from suspect.try_other()

    def _share_out(self) -> None:
        self.review = with_shares(self.review, self._record, self._spans, self._costs)

    def _winner(self) -> Side:
        """The side that won. Failing that, it is the one whose chance rose."""
        outcome, chance = self._record.latest.outcome, self.review.chance
        rose = Side.SQUAD if chance[-1].squad > chance[0].squad else Side.ENEMY
        return outcome.winner if outcome and outcome.winner else rose

    def _find_causes(self) -> Iterator[None]:
        """Find the turning point, and what decided the battle."""
        outcome = self._record.latest.outcome
        if outcome and outcome.ending is Ending.CALLED:
            self.review = evolve(self.review, decided_by=("The GM called the result.",))
        elif change_for(self._winner(), self.review.edits) >= DECISIVE_EDITS:
            moved = (
                f"The GM's edits moved the squad's chance by {points(self.review.edits)} points."
            )
            self.review = evolve(self.review, decided_by=(moved,))
        if not self._spans:
            return
        ledger = Ledger()
        for span in self._spans:
            ledger.add(span)
            yield
        if moment := turning_point(self._spans, ledger, self._winner()):
            self.review = evolve(self.review, moments=(moment,))
        causes = Causes(self._spans, ledger, self._passed_up, self._winner())
        self.review = evolve(self.review, decided_by=(*self.review.decided_by, *causes.sentences()))

    def _play_out(self, cases: list[Case]) -> Iterator[None]:
        if not self._knowledge.secret_sides:
            yield from play_out_clear(cases, BUDGET)

    def _find_mistakes(self) -> Iterator[None]:
        short = short_cases(self._suspects, self._work)
        yield from examine_each(short, self._work, SHORT_BUDGET)
        yield from self._play_out(short)
        long = likeliest([s for s in self._suspects if s.is_open is not False], self._work)
        yield from examine(long, self._work, CASES_BUDGET)
        yield from self._play_out(long)
        self.named = costliest(short, long)
        for case in self.named:
            seat = case.suspect.turn.seat
            if case.is_mistake:
                self._costs.rough[seat] -= case.suspect.span.cost
                self._costs.tested[seat] += case.cost.mean
            elif seat in self._measured:
                self._costs.rough[seat] += max(0, case.cost.mean - case.suspect.span.cost)
            self.review = evolve(self.review, moments=(*self.review.moments, mistake_moment(case)))
            yield
        self.review = evolve(self.review, remarks=tuple(remarks(self._suspects, self.named)))
        self._share_out()
