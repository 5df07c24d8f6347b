"""The chance after an order, and its noise, from short rollouts with their luck taken out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from ggg_tui.gm.built_in import BuiltInBot
from ggg_tui.gm.chance import chance_for, chance_to_win
from ggg_tui.gm.chance.luck import LuckMeter
from ggg_tui.rules.battle import Battle
from ggg_tui.rules.events import Event
from ggg_tui.rules.orders import Answer, Faces
from ggg_tui.rules.referee import Referee
from ggg_tui.rules.requests import Dice, SeatRequest
from ggg_tui.rules.seeds import hashed_number
from ggg_tui.rules.setup import Side

FACE_STEP = 7  # Faces by which a die differs in the next sample, so a few cover a d10 evenly.
MAX_ANSWERS = 40  # Answers after which a rollout stops at the next checkpoint.


class Estimate(NamedTuple):
    """A mean, with its standard error."""

    mean: float
    error: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        error = stdev(samples) / sqrt(len(samples)) if len(samples) > 1 else inf
        return cls(fmean(samples), error)


class Rollout:
    """One simulated future of a view. In the rollouts of one sample, each unit rolls the same dice.

    The view must be at a checkpoint. The dice follow from `seed`, and are never the battle's own.
    """

    def __init__(self, view: Battle, seed: int, sample: int, *, measures_luck: bool = True) -> None:
        self.events: list[Event] = []
        self.battle = Battle(view.setup, view.rulebook, view.state.copy(), self.events.append)
        self.answers_given = 0
        self.luck = LuckMeter(rounds=1)
        self._seed, self.sample, self._measures_luck = seed, sample, measures_luck
        self._rolls_made: Counter[str] = Counter()

    def play(
        self,
        opening: Sequence[Answer],
        bot: BuiltInBot,
        turns: int,
        most_answers: float = MAX_ANSWERS,
    ) -> None:
        """Give these answers, then let `bot` play both sides until `turns` Turns are over."""
        referee = Referee(self.battle, self.luck if self._measures_luck else None)
        state = self.battle.state
        rounds, turn = divmod(state.turn + turns, len(state.initiative))
        end = state.round + rounds, turn
        for answer in opening:
            referee.answer(answer)
        while (request := referee.request) is not None:
            if isinstance(request, Dice):
                referee.answer(self.faces(request))
                continue
            assert isinstance(request, SeatRequest)
            is_done = (state.round, state.turn) >= end or self.answers_given >= most_answers
            if is_done and request.checkpoint:
                break
            referee.answer(bot.decide(request, self.battle, 0).answer)
            self.answers_given += 1

    def faces(self, dice: Dice) -> Faces:
        """The faces of the next roll."""
        turn = f"{self.battle.state.round}/{self.battle.state.turn}"
        stream = f"{turn}/{self._rolls_made[turn]}"
        self._rolls_made[turn] += 1
        starts = (hashed_number(self._seed, stream, n) for n in range(dice.count))
        return tuple((start + FACE_STEP * self.sample) % dice.sides + 1 for start in starts)

    def chance(self, side: Side) -> float:
        """A side's chance as the battle now stands, less its luck. That may pass 0 or 1."""
        return chance_for(side, chance_to_win(self.battle) - self.luck.total)


class Comparison:
    """A side's chance after each of the answers that it might give to one decision.

    `before` holds the answers and dice that lead from the view's checkpoint to that decision.
    """

    def __init__(
        self,
        view: Battle,
        side: Side,
        bot: BuiltInBot,
        seed: int,
        turns: int,
        before: Sequence[Answer] = (),
    ) -> None:
        self.view, self.side, self.turns = view, side, turns
        self._bot, self._seed, self._before = bot, seed, before
        self._chances: dict[Answer, list[float]] = defaultdict(list)

    def sample(self, answer: Answer) -> Rollout:
        """Play one more rollout of an answer, and return it."""
        rollout = Rollout(self.view, self._seed, self.samples(answer))
        rollout.play([*self._before, answer], self._bot, self.turns)
        self._chances[answer].append(rollout.chance(self.side))
        return rollout

    def samples(self, answer: Answer) -> int:
        return len(self._chances[answer])

    def chance(self, answer: Answer) -> Estimate:
        return Estimate.of(self._chances[answer])

    def gap(self, answer: Answer, other: Answer) -> Estimate:
        """By how much `answer` is the better. Their common dice cancel much of the noise."""
        pairs = zip(self._chances[answer], self._chances[other], strict=False)
        return Estimate.of([first - second for first, second in pairs])
