"""Finds the costliest orders, by playing the most doubtful ones forward for a Turn or a Round."""

from collections.abc import Iterator, Sequence
from math import hypot
from statistics import fmean

from ggg_tui.gm.chance.orders import Estimate, Rollout
from ggg_tui.gm.values import lead
from ggg_tui.play.review.rollouts import SteppedComparison, play_in_steps
from ggg_tui.play.review.suspects import MAX_SCORE_GAP, PLAIN_GAP, Suspect
from ggg_tui.play.review.work import Work
from ggg_tui.rules.orders import CONCEDE

MOST_NAMED = 3
MOST_SUSPECTS, MOST_SHORT = 12, 6
MOST_TURNS = 10  # In a rollout, where a Round has more.
MIN_SUSPICION = 0.01
MIN_PROMISE = 0.05
DECIDED_WEIGHT = 0.02  # On the score of a plain blunder, even when nothing is left to lose.
MIN_COST = 0.1  # Played out, smaller gaps were right little more than half the time.
MIN_SHORT_COST = 0.05  # Enough for a short case, which the veteran and play-outs must bear out.
NO_GAIN = 0.005  # The most chance that a slip may seem to have gained.
MIN_LEAD = 0.1  # In score: the Threshold, Energy and Genre Points that a mistake must cost.
FEWEST_SAMPLES, MOST_SAMPLES = 5, 10
GUESS_SAMPLES = 3  # The samples that the first guess counts as, in choosing what to sample next.
UNTRIED = 0.08  # What a case with no samples may well cost beyond its guess.
PLAY_OUTS = 4  # Of each order, at most, to see that the battle was still open.
MODEL_ERROR = 0.015  # The error in a gap that no number of rollouts removes.
# The standard errors by which a mistake's cost is above nothing, if the veteran agrees and if not.
CLEAR, VERY_CLEAR = 2, 3.5


def suspicion(suspect: Suspect) -> float:
    """A rough guess at what the answer cost."""
    return (suspect.cost + suspect.cost_by_score) / 2 if suspect.score_gap else suspect.cost


class Case:
    """A suspect, with rollouts of the answer given and of the other.

    They last until the unit has had its next Turn. Many a blunder shows sooner, so a case that
    `is_short` has far cheaper ones, which end with this Turn.
    """

    def __init__(self, suspect: Suspect, work: Work, *, is_short: bool = False) -> None:
        self.suspect, self._work, battle = suspect, work, suspect.turn.battle
        self.is_short = is_short
        turns = 1 if is_short else min(MOST_TURNS, len(battle.state.initiative) + 1)
        side, seed = suspect.turn.unit.side, suspect.span.start.step
        self._comparison = SteppedComparison(battle, side, work, seed, turns)
        self.given: list[Rollout] = []
        self.other: list[Rollout] = []

    def sample(self) -> Iterator[None]:
        answers = self.suspect.given, self.suspect.other
        for answer, rollouts in zip(answers, (self.given, self.other), strict=True):
            rollouts.append((yield from self._comparison.sample_in_steps(answer)))

    def play_out(self, budget: int) -> Iterator[None]:
        """Find the suspect's `is_open`: in a few play-outs, `other` wins and `given` loses.

        The chance takes some decided battles for open ones. This only ever excuses an order, so
        it may use the whole battle.
        """
        suspect, side = self.suspect, self.suspect.turn.unit.side
        start = suspect.span.start
        for answer, wanted in (suspect.other, True), (suspect.given, False):
            for sample in range(PLAY_OUTS):
                rollout = Rollout(start.battle, start.step, sample, measures_luck=False)
                for _ in play_in_steps(rollout, [answer], self._work):
                    if self._work.spent > budget:
                        return
                    yield
                outcome = rollout.battle.state.outcome
                assert outcome
                if (outcome.winner is side) is wanted:
                    break
            else:
                suspect.is_open = False
                return
        suspect.is_open = True

    @property
    def cost(self) -> Estimate:
        gap = self._comparison.gap(self.suspect.other, self.suspect.given)
        return Estimate(gap.mean, hypot(gap.error, MODEL_ERROR))

    @property
    def is_clear(self) -> bool:
        """Whether its cost is large enough to name, and clear of the rollouts' noise."""
        if len(self.given) < FEWEST_SAMPLES:
            return False
        errors = CLEAR if self.suspect.score_gap > 0 else VERY_CLEAR
        least = MIN_SHORT_COST if self.is_short else MIN_COST
        return self.cost.mean >= max(least, errors * self.cost.error) and self._is_borne_out

    @property
    def is_mistake(self) -> bool:
        is_open = self.suspect.is_open
        return self.is_clear and (not self.is_short if is_open is None else is_open)

    @property
    def is_refuted(self) -> bool:
        return len(self.given) >= FEWEST_SAMPLES and self.cost.mean <= 0

    @property
    def is_slip(self) -> bool:
        """Whether it was the worse order in its own Turn, whatever that meant for the battle."""
        if not (self.is_short and self.given):
            return False
        is_plain = self.suspect.is_plain and self.cost.mean > -NO_GAIN
        return self.is_clear or (is_plain and self._is_borne_out)

    @property
    def _is_borne_out(self) -> bool:
        """Whether something besides the chance, which can be wrong, speaks against the answer."""
        suspect, side = self.suspect, self.suspect.turn.unit.side
        if suspect.score_gap >= MAX_SCORE_GAP or suspect.given == CONCEDE:
            return True
        pairs = zip(self.other, self.given, strict=True)
        return fmean(lead(a.battle, side) - lead(b.battle, side) for a, b in pairs) >= MIN_LEAD

    @property
    def promise(self) -> float:
        """The most that it may well have cost."""
        guess, count = suspicion(self.suspect), len(self.given)
        total = GUESS_SAMPLES * guess + (count * self.cost.mean if count else 0)
        return total / (GUESS_SAMPLES + count) + UNTRIED / (1 + count)


def short_cases(suspects: Sequence[Suspect], work: Work) -> list[Case]:
    """Cases for the orders that the veteran rates well below another, the likeliest first."""

    def weight(suspect: Suspect) -> float:
        if not suspect.is_plain:
            return suspicion(suspect) if suspect.cost >= MIN_SHORT_COST / 2 else 0
        gross = DECIDED_WEIGHT * min(MAX_SCORE_GAP, suspect.score_gap)
        return max(suspicion(suspect), suspect.cost_by_score) + gross

    worse = [each for each in suspects if each.score_gap >= PLAIN_GAP and weight(each) > 0]
    ranked = sorted(worse, key=weight, reverse=True)[:MOST_SHORT]
    return [Case(each, work, is_short=True) for each in ranked]


def likeliest(suspects: Sequence[Suspect], work: Work) -> list[Case]:
    ranked = sorted(suspects, key=suspicion, reverse=True)[:MOST_SUSPECTS]
    return [Case(each, work) for each in ranked if suspicion(each) >= MIN_SUSPICION]


def examine_each(cases: Sequence[Case], work: Work, budget: int) -> Iterator[None]:
    """Sample one case after another, each just enough to be judged, until the work runs out."""
    for case in cases:
        for _ in range(FEWEST_SAMPLES if work.spent < budget else 0):
            yield from case.sample()


def examine(cases: Sequence[Case], work: Work, budget: int) -> Iterator[None]:
    """Sample the most promising case, again and again until the work runs out."""
    while work.spent < budget:
        open_cases = (c for c in cases if len(c.given) < MOST_SAMPLES and c.promise >= MIN_PROMISE)
        if (case := max(open_cases, key=lambda each: each.promise, default=None)) is None:
            break
        yield from case.sample()


def play_out_clear(cases: Sequence[Case], budget: int) -> Iterator[None]:
    """Play out the costliest of the cases that are clear, until the work runs out."""
    clear = sorted((case for case in cases if case.is_clear), key=lambda case: -case.cost.mean)
    for case in clear[:MOST_NAMED]:
        if case.suspect.is_open is None:
            yield from case.play_out(budget)


def costliest(short: Sequence[Case], long: Sequence[Case]) -> list[Case]:
    """The worst mistakes and then the worst slips, with at most one in a Turn.

    A long case sees further, so it overrules a short one.
    """
    overruled = {case.suspect for case in long if case.is_mistake or case.is_refuted}
    cases = (*long, *(case for case in short if case.suspect not in overruled))
    named = (case for case in cases if case.is_mistake or case.is_slip)
    by_turn: dict[tuple[int, int], Case] = {}
    for case in sorted(named, key=lambda case: (not case.is_mistake, -case.cost.mean)):
        state = case.suspect.span.start.state
        by_turn.setdefault((state.round, state.turn), case)
    return list(by_turn.values())[:MOST_NAMED]
