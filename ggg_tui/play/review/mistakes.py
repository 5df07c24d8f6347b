"""Finds the costliest orders, by playing the most doubtful ones forward for a Round."""

from collections.abc import Iterator, Sequence
from math import hypot
from statistics import fmean

from ggg_tui.gm.chance.orders import Estimate, Rollout
from ggg_tui.gm.values import lead
from ggg_tui.play.review.rollouts import SteppedComparison, play_in_steps
from ggg_tui.play.review.suspects import Suspect
from ggg_tui.play.review.work import Work
from ggg_tui.rules.orders import CONCEDE

MOST_MISTAKES = 3
MOST_SUSPECTS = 12
MOST_TURNS = 10  # In a rollout, where a Round has more.
CHANCE_PER_SCORE = 0.6  # Four times what a point of the veteran's score is worth at even odds.
MAX_SCORE_GAP = 0.6  # A greater one comes from a Behaviour's bonus, and says no more.
MIN_SUSPICION = 0.01
MIN_PROMISE = 0.05
MIN_COST = 0.1  # Played out, smaller gaps were right little more than half the time.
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
    chance = suspect.span.start.chance
    by_score = CHANCE_PER_SCORE * chance * (1 - chance) * min(MAX_SCORE_GAP, suspect.score_gap)
    return (suspect.cost + by_score) / 2 if suspect.score_gap else suspect.cost


class Case:
    """A suspect, with rollouts of the answer given and of the other."""

    def __init__(self, suspect: Suspect, work: Work) -> None:
        self.suspect, self._work, battle = suspect, work, suspect.turn.battle
        turns = min(MOST_TURNS, len(battle.state.initiative) + 1)  # With its own next Turn.
        side, seed = suspect.turn.unit.side, suspect.span.start.step
        self._comparison = SteppedComparison(battle, side, work, seed, turns)
        self.given: list[Rollout] = []
        self.other: list[Rollout] = []
        self.is_moot = False  # The battle was decided, whichever of the two was given.

    def sample(self) -> Iterator[None]:
        answers = self.suspect.given, self.suspect.other
        for answer, rollouts in zip(answers, (self.given, self.other), strict=True):
            rollouts.append((yield from self._comparison.sample_in_steps(answer)))

    def play_out(self, budget: int) -> Iterator[None]:
        """Find whether it is moot: `other` never wins, or `given` never loses, in a few play-outs.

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
                self.is_moot = True
                return

    @property
    def cost(self) -> Estimate:
        gap = self._comparison.gap(self.suspect.other, self.suspect.given)
        return Estimate(gap.mean, hypot(gap.error, MODEL_ERROR))

    @property
    def is_mistake(self) -> bool:
        if self.is_moot or len(self.given) < FEWEST_SAMPLES:
            return False
        errors = CLEAR if self.suspect.score_gap > 0 else VERY_CLEAR
        return self.cost.mean >= max(MIN_COST, errors * self.cost.error) and self._is_borne_out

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


def likeliest(suspects: Sequence[Suspect], work: Work) -> list[Case]:
    ranked = sorted(suspects, key=suspicion, reverse=True)[:MOST_SUSPECTS]
    return [Case(each, work) for each in ranked if suspicion(each) >= MIN_SUSPICION]


def examine(cases: Sequence[Case], work: Work, budget: int) -> Iterator[None]:
    """Sample the most promising case, again and again until the work runs out."""
    while work.spent < budget:
        open_cases = (c for c in cases if len(c.given) < MOST_SAMPLES and c.promise >= MIN_PROMISE)
        if (case := max(open_cases, key=lambda each: each.promise, default=None)) is None:
            break
        yield from case.sample()


def costliest(cases: Sequence[Case]) -> list[Case]:
    """The worst mistakes, with at most one in a Turn."""
    by_turn: dict[tuple[int, int], Case] = {}
    for case in sorted((c for c in cases if c.is_mistake), key=lambda c: -c.cost.mean):
        state = case.suspect.span.start.state
        by_turn.setdefault((state.round, state.turn), case)
    return list(by_turn.values())[:MOST_MISTAKES]
