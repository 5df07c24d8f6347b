"""Rollouts that pause at each checkpoint, so that no step of a review holds up a key."""

from collections.abc import Generator, Iterator, Sequence

from ggg_tui.gm.chance.orders import MAX_ANSWERS, Comparison, Rollout
from ggg_tui.play.review.work import Work
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import Answer
from ggg_tui.rules.setup import Side


def play_in_steps(rollout: Rollout, opening: Sequence[Answer], work: Work) -> Iterator[None]:
    """Give these answers, and let veterans play to the end. It yields at each checkpoint."""
    work.spend_on_answers(len(opening))
    rollout.play(opening, work.veteran, turns=0)
    yield
    while not rollout.battle.state.outcome:
        rollout.play((), work.veteran, turns=1, most_answers=rollout.answers_given + 1)
        yield


class SteppedComparison(Comparison):
    """A comparison whose samples are taken in steps, and counted as work."""

    def __init__(
        self,
        view: Battle,
        side: Side,
        work: Work,
        seed: int,
        turns: int,
        before: Sequence[Answer] = (),
    ) -> None:
        super().__init__(view, side, work.veteran, seed, turns, before)
        self._work = work

    def sample_in_steps(self, answer: Answer) -> Generator[None, None, Rollout]:
        """Play one more rollout of an answer, and return it."""
        rollout = Rollout(self.view, self._seed, self.samples(answer))
        state = rollout.battle.state
        rounds, turn = divmod(state.turn + self.turns, len(state.initiative))
        end = state.round + rounds, turn
        for _ in play_in_steps(rollout, [*self._before, answer], self._work):
            if (state.round, state.turn) >= end or rollout.answers_given >= MAX_ANSWERS:
                break
            yield
        self._work.spend_on_chance(self.view)
        self._chances[answer].append(rollout.chance(self.side))
        yield
        return rollout
