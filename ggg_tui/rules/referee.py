"""Drives the engine one answer at a time."""

from collections.abc import Callable

from ggg_tui.rules.battle import Battle
from ggg_tui.rules.orders import Answer, Faces
from ggg_tui.rules.phases import play
from ggg_tui.rules.requests import Dice, IllegalAnswerError, Request, SeatRequest
from ggg_tui.rules.seeds import seeded_faces

# Called with each roll while the battle still stands as it did before the dice fell.
OnRoll = Callable[[Battle, Dice, Faces], None]


class Referee:
    """Runs a battle and checks each answer. `request` is None once the battle is over."""

    def __init__(self, battle: Battle, on_roll: OnRoll | None = None) -> None:
        self.battle = battle
        self.on_roll = on_roll
        self._flow = play(battle)
        self.request: Request | None = next(self._flow, None)

    def answer(self, answer: Answer) -> None:
        if self.request is None:
            raise IllegalAnswerError("the battle is over")
        if reason := self.request.why_not(answer):
            raise IllegalAnswerError(reason)
        if self.on_roll and isinstance(self.request, Dice) and isinstance(answer, tuple):
            self.on_roll(self.battle, self.request, answer)
        try:
            self.request = self._flow.send(answer)
        except StopIteration:
            self.request = None

    def roll(self, seed: int) -> Faces:
        """Answer with the seed's dice until a seat is needed. Returns the dice."""
        rolled: Faces = ()
        while isinstance(self.request, Dice):
            faces = seeded_faces(seed, self.battle.state.dice_rolled, self.request)
            rolled += faces
            self.answer(faces)
        return rolled

    @property
    def decision(self) -> SeatRequest | None:
        return self.request if isinstance(self.request, SeatRequest) else None

    @property
    def at_checkpoint(self) -> bool:
        """Whether a new referee, given a copy of the state, would be at this same moment."""
        return self.request is None or (self.decision is not None and self.decision.checkpoint)
